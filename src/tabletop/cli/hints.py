"""`hint` at the prompt, which answers in about two seconds and says how sure it is."""

import time
from typing import TYPE_CHECKING, Any

from tabletop.cli.screen import Screen
from tabletop.engine.game import Game
from tabletop.engine.saves import AnyMatch

if TYPE_CHECKING:
    from tabletop.analysis.hints import Hints

_SECONDS = 1.9
_SECONDS_TO_SOLVE = 1.1
"""For finding the states. Loading SciPy and solving them take up to the rest."""
_ROWS = 10


def show_hint(match: AnyMatch, screen: Screen) -> None:
    began = time.monotonic()
    advice = _what_the_bot_would_play(match)
    game, state = match.game.fight(match.state) or (match.game, match.state)
    if game is match.game and game.ruleset.fight:
        screen.tell(["Chances are worked out only in a fight.", advice])
        return
    from tabletop.analysis.hints import in_time
    from tabletop.analysis.reports import left_out

    hints = in_time(game, state, began + _SECONDS_TO_SOLVE, began + _SECONDS) or None
    actions = [action for action in hints or () if action in match.legal_actions]
    if hints is None or not actions:
        screen.tell(["No chance of a win could be worked out in the time.", advice])
        return
    if game is not match.game:
        screen.say("For this fight alone.")
    screen.tell(_heading(game, state, hints))
    screen.table((*_figures(game, hints, action), str(action)) for action in actions[:_ROWS])
    if rest := actions[_ROWS:]:
        screen.say(f"And {len(rest)} more, none of which did better.")
    screen.tell([*hints.assumed, *left_out(hints.left_out)])
    if hints.trials and len(actions) > 1 and _is_close(hints, *actions[:2]):
        screen.tell(["The best two are within their margins.", advice])
    elif not any(hints.values()):
        screen.say(advice)


def _what_the_bot_would_play(match: AnyMatch) -> str:
    if (bot := match.game.default_bot) == "random":
        return "This game has no bot of its own to ask."
    return f"The bot `{bot}` would play `{match.ask(bot)}`. That is its habit, not a calculation."


def _heading(game: Game[Any, Any, Any], state: Any, hints: "Hints[Any]") -> list[str]:
    if game.ruleset.scores:
        what = "Your mean score"
    else:
        what = "The other side's chance to win" if game.is_opposed(state) else "The chance to win"
    if not hints.trials:
        return [f"{what}, with best play from then on (exact):"]
    return [
        f"{what}, with the bot `{game.default_bot}` playing on.",
        f"Estimated from {hints.trials:,} trial games each, with 95% margins:",
    ]


def _figures(game: Game[Any, Any, Any], hints: "Hints[Any]", action: Any) -> list[str]:
    form = ".2f" if game.ruleset.scores else ".1%"
    margin = [f"+/- {hints.margins[action]:{form}}"] if hints.trials else []
    return [f"{hints[action]:8{form}}", *margin]


def _is_close(hints: "Hints[Any]", one: Any, other: Any) -> bool:
    return abs(hints[one] - hints[other]) <= hints.margins[one] + hints.margins[other]
