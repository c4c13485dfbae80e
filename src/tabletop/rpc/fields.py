"""A game's rules as the fields of a form, and as their differences from the book."""

from collections.abc import Iterator
from typing import Any, Literal

import attrs

from tabletop.engine import codec, meanings, printing
from tabletop.engine.game import Game
from tabletop.engine.parts import Kind, Part, Path, parts
from tabletop.rpc.messages import Data
from tabletop.schema import Between, IdOf


def rules_data(game: Game[Any, Any, Any]) -> Data:
    now, book = (
        dict(_values(codec.write(game.rules))),
        dict(_values(codec.write(game.ruleset.rules))),
    )
    found = {part.path: part for part in parts(game.rules)}
    changes = [
        {"path": codec.dotted(path), "keys": list(path), "was": book.get(path), "is": now.get(path)}
        for path in book | now
        if book.get(path) != now.get(path)
    ]
    return {
        "fields": [_field(game, path, value, found) for path, value in now.items()],
        "changes": changes,
        "variant": printing.as_variant(game, only_changes=True),
        "toml": printing.as_toml(game, only_changes=True),
    }


def _values(data: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """What a variant replaces whole: a list is one value, and a table is opened up."""
    if isinstance(data, dict) and (data or not path):
        for key, item in data.items():
            yield from _values(item, (*path, key))
    elif path:
        yield path, data


def _field(game: Game[Any, Any, Any], path: Path, value: Any, found: dict[Path, Part]) -> Data:
    kind = found[path].kind if path in found else Kind(Any)
    bounds = kind.mark(Between)
    return {
        "path": codec.dotted(path),
        "keys": list(path),
        "value": value,
        "meaning": _meaning(path, found),
        "choices": _choices(game, kind),
        "bounds": bounds and list(bounds),
    }


def _choices(game: Game[Any, Any, Any], kind: Kind) -> list[Any] | None:
    if ids := kind.mark(IdOf):
        return list(game.ids(ids.section))
    return list(kind.arguments) if kind.base is Literal else None


def _meaning(path: Path, found: dict[Path, Part]) -> str:
    """That of the nearest field of a record, which for an entry of a map is the map's."""
    for end in range(len(path), 0, -1):
        owner = found.get(path[: end - 1])
        cls = type(owner.value) if owner else object
        if attrs.has(cls) and path[end - 1] in attrs.fields_dict(cls):
            return meanings.of_field(cls, str(path[end - 1]))
    return ""
