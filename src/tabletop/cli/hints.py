"""`hint` at the prompt."""

import time
from typing import TYPE_CHECKING, Any

from tabletop.cli.screen import Screen
from tabletop.engine.game import Game
from tabletop.engine.saves import AnyMatch
from tabletop.errors import MissingExtra

if TYPE_CHECKING:
    from tabletop.analysis.hints import Hints

_MAX_STEPS = 250_000
_ROLLOUT_STEPS = 20_000
_SECONDS = 3


def show_hint(match: AnyMatch, screen: Screen) -> None:
    from tabletop.analysis import TooLarge, hint
    from tabletop.analysis.reports import left_out

    game, state = match.game.fight(match.state) or (match.game, match.state)
    if game is match.game and game.ruleset.fight:
        screen.say("Hints are for fights.")
        return
    try:
        is_solvable = not game.has_secrets or game.ruleset.best_sees_all
        hints = hint(game, state, max_steps=_MAX_STEPS) if is_solvable else _by_trials(game, state)
    except (TooLarge, MissingExtra) as refusal:
        screen.say("This is too large to solve." if isinstance(refusal, TooLarge) else str(refusal))
        hints = _by_trials(game, state)
    screen.say(_heading(game, state, hints))
    form = "8.2f" if game.ruleset.scores else "8.1%"
    screen.table((f"{n:{form}}", str(a)) for a, n in hints.items() if a in match.legal_actions)
    screen.tell([*hints.assumed, *left_out(hints.left_out)])


def _heading(game: Game[Any, Any, Any], state: Any, hints: "Hints[Any]") -> str:
    if game.ruleset.scores:
        exact, tried = "Your mean score", "Your mean score in trial games"
    elif game.is_opposed(state):
        exact, tried = "The other side's chance to win", "The share of trial games that they won"
    else:
        exact, tried = "The chance to win", "The share of trial games won"
    if hints.trials:
        return f"{tried} ({hints.trials:,} each), with `{game.default_bot}` playing on:"
    return f"{exact}, with best play from then on:"


def _by_trials(game: Game[Any, Any, Any], state: Any) -> "Hints[Any]":
    """The fewest trials come first, to learn how many more there is time for."""
    from tabletop.analysis.hints import by_trials

    began = time.perf_counter()
    few = by_trials(game, state, trials=1)
    time_for = int(few.trials * _SECONDS / (time.perf_counter() - began + 1e-9))
    return (
        few if time_for <= few.trials else by_trials(game, state, _ROLLOUT_STEPS, trials=time_for)
    )
