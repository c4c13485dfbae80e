"""Rough odds in a fight, as a player would work them out from the stat blocks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabletop import Bag, FrozenMap, Gauge, cached, evolve
from tabletop.miru import combat, sheet
from tabletop.miru.actions import Attack, FightAction, Use
from tabletop.miru.bots import bags
from tabletop.miru.rules import Enemy, Rules
from tabletop.miru.state import Fight, Foe, Hero
from tabletop.stats import total

HORIZON = 24
"""A fight that would take more turns than this counts as one that cannot be won."""


Blows = tuple[tuple[int, float], ...]
"""Each damage, with its chance."""


class Strike(NamedTuple):
    action: Attack | Use
    damage: int
    chance: float
    ep: int
    daily: bool


def strikes(fight: Fight, actions: Sequence[FightAction], rules: Rules) -> list[Strike]:
    """The actions that can do damage."""
    found = []
    for action in actions:
        if isinstance(action, (Attack, Use)) and (hit := combat.plain_damage(fight, action, rules)):
            chance, ep = 1.0, 0
            if isinstance(action, Use):
                chance = skill_chance(fight.hero, action.skill, rules)
                ep = rules.skills[action.skill].ep
            daily = action.weapon is not None and rules.items[action.weapon].daily
            found.append(Strike(action, hit, chance, ep, daily))
    return found


def skill_chance(hero: Hero, skill: str, rules: Rules) -> float:
    if hero.skills[skill] >= rules.combat.mastery:
        return 1.0
    miss = max(0, 6 - rules.combat.training_target - hero.skills[skill]) / 6
    return 1 - miss ** min(len(hero.skills), rules.combat.max_skill_dice)


def strongest(choices: Sequence[Strike]) -> list[Strike]:
    """Of the strikes with the same chance and costs, only the hardest."""
    kept: dict[object, Strike] = {}
    for strike in choices:
        costs = (strike.chance, strike.ep, strike.daily and strike.action.weapon)
        if costs not in kept or strike.damage > kept[costs].damage:
            kept[costs] = strike
    return [*kept.values()]


def best_strike(choices: Sequence[Strike], enemy_hp: int) -> Strike:
    """The most damage on average, and then the least cost."""
    if len(choices) == 1:
        return choices[0]
    ranks = [(s.chance * min(s.damage, enemy_hp), -s.ep, not s.daily) for s in choices]
    return choices[ranks.index(max(ranks))]


def turns_to_kill(choices: Sequence[Strike], enemy_hp: int, ep: float) -> float:
    turns, strike = 0.0, None
    while enemy_hp > 0:
        # The best strike stays so while it can be paid for and none of its damage is wasted.
        if not strike or strike.daily or strike.ep > ep or strike.damage > enemy_hp:
            choices = [each for each in choices if each.ep <= ep]
            strike = best_strike(choices, enemy_hp) if choices else None
        if not strike or turns >= HORIZON:
            return HORIZON
        turns += 1 / strike.chance
        ep -= strike.ep / strike.chance
        enemy_hp -= strike.damage
        if strike.daily:
            choices = [other for other in choices if other.action.weapon != strike.action.weapon]
    return min(turns, HORIZON)


def plan(
    fight: Fight, actions: Sequence[FightAction], choices: Sequence[Strike], rules: Rules
) -> tuple[FightAction | None, float]:
    """The first move of the quickest win, and its turns. None if nothing can do damage."""
    enemy_hp, choices = fight.enemy.hp.value, strongest(choices)
    best = best_strike(choices, enemy_hp).action if choices else None
    turns = turns_to_kill(choices, enemy_hp, fight.hero.ep.value)
    if turns == 1:
        return best, turns
    for skill, sooner in _preparations(fight, actions, choices, rules):
        if sooner < turns:
            best, turns = skill, sooner
    return best, turns


def _preparations(
    fight: Fight, actions: Sequence[FightAction], choices: Sequence[Strike], rules: Rules
) -> Iterator[tuple[Use, float]]:
    """Each stun or boost, with the turns that the fight would then take, less any stunned."""
    hero, enemy = fight.hero, fight.enemy
    for action in actions:
        if not isinstance(action, Use) or action.weapon:
            continue
        skill = rules.skills[action.skill]
        if skill.effect == "stun" and not enemy.stunned:
            thrown = () if rules.options.emp_repeatable else skill.needs[:1]
            after = [strike for strike in choices if strike.action.weapon not in thrown]
            delay = _delay_of_a_stun(hero, action.skill, rules)
        elif skill.boosts:
            boosted = evolve(fight, active=fight.active | {action.skill})
            after, delay = strikes(boosted, actions, rules), 1
        else:
            continue
        turns = turns_to_kill(after, enemy.hp.value, hero.ep.value - skill.ep)
        if turns < HORIZON:
            yield action, max(1, turns + delay)


def _delay_of_a_stun(hero: Hero, skill: str, rules: Rules) -> float:
    """The tries that it takes, less the turns that the enemy then loses."""
    target = min(combat.training_target(hero, skill, rules), 6)
    dice = combat.skill_dice(hero, rules)
    at_least = [1 - (1 - (target - face + 1) / 6) ** dice for face in range(1, target + 1, 2)]
    return (1 - sum(at_least)) / at_least[0] if at_least else HORIZON


def blows(hero: Hero, enemy: Enemy, rules: Rules, *, lowered: int = 0) -> Blows:
    """What the enemy's attack can deal, with the hero's DEF lowered by that much."""
    defence = total(sheet.defence(hero.bag, rules)) - lowered
    return _blows(enemy, defence, int(rules.options.minimum_one_damage))


@cached
def _blows(enemy: Enemy, defence: int, least: int) -> Blows:
    odds = enemy.attack.odds()
    return tuple(
        (max(atk - defence, least) if atk else 0, float(odds[span]))
        for span, atk in enemy.attack.rows
    )


def survival(hero: Hero, enemy: Enemy, rules: Rules, *, spare: int = 0) -> Sequence[float]:
    """The chance of having over `spare` HP after 0, 1, 2 … of the enemy's attacks."""
    return _survival(blows(hero, enemy, rules), hero.hp.value - spare)


@cached
def _survival(blows: Blows, hp: int) -> tuple[float, ...]:
    standing = {hp: 1.0} if hp > 0 else {}
    chances = []
    for _ in range(HORIZON + 2):
        chances.append(sum(standing.values()))
        before, standing = standing, {}
        for left, reached in before.items():
            for damage, chance in blows:
                if left > damage:
                    standing[left - damage] = standing.get(left - damage, 0) + reached * chance
    return tuple(chances)


def outlasts(alive: Sequence[float], turns: float, free_turns: float) -> float:
    """The chance of living through a fight in which the first turns come before any attack."""
    if turns >= HORIZON:
        return 0.0
    whole, part = divmod(max(0.0, turns - free_turns), 1)
    return alive[int(whole)] * (1 - part) + alive[int(whole) + 1] * part


def gets_away(alive: Sequence[float], escape_number: int) -> float:
    """The chance of escaping alive by trying every turn."""
    caught = min(max(escape_number, 0), 6) / 6
    return sum((1 - caught) * caught**tries * chance for tries, chance in enumerate(alive))


def win_chance(hero: Hero, enemy: Foe, rules: Rules) -> float:
    """For a fight that has not begun, so the enemy strikes first."""
    alive = survival(hero, enemy.stats, rules)
    if not alive[1]:
        return 0.0
    gear = bags.gear(hero.bag, rules)
    return outlasts(alive, _turns_needed(gear, hero.skills, hero.spent, hero.ep, enemy, rules), 0)


@cached
def _turns_needed(
    gear: Bag[str],
    skills: FrozenMap[str, int],
    spent: frozenset[str],
    ep: Gauge,
    enemy: Foe,
    rules: Rules,
) -> float:
    fight = Fight(Hero("", Gauge(1, 1), ep, bag=gear, skills=skills, spent=spent), enemy)
    actions = combat.options(fight, rules)
    return plan(fight, actions, strikes(fight, actions, rules), rules)[1]
