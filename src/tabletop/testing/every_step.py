"""Every step that a game can make, put to a Checker, nearest to the start first."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tabletop.dice import NeedRoll, Roller, Scripted
from tabletop.dice.readings import Faces
from tabletop.dice.sources import WrongFace
from tabletop.engine import bots
from tabletop.engine.history import Played
from tabletop.engine.saves import AnyMatch
from tabletop.engine.walking import TooLarge, Walk
from tabletop.testing.contract import Checker, Made, Violation
from tabletop.testing.findings import Finding
from tabletop.testing.rare_dice import Call
from tabletop.testing.walks import AnyGame, Move, Opening

MAX_STEPS = 100_000

# A fault near the start is worth finding, even in a game that is too large to finish.
_PATIENCE = 10_000
_LONG_STEP = 2_500

_Edge = tuple[int | None, float, int | Violation]
"""From a state's number or the start, with what chance, to another's or to a broken rule."""


class EveryStep:
    """`matches` has a shortest game to each state, and `sources` the states that lead to it."""

    def __init__(self, game: AnyGame, setup: Any, checker: Checker, limit: int) -> None:
        self.game = game
        self.walk = Walk(game, limit, _PATIENCE)
        self.matches: list[AnyMatch] = []
        self.sources: dict[int, set[int]] = defaultdict(set)
        self.count = 0
        self.left_out_explosions = False
        self._setup, self._checker = setup, checker
        self._opening = Opening(setup, 0)
        self._last: tuple[AnyMatch, Move] | None = None

    def first_violation(self) -> Finding | None:
        for _, _, result in self.all(None, set()):
            if isinstance(result, Violation):
                if self._last is None:
                    return Finding(result, self._opening, result.match, [])
                return self.finding(result, *self._last)
        return None

    def finding(self, violation: Violation, match: AnyMatch | None = None, *more: Move) -> Finding:
        match = match or violation.match or self.matches[0]
        dice = match.opening.dice
        opening = Opening(self._setup, 0, dice.faces if isinstance(dice, Scripted) else None)
        moves = [Move(e.action, e.faces or ()) for e in match.history if isinstance(e, Played)]
        return Finding(violation, opening, opening.match(self.game), [*moves, *more])

    def all(self, bot: bots.AnyBot | None, visited: set[int | None]) -> Iterator[_Edge]:
        """The bot's steps, or with none all of them. Raises TooLarge past the limit."""
        game, walk, checker = self.game, self.walk, self._checker
        for faces, _ in self._falls(partial(game.start, setup=self._setup)):
            self._opening = Opening(self._setup, 0, faces or None)
            begin = partial(checker.begin, partial(self._opening.match, game))
            yield None, walk.dice.chance, self._result(begin)
        visited.add(None)
        for number in walk.to_visit():
            match = self.matches[number]
            for action, share in self._shares(bot, match).items():
                for faces, made in self._falls(partial(game.step, match.state, action)):
                    yield number, share * walk.dice.chance, self._step(number, action, faces, made)
            visited.add(number)

    def _step(self, number: int, action: Any, faces: Faces, made: Made | None) -> int | Violation:
        match = self.matches[number]
        self.count += 1
        self._last = match, Move(str(action), faces)
        result = self._result(partial(self._checker.play, match, action, faces, made))
        if isinstance(result, int):
            self.sources[result].add(number)
        return result

    def _shares(self, bot: bots.AnyBot | None, match: AnyMatch) -> dict[Any, float]:
        if bot is None:
            return dict.fromkeys(match.legal_actions, 1.0)
        dice = self.walk.dice
        return self.walk.shares(lambda: bots.ask(self.game, bot, match.state, Roller(dice)))

    def _result(self, play: Callable[[], AnyMatch]) -> int | Violation:
        try:
            match = play()
        except Violation as violation:
            return violation
        if (number := self.walk.number(match.state)) == len(self.matches):
            self.matches.append(match)
        return number

    def _falls(self, call: Call) -> Iterator[tuple[Faces, Made | None]]:
        """Faces for each way that the call's dice can fall, and what comes of them."""
        dice = self.walk.dice

        def run() -> Made | None:
            try:
                state, events, _ = call(dice)
                return Made(state, tuple(events), state in self.walk.numbers)
            except TooLarge:
                raise
            except Exception:
                return None  # Playing these faces says what is wrong.

        for count, made in enumerate(dice.leaves(run), 1):
            if dice.rolls <= dice.depth or not _explodes_further(call, dice.faces):
                yield dice.faces, made
            else:
                self.left_out_explosions = True
            if count % _LONG_STEP == 0:
                self.walk.forecast()
                if count > 4 * dice.limit * dice.progress:
                    raise TooLarge(dice.limit)


def _explodes_further(call: Call, faces: Faces) -> bool:
    """The walk's dice stop exploding at some depth, where real ones would go on."""
    try:
        return bool(call(Scripted(faces))[2].faces)
    except Exception as error:
        return isinstance(error, NeedRoll | WrongFace)
