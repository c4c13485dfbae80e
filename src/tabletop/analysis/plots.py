"""A comparison as a picture."""

from typing import TYPE_CHECKING, Any

from tabletop._internal.files import StrPath, check_target
from tabletop._internal.text import printable
from tabletop.analysis import reports
from tabletop.errors import FileError, MissingExtra

if TYPE_CHECKING:
    from tabletop.analysis.rows import Comparison

_FORMATS = (".png", ".svg", ".pdf")


def new_figure(path: StrPath) -> Any:
    """Raises now whatever would keep a plot from being written there, so that no run is wasted."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise MissingExtra("Matplotlib", "analysis") from None
    check_target(path, _FORMATS)
    return Figure(figsize=(6.4, 4), dpi=150, layout="constrained")


def plot(comparison: "Comparison", path: StrPath) -> None:
    figure = new_figure(path)
    axes, grid = figure.subplots(), reports.grid_of(comparison)
    if grid:
        _heat_map(figure, axes, grid)
    else:
        _bars_or_line(axes, comparison)
    basis = f"{comparison.games:,} paired games" if comparison.games else "exact"
    basis += ", 95% intervals" if comparison.games and not grid else ""
    title = f"{comparison.game}, bot {comparison.base.bot} ({basis})"
    axes.set_title(printable(title), parse_math=False, fontsize=10, wrap=True)
    try:
        figure.savefig(path)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from error


def _bars_or_line(axes: Any, comparison: "Comparison") -> None:
    base, lead = comparison.base, reports.lead_measure(comparison)
    rows, scale = (
        comparison.rows if comparison.swept else (base, *comparison.rows),
        1 if lead else 100,
    )
    usual, *figures = (row.means[lead] if lead else row.win for row in (base, *rows))
    heights = [scale * each.value for each in figures]
    reach = [
        [scale * max(0, each.value - each.low) for each in figures],
        [scale * max(0, each.high - each.value) for each in figures],
    ]
    errors = {"yerr": reach, "capsize": 4} if comparison.games else {}
    if numbers := comparison.swept and _numbers([row.name for row in rows]):
        axes.errorbar(numbers, heights, fmt="o", color="C0", **errors)
        axes.plot(*zip(*sorted(zip(numbers, heights, strict=True)), strict=True), color="C0")
        axes.locator_params("x", integer=all(number.is_integer() for number in numbers))
    else:
        colours = ["0.65" if row is base else "C0" for row in rows]
        bars = axes.bar(range(len(rows)), heights, 0.6, color=colours, **errors)
        axes.bar_label(bars, fmt="%.1f")
        slant = {"rotation": 30, "ha": "right"} if len(rows) > 5 else {}
        names = [printable(row.name) for row in rows]
        axes.set_xticks(range(len(rows)), names, parse_math=False, **slant)
    if comparison.swept:
        axes.axhline(scale * usual.value, color="0.5", linestyle="--", label="as the rules stand")
        axes.set_xlabel(printable(comparison.swept), parse_math=False)
        axes.legend(frameon=False)
    axes.set_ylabel(printable(lead or "chance to win (%)"), parse_math=False)
    axes.margins(y=0.1)
    axes.set_ylim(bottom=0 if min(heights) >= 0 else None)
    axes.spines[["top", "right"]].set_visible(False)


def _heat_map(figure: Any, axes: Any, grid: reports.Grid) -> None:
    values = [[cell.value * (1 if grid.measure else 100) for cell in line] for line in grid.cells]
    image = axes.imshow(values, aspect="auto", origin="lower")
    bar = figure.colorbar(image)
    bar.set_label(printable(grid.measure or "chance to win (%)"), parse_math=False)
    for row, line in enumerate(values if len(grid.across) <= 14 and len(grid.down) <= 16 else ()):
        for column, value in enumerate(line):
            colour = "black" if image.norm(value) > 0.6 else "white"
            axes.text(column, row, f"{value:.1f}", ha="center", va="center", color=colour, size=8)
    axes.set_yticks(range(len(grid.down)), [*map(printable, grid.down)], parse_math=False)
    axes.set_xticks(range(len(grid.across)), [*map(printable, grid.across)], parse_math=False)
    axes.set_ylabel(printable(grid.paths[0]), parse_math=False)
    axes.set_xlabel(printable(grid.paths[1]), parse_math=False)


def _numbers(names: list[str]) -> list[float] | None:
    try:
        return [float(name) for name in names]
    except ValueError:
        return None
