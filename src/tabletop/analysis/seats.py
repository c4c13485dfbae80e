"""Wins and scores by seat, over many endings."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from attrs import Factory, define, frozen
from numpy.typing import NDArray

from tabletop.analysis.estimates import Estimate, of_mean
from tabletop.analysis.graph import AnyGame
from tabletop.dice import Seeded
from tabletop.engine.results import UnknownSides, plain_scores, winning_side

_Sums = tuple[float, float, float]
_NOTHING: _Sums = (0.0, 0.0, 0.0)


@frozen
class SeatResult:
    """The share of games in which a seat is among the winners, and its mean score.

    A game that is unfinished, or that lacks the seat, counts as no win and a score of 0.
    """

    wins: Estimate
    score: Estimate


@define
class SeatSums:
    """For each seat, the sums of its wins, its scores, and their squares."""

    sums: dict[str, _Sums] = Factory(dict)
    is_known: bool = True
    """False if some ending did not say who had won, and so there is no true answer."""

    @classmethod
    def of(cls, game: AnyGame, state: Any) -> "SeatSums":
        if (outcome := game.outcome(state)) is None:
            return cls()
        try:
            scores = game.scores(state)
        except UnknownSides:
            return cls(is_known=False)
        return cls({seat: (seat in outcome.winners, s, s * s) for seat, s in scores.items()})

    def merge(self, other: "SeatSums") -> None:
        self.is_known &= other.is_known
        for seat, (wins, scores, squares) in other.sums.items():
            before = self.sums.get(seat, _NOTHING)
            self.sums[seat] = (before[0] + wins, before[1] + scores, before[2] + squares)

    def estimated(self, games: int) -> dict[str, SeatResult]:
        return {
            seat: SeatResult(
                Estimate.of_share(round(wins), games),
                of_mean(scores / games, squares - scores * scores / games, games),
            )
            for seat, (wins, scores, squares) in self.sums.items()
            if self.is_known
        }

    def exact(self) -> dict[str, SeatResult]:
        """The results, from sums that were weighted by chance."""
        return {
            seat: SeatResult(Estimate.exact(min(1.0, wins)), Estimate.exact(scores))
            for seat, (wins, scores, _) in self.sums.items()
            if self.is_known
        }


class Endings:
    """Final states, to be summed under any weights."""

    def __init__(self, game: AnyGame, states: Sequence[Any]) -> None:
        each = [SeatSums.of(game, state) for state in states]
        self._is_known = all(one.is_known for one in each)
        self._seats = list(dict.fromkeys(seat for one in each for seat in one.sums))
        rows = [[one.sums.get(seat, _NOTHING) for seat in self._seats] for one in each]
        self._table = np.array(rows, float).reshape(len(each), 3 * len(self._seats))

    def sums(self, weights: NDArray[Any]) -> SeatSums:
        totals = (weights @ self._table).reshape(-1, 3).tolist()
        return SeatSums(dict(zip(self._seats, map(tuple, totals), strict=True)), self._is_known)


def by_outcomes(game: AnyGame, setup: Any, chances: Mapping[str, float]) -> dict[str, SeatResult]:
    """From the chance of each outcome alone, which says enough where two sides have no scores."""
    state, total = game.start(Seeded(0), setup=setup)[0], SeatSums()
    seats = game.seats(state)
    if game.ruleset.scores or (len(seats) > 1 and not winning_side(game, state, "loss")):
        return {}
    for name, chance in chances.items():
        winners = winning_side(game, state, name) or ()
        scores = plain_scores(seats, winners, name)
        total.merge(SeatSums({s: (chance * (s in winners), chance * scores[s], 0) for s in seats}))
    return total.exact()
