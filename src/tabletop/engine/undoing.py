"""Going back to a choice that a person made, past those that would only be made again."""

from collections import deque
from collections.abc import Callable
from typing import Any

from attrs import evolve

from tabletop.engine.answers import standing
from tabletop.engine.history import Amended, Played
from tabletop.engine.match import Match
from tabletop.errors import HistoryError

AnyMatch = Match[Any, Any, Any]


def back_to_a_choice(
    match: AnyMatch, is_a_bots: Callable[[AnyMatch], object], *, count: int = 1, forced: bool = True
) -> AnyMatch:
    """It passes over bots' decisions, standing answers and, with `forced`, lone actions."""
    history = match.history

    def was_chosen(past: AnyMatch) -> bool:
        if not isinstance(entry := history[past.decision], Played):
            return isinstance(entry, Amended)
        if is_a_bots(past) or (forced and len(past.legal_actions) == 1):
            return False
        return standing(match.answers, past.game, past.state) is None

    choices = (p for p in match.replay() if p.decision < len(history) and was_chosen(p))
    last = deque(choices, maxlen=count)
    if len(last) < count:
        too_few = f"Cannot undo {count} choices: the history holds {len(last)}."
        raise HistoryError(too_few if last else "There is nothing to undo.")
    return evolve(last[0], answers=match.answers)
