"""The evening: eat or starve, then sleep."""

from collections.abc import Iterable
from typing import Literal

from tabletop import evolve, procedure
from tabletop.miru import one_offs, sheet, travel
from tabletop.miru.actions import Action, Camp, Eat, Hotel, Pass, Starve, Tavern
from tabletop.miru.events import Told
from tabletop.miru.one_offs import Trigger
from tabletop.miru.rules import Heal, Rules
from tabletop.miru.sheet import Turn
from tabletop.miru.state import UNFOLDING, Bedtime, Eating, Night, State, Unfolding

Bed = Literal["wild", "village", "hotel"]


@procedure
def end_of_day(state: State, turn: Turn) -> State:
    """Runs each evening, before the meal. The book has nothing happen."""
    return state


def dusk(state: State, _: Unfolding, turn: Turn) -> State:
    if not state.night.fallen:
        state = end_of_day(state, turn)
        if state.agenda or not state.hero.hp or not isinstance(state.phase, Unfolding):
            return evolve(state, night=evolve(state.night, fallen=True))
    if state.night.sleep in ("skipped", "fled", "knocked_out"):
        state = _skip_night(state, turn)
        return travel.dawn(state, turn) if state.hero.hp else state
    if not _can_eat(state, turn.rules):
        return _bedtime(_starve(state, turn), turn)
    return evolve(state, phase=Eating())


def settle(state: State, turn: Turn) -> State:
    """Go on from a meal or a choice of bed that a house rule has left with nothing to choose."""
    match state.phase:
        case Eating(0) if not _can_eat(state, turn.rules):
            return _bedtime(_starve(state, turn), turn)
        case Eating(eaten) if eaten and not sheet.foods(state.hero, turn.rules):
            return _bedtime(state, turn)
        case Bedtime() if not _can_afford_a_hotel(state, turn.rules):
            return _bedtime(state, turn)
    return state


def _skip_night(state: State, turn: Turn) -> State:
    turn.emit(Told("There is no supper and no sleep tonight."))
    match _price_of(state.night, turn.rules):
        case "nothing":
            return state
        case "starving":
            return _starve(state, turn)
        case "flat" if turn.rules.options.flat_skipped_meals:
            lost = turn.rules.camp.starvation
        case "flat":
            lost = starvation(evolve(state, hunger=0), turn)
    return evolve(state, hero=sheet.hurt(state.hero, "Hunger", turn, hp=lost))


def _price_of(lost: Night, rules: Rules) -> Literal["nothing", "flat", "starving"]:
    if rules.options.flat_skipped_meals:
        return "flat" if lost.sleep == "fled" else "nothing"
    if rules.revision < 2:
        return "starving"
    if lost.sleep == "knocked_out":
        return "nothing"
    return "starving" if rules.options.skipped_meals_starve else "flat"


def hunger_hp(days: int, rules: Rules) -> int:
    """What a day without food costs, after that many in a row."""
    return rules.camp.starvation + days * rules.camp.starvation_step


def lost_night_hp(night: Night, hunger: int, rules: Rules) -> int:
    """What a night lost to running or hiding costs, by the rules' numbers."""
    price = _price_of(night, rules)
    return 0 if price == "nothing" else hunger_hp(hunger if price == "starving" else 0, rules)


def in_village(state: State) -> bool:
    return state.place in state.map.villages


def _can_dine_out(state: State, rules: Rules) -> bool:
    return in_village(state) and state.hero.bits >= rules.camp.tavern_price


def _can_eat(state: State, rules: Rules) -> bool:
    return bool(sheet.foods(state.hero, rules)) or _can_dine_out(state, rules)


def meal_options(state: State, meal: Eating, rules: Rules) -> list[Action]:
    foods = sheet.foods(state.hero, rules)
    actions: list[Action] = [*map(Eat, foods)]
    if meal.eaten:
        return [*actions, Pass()]
    if _can_dine_out(state, rules):
        actions.append(Tavern())
    if all(rules.items[food].keepsake for food in foods):
        actions.append(Starve())
    return actions


def best_food(state: State, foods: Iterable[str], rules: Rules) -> str:
    """The one that best mends what sleep will not, HP above all; failing that, the weakest."""
    hero, night = state.hero, camping(state, rules)
    hp, ep = max(0, hero.hp.missing - night.hp), max(0, hero.ep.missing - night.ep)

    def appeal(id: str) -> tuple[bool, int]:
        food = rules.items[id].food or Heal()
        return not rules.items[id].keepsake, 3 * min(food.hp, hp) + min(food.ep, ep) - food.hp

    return max(foods, key=appeal)


@procedure
def nourishment(state: State, food: str, turn: Turn) -> Heal:
    """What one food from the bag restores."""
    return turn.rules.items[food].food or Heal()


def dine(state: State, meal: Eating, action: Action, turn: Turn) -> State:
    hero, rules = state.hero, turn.rules
    match action:
        case Eat(food):
            item = rules.items[food]
            amount = nourishment(state, food, turn)
            hero = sheet.heal(hero.drop(food), amount, item.name, turn, is_meal=True)
            state = evolve(state, hero=hero, hunger=0, phase=Eating(meal.eaten + 1))
            if item.one_off:
                state = one_offs.run(item.one_off, state, Trigger(id=food, by=action), turn)
            if meal.eaten + 1 < rules.camp.meals and sheet.foods(state.hero, rules):
                return state
        case Tavern():
            hero = sheet.lose(hero, {}, rules.camp.tavern_price, turn)
            hero = sheet.heal(hero, rules.camp.tavern, "A tavern meal", turn, is_meal=True)
            state = evolve(state, hero=hero, hunger=0)
        case Starve():
            state = _starve(state, turn)
    return _bedtime(state, turn)


@procedure
def starvation(state: State, turn: Turn) -> int:
    """The HP lost to a day without food, after `state.hunger` such days in a row."""
    return hunger_hp(state.hunger, turn.rules)


def _starve(state: State, turn: Turn) -> State:
    hero = sheet.hurt(state.hero, "Hunger", turn, hp=starvation(state, turn))
    return evolve(state, hero=hero, hunger=state.hunger + 1, phase=UNFOLDING)


def _bedtime(state: State, turn: Turn) -> State:
    if not state.hero.hp:
        return state
    if state.night.sleep == "restless":
        turn.emit(Told("You lie awake all night, and recover nothing."))
        return travel.dawn(state, turn)
    if _can_afford_a_hotel(state, turn.rules):
        return evolve(state, phase=Bedtime())
    return sleep(state, Bedtime(), Camp(), turn)


def _can_afford_a_hotel(state: State, rules: Rules) -> bool:
    return in_village(state) and state.hero.bits >= rules.camp.hotel_price


def bed_options(state: State, _: Bedtime, rules: Rules) -> list[Action]:
    return [Camp(), Hotel()] if _can_afford_a_hotel(state, rules) else [Camp()]


def camping(state: State, rules: Rules) -> Heal:
    """What a night in the open restores. Gear raises each figure to its own."""
    best = rules.camp.village if in_village(state) else rules.camp.wild
    for id in sheet.items_with("camping", rules):
        if id in state.hero.bag and (gear := rules.items[id].camping):
            best = Heal(max(best.hp, gear.hp), max(best.ep, gear.ep))
    return best


@procedure
def rest(state: State, bed: Bed, turn: Turn) -> Heal:
    """What a night's sleep restores."""
    return turn.rules.camp.hotel if bed == "hotel" else camping(state, turn.rules)


def sleep(state: State, _: Bedtime, action: Action, turn: Turn) -> State:
    bed: Bed = "village" if in_village(state) else "wild"
    hero = state.hero
    if isinstance(action, Hotel):
        bed, hero = "hotel", sheet.lose(hero, {}, turn.rules.camp.hotel_price, turn)
    hero = sheet.heal(hero, rest(state, bed, turn), "Sleep", turn)
    return travel.dawn(evolve(state, hero=hero), turn)
