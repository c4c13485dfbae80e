"""A match that is open to calls, with the bots at its table and its story so far."""

import threading
import time
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from attrs import Factory, evolve, frozen

from tabletop.dice.audiences import joined, told_to
from tabletop.engine.answers import standing
from tabletop.engine.bots import STEP_LIMIT, AnyBot
from tabletop.engine.history import Entry, Played
from tabletop.engine.match import Match
from tabletop.engine.saves import AnyMatch
from tabletop.engine.seen import SECRET, seat_named
from tabletop.engine.seen_data import event_data
from tabletop.errors import UnknownName
from tabletop.frozen import FrozenMap

BOT_SECONDS = 5.0
_UNASKED_IN_A_ROW = 100


class _Step(NamedTuple):
    actor: str | None
    action: str | None
    is_secret: bool
    events: tuple[object, ...]


class Story:
    """Each step with its events, which a match does not keep. It replays only what is new."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._steps: list[_Step] = []
        self._reached: AnyMatch | None = None

    def as_data(
        self, match: AnyMatch, seat: str | None, decisions: range
    ) -> Iterator[dict[str, Any]]:
        with self._lock:
            self._catch_up(match)
        for decision in decisions:
            step = self._steps[decision]
            is_hidden = step.is_secret and step.actor != seat
            yield {
                "decision": decision,
                "actor": step.actor,
                "action": SECRET if is_hidden else step.action,
                "events": [event_data(event) for event in told_to(seat, step.events)],
            }

    def _catch_up(self, match: AnyMatch) -> None:
        """Nothing is kept of a history that turns out to lead elsewhere."""
        known = self._reached
        entries = match.history[known.decision if known else 0 :]
        pasts = accumulate(entries, Match._follow, initial=known) if known else match.replay()
        reached = next(pasts)
        steps = [] if known else [_Step(None, None, False, reached.events)]
        for after, entry in zip(pasts, entries, strict=True):
            steps.append(_step(reached, entry, after))
            reached = after
        self._steps += steps
        self._reached = reached


def _step(before: AnyMatch, entry: Entry, after: AnyMatch) -> _Step:
    if not isinstance(entry, Played):
        return _Step(None, None, False, after.events)
    game, state = before.game, before.state
    is_secret = game.has_secrets and game.is_secret(state, game.parse_action(state, entry.action))
    return _Step(before.actor, entry.action, is_secret, after.events)


@frozen(eq=False)
class Hosted:
    match: AnyMatch
    bots: FrozenMap[str, str] = FrozenMap()
    """The name of each seat's bot, where it has one."""
    revision: int = 0
    """It grows with each change, even an undo."""
    story: Story = Factory(Story)
    _found: dict[str, AnyBot] = Factory(dict)

    def bot(self, name: str) -> AnyBot:
        game = self.match.game
        if name in game.bots:
            return game.bots[name]
        if not name:
            raise UnknownName("A bot's name cannot be empty.")
        if name not in self._found:
            from tabletop.analysis.players import find_bot  # It loads NumPy.

            self._found[name] = find_bot(game, name, self.match.opening.setup)
        return self._found[name]

    def seating(self, bots: Mapping[str, str]) -> "Hosted":
        for name in bots.values():
            self.bot(name)
        seated = {seat_named(seat, self.match): name for seat, name in bots.items()}
        return evolve(self, bots=FrozenMap(seated))

    def played_on(self, match: AnyMatch, *, forced: bool, answers: bool = True) -> "Hosted":
        """From that match, until a person must decide or time is up, with the events on the way."""
        steps, unasked, deadline = [match.events], 0, time.monotonic() + BOT_SECONDS
        while (seat := match.actor) is not None and len(steps) <= STEP_LIMIT:
            if name := self.bots.get(seat):
                action, unasked = match.ask(self.bot(name)), 0
            elif forced and _is_plainly_forced(match, seat):
                action, unasked = match.legal_actions[0], unasked + 1
            else:
                action = standing(match.answers, match.game, match.state) if answers else None
                unasked += 1
            if action is None or unasked > _UNASKED_IN_A_ROW:
                break
            match = match.play(action)
            steps.append(match.events)
            if time.monotonic() > deadline:
                break
        return evolve(self, match=evolve(match, events=joined(steps)) if steps[1:] else match)

    def rewound(self, match: AnyMatch) -> "Hosted":
        return evolve(self, match=evolve(match, events=()), story=Story())


def _is_plainly_forced(match: AnyMatch, seat: str) -> bool:
    """To skip a seat would tell the others that its hidden hand left no choice."""
    observe, state = match.game.observe, match.state
    return len(match.legal_actions) == 1 and observe(state, seat) == observe(state, None)
