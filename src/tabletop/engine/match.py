"""One game being played: where it stands, and how it got there."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from attrs import evolve, field, frozen

from tabletop._internal.text import quote
from tabletop.dice import NeedRoll, Scripted, Seeded
from tabletop.dice.audiences import joined
from tabletop.engine.bots import STEP_LIMIT, Bots, BySeat, ask, bot_roller, bot_seed
from tabletop.engine.game import Game
from tabletop.engine.history import Amended, Entry, Log, Played, Reseeded
from tabletop.engine.invariants import BrokenInvariant, Invariant
from tabletop.engine.memories import base_of, with_memories
from tabletop.engine.ruleset import Bot, Outcome
from tabletop.engine.seen import Seen
from tabletop.engine.variants import Variants, load_variants
from tabletop.errors import HistoryError, IllegalAction, InvalidValue, OutOfTurn

S = TypeVar("S")
A = TypeVar("A")
R = TypeVar("R")


@frozen
class Opening:
    """All that a match began with."""

    game: Game[Any, Any, Any]
    setup: Any
    dice: Seeded | Scripted


@frozen(repr=False)
class Match(Generic[S, A, R]):
    """One game being played: its state, dice and history, and the `events` of its latest step.

    It is immutable, so each move gives the next Match.

    >>> from tabletop import miru
    >>> match = Match.begin(miru.game(), seed=7).play("start E12")
    >>> match.state.day, match.undo().state.day
    (1, 0)
    """

    game: Game[S, A, R]
    state: S
    events: tuple[object, ...] = field(eq=False)
    dice: Seeded | Scripted
    history: tuple[Entry, ...]
    opening: Opening

    @classmethod
    def begin(
        cls,
        game: Game[S, A, R],
        *,
        seed: int | None = None,
        dice: Seeded | Scripted | None = None,
        setup: Any = None,
    ) -> "Match[S, A, R]":
        """Start a game. With neither `seed` nor `dice`, the seed is picked at random.

        Raises SetupError if the setup does not fit.
        """
        if dice is None:
            dice = Seeded.random() if seed is None else Seeded(seed)
        elif seed is not None:
            raise InvalidValue("Give a match a seed or dice, not both.")
        opening = Opening(game, game.read_setup(setup), dice)
        return cls(game, *game.start(dice, setup=opening.setup), (), opening)

    @property
    def legal_actions(self) -> tuple[A, ...]:
        return self.game.legal_actions(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    @property
    def actor(self) -> str | None:
        """The seat whose decision it is, or None once the game is over."""
        return self.game.actor(self.state) if self.legal_actions else None

    @property
    def decision(self) -> int:
        """The number of the decision now open, for `play(at=...)`."""
        return _log_of(self).length

    def play(
        self,
        action: A | str,
        *,
        by: str | None = None,
        at: int | None = None,
        faces: Iterable[int] | None = None,
    ) -> "Match[S, A, R]":
        """Take an action, or its text. Raises IllegalAction if it is not on offer.

        `by` and `at` refuse the wrong seat and a stale command, with OutOfTurn. `faces` are real
        dice for this step alone; too few raise NeedRoll.
        """
        if at is not None and at != self.decision:
            raise OutOfTurn(f"That was for decision {at}, but the game is at {self.decision}.")
        if by is not None and self.legal_actions and by != (actor := self.game.actor(self.state)):
            raise OutOfTurn(f"It is for {quote(actor)} to decide, not {quote(by)}.")
        chosen = self.game.parse_action(self.state, action) if isinstance(action, str) else action
        if faces is None:
            state, events, dice = self.game.step(self.state, chosen, self.dice)
            entry = Played(str(chosen))
        else:
            script = Scripted(faces)
            state, events, spare = self.game.step(self.state, chosen, script)
            if spare.faces:
                raise InvalidValue(f"The step did not need the last {len(spare.faces)} faces.")
            dice, entry = self.dice, Played(str(chosen), script.faces)
        return Match(self.game, state, events, dice, _followed_by(self, entry), self.opening)

    def play_forced(self, *, limit: int = 100) -> "Match[S, A, R]":
        """Play on while only one action is legal, for at most `limit` decisions.

        The `events` of the result are this match's, and then those of each forced step.
        """
        match, steps = self, [self.events]
        while len(match.legal_actions) == 1 and match.decision < self.decision + limit:
            match = match.play(match.legal_actions[0])
            steps.append(match.events)
        return evolve(match, events=joined(steps))

    def seen_by(self, seat: str | None) -> "Seen[S, A]":
        """All that one seat may know, or an onlooker for None. Raises UnknownName for no seat."""
        return Seen(self, seat)

    def ask(self, bot: Bots[S, A, R]) -> A:
        """What a bot would do now, given only what its seat can see.

        The same match always gets the same answer. Raises UnknownName for an unknown bot or seat.
        """
        if not self.legal_actions:
            raise IllegalAction("The game is over.")
        roller = bot_roller(bot_seed(self.opening.dice), self.decision)
        return ask(self.game, self._bot(bot), self.state, roller)

    def play_out(self, bot: Bots[S, A, R], *, limit: int = STEP_LIMIT) -> "Match[S, A, R]":
        """Let a bot play to the end, or for `limit` decisions; then `outcome` is still None.

        Given a dict of bots by seat, it also stops where a seat with none must decide.
        """
        choose, match = self._bot(bot), self
        while match.legal_actions and match.decision < self.decision + limit:
            if isinstance(choose, BySeat) and not choose.of(match.game.actor(match.state)):
                break
            match = match.play(match.ask(choose))
        return match

    def _bot(self, bot: Bots[S, A, R]) -> Bot[S, A, R]:
        found = self.game.bot(bot)
        if found is not bot and isinstance(found, BySeat):
            found.check(self.game.seats(self.state))
        return found

    def amend(
        self,
        *,
        state: S | None = None,
        variant: Variants = None,
        memories: Mapping[str, Any] | None = None,
        note: str = "",
    ) -> "Match[S, A, R]":
        """As referee, correct the position or some `memories`, or add house rules.

        Raises BrokenInvariant if an invariant would not hold, InvalidValue for a state that could
        not be saved and loaded, and VariantError for a variant that does not fit.
        """
        from tabletop.engine.states import check_state, read_state, write_state

        added = load_variants(variant)
        if state is None and not added and not memories:
            raise InvalidValue("An amendment needs a state, a variant or memories.")
        game = self.game.with_variant(added)
        given = self.state if state is None else state
        after = with_memories(given, game.memories, self.state, memories)
        if not isinstance(base_of(after), game.ruleset.state):
            raise InvalidValue(f"{quote(state)} is not a state of {game.name}.")
        # What could not be saved and loaded again must not get in.
        after = read_state(write_state(after), game, InvalidValue)
        check_state(after, game, InvalidValue)
        if broken := list(_broken(game, after)):
            raise BrokenInvariant(broken)
        entry = Amended(None if state is None and not memories else after, added, note)
        return Match(game, after, (entry,), self.dice, _followed_by(self, entry), self.opening)

    def undo(self, count: int = 1, *, seed: int | None = None) -> "Match[S, A, R]":
        """Take back decisions or amendments. A `seed` gives new dice from there on.

        Raises HistoryError if there are too few, or the history no longer leads here.
        """
        places = [n for n, entry in enumerate(self.history) if not isinstance(entry, Reseeded)]
        if not 1 <= count <= len(places):
            raise HistoryError(f"Cannot undo {count}: the history holds {len(places)}.")
        [match] = [past for past in self.replay() if past.decision == places[-count]]
        return match if seed is None else match._follow(Reseeded(seed))

    def replay(self) -> Iterator["Match[S, A, R]"]:
        """The match at its start and after each entry of its history.

        Raises HistoryError where the history, under today's rules, no longer leads here.
        """
        lost = "The history no longer leads to this position, though play can go on from it"
        game, setup, dice = self.opening.game, self.opening.setup, self.opening.dice
        place = 0
        try:
            match = Match.begin(game, dice=dice, setup=setup)
            yield match
            for entry in self.history:
                place += 1
                match = match._follow(entry)
                yield match
        except (IllegalAction, NeedRoll, InvalidValue, BrokenInvariant) as error:
            raise HistoryError(f"{lost}. At decision {place}: {error}") from error
        if match.state != self.state:
            raise HistoryError(f"{lost}. The rules or the save have changed since.")

    def journal(self) -> tuple[str, ...]:
        """The game so far in a few lines, if its ruleset keeps a journal."""
        write = self.game.ruleset.journal
        events = (event for match in self.replay() for event in match.events)
        return tuple(write(events)) if write else ()

    def _follow(self, entry: Entry) -> "Match[S, A, R]":
        match entry:
            case Played(action, faces):
                return self.play(action, faces=faces)
            case Reseeded(seed):
                return evolve(self, events=(), dice=Seeded(seed), history=_followed_by(self, entry))
            case Amended(state, variants, note):
                return self.amend(state=state, variant=variants, note=note)

    def _repr_svg_(self) -> str:
        return self.game.svg(self.state)

    def __repr__(self) -> str:
        return f"<match of {self.game.name} at decision {self.decision}>"


# To users `history` is a field with a tuple. Its slot holds a Log, which grows without a copy.
_SLOT = vars(Match)["history"]
_log_of: Callable[[Match[Any, Any, Any]], Log[Entry]] = _SLOT.__get__
Match.history = property(  # type: ignore[assignment]
    lambda match: _log_of(match).entries(),
    lambda match, given: _SLOT.__set__(match, given if isinstance(given, Log) else Log(given)),
)


def _followed_by(match: Match[Any, Any, Any], entry: Entry) -> Any:
    return _log_of(match).plus(entry)


def _broken(game: Game[S, Any, Any], state: S) -> Iterator[str]:
    for invariant in game.invariants:
        if isinstance(invariant, Invariant):
            applies = invariant.when is None or invariant.when(state, game.rules)
            if applies and not invariant.holds(state, game.rules):
                yield invariant.name
    if bool(game.legal_actions(state)) == (game.outcome(state) is not None):
        yield "there are legal actions exactly until the game is over"
