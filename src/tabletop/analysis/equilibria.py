"""A strategy for each of two seats that neither can gain by leaving, found by CFR+."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from attrs import field, frozen

from tabletop._internal.text import quote
from tabletop.analysis import reports
from tabletop.analysis.graph import MAX_STEPS, AnyBot, AnyGame, Floats, Mixed, explore
from tabletop.analysis.sequences import SequenceForm, Sequences, refuse_many_seats, sequence_form
from tabletop.engine.seen import opening_seats
from tabletop.errors import InvalidValue

NO_SECRETS = "The game declares no secrets, so it is taken to have none."

TOLERANCE = 1e-4
MAX_ITERATIONS = 20_000
_MEASURED_EVERY = 10

Strategy = Mapping[tuple[str, Any], Mapping[Any, float]]


@frozen(eq=False)
class Equilibrium:
    """The result of `equilibrium`: each seat's mean score in `values`, and a `bot` for either."""

    values: Mapping[str, float]
    exploitability: float
    """What a perfect opponent would gain against the strategy, on average over the two seats."""
    iterations: int
    converged: bool
    """Whether the exploitability came within the tolerance."""
    strategy: Strategy = field(repr=False)
    """For each information set, which is a seat and its observation, each action's chance."""
    bot: AnyBot = field(repr=False)
    assumed: tuple[str, ...] = field(default=(), kw_only=True)

    def as_dict(self) -> dict[str, Any]:
        """All but the strategy and the bot."""
        names = "values", "exploitability", "iterations", "converged", "assumed"
        return {n: getattr(self, n) for n in names} | {"information_sets": len(self.strategy)}

    def __str__(self) -> str:
        return reports.of_equilibrium(self).text()

    def _repr_html_(self) -> str:
        return reports.of_equilibrium(self).html()


def equilibrium(
    game: AnyGame,
    *,
    setup: Any = None,
    tolerance: float = TOLERANCE,
    max_iterations: int = MAX_ITERATIONS,
    max_steps: int = MAX_STEPS,
) -> Equilibrium:
    """Play that cannot be exploited, for two seats with opposite scores, or for one alone.

    It stops when the exploitability is within `tolerance`, or after `max_iterations`. Raises
    TooLarge past `max_steps` calls of `step`. Raises InvalidValue for more seats, for scores that
    are not opposite, and for observations that forget what a seat knew or did.

    >>> from tabletop.lowgood import mass
    >>> armies = {"a": {"soldier": 1}, "b": {"militia": 1, "rabble": 2}}
    >>> round(equilibrium(mass.game(), setup=armies).values["a"], 3)
    0.625
    """
    if not tolerance >= 0 or max_iterations < 1:
        raise InvalidValue("An equilibrium needs a tolerance of 0 or more, and an iteration.")
    setup = game.read_setup(setup)
    refuse_many_seats(game, list(opening_seats(game, setup)))
    form = sequence_form(game, explore(game, setup, None, max_steps, forget=False), max_steps)
    first, second = _Learner(form, 0), _Learner(form, 1)
    for iteration in range(1, max_iterations + 1):
        first.learn(second.plan, iteration)
        second.learn(first.plan, iteration)
        if iteration % _MEASURED_EVERY == 0 and _exploitability(first, second) <= tolerance:
            break
    value = float(first.average() @ first.payoffs(second.average()))
    values = {first.sequences.seat: value, second.sequences.seat: form.total - value}
    exploitability = _exploitability(first, second)
    strategy = first.strategy() | second.strategy()
    options = {"tolerance": tolerance, "max_iterations": max_iterations, "max_steps": max_steps}
    return Equilibrium(
        {seat: value for seat, value in values.items() if seat},
        exploitability,
        iteration,
        exploitability <= tolerance,
        strategy,
        EquilibriumBot(game, setup, strategy, **options),
        assumed=() if game.has_secrets else (NO_SECRETS,),
    )


class _Learner:
    """One seat's regrets. A plan gives each sequence the chance that the seat plays all of it."""

    def __init__(self, form: SequenceForm, place: int) -> None:
        self.sequences: Sequences = form.seats[place]
        self._levels = self.sequences.levels()
        self._own, self._other = form.pairs[place], form.pairs[1 - place]
        self._payoffs = -form.payoffs if place else form.payoffs
        self._regrets = np.zeros(len(self.sequences))
        self._sum_of_plans = np.zeros(len(self.sequences))
        self._choose()

    def _shares(self, weights: Floats) -> Floats:
        """Within each information set, chances in proportion, or equal ones if all are 0."""
        shares = np.ones(len(weights))
        for level in self._levels:
            own = weights[level.sequences]
            own = own + (np.add.reduceat(own, level.starts) == 0)[level.rows]
            shares[level.sequences] = own / np.add.reduceat(own, level.starts)[level.rows]
        return shares

    def _choose(self) -> None:
        self._chances = self._shares(self._regrets)
        self.plan = self._chances.copy()
        for level in self._levels:
            self.plan[level.sequences] *= self.plan[level.parents][level.rows]

    def payoffs(self, other: Floats) -> Floats:
        """For each sequence, the score from games that end right after it, against that plan."""
        weighted = self._payoffs * other[self._other]
        return np.bincount(self._own, weighted, len(self.sequences)).astype(float)

    def learn(self, other: Floats, iteration: int) -> None:
        values = self.payoffs(other)
        for level in reversed(self._levels):
            worth = values[level.sequences]
            mean = np.add.reduceat(worth * self._chances[level.sequences], level.starts)
            self._regrets[level.sequences] += worth - mean[level.rows]
            np.add.at(values, level.parents, mean)
        np.maximum(self._regrets, 0, out=self._regrets)
        self._choose()
        self._sum_of_plans += iteration * self.plan

    def average(self) -> Floats:
        plan: Floats = self._sum_of_plans / self._sum_of_plans[0]
        return plan

    def best_reply(self, other: Floats) -> float:
        values = self.payoffs(other)
        for level in reversed(self._levels):
            most = np.maximum.reduceat(values[level.sequences], level.starts)
            np.add.at(values, level.parents, most)
        return float(values[0])

    def strategy(self) -> dict[tuple[str, Any], Mapping[Any, float]]:
        shares = self._shares(self._sum_of_plans).tolist()
        return {
            (self.sequences.seat, seen): {
                a: shares[n] for n, a in enumerate(own.actions, own.first)
            }
            for seen, own in self.sequences.sets.items()
        }


def _exploitability(first: _Learner, second: _Learner) -> float:
    return max(0.0, first.best_reply(second.average()) + second.best_reply(first.average())) / 2


class EquilibriumBot(Mixed):
    """The bot `equilibrium`. Without a strategy, it finds one when it is first asked."""

    def __init__(
        self, game: AnyGame, setup: Any, strategy: Strategy | None = None, **options: Any
    ) -> None:
        self._game, self._setup, self._options = game, setup, options
        self._strategy = strategy

    def strategy(self) -> Strategy:
        if self._strategy is None:
            self._strategy = equilibrium(self._game, setup=self._setup, **self._options).strategy
        return self._strategy

    def chances(self, game: AnyGame, seen: Any) -> dict[Any, float]:
        if (found := self.strategy().get((game.actor(seen), seen))) is None:
            raise InvalidValue(
                f"The equilibrium has no answer to {quote(seen)}. It is for the observations of "
                f"{self._game!r}, under the setup that it was found for."
            )
        return {action: chance for action, chance in found.items() if chance}

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker makes its own classes of a game's file, whose states would never equal ours.
        return EquilibriumBot, (self._game, self._setup), {"_options": self._options}
