"""Exact odds for the sum of the dice that are kept by rank, among dice of any kinds.

We go through the faces in order, and decide how many dice of each kind show each. A state is how
many dice of each kind are left, and how many are still to be skipped and then kept. It holds the
ways to each sum so far, and is finished as soon as it has nothing left to keep.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm, prod
from operator import mul, neg
from typing import Any

from tabletop.dice.sweep_plan import Counts, Plan, Ranks
from tabletop.dice.syntax import whole_if_it_is
from tabletop.dice.weights import (
    Budget,
    Weights,
    are_small,
    bits,
    cost_of_product,
    cost_of_total,
    mapped,
    sparse,
    tally,
    unpacked,
)

_SHORT = 200
"""Multiplying numbers with no more bits takes no time to speak of."""


class _Packed:
    """The ways to each sum as the digits of one integer, which Python scales and adds at once."""

    def __init__(self, sums: int, size: int, budget: Budget) -> None:
        self.width, self.sums, self.budget = size // 8 + 1, sums, budget
        budget.borrow(4 * self.width * sums)
        self.longest = 0
        """About how many bytes the longest so far has."""
        self.one: Any = 1

    def read(self, ways: int, uses: int, factor: int, gain: int) -> Any:
        """Pay to `put` these ways so often, with factors of so many bits, and gains up to that."""
        size = ways.bit_length()
        longest = size // 8 + self.width * gain
        if longest > self.longest:
            self.longest = longest
        passes = (size + 4 * self.width * gain) // 900
        self.budget.spend(uses * (5 + passes + (factor and cost_of_product(size, factor))))
        return ways

    def put(self, table: dict[int, Any], key: int, ways: int, factor: int, gain: int) -> None:
        ways *= factor
        if gain:
            ways <<= 8 * self.width * gain
        table[key] = table[key] + ways if key in table else ways

    def weights(self, ways: int) -> Weights:
        self.budget.hold(self.sums, 8 * self.width)
        return sparse(0, unpacked(ways, self.width, self.sums))


class _Listed:
    """The same as a list of sums and ways, for sums that lie far apart."""

    def __init__(self, most: int, size: int, budget: Budget) -> None:
        self.size, self.budget, self.longest = size + most.bit_length(), budget, 0
        self.one: Any = [(0, 1)]

    def read(self, ways: list[tuple[int, int]], uses: int, factor: int, gain: int) -> Any:
        if len(ways) > 1:
            ways = list(self.weights(ways).items())
        each = 14 + self.size // 40 + cost_of_product(self.size, factor)
        self.budget.spend(uses * (6 + len(ways) * each))
        return ways

    def put(self, table: dict[int, Any], key: int, ways: Any, factor: int, gain: int) -> None:
        table.setdefault(key, []).extend([(total + gain, w * factor) for total, w in ways])

    def weights(self, ways: list[tuple[int, int]]) -> Weights:
        return tally(ways, self.budget, self.size)


def kept_sums(
    kinds: Sequence[Weights],
    pools: Mapping[Counts, int],
    ranks: Ranks,
    plan: Plan,
    score: Callable[[Any], Any],
    budget: Budget,
) -> Weights:
    """`pools` has how many dice there are of each kind, with a factor for the ways they fall."""
    slices = {pool: (sum(pool), *ranks(sum(pool))) for pool in pools}
    keeps = {high - low for _, low, high in slices.values()}
    # Sums are counted in whole gains, which are shortest if they are least at the first faces.
    unit, steps = _as_steps(list(map(score, plan.faces)), budget)
    if len(keeps) == 1 and plan.is_downward:
        unit, steps = -unit, list(map(neg, steps))
    base = min(steps) if len(keeps) == 1 else min(0, *steps)
    gains = [step - base for step in steps]
    lowest = base * max(keeps)
    most = max([(max(gains) + base) * keep for keep in keeps]) - lowest
    sizes = list(map(bits, kinds))
    size = max([w.bit_length() + sum(map(mul, pool, sizes)) for pool, w in pools.items()])
    size += len(pools).bit_length()
    is_dense = most <= (8 * len(gains) + 64) * max(keeps) and max(gains) <= 8 * len(gains) + 64
    sums = _Packed(most + 1, size, budget) if is_dense else _Listed(most, size, budget)

    sweep = _Sweep(kinds, max([count for count, _, _ in slices.values()]) + 1, sums, budget)
    for pool, (count, low, high) in slices.items():
        skip, keep = count - high if plan.is_downward else low, high - low
        sweep.begin(pool, skip, keep, pools[pool], base * keep - lowest)
    apart = dict(enumerate(kinds))
    for place, (face, gain) in enumerate(zip(plan.faces, gains, strict=True)):
        for index, other in plan.merges.get(place, ()):
            sweep.merge(index, other)
            del apart[index]
        for index, kind in apart.items():
            if sweep.states and face in kind:
                sweep.show(index, kind[face], gain)
    found = sums.weights(sweep.finished[0])
    if unit in (1, -1) and are_small([lowest]):
        return mapped(found, lambda gained: (gained + lowest) * unit, budget)
    cost = 2 * cost_of_total([unit * (abs(lowest) + most)]) + 2 * cost_of_total([unit])
    budget.spend(len(found) * (4 + cost))
    totals = ((whole_if_it_is((gained + lowest) * unit), w) for gained, w in found.items())
    return tally(totals, budget, size)


def _as_steps(scores: list[Any], budget: Budget) -> tuple[Any, list[int]]:
    """The largest unit of which every score is a whole number, and those numbers."""
    scale = 1
    for score in scores:
        budget.spend(3 + 4 * cost_of_product(scale.bit_length(), score.denominator.bit_length()))
        scale = lcm(scale, score.denominator)
    budget.hold(len(scores), 2 * scale.bit_length())
    whole = [score.numerator * (scale // score.denominator) for score in scores]
    step = gcd(*whole) or 1
    return step if scale == 1 else Fraction(step, scale), [number // step for number in whole]


class _Sweep:
    """A state is a number in base `radix`, whose digits are: to keep, to skip, then each count."""

    def __init__(
        self, kinds: Sequence[Weights], radix: int, sums: _Packed | _Listed, budget: Budget
    ) -> None:
        self.radix, self.sums, self.budget = radix, sums, budget
        self.strides = list(accumulate([radix] * len(kinds), mul, initial=radix * radix))[:-1]
        self.unseen = [sum(kind.values()) for kind in kinds]
        """For each kind, the ways to a face that is still to come."""
        self.states: dict[int, Any] = {}
        self.finished: dict[int, Any] = {}

    def begin(self, pool: Counts, skip: int, keep: int, factor: int, gain: int) -> None:
        sums = self.sums
        self.budget.spend(20 + 2 * len(pool))
        self.budget.borrow(len(self.states) * sums.longest)
        if not keep:
            factor *= prod(map(pow, self.unseen, pool))
        one = sums.read(sums.one, 1, factor.bit_length(), gain)
        if keep:
            state = sum(map(mul, pool, self.strides)) + skip * self.radix + keep
            sums.put(self.states, state, one, factor, gain)
        else:
            sums.put(self.finished, 0, one, factor, gain)

    def merge(self, kind: int, other: int) -> None:
        """Count the dice of one kind with those of another."""
        before, self.states, sums = self.states, {}, self.sums
        stride, moved = self.strides[kind], self.strides[other] - self.strides[kind]
        while before:
            state, ways = before.popitem()
            merged = state + state // stride % self.radix * moved
            sums.put(self.states, merged, sums.read(ways, 2, 0, 0), 1, 0)

    def show(self, kind: int, weight: int, gain: int) -> None:
        """Let any number of the dice of one kind show the next face."""
        self.unseen[kind] -= weight
        radix, stride, budget = self.radix, self.strides[kind], self.budget
        read, put, is_last = self.sums.read, self.sums.put, not self.unseen[kind]
        after: dict[int, Any] = {}
        ending: dict[int, Any] = {}
        rows: dict[tuple[int, int], tuple[list[int], int, int]] = {}
        budget.spend(50 + 4 * len(self.states))
        while self.states:
            state, ways = self.states.popitem()
            left = state // stride % radix
            if not left:
                put(after, state, read(ways, 1, 0, 0), 1, 0)
                continue
            skip, keep = state // radix % radix, state % radix
            needed = min(skip + keep, left + 1)
            if (left, needed) not in rows:
                rows[left, needed] = self._row(left, needed, weight, self.unseen[kind])
            row, enough, size = rows[left, needed]
            shown = range(left if is_last else 0, needed)
            ways = read(ways, len(shown) + 2, size, gain * max(0, needed - skip))
            for count in shown:
                if count <= skip:
                    put(after, state - count * (stride + radix), ways, row[count], 0)
                else:
                    kept = count - skip
                    new = state - count * stride - skip * radix - kept
                    put(after, new, ways, row[count], kept * gain)
            if enough:
                if (others := state - left * stride) >= self.strides[0]:
                    enough *= self._ways_of_rest(others)
                put(ending, keep, read(ways, 1, enough.bit_length(), 0), enough, 0)
            budget.borrow(len(after) * (200 + 2 * self.sums.longest // 3))
        for keep, ways in ending.items():
            put(self.finished, 0, read(ways, 2, 0, 2 * keep * gain), 1, keep * gain)
        self.states = after

    def _row(self, left: int, needed: int, weight: int, unseen: int) -> tuple[list[int], int, int]:
        """The ways for each count below `needed` to show the face, for more to, and their bits."""
        size = left * (weight + unseen).bit_length()
        if not unseen:
            self.budget.spend(10 + cost_of_product(size, size))
            row = [0] * min(left, needed) + [weight**left]
            return row, row[-1] if needed <= left else 0, row[-1].bit_length()
        self.budget.spend(20 + 5 * needed)
        if size > _SHORT:
            step = 3 * cost_of_product(size, (weight + unseen).bit_length() + 30)
            self.budget.spend(needed * step + 2 * cost_of_product(size, size))
        row, too_few = [1], 1
        for count in range(1, needed):
            row.append(row[-1] * (weight * (left - count + 1)) // count)
            too_few = too_few * unseen + row[-1]
        enough = (weight + unseen) ** left - too_few * unseen ** (left - needed + 1)
        return row, enough, max(row).bit_length()

    def _ways_of_rest(self, state: int) -> int:
        """The ways for the dice left in a state to show faces that are still to come."""
        ways, counts = 1, state // self.strides[0]
        for unseen in self.unseen:
            counts, count = divmod(counts, self.radix)
            if count:
                ways *= unseen**count
        size = ways.bit_length()
        self.budget.spend(3 * len(self.unseen) + 2 * cost_of_product(size, size))
        return ways
