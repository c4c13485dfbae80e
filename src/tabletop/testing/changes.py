"""Small valid changes to any game's setup and numbers, found from their annotations.

`draw(n)` gives a whole number from 1 to n, and 1 is always the least change, so that they shrink.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from itertools import count
from types import NoneType
from typing import Any, Literal, NamedTuple, TypeVar, Union

import attrs

from tabletop._internal.text import fold
from tabletop.engine import codec, patching
from tabletop.engine.game import Game
from tabletop.engine.parts import LISTS, Kind, Part, Path, in_order, parts, replaced
from tabletop.engine.variants import Variant
from tabletop.errors import InvalidValue, SetupError, VariantError
from tabletop.schema import Between, IdOf
from tabletop.stats import Gauge
from tabletop.tables import Table

T = TypeVar("T")
Draw = Callable[[int], int]

_SETUP_TRIES = 10
_NUMBER_TRIES = 5
_STOP_ONE_IN = 8
_FRESH_NUMBERS = 20
_MAX_DEPTH = 6
# Drawn first, so that a setup's many numbers do not crowd out its few ids.
_SORTS = ("new id", "new id", "new id", "id", "id", "id", "choice", "number", "size", "member")


def varied_setup(game: Game[Any, Any, Any], setup: Any, draw: Draw) -> Any:
    """The checked setup with a few changes, each of which the game accepts, or perhaps none."""
    try:
        data = codec.write(setup)
    except InvalidValue:  # Such a game reads no setup but its own.
        return setup
    changer = _Changer(game, setup, draw)
    for _ in _tries(_SETUP_TRIES, draw):
        with suppress(_NoValue):
            for changed in changer.trials(data):
                with suppress(SetupError):
                    changer.setup = game.read_setup(changed)
                    data = codec.write(changer.setup)
                    break
    return changer.setup


def varied_numbers(game: Game[Any, Any, Any], setup: Any, draw: Draw) -> Variant:
    """A variant that changes a few numbers, or perhaps none. The game and the setup fit it."""
    variant = Variant("drawn numbers", game.name)
    try:
        old = data = codec.write(game.rules)
    except InvalidValue:  # Such rules take no patch.
        return variant
    fields = _by_field((p.field, p) for p in _parts_of_rules(game) if _is_number(p.kind))
    for _ in _tries(_NUMBER_TRIES, draw) if fields and isinstance(old, dict) else ():
        part = _pick(_pick(fields, draw), draw)
        with suppress(VariantError, SetupError, _NoValue):
            changed = replaced(data, part.path, _near(part, draw))
            trial = attrs.evolve(variant, rules=patching.difference(old, changed))
            game.with_variant(trial).read_setup(setup)
            variant, data = trial, changed
    return variant


class _NoValue(Exception):
    """There is nothing to put there."""


@lru_cache(maxsize=4)
def _parts_of_rules(game: Game[Any, Any, Any]) -> tuple[Part, ...]:
    return tuple(parts(game.rules))


def _tries(most: int, draw: Draw) -> Iterator[None]:
    """A draw before each, and not one count, so that any one change can be shrunk away."""
    for _ in range(most):
        if draw(_STOP_ONE_IN) == 1:
            return
        yield


def _pick(options: Sequence[T], draw: Draw) -> T:
    if not options:
        raise _NoValue
    return options[draw(len(options)) - 1 if len(options) > 1 else 0]


def _by_field(pairs: Iterable[tuple[str, T]]) -> list[list[T]]:
    groups: dict[str, list[T]] = {}
    for field, each in pairs:
        groups.setdefault(field, []).append(each)
    return list(groups.values())


def _is_number(kind: Kind) -> bool:
    return kind.base in (int, float)


def _is_text(kind: Kind) -> bool:
    return kind.base is str and not kind.mark(IdOf)


def _near(part: Part, draw: Draw) -> float:
    """From half to double, or its least. With no bounds, it stays on its own side of 0."""
    old, bounds = part.value, part.kind.mark(Between)
    if part.kind.base is float:
        near = [old * 1.25, old * 0.75, old / 2, old * 2 or 0.5]
    else:
        near = [old + 1, old - 1, old + 2, old - 2, old + 3, old // 2, old * 2]
    if bounds:
        near = [n for n in (*near, max(bounds.low, 0)) if bounds.low <= n <= bounds.high]
    else:
        near = [n for n in near if n and (n < 0) == (old < 0)]
    return _pick([n for n in dict.fromkeys(near) if n != old], draw)


def _choices(kind: Kind) -> Sequence[Any]:
    if kind.base is Literal:
        return kind.arguments
    return (False, True) if kind.base is bool else list(kind.base) if kind.is_a(Enum) else ()


class _Change(NamedTuple):
    sort: str
    part: Part
    make: Callable[[], Any]


class _Changer:
    """Lists the ways in which a setup could change, and makes the values that those need."""

    def __init__(self, game: Game[Any, Any, Any], setup: Any, draw: Draw) -> None:
        self._game, self._draw = game, draw
        self._parts: list[Part] = []
        self._changes: list[_Change] = []
        self._new_ids: dict[str, list[str]] = {}
        self._moved: set[Path] = set()
        self.setup = setup

    def trials(self, data: Any) -> Iterator[Any]:
        """The setup's data with one change, and then for an id, with the fields beside it reset.

        A new class, say, may be refused only for the perks and the armour of the old one.
        """
        sort, part, make = self._change()
        yield (changed := replaced(data, part.path, value := make()))
        owner = next(each for each in self._parts if each.path == part.path[:-1])
        if sort in ("id", "new id") and owner.path and attrs.has(type(owner.value)):
            fields = attrs.fields(type(owner.value))
            optional = [field.name for field in fields if field.default is not attrs.NOTHING]
            bare = {k: v for k, v in codec.write(owner.value).items() if k not in optional}
            yield replaced(changed, owner.path, bare | {part.path[-1]: value})

    def _change(self) -> _Change:
        if not self._parts or self._parts[0].value is not self.setup:
            self._parts = list(parts(self.setup))
            ways = ((part, way) for part in self._parts for way in self._ways(part))
            self._changes = [_Change(sort, part, make) for part, (sort, make) in ways]
        sorts = {each.sort for each in self._changes}
        sort = _pick([each for each in _SORTS if each in sorts], self._draw)
        alike = _by_field((each.part.field, each) for each in self._changes if each.sort == sort)
        return _pick(_pick(alike, self._draw), self._draw)

    def _ways(self, part: Part) -> Iterator[tuple[str, Callable[[], Any]]]:
        kind, value = part.kind, part.value
        if kind.base is Union:
            for member in kind.members():
                if not member.holds(value):
                    yield from self._sorted("member", member, partial(self._fresh, member))
        elif kind.mark(IdOf):
            yield from self._sorted("id", kind, partial(self._id, kind, [value]))
        elif others := [choice for choice in _choices(kind) if choice != value]:
            yield "choice", partial(_pick, others, self._draw)
        elif _is_number(kind) and part.path not in self._moved:
            yield "number", partial(self._number, part)
        elif isinstance(value, Mapping) and kind.arguments:
            if value:
                yield "size", partial(self._without_entry, value)
            yield from self._sorted("size", kind.entry()[0], partial(self._with_entry, kind, value))
        elif isinstance(value, LISTS) and (item := kind.item()):
            if value:
                yield "size", partial(self._shorter, in_order(value))
            yield from self._sorted("size", item, partial(self._longer, item, in_order(value)))

    def _sorted(self, sort: str, kind: Kind, make: T) -> Iterator[tuple[str, T]]:
        """Whatever puts in an id counts among the changes of ids, if there is one to put in."""
        mark = kind.mark(IdOf)
        if not mark:
            yield sort, make
        elif self._ids(mark.section):
            yield "new id" if self._new(mark.section) else "id", make

    def _ids(self, section: str) -> list[str]:
        is_there = section == "effects" or hasattr(self._game.rules, section)
        return list(self._game.ids(section)) if is_there else []

    def _new(self, section: str) -> list[str]:
        """The ids that the game's variants added."""
        if section not in self._new_ids:
            ruleset = self._game.ruleset
            book = getattr(ruleset if section == "effects" else ruleset.rules, section, ())
            self._new_ids[section] = [id for id in self._ids(section) if id not in book]
        return self._new_ids[section]

    def _id(self, kind: Kind, taken: Iterable[Any] = ()) -> str:
        section = next(mark.section for mark in kind.marks if isinstance(mark, IdOf))
        new = [id for id in self._new(section) if id not in taken]
        if new and self._draw(3) < 3:
            return _pick(new, self._draw)
        return _pick([id for id in self._ids(section) if id not in taken], self._draw)

    def _number(self, part: Part) -> float:
        self._moved.add(part.path)  # Doubled again and again, it would not stay near.
        return _near(part, self._draw)

    def _shorter(self, items: list[Any]) -> list[Any]:
        place = _pick(range(len(items))[::-1], self._draw)
        return items[:place] + items[place + 1 :]

    def _longer(self, kind: Kind, items: list[Any]) -> list[Any]:
        if items and attrs.has(type(item := _pick(items, self._draw))):
            return [*items, self._renamed(item)]
        if items and _is_number(kind):
            return [*items, _pick(items, self._draw)]
        return [*items, self._text(items) if _is_text(kind) else self._fresh(kind)]

    def _without_entry(self, entries: Mapping[Any, Any]) -> dict[Any, Any]:
        doomed = _pick(list(entries)[::-1], self._draw)
        return {key: value for key, value in entries.items() if key != doomed}

    def _with_entry(self, kind: Kind, entries: Mapping[Any, Any], depth: int = 0) -> dict[Any, Any]:
        keys, values = kind.entry()
        if keys.mark(IdOf):
            key = self._id(keys, entries)
        else:
            key = self._text(entries) if _is_text(keys) else self._fresh(keys, depth)
        if entries and self._draw(2) == 1:
            return {**entries, key: _pick(list(entries.values()), self._draw)}
        return {**entries, key: self._fresh(values, depth)}

    def _words(self) -> list[str]:
        """The names and other short texts in the setup, which one part may use of another."""
        words = [part.value for part in self._parts if part.kind.base is str]
        words += [key for part in self._parts if part.kind.is_a(Mapping) for key in part.value]
        return [word for word in dict.fromkeys(map(str, words)) if 0 < len(word) <= 40]

    def _name(self) -> str:
        taken = set(map(fold, self._words()))
        return next(name for n in count(1) if fold(name := f"Extra{n}") not in taken)

    def _text(self, taken: Iterable[Any] = ()) -> str:
        words = [word for word in self._words() if word not in taken]
        return _pick(words, self._draw) if words and self._draw(3) > 1 else self._name()

    def _renamed(self, record: Any) -> Any:
        """A copy, with a fresh `name`, or else a fresh first text that has no default."""
        texts = [field for field, kind in Kind(type(record)).fields() if _is_text(kind)]
        names = [field for field in texts if field.name == "name"]
        names += [field for field in texts if field.default is attrs.NOTHING]
        data = codec.write(record)
        return data | {names[0].name: self._name()} if names and isinstance(data, dict) else data

    def _fresh(self, kind: Kind, depth: int = 0) -> Any:
        """A small value of that kind."""
        if depth > _MAX_DEPTH:
            raise _NoValue
        if kind.base is NoneType:
            return None
        if kind.base is Union:
            return self._fresh(_pick(kind.members(), self._draw), depth + 1)
        if kind.mark(IdOf):
            return self._id(kind)
        if choices := _choices(kind):
            return _pick(choices, self._draw)
        if _is_number(kind):
            low, high = kind.mark(Between) or Between(1)
            least = min(max(low, 0), high)
            return least + self._draw(int(min(_FRESH_NUMBERS, high - least + 1))) - 1
        if kind.base is str:
            return self._text()
        if kind.is_a(Mapping):
            return self._with_entry(kind, {}, depth + 1)
        if kind.is_a(LISTS):
            kinds = [item] if (item := kind.item()) else map(Kind.of, kind.arguments)
            return [self._fresh(each, depth + 1) for each in kinds]
        return self._record(kind, depth + 1)

    def _record(self, kind: Kind, depth: int) -> Any:
        """One like it from the setup or the rules, or else one with only the fields it needs."""
        if kind.base is Gauge:
            return Gauge(full := self._draw(_FRESH_NUMBERS), full)
        known = (*self._parts, *_parts_of_rules(self._game))
        if models := [part.value for part in known if part.kind == kind]:
            return _pick(models, self._draw)
        if kind.base is Table or not (kind.is_a(object) and attrs.has(kind.base)):
            raise _NoValue
        data = {codec.TAG: kind.base.tag} if hasattr(kind.base, "tag") else {}
        for field, inner in kind.fields():
            if field.default is attrs.NOTHING:
                is_name = field.name == "name" and _is_text(inner)
                data[field.name] = self._name() if is_name else self._fresh(inner, depth)
        return data
