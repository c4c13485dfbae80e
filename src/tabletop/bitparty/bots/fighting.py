"""Sizing up an enemy, and choosing the attack."""

from collections.abc import Iterator
from math import ceil, inf
from typing import NamedTuple

from tabletop import Gauge, cached
from tabletop.bitparty import combat, maps, movement, risks, sheet
from tabletop.bitparty.actions import Action, Attack, Use
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Foe, Hero, State, Stats

_USUAL_SLASHES = 3
_SPECIALS_KEPT = 4
_ANY = Gauge(1, 1)


class Fighter(NamedTuple):
    """All that the blows of a hero hang on. It is a cheap argument for a cache."""

    role: str
    level: int
    abilities: tuple[str, ...]
    fed: bool
    time: str


class Blows(NamedTuple):
    """The damage of a basic attack, of a special one, and of the enemy's."""

    basic: int
    special: int
    reply: int


def fighter(state: State, rules: Rules) -> Fighter:
    hero = state.hero
    return Fighter(sheet.role_of(hero), hero.level, hero.abilities, hero.fed, state.time(rules))


def might(hero: Hero, rules: Rules) -> int:
    """The hero's basic blow at the best time of day."""
    return _might(sheet.role_of(hero), hero.level, hero.abilities, rules)


@cached
def _might(role: str, level: int, abilities: tuple[str, ...], rules: Rules) -> int:
    day = [Fighter(role, level, abilities, False, time) for time in rules.times]
    return max(blows(who, 0, 0, rules).basic for who in day)


def shoots(hero: Hero, rules: Rules) -> bool:
    """Whether the hero has a way to strike from beyond the usual reach of an enemy."""
    return movement.range_of(hero, rules) > 1 or sheet.has_tool(hero, "glasses", rules)


@cached(most=16_384)
def blows(who: Fighter, atk: int, defence: int, rules: Rules) -> Blows:
    """Against an enemy that rolled this ATK and DEF."""
    hero = Hero("", who.role, _ANY, _ANY, who.level, abilities=who.abilities, fed=who.fed)
    stats = Stats(atk, defence, _ANY)
    basic = combat.difference(*combat.plain_stats(hero, stats, False, who.time, rules), rules)
    power, armour = combat.plain_stats(hero, stats, True, who.time, rules)
    hits = 1
    if rules.classes[who.role].special.slashes:
        if rules.options.slash_x == "slashes":
            hits = _USUAL_SLASHES
        else:
            power = _USUAL_SLASHES + (power if rules.options.slash_x == "bonus" else 0)
    special = hits * combat.difference(power, armour, rules)
    return Blows(basic, special, risks.blow(hero, stats, who.time, rules))


@cached
def first_risk(who: Fighter, health: int, id: str, rules: Rules) -> float:
    """The chance that an enemy not yet rolled would kill the hero with one blow."""
    chances = risks.unrolled(rules.enemies[id].stat_dice, rules.options.doubles)
    return sum(p for s, p in chances.items() if blows(who, s.atk, 0, rules).reply >= health)


def toll(who: Fighter, hero: Hero, stats: Stats, energy: int, rules: Rules) -> float:
    """The health that a kill at close quarters would cost. It is infinite if there is no kill."""
    basic, special, reply = blows(who, stats.atk, stats.defence, rules)
    health, specials = stats.health.value, 0
    if special > basic:
        specials = ceil(health / special)
        if cost := sheet.special_cost(hero, rules):
            specials = min(specials, energy // cost)
    rest = health - specials * special
    if rest > 0 and not basic:
        return inf
    replies = specials + (ceil(rest / basic) if rest > 0 else 0) - 1
    drains = rules.classes[who.role].special.drains
    drained = min(specials, replies) * min(special // 2, reply) if drains else 0
    return max(replies * reply - drained, reply if replies else 0)


def peril(who: Fighter, hero: Hero, enemy: Foe, energy: int, in_reach: bool, rules: Rules) -> float:
    """0 for a fight that is safe, up to 1 for a desperate one, and infinite for one not to try."""
    stats, health = enemy.stats, hero.health.value
    if stats is None:
        return first_risk(who, health, enemy.id, rules) if in_reach else 0
    basic, special, reply = blows(who, stats.atk, stats.defence, rules)
    if basic and not in_reach:
        return 0
    if not (basic or (special and energy >= sheet.special_cost(hero, rules))):
        return inf
    cost = toll(who, hero, stats, energy, rules)
    if cost < (health if in_reach else inf):
        return 0
    # Wounds last, so an enemy can be worn down between rests.
    if not in_reach:
        return min(stats.health.value / special / 200, 1)
    return min(cost / hero.health.maximum / 20, 1) if reply < health else inf


def energy_with_glasses(state: State, rules: Rules) -> int | None:
    """What the hero would have left with the Glasses on, if they can be."""
    hero = state.hero
    if state.progress.glasses:
        return hero.energy.value
    if not sheet.can_use(hero, "glasses", rules):
        return None
    return hero.energy.value - sheet.tool_cost(hero, "glasses", rules)


def attacks(state: State, rules: Rules, *, daring: float = 0) -> Iterator[Action]:
    """The attacks from here of no more than this peril, the best first, and then the Glasses."""
    if state.progress.attacked:
        return
    hero, who, targets = state.hero, fighter(state, rules), movement.enemies_in_range(state, rules)
    for enemy in targets:
        in_reach = combat.can_reach(enemy, hero, rules)
        if in_reach and _can_stand_off(state, enemy, rules):
            continue
        if peril(who, hero, enemy, hero.energy.value, in_reach, rules) > daring:
            continue
        if _special_pays(who, hero, enemy, in_reach, rules):
            if not rules.classes[who.role].special.hits_all:
                yield Attack(enemy.place, special=True)
            elif not any(combat.can_reach(e, hero, rules) for e in targets if e is not enemy):
                yield Attack(special=True)
        if not enemy.stats or blows(who, enemy.stats.atk, enemy.stats.defence, rules).basic:
            yield Attack(enemy.place)
    if not state.progress.glasses and (energy := energy_with_glasses(state, rules)) is not None:
        cover = maps.terrain(state.board, rules).cover
        near = movement.square_around(hero.place, rules.glasses_reach)
        for enemy in movement.awake(state, rules):
            if (
                enemy.place in near
                and enemy not in targets
                and not combat.can_reach(enemy, hero, rules)
                and hero.place.sees(enemy.place, cover)
                and peril(who, hero, enemy, energy, False, rules) <= daring
            ):
                yield Use("glasses")


def _can_stand_off(state: State, enemy: Foe, rules: Rules) -> bool:
    """Whether the hero would do better to step back and shoot."""
    outranges = movement.range_of(state.hero, rules) > rules.enemies[enemy.id].range
    return outranges and bool(movement.walks(state, rules).moves)


def _special_pays(who: Fighter, hero: Hero, enemy: Foe, in_reach: bool, rules: Rules) -> bool:
    """Energy goes to pierce DEF, forestall a reply or drain; what is spare, to end a long fight."""
    if hero.energy.value < sheet.special_cost(hero, rules):
        return False
    if enemy.stats is None:
        usual = blows(who, 0, 0, rules)
        return in_reach and usual.special > usual.basic
    basic, special, reply = blows(who, enemy.stats.atk, enemy.stats.defence, rules)
    if special <= basic:
        return False
    is_pressed = in_reach and reply > 0 and basic < enemy.stats.health.value
    heals = rules.classes[who.role].special.drains and hero.health.value < hero.energy.value
    is_spare = hero.energy.value > _SPECIALS_KEPT * sheet.special_cost(hero, rules)
    is_slow = special >= 2 * basic and enemy.stats.health.value > basic
    return (
        not basic
        or is_pressed
        or (is_spare and is_slow)
        or (heals and min(special, enemy.stats.health.value) >= 4)
    )
