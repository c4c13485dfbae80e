"""A quick look at whether a walk over all of a game's states could fit its limit."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice
from statistics import fmean, stdev
from typing import Any

from tabletop.dice import Dice, Roller, Seeded
from tabletop.engine import bots
from tabletop.engine.branching import Brancher
from tabletop.engine.game import Game
from tabletop.errors import TabletopError

AnyGame = Game[Any, Any, Any]
Begin = Callable[[Dice], Any]

_LONGEST_GAME = 150
_STATES_COSTED = 25
_MOST_FOR_A_STATE = 300
_MARGIN = 1.25
_NEAR = 0.15
_SAMPLES, _MOST_SAMPLES = 1_500, 15_000


class _Enough(TabletopError):
    pass


def is_hopeless(
    game: AnyGame,
    begin: Begin,
    bot: bots.AnyBot | None,
    merge: Callable[[Any], Any],
    limit: int,
) -> bool:
    """Whether a low estimate of the calls of `step`, for the bot or all actions, is too many.

    Some games are played to see how many states there are, and more while it is near the limit.
    """
    met: Counter[Any] = Counter()
    costs: list[int] = []
    samples, seeds = 0, count()
    for wanted in range(_SAMPLES, min(_MOST_SAMPLES, _SAMPLES + limit // 10) + 1, _SAMPLES):
        while samples < wanted:
            states = _states(game, begin, bot or bots.random, Seeded(next(seeds)))
            met.update(distinct := dict.fromkeys(map(merge, islice(states, _LONGEST_GAME)), 1))
            samples += len(distinct) + 1
        # Most of the states that were missed are like those that were met only once.
        rare = [state for state, games in met.items() if games == 1]
        if len(rare) < _STATES_COSTED:
            return False
        costs += [_cost(game, state, bot) for state in rare[:: len(rare) // _STATES_COSTED]]
        # Less its standard error, so that one costly state in the sample decides nothing.
        calls: float = _size(met) * (fmean(costs) - stdev(costs) / len(costs) ** 0.5)
        if not _NEAR * limit < calls <= _MARGIN * limit:
            return calls > _MARGIN * limit
    return False


def _size(met: Counter[Any]) -> float:
    """Chao's estimate, which errs low, from the states that were met in just one game or in two."""
    times = Counter(met.values())
    return len(met) + times[1] * (times[1] - 1) / (2 * (times[2] + 1))


def _states(game: AnyGame, begin: Begin, bot: bots.AnyBot, dice: Seeded) -> Iterator[Any]:
    state, roller = begin(dice.fork(0)), Roller(dice.fork(1))
    while game.legal_actions(state):
        yield state
        state, _, dice = game.step(state, bots.ask(game, bot, state, roller), dice)


def _cost(game: AnyGame, state: Any, bot: bots.AnyBot | None) -> int:
    """The calls that one state takes, counted only so far."""
    actions = [bots.ask(game, bot, state, Roller(Seeded(0)))] if bot else game.legal_actions(state)
    dice, calls = Brancher(_MOST_FOR_A_STATE, _Enough), 0
    with suppress(_Enough):
        for action in actions:
            for _ in dice.leaves(partial(game.step, state, action, dice)):
                calls += 1
    return calls
