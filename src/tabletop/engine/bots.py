"""The bot that every game has, what bots are shown, and the dice that they roll."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from attrs import frozen

from tabletop._internal.records import maker
from tabletop._internal.text import find, quote, suggest
from tabletop.dice import Dice, Roller, Seeded
from tabletop.engine.ruleset import Bot
from tabletop.errors import UnknownName

if TYPE_CHECKING:
    from tabletop.engine.game import Game

S = TypeVar("S")
A = TypeVar("A")
R = TypeVar("R")

AnyBot: TypeAlias = Bot[Any, Any, Any]
Bots: TypeAlias = str | Bot[S, A, R] | Mapping[str, str | Bot[S, A, R]]
"""A bot or its name, or one of those for each seat."""

STEP_LIMIT = 10_000
"""The decisions after which a bot's game is given up as unfinished."""
MAX_STEPS = 500_000
"""The calls of `step` past which exact analysis, and so the bot `best`, is refused."""

_seeded = maker(Seeded)


def random(game: "Game[S, A, Any]", state: S, roller: Roller) -> A:
    """Any legal action, all equally likely."""
    return roller.one_of(game.legal_actions(state), "a random action")


class Trusted:
    """A bot that is handed the whole state, and answers for what it makes of the secrets."""

    __slots__ = ()


@frozen(eq=False)
class BySeat(Trusted):
    """Plays each seat by its own bot, and any other by `others`."""

    bots: Mapping[str, AnyBot]
    others: AnyBot

    def __call__(self, game: "Game[S, A, Any]", state: S, roller: Roller, /) -> A:
        return ask(game, self, state, roller)

    def of(self, seat: str) -> AnyBot | None:
        return self.bots.get(seat) or self.bots.get(find(seat, self.bots) or seat)

    def check(self, seats: Sequence[str]) -> None:
        for seat in self.bots:
            if find(seat, seats) is None:
                raise UnknownName(
                    f"There is no seat {quote(seat)} for a bot. {suggest(seat, seats)}"
                )


def all_in(bot: AnyBot) -> list[AnyBot]:
    return [*bot.bots.values(), bot.others] if isinstance(bot, BySeat) else [bot]


def is_own(game: "Game[Any, Any, Any]", bot: AnyBot) -> bool:
    """Whether the game itself supplies the bot, or that of every seat."""
    return all(each in game.bots.values() for each in all_in(bot))


def seated(game: "Game[S, Any, Any]", bot: AnyBot, state: S) -> tuple[AnyBot, S]:
    """The bot whose decision this is, and the state as it may see it."""
    if isinstance(bot, BySeat):
        bot = bot.of(game.actor(state)) or bot.others
    if game.has_secrets and not isinstance(bot, Trusted):
        state = game.observe(state, game.actor(state))
    return bot, state


def ask(game: "Game[S, A, Any]", bot: AnyBot, state: S, roller: Roller) -> A:
    bot, shown = seated(game, bot, state)
    action: A = bot(game, shown, roller)
    return action


def fair(game: "Game[S, A, Any]", bot: Bot[S, A, Any]) -> Bot[S, A, Any]:
    """The bot, made fit to be called with whole states. Without secrets that costs nothing."""
    return BySeat({}, bot) if game.has_secrets and not isinstance(bot, Trusted) else bot


def bot_seed(first_dice: Dice) -> int:
    """The seed of the bots' dice in a game that began with these."""
    return (first_dice if isinstance(first_dice, Seeded) else Seeded(0)).fork(-1).seed


def bot_roller(seed: int, decision: int) -> Roller:
    """Each decision has its own stretch of the stream, so a resumed game goes on alike."""
    return Roller(_seeded(seed, decision << 32))
