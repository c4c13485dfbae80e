"""The chances that hints quote, by the rules' numbers and without a variant's code."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeVar

from tabletop import Table
from tabletop.miru import combat
from tabletop.miru.effects import Choice, Effect, Face
from tabletop.miru.exploring import INJURY
from tabletop.miru.rules import Rules, Terrain
from tabletop.miru.state import Fight, State

T = TypeVar("T")


def skill(fight: Fight, id: str, rules: Rules) -> Fraction:
    """That a strike or a stun works."""
    too_high = Fraction(max(0, 6 - combat.training_target(fight.hero, id, rules)), 6)
    return 1 - too_high ** combat.skill_dice(fight.hero, rules)


def escape(fight: Fight, rules: Rules) -> Fraction:
    return Fraction(min(6, max(0, 6 - combat.escape_number(fight, rules))), 6)


def injury(rules: Rules) -> Fraction:
    return _mean(rules.terrain_roll, lambda rolled: rolled == INJURY)


def ambush_on_a_blank_tile(state: State, rules: Rules) -> Fraction:
    def in_terrain(id: str) -> Fraction:
        if id == INJURY:
            return Fraction(0)
        terrain = rules.terrains[id]
        by_event = {
            "ruins": _mean(terrain.ruins, is_ambush),
            "encounter": _mean(terrain.encounters, is_ambush),
        }
        return _mean(terrain.events, lambda event: by_event.get(event, 0))

    def is_ambush(scene: str) -> bool:
        return _is_ambush(state, scene, rules)

    return _mean(rules.terrain_roll, in_terrain)


def ambush_on_a_known_tile(state: State, terrain: Terrain, rules: Rules) -> Fraction:
    table = terrain.encounters
    totals = range(table.count, table.count * table.sides + 1)
    each = Table(table.dice, {total: total for total in totals})
    return _mean(each, lambda total: total % 2 and _is_ambush(state, table[total], rules))


def _is_ambush(state: State, scene: str, rules: Rules) -> bool:
    return scene not in state.story.seen and force_a_fight(rules.scenes[scene].effects)


def force_a_fight(effects: Iterable[Effect]) -> bool:
    """Whether they lead to a fight that no answer avoids."""
    return any(
        all(force_a_fight(option.effects) for option in effect.options.values())
        if isinstance(effect, Choice)
        else isinstance(effect, Face)
        for effect in effects
    )


def _mean(table: Table[T], worth: Callable[[T], Fraction | int]) -> Fraction:
    rows = zip(table.odds().values(), table.values(), strict=True)
    return sum((chance * worth(value) for chance, value in rows), Fraction(0))
