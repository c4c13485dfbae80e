"""`careful` in a village: a weapon, food, the strongest skill, and maps to what it lacks."""

from collections.abc import Iterator, Sequence

from tabletop import Bag, FrozenMap, cached
from tabletop.miru import village
from tabletop.miru.actions import Action, Buy, HandIn, Pass, Sell
from tabletop.miru.bots import bags
from tabletop.miru.rules import Rules, Ware
from tabletop.miru.state import Hero, State

LAST_MEALS = 3
FEW_MEALS = 4
MANY_MEALS = 10
POCKET_MONEY = 6


def choose(state: State, actions: Sequence[Action], rules: Rules) -> Action:
    on_sale, for_resale, leave = {}, _for_resale(rules), Pass()
    for action in actions:
        if isinstance(action, Buy):
            on_sale[action.id] = action
        elif isinstance(action, Sell):
            if action.id in for_resale and _is_spare(state, action.id, rules):
                return action
        elif isinstance(action, HandIn):
            return action
        elif isinstance(action, Pass):
            leave = action
    for id in _wishes(state, rules):
        if id in on_sale:
            return on_sale[id]
    return leave


def _wishes(state: State, rules: Rules) -> Iterator[str]:
    level, stock = village.tier(state), bags.meals(state.hero.bag, rules)
    yield from _weapons(state.hero, level, rules)
    if stock < FEW_MEALS:
        yield from _cheapest_food(level, rules)
    yield from _learning(state, level, rules)
    if stock < MANY_MEALS:
        yield from _cheapest_food(level, rules)


def has_upgrade(state: State, level: int, rules: Rules) -> bool:
    """Whether a shop of that tier sells something that is wanted and can be paid for."""
    return any(_weapons(state.hero, level, rules)) or any(_learning(state, level, rules))


def needs_food(state: State, rules: Rules) -> bool:
    """Whether it is running out, and can pay for more."""
    if bags.meals(state.hero.bag, rules) >= LAST_MEALS:
        return False
    return any(2 * rules.shop[id].buy <= state.hero.bits for id in _cheapest_food(1, rules))


@cached
def _cheapest_food(level: int, rules: Rules) -> tuple[str, ...]:
    prices = [
        (ware.buy / ware.count, id)
        for id, ware in rules.shop.items()
        if ware.tier <= level and id in bags.staples(rules)
    ]
    return (min(prices)[1],) if prices else ()


@cached
def _best_atk(gear: Bag[str], rules: Rules, *, with_ammo: bool) -> int:
    """Of the weapons that can be used all day."""
    items = (rules.items[id] for id in gear)
    return max(
        (i.atk for i in items if i.weapon and not i.daily and (with_ammo or not i.ammo)), default=0
    )


def _weapons(hero: Hero, level: int, rules: Rules) -> list[str]:
    """The wares in reach that would help in a fight, best first."""
    return [
        id
        for id, ware, price in _better_gear(bags.gear(hero.bag, rules), rules)
        if ware.tier <= level and price <= hero.bits and hero.bag.holds(ware.parts)
    ]


@cached
def _better_gear(gear: Bag[str], rules: Rules) -> list[tuple[str, Ware, int]]:
    """Each with its price, and that of any ammunition that it would need."""
    best = _best_atk(gear, rules, with_ammo=True)
    steady = _best_atk(gear, rules, with_ammo=False)
    ammo = [item.ammo for id in gear if (item := rules.items[id]).ammo and item.atk > steady]
    wanted = []
    for id, ware in rules.shop.items():
        item, price = rules.items[id], ware.buy
        better = item.weapon and item.atk > (best if item.ammo else steady)
        if better and item.ammo and item.ammo not in gear:
            if item.ammo not in rules.shop:
                continue
            price += rules.shop[item.ammo].buy
        new = id not in gear and (better or item.defence > 0 or item.teaches)
        if new or (id in ammo and gear.count(id) < bags.FEW_SHOTS):
            wanted.append((id, ware, price))
    return sorted(wanted, key=lambda wish: -rules.items[wish[0]].atk)


def _learning(state: State, level: int, rules: Rules) -> Iterator[str]:
    """The lessons and the treasure map that are worth their price today."""
    hero = state.hero
    saving = 0
    for strongest in _lessons_by_strength(rules)[:1]:
        if strongest not in hero.skills:
            saving = rules.lessons[strongest].buy
            if rules.lessons[strongest].tier <= level and saving <= hero.bits:
                yield strongest
    spare = hero.bits - saving - POCKET_MONEY
    if spare >= 0:
        yield from _next_map(state, level, spare, rules)
        for id in _lesser_lessons(hero.skills, state.story.tower_off, rules):
            if rules.lessons[id].tier <= level and rules.lessons[id].buy <= spare:
                yield id


@cached
def _lessons_by_strength(rules: Rules) -> list[str]:
    return sorted(rules.lessons, key=lambda id: -rules.skills[id].atk)


@cached
def _lesser_lessons(skills: FrozenMap[str, int], is_late: bool, rules: Rules) -> list[str]:
    """A lesser skill earns a die for training, and will do if the strongest never turns up."""
    lessons = _lessons_by_strength(rules)
    known = [rules.skills[id].atk for id in skills if rules.skills[id].effect == "strike"]
    return [
        id
        for id in lessons
        if id not in skills
        and (
            (lessons[0] in skills and len(skills) < rules.combat.max_skill_dice)
            or (is_late and rules.skills[id].atk > max(known, default=0))
        )
    ]


def _next_map(state: State, level: int, spare: int, rules: Rules) -> list[str]:
    """Maps are sold in order, so a good one costs all those before it too."""
    unsold = [id for id in rules.treasure_maps if id not in state.story.maps]
    for id in unsold:
        map = rules.treasure_maps[id]
        spare -= map.buy
        if map.tier > level or spare < 0:
            break
        item = rules.items[map.item]
        useful = item.defence or item.atk_against_robots or item.teaches == rules.power_supply.skill
        if useful and not village.is_found(state, map):
            return unsold[:1]
    return []


@cached
def _for_resale(rules: Rules) -> set[str]:
    """Treasure maps, and the weapons that have no other use."""
    return {*rules.treasure_maps} | {
        id
        for id, item in rules.items.items()
        if item.weapon and not (item.daily or item.defence or item.teaches or item.food)
    }


def _is_spare(state: State, id: str, rules: Rules) -> bool:
    if id in rules.treasure_maps:
        return village.is_found(state, rules.treasure_maps[id])
    bag = state.hero.bag
    outdone = rules.items[id].atk < _best_atk(bags.gear(bag, rules), rules, with_ammo=False)
    return outdone or bag.count(id) > rules.shop[id].count
