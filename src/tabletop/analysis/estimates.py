"""Figures with their intervals."""

from math import sqrt

from attrs import frozen

Z = 1.959963984540054
"""Intervals are at 95%."""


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


def of_mean(mean: float, squares: float, games: int) -> Estimate:
    """The normal interval, from the sum of squared deviations."""
    reach = Z * sqrt(max(0.0, squares) / max(1, games - 1) / games)
    return Estimate(mean, mean - reach, mean + reach)
