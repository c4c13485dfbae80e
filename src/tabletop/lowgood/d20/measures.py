"""What a study of a d20 fight reports: numbers of the last state, and counts of deaths."""

from collections.abc import Callable, Mapping
from typing import Any

from tabletop import Step
from tabletop.lowgood.d20.events import Harmed
from tabletop.lowgood.d20.state import Fight, Fighter, HasFight, Side


def _on(side: Side, state: HasFight) -> list[Fighter]:
    return [fighter for fighter in state.fight.fighters if fighter.side == side]


MEASURES: Mapping[str, Callable[[HasFight], float]] = {
    "enemy HP left": lambda state: sum(fighter.hp.value for fighter in _on("b", state)),
    "HP left": lambda state: sum(fighter.hp.value for fighter in _on("a", state)),
    "deaths": lambda state: sum(not fighter.hp.value for fighter in _on("a", state)),
}


def _deaths(side: Side, step: Step[Any, Any]) -> list[Harmed]:
    """The blow that killed each of a side's fighters, unless a house rule brought them back."""
    fatal: dict[str, Harmed] = {}
    for event in step.events:
        if isinstance(event, Harmed) and not event.hp_left:
            fatal.setdefault(event.who, event)
    if not fatal:
        return []
    dead = {fighter.name for fighter in _on(side, step.after) if not fighter.hp.value}
    if step.action is not None:
        dead -= {fighter.name for fighter in step.before.fight.fighters if not fighter.hp.value}
    return [event for who, event in fatal.items() if who in dead]


def _kind(name: str, fight: Fight) -> str:
    """`orc` for `orc 2`, where a row of the setup gave several."""
    kind, _, number = name.rpartition(" ")
    names = {fighter.name for fighter in fight.fighters}
    return kind if number.isdecimal() and {f"{kind} 1", f"{kind} 2"} <= names else name


TALLIES: Mapping[str, Callable[[Step[Any, Any]], list[str]]] = {
    "deaths by cause": lambda step: [_kind(d.cause, step.after.fight) for d in _deaths("a", step)],
    "deaths by fighter": lambda step: [_kind(d.who, step.after.fight) for d in _deaths("a", step)],
    "enemy deaths by cause": lambda step: [
        _kind(death.cause, step.after.fight) for death in _deaths("b", step)
    ],
}
