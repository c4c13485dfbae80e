"""What a study of a d20 fight reports: numbers of the last state, and counts of deaths."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tabletop import Step
from tabletop.lowgood.d20.events import Harmed
from tabletop.lowgood.d20.state import Fight, Fighter, HasFight, Side


def _on(side: Side, state: HasFight) -> list[Fighter]:
    return [fighter for fighter in state.fight.fighters if fighter.side == side]


def _hp_left(side: Side, state: HasFight) -> int:
    return sum(fighter.hp.value for fighter in _on(side, state))


def _dead(state: HasFight) -> int:
    return sum(not fighter.hp.value for fighter in _on("a", state))


MEASURES: Mapping[str, Callable[[HasFight], float]] = {
    "enemy HP left": partial(_hp_left, "b"),
    "HP left": partial(_hp_left, "a"),
    "deaths": _dead,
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


def _by_cause(side: Side, step: Step[Any, Any]) -> list[str]:
    return [_kind(death.cause, step.after.fight) for death in _deaths(side, step)]


def _by_fighter(step: Step[Any, Any]) -> list[str]:
    return [_kind(death.who, step.after.fight) for death in _deaths("a", step)]


TALLIES: Mapping[str, Callable[[Step[Any, Any]], list[str]]] = {
    "deaths by cause": partial(_by_cause, "a"),
    "deaths by fighter": _by_fighter,
    "enemy deaths by cause": partial(_by_cause, "b"),
}
