"""A setup that is being made, as plain data that need not be valid yet."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import attrs

from tabletop._internal.text import find
from tabletop.cli.answers import AnyGame, is_map, shape
from tabletop.engine import codec, paths
from tabletop.engine.parts import Kind, Path, parts
from tabletop.errors import InvalidValue, SetupError
from tabletop.schema import IdOf
from tabletop.tables import Table, TableSet

UNSET: Any = object()
"""The value of a field that has been given none, and has no default."""


class Draft:
    def __init__(self, game: AnyGame, setup: Any) -> None:
        self.game = game
        self.kind = Kind(type(setup))
        self.data = codec.write(setup)
        self.last_valid = setup
        self._in_use = {*_fields_in_use(setup), *_fields_in_use(game.ruleset.setup)}

    def get(self, path: Path) -> Any:
        value = self.data
        for key in path:
            value = value.get(key, UNSET) if isinstance(value, dict) else value[key]
        return value

    def set(self, path: Path, value: Any) -> None:
        holder = self.get(path[:-1])
        if value is UNSET and isinstance(holder, dict):
            holder.pop(path[-1], None)
        else:
            holder[path[-1]] = value

    def faults(self) -> list[str]:
        """All that the game has against it, each as `path: fault`."""
        try:
            self.last_valid = self.game.read_setup(_known(self.data))
        except SetupError as error:
            return list(error.problems)
        return []

    def fields(self, record: Kind) -> dict[str, Kind]:
        """Those that can be typed. A set of tables comes only from a file."""
        return {field.name: kind for field, kind in record.fields() if not kind.is_a(TableSet)}

    def usual_fields(self, record: Kind) -> list[str]:
        """Those that are needed, that pick from the rules, or that the setups in hand use."""
        return [
            field.name
            for field, kind in record.fields()
            if field.name in self.fields(record)
            and (
                field.default is attrs.NOTHING
                or (record.base, field.name) in self._in_use
                or (record == self.kind and _says_something(codec.write(default_of(field))))
                or any(_picks_from_the_rules(member) for member in kind.members())
            )
        ]

    def place(self, text: str) -> tuple[Path, list[Kind]]:
        """As much of a written path as is there, and the kinds of all on the way to its end."""
        path: Path = ()
        kinds = [self.kind]
        with suppress(InvalidValue):
            for written in paths.parse(text):
                value = self.get(path)
                kind = member_holding(kinds[-1], value)
                within = self._within(kind, value) if kind else {}
                names = [key for key in within if isinstance(key, str)]
                key = written if isinstance(written, int) else find(written, names)
                if kind is None or key is None or key not in within:
                    break
                path, kinds = (*path, key), [*kinds[:-1], kind, within[key]]
        return path, kinds

    def _within(self, kind: Kind, value: Any) -> dict[Any, Kind]:
        if isinstance(value, list):
            return dict(enumerate(item_kinds(kind, len(value))))
        return {key: entry_kind(kind, key) for key in value} if is_map(kind) else self.fields(kind)

    def summary(self, kind: Kind, value: Any) -> Any:
        """The data, less the rarely needed fields that are at their defaults."""
        if not (held := member_holding(kind, value)):
            return None if value is UNSET else value
        within = self._within(held, value)
        if isinstance(value, list):
            return [self.summary(within[place], item) for place, item in enumerate(value)]
        if not is_map(held):
            usual = self.usual_fields(held)
            defaults = {field.name: default_of(field) for field, _ in held.fields()}
            value = {
                name: value[name]
                for name in within
                if name in value
                and (
                    defaults[name] is UNSET
                    or value[name] != codec.write(defaults[name])
                    or (name in usual and value[name])
                )
            }
        return {key: self.summary(within[key], item) for key, item in value.items()}


def default_of(field: "attrs.Attribute[Any]") -> Any:
    default: Any = field.default
    if hasattr(default, "factory"):
        return None if default.takes_self else default.factory()
    return UNSET if default is attrs.NOTHING else default


def member_holding(kind: Kind, value: Any) -> Kind | None:
    """The list, map or record that this data is, if it is one."""
    fitting = [member for member in kind.members() if isinstance(value, shape(member) or ())]
    if len(fitting) > 1 and isinstance(value, dict):
        fitting = [m for m in fitting if getattr(m.base, "tag", None) == value.get(codec.TAG)]
    return fitting[0] if fitting else None


def item_kinds(kind: Kind, length: int) -> list[Kind]:
    return [item] * length if (item := kind.item()) else [*map(Kind.of, kind.arguments)]


def entry_kind(kind: Kind, key: str) -> Kind:
    if kind.is_a(Table):
        return Kind(str) if key == "dice" else Kind.of(kind.arguments[0])
    return kind.entry()[1]


def _known(data: Any) -> Any:
    """A copy, with None for each member of a list that has yet to be typed."""
    if isinstance(data, dict):
        return {key: _known(item) for key, item in data.items()}
    if isinstance(data, list):
        return [_known(item) for item in data]
    return None if data is UNSET else data


def _fields_in_use(setup: Any) -> Iterator[tuple[type, str]]:
    for kind, value, _, _ in parts(setup):
        if shape(kind) is dict and not is_map(kind):
            for field, _ in kind.fields():
                if getattr(value, field.name) != default_of(field):
                    yield kind.base, field.name


def _says_something(data: Any) -> bool:
    return any(map(_says_something, data.values())) if isinstance(data, dict) else bool(data)


def _picks_from_the_rules(kind: Kind) -> bool:
    return bool((mark := kind.mark(IdOf)) and mark.section != "effects")
