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


def _hp_lost(state: State) -> int:
    return _missing(state.entities[:1])


def _hp_lost_by_the_rival(state: State) -> int:
    return _missing(state.entities[1:])


MEASURES: Mapping[str, Callable[[State], float]] = {
    "HP lost": _hp_lost,
    "HP lost by the rival": _hp_lost_by_the_rival,
}


def _emptied(step: Step[State, Rules]) -> list[PoolChanged]:
    """Unless a house rule has refilled the pool."""
    changes = [event for event in step.events if isinstance(event, PoolChanged) and not event.left]
    return [each for each in changes if step.after.named(each.who).hp(each.pool) == 0]


def _pools(step: Step[State, Rules]) -> list[str]:
    return [f"{each.who}: {each.pool}" for each in _emptied(step)]


def _causes_of_death(step: Step[State, Rules]) -> list[str]:
    return [each.cause for each in _emptied(step) if fold(each.pool) == HEALTH]


TALLIES: Mapping[str, Callable[[Step[State, Rules]], list[str]]] = {
    "pools emptied": _pools,
    "deaths by cause": _causes_of_death,
}
