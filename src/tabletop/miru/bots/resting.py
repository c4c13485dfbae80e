"""`careful` in the evening: make the food last, and pay for comfort only when hurt."""

from collections.abc import Sequence

from tabletop.miru import camp
from tabletop.miru.actions import Action, Camp, Eat, Hotel, Pass, Starve, Tavern
from tabletop.miru.bots import bags
from tabletop.miru.rules import Rules
from tabletop.miru.state import State

WORTH_PAYING_FOR_HP = 5
SECOND_HELPING_FOR_HP = 6
KEPT_MEALS = 3


def supper(state: State, actions: Sequence[Action], rules: Rules) -> Action:
    hero, offered = state.hero, {type(action): action for action in actions}
    if Tavern in offered and (
        _wounds(state, rules) >= WORTH_PAYING_FOR_HP + 2 or not bags.meals(hero.bag, rules)
    ):
        return offered[Tavern]
    if Pass in offered and (
        _wounds(state, rules) < SECOND_HELPING_FOR_HP or bags.meals(hero.bag, rules) <= KEPT_MEALS
    ):
        return offered[Pass]
    if Starve in offered:
        left = hero.hp.value - camp.hunger_hp(state.hunger, rules)
        if left > hero.hp.maximum // 3:
            return offered[Starve]
    menu = {action.food: action for action in actions if isinstance(action, Eat)}
    if len(menu) > 1:
        return menu[camp.best_food(state, menu, rules)]
    return offered.get(Eat, actions[0])


def _wounds(state: State, rules: Rules) -> int:
    """The HP that a night's camping will leave missing."""
    missing = state.hero.hp.missing
    return missing and missing - camp.camping(state, rules).hp


def bed(state: State, actions: Sequence[Action], rules: Rules) -> Action:
    gained = min(state.hero.hp.missing, rules.camp.hotel.hp) - camp.camping(state, rules).hp
    return Hotel() if gained >= WORTH_PAYING_FOR_HP and Hotel() in actions else Camp()
