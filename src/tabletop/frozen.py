"""Hashable containers for states and rules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeVar

K = TypeVar("K")
V = TypeVar("V")
Name = TypeVar("Name", bound=str)

_assign: Any = dict.__setitem__
_new: Any = dict.__new__
_fill: Any = dict.__init__

if TYPE_CHECKING:

    class _ReadOnly(Mapping[K, V]):
        def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = (), /) -> None: ...
        def __getitem__(self, key: K) -> V: ...
        def __iter__(self) -> Iterator[K]: ...
        def __len__(self) -> int: ...

else:

    class _ReadOnly(Generic[K, V], dict):
        """A Mapping to the type checker, and a dict underneath so that reads run at C speed.

        Generic comes first, so that `FrozenMap[str, int]` is its kind of alias and not dict's.
        """

        __slots__ = ()

        def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
            raise TypeError(f"A {type(self).__name__} cannot be changed in place.")

        __setitem__ = __delitem__ = __ior__ = _refuse
        clear = pop = popitem = setdefault = update = _refuse


class FrozenMap(_ReadOnly[K, V]):
    """An immutable, hashable mapping. Order is kept, but plays no part in equality.

    Changing one in place raises TypeError: `set` and `without` give a new one.

    >>> FrozenMap({"hp": 3}).set("ep", 1)
    FrozenMap({'hp': 3, 'ep': 1})
    """

    __slots__ = ("_hash",)
    _hash: int

    def set(self, key: K, value: V) -> Self:
        """A copy in which the key has that value."""
        changed = type(self)(self)
        _assign(changed, key, value)
        return changed

    def without(self, key: K) -> Self:
        """A copy that lacks the key."""
        return type(self)({k: v for k, v in self.items() if k != key})

    def __hash__(self) -> int:
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(frozenset(self.items()))
            return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self)!r})"


class Bag(FrozenMap[Name, int]):
    """An immutable mapping of counts by name, in alphabetical order. What it lacks counts as 0.

    >>> Bag({"rope": 1}).add("arrow", 3).remove("rope")
    Bag({'arrow': 3})
    """

    __slots__ = ()

    def __init__(self, counts: Mapping[Name, int] | Iterable[tuple[Name, int]] = (), /) -> None:
        super().__init__(sorted([pair for pair in dict(counts).items() if pair[1]]))

    def set(self, key: Name, value: int) -> Self:
        counts = {**self, key: value}
        if not value:
            del counts[key]
        bag: Self = _new(type(self))
        _fill(bag, counts if key in self else sorted(counts.items()))
        return bag

    def count(self, name: Name) -> int:
        return self.get(name, 0)

    def holds(self, counts: Mapping[Name, int]) -> bool:
        """Whether it has at least that many of each."""
        for name, count in counts.items():  # noqa: SIM110 (`all` takes twice as long)
            if self.get(name, 0) < count:
                return False
        return True

    def add(self, name: Name, count: int = 1) -> Self:
        return self.set(name, self.get(name, 0) + count)

    def remove(self, name: Name, count: int = 1) -> Self:
        """Take out that many, or all there are."""
        return self.set(name, max(0, self.get(name, 0) - count))
