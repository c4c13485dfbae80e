"""What a comparison found."""

from collections.abc import Hashable, Mapping
from typing import Any

from attrs import field, frozen
from numpy.typing import NDArray

from tabletop._internal.files import StrPath
from tabletop.analysis import exports, reports
from tabletop.analysis.counting import Use
from tabletop.analysis.estimates import Estimate
from tabletop.analysis.seats import SeatResult


@frozen
class Row:
    """One arm. `change` is its chance of a win, less that of the base."""

    name: str
    outcomes: Mapping[str, float]
    win: Estimate
    change: Estimate
    decisions: float | None
    came_up: bool
    """Whether it changed any step at all."""
    by_seat: Mapping[str, SeatResult] = field(factory=dict, kw_only=True)
    bot: str = field(default="", kw_only=True)
    means: Mapping[str, Estimate] = field(factory=dict, kw_only=True)
    """Of each measure."""
    changes: Mapping[str, Estimate] = field(factory=dict, kw_only=True)
    """Each of those, less the base's."""
    values: Mapping[str, Any] = field(factory=dict, kw_only=True)
    """In a sweep, the value at each path."""
    tallies: Mapping[Hashable, int] = field(factory=dict, kw_only=True, repr=False)
    usage: Mapping[str, Use] = field(factory=dict, kw_only=True, repr=False)
    per_game: Mapping[str, NDArray[Any]] = field(factory=dict, kw_only=True, repr=False, eq=False)


@frozen
class Comparison:
    """The result of `compare` or `sweep`: a row for the `base` game, and one for each other.

    `games` is the number of paired seeds, or None if the figures are exact.
    """

    game: str
    base: Row
    rows: tuple[Row, ...]
    games: int | None = None
    seed: int | None = None
    swept: str | None = None
    """The path of the rule whose values name the rows, in a sweep."""
    assumed: tuple[str, ...] = field(default=(), kw_only=True)
    """What the bots took for granted, in sentences."""
    until: str | float | None = field(default=None, kw_only=True)
    """What was to stop the games early. The intervals then allow for having been looked at."""

    @property
    def warnings(self) -> list[str]:
        idle = [row.name for row in self.rows if not row.came_up]
        if not idle or (self.swept and len(idle) < len(self.rows)):
            return []
        return [
            f"{name} never changed a single step, so this says nothing of its "
            "effect. Try a setup in which it comes up; for new content, a sweep over that part of "
            "the setup; or, for a new action, the bot `search`."
            for name in ([self.swept] if self.swept else idle)
        ]

    def as_dict(self) -> dict[str, Any]:
        return {**exports.plain(self), "exact": self.games is None, "warnings": self.warnings}

    def to_csv(self, path: StrPath) -> None:
        """Write a line for each arm or, after `per_game=True`, for each game of each arm."""
        every = self.base, *self.rows
        games = [g for r in every for g in exports.by_game(r.per_game, {"arm": r.name, **r.values})]
        exports.save_csv(path, games or map(_summary, every))

    def plot(self, path: StrPath) -> None:
        """Draw the chances and their intervals, in the format of the file's suffix.

        A sweep over two paths is a heat map. Where nobody wins, the first measure is drawn.
        """
        from tabletop.analysis.plots import plot

        plot(self, path)

    def __str__(self) -> str:
        return reports.of_comparison(self).text()

    def _repr_html_(self) -> str:
        return reports.of_comparison(self).html()


def _summary(row: Row) -> dict[str, Any]:
    figures = {"win": row.win, "change": row.change}
    for name, mean in row.means.items():
        figures |= {name: mean, f"{name} change": row.changes[name]}
    for seat, result in row.by_seat.items() if len(row.by_seat) > 1 else ():
        figures[f"{seat} wins"] = result.wins
    cells = [exports.with_interval(name, figure) for name, figure in figures.items()]
    return {
        "arm": row.name,
        "bot": row.bot,
        **row.values,
        **{k: v for c in cells for k, v in c.items()},
    }
