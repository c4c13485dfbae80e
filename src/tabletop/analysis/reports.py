"""Results in words and columns."""

from collections.abc import Mapping, Sequence
from math import isclose
from typing import TYPE_CHECKING, NamedTuple

from tabletop._internal.drawing import html_notes, html_table
from tabletop._internal.text import columns

if TYPE_CHECKING:
    from tabletop.analysis.comparing import Comparison, Row
    from tabletop.analysis.equilibria import Equilibrium
    from tabletop.analysis.estimates import Estimate
    from tabletop.analysis.exact import Odds
    from tabletop.analysis.seats import SeatResult
    from tabletop.analysis.tallies import Simulation

    BySeat = Mapping[str, SeatResult]


class Report(NamedTuple):
    """Rows under a header, and sentences below them."""

    rows: Sequence[Sequence[str]]
    notes: Sequence[str]
    seats: Sequence[Sequence[str]] = ()
    """A second table, by seat."""

    def text(self) -> str:
        seats = ["", *columns(self.seats)] if self.seats else []
        return "\n".join([*columns(self.rows), *seats, *self.notes])

    def html(self) -> str:
        seats = html_table(self.seats) if self.seats else ""
        return html_table(self.rows) + seats + html_notes(self.notes)


def _says_more(by_seat: "BySeat", outcomes: Mapping[str, float]) -> bool:
    """Whether there is more to tell by seat than that a side has won or lost."""
    win, loss = outcomes.get("win", 0), outcomes.get("loss", 0)
    return any(
        not any(
            isclose(result.wins.value, won, abs_tol=1e-9)
            and isclose(result.score.value, won - lost, abs_tol=1e-9)
            for won, lost in ((win, loss), (loss, win))
        )
        for result in by_seat.values()
    ) or (len(by_seat) == 2 and len(set(by_seat.values())) == 2)


def _seat_cells(result: "SeatResult", is_exact: bool) -> list[str]:
    wins, score = result.wins, result.score
    if is_exact:
        return [f"{wins.value:.10f}", f"{round(score.value, 10) + 0:.10f}"]
    spread = f"{score.low:.3f} to {score.high:.3f}"
    return [f"{wins.value:.2%}", _shares(wins), f"{score.value:.3f}", spread]


def _seat_header(is_exact: bool) -> list[str]:
    return (
        ["seat", "wins", "score"]
        if is_exact
        else ["seat", "wins", "95% interval", "score", "95% interval"]
    )


def _seat_table(
    by_seat: "BySeat", outcomes: Mapping[str, float], is_exact: bool
) -> list[list[str]]:
    rows = [[seat, *_seat_cells(result, is_exact)] for seat, result in by_seat.items()]
    return [_seat_header(is_exact), *rows] if _says_more(by_seat, outcomes) else []


def of_odds(odds: "Odds") -> Report:
    rows = [(name, f"{chance:.10f}") for name, chance in odds.outcomes.items()]
    how = f"over {odds.states:,} states" if odds.states else "by the game's own shortcut"
    if odds.forgotten:
        how += f", taking {' and '.join(odds.forgotten)} to make no difference"
    length = (
        f" A game that ends takes {odds.length:.2f} decisions on average." if odds.length else ""
    )
    notes = [f"Exact, {how}.{length}", *odds.assumed, *left_out(odds.left_out)]
    return Report([("", "chance"), *rows], notes, _seat_table(odds.by_seat, odds.outcomes, True))


def left_out(parts: Sequence[str]) -> list[str]:
    """A note, if any of a variant's code could not carry into a fight."""
    return [f"Left out, as written for the whole game: {', '.join(parts)}."] if parts else []


def of_simulation(run: "Simulation") -> Report:
    rows = [("", "share", "95% interval")]
    rows += [
        (name, f"{share:.2%}", _shares(run.share(name))) for name, share in run.outcomes.items()
    ]
    rows += [(n, f"{m.value:.2f}", f"{m.low:.2f} to {m.high:.2f}") for n, m in run.means.items()]
    how = "in batches over the state graph" if run.method == "batch" else "played one by one"
    notes = [f"{run.games:,} games {how}, from seed {run.seed}.", *run.assumed]
    return Report(rows, notes, _seat_table(run.by_seat, run.outcomes, False))


def of_comparison(comparison: "Comparison") -> Report:
    is_exact = comparison.games is None
    rows = [[comparison.swept or "", "win", "95% interval", "change", "95% interval"]]
    for row in (comparison.base, *comparison.rows):
        change = [
            _points(row.change.value),
            f"{_points(row.change.low)} to {_points(row.change.high)}",
        ]
        shown = ["", ""] if row is comparison.base else change
        rows.append([row.name, f"{row.win.value:.2%}", _shares(row.win), *shown])
    basis = (
        "Exact" if is_exact else f"{comparison.games:,} paired games, from seed {comparison.seed}"
    )
    notes = [f"{basis}. Changes are in percentage points."]
    every = (comparison.base, *comparison.rows)
    is_by_seat = any(_says_more(row.by_seat, row.outcomes) for row in every)
    has_wins = not is_by_seat or any(row.win.value for row in every)
    if not comparison.swept and comparison.rows[0].came_up and has_wins:
        notes.append(_verdict(comparison.rows[0], is_exact))
    notes += [*comparison.assumed, *(f"Warning: {warning}" for warning in comparison.warnings)]
    seats = [[comparison.swept or "", *_seat_header(is_exact)]]
    for row in every:
        seats += [[row.name, seat, *_seat_cells(r, is_exact)] for seat, r in row.by_seat.items()]
    return Report(
        [[row[0], row[1], row[3]] if is_exact else row for row in rows],
        notes,
        seats if is_by_seat else (),
    )


def of_equilibrium(found: "Equilibrium") -> Report:
    rows = [(seat, f"{round(value, 6) + 0:+.6f}") for seat, value in found.values.items()]
    sets = len(found.strategy)
    notes = [
        f"By CFR+, in {found.iterations:,} iterations over {sets:,} information sets.",
        f"Exploitability {found.exploitability:.6f}: the values are right to within twice that.",
    ]
    if not found.converged:
        notes.append("Warning: it ran out of iterations before it reached the tolerance.")
    return Report([("seat", "value"), *rows], [*notes, *found.assumed])


def _verdict(row: "Row", is_exact: bool) -> str:
    change = row.change
    if is_exact and abs(change.value) < 1e-12:
        return f"{row.name} comes up, but leaves the win rate as it is."
    if not is_exact and change.low <= 0 <= change.high:
        return f"Whether {row.name} raises or lowers the win rate, these games cannot tell."
    moves = f"{'raises' if change.value > 0 else 'lowers'} the win rate"
    if is_exact:
        return f"{row.name} {moves} by {abs(change.value) * 100:.2f} points."
    low, high = sorted((abs(change.low) * 100, abs(change.high) * 100))
    return f"{row.name} {moves}: by {low:.1f} to {high:.1f} points, with 95% confidence."


def _shares(estimate: "Estimate") -> str:
    return f"{estimate.low:.2%} to {estimate.high:.2%}"


def _points(change: float) -> str:
    return f"{round(change * 100, 2) + 0:+.2f}"
