"""What a study reports: numbers of the last state, and counts of the PCs who become Ghosts."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tabletop import Step
from tabletop.infinite_generation.events import RoomEntered, Wounded
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import State

Measures = Mapping[str, Callable[[State], float]]
Tallies = Mapping[str, Callable[[Step[State, Rules]], list[str] | list[int]]]

_OF_THE_PARTY: Measures = {
    "HP left": lambda state: sum(pc.hp.value for pc in state.party.values()),
    "SP left": lambda state: sum(pc.sp.value for pc in state.party.values()),
    "PCs standing": lambda state: sum(not pc.is_ghost for pc in state.party.values()),
}
OF_A_BATTLE: Measures = {
    **_OF_THE_PARTY,
    "turns": lambda state: state.battle.turn if state.battle else 0,
}
OF_AN_ADVENTURE: Measures = {
    "rooms cleared": lambda state: state.adventure.cleared if state.adventure else 0,
    **_OF_THE_PARTY,
}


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


_OF_ANY_DEATH: Tallies = {
    "deaths by cause": lambda step: [death.cause for death in _deaths(step)],
    "deaths by PC": lambda step: [death.who for death in _deaths(step)],
}
TALLIES_OF_A_BATTLE: Tallies = {
    **_OF_ANY_DEATH,
    "deaths by turn": lambda step: [int(OF_A_BATTLE["turns"](step.after)) for _ in _deaths(step)],
}
TALLIES_OF_AN_ADVENTURE: Tallies = {
    **_OF_ANY_DEATH,
    "deaths by place": lambda step: ["dungeon" if d.room else "town" for d in _deaths(step)],
    "deaths by room": lambda step: [death.room for death in _deaths(step) if death.room],
}
