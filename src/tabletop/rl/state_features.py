"""A state as numbers, laid out by its annotations.

What those leave open, such as the length of a list or the words in a plain `str`, is taken from
sample values. Each reader has `names`, and writes that many numbers into zeros from a place `at`.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from numbers import Real
from types import NoneType
from typing import Any, Literal, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from tabletop.engine.parts import Kind
from tabletop.frozen import Bag
from tabletop.rl.samples import AnyGame
from tabletop.schema import IdOf
from tabletop.tables import Table

Numbers: TypeAlias = NDArray[np.float64]

_ANY = Kind(Any)
_HUGE = 1e15


def finite(number: Any) -> Any:
    if -_HUGE < number < _HUGE:
        return number
    return _HUGE if number > 0 else -_HUGE if number < 0 else 0


@cache
def _sort(cls: Any) -> Any:
    """The class that stands for all that are read alike, or None for one that is not read."""
    if not isinstance(cls, type) or issubclass(cls, Table):
        return None
    if issubclass(cls, str | Enum):
        return str
    if issubclass(cls, Real):
        return float
    if attrs.has(cls) or dataclasses.is_dataclass(cls) or hasattr(cls, "_fields"):
        return cls
    sorts = {Bag: Bag, Mapping: Mapping, frozenset | set: frozenset, tuple | list: tuple}
    return next((sort for bases, sort in sorts.items() if issubclass(cls, bases)), None)


class Value:
    """Reads any value. If it may be of several sorts, or None, a flag shows which it is."""

    def __init__(
        self, game: AnyGame, kind: Kind, values: Iterable[Any], within: tuple[type, ...] = ()
    ) -> None:
        kinds: dict[Any, list[Kind]] = defaultdict(list)
        for member in kind.members():
            is_literal = member.base is Literal
            for cls in map(type, member.arguments) if is_literal else [member.base]:
                if cls is NoneType or _sort(cls):
                    kinds[_sort(cls)].append(member)
        met: dict[Any, list[Any]] = defaultdict(list)
        for value in {id(value): value for value in values}.values():
            met[_sort(value.__class__)].append(value)
        sorts = dict.fromkeys([*kinds, *met])
        self.names: list[str] = []
        self._has_flags = len(sorts) > 1
        self._readers: dict[Any, tuple[int, Any]] = {}
        for sort in sorts:
            if sort and (met[sort] or sort not in within):  # A record may hold its own class.
                reader = _reader(game, sort, kinds[sort] or [_ANY], met[sort], within)
                label = f"<{sort.__name__}>" if len(sorts.keys() - {None}) > 1 else ""
                self.names += [f"{label}?"] if self._has_flags else []
                self._readers[sort] = len(self.names), reader
                self.names += [label + name for name in reader.names]

    def write(self, value: Any, out: Numbers, at: int) -> None:
        if found := self._readers.get(_sort(value.__class__)):
            place, reader = found
            if self._has_flags:
                out[at + place - 1] = 1
            reader.write(value, out, at + place)


def _reader(
    game: AnyGame, sort: Any, kinds: list[Kind], values: list[Any], within: tuple[type, ...]
) -> Any:
    kind = kinds[0]
    if sort is float:
        return _Number()
    if sort is str:
        return _Word(_known(game, kinds, values))
    if sort is tuple:
        return _List(game, kind, values, within)
    if sort in (Bag, frozenset):
        key = Kind.of(kind.arguments[0]) if kind.arguments else _ANY
        return _Counts(_known(game, key.members(), (k for value in values for k in value)))
    if sort is Mapping:
        return _Map(game, kind, values, within)
    return _Record(game, Kind(sort, kind.arguments), values, (*within, sort))


def _known(game: AnyGame, kinds: Iterable[Kind], met: Iterable[Any]) -> dict[Any, int]:
    """A place for each word or key: those that the types list, and then those that were met."""
    listed: list[Any] = []
    for kind in kinds:
        if kind.base is Literal:
            listed += kind.arguments
        elif kind.is_a(Enum):
            listed += kind.base
        elif mark := kind.mark(IdOf):
            listed += game.ids(mark.section)
    words = dict.fromkeys([*listed, *sorted(set(met), key=repr)])
    return {word: place for place, word in enumerate(words)}


class _Number:
    names = ("",)

    def write(self, value: Any, out: Numbers, at: int) -> None:
        out[at] = finite(value)


class _Word:
    def __init__(self, places: dict[Any, int]) -> None:
        self._places = places
        self.names = [f"={word}" for word in (*places, "(other)")]

    def write(self, value: Any, out: Numbers, at: int) -> None:
        out[at + self._places.get(value, len(self._places))] = 1


class _Counts:
    def __init__(self, places: dict[Any, int]) -> None:
        self._places = places
        self.names = [f".{key}" for key in (*places, "(other)")]

    def write(self, value: Any, out: Numbers, at: int) -> None:
        places, is_a_bag = self._places, isinstance(value, Bag)
        for key in value:
            out[at + places.get(key, len(places))] += finite(value[key]) if is_a_bag else 1


class _List:
    """Its length, and each entry in its place. Words are also counted, as for a hand of cards."""

    def __init__(
        self, game: AnyGame, kind: Kind, values: list[Any], within: tuple[type, ...]
    ) -> None:
        items, item = [each for value in values for each in value], kind.item() or _ANY
        self._entry = Value(game, item, items, within)
        self._longest = max(map(len, values), default=0)
        words = _known(game, item.members(), (each for each in items if isinstance(each, str)))
        self._counts = _Counts(words) if words else None
        self.names = [".(length)"]
        self.names += [
            f"[{n + 1}]{each}" for n in range(self._longest) for each in self._entry.names
        ]
        self.names += self._counts.names if self._counts else []

    def write(self, value: Sequence[Any], out: Numbers, at: int) -> None:
        out[at], size = len(value), len(self._entry.names)
        for place, item in enumerate(value[: self._longest]):
            self._entry.write(item, out, at + 1 + place * size)
        if self._counts:
            self._counts.write(value, out, at + 1 + self._longest * size)


class _Map:
    """Its length, and for each key a flag and the value."""

    def __init__(
        self, game: AnyGame, kind: Kind, values: list[Any], within: tuple[type, ...]
    ) -> None:
        key, entry = kind.entry()
        self._places = _known(game, key.members(), (k for value in values for k in value))
        self._entry = Value(game, entry, (v for value in values for v in value.values()), within)
        self.names = [".(length)"]
        self.names += [f".{k}{each}" for k in self._places for each in ("?", *self._entry.names)]

    def write(self, value: Mapping[Any, Any], out: Numbers, at: int) -> None:
        out[at], size = len(value), 1 + len(self._entry.names)
        for key, item in value.items():
            if (place := self._places.get(key)) is not None:
                out[at + 1 + place * size] = 1
                self._entry.write(item, out, at + 2 + place * size)


class _Record:
    def __init__(
        self, game: AnyGame, kind: Kind, values: list[Any], within: tuple[type, ...]
    ) -> None:
        self.names: list[str] = []
        self._fields: list[tuple[str, int, Value]] = []
        self._latest: dict[int, tuple[Any, Numbers]] = {}
        for name, inner in _fields(kind):
            reader = Value(game, inner, (getattr(value, name) for value in values), within)
            self._fields.append((name, len(self.names), reader))
            self.names += [f".{name}{each}" for each in reader.names]

    def write(self, value: Any, out: Numbers, at: int) -> None:
        end, latest = at + len(self.names), self._latest.get(at)
        if latest and latest[0] is value:  # A step leaves most of a state as it was.
            out[at:end] = latest[1]
            return
        for name, place, reader in self._fields:
            # With no default, so that exact analysis sees a forgotten value being read.
            reader.write(getattr(value, name), out, at + place)
        self._latest[at] = value, out[at:end].copy()


def _fields(kind: Kind) -> list[tuple[str, Kind]]:
    """Only those that count in `==`, so that equal states have equal features."""
    cls = kind.base
    if attrs.has(cls):
        return [(field.name, inner) for field, inner in kind.fields() if field.eq]
    if dataclasses.is_dataclass(cls):
        return [(f.name, Kind.of(f.type)) for f in dataclasses.fields(cls) if f.compare]
    hints = getattr(cls, "__annotations__", {})
    return [(name, Kind.of(hints.get(name, Any))) for name in cls._fields]
