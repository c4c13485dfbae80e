"""Making and changing frozen records quickly, with the results and the errors of attrs.

A frozen class pays for a call of `object.__setattr__` on every field. Here a record is filled in
while it belongs to a thawed subclass, and is only then given its real class.
"""

from collections.abc import Callable
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

import attrs

from tabletop._internal.compiling import define, in_place_of

P = ParamSpec("P")
T = TypeVar("T")
_Changer = Callable[[Any, dict[str, Any]], Any]

_HASH = "_attrs_cached_hash"
_HOOKS = {
    "__attrs_pre_init__", "__attrs_post_init__", "__attrs_init__", "__new__", "__init_subclass__",
}  # fmt: skip
_MAX_CLASSES = 1_000


def _is_plain(cls: Any) -> bool:
    """Whether a record is its fields and no more, and its `__init__` only converts and stores."""
    if "__attrs_attrs__" not in vars(cls) or not {*cls.__bases__} <= {object, Generic}:
        return False
    fields = attrs.fields(cls)
    slots = {*vars(cls).get("__slots__", "?")} - {"__weakref__", _HASH}
    return (
        type(cls) is type
        and slots == {field.name for field in fields}
        and all(f.init and f.alias == f.name and not f.validator for f in fields)
        and not any(isinstance(field.converter, attrs.Converter) for field in fields)
        and not any(getattr(member, "fset", None) for member in vars(cls).values())
        and _HOOKS.isdisjoint(vars(cls))
    )


def _scope(cls: Any) -> dict[str, Any]:
    plain = {name: getattr(object, name) for name in ("__setattr__", "__delattr__", "__init__")}
    return {
        "_tabletop_frozen": cls,
        "_tabletop_thawed": type(cls.__name__, (cls,), {"__slots__": (), **plain}),
        **{f"_tabletop_convert_{field.name}": field.converter for field in attrs.fields(cls)},
    }


def _values(cls: Any, source: str) -> dict[str, str]:
    """For each slot, the expression that fills it from `source`, in which `{}` is its name."""
    values = {}
    for field in attrs.fields(cls):
        given = source.format(field.name)
        values[field.name] = (
            f"_tabletop_convert_{field.name}({given})" if field.converter else given
        )
    return values | ({_HASH: "None"} if _HASH in vars(cls) else {})


def _quick_init(cls: Any, init: Callable[..., None]) -> Any:
    values = _values(cls, "{}")
    if len(values) <= 3:  # So few slots are set sooner one by one than by thawing.
        scope = {f"_tabletop_set_{name}": vars(cls)[name].__set__ for name in values}
        lines = [f"_tabletop_set_{name}(self, {value})" for name, value in values.items()]
    else:
        scope = {"_tabletop_set_class": vars(object)["__class__"].__set__}
        lines = [
            "_tabletop_set_class(self, _tabletop_thawed)",
            *[f"self.{name} = {value}" for name, value in values.items()],
            "self.__class__ = _tabletop_frozen",
        ]
    guard = "if self.__class__ is not _tabletop_frozen: return _tabletop_init({arguments})"
    return in_place_of(
        init, "\n".join([guard, *lines]), _tabletop_init=init, **scope, **_scope(cls)
    )


def _made_quickly(cls: Any) -> Any:
    init = cls.__init__

    @wraps(init)
    def compile_first(self: object, /, *args: object, **kwargs: object) -> None:
        cls.__init__ = _quick_init(cls, init)
        cls.__init__(self, *args, **kwargs)

    if _is_plain(cls) and not any(hasattr(f.default, "factory") for f in attrs.fields(cls)):
        cls.__init__ = compile_first
    return cls


def maker(cls: Callable[P, T]) -> Callable[P, T]:
    """A constructor that takes every field, and skips the class's own checks."""
    kind: Any = cls
    names = list(attrs.fields_dict(kind))
    lines = [f"new.{name} = {name}" for name in names]
    body = ["new = _tabletop_thawed()", *lines, "new.__class__ = _tabletop_frozen", "return new"]
    make: Callable[P, T] = define(", ".join(names), body, _scope(kind))
    return make


def _by_attrs(old: Any, changes: dict[str, Any]) -> Any:
    return attrs.evolve(old, **changes)


def _changer(cls: type) -> _Changer:
    if not _is_plain(cls):
        return _by_attrs
    converted = {n: v for n, v in _values(cls, "new.{}").items() if v != f"new.{n}"}
    body = [
        "new = _tabletop_thawed()",
        *[f"new.{name} = old.{name}" for name in attrs.fields_dict(cls)],
        "try:",
        "    for name in changes: setattr(new, name, changes[name])",
        "except AttributeError:",
        "    new = None",
        "if new is None: return by_attrs(old, changes)  # It names the field that is unknown.",
        *[f"new.{name} = {value}" for name, value in converted.items()],
        "new.__class__ = _tabletop_frozen",
        "return new",
    ]
    changer: _Changer = define("old, changes", body, _scope(cls) | {"by_attrs": _by_attrs})
    return changer


_CHANGERS: dict[type, _Changer] = {}
"""A plain dict, since a subclass with `__missing__` is slower to read."""


def _new_changer(cls: type) -> _Changer:
    if len(_CHANGERS) > _MAX_CLASSES:
        _CHANGERS.clear()
    changer = _CHANGERS[cls] = _changer(cls)
    return changer


if TYPE_CHECKING:  # Type checkers know attrs' own, and check each field's name and type.
    from attrs import evolve as evolve
    from attrs import frozen as record
else:

    def record(cls=None, /, **options):
        """The class decorator `attrs.frozen`, with the same options and a quicker `__init__`.

        Any attrs class will do for a state, an action or an event: this one only saves time.

        >>> @record
        ... class Wound:
        ...     who: str
        ...     hp: int = 1
        >>> Wound("Ash")
        Wound(who='Ash', hp=1)
        """
        if cls is None:
            return partial(record, **options)
        return _made_quickly(attrs.frozen(cls, **options))

    def evolve(record, /, **changes):
        """A copy of a frozen record with some fields changed: `attrs.evolve`, but quicker.

        Raises TypeError for a field that the record lacks.

        >>> from tabletop import Gauge
        >>> evolve(Gauge(3, 10), value=7)
        Gauge(value=7, maximum=10)
        """
        try:
            changer = _CHANGERS[type(record)]
        except KeyError:
            changer = _new_changer(type(record))
        return changer(record, changes)


__all__ = ["evolve", "maker", "record"]
