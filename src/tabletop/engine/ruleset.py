"""What the author of a game writes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeAlias, TypeVar, get_args

from attrs import field, frozen

from tabletop._internal.records import record
from tabletop._internal.text import quote
from tabletop.dice import Roller
from tabletop.dice.audiences import seats_in
from tabletop.engine.invariants import Invariant, Step, StepInvariant
from tabletop.engine.panels.parts import Panel
from tabletop.engine.turn import Procedure, Turn
from tabletop.engine.usercode import FromFile, Origin
from tabletop.engine.view import View
from tabletop.errors import InvalidValue

if TYPE_CHECKING:
    from tabletop.engine.game import Game

S = TypeVar("S")
A = TypeVar("A")
R = TypeVar("R")

AnyInvariant: TypeAlias = Invariant[Any, Any] | StepInvariant[Any, Any]
OutcomeName: TypeAlias = Literal["win", "loss", "draw", "escaped", "done"]
OUTCOMES: tuple[str, ...] = get_args(OutcomeName)


class Bot(Protocol[S, A, R]):
    """A function that picks a legal action. The roller's dice are its own, not the game's."""

    def __call__(self, game: "Game[S, A, R]", state: S, roller: Roller, /) -> A: ...


@record
class Outcome:
    """The result of a game that has ended, for the players or for side a.

    Raises InvalidValue for any other name.
    """

    name: OutcomeName
    detail: str = ""
    winners: tuple[str, ...] = field(default=(), kw_only=True, eq=False, converter=seats_in)
    """The seats that won. Left out, the game finds them from the scores or the sides."""

    def __attrs_post_init__(self) -> None:
        if self.name not in OUTCOMES:
            raise InvalidValue(
                f"An Outcome is named one of {', '.join(OUTCOMES)}, not {quote(self.name)}. "
                "Put your own words in its `detail`, and seats in its `winners`."
            )

    def __str__(self) -> str:
        return f"{self.name}: {self.detail}" if self.detail else self.name


@frozen
class Clock(Generic[A]):
    """A time limit, kept by the front end, which plays `timeout` when it runs out.

    It runs on for as long as one prompt after another carries an equal clock.
    """

    seconds: int
    timeout: A


@frozen
class Prompt(Generic[A]):
    """The question before the player, with a default where passing makes sense."""

    text: str
    default: A | None = None
    clock: Clock[A] | None = None
    topic: str = field(default="", kw_only=True)
    """Names a question that recurs, for a standing answer. Or else its text does, less numbers."""


@frozen
class Term:
    """One entry of a game's glossary: a line of rule text, with the numbers in force.

    Its `section` is that of the rules which holds the `id`, or else `actions` or `terms`.
    """

    section: str
    id: str
    name: str
    text: str

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


@frozen
class FromPanels:
    """The `view` or the `picture` of a ruleset that gives only its `panels`."""

    panels: Callable[[Any, Any], Iterable[Panel]]
    title: str | None = None
    """A picture has one."""

    def __call__(self, state: Any, rules: Any) -> Any:
        return self.draw(tuple(self.panels(state, rules)))

    def draw(self, panels: Sequence[Panel]) -> Any:
        if self.title is None:
            from tabletop.engine.panels.as_text import as_text

            return as_text(panels)
        from tabletop.engine.panels.as_picture import as_picture

        return as_picture(panels, self.title)


@frozen
class _ListFor:
    """A `possible_actions`, with the functions that it was written for."""

    listing: Callable[[Any, Any], Iterable[Any]]
    play: tuple[object, ...]

    def __call__(self, setup: Any, rules: Any) -> Iterable[Any]:
        return self.listing(setup, rules)


@frozen
class NoSetup:
    """The setup of a game that always starts alike."""


def _listed(
    procedures: Sequence[Procedure[..., Any]] | ModuleType,
) -> Sequence[Procedure[..., Any]]:
    if isinstance(procedures, ModuleType):
        return [getattr(procedures, name) for name in procedures.__all__]
    return procedures


@frozen(kw_only=True, eq=False, repr=False)
class Ruleset(FromFile, Generic[S, A, R]):
    """The definition of a game: a rulebook as data and pure functions. `Game(ruleset)` plays it.

    `step` is only ever given a legal action.

    >>> from tabletop import Game, Match
    >>> countdown = Ruleset(
    ...     name="countdown",
    ...     rules=None,
    ...     state=int,
    ...     start=lambda setup, turn: 10,
    ...     legal_actions=lambda left, rules: ["roll"] if left > 0 else [],
    ...     step=lambda left, action, turn: left - turn.d6("the count"),
    ...     outcome=lambda left: None if left > 0 else Outcome("done"),
    ... )
    >>> Match.begin(Game(countdown)).play_out("random").outcome.name
    'done'
    """

    name: str
    rules: R
    state: type[S]
    start: Callable[[Any, Turn[R]], S]
    legal_actions: Callable[[S, R], Iterable[A]]
    step: Callable[[S, A, Turn[R]], S]
    outcome: Callable[[S], Outcome | None]

    title: str = ""
    """What people call it, if not by its name."""
    summary: str = ""
    version: int = 1
    """Move it when behaviour changes. Saves record it."""
    upgrades: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = field(factory=dict)
    """For an earlier version, a function from its saved data to that of the next version."""
    setup: Any = NoSetup()
    """The default setup. Its class is the schema of setup files."""
    actor: Callable[[S], str] | None = None
    seats: Callable[[S], Iterable[str]] | None = None
    """All whom `actor` can name, always in the same order. A game with one seat needs none."""
    scores: Callable[[S, R], Mapping[str, float]] | None = None
    """Each seat's score once the game is over. Every seat then plays for its own."""
    observe: Callable[[S, str | None, R], S] | None = None
    """From `(state, seat, rules)`, the state with what that seat cannot see blanked.

    The seat None is an onlooker. A game without this is taken to have no secrets.
    """
    imagine: Callable[[S, str, Turn[R]], S] | None = None
    """From `(observation, seat, turn)`, a whole state that fits it, drawn at random."""
    is_secret: Callable[[S, A, R], bool] | None = None
    """Whether other seats learn only that a choice was made, and not that it was this action."""
    best_sees_all: bool = False
    """Lets `best` play with every secret in sight, and say so, where it would refuse."""
    prompt: Callable[[S, R], Prompt[A]] | None = None
    panels: Callable[[S, R], Iterable[Panel]] | None = None
    """The position as sheets and boards, from which the view and the picture are drawn."""
    view: Callable[[S, R], View] | None = None
    picture: Callable[[S, R], str] | None = None
    """The position as an SVG document. With no panels either, the view is drawn."""
    concerns: Callable[[S, A, R], str | None] | None = None
    """The id of the tile, token or sheet that an action is about, if not its last words."""
    glossary: Callable[[R], Iterable[Term]] | None = None
    """Rule text for content, actions and other words. A game opens with its `goal`."""
    describe: Callable[[S, A, R], str] | None = None
    """A few words to show beside a legal action, such as its price."""
    journal: Callable[[Iterable[object]], Iterable[str]] | None = None
    """Sums up all the events of a game in a few lines."""
    every_action: Callable[[R], Iterable[A]] | None = None
    """All that a player could ever type, so that an illegal action is told from a typo."""
    possible_actions: Callable[[Any, R], Iterable[A | str]] | None = None
    """From `(setup, rules)`, all that `legal_actions` can ever list, or their texts, in order."""
    objection: Callable[[S, A, R], str | None] | None = None
    """Why an action is not on offer."""
    out_of_reach: Callable[[S, R], Iterable[A]] | None = None
    """Actions to show with their objection, though not on offer, such as what is too dear."""
    read_action: Callable[[S, str, R], A | None] | None = None
    """From `(state, text, rules)`, the action that some other spelling means, legal or not.

    One that is not listed is legal if its attribute `offered_as` is, as for `harder 4`.
    """
    check_rules: Callable[[R], Iterable[str]] | None = None
    """Faults that the annotations on the rules cannot express, each as `path: fault`."""
    check_setup: Callable[[Any, R], Iterable[str]] | None = None
    check_state: Callable[[S, R], Iterable[str]] | None = None
    """Parts of a loaded or amended state that disagree, each as `path: fault`.

    List only what no rule could play on from. Whatever a house rule may break is an invariant.
    """
    read_setup_file: Callable[[Path], Any] | None = None
    """For setup files that are not plain TOML or JSON. It gives data for the setup's class."""
    opposed: Callable[[S], bool] | None = None
    """True when the player to move is on the opposing side, for whom a `win` is a defeat."""
    opponents: Callable[[S], Iterable[str]] | None = None
    """The seats of the opposing side. Two seats need only `opposed`, and this stands for it."""
    fight: "Callable[[S], tuple[Ruleset[Any, Any, R], Any] | None] | None" = None
    """Any fight in progress, as the ruleset that plays it alone and its state there."""
    settle: Callable[[S, S, Turn[R], bool], S] | None = None
    """From `(before, after, turn, ends_turn)`, the state with a variant's change made to count.

    What fell between the two states falls by the book, once. With `ends_turn`, the turn is spent.
    """
    turn_is_open: Callable[[S], bool] | None = None
    """Whether the seat that decides could spend a turn now. Without it, one always can."""
    shortcut: Callable[[Any, R], Mapping[str, float] | None] | None = None
    """A setup's exact outcome chances under any bot, if it can give them without `step`."""
    forgettable: Callable[[S, R], Mapping[str, Any]] | None = None
    """Values that no longer bear on the outcome, by path, each with one value to stand for all.

    Exact analysis merges the states that differ only in these, unless a variant has code.
    """
    measures: Mapping[str, Callable[[S], float]] = field(factory=dict)
    """Numbers of a final state that a comparison should show, the most telling first."""
    tallies: Mapping[str, Callable[[Step[S, R]], Iterable[str | int]]] = field(factory=dict)
    """Counts for a report, such as deaths by cause: each gives the keys to count for one step."""
    bots: Mapping[str, Bot[S, A, R]] = field(factory=dict)
    invariants: Sequence[AnyInvariant] = ()
    procedures: Sequence[Procedure[..., Any]] = field(default=(), converter=_listed)
    """The procedures, or a module that lists them in its `__all__`."""
    effects: Mapping[str, Callable[..., Any]] = field(factory=dict)
    """One-off effects, which content names by id and rule code finds in `turn.effects`."""
    origin: Origin | None = None

    def __attrs_post_init__(self) -> None:
        for part, title in (("view", None), ("picture", self.name)):
            if isinstance(getattr(self, part), FromPanels | None):
                object.__setattr__(self, part, self.panels and FromPanels(self.panels, title))
        play, listing = (self.start, self.legal_actions, self.step), self.possible_actions
        if not isinstance(listing, _ListFor):
            object.__setattr__(self, "possible_actions", listing and _ListFor(listing, play))
        elif listing.play != play:  # It was inherited through `evolve`, and may be out of date.
            object.__setattr__(self, "possible_actions", None)
        if (self.imagine or self.is_secret) and not self.observe:
            raise InvalidValue(
                f"{self.name} has `imagine` or `is_secret`, and so needs `observe` to say what "
                "each seat can see."
            )

    def __repr__(self) -> str:
        return f"<ruleset {self.name}>"
