"""What a study reports: numbers of the last state, and counts of the PCs who become Ghosts."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tabletop import Step
from tabletop.infinite_generation.events import RoomEntered, Wounded
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import State

Measures = Mapping[str, Callable[[State], float]]
Tallies = Mapping[str, Callable[[Step[State, Rules]], list[str] | list[int]]]


def _hp_left(state: State) -> int:
    return sum(pc.hp.value for pc in state.party.values())


def _sp_left(state: State) -> int:
    return sum(pc.sp.value for pc in state.party.values())


def _standing(state: State) -> int:
    return sum(not pc.is_ghost for pc in state.party.values())


def _turns(state: State) -> int:
    return state.battle.turn if state.battle else 0


def _rooms_cleared(state: State) -> int:
    return state.adventure.cleared if state.adventure else 0


_OF_THE_PARTY: Measures = {"HP left": _hp_left, "SP left": _sp_left, "PCs standing": _standing}
OF_A_BATTLE: Measures = {**_OF_THE_PARTY, "turns": _turns}
OF_AN_ADVENTURE: Measures = {"rooms cleared": _rooms_cleared, **_OF_THE_PARTY}


class _Death(NamedTuple):
    who: str
    cause: str
    room: int
    """0 in town."""


def _deaths(step: Step[State, Rules]) -> Iterator[_Death]:
    """Each PC who falls, unless brought back at once."""
    adventure = step.before.adventure
    room = min(adventure.cleared + 1, adventure.rooms) if adventure and adventure.server else 0
    for event in step.events:
        if isinstance(event, RoomEntered):
            room = event.room
        elif isinstance(event, Wounded):
            is_fatal = event.gauge == "HP" and not event.left
            if is_fatal and step.after.party[event.who].is_ghost:
                yield _Death(event.who, event.source, room)


def _by_cause(step: Step[State, Rules]) -> list[str]:
    return [death.cause for death in _deaths(step)]


def _by_pc(step: Step[State, Rules]) -> list[str]:
    return [death.who for death in _deaths(step)]


def _by_turn(step: Step[State, Rules]) -> list[int]:
    return [_turns(step.after) for _ in _deaths(step)]


def _by_place(step: Step[State, Rules]) -> list[str]:
    return ["dungeon" if death.room else "town" for death in _deaths(step)]


def _by_room(step: Step[State, Rules]) -> list[int]:
    return [death.room for death in _deaths(step) if death.room]


_OF_ANY_DEATH: Tallies = {"deaths by cause": _by_cause, "deaths by PC": _by_pc}
TALLIES_OF_A_BATTLE: Tallies = {**_OF_ANY_DEATH, "deaths by turn": _by_turn}
TALLIES_OF_AN_ADVENTURE: Tallies = {
    **_OF_ANY_DEATH,
    "deaths by place": _by_place,
    "deaths by room": _by_room,
}
