"""Getting to as much of a game as a budget allows, with every step put to a Checker."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from tabletop.dice import Roller, Scripted, Seeded
from tabletop.dice.readings import Faces
from tabletop.engine import bots
from tabletop.engine.extension import ADDED
from tabletop.engine.match import Match
from tabletop.engine.saves import AnyMatch
from tabletop.errors import InvalidValue
from tabletop.testing import shrinking
from tabletop.testing.changes import varied_setup
from tabletop.testing.contract import Checker, Violation, rule
from tabletop.testing.coverage import Coverage
from tabletop.testing.findings import Finding
from tabletop.testing.rare_dice import Call, Noting, RareDice
from tabletop.testing.reach import Reach
from tabletop.testing.walks import TAIL, AnyGame, BotLike, Lead, Move, Opening, faces_for

# Random moves kill, so some games have few or none, and reach the late rules.
_NOISE = (10, 0, 10, 2)
_MAX_DEPTH = 2_000
_SHRUNK_WHOLE = 150
_ONE_IN = 60
_WHOLE_SAVE_EVERY = 5
_DETOUR = 12
"""The decisions that are played on from a rare step in which something was new."""


class _Trail(NamedTuple):
    """A match, and the move from an `earlier` trail that led to it."""

    match: AnyMatch
    earlier: "_Trail | None" = None
    action: Any = None
    faces: Faces | None = None
    """None, if it was played on the match's own dice."""


class Explorer:
    """Follows a bot through whole games, and leaves its path for whatever has not been seen yet.

    Now and then it also tries every action, and a tail of random ones.
    """

    def __init__(
        self, game: AnyGame, checker: Checker, bot: BotLike | None, seed: int, budget: int
    ) -> None:
        if budget < 1:
            raise InvalidValue("A check needs at least one decision.")
        game.bot(bot := bot or game.default_bot)
        self.game = game
        self.checker = checker
        self.coverage = Coverage(game)
        self.reach = Reach(self.coverage.game)
        self.rare = RareDice(budget, Seeded(seed).fork(-1))
        self.decisions = 0
        self.depths: list[int] = []
        self.deepest = ""
        self.outcomes: Counter[str] = Counter()
        self._greatest_depth = 0
        self._bot, self._seed, self._budget = bot, seed, budget
        self._listed = game.every_action()
        self._tried: dict[object, None] = {}
        self._inspected: set[int] = set()
        self._detours: deque[_Trail] = deque()
        # The game in hand, in which the bot has made `_led` moves. `_last` is the step being tried.
        self._opening = Opening(None, 0)
        self._lead = Lead(0, bot, 0)
        self._dice = Roller(Seeded(seed))
        self._led = 0
        self._last: _Trail | None = None

    def run(
        self,
        setup: Any,
        *,
        vary_setup: bool = False,
        goes_on: Callable[[], object] = bool,
        progress: Callable[[int, int], object] | None = None,
    ) -> Finding | None:
        """Play until a rule breaks, or the budget is spent: thrice over, while it `goes_on`."""
        while self.decisions < self._budget or (self.decisions < 3 * self._budget and goes_on()):
            if progress:
                progress(self.decisions, self._budget * (1 if self.decisions < self._budget else 3))
            number, seeds = len(self.depths), Seeded(self._seed)
            seed = seeds.fork(number).seed % 10**9
            self._lead = Lead(seed, self._bot, _NOISE[number % len(_NOISE)])
            self._dice = Roller(seeds.fork(-2 - number))
            own = varied_setup(self.game, setup, self._fair) if vary_setup and number % 5 else setup
            try:
                self._follow(self._begin(own, seed))
            except Violation as violation:
                return self._shrunk(violation)
        return None

    def _begin(self, setup: Any, seed: int) -> _Trail:
        game = self.coverage.game
        self._led, self._last, self._opening = 0, None, Opening(setup, seed)
        match = self.checker.begin(partial(self._opening.match, game))
        start = partial(self.reach.probe.start, setup=setup)
        for faces in self._rare_ways(start, match.opening.dice, "start", None):
            self._opening = Opening(setup, seed, faces)
            rare = self.checker.begin(partial(self._opening.match, game))
            self.reach.note(None, None, rare.events, rare.state)
        self._opening = Opening(setup, seed)
        self.reach.note(None, None, match.events, match.state)
        self.decisions += not match.legal_actions
        return _Trail(match)

    def _follow(self, trail: _Trail) -> None:
        while trail.match.legal_actions and trail.match.decision < _MAX_DEPTH:
            trail = self._advance(trail)
            self._led += 1
            while self._detours:
                self._take_detour(self._detours.popleft(), self._led - 1)
        self._inspect(trail)
        match = trail.match
        if match.decision >= self._greatest_depth:
            self._greatest_depth = match.decision
            self.deepest = str(match.outcome or "unfinished").rstrip(".")
        self.depths.append(match.decision)
        self.outcomes[match.outcome.name if match.outcome else "unfinished"] += 1

    def _take_detour(self, trail: _Trail, led: int) -> None:
        self._led = led
        self._vary(trail)
        for _ in range(_DETOUR if self.decisions < self._budget else 0):
            if trail.match.legal_actions:
                trail = self._advance(trail)
        self._inspect(trail)
        self._led = led + 1

    def _advance(self, trail: _Trail) -> _Trail:
        match = trail.match
        self.coverage.notice(match.state)
        untried = [action for action in match.legal_actions if action not in self._tried]
        is_new = self.reach.is_new(*map(_kind, untried))
        if is_new or self._fair(_ONE_IN) == 1:
            self._branch_out(trail, tail=not is_new)
        else:
            self._try(trail, untried)
        self._last = trail
        with rule("the bot picks a legal action", match) as require:
            action = match.ask(self._lead)
            require(action in match.legal_actions, f"It picked `{action}`.")
        return self._play(trail, action, None)

    def _fair(self, sides: int) -> int:
        return self._dice.die(sides, "")

    def _extreme(self, sides: int) -> int:
        return (1, sides, self._fair(sides))[self._fair(3) - 1]

    def _branch_out(self, trail: _Trail, *, tail: bool) -> None:
        match = trail.match
        known = [*self._listed, *self._tried, *match.legal_actions]
        self._inspect(trail, *(known[self._fair(len(known)) - 1] for _ in range(8)))
        self._try(trail, match.legal_actions)
        draw = self._extreme if self._fair(2) == 1 else self._fair
        for _ in range(TAIL if tail else 0):
            if (match := trail.match).legal_actions:
                action = bots.random(match.game, match.state, self._dice)
                trail = self._play(trail, action, faces_for(match, action, draw))
        self._inspect(trail)

    def _try(self, trail: _Trail, actions: Sequence[Any]) -> None:
        self._last = trail
        self.checker.read_back(trail.match, actions)
        for action in actions:
            self._tried[action] = None
            self._play(trail, action, faces_for(trail.match, action, self._fair))

    def _inspect(self, trail: _Trail, *others: Any) -> None:
        if (key := hash((trail.match.state, others))) not in self._inspected:
            self._last, is_due = trail, len(self._inspected) % _WHOLE_SAVE_EVERY == 0
            self._inspected.add(key)
            self.checker.inspect(trail.match, others, whole_save=is_due)

    def _play(self, trail: _Trail, action: Any, faces: Faces | None) -> _Trail:
        self.decisions += 1
        after, _ = self._checked(trail, action, faces)
        self._vary(after)
        return after

    def _checked(self, trail: _Trail, action: Any, faces: Faces | None) -> tuple[_Trail, bool]:
        """The trail one step on, and whether anything in that step was new."""
        self._last = _Trail(trail.match, trail, action, faces)
        match = self.checker.play(trail.match, action, faces)
        is_new = self.reach.note(trail.match.state, action, match.events, match.state)
        return _Trail(match, trail, action, faces), is_new

    def _vary(self, trail: _Trail) -> None:
        """Make the trail's last step again, with its dice falling in rarer ways."""
        earlier, action = trail.earlier, trail.action
        if earlier is None:
            return
        before = earlier.match
        dice = before.dice if trail.faces is None else Scripted(trail.faces)
        step = partial(self.reach.probe.step, before.state, action)
        kind = action.text if isinstance(action, ADDED) else type(action)
        for faces in self._rare_ways(step, dice, kind, action):
            rare, is_new = self._checked(earlier, action, faces)
            if is_new:
                self._detours.append(rare)

    def _rare_ways(self, call: Call, dice: Any, kind: object, action: Any) -> Iterator[Faces]:
        noting, bound = Noting(dice), self.game._bound
        self.reach.called.clear()
        with suppress(Exception):  # It has just been checked, so only an impure rule can raise.
            call(noting)
        changed = frozenset(name for _, name in self.reach.called if name in bound.overrides)
        is_users = bool(changed or bound.reactions) or isinstance(action, ADDED)
        self.rare.progress = self.decisions / self._budget
        return self.rare.ways(call, noting.rolls, (kind, changed), is_users)

    def _shrunk(self, violation: Violation) -> Finding:
        self.checker.is_thorough = True
        trails, trail = [], self._last
        while trail and trail.earlier:
            trails.append(trail)
            trail = trail.earlier
        trails.reverse()
        prefix = 0 if len(trails) <= _SHRUNK_WHOLE else min(self._led, len(trails) - TAIL)
        moves = [_move(each) for each in trails[prefix:]]
        checkpoint = None
        if violation.match:
            checkpoint = self._lead.after(prefix, self._opening.match(self.game))
            moves, violation = shrinking.shrink(self.checker, checkpoint, moves, violation)
        return Finding(violation, self._opening, checkpoint, moves, self._lead)


def _kind(action: Any) -> tuple[str, str]:
    """Its text less any tile or amount, so that `move B2` is no news after `move A1`."""
    return "action", re.sub(r"\w*\d+\b", "", str(action))


def _move(trail: _Trail) -> Move:
    if trail.faces is not None or trail.earlier is None:
        return Move(str(trail.action), trail.faces or ())
    before: Match[Any, Any, Any] = trail.earlier.match
    noting = Noting(before.dice)
    with suppress(Exception):  # Playing the move repeats it.
        before.game.step(before.state, trail.action, noting)
    return Move(str(trail.action), tuple(face for roll in noting.rolls for face in roll.faces))
