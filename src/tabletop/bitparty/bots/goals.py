"""The tiles where a hero has something to do."""

from collections.abc import Iterator
from math import inf

from tabletop.bitparty import maps, movement
from tabletop.bitparty.bots import chores, fighting, land
from tabletop.bitparty.bots.land import Land, Packs
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Foe, State
from tabletop.grids.areas import Area, beside

Goal = tuple[int, Area]
"""A reluctance, as so many extra steps, and the tiles from which the thing can be done."""

_CHORE, _PREY, _A_DIE, _GLASSES, _RISK = 20, 20, 8, 4, 1_000
_STRONG, _HASTE = 7, 12
"""The basic blow from which a hero makes for the bear, and the reluctance that prey gains."""


def errands(state: State, survey: Land, exposed: Area, rules: Rules) -> Iterator[Goal]:
    hero = state.hero
    if chores.wants_food(hero, rules):
        yield 0, beside(survey.trees & ~survey.used)
    if chores.wants_to_cut(state, rules):
        yield 0, beside(survey.trees & ~exposed)
    if (state.board.wood_needed and "wood" in hero.bag) or chores.can_borrow(state, survey, rules):
        yield 0 if _is_strong(state, rules) else _CHORE, beside(survey.menders)
    if chores.dares_a_chest(hero, rules):
        yield _CHORE, beside(survey.chests)


def rests(state: State, survey: Land, rules: Rules) -> Iterator[Goal]:
    if chores.wants_life(state.hero):
        yield 0, beside(survey.life)
    if chores.can_forage(state.hero, rules):
        yield 0, beside(survey.trees & ~survey.used)


def fights(state: State, packs: Packs, rules: Rules) -> Iterator[tuple[float, Goal]]:
    """Each way to attack each enemy, with its peril. The safe ones come before any other."""
    hero, who = state.hero, fighting.fighter(state, rules)
    cover, farthest = maps.terrain(state.board, rules).cover, movement.range_of(hero, rules)
    with_glasses = fighting.energy_with_glasses(state, rules)
    haste = _HASTE if _is_strong(state, rules) else 0
    for enemy, places in packs:
        reach, reluctance = rules.enemies[enemy.id].range, _reluctance(enemy, haste, rules)
        in_reach = farthest <= reach
        peril = fighting.peril(who, hero, enemy, hero.energy.value, in_reach, rules)
        if peril < inf:
            stands = land.in_line(places, 1 if in_reach else reach + 1, farthest, cover)
            yield peril, (reluctance + _dread(peril), stands)
        if with_glasses is not None and rules.glasses_reach > reach:
            peril = fighting.peril(who, hero, enemy, with_glasses, False, rules)
            if peril < inf:
                stands = land.in_sight(places, reach + 1, rules.glasses_reach, cover)
                yield peril, (reluctance + _dread(peril) + _GLASSES, stands)


def _is_strong(state: State, rules: Rules) -> bool:
    return fighting.might(state.hero, rules) >= _STRONG


def _dread(peril: float) -> int:
    return round(_RISK * (1 + peril)) if peril else 0


def _reluctance(enemy: Foe, haste: int, rules: Rules) -> int:
    """The bear comes first, and then small enemies."""
    if enemy.id == rules.bear:
        return 0
    size = 0 if enemy.stats else max(rules.enemies[enemy.id].stat_dice - 3, 0)
    return _PREY + haste + _A_DIE * size
