"""House rules as values: a patch on the rules, and any code that goes with it."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import UnionType
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar, TypeVarTuple, overload

from attrs import evolve, field, fields, frozen

from tabletop._internal.files import StrPath, read_data
from tabletop._internal.text import find, fold, quote, suggest
from tabletop.dice import Roller
from tabletop.engine import usercode
from tabletop.engine.invariants import Invariant, StepInvariant
from tabletop.engine.ruleset import Outcome
from tabletop.engine.tuning import Tuning
from tabletop.engine.turn import Memory, Procedure, Turn
from tabletop.engine.usercode import Origin
from tabletop.errors import InvalidValue, VariantError

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S")
T = TypeVar("T")
E = TypeVar("E")
Ts = TypeVarTuple("Ts")


@frozen
class Override:
    """A variant's own version of a procedure. `replace` and `wrap` make them."""

    procedure: str
    function: Callable[..., Any]
    wraps: bool
    module: str = field(default="", eq=False)
    file: str = field(default="", eq=False)
    """Where the procedure is written, which tells it from another game's of the same name."""


def file_of(function: Callable[..., Any]) -> str:
    """The file that it is written in, if there is one: a notebook's cell has none."""
    name = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "")
    return os.path.realpath(name) if os.path.isfile(name) else ""  # noqa: PTH113


# The first form of each lets a function name its parameters as it likes.
@overload
def replace(procedure: Callable[[*Ts], T], function: Callable[[*Ts], T]) -> Override: ...
@overload
def replace(procedure: Procedure[P, T], function: Callable[P, T]) -> Override: ...
def replace(procedure: Any, function: Callable[..., Any]) -> Override:
    """For `Variant(procedures=...)`: the function, in place of the procedure as it stood.

    Raises InvalidValue if `procedure` is not one.
    """
    return _override(procedure, function, wraps=False)


@overload
def wrap(
    procedure: Callable[[*Ts], T], function: Callable[[Callable[[*Ts], T], *Ts], T]
) -> Override: ...
@overload
def wrap(
    procedure: Procedure[P, T], function: Callable[Concatenate[Callable[P, T], P], T]
) -> Override: ...
def wrap(procedure: Any, function: Callable[..., Any]) -> Override:
    """For `Variant(procedures=...)`: the function, given the procedure and then its arguments.

    Raises InvalidValue if `procedure` is not one.

    >>> from tabletop import miru
    >>> def doubled(original, blow, turn):
    ...     return 2 * original(blow, turn)
    >>> brutal = Variant("brutal", "miru", procedures=[wrap(miru.procedures.damage, doubled)])
    >>> miru.game(brutal)
    <game miru + brutal>
    """
    return _override(procedure, function, wraps=True)


def _override(procedure: Any, function: Callable[..., Any], wraps: bool) -> Override:
    if not hasattr(procedure, "default"):
        raise InvalidValue(f"{quote(procedure)} is not one of a game's procedures.")
    default = procedure.default
    return Override(procedure.name, function, wraps, default.__module__, file_of(default))


@frozen
class NewAction(Generic[S, R]):
    """An action that a variant adds. Players type `text`.

    It is legal while `when(state, rules)` is true, and `do(state, turn)` gives the next state.
    `describe` is its hint: text, or a function of `(state, rules)`.

    Give `ends_turn` and the game settles after it, so that a kill counts. If that is True, the
    turn is then spent, and the action is offered only while one is open. Left out, nothing follows.
    """

    text: str
    when: Callable[[S, R], object] = field(eq=False)
    do: Callable[[S, Turn[R]], S] = field(eq=False)
    describe: str | Callable[[S, R], str] = field(default="", kw_only=True, eq=False)
    ends_turn: bool | None = field(default=None, kw_only=True, eq=False)

    def __str__(self) -> str:
        return self.text


@frozen
class TargetedAction(Generic[S, R]):
    """An action that a variant adds for each of some targets. Players type `heal Bo`.

    `targets(state, rules)` gives their texts, and `do(state, target, turn)` the next state, which
    the game then settles. `describe` is its hint: text, or a function of `(state, target, rules)`.
    With `ends_turn`, the turn is spent, and the action is offered only while one is open.
    `possible_targets(setup, rules)` gives all that `targets` ever can, for `possible_actions`.
    """

    text: str
    targets: Callable[[S, R], Iterable[str]] = field(eq=False)
    do: Callable[[S, str, Turn[R]], S] = field(eq=False)
    describe: str | Callable[[S, str, R], str] = field(default="", kw_only=True, eq=False)
    ends_turn: bool = field(default=False, kw_only=True, eq=False)
    possible_targets: Callable[[Any, R], Iterable[str]] | None = field(
        default=None, kw_only=True, eq=False
    )


AnyAction: TypeAlias = NewAction[Any, Any] | TargetedAction[Any, Any]


@frozen
class Reaction:
    """What a variant does after an event. `on` makes them."""

    kind: Any
    do: Callable[[Any, Any, Turn[Any]], Any]


def on(event: type[E], do: Callable[[S, E, Turn[R]], S]) -> Reaction:
    """For `Variant(reactions=...)`: after each event of that class, `do(state, event, turn)`.

    It runs once the step's own code is done, and gives the next state, which the game then
    settles. Raises InvalidValue if `event` is not a class.

    >>> from tabletop import evolve, miru
    >>> def drink(state, event, turn):
    ...     return evolve(state, hero=state.hero.heal(hp=1))
    >>> miru.game(Variant("vampire", "miru", reactions=[on(miru.events.Defeated, drink)]))
    <game miru + vampire>
    """
    if not isinstance(event, type | UnionType):
        raise InvalidValue(f"`on` takes a class of events, not {quote(event)}.")
    return Reaction(event, do)


def _tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    return (items,) if isinstance(items, str) or callable(items) else tuple(items)


@frozen(eq=False)
class Variant:
    """A house rule: changes to a game's `rules`, and any code that goes with them.

    `forbid` takes actions off the offer: by their first words, or by a function of `(state,
    action, rules)` that gives a reason. `ending(state, rules)` may give an Outcome that ends the
    game. `advice(game, state, roller)` may give an action, or its text, for the game's own bots.

    One for `miru` fits `miru.fight` too, less its code for the whole game's state. A game that
    takes it raises VariantError if it does not fit, and so does a part of the wrong kind, at once.

    >>> from tabletop import miru
    >>> frail = Variant("frail god", "miru", rules={"enemies": {"god": {"hp": 20}}})
    >>> miru.game(frail).rules.enemies["god"].hp
    20
    """

    name: str
    game: str = ""
    rules: Mapping[str, Any] = field(factory=dict, kw_only=True)
    procedures: tuple[Override, ...] = field(default=(), kw_only=True, converter=_tuple)
    effects: Mapping[str, Callable[..., Any]] = field(factory=dict, kw_only=True)
    actions: tuple[AnyAction, ...] = field(default=(), kw_only=True, converter=_tuple)
    reactions: tuple[Reaction, ...] = field(default=(), kw_only=True, converter=_tuple)
    forbid: tuple[str | Callable[[Any, Any, Any], object], ...] = field(
        default=(), kw_only=True, converter=_tuple
    )
    ending: Callable[[Any, Any], Outcome | None] | None = field(default=None, kw_only=True)
    advice: Callable[[Any, Any, Roller], object] | None = field(default=None, kw_only=True)
    memories: tuple[Memory[Any], ...] = field(default=(), kw_only=True, converter=_tuple)
    invariants: tuple[Invariant[Any, Any] | StepInvariant[Any, Any], ...] = field(
        default=(), kw_only=True, converter=_tuple
    )
    drop_invariants: tuple[str, ...] = field(default=(), kw_only=True, converter=_tuple)
    origin: Origin | None = field(default=None, kw_only=True, repr=False)
    tuning: Tuning | None = field(default=None, kw_only=True, repr=False)
    faults: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """What was wrong at the top of its file, held back to be reported with the rest."""

    def __attrs_post_init__(self) -> None:
        parts: dict[str, tuple[Any, str]] = {
            "procedures": (Override, "made by `replace` or `wrap`"),
            "actions": (NewAction | TargetedAction, "a NewAction or a TargetedAction"),
            "reactions": (Reaction, "made by `on`"),
            "forbid": (str | Callable, "text or a function"),
            "memories": (Memory, "a Memory"),
            "invariants": (Invariant | StepInvariant, "an Invariant or a StepInvariant"),
        }
        problems = [
            f"{part}: {quote(item)} is not {wanted}."
            for part, (kind, wanted) in parts.items()
            for item in getattr(self, part)
            if not isinstance(item, kind)
        ]
        texts = [each for each in self.forbid if isinstance(each, str)]
        problems += [f"forbid: {quote(text)} names no action." for text in texts if not fold(text)]
        for part in ("ending", "advice"):
            if getattr(self, part) is not None and not callable(getattr(self, part)):
                problems.append(f"{part}: {quote(getattr(self, part))} is not a function.")
        if problems:
            raise VariantError(self.source, problems)

    @property
    def params(self) -> Mapping[str, Any]:
        """The numbers of a `tunable` variant, by name."""
        return self.tuning.values if self.tuning else {}

    def tuned(self, /, **values: Any) -> "Variant":
        """A `tunable` variant with some of its numbers changed. Raises VariantError for others."""
        if self.tuning is None:
            raise VariantError(self.source, ["It has no numbers of its own: it is not `tunable`."])
        tuning = self.tuning.changed(values, self.source) if values else self.tuning
        return self if tuning == self.tuning else evolve(tuning.variant(), origin=self.origin)

    @property
    def has_code(self) -> bool:
        parts = self.procedures, self.effects, self.actions, self.reactions, self.memories
        return any((*parts, self.invariants, self.ending, self.advice, *map(callable, self.forbid)))

    @property
    def source(self) -> str:
        """Its file or its name, for messages."""
        return self.origin.path if self.origin else f"variant {quote(self.name)}"

    def __reduce_ex__(self, protocol: Any) -> str | tuple[Any, ...]:
        if self.origin and self.origin.name:
            return _fetched, (self.origin, self.params)
        return self.tuning.recipe() if self.tuning else object.__reduce_ex__(self, protocol)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variant) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self.name, self.game))

    def _identity(self) -> tuple[object, ...]:
        # Each call of a tunable's function makes new closures, which would never be equal.
        if self.tuning and self.has_code:
            return self.name, self.game, self.rules, self.tuning
        loose = ("origin", "tuning", "faults")
        return tuple(getattr(self, f.name) for f in fields(Variant) if f.name not in loose)


def _fetched(origin: Origin, params: Mapping[str, Any]) -> Variant:
    variant = usercode.fetch(origin, Variant)
    return variant.tuned(**params) if params else variant


VariantLike: TypeAlias = Variant | StrPath
Variants: TypeAlias = VariantLike | Iterable[VariantLike] | None


def load_variant(reference: StrPath) -> Variant:
    """The Variant in a TOML or JSON file, or at `file.py:NAME`, which is run.

    Raises FileError if it cannot be read. It is checked when a game takes it.
    """
    path = os.fspath(reference)
    if usercode.names_code(path):
        return usercode.load(path, Variant)
    return variant_from(read_data(path), Path(path).stem, Origin(path, "", ""))


def variant_from(data: Mapping[str, Any], usual_name: str, origin: Origin | None = None) -> Variant:
    given: dict[str, Any] = {"name": usual_name, "game": "", "rules": {}, "forbid": []}
    faults = []
    for key, value in data.items():
        if key == "$schema":  # What `#:schema` is to TOML.
            continue
        if (name := find(key, given)) is None:
            faults.append(f"{quote(key)}: Unknown key. {suggest(key, given)}")
        elif not isinstance(value, type(given[name])):
            wanted = {"rules": "a table", "forbid": "a list of texts"}.get(name, "text")
            faults.append(f"{name}: Expected {wanted}, not {quote(value)}.")
        else:
            given[name] = value
    return Variant(**given, origin=origin, faults=tuple(faults))


def load_variants(variants: Variants) -> tuple[Variant, ...]:
    if variants is None:
        return ()
    several = [variants] if isinstance(variants, Variant | str | os.PathLike) else variants
    return tuple(each if isinstance(each, Variant) else load_variant(each) for each in several)
