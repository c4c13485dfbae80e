"""Where open matches are kept."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, Protocol
from weakref import WeakValueDictionary

from tabletop._internal.text import quote
from tabletop.engine.seen_data import outcome_data
from tabletop.rpc.faults import OverLimit, UnknownMatch
from tabletop.rpc.hosted import Hosted

MAX_MATCHES = 1_000


class Matches(Protocol):
    """An unknown id raises UnknownMatch. Two threads never change one match at once."""

    def add(self, hosted: Hosted) -> str: ...
    def get(self, id: str) -> Hosted: ...
    def put(self, id: str, hosted: Hosted) -> None: ...
    def remove(self, id: str) -> None: ...
    def summaries(self) -> list[dict[str, Any]]: ...


def unknown(id: str) -> UnknownMatch:
    return UnknownMatch(f"There is no match {quote(id)}. It may have been closed.")


def too_many(limit: int) -> OverLimit:
    return OverLimit(f"The limit is {limit:,} open matches: close one first.")


def summary(hosted: Hosted) -> dict[str, Any]:
    match = hosted.match
    return {
        "game": match.game.name,
        "title": match.game.ruleset.title or match.game.name,
        "variants": [variant.name for variant in match.game.variants],
        "seats": list(match.game.seats(match.state)),
        "bots": dict(hosted.bots),
        "decision": match.decision,
        "actor": match.actor,
        "outcome": outcome_data(match),
        "revision": hosted.revision,
    }


class InMemory:
    def __init__(self, limit: int = MAX_MATCHES) -> None:
        self._limit, self._ids = limit, count(1)
        self._open: dict[str, Hosted] = {}

    def add(self, hosted: Hosted) -> str:
        if len(self._open) >= self._limit:
            raise too_many(self._limit)
        self._open[id := str(next(self._ids))] = hosted
        return id

    def get(self, id: str) -> Hosted:
        if (hosted := self._open.get(id)) is None:
            raise unknown(id)
        return hosted

    def put(self, id: str, hosted: Hosted) -> None:
        self._open[id] = hosted

    def remove(self, id: str) -> None:
        if self._open.pop(id, None) is None:
            raise unknown(id)

    def summaries(self) -> list[dict[str, Any]]:
        return [{"match": id, **summary(hosted)} for id, hosted in list(self._open.items())]


class Locks:
    """One for each match, kept only while it is held or waited for."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._locks: WeakValueDictionary[str, Any] = WeakValueDictionary()

    @contextmanager
    def holding(self, id: str) -> Iterator[None]:
        with self._guard:
            lock = self._locks.setdefault(id, threading.Lock())
        with lock:
            yield
