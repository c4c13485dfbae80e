"""Running totals over many games, and what they say."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Any, Literal

import numpy as np
from attrs import Factory, define, field, frozen
from numpy.typing import NDArray

from tabletop._internal.files import StrPath
from tabletop.analysis import exports, reports
from tabletop.analysis.counting import Use, uses
from tabletop.analysis.estimates import Estimate, Moments, z_for
from tabletop.analysis.exact import outcome_order
from tabletop.analysis.graph import AnyGame, Floats
from tabletop.analysis.seats import SeatResult, SeatSums
from tabletop.engine import ruleset
from tabletop.engine.content import Id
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
    bot: str = field(default="", kw_only=True)
    tallies: Mapping[Hashable, int] = field(factory=Counter, kw_only=True, repr=False)
    """How often the `tally` gave each key, most often first."""
    usage: Mapping[str, Use] = field(factory=dict, kw_only=True, repr=False)
    """With `usage=True`, for each action and each piece of content, by its path."""

    @property
    def outcomes(self) -> dict[str, float]:
        return {name: count / self.games for name, count in self.counts.items()}

    def __str__(self) -> str:
        return reports.of_simulation(self).text()

    def _repr_html_(self) -> str:
        return reports.of_simulation(self).html()

    def as_dict(self) -> dict[str, Any]:
        shares = {name: self.share(name) for name in self.counts}
        intervals = {name: [share.low, share.high] for name, share in shares.items()}
        return {**exports.plain(self), "outcomes": self.outcomes, "intervals": intervals}

    def to_csv(self, path: StrPath) -> None:
        """Write a line for each figure or, after `per_game=True`, for each game."""
        figures = {name: self.share(name) for name in self.counts} | dict(self.means)
        summary = ({"figure": name, **exports.plain(each)} for name, each in figures.items())
        exports.save_csv(path, exports.by_game(self.per_game, {}) if self.per_game else summary)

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
    seeds: NDArray[np.uint64] | None = None
    keys: Counter[Hashable] = Factory(Counter)
    usage: Counter[tuple[Id, str]] = Factory(Counter)


@define
class Tally:
    """Takes blocks in order. Its size stays the same, unless it is to `keep` them."""

    keep: bool = False
    games: int = 0
    counts: Counter[str] = Factory(Counter)
    moments: dict[str, Moments] = Factory(dict)
    differences: dict[str, Moments] = Factory(dict)
    """Of each number, less that of the game it is paired with."""
    seats: SeatSums = Factory(SeatSums)
    keys: Counter[Hashable] = Factory(Counter)
    usage: Counter[tuple[Id, str]] = Factory(Counter)
    gained: int = 0
    lost: int = 0
    changed: bool = False
    blocks: list[Block] = Factory(list)

    def add(self, block: Block, base: Block | None = None) -> None:
        if not len(block.outcomes):
            return
        for name, values in block.numbers.items():
            self.moments.setdefault(name, Moments()).merge(Moments.of(values))
            if base:
                change = Moments.of(values - base.numbers[name])
                self.differences.setdefault(name, Moments()).merge(change)
        self.counts += Counter(
            dict(zip(OUTCOMES, np.bincount(block.outcomes).tolist(), strict=False))
        )
        if base:
            wins, base_wins = block.outcomes == 0, base.outcomes == 0
            self.gained += int((wins & ~base_wins).sum())
            self.lost += int((base_wins & ~wins).sum())
        self.seats.merge(block.seats)
        self.keys.update(block.keys)
        self.usage.update(block.usage)
        self.games += len(block.outcomes)
        self.changed |= block.changed
        if self.keep:
            self.blocks.append(block)

    def result(
        self,
        seed: int,
        method: Literal["batch", "games"],
        used: AnyGame | None,
        was_watched: bool = False,
    ) -> Simulation:
        """`used` is the game whose usage was counted, if any was."""
        z = z_for(self.games, was_watched)
        return Simulation(
            self.games,
            seed,
            method,
            {name: self.counts[name] for name in sorted(self.counts, key=outcome_order)},
            {name: each.estimate(z) for name, each in self.moments.items()},
            self._per_game(),
            by_seat=self.seats.estimated(self.games, was_watched),
            tallies=Counter(dict(self.keys.most_common())),
            usage=uses(used, self.usage) if used else {},
        )

    def _per_game(self) -> dict[str, NDArray[Any]]:
        if not (blocks := self.blocks):
            return {}
        seeds = [block.seeds for block in blocks if block.seeds is not None]
        columns: dict[str, NDArray[Any]] = {"seed": np.concatenate(seeds)} if seeds else {}
        columns |= {n: np.concatenate([block.numbers[n] for block in blocks]) for n in self.moments}
        columns["outcome"] = np.array(OUTCOMES)[np.concatenate([b.outcomes for b in blocks])]
        return columns
