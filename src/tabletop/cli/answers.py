"""One value of a setup at the prompt: its choices, and how it is typed and shown."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import NoneType
from typing import Annotated, Any, Literal

import attrs

from tabletop._internal.text import fold, quote, suggest, words
from tabletop.engine import codec
from tabletop.engine.game import Game
from tabletop.engine.parts import LISTS, Kind
from tabletop.errors import InvalidValue
from tabletop.grids import Hex, Square
from tabletop.schema import Between, IdOf
from tabletop.tables import Table

AnyGame = Game[Any, Any, Any]

NONE = "none"
YES_OR_NO = {"y": True, "yes": True, "true": True, "n": False, "no": False, "false": False}


def shape(kind: Kind) -> type | None:
    """`list` or `dict` for a value that is made of others, as plain data holds it."""
    if kind.is_a(LISTS):
        return list
    is_record = kind.is_a(object) and attrs.has(kind.base) and not kind.is_a(Hex | Square)
    return dict if is_record or is_map(kind) else None


def is_map(kind: Kind) -> bool:
    return kind.is_a(Mapping | Table)


def choices(kind: Kind, game: AnyGame) -> dict[Any, str]:
    """The ids or the literals that it may be, each with its name."""
    found: dict[Any, str] = {}
    for member in kind.members():
        if mark := member.mark(IdOf):
            ids = game.ids(mark.section)
            for id in ids:
                name = getattr(ids[id], "name", None) if isinstance(ids, Mapping) else None
                found[id] = name if isinstance(name, str) else words(id)
        elif member.base is Literal:
            found |= {value: words(value) for value in member.arguments}
    return found


def chosen(text: str, names: Mapping[Any, str]) -> Any:
    """The choice with that number, id or name, or the only one that has those letters."""
    folded = fold(text)
    if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(names):
        return list(names)[int(text) - 1]
    spellings = {key: (fold(str(key)), fold(name)) for key, name in names.items()}
    found = [key for key, both in spellings.items() if folded in both]
    if not (found or text.isdecimal()) and folded:
        found = [key for key, both in spellings.items() if any(folded in one for one in both)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InvalidValue(f"{quote(text)} could be {', '.join(names[key] for key in found)}.")
    advice = suggest(text, names.values(), most=12)
    if text.isdecimal() and names:
        advice = f"They are numbered 1 to {len(names)}."
    raise InvalidValue(f"{quote(text)} is not a choice here. {advice}")


def typed(text: str, kind: Kind) -> Any:
    """Plain data for a number, a flag, a tile or free text. Raises InvalidValue."""
    value: Any = text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text
    if kind.base is bool:
        if text.lower() not in YES_OR_NO:
            raise InvalidValue(f"Type yes or no, not {quote(text)}.")
        return YES_OR_NO[text.lower()]
    if kind.base in (int, float):
        with suppress(ValueError):
            value = kind.base(text)
    annotation = Annotated[kind.base, *kind.marks] if kind.marks else kind.base
    try:
        return codec.write(codec.read(value, annotation, None))
    except codec.Faults as error:
        raise InvalidValue(str(error)) from None


def free_members(kind: Kind) -> list[Kind]:
    """Those that are typed and not chosen. Text comes last, since anything passes for text."""
    members = [
        member
        for member in kind.members()
        if not (shape(member) or member.mark(IdOf) or member.base in (Literal, NoneType))
    ]
    return sorted(members, key=lambda member: member.base is str)


def wanted(kind: Kind) -> str:
    """What to type, in a few words."""
    if bounds := kind.mark(Between):
        if bounds.high < Between(0).high:
            return f"{bounds.low:,} to {bounds.high:,}"
        return f"{bounds.low:,} or more" if bounds.low >= 0 else "a number"
    if kind.is_a(Hex | Square):
        return "a tile"
    return {bool: "yes or no", int: "a number", float: "a number"}.get(kind.base, "text")


def shown(value: Any) -> str:
    """Plain data on one line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return _listed(
            shown(item) if key == "name" else f"{words(key)} {_nested(item)}"
            for key, item in value.items()
        )
    if isinstance(value, list):
        return _listed(map(_nested, value))
    return NONE if value in (None, "") else " ".join(str(value).split())


def _nested(value: Any) -> str:
    return f"({shown(value)})" if value and isinstance(value, dict | list) else shown(value)


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(texts) or NONE
