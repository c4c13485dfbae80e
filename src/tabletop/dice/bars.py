"""A distribution as bars."""

from bisect import bisect_left
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from tabletop._internal import drawing
from tabletop.svg import Svg

if TYPE_CHECKING:
    from tabletop.dice.distribution import Distribution

_MOST = 120
_WIDTH, _HEIGHT, _LEFT, _TOP, _BELOW = 600, 240, 62, 22, 34


def bars(odds: "Distribution") -> list[tuple[str, Fraction]]:
    """A bar for each total; if they are many, for each far tail and even stretches between."""
    if len(odds) <= _MOST:
        return [(str(total), chance) for total, chance in odds.items()]
    low, high = odds.quantile(0.00005), odds.quantile(0.99995)
    width = -(-(high - low + 1) // (_MOST // 2))
    totals, weights = list(odds), list(odds.weights.values())
    edges = (low + width * n for n in range((high - low) // width + 2))
    cuts = sorted({0, len(totals), *(bisect_left(totals, edge) for edge in edges)})
    ways = sum(weights)
    return [
        (
            f"{totals[start]} to {totals[stop - 1]}" if stop - start > 1 else str(totals[start]),
            Fraction(sum(weights[start:stop]), ways),
        )
        for start, stop in pairwise(cuts)
    ]


def chart(odds: "Distribution") -> Svg:
    rows = bars(odds)
    tallest, floor = max(chance for _, chance in rows), _HEIGHT - _BELOW
    step = min(48.0, (_WIDTH - _LEFT - 30) / len(rows))
    every = -int(-(7 * max(len(name) for name, _ in rows) + 8) // step)
    parts = []
    for share in (0, 0.5, 1):
        y = floor - share * (floor - _TOP)
        parts.append(drawing.box(_LEFT, y, step * len(rows), 1, "#ddd5c0"))
        parts.append(
            drawing.label(_LEFT - 6, y + 4, f"{share * float(tallest):.1%}", 11, text_anchor="end")
        )
    for place, (name, chance) in enumerate(rows):
        x, height = _LEFT + place * step, float(chance / tallest) * (floor - _TOP)
        tip = drawing.element("title", drawing.escaped(f"{name}: {float(chance):.2%}"))
        parts.append(
            drawing.element(
                "g",
                tip,
                drawing.box(x + step * 0.1, floor - height, step * 0.8, height, drawing.BLUE),
            )
        )
        if place % every == every // 2:
            parts.append(drawing.label(x + step / 2, floor + 17, name, 11, text_anchor="middle"))
    return drawing.document(
        _LEFT + step * len(rows) + 30, _HEIGHT, "The chance of each total", *parts
    )
