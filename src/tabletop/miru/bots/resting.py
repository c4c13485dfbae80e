"""`careful` in the evening: make the food last, and pay for comfort only when hurt."""

from collections.abc import Sequence

from tabletop.miru import camp
from tabletop.miru.actions import Action, Camp, Eat, Hotel, Pass, Starve, Tavern
from tabletop.miru.bots import shopping
from tabletop.miru.rules import Rules
from tabletop.miru.state import State

WORTH_PAYING_FOR_HP = 5
SECOND_HELPING_FOR_HP = 6
KEPT_MEALS = 3


def supper(state: State, actions: Sequence[Action], rules: Rules) -> Action:
    hero = state.hero
    hp = hero.hp.missing - camp.camping(state, rules).hp
    stock = shopping.meals(hero, rules)
    if Tavern() in actions and (hp >= WORTH_PAYING_FOR_HP + 2 or not stock):
        return Tavern()
    if Pass() in actions and (hp < SECOND_HELPING_FOR_HP or stock <= KEPT_MEALS):
        return Pass()
    hunger = camp.hunger_hp(state.hunger, rules)
    if Starve() in actions and hero.hp.value - hunger > hero.hp.maximum // 3:
        return Starve()
    menu = [action.food for action in actions if isinstance(action, Eat)]
    return Eat(camp.best_food(state, menu, rules)) if menu else actions[0]


def bed(state: State, actions: Sequence[Action], rules: Rules) -> Action:
    gained = min(state.hero.hp.missing, rules.camp.hotel.hp) - camp.camping(state, rules).hp
    return Hotel() if Hotel() in actions and gained >= WORTH_PAYING_FOR_HP else Camp()
