"""The small charts of a report, in SVG."""

from collections.abc import Mapping, Sequence

import numpy as np

from tabletop._internal import drawing
from tabletop._internal.drawing import FAINT, INK, box, element, label
from tabletop._internal.text import fitted
from tabletop.analysis.estimates import Estimate
from tabletop.analysis.graph import Floats

COLOURS = ("#8d8778", drawing.BLUE, "#d9772b", drawing.GREEN, "#8b5bb5", drawing.RED, "#1f8f8a")
_WIDTH, _LABELS, _FIGURES = 380, 105, 52
"""Narrow enough to be read on a phone."""


def _chart(height: float, title: str, *parts: str) -> str:
    inner = element("title", drawing.escaped(title)), *parts
    return element("svg", *inner, viewBox=f"0 0 {_WIDTH} {height:g}", role="img", fill=INK)


def _short(text: str) -> str:
    first, *rest = fitted(text, 13)
    return first + ("…" if rest else "")


def shares(title: str, figures: Sequence[tuple[str, Estimate]]) -> str:
    """A bar for each arm, on a track from 0% to 100%, with its interval as a whisker."""
    track, parts = _WIDTH - _LABELS - _FIGURES, []
    for place, (name, each) in enumerate(figures):
        y, low, high = 6 + 30 * place, _LABELS + track * each.low, _LABELS + track * each.high
        colour = COLOURS[place % len(COLOURS)]
        whisker = f"M{low:.1f} {y + 5}v10m0-5H{high:.1f}m0-5v10"
        parts += [
            label(0, y + 15, _short(name), 12),
            box(_LABELS, y, track, 20, colour, rx=3, opacity=0.15),
            box(_LABELS, y, track * each.value, 20, colour, rx=3, opacity=0.7),
            element("path", d=whisker, stroke=INK, stroke_width=1.5, fill="none"),
            label(_WIDTH, y + 15, f"{each.value:.1%}", 12, text_anchor="end"),
        ]
    return _chart(30 * len(figures) + 4, title, *parts)


def spread(title: str, arms: Mapping[str, Floats]) -> str:
    """A histogram for each arm, one under another, on one scale."""
    every = np.concatenate(list(arms.values()))
    if not len(every := every[np.isfinite(every)]) or (low := every.min()) == (high := every.max()):
        return ""
    step = (
        max(1.0, np.ceil((high - low + 1) / 30)) if (every % 1 == 0).all() else (high - low) / 29.99
    )
    edges = low + step * np.arange((high - low) // step + 2)
    counts = {name: np.histogram(values, edges)[0] for name, values in arms.items()}
    left = _LABELS if len(arms) > 1 else 0
    most, width = max(each.max() for each in counts.values()), (_WIDTH - left) / (len(edges) - 1)
    parts = [label(0, 14, fitted(title, 44)[0], 13, font_weight="bold")]
    for place, (name, each) in enumerate(counts.items()):
        floor, colour = 20 + 52 * (place + 1), COLOURS[place % len(COLOURS)]
        parts.append(label(0, floor - 4, _short(name), 12) if left else "")
        parts.append(box(left, floor, _WIDTH - left, 1, "#d8d1bd"))
        for n, height in enumerate((46 * each / most).tolist()):
            parts.append(box(left + n * width, floor - height, width - 1, height, colour))
    y = 52 * len(counts) + 37
    parts.append(label(left, y, f"{round(low, 2):.10g}", 12, fill=FAINT))
    parts.append(label(_WIDTH, y, f"{round(high, 2):.10g}", 12, fill=FAINT, text_anchor="end"))
    return _chart(y + 5, title, *parts)
