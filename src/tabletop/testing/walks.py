"""Getting deep into a game. Random play dies early, so a good bot leads, with a little noise."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Self

from attrs import frozen

from tabletop.dice import Dice, NeedRoll, Roller
from tabletop.dice.readings import Faces, Reading, some_pool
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


@frozen
class Lead(bots.Trusted):
    """A game from a seed, played by a bot that picks at random `noise` times in 100."""

    seed: int
    bot: BotLike
    noise: int

    def __call__(self, game: AnyGame, state: Any, roller: Roller, /) -> Any:
        player = bots.random if roller.die(100, "a whim") <= self.noise else game.bot(self.bot)
        return bots.ask(game, player, state, roller)

    def matches(self, game: AnyGame, setup: Any) -> Iterator[AnyMatch]:
        match = Match.begin(game, seed=self.seed, setup=setup)
        yield match
        while match.legal_actions:
            match = match.play(match.ask(self))
            yield match


class Noting:
    """Dice that note the faces of each roll."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[Faces] = []

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, Self] | None:
        if (drawn := self._dice.draw(count, sides, reading)) is None:
            return None
        faces, self._dice = drawn
        self.rolls.append(faces)
        return faces, self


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


def as_move(match: AnyMatch, action: Any, faces: tuple[int, ...] | None) -> Move:
    """With no faces given, those that the match's own dice would show."""
    if faces is None:
        noting = Noting(match.dice)
        with suppress(Exception):  # Playing the move repeats it.
            match.game.step(match.state, action, noting)
        faces = tuple(face for roll in noting.rolls for face in roll)
    return Move(str(action), faces)
