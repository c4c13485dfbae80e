"""What a study of contests reports: the HP that each side loses, and what empties a pool."""

from collections.abc import Callable, Mapping, Sequence

from tabletop import Step
from tabletop._internal.text import fold
from tabletop.lowgood.contest.events import PoolChanged
from tabletop.lowgood.contest.rules import Rules
from tabletop.lowgood.contest.state import HEALTH, Entity, Pool, State


def _missing(entities: Sequence[Entity]) -> int:
    pools = [pool for entity in entities for pool in entity.pools.values()]
    return sum(pool.hp.missing for pool in pools if isinstance(pool, Pool))


MEASURES: Mapping[str, Callable[[State], float]] = {
    "HP lost": lambda state: _missing(state.entities[:1]),
    "HP lost by the rival": lambda state: _missing(state.entities[1:]),
}


def _emptied(step: Step[State, Rules]) -> list[PoolChanged]:
    """Unless a house rule has refilled the pool."""
    changes = [event for event in step.events if isinstance(event, PoolChanged) and not event.left]
    return [each for each in changes if step.after.named(each.who).hp(each.pool) == 0]


TALLIES: Mapping[str, Callable[[Step[State, Rules]], list[str]]] = {
    "pools emptied": lambda step: [f"{each.who}: {each.pool}" for each in _emptied(step)],
    "deaths by cause": lambda step: [
        each.cause for each in _emptied(step) if fold(each.pool) == HEALTH
    ],
}
