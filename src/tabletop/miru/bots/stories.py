"""`careful` at a fork in a story: what each way is worth, in Bits."""

from collections.abc import Iterable

from tabletop import cached
from tabletop.miru.bots import estimates
from tabletop.miru.effects import Choice, Effect, Face, Gain, GiveFood, Lose, OneOff, Tonight
from tabletop.miru.rules import Quest, Rules
from tabletop.miru.state import Foe, Hero

LIFE = 150
A_FIGHT = 1
"""The loot and the practice, less the wounds."""


def worth(effects: Iterable[Effect], hero: Hero, rules: Rules) -> float:
    return sum(_worth(effect, hero, rules) for effect in effects)


def _worth(effect: Effect, hero: Hero, rules: Rules) -> float:
    match effect:
        case Gain(items, bits, hp):
            found = sum(_item(id, count, hero, rules) for id, count in items.items())
            return found + bits + min(hp, hero.hp.missing)
        case Lose(items, bits, hp):
            paid = bits if isinstance(bits, int) else hero.bits // (2 if bits == "half" else 1)
            return -(len(items) + min(paid, hero.bits) + (LIFE if hp >= hero.hp.value else hp))
        case Face(enemy):
            chance = estimates.win_chance(hero, _unhurt(enemy, rules), rules)
            return A_FIGHT - LIFE * (1 - chance)
        case Choice(_, options):
            return max(worth(option.effects, hero, rules) for option in options.values())
        case GiveFood() | Tonight():
            return -2
        case OneOff():
            return 1
    return 0


@cached
def _unhurt(enemy: str, rules: Rules) -> Foe:
    return Foe.of(enemy, rules.enemies[enemy])


def _item(id: str, count: int, hero: Hero, rules: Rules) -> int:
    item = rules.items[id]
    if item.food:
        return 2 * count
    if id in hero.bag:
        return 1
    power = item.defence + item.atk_against_robots + bool(item.grows)
    return 1 + item.atk + 20 * power + (10 if item.teaches else 0)


def quest_worth(quest: Quest, hero: Hero, rules: Rules) -> float:
    return quest.reward + worth(rules.scenes[quest.scene].effects, hero, rules)
