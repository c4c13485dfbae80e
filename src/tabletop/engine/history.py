"""A match's history: its entries, and a list that grows by one without copying the rest."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import frozen

from tabletop.engine.variants import Variant

T = TypeVar("T")


@frozen
class Played:
    """A history's entry for a decision: its action's text, and any faces of real dice."""

    action: str
    faces: tuple[int, ...] | None = None


@frozen
class Reseeded:
    """A history's entry for new dice, after an undo."""

    seed: int


@frozen
class Amended:
    """A referee's correction. It is both the entry in the history and the event."""

    state: Any
    variants: tuple[Variant, ...]
    note: str

    def __str__(self) -> str:
        changes = [] if self.state is None else ["corrects the position"]
        changes += [f"adds the house rule {variant.name}" for variant in self.variants]
        return f"The referee {' and '.join(changes)}" + (f": {self.note}" if self.note else ".")


Entry = Played | Reseeded | Amended


class _Link(NamedTuple):
    earlier: "Log[Any]"
    entry: Any


class Log(Generic[T]):
    """An immutable list. It is a link to the one before it, until `entries` are first read."""

    __slots__ = ("_held", "length")

    def __init__(self, entries: Iterable[T] = ()) -> None:
        self._held: tuple[T, ...] | _Link = tuple(entries)
        self.length = len(self._held)

    def plus(self, entry: T) -> "Log[T]":
        longer: Log[T] = Log()
        longer._held, longer.length = _Link(self, entry), self.length + 1
        return longer

    def entries(self) -> tuple[T, ...]:
        held, latest = self._held, []
        while isinstance(held, _Link):
            latest.append(held.entry)
            held = held.earlier._held
        self._held = whole = held + tuple(reversed(latest))
        return whole

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, (self.entries(),)
