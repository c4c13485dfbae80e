"""Where a hero can walk, and what they can hit."""

from collections.abc import Mapping
from typing import NamedTuple

from tabletop import cached, evolve
from tabletop.bitparty import maps, sheet
from tabletop.bitparty.actions import Move
from tabletop.bitparty.events import Moved
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Foe, Hero, State
from tabletop.grids import Square, spread


def awake(state: State, rules: Rules) -> tuple[Foe, ...]:
    """The enemies in play: the bear is out of everyone's range until the bridge is mended."""
    if state.board.wood_needed <= 0:
        return state.enemies
    return tuple([enemy for enemy in state.enemies if enemy.id != rules.bear])


def enemy_moves(id: str, rules: Rules) -> int:
    moves = rules.enemies[id].moves
    if moves is None:
        return 0 if id == rules.bear else rules.enemy_moves
    return moves


def is_free(state: State, place: Square, rules: Rules) -> bool:
    """Whether someone could stand on that tile, and no enemy or living hero does."""
    return (
        place in maps.terrain(state.board, rules).floor
        and not state.enemy_at(place)
        and not any(hero.alive and hero.place == place for hero in state.heroes)
    )


def moves_left(state: State, rules: Rules) -> int:
    """The steps that the hero whose turn it is can still take."""
    hero, progress = state.hero, state.progress
    moves = _moves(hero.role, hero.abilities, state.order.round, rules) + progress.extra_moves
    return moves - progress.steps if moves > progress.steps else 0


@cached
def _moves(role: str | None, abilities: tuple[str, ...], round: int, rules: Rules) -> int:
    moves = rules.moves + rules.times[rules.day.at(round - 1)].extra_moves
    if role:
        moves += rules.classes[role].extra_moves
    return moves + sum(rules.abilities[id].extra_moves for id in abilities)


class Walks(NamedTuple):
    moves: tuple[Move, ...]
    steps: Mapping[Square, int]
    """To each tile that can be reached."""


_NOWHERE = Walks((), {})


def walks(state: State, rules: Rules) -> Walks:
    """The moves that are left in this turn."""
    if not (steps := moves_left(state, rules)):
        return _NOWHERE
    place, diagonally = state.hero.place, rules.options.diagonal_moves
    near = square_around(place, steps) if diagonally else _diamond_around(place, steps)
    taken = near.intersection([enemy.place for enemy in state.enemies])
    return _walks(maps.terrain(state.board, rules), taken, place, steps, diagonally)


def steps_to(state: State, place: Square, rules: Rules) -> int | None:
    """The length of the hero's shortest way there, if there is one."""
    ground, taken = maps.terrain(state.board, rules), frozenset(e.place for e in state.enemies)
    everywhere = _walks(
        ground, taken, state.hero.place, len(ground.floor), rules.options.diagonal_moves
    )
    return everywhere.steps.get(place)


@cached
def _diamond_around(centre: Square, steps: int) -> frozenset[Square]:
    rings = spread([centre], lambda tile: True, min(steps, 2 * maps.MAX_SIDE))
    return frozenset(tile for ring in rings for tile in ring)


@cached
def square_around(centre: Square, reach: int) -> frozenset[Square]:
    """It stops short where no map could go on."""
    reach = min(reach, maps.MAX_SIDE)
    shifts = range(-reach, reach + 1)
    return frozenset(Square(centre.column + c, centre.row + r) for c in shifts for r in shifts)


@cached(most=1_024)
def _walks(
    ground: maps.Terrain, taken: frozenset[Square], start: Square, most: int, diagonally: bool
) -> Walks:
    floor = ground.floor - taken if taken else ground.floor
    rings = spread([start], floor.__contains__, most, diagonally=diagonally)
    steps = {tile: count for count, ring in enumerate(rings) if count for tile in ring}
    return Walks(tuple(map(_move_to, sorted(steps))), steps)


@cached
def _move_to(square: Square) -> Move:
    return Move(square)


def walk(state: State, move: Move, turn: Turn) -> State:
    hero, steps = state.hero, walks(state, turn.rules).steps[move.to]
    turn.emit(Moved(hero.name, hero.place, move.to, steps))
    progress = evolve(state.progress, steps=state.progress.steps + steps)
    return evolve(state.with_hero(evolve(hero, place=move.to)), progress=progress)


class Range(NamedTuple):
    """How many tiles a hero's attacks carry."""

    straight: int
    diagonal: int
    anywhere: int


def range_of(hero: Hero, rules: Rules) -> int:
    """In a straight line, by the sheet alone."""
    return _range(sheet.role_of(hero), hero.abilities, 0, False, rules).straight


@cached
def _range(id: str, abilities: tuple[str, ...], extra: int, glasses: bool, rules: Rules) -> Range:
    role = rules.classes[id]
    extra += sum(rules.abilities[ability].extra_range for ability in abilities)
    diagonal = role.diagonal_range + extra if role.diagonal_range else 0
    return Range(role.range + extra, diagonal, rules.glasses_reach if glasses else 0)


@cached
def _tiles_in_range(start: Square, reach: Range) -> frozenset[Square]:
    def is_in_range(tile: Square) -> bool:
        distance = start.distance(tile)
        if start.is_in_line(tile):
            return distance <= max(reach.straight, reach.anywhere)
        if start.steps(tile) == 2 * distance:
            return distance <= max(reach.diagonal, reach.anywhere)
        return distance <= reach.anywhere

    return frozenset(filter(is_in_range, square_around(start, max(reach))))


def tiles_in_range(state: State, rules: Rules) -> frozenset[Square]:
    """Of the hero whose turn it is, were there no cover. One with no class yet reaches none."""
    hero, progress = state.hero, state.progress
    if hero.role is None:
        return frozenset()
    reach = _range(hero.role, hero.abilities, progress.extra_range, progress.glasses, rules)
    return _tiles_in_range(hero.place, reach)


def enemies_in_range(state: State, rules: Rules) -> list[Foe]:
    """Those that the hero whose turn it is could attack. One with no class yet reaches none."""
    hero, tiles = state.hero, tiles_in_range(state, rules)
    return [
        enemy
        for enemy in state.enemies
        if enemy.place in tiles
        and (enemy.id != rules.bear or state.board.wood_needed <= 0)
        and hero.place.sees(enemy.place, maps.terrain(state.board, rules).cover)
    ]
