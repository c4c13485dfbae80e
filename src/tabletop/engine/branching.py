"""Dice that take every way: a call is made again and again, once for each leaf of its rolls."""

from collections.abc import Callable, Iterator
from typing import Self, TypeVar

from tabletop.dice import Dice, NeedRoll, readings
from tabletop.dice.readings import Faces, Reading
from tabletop.dice.syntax import DEPTH
from tabletop.engine.turn import Turn
from tabletop.errors import InvalidValue, UnknownName

R = TypeVar("R")
T = TypeVar("T")

_Ways = tuple[tuple[Faces, float], ...]

# Listing a roll's results costs about this many operations for the price of one step.
_OPERATIONS_A_STEP = 20
_MAX_ROLLS = 1_000
_MAX_REMEMBERED = 10_000


class Brancher:
    """A dice source that works like an odometer, over one call at a time."""

    __slots__ = ("_depth", "_known", "_path", "_refusal", "calls", "chance", "limit")

    depth = DEPTH
    """Dice notation explodes no further than this, here."""

    def __init__(self, limit: int, refusal: Callable[[int], Exception]) -> None:
        self._refusal = refusal
        self.limit = limit
        self.calls = 0
        self.chance = 1.0
        self._depth = 0
        self._path: list[tuple[_Ways, int]] = []
        self._known: dict[tuple[int, int, Reading], _Ways] = {}

    def leaves(self, call: Callable[[], T], cost: int = 1) -> Iterator[T]:
        """Each result of the call. While one is in hand, `chance` is its chance."""
        path = self._path = []
        while True:
            self._depth, self.chance = 0, 1.0
            self.calls += cost
            if self.calls > self.limit:
                raise self._refusal(self.limit)
            yield call()
            while path:
                ways, taken = path.pop()
                if taken + 1 < len(ways):
                    path.append((ways, taken + 1))
                    break
            else:
                return

    @property
    def rolls(self) -> int:
        """How many the result in hand took."""
        return self._depth

    @property
    def progress(self) -> float:
        """About what share of the call's results have come, if the rest branch as these do."""
        done, width = 0.0, 1.0
        for ways, taken in self._path:
            width /= len(ways)
            done += taken * width
        return done + width

    @property
    def faces(self) -> Faces:
        """Those that give the result in hand."""
        return tuple(face for ways, taken in self._path for face in ways[taken][0])

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, Self]:
        if self._depth < len(self._path):
            ways, taken = self._path[self._depth]
        else:
            ways = self._known.get((count, sides, reading)) or self._ways(count, sides, reading)
            taken = 0
            self._path.append((ways, 0))
            if self._depth > _MAX_ROLLS:  # A loop in a rule that rolls until it is pleased.
                raise self._refusal(self.limit)
        self._depth += 1
        faces, chance = ways[taken]
        self.chance *= chance
        return faces, self

    def _ways(self, count: int, sides: int, reading: Reading) -> _Ways:
        if count > self.limit:
            raise self._refusal(self.limit)
        self.calls += readings.work(count, sides, reading) // _OPERATIONS_A_STEP
        if self.calls > self.limit:
            raise self._refusal(self.limit)
        branches = readings.branches(count, sides, reading)
        total = sum(weight for _, weight in branches)
        ways = tuple((faces, weight / total) for faces, weight in branches)
        if len(self._known) > _MAX_REMEMBERED:
            self._known.clear()
        self._known[count, sides, reading] = ways
        return ways


class _Highest:
    """Dice that show their highest faces. They run out soon, in case a rule rolls on for ever."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = 8

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, Self] | None:
        self.left -= 1
        return ((sides,) * count, self) if self.left >= 0 else None


def could_happen(rule: Callable[[Turn[R]], object], turn: Turn[R], *, trials: int = 20_000) -> bool:
    """Whether some fall of the dice makes the rule true. It leaves the turn as it is.

    Where that cannot be ruled out, as when the rule reads a Memory or its dice can fall in more
    ways than `trials`, the answer is yes.
    """

    def trial(dice: Dice) -> object:
        return rule(Turn(dice, turn.rules, turn.overrides, turn.effects))

    try:
        if trial(_Highest()):
            return True
        dice = Brancher(trials, InvalidValue)
        return any(dice.leaves(lambda: trial(dice)))
    except (InvalidValue, NeedRoll, UnknownName):
        return True
