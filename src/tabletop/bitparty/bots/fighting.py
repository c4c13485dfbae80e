"""Sizing up an enemy, and choosing the attack."""

from collections.abc import Iterator
from math import ceil, inf
from typing import NamedTuple

from tabletop import cached
from tabletop.bitparty import combat, movement, risks, sheet
from tabletop.bitparty.actions import Attack
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Duel, Foe, Hero, State

_USUAL_SLASHES = 3


class Blows(NamedTuple):
    """The damage of a basic attack, of a special one, and of the enemy's."""

    basic: int
    special: int
    reply: int


def shoots(hero: Hero, rules: Rules) -> bool:
    """Whether the hero can strike from beyond the usual reach of an enemy."""
    return movement.range_of(hero, rules) > 1


def outranges(hero: Hero, enemy: Foe, rules: Rules) -> bool:
    return movement.range_of(hero, rules) > rules.enemies[enemy.id].range


@cached
def blows(hero: Hero, enemy: Foe, time: str, rules: Rules) -> Blows:
    assert enemy.stats
    duel = Duel(hero, enemy, time)
    basic, special = (combat.plain_damage(duel, b, rules) or 0 for b in (False, True))
    if sheet.class_of(hero, rules).special.slashes and rules.options.slash_x == "slashes":
        special *= _USUAL_SLASHES
    return Blows(basic, special, risks.blow(hero, enemy.stats, time, rules))


def can_beat(hero: Hero, enemy: Foe, time: str, rules: Rules, *, in_reach: bool) -> bool:
    """Whether the enemy should fall before the hero does. One not yet rolled is worth a try."""
    if enemy.stats is None:
        return True
    basic, special, reply = blows(hero, enemy, time, rules)
    health, specials = enemy.stats.health.value, 0
    if special > basic:
        specials = ceil(health / special)
        if cost := sheet.special_cost(hero, rules):
            specials = min(specials, hero.energy.value // cost)
    rest = health - specials * special
    attacks = specials + (0 if rest <= 0 else ceil(rest / basic) if basic else inf)
    return attacks < inf and (not in_reach or (attacks - 1) * reply < hero.health.value)


def attacks(state: State, rules: Rules) -> Iterator[Attack]:
    """The attacks worth making from here, the best first."""
    hero, time = state.hero, state.time(rules)
    role = sheet.class_of(hero, rules)
    for enemy in movement.enemies_in_range(state, rules):
        in_reach = combat.can_reach(enemy, hero, rules)
        if in_reach and outranges(hero, enemy, rules) and movement.walks(state, rules).moves:
            continue
        if not can_beat(hero, enemy, time, rules, in_reach=in_reach):
            continue
        special = Attack(None if role.special.hits_all else enemy.place, special=True)
        if enemy.stats is None:
            yield Attack(enemy.place)
            continue
        hit = blows(hero, enemy, time, rules)
        is_pressed = in_reach and hit.reply and hit.basic < enemy.stats.health.value
        if hit.special > hit.basic and (is_pressed or not hit.basic):
            yield special
        if hit.basic:
            yield Attack(enemy.place)
