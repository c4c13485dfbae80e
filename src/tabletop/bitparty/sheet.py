"""A player's sheet: items, XP and Bitliths, each change with its event."""

from collections.abc import Iterable
from typing import TypeAlias

import tabletop
from tabletop import Gauge, evolve, procedure
from tabletop.bitparty.actions import Eat, Use
from tabletop.bitparty.events import Changed, Gained, Levelled, Told
from tabletop.bitparty.rules import HeroClass, Item, Rules
from tabletop.bitparty.state import Hero

__all__ = ["change", "collect", "gain_bitliths", "with_abilities"]

Turn: TypeAlias = tabletop.Turn[Rules]

_EAT_RAW, _EAT_COOKED, _COOK = Eat("food"), Eat("cooked_food"), Use("skillet")


def new_hero(name: str, role: str | None, rules: Rules) -> Hero:
    full = rules.options.start_at_maximum
    health = Gauge(rules.max_health if full else rules.health, rules.max_health)
    energy = Gauge(rules.max_energy if full else rules.energy, rules.max_energy)
    hero = Hero(name, None, health, energy)
    return with_role(hero, role, rules) if role else hero


def with_role(hero: Hero, id: str, rules: Rules) -> Hero:
    """A class with maximums of its own brings them along."""
    role, hero = rules.classes[id], evolve(hero, role=id)
    if not (role.max_health or role.max_energy):
        return hero
    hero = with_abilities(hero, hero.abilities, rules)
    if rules.options.start_at_maximum:
        return hero.heal(health=hero.health.missing, energy=hero.energy.missing)
    return hero


def role_of(hero: Hero) -> str:
    assert hero.role, "Everyone eats the fruit before anything can happen to them."
    return hero.role


def class_of(hero: Hero, rules: Rules) -> HeroClass:
    return rules.classes[role_of(hero)]


def total_xp(hero: Hero, rules: Rules) -> int:
    return (hero.level - 1) * rules.xp_a_level + hero.xp


def has_tool(hero: Hero, tool: str, rules: Rules) -> bool:
    return bool(hero.abilities) and tool in [rules.abilities[id].tool for id in hero.abilities]


def ability_cost(id: str, rules: Rules) -> int:
    cost = rules.abilities[id].cost
    return rules.b_cost if cost is None else cost


def tool_cost(hero: Hero, tool: str, rules: Rules) -> int:
    """The energy for one use of the hero's own tool, or else of a borrowed one."""
    costs = [ability_cost(id, rules) for id in hero.abilities if rules.abilities[id].tool == tool]
    return min(costs, default=rules.b_cost)


def can_use(hero: Hero, tool: str, rules: Rules) -> bool:
    return has_tool(hero, tool, rules) and hero.energy.value >= tool_cost(hero, tool, rules)


def special_cost(hero: Hero, rules: Rules) -> int:
    cost = class_of(hero, rules).special.cost
    return rules.b_cost if cost is None else cost


def with_abilities(hero: Hero, ids: Iterable[str], rules: Rules) -> Hero:
    """The hero holding just these. A new maximum restores nothing, and a lost one clamps."""
    held = tuple(sorted(ids))
    health, energy = rules.max_health, rules.max_energy
    if hero.role:
        role = class_of(hero, rules)
        health, energy = role.max_health or health, role.max_energy or energy
    for id in held:
        health = max(health, rules.abilities[id].max_health or 0)
        energy = max(energy, rules.abilities[id].max_energy or 0)
    health += (hero.level - 1) * rules.health_a_level
    energy += (hero.level - 1) * rules.energy_a_level
    return evolve(
        hero, abilities=held, health=hero.health.resized(health), energy=hero.energy.resized(energy)
    )


def change(hero: Hero, cause: str, turn: Turn, *, health: int = 0, energy: int = 0) -> Hero:
    """The hero with more or less health and energy, and an event that says why."""
    after = hero.heal(health=health, energy=energy)
    gains = after.health.value - hero.health.value, after.energy.value - hero.energy.value
    turn.emit(Changed(hero.name, cause, *gains, health_left=after.health.value))
    if gains == (0, 0) and max(health, energy) > 0:
        turn.emit(Told(f"{hero.name} is at the maximum already."))
    return after


def spend(hero: Hero, energy: int) -> Hero:
    return evolve(hero, energy=hero.energy - energy)


@procedure
def gain_xp(hero: Hero, xp: int, turn: Turn) -> Hero:
    """The hero with that much more XP, and any levels that it brings."""
    turn.emit(Gained(hero.name, "XP", xp))
    levels, rest = divmod(hero.xp + xp, turn.rules.xp_a_level)
    if levels:
        turn.emit(Levelled(hero.name, hero.level + levels))
        health = hero.health.resized(hero.health.maximum + levels * turn.rules.health_a_level)
        energy = hero.energy.resized(hero.energy.maximum + levels * turn.rules.energy_a_level)
        hero = evolve(hero, health=health, energy=energy)
    return evolve(hero, level=hero.level + levels, xp=rest)


def gain_bitliths(hero: Hero, count: int, turn: Turn) -> Hero:
    """The hero with more Bitliths, which count towards an ability."""
    turn.emit(Gained(hero.name, "Bitliths" if count > 1 else "Bitlith", count))
    return evolve(hero, bitliths=hero.bitliths + count, unspent=hero.unspent + count)


def has_room(hero: Hero, item: Item, rules: Rules) -> bool:
    """Cooked food is food, as far as the bag is concerned."""
    wood = hero.bag.count("wood")
    food = sum(hero.bag.values()) - wood
    same, other = (wood, food) if item == "wood" else (food, wood)
    if rules.options.carry == "kinds":
        return bool(same) or bool(other) < rules.carry_limit
    carried = same + other if rules.options.carry == "total" else same
    return carried < rules.carry_limit


def can_take(hero: Hero, item: Item, rules: Rules) -> bool:
    return hero.collected.count(item) < rules.bag_breaks_at and has_room(hero, item, rules)


def collect(hero: Hero, item: Item, turn: Turn, *, exempt: bool = False) -> Hero:
    """Pick one up if there is room, and the bag has not broken for it or it is `exempt`."""
    if hero.collected.count(item) >= turn.rules.bag_breaks_at and not exempt:
        worn = f"worn by carrying {turn.rules.bag_breaks_at}"
        turn.emit(Told(f"The {item} falls through a hole in {hero.name}'s bag, {worn}."))
        return hero
    if not has_room(hero, item, turn.rules):
        turn.emit(Told(f"{hero.name} has no room for the {item}."))
        return hero
    turn.emit(Gained(hero.name, item))
    return evolve(hero, bag=hero.bag.add(item), collected=hero.collected.add(item))


def meal_options(hero: Hero, rules: Rules) -> list[Eat | Use]:
    options: list[Eat | Use] = [_EAT_COOKED] if "cooked_food" in hero.bag else []
    if "food" in hero.bag:
        options.append(_EAT_RAW)
        if can_use(hero, "skillet", rules):
            options.append(_COOK)
    return options


@procedure
def eat(hero: Hero, food: Item, time: str, turn: Turn) -> Hero:
    """The hero after one `food` or `cooked_food` from their bag."""
    rules = turn.rules
    worth = rules.cooked_food if food == "cooked_food" else rules.food
    hero = change(hero, "A meal", turn, health=worth, energy=worth)
    return evolve(hero, bag=hero.bag.remove(food), fed=hero.fed or rules.times[time].mealtime)


def cook(hero: Hero, turn: Turn) -> Hero:
    turn.emit(Told(f"{hero.name} cooks a meal."))
    hero = spend(hero, tool_cost(hero, "skillet", turn.rules))
    return evolve(hero, bag=hero.bag.remove("food").add("cooked_food"))
