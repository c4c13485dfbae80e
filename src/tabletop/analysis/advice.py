"""A hint for a player, which comes in about two seconds and says how sure it is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tabletop.analysis.hints import Hints, in_time
from tabletop.analysis.reports import left_out
from tabletop.engine.game import Game
from tabletop.engine.saves import AnyMatch

_SECONDS = 1.9
_SECONDS_TO_SOLVE = 1.1
"""For finding the states. Loading SciPy and solving them take up to the rest."""
_ROWS = 10


class Advice(NamedTuple):
    """Sentences above and below a table, whose `rows` end with their actions, best first."""

    above: Sequence[str]
    rows: Sequence[Sequence[str]] = ()
    below: Sequence[str] = ()


def advice(match: AnyMatch, began: float) -> Advice:
    """`began` is when the player asked, on `time.monotonic`."""
    habit = _what_the_bot_would_play(match)
    game, state = match.game.fight(match.state) or (match.game, match.state)
    if game is match.game and game.ruleset.fight:
        return Advice(["Chances are worked out only in a fight.", habit])
    hints = in_time(game, state, began + _SECONDS_TO_SOLVE, began + _SECONDS) or None
    actions = [action for action in hints or () if action in match.legal_actions]
    if hints is None or not actions:
        return Advice(["No chance of a win could be worked out in the time.", habit])
    above = [] if game is match.game else ["For this fight alone."]
    rows = [(*_figures(game, hints, action), str(action)) for action in actions[:_ROWS]]
    rest = actions[_ROWS:]
    below = [f"And {len(rest)} more, none of which did better."] if rest else []
    below += [*hints.assumed, *left_out(hints.left_out)]
    if hints.trials and len(actions) > 1 and _is_close(hints, *actions[:2]):
        below += ["The best two are within their margins.", habit]
    elif not any(hints.values()):
        below.append(habit)
    return Advice([*above, *_heading(game, state, hints)], rows, below)


def _what_the_bot_would_play(match: AnyMatch) -> str:
    if (bot := match.game.default_bot) == "random":
        return "This game has no bot of its own to ask."
    return f"The bot `{bot}` would play `{match.ask(bot)}`. That is its habit, not a calculation."


def _heading(game: Game[Any, Any, Any], state: Any, hints: Hints[Any]) -> list[str]:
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


def _figures(game: Game[Any, Any, Any], hints: Hints[Any], action: Any) -> list[str]:
    form = ".2f" if game.ruleset.scores else ".1%"
    margin = [f"+/- {hints.margins[action]:{form}}"] if hints.trials else []
    return [f"{hints[action]:8{form}}", *margin]


def _is_close(hints: Hints[Any], one: Any, other: Any) -> bool:
    return abs(hints[one] - hints[other]) <= hints.margins[one] + hints.margins[other]
