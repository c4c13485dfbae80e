"""Making one step again and again, so that its dice fall in the ways that they seldom do.

Rolls that follow one another from one file are a burst: a house rule's, say, between two of the
book's. Each burst is tried at its highest and lowest, roll by roll, and in every way, while the
step's other rolls stay as they fell. So is a whole step, where that is small enough. All this is
done when such a step is first met, and then ever more seldom.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import groupby
from math import inf, prod
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple, Self

from tabletop.dice import Dice, Rolled, Seeded, readings
from tabletop.dice.readings import Faces, Reading
from tabletop.engine.branching import Brancher
from tabletop.errors import TabletopError

Call = Callable[[Any], tuple[Any, Sequence[object], Any]]
"""A call of `start` or `step` that lacks only its dice."""
_Draw = Callable[[int, int, Reading], Faces]

_LIBRARY = str(Path(__file__).parents[1])
_ROLLING = tuple(str(Path(_LIBRARY, part)) for part in ("dice", "tables"))
_LONGEST_BURST = 16
_ROLLS_TRIED_ALONE = 6
_RARE = 0.01
_MOST_KEPT = 4


class Roll(NamedTuple):
    code: CodeType
    """The function that asked for it."""
    count: int  # type: ignore[assignment]
    sides: int
    reading: Reading
    faces: Faces

    @property
    def site(self) -> Hashable:
        return self.code, self.count, self.sides


def asker() -> CodeType:
    """The function that asked for the roll which the caller is drawing."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_code.co_filename.startswith(_ROLLING):
        frame = frame.f_back
    return frame.f_code


class Noting:
    """Dice that note each roll."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[Roll] = []

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, Self] | None:
        if (drawn := self._dice.draw(count, sides, reading)) is None:
            return None
        faces, self._dice = drawn
        self.rolls.append(Roll(asker(), count, sides, reading, faces))
        return faces, self


class Span(NamedTuple):
    """The rolls from `first` to `last`. With a `file`, it runs on as long as they are from that."""

    first: int
    last: int
    file: str = ""


class Steered:
    """Dice that repeat some rolls where they fit, but leave one span of them to `steer`."""

    def __init__(self, rolls: Sequence[Roll], span: Span, steer: _Draw, spare: Seeded) -> None:
        self._rolls, self._span, self._steer, self._spare = rolls, span, steer, spare
        self._next = span.last
        self._is_past = False
        self.faces: list[Faces] = []
        self.steered: list[Faces] = []

    def draw(self, count: int, sides: int, reading: Reading, /) -> tuple[Faces, Self]:
        (first, last, file), place = self._span, len(self.faces)
        faces: Faces = ()
        if place < first:
            faces = self._rolls[place].faces
        else:
            is_within = asker().co_filename == file if file else place < last
            self._is_past |= not is_within or place >= first + _LONGEST_BURST
            if not self._is_past:
                self.steered.append(faces := self._steer(count, sides, reading))
            elif self._next < len(self._rolls):
                faces, self._next = self._rolls[self._next].faces, self._next + 1
        if len(faces) != count or max(faces, default=1) > sides:
            faces, self._spare = self._spare.draw(count, sides, reading)
        self.faces.append(faces)
        return faces, self


def highest(count: int, sides: int, reading: Reading) -> Faces:
    return (sides,) * count


def lowest(count: int, sides: int, reading: Reading) -> Faces:
    return (1,) * count


def at_random(count: int, sides: int, reading: Reading) -> Faces:
    """No faces, so that the spare dice are rolled."""
    return ()


def _given(rolls: Sequence[Faces]) -> _Draw:
    left = iter(rolls)
    return lambda *_: next(left, ())


class _Spent(TabletopError):
    pass


class _Budget:
    """Calls of `step`. A third may be spent at once, and the rest as the check goes on."""

    def __init__(self, total: int, at_a_time: int) -> None:
        self._total, self._at_a_time = total, at_a_time
        self.spent = 0

    def allows(self, progress: float) -> int:
        allowed = int(self._total * (1 + 2 * min(1, progress)) / 3) - self.spent
        return min(self._at_a_time, allowed)


class _Results:
    """Runs one call on many dice, and tells apart what comes of them."""

    def __init__(self, call: Call, rolls: Sequence[Roll], spare: Seeded) -> None:
        self._call, self.rolls, self._spare = call, rolls, spare
        self._met: dict[Any, list[list[object]]] = defaultdict(list)

    def of(self, span: Span, steer: _Draw) -> tuple[Steered, bool]:
        """The dice as they fell, and whether the result is a new one."""
        dice = Steered(self.rolls, span, steer, self._spare)
        try:
            state, events, _ = self._call(dice)
            met = self._met[state]
        except _Spent:
            raise
        except Exception:
            return dice, True  # Playing it again says what is wrong.
        story = [event for event in events if type(event) is not Rolled]
        if is_new := story not in met:
            met.append(story)
        return dice, is_new


class RareDice:
    """Users' code has a budget of its own, and a larger one, since that is where faults are new."""

    def __init__(self, decisions: int, spare: Seeded) -> None:
        self._for_the_book = _Budget(decisions, 1_300)
        self._for_users = _Budget(6 * decisions, 50_000)
        self._spare = spare
        self._times_met: Counter[Hashable] = Counter()
        self._telling: dict[Hashable, list[list[Faces]]] = defaultdict(list)
        """For a burst, faces that once made something rare happen, to be tried in other states."""
        self.progress = 0.0

    @property
    def calls(self) -> int:
        return self._for_the_book.spent + self._for_users.spent

    def ways(
        self, call: Call, rolls: Sequence[Roll], kind: Hashable, is_users: bool
    ) -> Iterator[Faces]:
        """Other faces for a call that made these rolls, one set for each result that differs.

        Calls of one `kind` are taken to be alike. `is_users` says that a user's code had a part.
        """
        results = _Results(call, rolls, self._spare.fork(self.calls))
        place, nth = 0, Counter[Hashable]()
        for file, burst in groupby(rolls, lambda roll: roll.code.co_filename):
            sites = [roll.site for roll in burst]
            span, place = Span(place, place + len(sites), file), place + len(sites)
            nth[key := frozenset(sites)] += 1
            budget = self._for_the_book if file.startswith(_LIBRARY) else self._for_users
            yield from self._of_burst(
                results, span, key, self._meet((kind, key, min(3, nth[key]))), budget
            )
        times = self._meet((kind, frozenset(roll.site for roll in rolls)))
        if len(nth) > 1 and _is_power(times, 8):
            whole = Span(0, _LONGEST_BURST)
            budget = self._for_users if is_users else self._for_the_book
            yield from self._fixed(results, whole, [highest, lowest], budget)
            yield from self._every_way(results, whole, budget, share=8)

    def _meet(self, key: Hashable) -> int:
        self._times_met[key] += 1
        return self._times_met[key]

    def _of_burst(
        self, results: _Results, span: Span, key: Hashable, times: int, budget: _Budget
    ) -> Iterator[Faces]:
        is_users = budget is self._for_users
        if _is_power(times, 2) or (is_users and (times < 64 or times % 8 == 0)):
            patterns = [highest, lowest, *map(_given, self._telling[key])]
            yield from self._fixed(results, span, patterns, budget)
        if not _is_power(times, 2 if is_users else 8):
            return
        # A first look may cost much, and later ones less.
        share = 1 if times == 1 else 4
        if span.last - span.first > 1:
            for place in range(span.first, span.last)[:_ROLLS_TRIED_ALONE]:
                yield from self._every_way(results, Span(place, place + 1), budget, share)
        yield from self._every_way(results, span, budget, share, self._telling[key])

    def _fixed(
        self, results: _Results, span: Span, patterns: Sequence[_Draw], budget: _Budget
    ) -> Iterator[Faces]:
        for pattern in patterns:
            budget.spent += 1
            dice, is_new = results.of(span, pattern)
            if is_new:
                yield _flat(dice.faces)

    def _every_way(
        self,
        results: _Results,
        span: Span,
        budget: _Budget,
        share: int,
        telling: list[list[Faces]] | None = None,
    ) -> Iterator[Faces]:
        allowed = budget.allows(self.progress) // share
        size = prod(_branches(roll, allowed) for roll in results.rolls[span.first : span.last])
        if size > allowed:
            return
        brancher = Brancher(allowed, _Spent)
        run = partial(results.of, span, lambda *asked: brancher.draw(*asked)[0])
        try:
            for count, (dice, is_new) in enumerate(brancher.leaves(run)):
                budget.spent += 1
                if not is_new:
                    continue
                if (
                    telling is not None
                    and count
                    and brancher.chance < _RARE
                    and dice.steered not in telling
                ):
                    telling[:] = [*telling[1 - _MOST_KEPT :], dice.steered]
                yield _flat(dice.faces)
        except _Spent:
            return


def _branches(roll: Roll, most: int) -> float:
    if roll.count > 100 or readings.work(roll.count, roll.sides, roll.reading) > 20 * most:
        return inf
    if roll.reading == readings.FACES:
        return int(roll.sides**roll.count)
    return len(readings.branches(roll.count, roll.sides, roll.reading))


def _is_power(number: int, base: int) -> bool:
    while number % base == 0:
        number //= base
    return number == 1


def _flat(rolls: Sequence[Faces]) -> Faces:
    return tuple(face for faces in rolls for face in faces)
