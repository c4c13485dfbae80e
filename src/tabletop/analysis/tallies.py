"""Running totals over many games, and what they say."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from attrs import Factory, define, field, frozen
from numpy.typing import NDArray

from tabletop.analysis import reports
from tabletop.analysis.estimates import Estimate, of_mean
from tabletop.analysis.exact import outcome_order
from tabletop.analysis.graph import Floats
from tabletop.analysis.seats import SeatResult, SeatSums
from tabletop.engine import ruleset
from tabletop.errors import TabletopError

OUTCOMES = (*ruleset.OUTCOMES, "unfinished")


@frozen(eq=False)
class Simulation:
    """The result of `simulate`. `per_game` is filled only when it was asked for."""

    games: int
    seed: int
    method: Literal["batch", "games"]
    counts: Mapping[str, int]
    means: Mapping[str, Estimate]
    """Of `decisions`, and of each measure."""
    per_game: Mapping[str, NDArray[Any]] = field(repr=False)
    by_seat: Mapping[str, SeatResult] = field(factory=dict, kw_only=True)
    assumed: tuple[str, ...] = field(default=(), kw_only=True)
    """What the bots took for granted, in sentences."""

    @property
    def outcomes(self) -> dict[str, float]:
        return {name: count / self.games for name, count in self.counts.items()}

    def __str__(self) -> str:
        return reports.of_simulation(self).text()

    def _repr_html_(self) -> str:
        return reports.of_simulation(self).html()

    def share(self, outcome: str = "win") -> Estimate:
        """The share of games that ended so, with its 95% interval."""
        return Estimate.of_share(self.counts.get(outcome, 0), self.games)


class SimulationStopped(TabletopError):
    """The error for a run that ended early. `so_far` has the results, if there are any.

    `seed` is that of the game that raised, if one did; `interrupted` is true after Ctrl-C.
    """

    def __init__(self, message: str, *, seed: int | None = None, interrupted: bool = False) -> None:
        super().__init__(message)
        self.seed = seed
        self.interrupted = interrupted
        self.so_far: Any = None


@frozen(eq=False)
class Block:
    """A run of games: each one's outcome, as a place in OUTCOMES, and its numbers."""

    outcomes: NDArray[np.int8]
    numbers: dict[str, Floats]
    seats: SeatSums
    changed: bool = False
    """Whether any step differed from that of the game it is compared with."""


@define
class Tally:
    """Takes blocks in order. Its size stays the same, unless it is to `keep` them."""

    keep: bool = False
    games: int = 0
    counts: Counter[str] = Factory(Counter)
    moments: dict[str, tuple[float, float]] = Factory(dict)
    """The mean of each number, and its sum of squared deviations."""
    seats: SeatSums = Factory(SeatSums)
    gained: int = 0
    lost: int = 0
    changed: bool = False
    blocks: list[Block] = Factory(list)

    def add(self, block: Block, base: Block | None = None) -> None:
        size = len(block.outcomes)
        if not size:
            return
        for name, values in block.numbers.items():
            mean, squares = self.moments.get(name, (0.0, 0.0))
            shift, share = float(values.mean()) - mean, size / (self.games + size)
            squares += float(values.var()) * size + shift * shift * self.games * share
            self.moments[name] = (mean + shift * share, squares)
        self.counts += Counter(
            dict(zip(OUTCOMES, np.bincount(block.outcomes).tolist(), strict=False))
        )
        if base:
            wins, base_wins = block.outcomes == 0, base.outcomes == 0
            self.gained += int((wins & ~base_wins).sum())
            self.lost += int((base_wins & ~wins).sum())
        self.seats.merge(block.seats)
        self.games += size
        self.changed |= block.changed
        if self.keep:
            self.blocks.append(block)

    def result(
        self, seed: int, method: Literal["batch", "games"], assumed: tuple[str, ...] = ()
    ) -> Simulation:
        means = {name: of_mean(*each, self.games) for name, each in self.moments.items()}
        per_game: dict[str, NDArray[Any]] = {}
        if self.blocks:
            per_game = {n: np.concatenate([b.numbers[n] for b in self.blocks]) for n in means}
            per_game["outcome"] = np.array(OUTCOMES)[
                np.concatenate([b.outcomes for b in self.blocks])
            ]
        counts = {name: self.counts[name] for name in sorted(self.counts, key=outcome_order)}
        by_seat = self.seats.estimated(self.games)
        return Simulation(
            self.games, seed, method, counts, means, per_game, by_seat=by_seat, assumed=assumed
        )
