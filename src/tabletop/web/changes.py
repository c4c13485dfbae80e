"""Waking the pages that wait for a match to change."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Changes:
    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, tuple[str, asyncio.AbstractEventLoop]] = {}

    @contextmanager
    def watching(self, id: str) -> Iterator[asyncio.Event]:
        self._waiting[event := asyncio.Event()] = id, asyncio.get_running_loop()
        try:
            yield event
        finally:
            del self._waiting[event]

    def tell(self, id: str | None = None) -> None:
        """From any thread. None wakes them all."""
        for event, (watched, loop) in self._waiting.copy().items():
            if id in (watched, None):
                loop.call_soon_threadsafe(event.set)
