"""A ruleset with its rules bound."""

import copy
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from attrs import evolve

from tabletop._internal.files import StrPath, read_data, write_data
from tabletop._internal.text import find, id_among, quote, suggest
from tabletop.dice import Dice
from tabletop.engine import bots, commands, glossary, possible, reading, results
from tabletop.engine.binding import Binding, bind
from tabletop.engine.bots import Bots
from tabletop.engine.extension import Extension, may_run_variant_code
from tabletop.engine.functions import GetActions, GetGame, GetOutcome, Start, TakeStep
from tabletop.engine.memories import in_words, memories_of, with_memories
from tabletop.engine.overlaps import Overlap, find_overlaps
from tabletop.engine.panels.parts import Panel, Sheet, ids_in
from tabletop.engine.ruleset import AnyInvariant, Bot, FromPanels, Outcome, Prompt, Ruleset, Term
from tabletop.engine.turn import Memory, Turn
from tabletop.engine.variants import Variant, Variants, load_variants
from tabletop.engine.view import View
from tabletop.errors import InvalidValue, SetupError, UnknownName
from tabletop.frozen import FrozenMap
from tabletop.svg import Svg

S = TypeVar("S")
A = TypeVar("A")
R = TypeVar("R")
D = TypeVar("D", bound=Dice)

_NOTHING: Any = object()


def _is_as_good(given: object, checked: object) -> bool:
    """A dict equals the FrozenMap read from it, but cannot be hashed and may yet be changed."""
    try:
        return given == checked and hash(given) == hash(checked)
    except TypeError:
        return False


class Game(Generic[S, A, R]):
    """A ruleset ready to play: its pure functions, under the book's rules or any variants.

    It holds no position. `start` and `step` give states, and a Match keeps one with its history.
    Raises VariantError if a variant does not fit the ruleset.

    >>> from tabletop import Seeded, miru
    >>> game = Game(miru.RULESET)
    >>> state, events, dice = game.start(Seeded(7))
    >>> state, events, dice = game.step(state, game.parse_action(state, "start E12"), dice)
    >>> state.day, game.outcome(state)
    (1, None)
    """

    def __init__(self, ruleset: Ruleset[S, A, R], variant: Variants = None) -> None:
        self._ruleset = ruleset
        variants = load_variants(variant)
        self._take(variants, bind(ruleset, variants))

    def _take(self, variants: tuple[Variant, ...], bound: Binding) -> None:
        ruleset, self._variants, self._bound = self._ruleset, variants, bound
        self._rules: R = bound.rules
        self._code: Ruleset[S, A, R] = Extension(ruleset, bound).extended()
        # `step` checks the action against what `legal_actions` has nearly always just worked out.
        self._offered: tuple[S, tuple[A, ...]] = (_NOTHING, ())
        self._checked_setup = _NOTHING if self._variants else ruleset.setup

    @property
    def name(self) -> str:
        return self._ruleset.name

    @property
    def ruleset(self) -> Ruleset[S, A, R]:
        return self._ruleset

    @property
    def rules(self) -> R:
        return self._rules

    @property
    def variants(self) -> tuple[Variant, ...]:
        return self._variants

    @property
    def has_code(self) -> bool:
        """Whether any variant in force is more than data."""
        return any(variant.has_code for variant in self._variants)

    @property
    def memories(self) -> tuple[Memory[Any], ...]:
        return tuple(self._bound.memories.values())

    @property
    def invariants(self) -> tuple[AnyInvariant, ...]:
        kept = {i.name: i for i in self._code.invariants if i.name not in self._bound.dropped}
        return tuple((kept | self._bound.invariants).values())

    @property
    def left_out(self) -> tuple[str, ...]:
        """In a fight, the parts of its variants that are for the whole game and do not apply."""
        return tuple(self._bound.left_out)

    @property
    def default_bot(self) -> str:
        """The ruleset's own bot that gets furthest: `careful`, or else the last that it lists."""
        return "careful" if "careful" in self.bots else list(self.bots)[-1]

    @property
    def bots(self) -> Mapping[str, Bot[S, A, R]]:
        return {"random": bots.random, **self._code.bots}

    def functions(
        self,
    ) -> tuple[GetGame[S, A, R], Start[S], GetActions[S, A], TakeStep[S, A], GetOutcome[S]]:
        """`game, start, legal_actions, step, outcome`, for a ruleset's module to offer."""
        return self.with_variant, self.start, self.legal_actions, self.step, self.outcome

    def with_variant(self, variant: Variants = None) -> "Game[S, A, R]":
        """The game under any further house rules: a Variant, a file, or a list of them.

        Raises VariantError if one does not fit, and FileError if one cannot be read.
        """
        if not (added := load_variants(variant)):
            return self
        game: Game[S, A, R] = object.__new__(Game)
        game._ruleset = self._ruleset
        game._take((*self._variants, *added), bind(self._ruleset, added, self._bound))
        return game

    def overlaps(self) -> tuple[Overlap, ...]:
        """Each place where one of its variants changes what an earlier one changed."""
        return tuple(find_overlaps(self._variants, self._bound.found))

    @cached_property
    def unextended(self) -> "Game[S, A, R]":
        """This game without its variants' actions and memories, as the ruleset's bots know it."""
        return self._played_by(self._ruleset)

    def _played_by(self, code: Ruleset[S, A, R]) -> "Game[S, A, R]":
        game = copy.copy(self)
        game._code, game._offered = code, (_NOTHING, ())
        return game

    def turn(self, dice: Dice, *, memories: Mapping[str, Any] | None = None) -> Turn[R]:
        """A Turn under these rules, for calling a game's procedures from your own code.

        The variants' memories begin afresh, unless you pass on an earlier turn's `memories`.
        """
        turn = Turn(dice, self._rules, self._bound.overrides, self._bound.effects)
        if self._bound.memories or memories:
            first = {name: memory.initial for name, memory in self._bound.memories.items()}
            given = {id_among(name, first, "memory"): v for name, v in (memories or {}).items()}
            turn.memories = FrozenMap(first | given)
        return turn

    def start(self, dice: D, *, setup: Any = None) -> tuple[S, tuple[object, ...], D]:
        """The first state, the events on the way to it, and the dice advanced.

        Raises SetupError if the setup does not fit.
        """
        turn = self.turn(dice)
        state = self._code.start(self.read_setup(setup), turn)
        return state, turn._told(), turn.dice  # type: ignore[return-value]

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """What may be done now. It is empty exactly when the game is over."""
        last, actions = self._offered
        if last is not state:
            actions = tuple(self._code.legal_actions(state, self._rules))
            self._offered = (state, actions)
        return actions

    def step(self, state: S, action: A, dice: D) -> tuple[S, tuple[object, ...], D]:
        """The next state, the events in order, and the dice advanced.

        Raises IllegalAction for an action that is not on offer.
        """
        last, offered = self._offered
        if last is not state:
            offered = self.legal_actions(state)
        for each in offered:  # Nearly always it is one of these very objects, which spares `==`.
            if each is action:
                break
        else:
            if not reading.is_among(action, offered):
                raise reading.refusal(self, state, action)
        turn = Turn(dice, self._rules, self._bound.overrides, self._bound.effects)
        state = self._code.step(state, action, turn)
        events = turn._told() if turn._audiences else tuple(turn.events)
        return state, events, turn.dice  # type: ignore[return-value]

    def outcome(self, state: S) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        found = self._code.outcome(state)
        return found and results.with_winners(self, state, found)

    def scores(self, state: S) -> dict[str, float]:
        """Each seat's score at the end. If the game gives none, 1 for a win and -1 for a loss.

        Raises InvalidValue before the end, or if the game does not say who is on which side.
        """
        return results.scores(self, state)

    def actor(self, state: S) -> str:
        """The seat whose decision it is."""
        return self._code.actor(state) if self._code.actor else "player"

    def seats(self, state: S) -> tuple[str, ...]:
        """Every seat in this game, for a host to give to players."""
        return tuple(self._code.seats(state)) if self._code.seats else (self.actor(state),)

    def is_opposed(self, state: S) -> bool:
        """True when the player to move is on the opposing side."""
        if self._code.opposed:
            return bool(self._code.opposed(state))
        return bool(self._code.opponents and self.actor(state) in self._code.opponents(state))

    @cached_property
    def _opposed_place(self) -> int:
        return results.opposed_place(Game(self._ruleset))

    @property
    def has_secrets(self) -> bool:
        """Whether its ruleset declares any, by `observe`. If not, every seat sees everything."""
        return self._ruleset.observe is not None

    def observe(self, state: S, seat: str | None) -> S:
        """The state as that seat sees it, or an onlooker for None. It is not fit for `step`."""
        return self._code.observe(state, seat, self._rules) if self._code.observe else state

    def imagine(self, seen: S, seat: str, dice: Dice) -> S:
        """A whole state, drawn at random, that looks so to the seat.

        Raises InvalidValue if the game has secrets, and its ruleset no `imagine`.
        """
        if self._code.imagine:
            turn = self.turn(dice, memories=memories_of(seen))
            return self._code.imagine(seen, seat, turn)
        if self.has_secrets:
            raise InvalidValue(f"To look ahead in {self.name}, give its ruleset an `imagine`.")
        return seen

    def is_secret(self, state: S, action: A) -> bool:
        """Whether other seats learn only that a choice was made, and not that it was this one."""
        return bool(self._code.is_secret and self._code.is_secret(state, action, self._rules))

    def fight(self, state: S) -> "tuple[Game[Any, Any, R], Any] | None":
        """Any fight in progress, as a game of its own under the same house rules, and its state."""
        found = self._code.fight and self._code.fight(state)
        if not found:
            return None
        game = Game(found[0], [evolve(variant, game=self.name) for variant in self._variants])
        return game, with_memories(found[1], game.memories, state)

    def prompt(self, state: S) -> Prompt[A]:
        """The question before the player."""
        return self._code.prompt(state, self._rules) if self._code.prompt else Prompt("What now?")

    def panels(self, state: S) -> tuple[Panel, ...]:
        """The position as sheets and boards. For a game that has none, its view is one sheet."""
        if not self._code.panels:
            return (Sheet("", notes=str(self.view(state)).splitlines()),)
        shown = {each.label: in_words(each.get(state)) for each in self.memories if each.label}
        remembered = [Sheet("House rules", stats=shown, colour="yellow")] if shown else []
        return (*self._code.panels(state, self._rules), *remembered)

    def view(self, state: S) -> View:
        """The position as styled text."""
        if isinstance(drawer := self._ruleset.view, FromPanels):
            return cast(View, drawer.draw(self.panels(state)))
        return self._code.view(state, self._rules) if self._code.view else View.of(str(state))

    def svg(self, state: S) -> Svg:
        """A picture of the position: the game's own, or its panels, or else its view."""
        if isinstance(drawer := self._ruleset.picture, FromPanels):
            return Svg(drawer.draw(self.panels(state)))
        draw = self._code.picture
        return Svg(draw(state, self._rules)) if draw else self.view(state).svg(self.name)

    def concerns(self, state: S, actions: Iterable[A]) -> dict[A, str]:
        """For each action that is about one, the id of a tile, a token or a sheet."""
        return self._concerns(state, actions, self.panels(state))

    def _concerns(self, state: S, actions: Iterable[A], panels: Iterable[Panel]) -> dict[A, str]:
        ids, own = set(ids_in(panels)), self._code.concerns
        found = {
            a: (own and own(state, a, self._rules)) or commands.ending(str(a), ids) for a in actions
        }
        return {action: id for action, id in found.items() if id}

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """The glossary under the rules in force, with a plain entry for any id that it lacks."""
        return glossary.terms(self)

    def explain(self, term: str) -> str:
        """The rule text for an id, a name or an action, with the numbers in force.

        Raises UnknownName if the game has no such term.
        """
        return glossary.explain(self, term)

    def out_of_reach(self, state: S) -> dict[A, str]:
        """Actions that a player should know of, though not on offer, each with the reason."""
        legal, listing = self.legal_actions(state), self._code.out_of_reach
        actions = listing(state, self._rules) if listing and legal else ()
        return {each: reading.reason(self, state, each) for each in actions if each not in legal}

    def describe(self, state: S, action: A) -> str:
        """A few words on a legal action, or none.

        A hint of the book's goes by the numbers, so it says when a variant's code may have a say.
        """
        hint = self._code.describe(state, action, self._rules) if self._code.describe else ""
        if hint and may_run_variant_code(self._ruleset, self._bound, state, action):
            return f"{hint} (before house rules)"
        return hint

    def every_action(self) -> tuple[A, ...]:
        """The actions that the game can ever offer, if its ruleset lists them."""
        return tuple(self._code.every_action(self._rules)) if self._code.every_action else ()

    def possible_actions(self, setup: Any = None) -> tuple[str, ...]:
        """The text of each action that a game from that setup can offer, in a fixed order.

        Raises InvalidValue if the ruleset, or a variant's targeted action, gives no such list.
        """
        if gaps := list(possible.gaps(self)):
            raise InvalidValue(" ".join(gaps))
        return possible.listed(self, self.read_setup(setup))

    def parse_action(self, state: S, text: str) -> A:
        """The legal action that the text spells, or that alone has all its words.

        Raises UnreadableAction, AmbiguousAction or, if it is not on offer, IllegalAction.
        """
        return reading.parse(self, state, text)

    def bot(self, bot: Bots[S, A, R]) -> Bot[S, A, R]:
        """The bot of that name, or else UnknownName. A function is handed back as it is.

        A dict gives a bot for each seat, and the game's default one for those that it leaves out.
        """
        if callable(bot):
            return bot
        if isinstance(bot, Mapping):
            seated = {seat: self.bot(each) for seat, each in bot.items()}
            return bots.BySeat(seated, self.bot(self.default_bot))
        if (name := find(bot, self.bots)) is None:
            advice = suggest(bot, self.bots)
            if bot in ("best", "search"):
                advice = f"Outside `tabletop.analysis`, pass `analysis.{bot.title()}()`."
            raise UnknownName(f"{self.name} has no bot {quote(bot)}. {advice}")
        return self.bots[name]

    def ids(self, section: str) -> Iterable[str]:
        """The ids in one section of the rules in force."""
        return self._bound.effects if section == "effects" else getattr(self._rules, section)

    def read_setup(self, setup: Any = None) -> Any:
        """A checked setup, from the game's own class, a mapping, or a TOML or JSON file.

        Raises SetupError if it does not fit, and FileError if the file cannot be read.
        """
        setup = self._ruleset.setup if setup is None else setup
        if setup is self._checked_setup:
            return setup
        from tabletop.engine import codec

        is_file = isinstance(setup, str | os.PathLike)
        source = os.fspath(setup) if is_file else "setup"
        read_file = self._ruleset.read_setup_file or read_data
        data = codec.write(read_file(Path(setup)) if is_file else setup)
        try:
            checked = codec.read(data, type(self._ruleset.setup), self.ids)
        except codec.Faults as error:
            raise SetupError(source, error.lines) from None
        check = self._ruleset.check_setup
        if check and (problems := list(check(checked, self._rules))):
            raise SetupError(source, problems)
        # Not read back from the attribute, which another thread may have set by then.
        self._checked_setup = checked = setup if _is_as_good(setup, checked) else checked
        return checked

    def save_setup(self, setup: Any, path: StrPath) -> None:
        """Check a setup and write it as TOML or, if the name ends in .json, as JSON."""
        from tabletop.engine import codec

        write_data(path, codec.write(self.read_setup(setup)))

    def _offered_unless_forbidden(self, state: S) -> tuple[A, ...]:
        return Extension(self._ruleset, self._bound).offered(state, self._rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self.name, tuple(variant.name for variant in self._variants)))

    def _key(self) -> tuple[object, ...]:
        variants = [
            (v.name, v.has_code, v.params if v.has_code else v.forbid) for v in self._variants
        ]
        return self.name, self._ruleset.version, self._rules, variants

    def __copy__(self) -> "Game[S, A, R]":
        game = object.__new__(type(self))
        vars(game).update(vars(self))
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._ruleset, self._variants)

    def __repr__(self) -> str:
        return f"<game {' + '.join([self.name, *(variant.name for variant in self._variants)])}>"
