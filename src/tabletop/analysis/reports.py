"""Results in words and columns."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import isclose
from typing import TYPE_CHECKING, NamedTuple

from tabletop._internal.drawing import html_notes, html_table
from tabletop._internal.text import columns

if TYPE_CHECKING:
    from tabletop.analysis.counting import Use
    from tabletop.analysis.equilibria import Equilibrium
    from tabletop.analysis.estimates import Estimate
    from tabletop.analysis.exact import Odds
    from tabletop.analysis.rows import Comparison, Row
    from tabletop.analysis.seats import SeatResult
    from tabletop.analysis.tallies import Simulation
    from tabletop.analysis.tuning import Tuned

    BySeat = Mapping[str, SeatResult]

Rows = list[list[str]]
"""A table, whose first row is its header. An empty one is left out."""

_INTERVAL = "95% interval"
_MOST_MEASURE_ROWS = 24
_MOST_KEYS = 20


class Figures(NamedTuple):
    """Tables, and sentences below them."""

    tables: Sequence[Rows]
    notes: Sequence[str]

    def text(self) -> str:
        tables = "\n\n".join("\n".join(columns(table)) for table in self.tables if table)
        return "\n".join([tables, *self.notes])

    def html(self) -> str:
        return "".join(html_table(table) for table in self.tables if table) + html_notes(self.notes)


def left_out(parts: Sequence[str]) -> list[str]:
    """A note, if any of a variant's code could not carry into a fight."""
    return [f"Left out, as written for the whole game: {', '.join(parts)}."] if parts else []


def of_odds(odds: "Odds") -> Figures:
    rows = [["", "chance"], *([name, f"{chance:.10f}"] for name, chance in odds.outcomes.items())]
    how = f"over {odds.states:,} states" if odds.states else "by the game's own shortcut"
    if odds.forgotten:
        how += f", taking {' and '.join(odds.forgotten)} to make no difference"
    length = (
        f" A game that ends takes {odds.length:.2f} decisions on average." if odds.length else ""
    )
    notes = [f"Exact, {how}.{length}", f"Bot: {odds.bot}.", *odds.assumed, *left_out(odds.left_out)]
    return Figures([rows, _seat_table(odds.by_seat, odds.outcomes, True)], notes)


def of_simulation(run: "Simulation") -> Figures:
    rows = [["", "share", _INTERVAL]]
    rows += [[name, f"{n:.2%}", _shares(run.share(name))] for name, n in run.outcomes.items()]
    rows += [[n, f"{m.value:z.2f}", f"{m.low:z.2f} to {m.high:z.2f}"] for n, m in run.means.items()]
    how = "in batches over the state graph" if run.method == "batch" else "played one by one"
    notes = [f"{run.games:,} games {how}, from seed {run.seed}.", f"Bot: {run.bot}.", *run.assumed]
    seats = _seat_table(run.by_seat, run.outcomes, False)
    counted = tally_tables({"a game": run.tallies}, run.games).values()
    return Figures([rows, seats, *counted, usage_table(run.usage, run.games)], notes)


def of_comparison(comparison: "Comparison") -> Figures:
    every = comparison.base, *comparison.rows
    counted = tally_tables({row.name: row.tallies for row in every}, comparison.games or 1).values()
    tables = [win_table(comparison), measure_table(comparison), seat_table(comparison), *counted]
    basis, *rest = basis_of(comparison)
    return Figures(tables, [basis, *verdicts(comparison), *rest])


def lead_measure(comparison: "Comparison") -> str | None:
    """The measure to go by, where nobody wins."""
    has_wins = any(row.win.value for row in (comparison.base, *comparison.rows))
    return None if has_wins else next(iter(comparison.base.means), None)


def basis_of(comparison: "Comparison") -> list[str]:
    every, games = (comparison.base, *comparison.rows), comparison.games
    paired = "paired games" if comparison.rows else "games"
    basis = "Exact." if games is None else f"{games:,} {paired}, from seed {comparison.seed}."
    if comparison.rows and not lead_measure(comparison) and not _axes(comparison):
        basis += " Changes are in percentage points."
    if games and (grid := grid_of(comparison)):
        reach = max(max(c.high - c.value, c.value - c.low) for line in grid.cells for c in line)
        most = f"{reach:.2f}" if grid.measure else f"{100 * reach:.1f} points"
        basis += f" No 95% interval reaches further than {most}."
    others = [f"{row.bot} in {row.name}" for row in every if row.bot != every[0].bot]
    notes = [basis, f"Bot: {'; '.join([every[0].bot, *others])}."]
    if paths := _axes(comparison):
        notes.append(f"Down: {paths[0]}. Across: {paths[1]}.")
    if comparison.until:
        notes.append("The games could stop early, and the intervals allow for that.")
    return [*notes, *comparison.assumed, *(f"Warning: {each}" for each in comparison.warnings)]


def _axes(comparison: "Comparison") -> list[str]:
    paths = list(comparison.rows[0].values) if comparison.rows else []
    return paths if len(paths) == 2 else []


class Grid(NamedTuple):
    """A sweep over two paths: the first goes down, and the second across."""

    paths: list[str]
    down: list[str]
    across: list[str]
    cells: list[list["Estimate"]]
    measure: str | None


def grid_of(comparison: "Comparison") -> Grid | None:
    if not (paths := _axes(comparison)):
        return None
    rows, lead = comparison.rows, lead_measure(comparison)
    down, across = (list(dict.fromkeys(str(row.values[p]) for row in rows)) for p in paths)
    figures = [row.means[lead] if lead else row.win for row in rows]
    cells = [figures[first : first + len(across)] for first in range(0, len(rows), len(across))]
    return Grid(paths, down, across, cells, lead)


def win_table(comparison: "Comparison") -> Rows:
    if grid := grid_of(comparison):
        form = ".2f" if grid.measure else ".1%"
        body = [[f"{cell.value:{form}}" for cell in line] for line in grid.cells]
        return [
            [grid.measure or "win", *grid.across],
            *([name, *line] for name, line in zip(grid.down, body, strict=True)),
        ]
    if lead_measure(comparison):
        return []
    table = [[comparison.swept or "", "win", _INTERVAL, "change", _INTERVAL]]
    for row in (comparison.base, *comparison.rows):
        change = ["", ""] if row is comparison.base else _signed(row.change, 100)
        table.append([row.name, f"{row.win.value:.2%}", _shares(row.win), *change])
    return _fitted_to(comparison, table, 1)


def measure_table(comparison: "Comparison") -> Rows:
    every, names = (comparison.base, *comparison.rows), list(comparison.base.means)
    if not names or _axes(comparison):
        return []
    if len(names) > 1 and len(names) * len(every) > _MOST_MEASURE_ROWS:
        means = [[row.name, *(f"{row.means[n].value:.2f}" for n in names)] for row in every]
        return [[comparison.swept or "", *names], *means]
    table = [["measure", comparison.swept or "", "mean", _INTERVAL, "change", _INTERVAL]]
    for name in names:
        for row in every:
            mean, is_base = row.means[name], row is comparison.base
            figures = [f"{mean.value:z.2f}", f"{mean.low:z.2f} to {mean.high:z.2f}"]
            change = ["", ""] if is_base else _signed(row.changes[name], 1)
            table.append([name if is_base else "", row.name, *figures, *change])
    table = _fitted_to(comparison, table, 2)
    return table if comparison.rows else [[row[0], *row[2:]] for row in table]


def _fitted_to(comparison: "Comparison", table: Rows, labels: int) -> Rows:
    """Without the intervals of exact figures, or the changes of a lone game."""
    figures = range(0, 4 if comparison.rows else 2, 2 if comparison.games is None else 1)
    return [[*row[:labels], *(row[labels + n] for n in figures)] for row in table]


def seat_table(comparison: "Comparison") -> Rows:
    every, is_exact = (comparison.base, *comparison.rows), comparison.games is None
    if _axes(comparison) or not any(_says_more(row.by_seat, row.outcomes) for row in every):
        return []
    table = [[comparison.swept or "", *_seat_header(is_exact)]]
    for row in every:
        table += [[row.name, seat, *_seat_cells(r, is_exact)] for seat, r in row.by_seat.items()]
    return table if comparison.rows else [row[1:] for row in table]


def verdicts(comparison: "Comparison") -> Iterator[str]:
    lead, is_exact = lead_measure(comparison), comparison.games is None
    for row in () if comparison.swept else comparison.rows:
        if row.came_up:
            yield _verdict(row, lead, is_exact)


def _verdict(row: "Row", measure: str | None, is_exact: bool) -> str:
    change = row.changes[measure] if measure else row.change
    what, scale, unit = (
        (f"the mean {measure}", 1, "") if measure else ("the win rate", 100, " points")
    )
    if is_exact and abs(change.value) < 1e-12:
        return f"{row.name} comes up, but leaves {what} as it is."
    if not is_exact and change.low <= 0 <= change.high:
        return f"Whether {row.name} raises or lowers {what}, these games cannot tell."
    moves = f"{row.name} {'raises' if change.value > 0 else 'lowers'} {what}"
    if is_exact:
        return f"{moves} by {abs(change.value) * scale:.2f}{unit}."
    low, high = (f"{n * scale:.2f}" for n in sorted(map(abs, (change.low, change.high))))
    return f"{moves}: by {low} to {high}{unit}, with 95% confidence."


def tally_tables(arms: Mapping[str, Mapping[Hashable, int]], games: int) -> dict[str, Rows]:
    """By each tally's name, its commonest keys as counts for a game. Numbers stand in order."""
    groups: dict[str, dict[Hashable, object]] = defaultdict(dict)
    for key in (key for counts in arms.values() for key in counts):
        name, own = key if isinstance(key, tuple) and len(key) == 2 else ("tally", key)
        groups[str(name)][key] = own
    tables = {}
    for name, keys in groups.items():
        ranked = sorted(keys, key=lambda key: -sum(counts.get(key, 0) for counts in arms.values()))
        shown = _MOST_KEYS + (len(ranked) == _MOST_KEYS + 1)
        lines = [(str(keys[key]), [key]) for key in ranked[:shown]]
        if all(type(own) is int for own in keys.values()):
            lines = _in_ranges({own: key for key, own in keys.items() if isinstance(own, int)})
        elif rest := ranked[shown:]:
            lines.append((f"{len(rest)} others", rest))
        tables[name] = [[name, *arms]] + [
            [label, *(f"{sum(c.get(key, 0) for key in own) / games:.3f}" for c in arms.values())]
            for label, own in lines
        ]
    return tables


def _in_ranges(keys: Mapping[int, Hashable]) -> list[tuple[str, list[Hashable]]]:
    low, high = min(keys), max(keys)
    width = -(-(high - low + 1) // 12)
    return [
        (
            f"{first} to {first + width - 1}" if width > 1 else str(first),
            [key for number, key in keys.items() if first <= number < first + width],
        )
        for first in range(low, high + 1, width)
    ]


def usage_table(usage: Mapping[str, "Use"], games: int) -> Rows:
    rows = [
        [path, f"{use.met / games:.1%}", f"{use.offered:,}", f"{use.chosen:,}"]
        for path, use in usage.items()
    ]
    return [["", "met in games", "offered", "chosen"], *rows] if rows else []


def of_tuning(tuned: "Tuned") -> Figures:
    is_exact, (low, high) = tuned.games is None, tuned.interval
    table = [[tuned.path, "win", _INTERVAL]]
    table += [[f"{v:.12g}", f"{win.value:.2%}", _shares(win)] for v, win in tuned.tried.items()]
    best = f"{tuned.path} = {tuned.value:.12g}, which wins {tuned.win.value:.2%}"
    if not tuned.reached:
        notes = [f"{tuned.target:.1%} is out of reach in this range. The nearest is {best}."]
    else:
        notes = [f"Nearest to {tuned.target:.1%} is {best}."]
    if low < high:
        alike = "does as well" if is_exact else "may be the one, by these games"
        notes.append(f"Any value from {low:.12g} to {high:.12g} {alike}.")
    notes.append("Exact." if is_exact else f"{tuned.games:,} games in all, from seed {tuned.seed}.")
    tables = [[row[:2] if is_exact else row for row in table]]
    return Figures(tables, [*notes, f"Bot: {tuned.bot}.", *tuned.assumed])


def of_equilibrium(found: "Equilibrium") -> Figures:
    rows = [[seat, f"{value:+z.6f}"] for seat, value in found.values.items()]
    sets = len(found.strategy)
    notes = [
        f"By CFR+, in {found.iterations:,} iterations over {sets:,} information sets.",
        f"Exploitability {found.exploitability:.6f}: the values are right to within twice that.",
    ]
    if not found.converged:
        notes.append("Warning: it ran out of iterations before it reached the tolerance.")
    return Figures([[["seat", "value"], *rows]], [*notes, *found.assumed])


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
        return [f"{wins.value:.10f}", f"{score.value:z.10f}"]
    spread = f"{score.low:z.3f} to {score.high:z.3f}"
    return [f"{wins.value:.2%}", _shares(wins), f"{score.value:z.3f}", spread]


def _seat_header(is_exact: bool) -> list[str]:
    return (
        ["seat", "wins", "score"] if is_exact else ["seat", "wins", _INTERVAL, "score", _INTERVAL]
    )


def _seat_table(by_seat: "BySeat", outcomes: Mapping[str, float], is_exact: bool) -> Rows:
    rows = [[seat, *_seat_cells(result, is_exact)] for seat, result in by_seat.items()]
    return [_seat_header(is_exact), *rows] if _says_more(by_seat, outcomes) else []


def _shares(estimate: "Estimate") -> str:
    return f"{estimate.low:.2%} to {estimate.high:.2%}"


def _signed(change: "Estimate", scale: float) -> list[str]:
    value, low, high = (f"{n * scale:+z.2f}" for n in (change.value, change.low, change.high))
    return [value, f"{low} to {high}"]
