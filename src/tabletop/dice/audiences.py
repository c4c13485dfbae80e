"""Who may learn of each event."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

To: TypeAlias = Iterable[str] | None
"""The seats that a secret is for. None means everyone."""
Audiences: TypeAlias = Mapping[int, tuple[str, ...]]
"""By its place among the events, the seats that each secret one is for."""


class Events(tuple[object, ...]):
    """Events of which some are secret. Where none is, a plain tuple holds them."""

    audiences: Audiences


def seats_in(to: Iterable[str]) -> tuple[str, ...]:
    return (to,) if isinstance(to, str) else tuple(to)


def with_audiences(events: Iterable[object], audiences: Audiences | None) -> tuple[object, ...]:
    if not audiences:
        return tuple(events)
    marked = Events(events)
    marked.audiences = dict(audiences)
    return marked


def audiences_of(events: Any) -> Audiences:
    return events.audiences if isinstance(events, Events) else {}


def joined(parts: Iterable[Sequence[object]]) -> tuple[object, ...]:
    events: list[object] = []
    audiences: dict[int, tuple[str, ...]] = {}
    for part in parts:
        audiences |= {len(events) + place: to for place, to in audiences_of(part).items()}
        events += part
    return with_audiences(events, audiences)


def told_to(seat: str | None, events: Sequence[object], first: int = 0) -> tuple[object, ...]:
    """Those that the seat may learn of, from the place `first` on."""
    secret = audiences_of(events)
    places = range(first, len(events))
    return tuple(events[place] for place in places if seat in secret.get(place, (seat,)))
