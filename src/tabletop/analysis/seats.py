"""Wins and scores by seat, over many endings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from attrs import Factory, define, frozen
from numpy.typing import NDArray

from tabletop.analysis.estimates import Estimate, Moments, share_of, z_for
from tabletop.analysis.graph import AnyGame
from tabletop.dice import Seeded
from tabletop.engine.results import UnknownSides, plain_scores, winning_side

Result = tuple[tuple[str, bool, float], ...] | None
"""Each seat, whether it won, and its score. None if the game does not say who won."""


@frozen
class SeatResult:
    """The share of games in which a seat is among the winners, and its mean score.

    A game that is unfinished, or that lacks the seat, counts as no win and a score of 0.
    """

    wins: Estimate
    score: Estimate


def result_of(game: AnyGame, state: Any) -> Result:
    if (outcome := game.outcome(state)) is None:
        return ()
    try:
        return tuple((seat, seat in outcome.winners, n) for seat, n in game.scores(state).items())
    except UnknownSides:
        return None


@define
class SeatSums:
    """For each seat, its wins and the moments of its scores. Games may be weighted by chance."""

    wins: dict[str, float] = Factory(dict)
    scores: dict[str, Moments] = Factory(dict)
    is_known: bool = True
    """False if some ending did not say who had won, and so there is no true answer."""

    @classmethod
    def of(cls, weights: Mapping[Result, float]) -> "SeatSums":
        sums = cls(is_known=None not in weights)
        for result, weight in weights.items():
            for seat, won, score in result or ():
                sums._add(seat, weight * won, Moments(weight, score))
        return sums

    def _add(self, seat: str, wins: float, scores: Moments) -> None:
        self.wins[seat] = self.wins.get(seat, 0) + wins
        self.scores.setdefault(seat, Moments()).merge(scores)

    def merge(self, other: "SeatSums") -> None:
        self.is_known &= other.is_known
        for seat, wins in other.wins.items():
            self._add(seat, wins, other.scores[seat])

    def estimated(self, games: int, was_watched: bool) -> dict[str, SeatResult]:
        z = z_for(games, was_watched)
        results = {}
        for seat, wins in self.wins.items() if self.is_known else ():
            scores = Moments(games - self.scores[seat].count)
            scores.merge(self.scores[seat])
            share = share_of(round(wins), games, was_watched)
            results[seat] = SeatResult(share, scores.estimate(z))
        return results

    def exact(self) -> dict[str, SeatResult]:
        means = {seat: each.mean * each.count for seat, each in self.scores.items()}
        return {
            seat: SeatResult(Estimate.exact(min(1.0, wins)), Estimate.exact(means[seat]))
            for seat, wins in self.wins.items()
            if self.is_known
        }


class Endings:
    """Final states, to be summed under any weights."""

    def __init__(self, game: AnyGame, states: Sequence[Any]) -> None:
        places: dict[Result, int] = {}
        found = [places.setdefault(result_of(game, state), len(places)) for state in states]
        self._results, self._places = list(places), np.array(found, np.int64)

    def sums(self, weights: NDArray[Any]) -> SeatSums:
        totals = np.bincount(self._places, weights, len(self._results)).tolist()
        return SeatSums.of(dict(zip(self._results, totals, strict=True)))


def by_outcomes(game: AnyGame, setup: Any, chances: Mapping[str, float]) -> dict[str, SeatResult]:
    """From the chance of each outcome alone, which says enough where two sides have no scores."""
    state, weights = game.start(Seeded(0), setup=setup)[0], Counter[Result]()
    seats = game.seats(state)
    if game.ruleset.scores or (len(seats) > 1 and not winning_side(game, state, "loss")):
        return {}
    for name, chance in chances.items():
        winners = winning_side(game, state, name) or ()
        scores = plain_scores(seats, winners, name)
        weights.update({tuple((s, s in winners, scores[s]) for s in seats): chance})
    return SeatSums.of(weights).exact()
