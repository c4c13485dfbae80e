"""The chance of victory by convolution, and expected casualties from many battles at once."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabletop import Seeded
from tabletop.dice import bulk
from tabletop.lowgood.mass import arithmetic
from tabletop.lowgood.mass.rules import Rules, Unit
from tabletop.lowgood.mass.state import Side

_MAX_POINTS = 1 << 23
_MAX_WORK = 1 << 26
_DICE_AT_ONCE = 1 << 20


def victory(a: Side, b: Side, max_work: int = _MAX_WORK) -> dict[str, float] | None:
    """The chance of each outcome of one roll, or None if the totals range too widely."""
    low = high = 0
    dice: Counter[tuple[int, int, int]] = Counter()
    for sign, side in ((1, a), (-1, b)):
        for unit in side.army:
            least, most = (max(0, face + unit.attack_score) for face in (bool(unit.die), unit.die))
            low += unit.count * (least if sign > 0 else -most)
            high += unit.count * (most if sign > 0 else -least)
            if most > least:
                dice[sign, unit.die, most - least] += unit.count
    if low > 0 or high < 0 or low == high:
        return {"win" if low > 0 else "loss" if high < 0 else "draw": 1.0}
    # By Hoeffding's bound, a total falls further than this from its mean once in 10^18.
    reach = isqrt(22 * sum(count * span**2 for (_, _, span), count in dice.items())) + 1
    size = 1 << min(high - low, 2 * reach + max(span for _, _, span in dice)).bit_length()
    if size > _MAX_POINTS or size * len(dice) > max_work:
        return None
    spectrum, mean = np.ones(size // 2 + 1, complex), 0.0
    for (sign, die, span), count in dice.items():
        one = np.bincount(np.maximum(np.arange(1, die + 1) - (die - span), 0))[::sign] / die
        spectrum *= np.fft.rfft(one, size) ** count
        mean += count * float(one @ np.arange(len(one)))
    first = 0 if size > high - low else round(mean) - size // 2
    chances = np.roll(np.fft.irfft(spectrum, size), -first)
    margins = np.arange(size) + (first + low)
    wanted = {"win": margins > 0, "draw": margins == 0, "loss": margins < 0}
    possible = {"win": high > 0, "draw": True, "loss": low < 0}
    return {n: min(1.0, max(0.0, float(chances[wanted[n]].sum()))) for n in wanted if possible[n]}


def runs_at_once(
    a: Side, b: Side, rules: Rules, runs: int, dice: Seeded
) -> Iterator[Mapping[str, list[NDArray[Any]]]]:
    """Batches of battles: for `a.dead`, `b.fled` and so on, an array for each row of the army."""
    batch = max(1, _DICE_AT_ONCE // max(1, sum(u.count for u in a.army + b.army if u.die)))
    for done in range(0, runs, batch):
        count, sums = min(batch, runs - done), []
        for side in (a, b):
            rows = []
            for unit in side.army:
                running, dice = _running_attack(unit, count, rules, dice)
                rows.append(running)
            sums.append(rows)
        totals = [sum(row[:, -1] for row in rows) for rows in sums]
        results: dict[str, list[NDArray[Any]]] = {}
        for own, side, other, name, other_name in ((0, a, b, "a", "b"), (1, b, a, "b", "a")):
            margin = totals[own] - totals[1 - own]
            fled = arithmetic.flight(side, np.maximum(-margin, 0), rules, np.minimum)
            lost = sum(row[np.arange(count), n] for row, n in zip(sums[own], fled, strict=True))
            dealt = arithmetic.damage(totals[own], lost, margin, rules)
            losses = arithmetic.casualties(other, [u.health for u in other.army], dealt, np.minimum)
            results |= {f"{name}.fled": fled, f"{other_name}.dead": [dead for dead, _ in losses]}
        yield results


def _running_attack(
    unit: Unit, runs: int, rules: Rules, dice: Seeded
) -> tuple[NDArray[np.int64], Seeded]:
    """For each run, the attack of the first 0, 1, 2, … units to flee."""
    if not unit.die:
        steady = np.arange(unit.count + 1, dtype=np.int64) * max(0, unit.attack_score)
        return np.broadcast_to(steady, (runs, unit.count + 1)), dice
    faces, dice = bulk.faces(dice, runs * unit.count, unit.die)
    attacks = np.maximum(faces.astype(np.int64) + unit.attack_score, 0).reshape(runs, unit.count)
    running = np.zeros((runs, unit.count + 1), np.int64)
    np.cumsum(
        attacks[:, :: -1 if rules.options.who_flees == "reverse" else 1], 1, out=running[:, 1:]
    )
    return running, dice
