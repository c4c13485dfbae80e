"""A state with the memories of the variants in force.

It is an instance of a subclass of the game's own, so that it reads and evolves like any other. A
state that cannot be subclassed so is wrapped instead.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

from tabletop.engine.turn import Memory
from tabletop.frozen import FrozenMap


class Remembering:
    """Has the game's own state as `base`, and the `memories` by name."""

    __slots__ = ()
    base: Any
    memories: FrozenMap[str, Any]


@attrs.frozen
class Extended(Remembering):
    """The wrapper, which reads like its `base`."""

    base: Any
    memories: FrozenMap[str, Any]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "base":
            raise AttributeError(name)
        return getattr(self.base, name)


def _copied(state: Any, fields: type, cls: type) -> Any:
    """A record of that class with the state's fields, which have been checked already."""
    copy: Any = object.__new__(cls)
    for field in fields.__attrs_attrs__:  # type: ignore[attr-defined]
        object.__setattr__(copy, field.name, getattr(state, field.name))
    if hasattr(state, "_attrs_cached_hash"):
        object.__setattr__(copy, "_attrs_cached_hash", None)
    return copy


@lru_cache(maxsize=64)
def _subclass(cls: type) -> type | None:
    if "__attrs_attrs__" not in vars(cls) or hasattr(cls, "__attrs_init__"):
        return None
    if any(name in attrs.fields_dict(cls) or hasattr(cls, name) for name in ("base", "memories")):
        return None

    def base(self: Any) -> Any:
        try:
            return self._tabletop_base
        except AttributeError:  # It was made by `evolve`.
            object.__setattr__(self, "_tabletop_base", _copied(self, cls, cls))
            return self._tabletop_base

    members = {
        "__slots__": ("_tabletop_base",),
        "__reduce__": lambda self: (remembering, (self.base, self.memories)),
        "base": property(base),
    }
    memories: Any = attrs.field(kw_only=True, converter=FrozenMap)
    between = type(cls.__name__, (cls, Remembering), members)
    body = {"memories": memories, "__module__": cls.__module__}
    return attrs.frozen(type(cls.__name__, (between,), body), unsafe_hash=True)


def remembering(base: Any, memories: FrozenMap[str, Any]) -> Any:
    cls: Any = type(base)
    if (subclass := _subclass(cls)) is None:
        return Extended(base, memories)
    state = _copied(base, cls, subclass)
    object.__setattr__(state, "memories", memories)
    object.__setattr__(state, "_tabletop_base", base)
    return state


def base_of(state: Any) -> Any:
    return state.base if isinstance(state, Remembering) else state


def memories_of(state: Any) -> FrozenMap[str, Any] | None:
    return state.memories if isinstance(state, Remembering) else None


def with_memories(
    state: Any,
    memories: Sequence[Memory[Any]],
    before: Any = None,
    changes: Mapping[str, Any] | None = None,
) -> Any:
    """The state with each memory as changed, or as it or `before` has it, or else new."""
    holders = [each.memories for each in (before, state) if isinstance(each, Remembering)]
    kept = {name: value for holder in holders for name, value in holder.items()}
    values = {memory.name: kept.get(memory.name, memory.initial) for memory in memories}
    values |= changes or {}
    return remembering(base_of(state), FrozenMap(values)) if values else base_of(state)


def in_words(value: Any) -> str:
    """A memory's value as a player would write it down."""
    match value:
        case bool():
            return "yes" if value else "no"
        case Mapping():
            parts = [f"{key} {in_words(item)}" for key, item in value.items()]
        case frozenset():
            parts = sorted(map(in_words, value))
        case tuple():
            parts = [in_words(item) for item in value]
        case _:
            parts = [] if value is None else [str(value)]
    return ", ".join(parts) or "none"
