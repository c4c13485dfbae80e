"""Exact chances by total."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, islice
from math import ceil, gcd
from operator import mul
from typing import TypeAlias

from tabletop.dice.arithmetic import operate
from tabletop.dice.syntax import Total, whole_if_it_is
from tabletop.dice.weights import (
    Budget,
    InOrder,
    TooMuchWork,
    Weights,
    bits,
    cost_of_total,
    in_order,
    power,
)
from tabletop.errors import InvalidValue

Operand: TypeAlias = "Distribution | Total"

_MOMENT_WORK = 6_000_000


class Distribution(Mapping[Total, Fraction]):
    """A mapping from each possible total, in order, to its chance. It is built from whole weights.

    Arithmetic treats its two sides as independent rolls, so `d + d` is not `d * 2`.
    """

    __slots__ = ("_sums", "_ways", "_weights")

    def __init__(self, weights: Mapping[Total, int]) -> None:
        if not weights or min(weights.values()) <= 0:
            raise InvalidValue("A distribution needs at least one total, and weights above 0.")
        if type(weights) is InOrder:
            self._weights: Weights = dict(weights)
        elif Fraction in set(map(type, weights)):
            self._weights = dict(in_order(weights))
        elif (order := sorted(weights)) == list(weights):
            self._weights = dict(weights)
        else:
            self._weights = {total: weights[total] for total in order}
        self._ways = sum(self._weights.values())

    def __getitem__(self, total: Total) -> Fraction:
        return Fraction(self._weights[total], self._ways)

    def __iter__(self) -> Iterator[Total]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        shown = ", ".join(f"{total}: {in_digits(self[total])}" for total in islice(self, 12))
        return f"<distribution {shown}{', ...' if len(self) > 12 else ''}>"

    def _repr_svg_(self) -> str:
        from tabletop.dice.bars import chart

        return chart(self)

    @property
    def weights(self) -> Mapping[Total, int]:
        """Whole numbers in proportion to the chances."""
        return dict(self._weights)

    @property
    def mean(self) -> Fraction:
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        return self._moment(2) - self.mean**2

    def _moment(self, order: int) -> Fraction:
        if not hasattr(self, "_sums"):
            self._sums = _by_denominator(self._weights)
        parts = [(sums[order], sums[0] ** order) for sums in self._sums]
        return _sum_of_fractions(parts) / self._ways

    def quantile(self, share: float | Fraction) -> Total:
        """The lowest total that at least this share of rolls do not exceed."""
        if not 0 <= share <= 1:
            raise InvalidValue(f"A quantile is of a share from 0 to 1, not {share}.")
        # As written, not as stored: the float 0.1 is a little more than a tenth.
        needed = ceil(Fraction(str(share)) * self._ways)
        running = zip(self._weights, accumulate(self._weights.values()), strict=True)
        found: Total = next(total for total, ways in running if ways >= needed)
        return found

    def at_least(self, target: Total) -> Fraction:
        return Fraction(sum(w for total, w in self._weights.items() if total >= target), self._ways)

    def at_most(self, target: Total) -> Fraction:
        return Fraction(sum(w for total, w in self._weights.items() if total <= target), self._ways)

    def beats(self, other: Operand) -> Fraction:
        """The chance of rolling strictly higher than the other."""
        return _operated(">", self, other).get(1, Fraction(0))

    def map(self, function: Callable[[Total], Total]) -> "Distribution":
        """The odds of what the function makes of each total."""
        weights: Weights = {}
        for total, weight in self._weights.items():
            key = function(total)
            weights[key] = weights.get(key, 0) + weight
        return Distribution(weights)

    def repeated(self, times: int) -> "Distribution":
        """The sum of that many rolls."""
        if times < 0:
            raise InvalidValue(f"Nothing can be rolled {times} times.")
        budget = Budget()
        return distribution_of(power(self._weights, times, budget), budget)

    def __neg__(self) -> "Distribution":
        return self * -1

    def __add__(self, other: Operand) -> "Distribution":
        return _operated("+", self, other)

    def __sub__(self, other: Operand) -> "Distribution":
        return _operated("-", self, other)

    def __rsub__(self, other: Operand) -> "Distribution":
        return _operated("-", other, self)

    def __mul__(self, other: Operand) -> "Distribution":
        return _operated("*", self, other)

    def __truediv__(self, other: Operand) -> "Distribution":
        return _operated("/", self, other)

    def __rtruediv__(self, other: Operand) -> "Distribution":
        return _operated("/", other, self)

    def __floordiv__(self, other: Operand) -> "Distribution":
        return _operated("//", self, other)

    def __rfloordiv__(self, other: Operand) -> "Distribution":
        return _operated("//", other, self)

    def __mod__(self, other: Operand) -> "Distribution":
        return _operated("%", self, other)

    __radd__ = __add__
    __rmul__ = __mul__


def distribution_of(weights: Weights, budget: Budget) -> Distribution:
    """Having paid to sort the totals, and to reduce and write out each chance."""
    size, extra = bits(weights), 0 if type(weights) is InOrder else cost_of_total(weights) // 3
    budget.spend(len(weights) * (4 + extra + size * size // 30_000))
    return Distribution(weights)


def in_digits(number: Total) -> str:
    """As `str`, which refuses a number of over 4,300 digits."""
    top, bottom = (str(Decimal(part)) for part in (number.numerator, number.denominator))
    return top if bottom == "1" else f"{top}/{bottom}"


def _by_denominator(weights: Weights) -> list[list[int]]:
    """Each denominator, with the weighted sums of its numerators and of their squares."""
    if set(map(type, weights)) == {int}:
        totals, ways = weights.keys(), weights.values()
        return [[1, sum(map(mul, totals, ways)), sum(map(mul, map(mul, totals, totals), ways))]]
    found: dict[int | bytes, list[int]] = {}
    for total, weight in weights.items():
        top, bottom = total.as_integer_ratio()
        # Long numbers can be made to share a hash, and bytes cannot.
        key = bottom.to_bytes(bottom.bit_length() // 8 + 1) if bottom >> 60 else bottom
        sums = found.get(key) or found.setdefault(key, [bottom, 0, 0])
        sums[1] += top * weight
        sums[2] += top * top * weight
    return list(found.values())


def _sum_of_fractions(pairs: list[tuple[int, int]]) -> Fraction:
    """Two at a time, so that denominators grow no sooner than they must."""
    left = _MOMENT_WORK
    while len(pairs) > 1:
        merged = pairs[-1:] if len(pairs) % 2 else []
        for (a, b), (c, d) in zip(pairs[::2], pairs[1::2], strict=False):
            left -= 4 + (size := b.bit_length() + d.bit_length()) // 100 + size * size // 100_000
            if left < 0:
                raise TooMuchWork(
                    "The exact mean or variance of these fractions has too many digits. "
                    "Round the totals, or sample them."
                )
            common = gcd(b, d)
            merged.append((a * (d // common) + c * (b // common), b // common * d))
        pairs = merged
    return Fraction(*pairs[0])


def _weights_of(operand: Operand) -> Weights:
    if not isinstance(operand, Distribution):
        return {whole_if_it_is(Fraction(str(operand))): 1}
    weights = operand._weights
    if set(map(type, weights)) == {int}:
        return weights
    return {whole_if_it_is(total): weight for total, weight in weights.items()}


def _operated(sign: str, a: Operand, b: Operand) -> Distribution:
    budget = Budget()
    return distribution_of(operate(sign, _weights_of(a), _weights_of(b), budget), budget)
