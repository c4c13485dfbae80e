"""Bots by name: a game's own, and those that play any game."""

from collections.abc import Mapping
from typing import Any

from tabletop._internal.text import find, quote, suggest
from tabletop.analysis.best_play import Best, refuse_secrets
from tabletop.analysis.equilibria import NO_SECRETS, EquilibriumBot
from tabletop.analysis.graph import MAX_STEPS, AnyBot, AnyGame
from tabletop.analysis.rollouts import Search
from tabletop.dice import Seeded
from tabletop.engine.bots import BySeat, all_in, is_own
from tabletop.engine.seen import opening_seats
from tabletop.errors import UnknownName

BotLike = str | AnyBot | Mapping[str, str | AnyBot] | None


def find_bot(game: AnyGame, bot: BotLike, setup: Any = None, max_steps: int = MAX_STEPS) -> AnyBot:
    bots: dict[str, AnyBot] = {
        "best": Best(max_steps=max_steps),
        "search": Search(),
        "equilibrium": EquilibriumBot(game, setup, max_steps=max_steps),
        **game.bots,
    }

    def one(given: str | AnyBot) -> AnyBot:
        if not callable(given):
            if (name := find(str(given), bots)) is None:
                advice = suggest(str(given), bots)
                raise UnknownName(f"{game.name} has no bot {quote(given)}. {advice}")
            given = bots[name]
        if isinstance(given, Best):
            refuse_secrets(game)
        if isinstance(given, EquilibriumBot):
            given.strategy()  # Any refusal comes now, and not as the fault of one game.
        return given

    if not isinstance(bot, Mapping):
        return one(bot or game.default_bot)
    seated = BySeat({seat: one(each) for seat, each in bot.items()}, one(game.default_bot))
    seated.check(opening_seats(game, setup))
    return seated


def bot_name(game: AnyGame, bot: AnyBot) -> str:
    if isinstance(bot, BySeat):
        seated = [f"{bot_name(game, each)} for {seat}" for seat, each in bot.bots.items()]
        return ", ".join([*seated, f"{bot_name(game, bot.others)} for any other seat"])
    names = {Best: "best", Search: "search", EquilibriumBot: "equilibrium"}
    own = next((name for name, each in game.bots.items() if each == bot), names.get(type(bot)))
    return own or getattr(bot, "__name__", type(bot).__name__)


def assumptions(game: AnyGame, setup: Any, bot: AnyBot) -> tuple[str, ...]:
    """What a bot takes for granted, unless it is the game's own and so knows the game."""
    if any(isinstance(each, Best) for each in all_in(bot)):
        return of_best_play(game, game.start(Seeded(0), setup=setup)[0])
    return () if is_own(game, bot) or game.has_secrets else (NO_SECRETS,)


def of_best_play(game: AnyGame, state: Any) -> tuple[str, ...]:
    ruleset, seats = game.ruleset, len(game.seats(state))
    sees_all = "`best` is taken to see everything, secrets included, as no real player could."
    notes = [sees_all if game.has_secrets else NO_SECRETS]
    if ruleset.scores and seats > 2:
        notes.append(
            "Each seat plays for its own score alone, expects the others to, and makes no deals. "
            "Where its choices pay it alike, another pick could change the others' figures."
        )
    elif ruleset.scores and seats == 2:
        notes.append(
            "Each seat plays for its own score alone. Unless the scores are opposite, another "
            "pick among choices that pay it alike could change the other's figures."
        )
    elif not ruleset.scores and seats > 2 and (ruleset.opposed or ruleset.opponents):
        notes.append("The game gives no scores, so its seats play as two teams.")
    elif not ruleset.scores and seats > 1 and not (ruleset.opposed or ruleset.opponents):
        notes.append("The game gives no scores and no sides, so all seats play together for a win.")
    return tuple(notes)
