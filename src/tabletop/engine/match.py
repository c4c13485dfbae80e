"""One game being played: where it stands, and how it got there."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from attrs import evolve, field, frozen

from tabletop._internal.text import quote
from tabletop.dice import NeedRoll, Scripted, Seeded
from tabletop.dice.audiences import joined
from tabletop.dice.sources import seeded_or_random
from tabletop.engine import answers
from tabletop.engine.answers import NO_ANSWERS, Answers
from tabletop.engine.bots import STEP_LIMIT, Bots, BySeat, ask, bot_roller, bot_seed
from tabletop.engine.game import Game
from tabletop.engine.history import Amended, Entry, Log, Played, Reseeded
from tabletop.engine.invariants import BrokenInvariant, Invariant
from tabletop.engine.memories import base_of, memories_of, with_memories
from tabletop.engine.reading import is_among
from tabletop.engine.ruleset import Bot, Outcome
from tabletop.engine.seen import Seen
from tabletop.engine.variants import Variants, load_variants
from tabletop.errors import HistoryError, IllegalAction, InvalidValue, OutOfTurn
from tabletop.stats import Gauge

S = TypeVar("S")
A = TypeVar("A")
R = TypeVar("R")


MAX_REPEATS = 1_000


def check_repeats(times: int) -> None:
    if not 1 <= times <= MAX_REPEATS:
        raise InvalidValue(f"An action is repeated from 1 to {MAX_REPEATS:,} times, not {times:,}.")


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
    answers: Answers = field(default=NO_ANSWERS, kw_only=True, eq=False)
    """The standing answers, by seat and topic. They are saved, but are no part of the history."""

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
            dice = seeded_or_random(seed)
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
        self._check_turn(by, at)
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
        history = _followed_by(self, entry)
        return Match(self.game, state, events, dice, history, self.opening, answers=self.answers)

    def _check_turn(self, by: str | None, at: int | None) -> None:
        if at is not None and at != self.decision:
            raise OutOfTurn(f"That was for decision {at}, but the game is at {self.decision}.")
        if by is not None and self.legal_actions and by != (actor := self.game.actor(self.state)):
            raise OutOfTurn(f"It is for {quote(actor)} to decide, not {quote(by)}.")

    def play_forced(self, *, limit: int = 100) -> "Match[S, A, R]":
        """Play on while one action alone is legal or an answer stands, for up to `limit` decisions.

        The `events` of the result are this match's, and then those of each forced step.
        """
        match, steps = self, [self.events]
        while len(steps) <= limit and (action := match._unasked()) is not None:
            match = match.play(action)
            steps.append(match.events)
        return evolve(match, events=joined(steps))

    def repeat(self, action: A | str, times: int) -> "Match[S, A, R]":
        """Take an action up to that many times, with forced steps between, and all their events.

        It stops at a choice that lacks the action, or is for another seat or on another topic.
        Raises IllegalAction if it is not on offer now, and InvalidValue past 1,000 times.
        """
        check_repeats(times)
        chosen = self.game.parse_action(self.state, action) if isinstance(action, str) else action
        match, asked = self.play(chosen), answers.question(self.game, self.state)
        steps, left = [match.events], times - 1
        while left and len(steps) < 10 * MAX_REPEATS:
            if match._offers_again(chosen, asked):
                match, left = match.play(chosen), left - 1
            elif (unasked := match._unasked()) is not None:
                match = match.play(unasked)
            else:
                break
            steps.append(match.events)
        return evolve(match, events=joined(steps))

    def _offers_again(self, action: A, asked: object) -> bool:
        is_same = answers.question(self.game, self.state) == asked
        return is_same and is_among(action, self.legal_actions)

    def always(self, action: A | str | None = None) -> "Match[S, A, R]":
        """Give a standing answer to the open question, for this seat. None stands for its default.

        `play_forced` then takes it whenever that question comes up and it is legal. Raises
        IllegalAction if it is not on offer now, and InvalidValue for None without a default.
        """
        if action is not None or not self.legal_actions:
            action = self.game.parse_action(self.state, str(action))
        return evolve(self, answers=answers.given(self.answers, self.game, self.state, action))

    def ask_again(self, topic: str | None = None) -> "Match[S, A, R]":
        """Take back the standing answers on one topic, or all of them."""
        return evolve(self, answers=answers.without(self.answers, topic))

    def _unasked(self) -> A | None:
        legal = self.legal_actions
        return (
            legal[0] if len(legal) == 1 else answers.standing(self.answers, self.game, self.state)
        )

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
        values: Mapping[str, int | Gauge] | None = None,
        note: str = "",
    ) -> "Match[S, A, R]":
        """As referee, correct the position or some `memories`, or add house rules.

        `values` sets gauges and other numbers by enough words of their names, as `{"Ash hp": 5}`,
        and the game then settles, so that a kill counts. An unknown name raises UnknownName.
        Raises BrokenInvariant if an invariant would not hold, InvalidValue for a state that could
        not be saved and loaded, and VariantError for a variant that does not fit.
        """
        from tabletop.engine.states import check_state, read_state, write_state

        added = load_variants(variant)
        events: tuple[object, ...] = ()
        if values:
            state, events = self._with_values(self.state if state is None else state, values)
        if state is None and not added and not memories:
            raise InvalidValue("An amendment needs a state, a variant or memories, or values.")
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
        history, events = _followed_by(self, entry), joined([(entry,), events])
        return evolve(self, game=game, state=after, events=events, history=history)

    def _with_values(
        self, before: S, values: Mapping[str, int | Gauge]
    ) -> tuple[S, tuple[object, ...]]:
        """Settling has dice of its own, since the amendment keeps only where they led."""
        from tabletop.engine.numbers import with_values

        game, after = self.game, with_values(before, values)
        if not (settle := game.ruleset.settle) or not self.legal_actions:
            return after, ()
        dice = Seeded(bot_seed(self.opening.dice)).fork(self.decision)
        turn = game.turn(dice, memories=memories_of(after))
        settled = settle(base_of(before), base_of(after), turn, False)
        return with_memories(settled, game.memories, changes=turn.memories), turn._told()

    def undo(self, count: int = 1, *, seed: int | None = None) -> "Match[S, A, R]":
        """Take back decisions or amendments. A `seed` gives new dice from there on.

        Raises HistoryError if there are too few, or the history no longer leads here.
        """
        places = [n for n, entry in enumerate(self.history) if not isinstance(entry, Reseeded)]
        if not 1 <= count <= len(places):
            raise HistoryError(f"Cannot undo {count}: the history holds {len(places)}.")
        [match] = [past for past in self.replay() if past.decision == places[-count]]
        match = evolve(match, answers=self.answers)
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
