"""The map as areas, for finding routes."""

from typing import NamedTuple

from tabletop import cached
from tabletop.bitparty import maps, movement
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Board, Foe, State
from tabletop.grids import Square, areas
from tabletop.grids.areas import Area

Places = tuple[Square, ...]
Packs = list[tuple[Foe, Places]]


class Land(NamedTuple):
    floor: Area
    """Where a hero can stand: no enemy is there."""
    trees: Area
    chests: Area
    """Those still shut."""
    life: Area
    """The Trees of Life that still live."""
    menders: Area
    used: Area


def packs(state: State, rules: Rules) -> Packs:
    """The enemies in play and their tiles. One of each kind stands for all not yet rolled."""
    found: Packs = []
    unrolled: dict[str, list[Foe]] = {}
    for enemy in movement.awake(state, rules):
        if enemy.stats:
            found.append((enemy, (enemy.place,)))
        else:
            unrolled.setdefault(enemy.id, []).append(enemy)
    return found + [(kind[0], tuple([each.place for each in kind])) for kind in unrolled.values()]


def survey(state: State, rules: Rules) -> Land:
    board = state.board
    drawn = _drawn(board.rows, board.wood_needed > 0, rules)
    cleared, used = area_of(board.cleared), area_of(board.used)
    enemies = sum([areas.only(enemy.place) for enemy in state.enemies])
    return Land(
        floor=(drawn.floor | cleared) & ~enemies,
        trees=drawn.trees & ~cleared,
        chests=drawn.chests & ~used,
        life=drawn.life & ~used,
        menders=drawn.menders,
        used=used,
    )


@cached(most=16)
def _drawn(rows: tuple[str, ...], is_broken: bool, rules: Rules) -> Land:
    ground = maps.terrain(Board(rows, wood_needed=int(is_broken)), rules)

    def marked(signs: str) -> Area:
        return areas.of(tile for tile, sign in ground.signs.items() if sign in signs)

    return Land(
        floor=areas.of(ground.floor),
        trees=marked(maps.TREE),
        chests=marked(maps.CHEST),
        life=marked(maps.LIFE),
        menders=marked(maps.mender_signs(rules)),
        used=0,
    )


@cached(most=256)
def area_of(tiles: frozenset[Square]) -> Area:
    return areas.of(tiles)


@cached(most=1_024)
def in_line(places: Places, nearest: int, farthest: int, cover: frozenset[Square]) -> Area:
    """The tiles in the row or column of any of these, at those distances, that see it."""
    walls, seen = area_of(cover), 0
    for place in places:
        seen |= _in_line(place, nearest, farthest, walls & around(place, farthest))
    return seen


@cached
def _in_line(place: Square, nearest: int, farthest: int, cover: Area) -> Area:
    seen = 0
    for way in range(4):
        tile = place
        for distance in range(1, min(farthest, maps.MAX_SIDE) + 1):
            tile = tile.neighbours()[way]
            if distance >= nearest:
                seen |= areas.only(tile)
            if areas.only(tile) & cover:
                break
    return seen


@cached(most=1_024)
def in_sight(places: Places, nearest: int, farthest: int, cover: frozenset[Square]) -> Area:
    """As `in_line`, but in any direction."""
    walls, seen = area_of(cover), 0
    for place in places:
        seen |= _in_sight(place, nearest, farthest, walls & around(place, farthest - 1))
    return seen


@cached
def _in_sight(place: Square, nearest: int, farthest: int, cover: Area) -> Area:
    walls = set(areas.squares(cover))
    tiles = areas.squares(around(place, farthest) & ~around(place, nearest - 1))
    return areas.of(tile for tile in tiles if tile.sees(place, walls))


@cached
def around(place: Square, reach: int) -> Area:
    return areas.of(movement.square_around(place, reach))
