"""A quick look at whether a walk over all of a game's states could fit its limit."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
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


class _Enough(TabletopError):
    pass


def is_hopeless(
    game: AnyGame,
    begin: Begin,
    bot: bots.AnyBot | None,
    merge: Callable[[Any], Any],
    limit: int,
    enough: int,
) -> bool:
    """Whether a low estimate of the calls of `step`, for the bot or all actions, is too many.

    Games are played for `enough` decisions, and the states that they missed are estimated from how
    many were met in just one game or in two. That is Chao's estimator, which errs low.
    """
    met: Counter[Any] = Counter()
    samples = 0
    for seed in range(enough):
        states = islice(_states(game, begin, bot or bots.random, Seeded(seed)), _LONGEST_GAME)
        met.update(distinct := dict.fromkeys(map(merge, states), 1))
        if (samples := samples + len(distinct) + 1) >= enough:
            break
    times = Counter(met.values())
    size = len(met) + times[1] * (times[1] - 1) / (2 * (times[2] + 1))
    # Most of the states that were missed are like those that were met only once.
    rare = [state for state, count in met.items() if count == 1]
    costs = [_cost(game, state, bot) for state in rare[:: max(1, len(rare) // _STATES_COSTED)]]
    return bool(costs) and size * sum(costs) / len(costs) > _MARGIN * limit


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
