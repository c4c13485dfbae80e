"""Compass directions on a hex map, and where an icon goes."""

from collections.abc import Callable, Iterator

from tabletop import evolve
from tabletop.grids import Direction, Hex, HexGrid
from tabletop.grids.hex_routes import reach
from tabletop.miru.events import Marked, Told
from tabletop.miru.ids import Bearing
from tabletop.miru.sheet import Turn
from tabletop.miru.state import Icon, State

_NEAREST: dict[Bearing, tuple[Direction, ...]] = {
    "north": ("ne", "nw", "e", "w", "se", "sw"),
    "south": ("sw", "se", "w", "e", "nw", "ne"),
    "east": ("e", "se", "ne", "sw", "nw", "w"),
    "west": ("w", "nw", "sw", "ne", "se", "e"),
}


def tile_zero(start: Hex, bearing: Bearing, distance: int, grid: HexGrid) -> Hex:
    """The end of the straight line nearest the bearing that stays on the map."""
    lines = (start.step(way, n) for n in range(distance, 0, -1) for way in _NEAREST[bearing])
    return next(tile for tile in lines if tile in grid)


def towards(bearing: Bearing) -> list[Direction]:
    """The directions that gain ground on the bearing, the nearest first."""
    return [way for way in _NEAREST[bearing] if bearing[0] in way]


def by_priority(state: State, bearing: Bearing, distance: int, grid: HexGrid) -> Iterator[Hex]:
    """The passable tiles but your own, in the order of the priority chart and on outwards."""
    for tile in grid.spiral(tile_zero(state.place, bearing, distance, grid)):
        if tile != state.place and tile not in state.map.impassable:
            yield tile


def reachable(state: State, grid: HexGrid) -> frozenset[Hex]:
    return reach(grid, state.place, state.map.impassable)


def place_icon(
    state: State,
    icon: Icon,
    what: str,
    bearing: Bearing,
    distance: int,
    terrain: str | None,
    turn: Turn,
) -> State:
    """Put the icon on the first tile that is blank or of the right terrain, or else anywhere."""
    map, grid = state.map, turn.rules.grid
    any_terrain = terrain is None and icon.of != "village"

    def first(fits: Callable[[Hex], bool]) -> Hex | None:
        tiles = by_priority(state, bearing, distance, grid)
        return next((tile for tile in tiles if map.is_iconless(tile) and fits(tile)), None)

    tile = first(lambda tile: any_terrain or map.terrain.get(tile) in (None, terrain))
    tile = tile or first(reachable(state, grid).__contains__)
    if tile is None:
        turn.emit(Told(f"Your map has no room left to mark it: {what}."))
        return state
    turn.emit(Marked(tile, what))
    if terrain and tile not in map.terrain:
        map = evolve(map, terrain=map.terrain.set(tile, terrain))
    return evolve(state, map=evolve(map, icons=map.icons.set(tile, icon)))


def without_icon(state: State, tile: Hex) -> State:
    return evolve(state, map=evolve(state.map, icons=state.map.icons.without(tile)))


def find_icon(state: State, icon: Icon) -> Hex | None:
    return next((tile for tile, other in state.map.icons.items() if other == icon), None)
