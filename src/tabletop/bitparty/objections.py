"""Why an action is not on offer."""

from collections.abc import Iterator

from tabletop import evolve
from tabletop.bitparty import death, interactions, maps, movement, rounds, sheet
from tabletop.bitparty.actions import (
    Action,
    Activate,
    Attack,
    Become,
    DuelAction,
    Eat,
    Interact,
    Move,
    Pick,
    Revive,
    Shed,
    Take,
    Use,
)
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Duel, Gift, Hero, Spoils, State
from tabletop.grids import Square

_WORKS_ON = {
    "shake": "a plain tree", "burn": "a plain tree", "cut": "a plain tree", "open": "a chest",
    "touch": "the Tree of Life", "talk": "a townsperson", "read": "a sign", "warm": "a campfire",
    "deliver": "the bridge's mender", "try": "something in the way",
}  # fmt: skip


def objection(state: State, action: Action, rules: Rules) -> str | None:
    hero = state.hero
    if state.gift:
        return _about_the_gift(state, state.gift, action, rules)
    if state.spoils:
        return _about_spoils(state.spoils[0], action)
    if hero.role is None:
        return "first eat the fruit of knowledge, and `become` a class"
    match action:
        case Move(place):
            return _about_a_move(state, place, rules)
        case Attack():
            return _about_an_attack(state, action, rules)
        case Interact():
            return _about_an_interaction(state, action, rules)
        case Use("wood"):
            return "a campfire burns here already" if "wood" in hero.bag else "you have no wood"
        case Use("glasses") if state.progress.glasses:
            return "you are wearing them"
        case Revive(name) if name in state.order.seats:
            return _about_a_revival(state, state.named(name), rules)
        case Become():
            return "you have a class, and it is for life"
        case Pick() | Shed():
            return "abilities change hands only when Bitliths earn one"
    return _about_the_sheet(hero, action, rules)


def duel_objection(duel: Duel, action: DuelAction, rules: Rules) -> str | None:
    if duel.spoils:
        return _about_spoils(duel.spoils, action)
    if isinstance(action, Attack) and action.target is None:
        cost = sheet.special_cost(duel.hero, rules)
        return "you have attacked this turn" if duel.attacked else _too_dear(duel.hero, cost)
    if isinstance(action, Eat | Take) or action == Use("skillet"):
        return _about_the_sheet(duel.hero, action, rules)
    return "a duel has no map"


def out_of_reach(state: State, rules: Rules) -> Iterator[Action]:
    """What would be on offer here, but for energy or Bitliths."""
    if state.turn_is_open:
        hero, now = state.hero, set(rounds.legal_actions(state, rules))
        energy = evolve(hero.energy, value=hero.energy.maximum)
        rich = evolve(hero, energy=energy, bitliths=max(hero.bitliths, rules.revival_cost))
        yield from (a for a in rounds.legal_actions(state.with_hero(rich), rules) if a not in now)


def out_of_reach_in_duel(duel: Duel, rules: Rules) -> list[DuelAction]:
    return [] if duel.spoils else [Attack(special=True)]


def _too_dear(hero: Hero, cost: int) -> str:
    return f"it takes {cost} energy, and you have {hero.energy.value}"


def _about_the_gift(state: State, gift: Gift, action: Action, rules: Rules) -> str:
    if gift.stage == "pick":
        is_pick = isinstance(action, Pick)
        return "no die shows it, or someone holds it" if is_pick else "first `pick` an ability"
    if not isinstance(action, Shed):
        return f"you can hold {rules.ability_limit} abilities, so first `give` or `drop` one"
    if action.ability not in state.named(gift.seat).abilities:
        return "you do not hold it"
    return f"{action.to} has no room for it, or has fallen"


def _about_spoils(spoils: Spoils, action: Action) -> str:
    if not isinstance(action, Take):
        return "first take your reward dice"
    if action.face not in spoils.dice:
        return f"no reward die shows {action.face}"
    return "this die is for XP" if spoils.recovered else "the first die is for health or energy"


def _about_the_sheet(hero: Hero, action: Action, rules: Rules) -> str | None:
    match action:
        case Eat(food):
            return f"you have no {'raw' if food == 'food' else 'cooked'} food"
        case Use(tool) if not sheet.has_tool(hero, tool, rules):
            return f"you lack the {tool.capitalize()}"
        case Use("skillet") if "food" not in hero.bag:
            return "you have no raw food"
        case Use(tool):
            return _too_dear(hero, sheet.tool_cost(hero, tool, rules))
        case Activate(id) if id not in hero.abilities:
            return "you do not hold it"
        case Activate(id) if not rules.abilities[id].one_off:
            return f"it needs no `use`: see `help {id}`"
        case Activate(id):
            return _too_dear(hero, sheet.ability_cost(id, rules))
        case Take():
            return "reward dice come from a kill"
    return None


def _about_a_move(state: State, place: Square, rules: Rules) -> str:
    ground, left = maps.terrain(state.board, rules), movement.moves_left(state, rules)
    if place not in ground.signs:
        return "that is off the map"
    if place == state.hero.place:
        return "you are there"
    if not left:
        return "you have no steps left this turn"
    if enemy := state.enemy_at(place):
        return f"the {rules.enemies[enemy.id].name} stands there"
    if place not in ground.floor:
        sign = ground.signs[place]
        if id := interactions.speaker_ids(rules).get(sign):
            return f"{rules.speakers[id].name} stands there"
        if sign == maps.BRIDGE:
            return f"the bridge needs {state.board.wood_needed} more wood"
        return f"the {maps.NAMES.get(sign, 'tile')} there cannot be walked on"
    if steps := movement.steps_to(state, place, rules):
        return f"it is {steps} steps away, and you have {left} left"
    return "no way there is open"


def _about_an_attack(state: State, action: Attack, rules: Rules) -> str:
    hero, place = state.hero, action.target
    in_range = [enemy.place for enemy in movement.enemies_in_range(state, rules)]
    special, cost = sheet.class_of(hero, rules).special, sheet.special_cost(hero, rules)
    if state.progress.attacked:
        return "you have attacked this turn"
    if place is None and not in_range:
        return "no enemy is in range"
    if place is None or place in in_range:
        if action.special and hero.energy.value < cost:
            return _too_dear(hero, cost)
        return f"{special.name} hits all in range: type `special`" if place else "name its tile"
    if (enemy := state.enemy_at(place)) is None:
        is_body = state.board.sign_at(place) == maps.BODY
        return "the bear can be hit only on its own tile" if is_body else "no enemy is there"
    if enemy not in movement.awake(state, rules):
        return "the bear is out of range until the bridge is mended"
    if place in movement.tiles_in_range(state, rules):
        return "a tree or a house is in the way"
    return f"it is out of your range, which is {movement.range_of(hero, rules)} in a straight line"


def _about_an_interaction(state: State, action: Interact, rules: Rules) -> str:
    hero, board, verb, place = state.hero, state.board, action.verb, action.place
    sign, fire_cost = board.sign_at(place), sheet.class_of(hero, rules).fire_cost
    if verb == "burn" and fire_cost is None:
        return "your class has no fire or lightning"
    if verb == "cut" and not (board.hatchet_lent or sheet.has_tool(hero, "hatchet", rules)):
        return "you have no hatchet"
    if hero.place.steps(place) > 1:
        return "you are not beside it, and diagonals do not count"
    if verb == "warm" and state.progress.warmed:
        return "you have rested this turn"
    if verb == "deliver" and not (board.wood_needed and "wood" in hero.bag):
        return "you have no wood" if board.wood_needed else "the bridge is mended"
    if sign == maps.TREE and verb in ("burn", "cut"):
        cost = sheet.tool_cost(hero, "hatchet", rules) if verb == "cut" else fire_cost
        return _too_dear(hero, cost or 0)
    if (verb, sign) in (("open", maps.CHEST), ("touch", maps.LIFE), ("shake", maps.TREE)):
        return "that works only once, and has been done"
    return f"that takes {_WORKS_ON[verb]} beside you"


def _about_a_revival(state: State, body: Hero, rules: Rules) -> str:
    if body.lost_after is None:
        return f"{body.name} is alive"
    if state.order.round > body.lost_after:
        return f"the last chance was in round {body.lost_after}"
    if not death.can_revive(state, body):
        return f"you must be beside {body.place}, with no enemy on it"
    return f"you have {state.hero.bitliths} of the {rules.revival_cost} Bitliths that it takes"
