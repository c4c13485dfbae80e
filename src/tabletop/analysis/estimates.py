"""Figures with their intervals."""

from collections.abc import Callable
from math import cbrt, lgamma, log, sqrt

import numpy as np
from attrs import define, frozen
from numpy.typing import NDArray

Z = 1.959963984540054
"""Intervals are at 95%."""
_ALPHA = 0.05

_TUNED_FOR = 40
"""An interval for repeated looks is at its best after some eight times this many games."""
_BETS = np.array([0.03, 0.07, 0.13, 0.2, 0.28, 0.36, 0.43, 0.49])
_BETS = np.concatenate([_BETS, -_BETS])


@frozen
class Estimate:
    """A value and its 95% interval. An exact value has `low` and `high` equal to it."""

    value: float
    low: float
    high: float

    @classmethod
    def exact(cls, value: float) -> "Estimate":
        return cls(value, value, value)

    @classmethod
    def of_share(cls, count: int, games: int) -> "Estimate":
        """Wilson's interval, which stays honest near 0 and 1."""
        middle = (count + Z * Z / 2) / (games + Z * Z)
        reach = Z * sqrt(count * (games - count) / games + Z * Z / 4) / (games + Z * Z)
        return cls(count / games, middle - reach if count else 0, min(1, middle + reach))

    @classmethod
    def of_difference(cls, gained: int, lost: int, pairs: int) -> "Estimate":
        """The change of a share over paired games, with Agresti and Min's interval."""
        size, net = pairs + 2, gained - lost
        reach = Z * sqrt(gained + lost + 1 - net * net / size) / size
        return cls(net / pairs, max(-1, net / size - reach), min(1, net / size + reach))


def share_at_any_time(count: int, games: int) -> Estimate:
    """The chances that a beta mixture around each does not beat twentyfold in likelihood."""

    def is_beaten(chance: float) -> bool:
        ratio = lgamma(_TUNED_FOR) - lgamma(_TUNED_FOR + games)
        for times, each in (count, chance), (games - count, 1 - chance):
            ratio += (
                lgamma(_TUNED_FOR * each + times) - lgamma(_TUNED_FOR * each) - times * log(each)
            )
        return ratio >= -log(_ALPHA)

    return _stretch(count / games, (0.0, 1.0), is_beaten)


def share_of(count: int, games: int, was_watched: bool) -> Estimate:
    return share_at_any_time(count, games) if was_watched else Estimate.of_share(count, games)


def z_for(games: int, was_watched: bool) -> float:
    return z_at_any_time(games) if was_watched else Z


def z_at_any_time(games: int) -> float:
    """Stands for Z in a mean that may stop a run: the bound of Robbins's normal mixture."""
    return sqrt((1 + _TUNED_FOR / games) * log((1 + games / _TUNED_FOR) / _ALPHA**2))


def is_ruled_out(mean: float, gained: int, lost: int, pairs: int) -> bool:
    """Whether the change of a share is not that, by a test that may be made after every pair.

    Some bettors stake a fixed part of their wealth on each pair's result against that mean. If it
    is the true one, their mean wealth ever grows twentyfold with a chance of 5% at most.
    """
    results = (1, gained), (-1, lost), (0, pairs - gained - lost)
    wealth = sum(times * np.log1p(_BETS * (result - mean)) for result, times in results)
    return bool(np.logaddexp.reduce(wealth) - log(len(_BETS)) >= -log(_ALPHA))


def difference_at_any_time(gained: int, lost: int, pairs: int) -> Estimate:
    """The changes that are not ruled out. They form one stretch, as the wealth is convex."""
    value = (gained - lost) / pairs
    return _stretch(value, (-1.0, 1.0), lambda mean: is_ruled_out(mean, gained, lost, pairs))


def _stretch(
    value: float, bounds: tuple[float, float], is_out: Callable[[float], bool]
) -> Estimate:
    ends = []
    for outside in bounds:
        inside = value
        while abs(outside - inside) > 1e-9:
            middle = (inside + outside) / 2
            if is_out(middle):
                outside = middle
            else:
                inside = middle
        ends.append(outside)
    return Estimate(value, *ends)


@define
class Moments:
    """The count and mean of some numbers, and the sums of their squared and cubed deviations."""

    count: float = 0
    mean: float = 0.0
    squares: float = 0.0
    cubes: float = 0.0

    @classmethod
    def of(cls, values: NDArray[np.float64]) -> "Moments":
        deviations = values - (mean := float(values.mean()))
        squares = deviations * deviations
        return cls(len(values), mean, float(squares.sum()), float(squares @ deviations))

    def merge(self, other: "Moments") -> None:
        a, b, shift = self.count, other.count, other.mean - self.mean
        if not (count := a + b):
            return
        self.cubes += other.cubes + shift**3 * a * b * (a - b) / count**2
        self.cubes += 3 * shift * (a * other.squares - b * self.squares) / count
        self.squares += other.squares + shift * shift * a * b / count
        self.mean += shift * (b / count)
        self.count = count

    def estimate(self, z: float = Z) -> Estimate:
        """Student's interval, reaching further on the side of a long tail, by Hall's correction."""
        count, mean = self.count, self.mean
        if count < 2 or not self.squares > 0:
            return Estimate(mean, mean, mean)
        error, t = sqrt(self.squares / (count - 1) / count), _student(z, count - 1)
        skew = self.cubes / count / (self.squares / count) ** 1.5 / sqrt(count)
        ends = [mean - error * end for end in (t, -t, _unskewed(t, skew), _unskewed(-t, skew))]
        return Estimate(mean, min(ends), max(ends))


def _student(z: float, freedom: float) -> float:
    """Fisher's expansion of Student's quantile, which at one degree of freedom runs a fifth low."""
    terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    last = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + sum(term / freedom**power for power, term in enumerate((*terms, last), 1))


def _unskewed(t: float, skew: float) -> float:
    return 3 / skew * (cbrt(1 + skew * (t - skew / 6)) - 1) if abs(skew) > 1e-6 else t
