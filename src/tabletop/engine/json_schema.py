"""JSON Schema for variant and setup files, in Draft 4, which is what Taplo documents.

It mirrors `codec` and `patching`. A value is described along with `olds`, the tables that stand
in its place in the rules. If there are any, it is merged into one, so its keys are optional and it
may `remove`. If there are none, as in a list or a new entry, it must be whole.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate, count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

from tabletop._internal.files import write_data
from tabletop.engine import codec, meanings
from tabletop.engine.codec import TAG
from tabletop.engine.game import Game
from tabletop.engine.patching import REMOVE
from tabletop.errors import InvalidValue
from tabletop.frozen import Bag
from tabletop.grids import Hex, Square
from tabletop.schema import Between, IdOf
from tabletop.tables import Table

Schema = dict[str, Any]
Olds = list[dict[str, Any]]

_TEXT: Schema = {"type": "string"}
_RANGE = r"^-?[0-9]{1,9}(\+| *- *(-?[0-9]{1,9})?)?$"
_MAX_NUMBERED_KEYS = 100
_PLAIN: dict[Any, Schema] = {
    str: _TEXT,
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    NoneType: {"type": "null"},
    Hex: _TEXT | {"pattern": "^[A-Za-z] *[0-9]{1,3}$"},
    Square: _TEXT | {"pattern": "^[A-Za-z]{1,2} *[0-9]{1,3}$"},
}


def of_variant(game: Game[Any, Any, Any]) -> Schema:
    """The schema of a variant file, that may go on top of this game's variants."""
    writer = _Writer(game, new_ids=True)
    olds = _tables([codec.write(game.ruleset.rules), codec.write(game.rules)])
    rules = writer.value(type(game.rules), olds, "rules") if olds else _object({})
    names = accumulate(game.name.split("."), lambda outer, inner: f"{outer}.{inner}")
    keys = {
        "$schema": _described(_TEXT, "In JSON, the file that holds this schema."),
        "name": _described(_TEXT, "What to call this variant. Left out, it is the file's name."),
        "game": _described({"enum": [*names, ""]}, "The game that it is for. Left out, any game."),
        "forbid": _described(
            {"type": "array", "items": _TEXT}, "Actions to take away, each by its first words."
        ),
        "rules": _described(rules, "Changes to the rules: tables merge, and lists replace."),
    }
    return writer.document(f"A variant of {game.name}", _object(keys))


def of_setup(game: Game[Any, Any, Any], *, files: bool = True) -> Schema:
    """The schema of a setup file, which can name only what the rules in force have."""
    writer, kind = _Writer(game, new_ids=False), type(game.ruleset.setup)
    schema = writer.record(kind, [], "") if attrs.has(kind) else writer.value(kind, [], "")
    keys = schema.get("properties", {})
    for key in _keys_that_name_files(game, keys) if files else ():
        file = _described(_TEXT, "The name of a file beside this one.")
        keys[key] = _described({"anyOf": [keys[key], file]}, keys[key].pop("description", ""))
    return writer.document(f"A setup of {game.name}", schema)


def of_type(kind: Any) -> Schema:
    """For plain values, lists and maps, which name no ids."""
    return _Writer(None, new_ids=True).value(kind, [], "")


def _keys_that_name_files(game: Game[Any, Any, Any], keys: Iterable[str]) -> list[str]:
    """Only `read_setup_file` knows them: give it a missing file under each key, to see it look."""
    if not (read := game.ruleset.read_setup_file):
        return []
    found, missing = [], "no-such-file.toml"
    with TemporaryDirectory() as folder:
        for key in keys:
            write_data(path := Path(folder, "setup.toml"), {key: missing})
            try:
                read(path)
            except Exception as error:  # A game's own reader may raise anything.
                if missing in str(error):
                    found.append(key)
    return found


class _Writer:
    """Turns types into schemas, and keeps the definitions that those refer to."""

    def __init__(self, game: Game[Any, Any, Any] | None, *, new_ids: bool) -> None:
        self._game, self._new_ids = game, new_ids
        self._definitions: dict[str, Schema] = {}
        self._references: dict[object, Schema] = {}

    def document(self, title: str, schema: Schema) -> Schema:
        head = {"$schema": "http://json-schema.org/draft-04/schema#", "title": title}
        return head | schema | {"definitions": dict(sorted(self._definitions.items()))}

    def value(self, kind: Any, olds: Olds, name: str, *, tagged: bool = False) -> Schema:
        """`name` is for any definition that it needs, and `tagged` is for one of several kinds."""
        origin, arguments = get_origin(kind) or kind, get_args(kind)
        if origin is Annotated:
            return self._marked(self.value(arguments[0], olds, name), arguments[1:])
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin in (Union, UnionType):
            return self._union(arguments, olds, name)
        if hasattr(kind, "__supertype__"):
            return self.value(kind.__supertype__, olds, name)
        if not isinstance(origin, type):
            return {}
        if plain := [base for base in origin.__mro__ if base in _PLAIN]:
            return _PLAIN[plain[0]]
        if origin is Table:
            return self._table(arguments[0] if arguments else Any, olds, name)
        if issubclass(origin, Mapping):
            key, item = (*arguments, int)[:2] if arguments else (str, int if origin is Bag else Any)
            return self._map(key, item, olds, name)
        if attrs.has(origin):
            return self.record(kind, olds, name) if olds else self._whole(kind, tagged)
        return self._list(origin, arguments, name) if issubclass(origin, Collection) else {}

    def record(self, kind: Any, olds: Olds, name: str) -> Schema:
        try:
            cls = attrs.resolve_types(get_origin(kind) or kind)
        except NameError as error:
            raise InvalidValue(f"The types of {kind.__name__} cannot be read: {error}.") from None
        given = dict(zip(getattr(cls, "__parameters__", ()), get_args(kind), strict=False))
        fields = [field for field in attrs.fields(cls) if field.init]
        meaning = meanings.of_class(cls)
        keys = {TAG: _described({"enum": [cls.tag]}, meaning)} if hasattr(cls, "tag") else {}
        for field in fields:
            values = [old.get(field.name) for old in olds]
            schema = self.value(_filled(field.type, given), _tables(values), f"{name}.{field.name}")
            usual, *others = values or [field.default]
            if isinstance(usual, str | int | float) and all(usual == other for other in others):
                schema = _beside(schema, default=usual)
            keys[field.name] = _described(schema, meanings.of_field(cls, field.name))
        required = [field.name for field in fields if field.default is attrs.NOTHING and not olds]
        schema = _object(_removal(olds) | keys) | ({"required": required} if required else {})
        return _described(schema, meaning)

    def _whole(self, kind: Any, tagged: bool) -> Schema:
        # The reference comes first, since a class may hold itself.
        if (kind, tagged) not in self._references:
            name = self._reserve((kind, tagged), kind.__name__)
            schema = self._definitions[name] = self.record(kind, [], name)
            if tagged:
                schema["required"] = [TAG, *schema.get("required", ())]
        return self._references[kind, tagged]

    def _reserve(self, key: object, name: str) -> str:
        name = name.encode("ascii", "replace").decode().replace("?", "_")  # It is part of a URI.
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        free = next(each for each in names if each not in self._definitions)
        self._definitions[free] = {}
        self._references[key] = {"$ref": f"#/definitions/{free}"}
        return free

    def _shared(self, schema: Schema, name: str) -> Schema:
        """A reference to it, unless it is as short to say it again."""
        text = json.dumps(schema)
        if len(text) < 80 or not self._game:
            return schema
        if text not in self._references:
            self._definitions[self._reserve(text, name)] = schema
        return self._references[text]

    def _ids(self, section: str) -> list[str]:
        if self._game and (section == "effects" or hasattr(self._game.rules, section)):
            return list(self._game.ids(section))
        return []

    def _marked(self, schema: Schema, marks: Iterable[object]) -> Schema:
        for mark in marks:
            if isinstance(mark, Between):
                schema = _beside(schema, minimum=mark.low, maximum=mark.high)
            elif isinstance(mark, IdOf):
                ids = self._ids(mark.section)
                if not self._new_ids:
                    schema = _one_of(ids)
                elif ids:
                    known = self._shared(_one_of(ids), f"ids.{mark.section}")
                    schema = _TEXT | {"anyOf": [known, _TEXT]}
        return schema

    def _union(self, members: Iterable[Any], olds: Olds, name: str) -> Schema:
        kinds = [member for member in members if member is not NoneType]
        tagged = sum(hasattr(kind, "tag") for kind in kinds) > 1
        options = []
        for kind in kinds:
            # A change of kind replaces the whole value.
            own = [old for old in olds if not tagged or old.get(TAG) == getattr(kind, "tag", None)]
            options.append(self.value(kind, own, name, tagged=tagged))
        if NoneType not in members:
            return {"anyOf": options}
        # An editor names the fault in a single schema, and of several says only that none fits.
        match options:
            case [{"type": str(only)} as option] if "anyOf" not in option:
                return option | {"type": [only, "null"]}
            case [{"enum": choices} as option]:
                return option | {"enum": [*choices, None]}
        return {"anyOf": [*options, _PLAIN[NoneType]]}

    def _list(self, origin: type, kinds: tuple[Any, ...], name: str) -> Schema:
        if origin is tuple and kinds and kinds[-1] is not ...:
            items = [self.value(kind, [], name) for kind in kinds]
            return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
        item = self.value(kinds[0] if kinds else Any, [], name)
        return {"type": "array", "items": self._shared(item, f"{name}.item")}

    def _table(self, kind: Any, olds: Olds, name: str) -> Schema:
        rows = _tables(row for old in olds for row in old.values())
        keys = {"dice": _described(_TEXT, "What to roll. A row's key is 3, 3-5, 12+ or 2-.")}
        if olds:
            spans = {"type": ["string", "integer"], "pattern": _RANGE}
            keys[REMOVE] = _described({"type": "array", "items": spans}, "Rows to delete.")
        return _object(keys) | {"patternProperties": {_RANGE: self.value(kind, rows, name)}}

    def _map(self, key: Any, kind: Any, olds: Olds, name: str) -> Schema:
        named, others = self._keys(key)
        new = self._shared(self.value(kind, [], name), f"{name}.new")
        keys = dict.fromkeys(named, new)
        if entries := [entry for old in olds for entry in old.values()]:
            changed = self._shared(self.value(kind, _tables(entries), name), name)
            keys |= {id: changed for old in olds for id in old}
        schema = _object(_removal(olds) | keys)
        if isinstance(others, str):
            return schema | {"patternProperties": {others: new}}
        return schema | {"additionalProperties": others and new}

    def _keys(self, kind: Any) -> tuple[list[str], bool | str]:
        """The keys of a map that can be listed, and whether it takes others, or their pattern."""
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Literal:
            return list(map(str, arguments)), False
        base, *marks = arguments if origin is Annotated else [kind]
        for mark in marks:
            if isinstance(mark, IdOf):
                return self._ids(mark.section), self._new_ids
            if isinstance(mark, Between) and mark.high - mark.low < _MAX_NUMBERED_KEYS:
                return list(map(str, range(mark.low, mark.high + 1))), False
        return [], "^-?[0-9]+$" if base is int else _PLAIN.get(base, {}).get("pattern", True)


def _filled(kind: Any, given: Mapping[Any, Any]) -> Any:
    """The type of a generic class's field, with the class's arguments put in."""
    if isinstance(kind, TypeVar):
        return given.get(kind, Any)
    variables = getattr(kind, "__parameters__", ()) if get_origin(kind) else ()
    return kind[tuple(given.get(each, Any) for each in variables)] if variables else kind


def _tables(values: Iterable[Any]) -> Olds:
    return [value for value in values if isinstance(value, dict)]


def _object(keys: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _one_of(choices: list[str]) -> Schema:
    return {"enum": choices} if choices else {"not": {}}  # Draft 4 has no empty `enum`.


def _removal(olds: Olds) -> dict[str, Schema]:
    if not olds:
        return {}
    keys = list(dict.fromkeys(key for old in olds for key in old))
    numbers: list[Any] = [int(key) for key in keys if key.removeprefix("-").isdecimal()]
    names = {"type": "array", "items": _one_of(keys + list(dict.fromkeys(numbers)))}
    return {REMOVE: _described(names, "Keys to delete from this table.")}


def _beside(schema: Schema, **more: Any) -> Schema:
    """Draft 4 ignores whatever stands beside a `$ref`."""
    return ({"allOf": [schema]} if "$ref" in schema else schema) | more


def _described(schema: Schema, meaning: str) -> Schema:
    if not meaning:
        return dict(schema)
    return _beside(schema, description=f"{meaning}\n\n{schema.get('description', '')}".strip())
