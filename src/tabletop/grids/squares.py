"""Square tiles. Row 1 is at the top, and columns are lettered as in a spreadsheet."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tabletop._internal.pairs import also_from_a_list
from tabletop._internal.text import quote
from tabletop.errors import InvalidValue


@also_from_a_list
class Square(NamedTuple):
    """A tile by column and row, both from 1. It is written `C7`."""

    column: int
    row: int

    @classmethod
    def parse(cls, text: str) -> "Square":
        found = re.fullmatch(r"([A-Z]?)([A-Z])\s*(\d{1,3})", text.strip().upper())
        if not found:
            raise InvalidValue(f"{quote(text)} is not a square such as C7.")
        return cls(26 * (ord(found[1] or "@") - 64) + ord(found[2]) - 64, int(found[3]))

    def __str__(self) -> str:
        return f"{self.letters}{self.row}"

    @property
    def letters(self) -> str:
        first, last = divmod(self.column - 1, 26)
        return (chr(64 + first) if first > 0 else "") + chr(65 + last)

    def neighbours(self) -> tuple["Square", ...]:
        """North, east, south and west."""
        return _neighbours(self)

    def steps(self, other: "Square") -> int:
        """The distance without diagonals."""
        return abs(self.column - other.column) + abs(self.row - other.row)

    def distance(self, other: "Square") -> int:
        """The distance with diagonals."""
        return max(abs(self.column - other.column), abs(self.row - other.row))

    def is_in_line(self, other: "Square") -> bool:
        """Whether the two share a row or a column."""
        return self.column == other.column or self.row == other.row

    def sees(self, other: "Square", walls: Container["Square"]) -> bool:
        """Whether the line of their centres is clear. Between two tiles, both must block it."""
        for tiles in _between(self, other):
            for tile in tiles:
                if tile not in walls:
                    break
            else:
                return False
        return True


@lru_cache(maxsize=8192)
def _between(start: Square, end: Square) -> tuple[tuple[Square, ...], ...]:
    """At each step from one to the other, the tile that the line crosses, or the two it parts."""
    length = start.distance(end)
    return tuple(
        tuple(
            Square(column, row)
            for column in _nearest(start.column, end.column, step, length)
            for row in _nearest(start.row, end.row, step, length)
        )
        for step in range(1, length)
    )


def _nearest(start: int, end: int, step: int, length: int) -> tuple[int, ...]:
    whole, part = divmod(start * length + (end - start) * step, length)
    return (whole, whole + 1) if 2 * part == length else (whole + (2 * part > length),)


@lru_cache(maxsize=8192)
def _neighbours(square: Square) -> tuple[Square, ...]:
    column, row = square
    around = ((column, row - 1), (column + 1, row), (column, row + 1), (column - 1, row))
    return tuple(Square(*place) for place in around)


@lru_cache(maxsize=8192)
def _all_round(square: Square) -> tuple[Square, ...]:
    column, row = square
    corners = (Square(column + across, row + down) for across in (-1, 1) for down in (-1, 1))
    return *_neighbours(square), *corners


def spread(
    starts: Iterable[Square],
    is_open: Callable[[Square], bool],
    most: int | None = None,
    *,
    diagonally: bool = False,
) -> Iterator[list[Square]]:
    """The starts, then the open squares one step from them, two steps, and so on up to `most`.

    With `diagonally`, a step may go to any of the eight squares around.
    """
    around = _all_round if diagonally else _neighbours
    ring, steps = list(starts), 0
    seen = set(ring)
    while ring:
        yield ring
        if steps == most:
            return
        steps, outer = steps + 1, []
        for square in ring:
            for other in around(square):
                if other not in seen:
                    seen.add(other)
                    if is_open(other):
                        outer.append(other)
        ring = outer
