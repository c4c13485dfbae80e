"""`report`: all that a group would ask of a house rule, on one page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Unpack

import numpy as np
from attrs import field, frozen

from tabletop._internal.files import StrPath, write_text
from tabletop.analysis import page, reports
from tabletop.analysis.comparing import Arm, Options, contenders, split
from tabletop.analysis.graph import AnyGame
from tabletop.analysis.rows import Comparison, Row
from tabletop.analysis.studying import Contender, study
from tabletop.analysis.tallies import SimulationStopped
from tabletop.engine.bots import STEP_LIMIT
from tabletop.engine.variants import Variants

_GAMES_ALONE = 300
_FEWEST_GAMES = 200


class Telling(NamedTuple):
    """A game that is worth a look: why, under which arm, and its seed."""

    why: str
    arm: str
    seed: int


@frozen(kw_only=True, eq=False)
class Report:
    """The result of `report`: the `comparison` behind it, and its `html`."""

    comparison: Comparison
    seeds: tuple[Telling, ...]
    html: str = field(repr=False)

    def save(self, path: StrPath) -> None:
        """Write the page. Raises FileError if that fails."""
        write_text(path, self.html)

    def as_dict(self) -> dict[str, Any]:
        return {**self.comparison.as_dict(), "seeds": [each._asdict() for each in self.seeds]}

    def to_csv(self, path: StrPath) -> None:
        """Write a line for each game of each arm."""
        self.comparison.to_csv(path)

    def __str__(self) -> str:
        found = self.comparison
        basis, *rest = reports.basis_of(found)
        tables = [reports.win_table(found) or reports.measure_table(found)]
        return reports.Figures(tables, [basis, *reports.verdicts(found), *rest]).text()


def report(
    game: AnyGame,
    variant: Variants | Mapping[str, Arm | Variants] = None,
    **options: Unpack[Options],
) -> Report:
    """One page on a game, or on what variants or Arms do to it. It loads nothing from elsewhere.

    It always plays games, as it counts what happens in them: 300 for a game alone, and else from
    200 to 1,000, until the sign of each change is known. The options are those of `compare`.

    >>> from tabletop import hexcrawl
    >>> report(hexcrawl.game(), games=5, seed=1).html[:15]
    '<!doctype html>'
    """
    base, given = split(game, options)
    arms = contenders(base, variant)
    usual: dict[str, Any] = {"until": "sign"} if arms[1:] else {"games": _GAMES_ALONE}
    usual |= {"tally": list(game.ruleset.tallies), "usage": True, "at_least": _FEWEST_GAMES}
    usual |= {name: value for name, value in given.items() if value is not None}
    usual |= {"per_game": True, "until": usual.get("until") if arms[1:] else None}
    limit = usual.get("limit", STEP_LIMIT)
    try:
        return _report(study(arms, **usual), arms, limit)
    except SimulationStopped as stopped:
        stopped.so_far = stopped.so_far and _report(stopped.so_far, arms, limit)
        raise


def _report(found: Comparison, arms: Sequence[Contender], limit: int) -> Report:
    seeds = tuple(_telling(found))
    return Report(comparison=found, seeds=seeds, html=page.page(found, arms, seeds, limit))


def _telling(comparison: Comparison) -> Iterator[Telling]:
    base = comparison.base
    base_wins = base.per_game["outcome"] == "win"
    for row in comparison.rows:
        wins = row.per_game["outcome"] == "win"
        yield from _shortest("Turned into a win", row, wins & ~base_wins)
        yield from _shortest("No longer won", row, base_wins & ~wins)
    for row in comparison.rows or [base]:
        games = row.per_game
        for outcome in row.outcomes:
            yield from _shortest(
                f"The shortest that ends: {outcome}", row, games["outcome"] == outcome
            )
        yield Telling("The longest", row.name, int(games["seed"][games["decisions"].argmax()]))


def _shortest(why: str, row: Row, among: Any) -> Iterator[Telling]:
    if among.any():
        place = np.where(among, row.per_game["decisions"], np.inf).argmin()
        yield Telling(why, row.name, int(row.per_game["seed"][place]))
