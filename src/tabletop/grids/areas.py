"""Sets of squares as the bits of one number, so that a whole ring of a search is a few shifts."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tabletop.grids.squares import Square

Area = int
"""Join areas with `|`, overlap them with `&`, and take one away with `& ~`."""

WIDTH = 64
"""Columns run from 1 to one less than this. Column 0 stays empty, to keep the rows apart."""


@lru_cache(maxsize=8192)
def only(square: Square) -> Area:
    """The area of one square. It is empty for a square that no area can hold."""
    column, row = square
    return 1 << (row * WIDTH + column) if 0 < column < WIDTH and row > 0 else 0


def of(squares: Iterable[Square]) -> Area:
    return sum(set(map(only, squares)))


def squares(area: Area) -> Iterator[Square]:
    while area:
        index = area.bit_length() - 1
        area ^= 1 << index
        yield _square(index)


@lru_cache(maxsize=8192)
def _square(index: int) -> Square:
    return Square(index % WIDTH, index // WIDTH)


def beside(area: Area) -> Area:
    """One step north, east, south or west. Overlap it with a map before using it further."""
    return area << 1 | area >> 1 | area << WIDTH | area >> WIDTH


def within(starts: Area, floor: Area, steps: int = -1) -> Area:
    """The starts, and the floor that is so many steps from them, or else any number."""
    reached = ring = starts
    while steps and (ring := beside(ring) & floor & ~reached):
        reached, steps = reached | ring, steps - 1
    return reached


def approach(
    start: Square, goals: Iterable[tuple[int, Area]], floor: Area, *, rough: Area = 0, toll: int = 0
) -> list[tuple[int, Area]]:
    """The floor in rings, from the goals out to the ring that holds `start`; none with no way.

    Each goal and each ring has a number. A ring's is the least sum of a goal's and the steps to it,
    where a step on to a rough square counts for `toll` more.
    """
    waiting: dict[int, Area] = {}
    for distance, goal in goals:
        waiting[distance] = waiting.get(distance, 0) | goal
    rings, unseen, end = [], floor, only(start)
    while waiting:
        distance = min(waiting)
        if not (ring := waiting.pop(distance) & unseen):
            continue
        rings.append((distance, ring))
        if ring & end:
            return rings
        unseen ^= ring
        if slow := ring & rough:
            waiting[distance + 1 + toll] = waiting.get(distance + 1 + toll, 0) | beside(slow)
        waiting[distance + 1] = waiting.get(distance + 1, 0) | beside(ring ^ slow)
    return []
