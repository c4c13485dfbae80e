"""All that a game or a duel can offer from one setup."""

from collections.abc import Iterator

from tabletop import evolve
from tabletop.bitparty import interactions, maps, setups
from tabletop.bitparty.actions import (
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
    Verb,
)
from tabletop.bitparty.rules import Rules

_IN_BOTH: tuple[DuelAction, ...] = (
    End(),
    Eat("food"),
    Eat("cooked_food"),
    Use("skillet"),
    *(Take(face, gain) for gain in ("health", "energy", "xp") for face in range(1, 7)),
)
_SCENERY: dict[str, tuple[Verb, ...]] = {
    maps.TREE: ("shake", "burn", "cut"),
    maps.CHEST: ("open",),
    maps.LIFE: ("touch", "try"),
}


def in_a_duel(setup: object, rules: Rules) -> tuple[DuelAction, ...]:
    return Attack(), Attack(special=True), *_IN_BOTH


def in_the_game(setup: setups.Setup, rules: Rules) -> Iterator[Action]:
    names = [player.name for player in setup.party]
    yield from (*_IN_BOTH, Use("wood"), Use("glasses"), Attack(special=True))
    yield from map(Become, rules.classes)
    yield from map(Revive, names)
    for id, ability in rules.abilities.items():
        yield Pick(id)
        yield from (Shed(id, to) for to in (*names, None))
        if ability.one_off:
            yield Activate(id)
    yield from _on_the_map(setups.map_of(setup, rules), rules)


def _on_the_map(drawing: str, rules: Rules) -> Iterator[Action]:
    """Anyone may come to stand on the bridge, or where a tree was."""
    board, _, _ = maps.lay_out(drawing, rules)
    ground = maps.terrain(evolve(board, wood_needed=0), rules)
    for tile, sign in ground.signs.items():
        yield from (Interact(verb, tile) for verb in _verbs(sign, rules))
        if tile in ground.floor or sign == maps.TREE:
            yield from (Move(tile), Interact("warm", tile))
            yield from (Attack(tile), Attack(tile, special=True))


def _verbs(sign: str, rules: Rules) -> tuple[Verb, ...]:
    if id := interactions.speaker_ids(rules).get(sign):
        speaker = rules.speakers[id]
        hear: Verb = "read" if speaker.is_sign else "talk"
        return (hear, "talk", "deliver") if speaker.mends_bridge else (hear,)
    return _SCENERY.get(sign, ("try",) if sign in interactions.NO_USE else ())
