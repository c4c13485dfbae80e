"""Named pairs that `attrs.asdict` can copy."""

from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T", bound=type)

_new: Any = tuple.__new__


def also_from_a_list(pair: T) -> T:
    """Within a tuple or a map, `asdict` copies a NamedTuple by calling its class with one list."""
    by_fields = pair.__new__

    @wraps(by_fields)
    def new(cls: Any, /, *values: Any, **named: Any) -> Any:
        if len(values) == 2 and not named:
            return _new(cls, values)
        if len(values) == 1 and type(values[0]) is list:
            values = tuple(values[0])
        return by_fields(cls, *values, **named)

    pair.__new__ = staticmethod(new)  # type: ignore[method-assign]
    return pair
