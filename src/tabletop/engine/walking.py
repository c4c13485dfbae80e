"""A walk over every state that a game can reach, by every way that its dice can fall."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tabletop.engine.branching import Brancher
from tabletop.engine.game import Game
from tabletop.errors import TabletopError

_CALLS_BEFORE_A_LOOK = 1_500


class TooLarge(TabletopError):
    """The error for a game whose exact analysis would pass the `limit` on calls of `step`."""

    def __init__(self, limit: int, *, instead: str = "Simulate it") -> None:
        super().__init__(
            f"Exact analysis would take more than {limit:,} calls of `step`. "
            f"{instead} instead, or raise the limit (`max_steps=`, --max-steps)."
        )
        self.limit = limit


class Walk:
    """Numbers states as they are found. Its caller makes the steps, with the walk's `dice`."""

    def __init__(self, game: Game[Any, Any, Any], limit: int, patience: int = 5_000) -> None:
        self.dice = Brancher(limit, TooLarge)
        self.states: list[Any] = []
        self.outcomes: list[str | None] = []
        self.numbers: dict[Any, int] = {}
        self.is_hopeless: Callable[[], bool] | None = None
        """Asked once, if the walk is still spreading after its first calls."""
        self._game = game
        self._live: list[int] = []
        self._begun = 0
        self._patience = patience

    def number(self, state: Any) -> int:
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            outcome = self._game.outcome(state)
            self.outcomes.append(outcome.name if outcome else None)
            if outcome is None:
                self._live.append(number)
            if number % 256 == 0:  # One state alone may take long.
                self._look_ahead()
        return number

    def to_visit(self) -> Iterator[int]:
        """Each state in which the game goes on, nearest first, as long as more are found."""
        for number in self._live:
            self._begun += 1
            yield number
            self.forecast()

    def forecast(self) -> None:
        """The states in hand will cost about what those before them did, so refuse early."""
        calls, limit = self.dice.calls, self.dice.limit
        self._look_ahead()
        if calls > self._patience and calls * len(self._live) > 2 * limit * self._begun > 0:
            raise TooLarge(limit)

    def _look_ahead(self) -> None:
        is_spreading = len(self._live) > 1.2 * self._begun
        if self.is_hopeless and is_spreading and self.dice.calls > _CALLS_BEFORE_A_LOOK:
            look, self.is_hopeless = self.is_hopeless, None
            if _says_so(look):
                raise TooLarge(self.dice.limit)

    def shares(self, choose: Callable[[], Any]) -> dict[Any, float]:
        """The chance of each answer of a bot that rolls the walk's dice."""
        shares: dict[Any, float] = {}
        dice = self.dice
        for action in dice.leaves(choose, cost=0):
            shares[action] = shares.get(action, 0.0) + dice.chance
            dice.calls += dice.chance < 1 / 64  # A bot's few dice are free, but not a vast tree.
        return shares


def _says_so(look: Callable[[], bool]) -> bool:
    try:
        return look()
    except Exception:
        return False  # The walk meets the same fault, and can say more of it.


@contextmanager
def without_collector() -> Iterator[None]:
    """States form no cycles, and scanning ever more of them would take a fifth of the time."""
    import gc

    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
