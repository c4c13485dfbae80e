"""The gauges and other numbers of a state by name, for a referee to set."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import attrs

from tabletop._internal.text import quote
from tabletop.engine import commands
from tabletop.errors import AmbiguousAction, InvalidValue, UnknownName
from tabletop.frozen import FrozenMap
from tabletop.stats import Gauge

_MOST_LISTED = 8


class Number(NamedTuple):
    name: str
    """The fields, names and places that lead to it, as in `heroes Ash health`."""
    value: int | Gauge
    put: Callable[[Any], Any]
    """Gives the whole state with another value here."""

    def __str__(self) -> str:
        return self.name


def numbers(state: Any) -> list[Number]:
    return list(_within(state, "", lambda changed: changed))


def _within(value: Any, name: str, put: Callable[[Any], Any]) -> Iterator[Number]:
    if isinstance(value, Gauge) or type(value) is int:
        yield Number(name.strip() or "state", value, put)
        return
    for word, part, replaced in _parts(value):
        own = getattr(part, "name", None) or getattr(part, "place", None)
        if isinstance(word, int):
            word = str(own or word + 1)
        elif own and str(own) != word:
            word = f"{word} {own}"
        yield from _within(part, f"{name} {word}", _through(put, replaced))


def _through(put: Callable[[Any], Any], replaced: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda new: put(replaced(new))


def _parts(value: Any) -> Iterator[tuple[str | int, Any, Callable[[Any], Any]]]:
    def at(key: Any) -> Callable[[Any], Any]:
        if isinstance(value, FrozenMap):
            return lambda new: value.set(key, new)
        if isinstance(value, tuple):
            return lambda new: (*value[:key], new, *value[key + 1 :])
        return lambda new: attrs.evolve(value, **{key: new})

    if isinstance(value, FrozenMap):
        yield from ((str(key), item, at(key)) for key, item in value.items())
    elif type(value) is tuple:
        yield from ((place, item, at(place)) for place, item in enumerate(value))
    elif attrs.has(type(value)):
        fields = [field for field in attrs.fields(type(value)) if field.init]
        yield from ((field.name, getattr(value, field.name), at(field.alias)) for field in fields)


def named(text: str, state: Any) -> Number:
    """The one whose name has all these words. A gauge comes before any other number."""
    every = numbers(state)
    gauges = [each for each in every if isinstance(each.value, Gauge)]
    try:
        found = commands.spelled(text, every) or commands.shortened(text, gauges)
        found = found or commands.shortened(text, every)
    except AmbiguousAction as error:
        names = "; ".join(map(str, error.legal[:_MOST_LISTED]))
        raise UnknownName(f"{quote(text)} could mean several numbers: {names}.") from None
    if found is None:
        raise UnknownName(f"The position has no gauge or number called {quote(text)}.")
    return found


def with_values(state: Any, values: Mapping[str, int | Gauge]) -> Any:
    for text, value in values.items():
        number = named(text, state)
        if isinstance(number.value, Gauge) and type(value) is int:
            value = Gauge(value, number.value.maximum)
        if type(value) is not type(number.value):
            raise InvalidValue(f"{number} takes a whole number, not {quote(value)}.")
        if isinstance(value, Gauge) and not value.in_bounds:
            raise InvalidValue(f"{number} is from 0 to {value.maximum}, not {value.value}.")
        state = number.put(value)
    return state
