"""`tune`: the value of one number that brings the win rate nearest to a target."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations
from math import inf
from typing import Any

from attrs import field, frozen

from tabletop._internal.files import StrPath
from tabletop._internal.text import quote
from tabletop.analysis import exports, reports
from tabletop.analysis.best_play import Best
from tabletop.analysis.estimates import Estimate, share_at_any_time
from tabletop.analysis.exact import odds
from tabletop.analysis.graph import MAX_STEPS, AnyGame, TooLarge
from tabletop.analysis.players import BotLike, assumptions, bot_name, find_bot
from tabletop.analysis.playing import Entrant, Job
from tabletop.analysis.simulating import Progress, check_size, gather, results_on_stopping
from tabletop.analysis.studying import GAMES, WORTH_TRYING
from tabletop.analysis.tallies import Tally
from tabletop.analysis.workers import PATIENCE, run_games
from tabletop.dice.sources import seeded_or_random
from tabletop.engine.bots import STEP_LIMIT
from tabletop.engine.paths import with_values
from tabletop.errors import InvalidValue, MissingExtra

_ROUNDING = 1e-10
_STEPS_OF_A_FRACTION = 256
_STEPS_BY_GAMES = 32


@frozen(kw_only=True)
class Tuned:
    """The result of `tune`: the best `value`, and the chance to `win` with it."""

    path: str
    target: float
    value: float
    win: Estimate
    interval: tuple[float, float]
    """The values that do as well or, by games, that could not be told from the target."""
    reached: bool
    """False if the win rate is on one side of the target at both ends and in the middle."""
    tried: Mapping[float, Estimate] = field(repr=False)
    games: int | None
    """How many were played in all, or None if the figures are exact."""
    seed: int | None
    bot: str
    assumed: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        return dict(exports.plain(self))

    def to_csv(self, path: StrPath) -> None:
        """Write a line for each value that was tried."""
        rows = ({self.path: v, **exports.with_interval("win", w)} for v, w in self.tried.items())
        exports.save_csv(path, rows)

    def __str__(self) -> str:
        return reports.of_tuning(self).text()

    def _repr_html_(self) -> str:
        return reports.of_tuning(self).html()


def tune(
    game: AnyGame,
    path: str,
    *,
    target: float = 0.5,
    between: tuple[float, float],
    bot: BotLike = None,
    setup: Any = None,
    games: int = GAMES,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    limit: int = STEP_LIMIT,
    max_steps: int | None = None,
    patience: float = PATIENCE,
    progress: Progress | None = None,
) -> Tuned:
    """The value at a path, as for `sweep`, that brings the chance of a win nearest to the target.

    It halves the range, and so takes the chance to move one way over it. Whole numbers at both
    ends give whole values. Where a figure cannot be exact, it plays until the chance is known to be
    off the target, or for `games`. The other options, and the errors, are those of `compare`.

    >>> from tabletop.lowgood import mass
    >>> militia = {"a": {"militia": 1}, "b": {"rabble": 1}}  # A d4+1 beats 3 half the time.
    >>> tune(mass.game(), "setup.b.rabble", between=(1, 9), setup=militia).value
    3
    """
    check_size(games, workers)
    if not (isinstance(target, int | float) and 0 <= target <= 1):
        raise InvalidValue(f"The target is a chance from 0 to 1, not {quote(target)}.")
    values, first_seed = _grid(between), seeded_or_random(seed).seed
    tried: dict[float, Estimate] = {}
    played = 0

    def entrant(value: float) -> Entrant:
        changed, own = with_values(game, setup, {path: value})
        own = changed.read_setup(own)
        return Entrant(changed, own, find_bot(changed, bot, own, max_steps or MAX_STEPS))

    def by_games(each: Entrant) -> Estimate:
        nonlocal played
        tally = Tally()

        def share() -> Estimate:
            return share_at_any_time(tally.counts["win"], tally.games)

        runs = run_games(
            Job((each,), first_seed, limit), games, workers, executor, patience, is_watched=True
        )
        with results_on_stopping([tally], lambda: None):
            gather(runs, [tally], games, progress, lambda: _side(share(), target) != 0)
        played += tally.games
        return share()

    def win(place: int) -> Estimate:
        if (value := values[place]) not in tried:
            each = entrant(value)
            exact = None if played else _exactly(each, max_steps or WORTH_TRYING)
            tried[value] = exact or by_games(each)
        return tried[value]

    ends = entrant(values[0]), entrant(values[-1])  # Either may not fit, which is best known now.
    best, low, high, reached = _search(len(values), win, target, lambda: bool(played))
    tried = dict(sorted(tried.items()))
    return Tuned(
        path=path,
        target=target,
        value=values[best],
        win=tried[values[best]],
        interval=(values[low], values[high]),
        reached=reached,
        tried=tried,
        games=played or None,
        seed=first_seed if played else None,
        bot=bot_name(ends[0].game, ends[0].bot),
        assumed=(
            _one_way(list(tried.values())),
            *assumptions(ends[0].game, ends[0].setup, ends[0].bot),
        ),
    )


def _grid(between: tuple[float, float]) -> Sequence[float]:
    is_pair = isinstance(between, tuple | list) and len(between) == 2
    is_pair = is_pair and all(type(n) in (int, float) and abs(n) < inf for n in between)
    if not is_pair or not between[0] < between[1] or between[1] - between[0] > 1e12:
        raise InvalidValue(f"`between` is a low number and a higher one, not {quote(between)}.")
    low, high = between
    if isinstance(low, int) and isinstance(high, int):
        return range(low, high + 1)
    return [low + (high - low) * n / _STEPS_OF_A_FRACTION for n in range(_STEPS_OF_A_FRACTION + 1)]


def _exactly(each: Entrant, max_steps: int) -> Estimate | None:
    try:
        found = odds(each.game, each.bot, setup=each.setup, max_steps=max_steps)
    except (TooLarge, MissingExtra):
        if isinstance(each.bot, Best):
            raise
        return None
    return Estimate.exact(found.outcomes.get("win", 0.0))


def _side(win: Estimate, target: float) -> int:
    """1 if it is known to be over the target, and -1 if under."""
    return (win.low > target + _ROUNDING) - (win.high < target - _ROUNDING)


def _search(
    size: int, win: Callable[[int], Estimate], target: float, is_rough: Callable[[], bool]
) -> tuple[int, int, int, bool]:
    """The best place, the first and last that do as well, and whether the target is in reach."""
    last = size - 1
    rising = 1 if win(last).value >= win(0).value else -1
    if _side(win(0), target) * _side(win(last), target) > 0:
        half = last // 2
        if _side(win(half), target) != _side(win(0), target):
            return _search(half + 1, win, target, is_rough)
        nearest = min(0, last, half, key=lambda place: round(abs(win(place).value - target), 10))
        return nearest, nearest, nearest, False
    seen = {0, last}

    def first(is_past: Callable[[Estimate], bool]) -> int:
        """The first place that is past, or the size. Games would not tell neighbours apart."""
        low = max((place for place in seen if not is_past(win(place))), default=-1)
        high = min((place for place in seen if place > low), default=size)
        while high - low > (max(1, size // _STEPS_BY_GAMES) if is_rough() else 1):
            seen.add(middle := (low + high) // 2)
            low, high = (low, middle) if is_past(win(middle)) else (middle, high)
        return high

    first(lambda each: rising * (each.value - target) >= 0)
    if is_rough():
        first(lambda each: rising * _side(each, target) >= 0)
        first(lambda each: rising * _side(each, target) > 0)
    best = min(sorted(seen), key=lambda place: round(abs(win(place).value - target), 10))
    if is_rough():
        low = max((p + 1 for p in seen if p < best and _side(win(p), target)), default=0)
        high = min((p - 1 for p in seen if p > best and _side(win(p), target)), default=last)
        return best, low, high, True
    chance = win(best).value
    low = min(best, first(lambda each: rising * (each.value - chance) > -_ROUNDING))
    high = max(best, first(lambda each: rising * (each.value - chance) > _ROUNDING) - 1)
    return (
        (low, low, high, True)
        if abs(win(low).value - chance) < _ROUNDING
        else (best, best, best, True)
    )


def _one_way(wins: Sequence[Estimate]) -> str:
    rises = any(one.high + _ROUNDING < other.low for one, other in combinations(wins, 2))
    falls = any(other.high + _ROUNDING < one.low for one, other in combinations(wins, 2))
    if rises and falls:
        return "Warning: the win rate rises and falls here, so a sweep may find a better value."
    return "The win rate is taken to move one way over the range."
