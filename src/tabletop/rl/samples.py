"""Games on fixed seeds, which show what types cannot: the seats, lengths, names and sizes."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from tabletop.dice import Seeded
from tabletop.engine.game import Game
from tabletop.engine.match import Match

T = TypeVar("T")
AnyGame: TypeAlias = Game[Any, Any, Any]

GAMES = 40
STATES = 1_200
LONGEST = 400


def _states(game: AnyGame, setup: Any, games: int) -> Iterator[Any]:
    """The default bot gets far, and random play goes where it would not, so they take turns."""
    for index in range(games):
        bot = game.bot("random" if index % 2 else game.default_bot)
        match = Match.begin(game, dice=Seeded(0).fork(index), setup=setup)
        yield match.state
        while match.legal_actions and match.decision < LONGEST:
            match = match.play(match.ask(bot))
            yield match.state


class Sample:
    """The states of some games from one setup, and whatever has been worked out from them."""

    def __init__(self, game: AnyGame, setup: Any) -> None:
        self.game, self.setup = game, setup
        self.states = list(self.play())
        self._found: dict[object, Any] = {}

    def play(self, times: int = 1) -> Iterator[Any]:
        return islice(_states(self.game, self.setup, GAMES * times), STATES * times)

    def once(self, find: Callable[["Sample"], T]) -> T:
        if find not in self._found:
            self._found[find] = find(self)
        found: T = self._found[find]
        return found


_LATEST: deque[Sample] = deque(maxlen=4)


def sample_of(game: AnyGame, setup: Any) -> Sample:
    """A vector of environments shares one. Equal games may differ in code, so it goes by `is`."""
    for sample in tuple(_LATEST):
        if sample.game is game and sample.setup == setup:
            return sample
    _LATEST.append(sample := Sample(game, setup))
    return sample
