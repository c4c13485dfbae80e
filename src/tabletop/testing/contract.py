"""What every game must keep to, and its own invariants, checked one step at a time."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tabletop._internal.text import quote
from tabletop.dice import NeedRoll, Scripted, Seeded
from tabletop.engine import saves
from tabletop.engine.bots import bot_seed
from tabletop.engine.invariants import Invariant, Step
from tabletop.engine.results import UnknownSides
from tabletop.engine.ruleset import AnyInvariant
from tabletop.engine.saves import AnyMatch
from tabletop.errors import IllegalAction, TabletopError
from tabletop.testing.leaks import Leak, Leaks

ACCEPTED = "legal actions are accepted"
NO_DEAD_END = "there is no dead end"
PURE = "a step is pure and deterministic"


class Violation(TabletopError):
    """`name` says which rule broke. `match` is as far as the game got, if it started."""

    def __init__(self, name: str, detail: str, match: AnyMatch | None) -> None:
        super().__init__(f"{name}: {detail}" if detail else name)
        self.name = name
        self.detail = detail
        self.match = match


@contextmanager
def rule(name: str, match: AnyMatch | None) -> Iterator[Callable[..., None]]:
    """Within it, an exception or a false `require(condition, detail)` violates the named rule."""

    def require(condition: object, detail: str = "") -> None:
        if not condition:
            raise Violation(name, detail, match)

    try:
        yield require
    except Violation:
        raise
    except Exception as error:
        raise Violation(name, f"It raised {type(error).__name__}: {error}", match) from error


class Checker:
    """Plays moves, and raises Violation at the first thing that is wrong."""

    def __init__(self, invariants: Iterable[AnyInvariant]) -> None:
        self.invariants = tuple(invariants)
        self.applied: Counter[str] = Counter()

    def begin(self, start: Callable[[], AnyMatch]) -> AnyMatch:
        with rule("the game starts", None):
            match, again = start(), start()
        self._same(match, again)
        self._judge(match, None)
        if match.game.has_secrets:
            with self._leaks(match) as leaks:
                leaks.in_opening(match.opening.setup, match.opening.dice)
        return match

    def play(self, match: AnyMatch, action: Any, faces: tuple[int, ...] | None = None) -> AnyMatch:
        before = hash(match.state)
        with rule(ACCEPTED, match):
            after = match.play(action, faces=faces)
        with rule(PURE, after) as require:
            self._same(after, match.play(action, faces=faces))
            require(hash(match.state) == before, "It changed the state that it was given.")
        self._judge(after, Step(match.state, action, after.events, after.state, after.game.rules))
        if after.state == match.state:
            with rule(NO_DEAD_END, after) as require:
                require(_can_change(after), "Every legal action leaves the state as it is.")
        if match.game.has_secrets:
            with self._leaks(after) as leaks:
                leaks.in_step(match.state, action, match.dice if faces is None else Scripted(faces))
        return after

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

    def _same(self, match: AnyMatch, again: AnyMatch) -> None:
        with rule("states are hashable", match):
            hash(match.state)
        with rule(PURE, match) as require:
            for part in ("state", "events", "dice"):
                same = getattr(match, part) == getattr(again, part)
                require(same, f"The same call, made again, gave different {part}.")

    def _judge(self, match: AnyMatch, step: Step[Any, Any] | None) -> None:
        for invariant in self.invariants:
            about: Any = (
                (match.state, match.game.rules) if isinstance(invariant, Invariant) else (step,)
            )
            if about[0] is None:
                continue
            try:
                applies = invariant.when is None or invariant.when(*about)
                holds = not applies or invariant.holds(*about)
            except Exception as error:
                raise Violation(invariant.name, f"It raised {error!r}.", match) from error
            self.applied[invariant.name] += bool(applies)
            if not holds:
                raise Violation(invariant.name, "", match)
        with rule("the outcome and the scores can be read", match), suppress(UnknownSides):
            if outcome := match.outcome:
                match.game.scores(match.state)
        with rule(NO_DEAD_END, match) as require:
            actions = match.legal_actions
            require(actions or outcome, "Nothing is legal, yet the game has no outcome.")
        with rule("a game that is over is over", match) as require:
            require(not (actions and outcome), "It has an outcome, yet offers actions.")

    def inspect(self, match: AnyMatch, others: Iterable[Any] = ()) -> None:
        """The slower checks, on one position. `others` are actions to try, legal or not."""
        game, state, actions = match.game, match.state, match.legal_actions
        with rule("an action's text reads back", match) as require:
            for action in actions:
                hash(action)
                text = str(action)
                require(not re.search(r" at 0x|\n", text), f"{quote(text)} cannot be typed.")
                require(game.parse_action(state, text) == action, f"{quote(text)} does not.")
        with rule("other actions are refused", match) as require:
            for action in others:
                require(action in actions or _is_refused(match, action), f"`{action}` was not.")
        with rule("the position can be shown", match) as require:
            str(game.view(state)), game.actor(state), [game.describe(state, a) for a in actions]
            require(all("\n" not in str(e) for e in match.events), "An event takes several lines.")
            prompt = game.prompt(state)
            for offered in (prompt.default, prompt.clock and prompt.clock.timeout):
                require(not actions or offered in (None, *actions), f"`{offered}` is not legal.")
        with rule("the actor has a seat", match) as require:
            require(not actions or game.actor(state) in game.seats(state), game.actor(state))
        with rule("a save loads equal", match) as require:
            require(saves.loads(saves.dumps(match), game=game) == match)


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
