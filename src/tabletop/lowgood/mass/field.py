"""The two armies drawn up on a field, in ranks of small figures."""

from collections.abc import Iterator, Sequence
from math import ceil

from tabletop.lowgood import art
from tabletop.lowgood.mass.companies import Company

_FIELD = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="-330 -94 660 214">
<rect x="-330" y="-94" width="660" height="214" rx="9" fill="#cfdcab"/>
<rect x="-14" y="-94" width="28" height="188" fill="#dfd9ae"/>
{armies}
<path d="M-330 94h660v17q0 9-9 9h-642q-9 0-9-9z" fill="#e9e6cb"/>
<text y="111" font-size="10" fill="#6f695d" text-anchor="middle">{key}</text>
</svg>"""
_FILE, _PITCH, _COLUMNS = 10, 16, 18
_GREAT = 50
"""A unit of this much health is drawn large, if there are no more than a few."""
_FIGURE = "M-2.4-4.5a2.4 2.4 0 1 1 4.8 0 2.4 2.4 0 1 1-4.8 0M-4 6Q-4-1.5 0-1.5T4 6z"
_CROSS = "M-3.5-2l7 7m0-7l-7 7"


def picture(a: Sequence[Company], b: Sequence[Company]) -> str:
    shown = a[: _COLUMNS // 2], b[: _COLUMNS // 2]
    scale = next(n for n in _scales() if max(_width(each, n) for each in shown) <= _COLUMNS)
    parts: list[str] = []
    for kinds, colour, way in ((shown[0], art.BLUE, -1), (shown[1], art.RED, 1)):
        x = way * 22.0
        for company in kinds:
            parts += _block(company, scale, colour, x, way)
            x += way * _PITCH * _width([company], scale)
    key = f"A small figure is {'one unit' if scale == 1 else f'up to {scale:,} units'}."
    key += " The fled are hollow, and the dead are crosses."
    if shown != (a, b):
        key += f" Only {_COLUMNS // 2} kinds a side are drawn."
    return _FIELD.format(armies="".join(parts), key=key)


def _scales() -> Iterator[int]:
    return (step * 10**power for power in range(100) for step in (1, 2, 5))


def _is_great(company: Company) -> bool:
    return company.size <= 4 and company.rows[0].health >= _GREAT


def _width(kinds: Sequence[Company], scale: int) -> float:
    """In files, with a gap after each kind."""
    return sum(2 if _is_great(c) else ceil(len(_fates(c, scale)) / _FILE) + 0.5 for c in kinds)


def _fates(company: Company, scale: int) -> list[str]:
    counts = {"dead": company.dead, "fled": company.fled, "standing": company.standing}
    most = _FILE * _COLUMNS + 1
    return [fate for fate, n in counts.items() for _ in range(min(most, ceil(n / scale)))]


def _block(company: Company, scale: int, colour: str, x: float, way: int) -> Iterator[str]:
    if _is_great(company):
        fates = _fates(company, 1)
        for place, fate in enumerate(fates):
            y = (place - (len(fates) - 1) / 2) * 40
            centre, emblem = x + way * (_PITCH - 2), art.emblem(company.kind, art.SWORD)
            yield _at(centre, y, emblem, 1.25, 1 if fate == "standing" else 0.35)
            if fate == "dead":
                yield _at(centre, y - 4, _figure(fate, colour), 2.5)
        return
    fates = _fates(company, scale)
    for place, fate in enumerate(fates):
        file, rank = divmod(place, _FILE)
        y = (rank - (min(_FILE, len(fates) - file * _FILE) - 1) / 2) * 17
        yield _at(x + way * _PITCH * (file + 0.5), y, _figure(fate, colour))


def _figure(fate: str, colour: str) -> str:
    if fate == "dead":
        return f'<path d="{_CROSS}" stroke="{colour}" stroke-width="1.4" opacity=".6"/>'
    return f'<path d="{_FIGURE}" fill="{"#fff" if fate == "fled" else colour}" stroke="{colour}"/>'


def _at(x: float, y: float, markup: str, scale: float = 1, opacity: float = 1) -> str:
    place = f"translate({x:g} {y:g}) scale({scale:g})"
    return f'<g transform="{place}" opacity="{opacity:g}">{markup}</g>'
