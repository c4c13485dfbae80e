"""One named table of text, and the result of a roll on it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from attrs import field, frozen

from tabletop._internal.drawing import html_table
from tabletop._internal.text import find, quote, suggest
from tabletop.errors import InvalidValue, UnknownName
from tabletop.tables.cells import GAP, unrolled
from tabletop.tables.ranges import Range
from tabletop.tables.table import Table, TableError

MAX_COMBINATIONS = 10_000


@frozen
class Result:
    """A row with its dice and nested tables rolled. Its `str` is the final text."""

    table: str
    row: str
    columns: tuple[str, ...]
    cells: tuple[str, ...]

    def __str__(self) -> str:
        return _line(self.columns, self.cells)

    def __getitem__(self, column: str) -> str:
        return self.cells[_place(column, self.columns, self.table)]


class Ranges(tuple[Range, ...]):
    """The row of each column, where the columns are rolled apart."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


class RowOdds(NamedTuple):
    row: Range | Ranges
    text: str
    cells: tuple[str, ...]
    chance: Fraction


@frozen
class TextTable:
    """Each row has a cell for each column. `aliases` are other names, such as a block id.

    With `by_column`, each column has a roll of its own.
    """

    name: str
    columns: tuple[str, ...]
    table: Table[tuple[str, ...]]
    aliases: tuple[str, ...] = ()
    by_column: bool = field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        wanted = len(self.columns)
        if uneven := [span for span, row in self.table.rows if len(row) != wanted]:
            raise TableError([f"Row {span} needs a cell for each column." for span in uneven])

    @cached_property
    def _gaps(self) -> frozenset[int]:
        return frozenset(at for at, (_, row) in enumerate(self.table.rows) if row == (GAP,))

    def _repr_html_(self) -> str:
        rows = [
            (span, *cells, f"{float(chance):.1%}") for span, cells, chance in self._rows(modifier=0)
        ]
        dice = f"{self.table.dice} for each column" if self.by_column else self.table.dice
        return html_table([(dice, *self.columns, "Chance"), *rows], self.name)

    def places(self, column: str = "") -> Sequence[int]:
        """Where one column is in a row, or all of them."""
        return [_place(column, self.columns, self.name)] if column else range(len(self.columns))

    def odds(self, modifier: int = 0, column: str = "") -> list[RowOdds]:
        """Each row as it is written, with its exact chance.

        Rolled by column, each combination of rows is listed, and more than 10,000 are refused.
        """
        places, rows = self.places(column), self._rows(modifier)
        columns = [self.columns[place] for place in places]
        listed = []
        if not self.by_column or len(places) == 1:
            for span, row, chance in rows:
                cells = tuple(row[place] for place in places)
                listed.append(RowOdds(span, _line(columns, cells), cells, chance))
            return listed
        if len(rows) ** len(places) > MAX_COMBINATIONS:
            raise InvalidValue(
                f"Table {quote(self.name)} has more than {MAX_COMBINATIONS:,} combinations: "
                "ask for one column."
            )
        for combination in product(rows, repeat=len(places)):
            spans, picked, chances = zip(*combination, strict=True)
            cells = tuple(row[place] for place, row in enumerate(picked))
            chance = prod(chances, start=Fraction(1))
            listed.append(RowOdds(Ranges(spans), _line(columns, cells), cells, chance))
        return listed

    def _rows(self, modifier: int) -> list[tuple[Range, tuple[str, ...], Fraction]]:
        chances = self.table.odds(modifier)
        rows = [row for at, row in enumerate(self.table.rows) if at not in self._gaps]
        whole = sum(chances[span] for span, _ in rows) if self._gaps else 1
        if not whole:
            raise InvalidValue(f"No row of table {quote(self.name)} can come up.")
        return [(span, tuple(map(unrolled, row)), chances[span] / whole) for span, row in rows]


def _line(columns: Sequence[str], cells: Sequence[str]) -> str:
    if len(cells) == 1:
        return cells[0]
    return "; ".join(f"{name}: {cell}" for name, cell in zip(columns, cells, strict=True) if cell)


def _place(column: str, columns: Sequence[str], table: str) -> int:
    if (known := find(column, columns)) is None:
        raise UnknownName(
            f"Table {quote(table)} has no column {quote(column)}. {suggest(column, columns)}"
        )
    return columns.index(known)
