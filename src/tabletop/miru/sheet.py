"""The character sheet: its stats, and each change to it with its event."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

import tabletop
from tabletop import Bag, FrozenMap, Gauge, Modifier, cached, evolve
from tabletop.miru.events import Attacked, Died, Gained, Healed, Hurt, Learned, Lost
from tabletop.miru.rules import Heal, Rules
from tabletop.miru.state import Hero

Turn: TypeAlias = tabletop.Turn[Rules]

THE_SCENE = "It"
"""The cause of a scene's harm, as it is narrated."""


def new_hero(name: str, items: Mapping[str, int], rules: Rules) -> Hero:
    start = rules.hero
    taught = [
        skill for item in sorted(items) if items[item] and (skill := rules.items[item].teaches)
    ]
    hp, ep = Gauge(start.hp, start.max_hp), Gauge(start.ep, start.max_ep)
    skills = FrozenMap(dict.fromkeys((*start.skills, *taught), 0))
    return Hero(name, hp, ep, start.bits, Bag(items), skills)


@cached
def defence(bag: Bag[str], rules: Rules) -> tuple[Modifier, ...]:
    """Base DEF, and everything worn."""
    terms = [Modifier("base", rules.hero.defence)]
    for id in items_with("defence", rules):
        if id in bag:
            item = rules.items[id]
            terms.append(Modifier(item.name, item.defence * copies(bag[id], rules)))
    return tuple(terms)


def copies(count: int, rules: Rules) -> int:
    return count if rules.options.copies_stack else 1


def foods(hero: Hero, rules: Rules) -> list[str]:
    return [id for id in items_with("food", rules) if id in hero.bag]


@cached
def items_with(
    use: Literal["food", "camping", "grows", "defence"], rules: Rules
) -> tuple[str, ...]:
    """The few items that have this use, in the order of a bag."""
    return tuple(id for id in sorted(rules.items) if getattr(rules.items[id], use))


def gain(hero: Hero, items: Mapping[str, int], bits: int, turn: Turn) -> Hero:
    found = {item: count for item, count in sorted(items.items()) if count}
    if not found and not bits:
        return hero
    turn.emit(Gained(_named(found, turn.rules), bits))
    if bits:
        hero = evolve(hero, bits=hero.bits + bits)
    for item, count in found.items():
        hero = hero.take(item, count)
        if skill := turn.rules.items[item].teaches:
            hero = learn(hero, skill, turn)
    return hero


def lose(hero: Hero, items: Mapping[str, int], bits: int, turn: Turn) -> Hero:
    """Part with as much of it as there is."""
    paid = {item: n for item in sorted(items) if (n := min(items[item], hero.bag.count(item)))}
    bits = min(bits, hero.bits)
    if paid or bits:
        turn.emit(Lost(_named(paid, turn.rules), bits))
    for item, count in paid.items():
        hero = hero.drop(item, count)
    return hero.spend(bits=bits)


def learn(hero: Hero, skill: str, turn: Turn) -> Hero:
    if skill in hero.skills:
        return hero
    turn.emit(Learned(turn.rules.skills[skill].name))
    return evolve(hero, skills=hero.skills.set(skill, 0))


def heal(hero: Hero, amount: Heal, cause: str, turn: Turn, *, is_meal: bool = False) -> Hero:
    healed = hero.heal(hp=amount.hp, ep=amount.ep)
    hp, ep = healed.hp.value - hero.hp.value, healed.ep.value - hero.ep.value
    turn.emit(Healed(cause, hp, ep, is_meal=is_meal))
    return healed


def hurt(hero: Hero, cause: str, turn: Turn, *, hp: int = 0, ep: int = 0) -> Hero:
    worse = hero.spend(hp=hp, ep=ep)
    hp, ep = hero.hp.value - worse.hp.value, hero.ep.value - worse.ep.value
    turn.emit(Hurt(cause, hp, ep, is_fatal=hp > 0 and not worse.hp))
    return worse


def cause_of_death(hero: Hero, events: Sequence[object]) -> str:
    """What took the last HP in this step. The book's rules always tell of it."""
    for event in reversed(events):
        match event:
            case Attacked(target=hero.name, hp_left=0):
                return event.attacker
            case Hurt(is_fatal=True):
                return "an event" if event.cause == THE_SCENE else event.cause.lower()
            case Died():
                break
    return "a house rule"


def _named(items: Mapping[str, int], rules: Rules) -> tuple[tuple[str, int], ...]:
    return tuple([(rules.items[item].name, count) for item, count in items.items()])
