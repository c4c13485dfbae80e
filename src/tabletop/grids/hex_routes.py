"""Finding the way on a hex grid, quickly enough to do it on every turn of a simulation."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import inf

from tabletop.grids.hexes import Hex, HexGrid


def reach(grid: HexGrid, start: Hex, walls: frozenset[Hex]) -> frozenset[Hex]:
    """The hexes of `grid.walk(start, walls)`, in no order."""
    regions = _regions_found(grid.columns, grid.rows, walls)
    for region in regions:
        if start in region:
            return region
    region = _flood(grid.columns, grid.rows, start, walls)
    if start not in walls:  # A wall can be left, but is part of no region.
        regions.append(region)
    return region


def _flood(columns: int, rows: int, start: Hex, walls: frozenset[Hex]) -> frozenset[Hex]:
    """With a bit for each hex, the whole edge takes its step at once."""
    tiles, bits, every, down = _bits(columns, rows)
    passable = (every - sum(bits[wall] for wall in walls & tiles)) | bits[start]
    found, before = bits[start], 0
    while found != before:
        before, aside = found, found << 1 | found >> 1
        found |= (found << 2 | found >> 2 | aside << down | aside >> down) & passable
    if found == passable:
        return tiles - (walls - {start})
    return frozenset([tile for tile, bit in bits.items() if bit & found])


@lru_cache(maxsize=8)
def _bits(columns: int, rows: int) -> tuple[frozenset[Hex], dict[Hex, int], int, int]:
    """The hexes, the bit of each, all those bits, and the bits to a row: one for each half tile."""
    down = 2 * columns + 2
    bits = {tile: 1 << tile.row * down + tile.x for tile in HexGrid(columns, rows)}
    return frozenset(bits), bits, sum(bits.values()), down


def best_start(
    grid: HexGrid,
    starts: Sequence[Hex],
    *,
    goals: Mapping[Hex, float],
    toll: Callable[[Hex], float],
    will_do: Callable[[Hex], bool],
) -> Hex:
    """The start from which a goal is worth the most, less 1 for each step and each hex's toll.

    A hex that `will_do` is a goal worth 0. No toll is negative. With no goal, it gives the first.
    """
    around = _around(grid.columns, grid.rows)
    lures = [(worth, _distances(grid.columns, grid.rows, goal)) for goal, worth in goals.items()]

    def entry(tile: Hex, spent: float, way: int) -> tuple[float, float, int, Hex]:
        """A* goes by the best that could come of a route, and then by how far it has come."""
        spent += toll(tile)
        hope = 0.0
        for worth, distances in lures:
            if (lure := worth - distances[tile]) > hope:
                hope = lure
        return spent - hope, -spent, way, tile

    frontier = [entry(tile, 0, way) for way, tile in enumerate(starts)]
    heapify(frontier)
    least_spent = dict.fromkeys(starts, 0.0)
    best, best_way = -inf, 0
    while frontier:
        loss, balance, way, tile = heappop(frontier)
        if (tile in goals or will_do(tile)) and (net := goals.get(tile, 0) + balance) > best:
            best, best_way = net, way
        if best >= -loss:
            break
        spent = 1 - balance
        for other in around[tile]:
            if spent < least_spent.get(other, inf):
                least_spent[other] = spent
                heappush(frontier, entry(other, spent, way))
    return starts[best_way]


@lru_cache(maxsize=8)
def _around(columns: int, rows: int) -> dict[Hex, frozenset[Hex]]:
    grid = HexGrid(columns, rows)
    return {tile: frozenset(grid.neighbours(tile).values()) for tile in grid}


@lru_cache(maxsize=256)
def _distances(columns: int, rows: int, start: Hex) -> dict[Hex, int]:
    return {tile: start.distance(tile) for tile in _around(columns, rows)}


@lru_cache(maxsize=16)
def _regions_found(columns: int, rows: int, walls: frozenset[Hex]) -> list[frozenset[Hex]]:
    return []
