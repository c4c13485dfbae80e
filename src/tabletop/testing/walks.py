"""Getting deep into a game. Random play dies early, so a good bot leads, with a little noise."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from attrs import frozen

from tabletop.dice import NeedRoll, Roller, Scripted, Seeded
from tabletop.dice.readings import Faces, some_pool
from tabletop.engine import bots
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.saves import AnyMatch

AnyGame = Game[Any, Any, Any]
BotLike = bots.Bots[Any, Any, Any]

TAIL = 30
"""How many decisions are drawn freely, after the bot's lead."""


class Move(NamedTuple):
    action: str
    faces: tuple[int, ...]


class Opening(NamedTuple):
    """How a game began: from the seed, or else on the faces."""

    setup: Any
    seed: int
    faces: Faces | None = None

    def match(self, game: AnyGame) -> AnyMatch:
        dice = Seeded(self.seed) if self.faces is None else Scripted(self.faces)
        return Match.begin(game, dice=dice, setup=self.setup)


@frozen
class Lead(bots.Trusted):
    """A game from a seed, played by a bot that picks at random `noise` times in 100."""

    seed: int
    bot: BotLike
    noise: int

    def __call__(self, game: AnyGame, state: Any, roller: Roller, /) -> Any:
        player = bots.random if roller.die(100, "a whim") <= self.noise else game.bot(self.bot)
        return bots.ask(game, player, state, roller)

    def after(self, decisions: int, match: AnyMatch) -> AnyMatch:
        return match.play_out(self, limit=decisions)

    def matches(self, game: AnyGame, setup: Any) -> Iterator[AnyMatch]:
        match = Match.begin(game, seed=self.seed, setup=setup)
        yield match
        while match.legal_actions:
            match = match.play(match.ask(self))
            yield match


def faces_for(match: AnyMatch, action: Any, draw: Callable[[int], int]) -> tuple[int, ...]:
    """Draw a face for each die that the action rolls, up to any error, which playing it repeats."""
    faces: list[int] = []
    while True:
        try:
            match.play(action, faces=faces)
        except NeedRoll as need:
            faces += _result(need, draw)
        except Exception:
            return tuple(faces)
        else:
            return tuple(faces)


def _result(need: NeedRoll, draw: Callable[[int], int]) -> list[int]:
    """Faces that stand: a draw that always gives 1 would otherwise be rolled again for ever."""
    part, key = need.reading
    if part == "allowed":
        allowed = need.branches()
        return list(allowed[draw(len(allowed)) - 1][0])
    faces = [draw(need.sides) for _ in range(need.count)]
    if part == "wanted" and key and not key(tuple(sorted(faces))):
        return list(some_pool(need.count, need.sides, key) or ())
    return faces
