"""Why an action is not on offer, and which of those a player should see all the same."""

from collections.abc import Iterator, Mapping

from tabletop.miru import actions as a
from tabletop.miru import camp, combat, prompts, sheet, village, wording
from tabletop.miru import state as s
from tabletop.miru.effects import GiveFood, Option
from tabletop.miru.rules import Lesson, Rules, TreasureMap, Ware
from tabletop.miru.state import Fight, Hero, State
from tabletop.miru.wording import bits
from tabletop.wording import listed


def objection(state: State, action: a.Action, rules: Rules) -> str:
    if fight := state.fight:
        return move_objection(fight, action, rules)
    return _reason(state, action, rules) or f"the question is {prompts.prompt(state, rules).text!r}"


def _reason(state: State, action: a.Action, rules: Rules) -> str | None:
    hero = state.hero
    match state.phase, action:
        case s.Starting(), a.Start():
            return f"you start on the map's bottom row, which is {rules.grid.rows}"
        case s.Morning() as morning, a.Move(direction):
            tile = state.place.step(direction)
            if tile not in rules.grid:
                return "that is off the map"
            if tile in state.map.impassable:
                return f"{tile} is impassable"
            return prompts.constraint(state, morning, rules)
        case s.Morning(), a.Stay():
            return "you must move on each day"
        case s.Morning(), a.Confront():
            return "the God is not before you"
        case s.Choosing(choice), a.Choose(id) if id in choice.options:
            return _option(hero, choice.options[id], rules)
        case s.Shopping() as visit, a.Buy(id):
            return _purchase(state, visit, id, rules)
        case s.Shopping(), a.Sell(id):
            return _sale(state, id, rules)
        case s.Shopping(), a.HandIn(id) if id in rules.quests:
            return _hand_in(state, id, rules)
        case s.Questing(), a.Accept(id) if id in state.story.quests:
            return "you have taken that one already"
        case s.Keypad(), a.Erase():
            return "you have keyed nothing in"
        case s.Keypad(), a.Press():
            return "no cell is empty, so `erase` one"
        case s.Eating(0), a.Starve() | a.Pass():
            may_starve = a.Starve() in camp.meal_options(state, s.Eating(), rules)
            return "going without is `starve`" if may_starve else "you must eat while you have food"
        case s.Eating() | s.Bedtime(), a.Tavern() | a.Hotel() if not camp.in_village(state):
            return "only a village has one"
        case s.Eating(eaten), a.Tavern():
            if eaten:
                return "you have begun on your own food"
            return _price(hero, rules.camp.tavern_price, {}, rules)
        case s.Eating() | s.Giving(), a.Eat(id) | a.Give(id) if id not in hero.bag:
            return "you have none"
    return None


def _lacking(hero: Hero, money: int, items: Mapping[str, int], rules: Rules) -> str:
    missing = {id: max(0, count - hero.bag.count(id)) for id, count in items.items()}
    return f"you lack {listed(wording.goods(missing, max(0, money - hero.bits), rules))}"


def _price(hero: Hero, money: int, parts: Mapping[str, int], rules: Rules) -> str:
    if hero.bag.holds(parts):
        return f"it costs {bits(money)}, and you have {hero.bits}"
    return _lacking(hero, money, parts, rules)


def _option(hero: Hero, option: Option, rules: Rules) -> str:
    if GiveFood() in option.effects and not sheet.foods(hero, rules):
        return "you have no food to give"
    return _lacking(hero, 0, option.needs, rules)


def _stock(rules: Rules) -> dict[str, Ware | Lesson | TreasureMap]:
    return {**rules.shop, **rules.lessons, **rules.treasure_maps}


def _purchase(state: State, visit: s.Shopping, id: str, rules: Rules) -> str:
    if (row := _stock(rules).get(id)) is None:
        return "no shop sells it"
    if row.tier > village.tier(state):
        return f"it is sold from village {row.tier} on, and this is village {village.tier(state)}"
    if isinstance(row, Lesson) and id in state.hero.skills:
        return "you know it already"
    if isinstance(row, TreasureMap):
        if id in state.story.maps:
            return "each map is sold only once"
        if visit.map_bought:
            return "a shop sells one map a visit"
        if id != (first := village.next_map(state, rules)):
            return f"maps are sold in order, and {first} is next"
    return _price(state.hero, row.buy, row.parts if isinstance(row, Ware) else {}, rules)


def _sale(state: State, id: str, rules: Rules) -> str:
    row = rules.shop.get(id) or rules.treasure_maps.get(id)
    if row is None or row.sell is None:
        return "no shop buys it"
    if row.tier > village.tier(state):
        return f"shops deal in it from village {row.tier} on"
    if isinstance(row, Ware) and id in state.hero.bag:
        return f"shops take it only in lots of {row.count}"
    return "you have none to sell"


def _hand_in(state: State, id: str, rules: Rules) -> str:
    errand, quest = state.story.quests.get(id), rules.quests[id]
    if errand is None or errand.stage == "done":
        return "you are not on that quest"
    if errand.village != state.place:
        return f"it is for the village at {errand.village}"
    if errand.stage == "found" and quest.item:
        return _lacking(state.hero, 0, {quest.item: 1}, rules)
    return "you have not been to its mark on your map"


def move_objection(fight: Fight, action: a.Action, rules: Rules) -> str:
    match action:
        case a.Escape():
            return "this enemy will not let you go"
        case a.Use(id) if id not in fight.hero.skills:
            return "you do not know that skill"
        case a.Use(id) if reason := combat.skill_objection(fight, id, rules.skills[id], rules):
            return reason
        case a.Use(id) if rules.skills[id].effect != "strike":
            return "it takes no weapon"
        case a.Attack(weapon) | a.Use(_, weapon) if weapon and (
            reason := _unready(fight.hero, weapon, rules)
        ):
            return reason
        case a.Use(id):
            return f"it takes a {listed(rules.skills[id].weapons, word='or')} weapon"
    return "you are in a fight"


def _unready(hero: Hero, weapon: str, rules: Rules) -> str | None:
    if weapon not in hero.bag or not (item := rules.items[weapon]).weapon:
        return "you have no such weapon"
    if weapon in hero.spent:
        return "today's charge is spent"
    if item.ammo and item.ammo not in hero.bag:
        return f"you have no {rules.items[item.ammo].name} for it"
    return None


def out_of_reach(state: State, rules: Rules) -> Iterator[a.Action]:
    """All that might be wanted here. The game leaves out whatever is on offer."""
    if fight := state.fight:
        yield from moves_out_of_reach(fight, rules)
    match state.phase:
        case s.Shopping(map_bought):
            for id, row in _stock(rules).items():
                if isinstance(row, TreasureMap):
                    is_wanted = id == village.next_map(state, rules) and not map_bought
                else:
                    is_wanted = isinstance(row, Ware) or id not in state.hero.skills
                if is_wanted and row.tier <= village.tier(state):
                    yield a.Buy(id)
        case s.Choosing(choice):
            yield from map(a.Choose, choice.options)
        case s.Eating(0) if camp.in_village(state):
            yield a.Tavern()


def moves_out_of_reach(fight: Fight, rules: Rules) -> Iterator[a.FightAction]:
    usable = {action.skill for action in combat.options(fight, rules) if isinstance(action, a.Use)}
    yield from (a.Attack(id) for id in fight.hero.bag if rules.items[id].weapon)
    for id in rules.skills:
        if id in fight.hero.skills and id not in usable | fight.active:
            yield a.Use(id)
    yield a.Escape()
