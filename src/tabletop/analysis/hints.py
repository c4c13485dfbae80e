"""What each action is worth to the seat that decides."""

import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import islice
from math import inf, sqrt
from statistics import fmean, stdev
from typing import Any, TypeVar

import numpy as np

from tabletop.analysis.best_play import solve
from tabletop.analysis.equilibria import NO_SECRETS
from tabletop.analysis.estimates import Estimate, Z
from tabletop.analysis.graph import MAX_STEPS, TooLarge
from tabletop.analysis.players import of_best_play
from tabletop.analysis.rollouts import Ending, endings, rounds, scores_of
from tabletop.dice import Seeded
from tabletop.engine.game import Game
from tabletop.engine.ruleset import OUTCOMES
from tabletop.errors import MissingExtra
from tabletop.frozen import FrozenMap

S = TypeVar("S")
A = TypeVar("A")

TRIAL_STEPS = 20_000
_TRIAL_DEPTH = 200
_STEPS_IN_TIME = 60_000
_DEPTH_IN_TIME = 1_000
_FEWEST_TRIALS = 10
_MOST_TRIALS = 2_000


class Hints(dict[A, float]):
    """Chances or scores by action, best first.

    `trials` is the number of trial games behind each, or 0 if they are exact. Figures from trials
    have 95% `margins`. `assumed` says what they take for granted, and `left_out` names the
    variants' code that they take no account of.
    """

    trials = 0
    margins: Mapping[A, float] = FrozenMap()
    assumed: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()


def hint(game: Game[S, A, Any], state: S, *, max_steps: int = MAX_STEPS) -> Hints[A]:
    """Each action's chance of a `win`, or its seat's score in a game with scores, best first.

    They are exact, with best play after the action. In a game with secrets they come from trial
    games instead, from states imagined from what the seat can see. During a fight within a larger
    game they are about the fight. Raises TooLarge past `max_steps` calls of `step`.
    """
    inner, position = game.fight(state) or (game, state)
    if inner.has_secrets and not inner.ruleset.best_sees_all:
        steps = min(max_steps, TRIAL_STEPS)
        hints = _of_trials(
            inner, position, endings(inner, position, Seeded(0), steps, _TRIAL_DEPTH)
        )
    else:
        hints = _solved(inner, position, max_steps)
    legal = game.legal_actions(state)
    if any(action in legal for action in hints):
        for action in [action for action in hints if action not in legal]:
            del hints[action]
    return hints


def _solved(game: Game[S, A, Any], state: S, max_steps: int) -> Hints[A]:
    seat = game.actor(state)
    solution = solve(game, None, max_steps, partial(game.imagine, game.observe(state, seat), seat))
    graph = solution.graph
    sums: dict[A, Any] = defaultdict(float)
    for choice in np.flatnonzero(graph.first[graph.owner]):
        figures = solution.worth[choice], solution.risk[choice], choice in solution.picks
        sums[graph.actions[choice]] += graph.first[graph.owner[choice]] * np.array(figures)
    sign = _sign(game, state)

    def rank(action: A) -> tuple[float, ...]:
        worth, risk, picked = sums[action].round(10)
        return -sign * worth, sign * risk, -picked

    hints = Hints({action: float(sums[action][0]) for action in sorted(sums, key=rank)})
    hints.assumed, hints.left_out = of_best_play(game, state), game.left_out
    if game.has_secrets:
        hints.assumed = ("What you cannot see is drawn at random; after this move, all see all.",)
    return hints


def in_time(game: Game[S, A, Any], state: S, solve_by: float, stop_at: float) -> Hints[A] | None:
    """Exact hints if the states are all found by `solve_by`, or else trials until `stop_at`.

    Both are times on `time.monotonic`. None if too few trials reached an end to tell anything.
    """
    if not game.has_secrets or game.ruleset.best_sees_all:
        with suppress(TooLarge, MissingExtra, _OutOfTime):
            return _solved(_hurried(game, solve_by), state, _STEPS_IN_TIME)
    if game.has_secrets and not game.ruleset.imagine:
        return None
    results: dict[A, list[Ending]] = {action: [] for action in game.legal_actions(state)}
    with suppress(_OutOfTime):
        trials = rounds(_hurried(game, stop_at), state, Seeded(0), _DEPTH_IN_TIME)
        for ends in islice(trials, _MOST_TRIALS):
            for action, end in ends.items():
                results[action].append(end)
    telling = OUTCOMES if game.ruleset.scores else set(OUTCOMES) - {"done"}
    ended = [sum(end.outcome in telling for end in ends) for ends in results.values()]
    return _of_trials(game, state, results) if min(ended) >= _FEWEST_TRIALS else None


class _OutOfTime(Exception):
    pass


def _hurried(game: Game[S, A, Any], deadline: float) -> Game[S, A, Any]:
    """The game with a `step` that gives up at the deadline, whoever is calling it."""

    def step(state: S, action: A, dice: Any) -> Any:
        if time.monotonic() > deadline:
            raise _OutOfTime
        return game.step(state, action, dice)

    hurried = copy(game)
    vars(hurried)["step"] = step
    return hurried


def _of_trials(game: Game[S, A, Any], state: S, results: dict[A, list[Ending]]) -> Hints[A]:
    if game.ruleset.scores:
        scores = scores_of(results)
        figures = {a: (fmean(scores[a]), _score_margin(ends)) for a, ends in results.items()}
    else:
        figures = {action: _share_won(ends) for action, ends in results.items()}
    sign = _sign(game, state)
    ranked = sorted(figures, key=lambda action: -sign * figures[action][0])
    hints = Hints({action: figures[action][0] for action in ranked})
    hints.margins = {action: figures[action][1] for action in ranked}
    hints.trials, hints.left_out = min(map(len, results.values()), default=0), game.left_out
    imagined = "What you cannot see is drawn at random for each trial."
    hints.assumed = (imagined if game.has_secrets else NO_SECRETS,)
    if cut := sum(end.outcome is None for ends in results.values() for end in ends):
        counted = "at the mean of the others" if game.ruleset.scores else "as half a win"
        total = hints.trials * len(results)
        hints.assumed += (f"{cut:,} of {total:,} trials were cut short, and count {counted}.",)
    return hints


def _share_won(ends: list[Ending]) -> tuple[float, float]:
    """With its margin, which allows for every trial that was cut short to have gone either way."""
    won = sum(end.outcome == "win" for end in ends)
    cut = sum(end.outcome is None for end in ends)
    share = (won + cut / 2) / len(ends)
    low, high = Estimate.of_share(won, len(ends)).low, Estimate.of_share(won + cut, len(ends)).high
    return share, max(share - low, high - share)


def _score_margin(ends: list[Ending]) -> float:
    scores = [end.score for end in ends if end.score is not None]
    return Z * stdev(scores) / sqrt(len(scores)) if len(scores) > 1 else inf


def _sign(game: Game[S, Any, Any], state: S) -> int:
    return -1 if game.is_opposed(state) and not game.ruleset.scores else 1
