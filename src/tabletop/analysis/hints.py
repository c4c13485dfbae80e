"""What each action is worth to the seat that decides."""

from collections import defaultdict
from functools import partial
from math import inf
from statistics import fmean
from typing import Any, TypeVar

import numpy as np

from tabletop.analysis.best_play import solve
from tabletop.analysis.equilibria import NO_SECRETS
from tabletop.analysis.graph import MAX_STEPS
from tabletop.analysis.players import of_best_play
from tabletop.analysis.rollouts import endings, scores_of
from tabletop.dice import Seeded
from tabletop.engine.game import Game

S = TypeVar("S")
A = TypeVar("A")

TRIAL_STEPS = 20_000
_TRIAL_DEPTH = 200


class Hints(dict[A, float]):
    """Chances or scores by action, best first.

    `trials` is the number of trial games behind each, or 0 if they are exact. `assumed` says what
    they take for granted, and `left_out` names the variants' code that they take no account of.
    """

    trials = 0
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
        hints = by_trials(inner, position, min(max_steps, TRIAL_STEPS))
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


def by_trials(
    game: Game[S, A, Any], state: S, steps: int = TRIAL_STEPS, *, trials: float = inf
) -> Hints[A]:
    results = endings(game, state, Seeded(0), steps, _TRIAL_DEPTH, trials)
    wins = {a: [float(end.outcome == "win") for end in ends] for a, ends in results.items()}
    means = {a: fmean(v) for a, v in (scores_of(results) if game.ruleset.scores else wins).items()}
    sign = _sign(game, state)
    hints = Hints(sorted(means.items(), key=lambda pair: -sign * pair[1]))
    hints.trials, hints.left_out = min(map(len, results.values()), default=0), game.left_out
    imagined = "What you cannot see is drawn at random for each trial."
    hints.assumed = (imagined if game.has_secrets else NO_SECRETS,)
    return hints


def _sign(game: Game[S, Any, Any], state: S) -> int:
    return -1 if game.is_opposed(state) and not game.ruleset.scores else 1
