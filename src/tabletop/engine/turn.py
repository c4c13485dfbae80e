"""What rule code holds during one step, and the procedures that a house rule can take over."""

from collections.abc import Callable, Mapping
from inspect import signature
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, Protocol, TypeVar, cast

from attrs import Factory, field, frozen

from tabletop._internal.compiling import in_place_of
from tabletop.dice import Dice, Roller
from tabletop.errors import InvalidValue, UnknownName
from tabletop.frozen import FrozenMap

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")
Result = TypeVar("Result", covariant=True)

_NO_MEMORIES: FrozenMap[str, Any] = FrozenMap()


class Turn(Roller, Generic[R]):
    """The context of one call of `start` or `step`: roll dice with it, read `rules`, and `emit`.

    `effects` holds the one-off effects by id, and `memories` the variants' own values. To call
    rule code from your own, get a Turn from `game.turn(dice)`.

    >>> from tabletop import Scripted, miru
    >>> turn = miru.game().turn(Scripted([4]))
    >>> turn.d6("luck"), turn.rules.hero.max_hp
    (4, 20)
    """

    __slots__ = ("effects", "memories", "overrides", "rules")

    def __init__(
        self,
        dice: Dice,
        rules: R,
        overrides: Mapping[str, Callable[..., Any]],
        effects: Mapping[str, Callable[..., Any]],
    ) -> None:
        self.dice = dice
        self.events = []
        self._audiences = None
        self.rules = rules
        self.overrides = overrides
        self.effects = effects
        self.memories = _NO_MEMORIES


class Procedure(Protocol[P, Result]):
    """A rule that a variant may replace or wrap."""

    @property
    def name(self) -> str: ...
    @property
    def default(self) -> Callable[P, Result]: ...
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Result: ...


_DISPATCH = """\
try:
    _tabletop_overrides = {turn}.overrides
except AttributeError:
    _tabletop_overrides = _tabletop_search({{arguments}})
return _tabletop_overrides.get(_tabletop_name, _tabletop_default)({{arguments}})"""


def procedure(default: Callable[P, T]) -> Procedure[P, T]:
    """Mark a rule as one that a variant may `replace` or `wrap`. List it in `Ruleset.procedures`.

    It is called as before, with any signature. One of its arguments, by custom the last, must be
    the Turn, which knows the variants in force: a call without one raises TypeError.

    >>> @procedure
    ... def damage(strength, turn, *, bonus=0):
    ...     return strength + bonus + turn.d6("damage")
    >>> from tabletop import Scripted, miru
    >>> damage(2, miru.game().turn(Scripted([5])), bonus=1)
    8
    """
    name = default.__name__

    def search(*args: object, **kwargs: object) -> Mapping[str, Callable[..., Any]]:
        for each in (*args, *kwargs.values()):
            if isinstance(each, Turn):
                return each.overrides
        raise TypeError(f"{name}() needs a Turn among its arguments: `game.turn(dice)` makes one.")

    names = ["None", *signature(default).parameters]
    in_force = in_place_of(
        default,
        _DISPATCH.format(turn="turn" if "turn" in names else names[-1]),
        _tabletop_name=name,
        _tabletop_default=default,
        _tabletop_search=search,
    )
    vars(in_force).update(name=name, default=default)
    return cast("Procedure[P, T]", in_force)


class _OfKind(GenericAlias):
    """`Memory[int]`, which passes its type on as the `kind`."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        (kind,) = self.__args__
        if kind not in (Any, object) and not isinstance(kind, str | TypeVar):
            kwargs.setdefault("kind", kind)
        return cast(type, self.__origin__)(*args, **kwargs)


@frozen
class Memory(Generic[T]):
    """A value that a variant keeps beside the game's state, and that is saved with it.

    When the first value does not show the whole type, give it: `Memory[str | None]("foe", None)`,
    or as `kind`. `get` and `set` raise UnknownName unless a variant in force lists it among its
    `memories`.

    >>> from tabletop import Match, Variant, miru
    >>> LUCK = Memory("luck", 3)
    >>> LUCK.get(Match.begin(miru.game(Variant("lucky", memories=[LUCK]))).state)
    3
    """

    name: str
    initial: T
    label: str = field(default="", kw_only=True)
    """With one, it shows in the view."""
    kind: Any = field(default=Factory(lambda self: type(self.initial), True), kw_only=True)

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(_OfKind)

    def get(self, holder: Any) -> T:
        """Its value in a state, or during a turn."""
        value: T = self._kept_by(holder)[self.name]
        return value

    def set(self, turn: Turn[Any], value: T) -> None:
        """Change it from this step on. Raises InvalidValue if given a state for the turn."""
        if not isinstance(turn, Turn):
            given = type(turn).__name__
            raise InvalidValue(f"The memory {self.name!r} is set on the turn, not on a {given}.")
        turn.memories = self._kept_by(turn).set(self.name, value)

    def _kept_by(self, holder: Any) -> FrozenMap[str, Any]:
        memories: FrozenMap[str, Any] = getattr(holder, "memories", _NO_MEMORIES)
        if self.name in memories:
            return memories
        problem = f"No variant in force lists {self.name!r} among its `memories`"
        if not isinstance(holder, Turn) and not memories:
            problem += f", or this {type(holder).__name__} is one that a procedure or an effect"
            problem += " was given, where only the turn has them"
        raise UnknownName(problem + ".")
