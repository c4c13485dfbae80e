"""Taking a setup or a game's rules apart by their annotations, as `codec` reads them."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import attrs

from tabletop.engine import codec
from tabletop.engine.json_schema import _filled
from tabletop.grids import Hex, Square
from tabletop.tables import Table

M = TypeVar("M")
Path = tuple[str | int, ...]

LISTS = (tuple, list, frozenset, set)


class Kind(NamedTuple):
    """An annotation, unwrapped: `tuple[int, ...]` has the base `tuple`, and two arguments."""

    base: Any
    arguments: tuple[Any, ...] = ()
    marks: tuple[Any, ...] = ()

    @classmethod
    def of(cls, annotation: Any) -> "Kind":
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            inner = cls.of(arguments[0])
            return inner._replace(marks=(*inner.marks, *arguments[1:]))
        if hasattr(annotation, "__supertype__"):
            return cls.of(annotation.__supertype__)
        return cls(Union if origin is UnionType else origin or annotation, arguments)

    def mark(self, sort: type[M]) -> M | None:
        return next((mark for mark in self.marks if isinstance(mark, sort)), None)

    def is_a(self, classes: Any) -> bool:
        return isinstance(self.base, type) and issubclass(self.base, classes)

    def holds(self, value: Any) -> bool:
        if self.base is Literal:
            return value in self.arguments
        if self.base in (int, float):
            return type(value) in (int, self.base)
        return self.base is not Any and self.is_a(object) and isinstance(value, self.base)

    def members(self) -> list["Kind"]:
        """Of a union. Any other kind is its own only member."""
        if self.base is not Union:
            return [self]
        members = map(Kind.of, self.arguments)
        return [each._replace(marks=(*each.marks, *self.marks)) for each in members]

    def item(self) -> "Kind | None":
        """What a list holds, if it may be of any length."""
        is_fixed = self.base is tuple and self.arguments[-1:] != (...,)
        return Kind.of(self.arguments[0]) if self.arguments and not is_fixed else None

    def entry(self) -> "tuple[Kind, Kind]":
        """The key and the value of a map. A Bag names only its key."""
        key, value = (*self.arguments, int)[:2] if self.arguments else (Any, Any)
        return Kind.of(key), Kind.of(value)

    def fields(self) -> "tuple[tuple[attrs.Attribute[Any], Kind], ...]":
        return _fields(self.base, self.arguments)


@cache
def _fields(cls: Any, arguments: tuple[Any, ...]) -> tuple[tuple[Any, Kind], ...]:
    given = dict(zip(getattr(cls, "__parameters__", ()), arguments, strict=False))
    fields = [field for field in attrs.fields(attrs.resolve_types(cls)) if field.init]
    return tuple((field, Kind.of(_filled(field.type or Any, given))) for field in fields)


class Part(NamedTuple):
    """A value at a `path` in plain data. All the entries of a list or a map share one `field`."""

    kind: Kind
    value: Any
    path: Path = ()
    field: str = ""


def parts(whole: Any) -> Iterator[Part]:
    """The whole and all within it. A union comes twice: as itself, and as the member in use."""
    return _from(Part(Kind(type(whole)), whole))


def _from(part: Part) -> Iterator[Part]:
    kind, value, path, field = part
    if kind.base is Union:
        yield part
    kind = next((each for each in kind.members() if each.holds(value)), Kind(type(value)))
    yield Part(kind, value, path, field)
    is_record = attrs.has(type(value)) and not isinstance(value, Table)
    for key, inner, item in _within(kind, value):
        yield from _from(Part(inner, item, (*path, key), f"{field}.{key}" if is_record else field))


def _within(kind: Kind, value: Any) -> list[tuple[Any, Kind, Any]]:
    if isinstance(value, Hex | Square):  # Each is written as one text.
        return []
    if isinstance(value, Table):
        row_kind = kind.item() or Kind(Any)
        return [(str(span), row_kind, row) for span, row in value.rows]
    if isinstance(value, Mapping):
        return [(str(key), kind.entry()[1], item) for key, item in value.items()]
    if isinstance(value, LISTS):
        items = in_order(value)
        kinds = [each] * len(items) if (each := kind.item()) else [*map(Kind.of, kind.arguments)]
        kinds += [Kind(Any)] * len(items)
        return [(place, kinds[place], item) for place, item in enumerate(items)]
    if attrs.has(type(value)):
        return [(field.name, inner, getattr(value, field.name)) for field, inner in kind.fields()]
    return []


def in_order(items: Any) -> list[Any]:
    """In the order in which they are written, which for a set is the same in every run."""
    if isinstance(items, frozenset | set):
        return sorted(items, key=lambda item: repr(codec.write(item)))
    return list(items)


def replaced(data: Any, path: Path, value: Any) -> Any:
    """A copy of plain data, with that value at that path."""
    if not path:
        return codec.write(value)
    key, rest = path[0], path[1:]
    copy = data.copy()
    copy[key] = replaced(data[key] if rest else None, rest, value)
    return copy
