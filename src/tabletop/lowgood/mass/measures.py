"""What a study of mass combat reports: each side's losses, and the kinds that die out or run."""

from collections.abc import Callable, Mapping
from functools import partial

from tabletop import Step
from tabletop.lowgood.mass.rules import Rules
from tabletop.lowgood.mass.state import Battle, State


def _casualties(side: str, state: State) -> int:
    return sum((battle.a if side == "a" else battle.b).dead for battle in state.rounds)


def _survivors(side: str, state: State) -> int:
    own = state.a if side == "a" else state.b
    return sum(unit.count for unit in own.army + own.withdrawn)


MEASURES: Mapping[str, Callable[[State], float]] = {
    "casualties of side a": partial(_casualties, "a"),
    "casualties of side b": partial(_casualties, "b"),
    "survivors of side a": partial(_survivors, "a"),
    "survivors of side b": partial(_survivors, "b"),
}


def _living_kinds(state: State) -> list[str]:
    sides = state.a, state.b
    return [f"{side.name}: {unit.name}" for side in sides for unit in side.army + side.withdrawn]


def _wiped_out(step: Step[State, Rules]) -> list[str]:
    left = set(_living_kinds(step.after))
    return [kind for kind in dict.fromkeys(_living_kinds(step.before)) if kind not in left]


def _flights(step: Step[State, Rules]) -> list[str]:
    sides = [side for each in step.events if isinstance(each, Battle) for side in (each.a, each.b)]
    ran = [f"{side.name}: {rank.unit.name}" for side in sides for rank in side.ranks if rank.fled]
    return list(dict.fromkeys(ran))


# A key for each death would be millions of keys.
TALLIES: Mapping[str, Callable[[Step[State, Rules]], list[str]]] = {
    "kinds wiped out": _wiped_out,
    "kinds that run": _flights,
}
