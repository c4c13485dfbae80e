"""What every game must keep to, and its own invariants, checked one step at a time."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from tabletop._internal.text import quote
from tabletop.dice import NeedRoll, Rolled, Scripted, Seeded
from tabletop.dice.readings import Faces
from tabletop.engine import possible, saves
from tabletop.engine.bots import bot_seed
from tabletop.engine.invariants import Invariant, Step
from tabletop.engine.results import UnknownSides
from tabletop.engine.ruleset import AnyInvariant
from tabletop.engine.saves import AnyMatch
from tabletop.engine.states import check_state, read_state, write_state
from tabletop.errors import IllegalAction, SaveError, TabletopError
from tabletop.testing.leaks import Leak, Leaks
from tabletop.testing.purity import REPEATS, impurity, use_of_random

ACCEPTED = "legal actions are accepted"
NO_DEAD_END = "there is no dead end"
PURE = "a step is pure and deterministic"
SHOWN = "the position can be shown"
POSSIBLE = "legal actions are among the possible ones"

_LOOKS_FOR_LEAKS = 20


class Violation(TabletopError):
    """`name` says which rule broke. `match` is as far as the game got, if it started."""

    def __init__(self, name: str, detail: str, match: AnyMatch | None) -> None:
        super().__init__(f"{name}: {detail}" if detail else name)
        self.name = name
        self.detail = detail
        self.match = match


class rule:
    """Within it, an exception or a false `require(condition, detail)` violates the named rule."""

    __slots__ = ("_match", "_name")

    def __init__(self, name: str, match: AnyMatch | None) -> None:
        self._name, self._match = name, match

    def _require(self, condition: object, detail: str = "") -> None:
        if not condition:
            raise Violation(self._name, detail, self._match)

    def __enter__(self) -> Callable[..., None]:
        return self._require

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, Violation):
            detail = f"It raised {type(error).__name__}: {error}"
            raise Violation(self._name, detail, self._match) from error


class Made(NamedTuple):
    """What came of a step that has just been made once, and whether that state is an old one."""

    state: Any
    events: tuple[object, ...]
    is_known: bool


def _blame_impurity(call: Callable[[], AnyMatch], violation: Violation, repeats: int) -> None:
    """An impure step breaks other rules by chance, so that is the fault to name."""
    if how := impurity(call, repeats):
        raise Violation(PURE, how, violation.match) from None


class Checker:
    """Plays moves, and raises Violation at the first thing that is wrong."""

    def __init__(self, invariants: Iterable[AnyInvariant]) -> None:
        self.invariants = tuple(invariants)
        self._applied: Counter[str] = Counter()
        self.is_thorough = False
        """Whether leaks are sought even in a step that has been made many times."""
        self.repeats = REPEATS
        """How often a step that breaks a rule is made again, to see whether it is impure."""
        self._looks: Counter[int] = Counter()
        self._possible: tuple[object, frozenset[str], set[Any]] = (self, frozenset(), set())
        """The latest setup, its possible actions, and the legal ones already looked up."""

    def tally(self) -> dict[str, int]:
        """How often each invariant has applied."""
        return {each.name: self._applied[each.name] for each in self.invariants}

    def begin(self, start: Callable[[], AnyMatch]) -> AnyMatch:
        try:
            match = self._made_twice(start, "the game starts", None)
            self._judge(match, None)
        except Violation as violation:
            _blame_impurity(start, violation, self.repeats)
            raise
        if match.game.has_secrets and self._is_worth_a_look((match.opening.setup, match.state)):
            with self._leaks(match) as leaks:
                leaks.in_opening(match.opening.setup, match.opening.dice)
        return match

    def play(
        self, match: AnyMatch, action: Any, faces: Faces | None = None, made: Made | None = None
    ) -> AnyMatch:
        before, move = hash(match.state), partial(match.play, action, faces=faces)
        try:
            after = self._made_twice(move, ACCEPTED, match, made)
            if hash(match.state) != before:
                raise Violation(PURE, "It changed the state that it was given.", after)
            step = Step(match.state, action, after.events, after.state, after.game.rules)
            self._judge(after, step, bool(made and made.is_known))
        except Violation as violation:
            _blame_impurity(move, violation, self.repeats)
            raise
        if after.state == match.state:
            with rule(NO_DEAD_END, after) as require:
                require(_can_change(after), "Every legal action leaves the state as it is.")
        if match.game.has_secrets and self._is_worth_a_look((match.state, action, after.state)):
            with self._leaks(after) as leaks:
                leaks.in_step(match.state, action, match.dice if faces is None else Scripted(faces))
        return after

    def _is_worth_a_look(self, step: Hashable) -> bool:
        """A short game repeats its steps, and seeking leaks in one costs ten times the rest."""
        looks = self._looks[hash(step)] = self._looks[hash(step)] + 1
        return looks <= _LOOKS_FOR_LEAKS or self.is_thorough

    @contextmanager
    def _leaks(self, match: AnyMatch) -> Iterator[Leaks]:
        """Its chances follow from the match alone, so that a finding can be played again."""
        spare = Seeded(bot_seed(match.opening.dice)).fork(match.decision)
        leaks = Leaks(match.game, self.invariants, spare)
        with rule("each seat's observation can be used", match):
            try:
                leaks.in_position(match.state)
                yield leaks
            except Leak as leak:
                raise Violation(leak.name, str(leak), match) from leak.__cause__

    def _made_twice(
        self,
        call: Callable[[], AnyMatch],
        name: str,
        before: AnyMatch | None,
        made: Made | None = None,
    ) -> AnyMatch:
        generator = random.getstate()
        with rule(name, before):
            match = call()
            again = made or call()
        with rule("states are hashable", match):
            hash(match.state)
        is_same = (match.state, match.events) == (again.state, again.events)
        is_same &= isinstance(again, Made) or again.dice == match.dice
        # Another thread may have drawn on the generator, so see this very call do so.
        if not is_same or (random.getstate() != generator and use_of_random(call)):
            raise Violation(PURE, "The same call, made again, gave another result.", match)
        return match

    def _judge(self, match: AnyMatch, step: Step[Any, Any] | None, is_known: bool = False) -> None:
        for invariant in self.invariants:
            about: Any = (
                (match.state, match.game.rules) if isinstance(invariant, Invariant) else (step,)
            )
            if about[0] is None or (is_known and isinstance(invariant, Invariant)):
                continue
            try:
                applies = invariant.when is None or invariant.when(*about)
                holds = not applies or invariant.holds(*about)
            except Exception as error:
                raise Violation(invariant.name, f"It raised {error!r}.", match) from error
            self._applied[invariant.name] += bool(applies)
            if not holds:
                raise Violation(invariant.name, "", match)
        with rule(SHOWN, match) as require:
            told = [str(event) for event in match.events if type(event) is not Rolled]
            require("\n" not in "".join(told), "An event takes several lines.")
        if not is_known:
            self._judge_the_end(match)

    def _judge_the_end(self, match: AnyMatch) -> None:
        with rule("the outcome and the scores can be read", match):
            if outcome := match.outcome:
                with suppress(UnknownSides):
                    match.game.scores(match.state)
        with rule(NO_DEAD_END, match) as require:
            actions = match.legal_actions
            require(actions or outcome, "Nothing is legal, yet the game has no outcome.")
        if actions and outcome:
            raise Violation(
                "a game that is over is over", "It has an outcome, yet offers actions.", match
            )
        with rule(POSSIBLE, match) as require:
            for text in self._unlisted(match):
                require(False, f"{quote(text)} is legal, but not listed.")

    def _unlisted(self, match: AnyMatch) -> list[str]:
        game, setup = match.game, match.opening.setup
        if self._possible[0] is not setup:
            self._possible = setup, frozenset(possible.listed(game, setup)), set()
        _, texts, known = self._possible
        new = [a for a in match.legal_actions if possible.is_promised(game, a) and a not in known]
        missing = [str(action) for action in new if str(action) not in texts]
        if not missing:
            known.update(new)
        return missing

    def read_back(self, match: AnyMatch, actions: Iterable[Any]) -> None:
        with rule("an action's text reads back", match) as require:
            for action in actions:
                hash(action)
                text = str(action)
                require(not re.search(r" at 0x|\n", text), f"{quote(text)} cannot be typed.")
                is_same = match.game.parse_action(match.state, text) == action
                require(is_same, f"{quote(text)} does not.")

    def inspect(self, match: AnyMatch, others: Iterable[Any] = (), whole_save: bool = True) -> None:
        """The slower checks, on one position. `others` are actions to try, legal or not."""
        game, state, actions = match.game, match.state, match.legal_actions
        self.read_back(match, actions)
        with rule("other actions are refused", match) as require:
            for action in others:
                require(action in actions or _is_refused(match, action), f"`{action}` was not.")
        with rule(SHOWN, match) as require:
            str(game.view(state)), game.actor(state), [game.describe(state, a) for a in actions]
            game.out_of_reach(state)
            prompt = game.prompt(state)
            for offered in (prompt.default, prompt.clock and prompt.clock.timeout):
                require(not actions or offered in (None, *actions), f"`{offered}` is not legal.")
        with rule("the actor has a seat", match) as require:
            require(not actions or game.actor(state) in game.seats(state), game.actor(state))
        with rule("a save loads equal", match) as require:
            if whole_save:
                require(saves.loads(saves.dumps(match), game=game) == match)
            else:
                loaded = read_state(json.loads(json.dumps(write_state(state))), game, SaveError)
                check_state(loaded, game, SaveError)
                require(loaded == state)


def _is_refused(match: AnyMatch, action: Any) -> bool:
    try:
        match.game.step(match.state, action, match.dice)
    except IllegalAction:
        return True
    return False


def _can_change(match: AnyMatch) -> bool:
    try:
        steps = (match.game.step(match.state, a, Scripted()) for a in match.legal_actions)
        return any(after != match.state for after, _, _ in steps)
    except NeedRoll:
        return True
