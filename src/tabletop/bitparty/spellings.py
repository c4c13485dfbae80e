"""Other ways to type an action: by the compass, or one that is not on offer."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from tabletop.bitparty import maps, movement
from tabletop.bitparty.actions import (
    VERBS,
    Action,
    Activate,
    Attack,
    Become,
    DuelAction,
    Eat,
    End,
    Interact,
    Move,
    Pick,
    Revive,
    Shed,
    Take,
    Use,
)
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Duel, State
from tabletop.grids import Square
from tabletop.setups import find

_WAYS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_WAYS |= {name[0]: way for name, way in _WAYS.items()}
_PLAIN: dict[str, DuelAction] = {
    str(action): action
    for action in (Attack(), Attack(special=True), End(), Eat("food"), Eat("cooked_food"))
} | {str(action): action for action in (Use("skillet"), Use("glasses"), Use("wood"))}


def read_in_duel(duel: Duel, text: str, rules: Rules) -> DuelAction | None:
    return _plain(text.lower(), "cooked_food" in duel.hero.bag)


def _plain(text: str, has_cooked: bool) -> DuelAction | None:
    match text.split():
        case ["eat"] if not has_cooked:
            return Eat("food")
        case ["health" | "energy" | "xp" as gain, face] if re.fullmatch("[0-9]{1,3}", face):
            return Take(int(face), gain)
    return _PLAIN.get(text)


def read_action(state: State, text: str, rules: Rules) -> Action | None:
    text, here = text.lower(), state.hero.place
    if action := _plain(text, "cooked_food" in state.hero.bag):
        return action
    word, _, rest = text.partition(" ")
    if place := _destination(state, rest if word in ("move", "go", "walk") else text, rules):
        return Move(place)
    if word in ("attack", "special") and (place := _target(state, rest, rules)):
        return Attack(place, special=word == "special")
    verb = next((verb for verb in VERBS if verb == word), None)
    if verb and (place := _place(here, rest) if rest else here):
        return Interact(verb, place)
    if word == "become" and (role := find(rest, rules.classes)):
        return Become(role)
    if word == "revive" and (name := find(rest, state.order.seats)):
        return Revive(name)
    return _about_an_ability(state, word, rest, rules)


def _about_an_ability(state: State, word: str, rest: str, rules: Rules) -> Action | None:
    ability, _, taker = rest.partition(" to ")
    if (id := find(ability, rules.abilities)) is None:
        return None
    if word == "give":
        return Shed(id, name) if (name := find(taker, state.order.seats)) else None
    actions: dict[str, Action] = {"pick": Pick(id), "drop": Shed(id), "use": Activate(id)}
    return actions.get(word)


def _place(start: Square, text: str) -> Square | None:
    """A tile by its name, or the next one by the compass."""
    if re.fullmatch("[a-z]{1,2}[1-9][0-9]?", text):
        return Square.parse(text)
    return next(_line(start, text), None)


def _line(start: Square, way: str) -> Iterator[Square]:
    """The tiles that way, as far as they have names."""
    across, down = _WAYS.get(way, (0, 0))
    for count in range(1, maps.MAX_SIDE if across or down else 0):
        if min(tile := Square(start.column + count * across, start.row + count * down)) > 0:
            yield tile


def _destination(state: State, text: str, rules: Rules) -> Square | None:
    """`north 3` is as many of three steps north as can be taken."""
    here = state.hero.place
    if not (found := re.fullmatch("([a-z]+) [x×*]?([1-9][0-9]?)", text)):
        return _place(here, text)
    way = islice(_line(here, found[1]), int(found[2]))
    walked = list(takewhile(movement.walks(state, rules).steps.__contains__, way))
    return walked[-1] if walked else next(_line(here, found[1]), None)


def _target(state: State, text: str, rules: Rules) -> Square | None:
    """By the compass, it is the nearest enemy in range that way."""
    here, in_range = state.hero.place, {e.place for e in movement.enemies_in_range(state, rules)}
    return next((tile for tile in _line(here, text) if tile in in_range), _place(here, text))
