"""A match that is open to calls, with the bots at its table and its story so far."""

import threading
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from attrs import Factory, evolve, frozen

from tabletop._internal.text import id_among
from tabletop.dice.audiences import joined, told_to
from tabletop.engine.answers import standing
from tabletop.engine.bots import STEP_LIMIT, AnyBot
from tabletop.engine.history import Played
from tabletop.engine.saves import AnyMatch
from tabletop.engine.seen import SECRET
from tabletop.engine.seen_data import event_data
from tabletop.frozen import FrozenMap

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

    def as_data(self, match: AnyMatch, seat: str | None, since: int) -> Iterator[dict[str, Any]]:
        with self._lock:
            self._catch_up(match)
        for decision, step in enumerate(self._steps[since : match.decision + 1], since):
            is_hidden = step.is_secret and step.actor != seat
            yield {
                "decision": decision,
                "actor": step.actor,
                "action": SECRET if is_hidden else step.action,
                "events": [event_data(event) for event in told_to(seat, step.events)],
            }

    def _catch_up(self, match: AnyMatch) -> None:
        if self._reached is None:
            self._reached = next(match.replay())
            self._steps.append(_Step(None, None, False, self._reached.events))
        for entry in match.history[self._reached.decision :]:
            before = self._reached
            after = before._follow(entry)
            step = _Step(None, None, False, after.events)
            if isinstance(entry, Played):
                action = before.game.parse_action(before.state, entry.action)
                is_secret = before.game.is_secret(before.state, action)
                step = _Step(before.actor, entry.action, is_secret, after.events)
            self._steps.append(step)
            self._reached = after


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
        if name not in self._found:
            from tabletop.analysis.players import find_bot  # It loads NumPy.

            self._found[name] = find_bot(game, name, self.match.opening.setup)
        return self._found[name]

    def seating(self, bots: Mapping[str, str]) -> "Hosted":
        seats = self.match.game.seats(self.match.state)
        for name in bots.values():
            self.bot(name)
        seated = {id_among(seat, seats, "seat"): name for seat, name in bots.items()}
        return evolve(self, bots=FrozenMap(seated))

    def played_on(self, match: AnyMatch, *, forced: bool, answers: bool = True) -> "Hosted":
        """From that match, until a person must decide, with all the events on the way."""
        steps, unasked = [match.events], 0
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
        return evolve(self, match=evolve(match, events=joined(steps)) if steps[1:] else match)

    def rewound(self, match: AnyMatch) -> "Hosted":
        return evolve(self, match=match, story=Story())


def _is_plainly_forced(match: AnyMatch, seat: str) -> bool:
    """To skip a seat would tell the others that its hidden hand left no choice."""
    observe, state = match.game.observe, match.state
    return len(match.legal_actions) == 1 and observe(state, seat) == observe(state, None)
