"""Pointy-top hexes. Row 1 is at the top, and even rows sit half a tile to the east."""

import re
from collections import deque
from collections.abc import Container, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, Literal, NamedTuple

from attrs import frozen

from tabletop._internal.pairs import also_from_a_list
from tabletop._internal.text import quote
from tabletop.errors import InvalidValue
from tabletop.frozen import FrozenMap
from tabletop.schema import Between

Direction = Literal["ne", "e", "se", "sw", "w", "nw"]
DIRECTIONS: tuple[Direction, ...] = ("ne", "e", "se", "sw", "w", "nw")

# Each step in half tiles east and in rows south.
_STEPS = {"ne": (1, -1), "e": (2, 0), "se": (1, 1), "sw": (-1, 1), "w": (-2, 0), "nw": (-1, -1)}


@also_from_a_list
class Hex(NamedTuple):
    """A tile by column and row, both from 1. It is written as on a printed map: `C07`."""

    column: int
    row: int

    @classmethod
    def parse(cls, text: str) -> "Hex":
        found = re.fullmatch(r"([A-Z])\s*(\d{1,3})", text.strip().upper())
        if not found:
            raise InvalidValue(f"{quote(text)} is not a hex such as C07.")
        return cls(ord(found[1]) - 64, int(found[2]))

    def __str__(self) -> str:
        return f"{chr(64 + self.column)}{self.row:02}" if 1 <= self.column <= 26 else repr(self)

    @property
    def x(self) -> int:
        """How far east it lies, in half tiles."""
        return 2 * self.column - self.row % 2

    def step(self, direction: Direction, distance: int = 1) -> "Hex":
        east, south = _STEPS[direction]
        return Hex((self.x + east * distance + 1) // 2, self.row + south * distance)

    def distance(self, other: "Hex") -> int:
        rows = abs(self.row - other.row)
        return rows + max(0, abs(self.x - other.x) - rows) // 2

    def ring(self, radius: int) -> list["Hex"]:
        """The hexes at that distance, clockwise from north."""
        tile = self.step("nw", radius)
        ring = []
        for direction in (*DIRECTIONS[1:], DIRECTIONS[0]):
            for _ in range(radius):
                ring.append(tile)
                tile = tile.step(direction)
        north = (radius + 1) // 2
        return ring[north:] + ring[:north] or [self]


@frozen
class HexGrid:
    """A rectangle of hexes."""

    columns: Annotated[int, Between(2, 26)]
    rows: Annotated[int, Between(2, 99)]

    def __contains__(self, tile: Hex) -> bool:
        return 1 <= tile.column <= self.columns and 1 <= tile.row <= self.rows

    def __iter__(self) -> Iterator[Hex]:
        return iter(_neighbours(self.columns, self.rows))

    def neighbours(self, tile: Hex) -> Mapping[Direction, Hex]:
        """The adjacent hexes on the grid, clockwise from north-east."""
        return _neighbours(self.columns, self.rows)[tile]

    def spiral(self, centre: Hex) -> tuple[Hex, ...]:
        """Every hex of the grid: the centre, then ring after ring."""
        return _spiral(self, centre)

    def walk(self, start: Hex, walls: Container[Hex] = ()) -> Iterator[tuple[Hex, int]]:
        """Each hex that can be reached around the walls, nearest first, with its steps."""
        neighbours = _neighbours(self.columns, self.rows)
        steps = {start: 0}
        queue = deque([start])
        while queue:
            tile = queue.popleft()
            yield tile, steps[tile]
            for other in neighbours[tile].values():
                if other not in steps and other not in walls:
                    steps[other] = steps[tile] + 1
                    queue.append(other)


@lru_cache(maxsize=512)
def _spiral(grid: HexGrid, centre: Hex) -> tuple[Hex, ...]:
    places, x, row = _places_in_a_spiral(grid.rows + grid.columns), centre.x, centre.row
    if centre not in grid:
        places = _places_in_a_spiral(max(map(centre.distance, grid)))
    return tuple(sorted(grid, key=lambda tile: places[tile.x - x, tile.row - row]))


@lru_cache(maxsize=4)
def _places_in_a_spiral(radius: int) -> dict[tuple[int, int], int]:
    """By half tiles east and rows south of the centre."""
    tiles = (tile for each in range(radius + 1) for tile in Hex(0, 0).ring(each))
    return {(tile.x, tile.row): place for place, tile in enumerate(tiles)}


@cache
def _neighbours(columns: int, rows: int) -> dict[Hex, FrozenMap[Direction, Hex]]:
    tiles = dict.fromkeys(Hex(c + 1, r + 1) for r in range(rows) for c in range(columns))
    return {
        tile: FrozenMap({way: to for way in DIRECTIONS if (to := tile.step(way)) in tiles})
        for tile in tiles
    }
