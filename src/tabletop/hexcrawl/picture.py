"""The trail in SVG, under a far sky. The icons are ours."""

from collections.abc import Iterator, Mapping

from tabletop.hexcrawl.rules import Rules
from tabletop.hexcrawl.state import Encounter, State, Stretch
from tabletop.panels import escaped

_ACROSS, _DOWN, _SKY, _GROUND, _NARROWEST = 76, 66, 74, 186, 660
_HEX = 'polygon points="0,-43 37,-21.5 37,21.5 0,43 -37,21.5 -37,-21.5"'
_REGIONS = ("#f0d9a2", "#c4dba8", "#d9c4e6", "#f3b98c", "#b3d6e4", "#e8b9c0", "#d3d0c4")
_ICONS = {
    "Wildlife": "M-6 7q6-13 12 0q-6 3-12 0zM-10-1v-2M-4-6v-3M4-6v-3M10-1v-2",
    "Weirdo NPC": "M-4-5a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM-8 9q8-14 16 0zM-8-9h16",
    "Wreckage": "M-11 8l3-10 9-3 2 5 4-2 4 10zM-2-5l-3-5M5-5l3-4",
    "Flat": "M-12 6h24M-7 1h6M4 1h5M2-6a3 3 0 1 0 .1 0",
    "Rocky": "M-12 8l2-8 6-2 4 10zM2 8l2-6h5l3 6z",
    "Hills": "M-13 8q7-20 14 0zM1 8q5-14 12 0z",
    "Canyon": "M-13-6h8l3 14h-11zM13-6h-8l-3 14h11z",
    "Mountain": "M-11 8l11-18 11 18zM-4-3l4 3 4-3",
    "Cordillera": "M-14 8l6-12 3 5 5-11 5 11 3-5 6 12z",
    "chance": "M0-10l3 7 7 3-7 3-3 7-3-7-7-3 7-3z",
    "terrain": "M-12 8l7-13 5 7 4-4 8 10z",
    "faction": "M-7 10v-20h15l-4 5 4 5h-15",
    "personal": "M-10-8h20v12h-11l-6 6v-6h-3z",
}
_INKS = {"chance": "#2c6a3b", "terrain": "#7a5230", "faction": "#c8403a", "personal": "#6f449b"}
_ROVER = (
    f'<{_HEX} fill="none" stroke="#3b78c4" stroke-width="3"/>'
    '<path d="M-20 9v-12h8l4-9h16l5 9h7v12z" fill="#3b78c4"/>'
    '<path d="M-5-9h12v5h-12z" fill="#dff1fb"/>'
    '<path d="M-12 11h.1M0 11h.1M12 11h.1" stroke="#2b2a33" stroke-width="10"/>'
)
_QUIET = '<path d="M-15 0h31" stroke="#6f695d" stroke-width="2" stroke-dasharray="1 5"/>'


def picture(hexes: Mapping[int, Stretch | None], state: State, rules: Rules) -> str:
    length = _ACROSS * (len(hexes) + 1) // 2
    width = max(_NARROWEST, length + 24)
    colours = {id: _REGIONS[place % len(_REGIONS)] for place, id in enumerate(rules.regions)}
    parts = [_landscape(width)]
    for place, (number, stretch) in enumerate(hexes.items()):
        x, y = (width - length + _ACROSS * (place + 1)) // 2, _SKY + 58 + _DOWN * (place % 2)
        fill = colours.get(stretch.region, _REGIONS[-1]) if stretch else "#fffdf7"
        parts.append(
            f'<g data-tile="hex {number}" transform="translate({x} {y})">'
            f'<{_HEX} fill="{fill}" opacity="{0.3 if number > state.departed else 1}"/>'
            f"{_text(0, -28, str(number), 8)}{_face(number, stretch, state)}</g>"
        )
    crossed = dict.fromkeys(s.region for s in hexes.values() if s and s.region in colours)
    for place, id in enumerate(crossed):
        x, y = place % 5 * width // 5, _SKY + _GROUND + 8 + place // 5 * 20
        parts.append(f'<rect x="{x}" y="{y}" width="14" height="14" rx="3" fill="{colours[id]}"/>')
        parts.append(_text(x + 19, y + 11, rules.regions[id].name[:18], 11, "start"))
    height = _SKY + _GROUND + 4 + (len(crossed) + 4) // 5 * 20
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(parts)}</svg>'
    )


def _text(x: int, y: int, text: str, size: int, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}">{escaped(text)}</text>'


def _landscape(width: int) -> str:
    stars = "".join(f"M{n * 173 % (width - 20) + 10} {n * 29 % 44 + 7}h.1" for n in range(36))
    peaks = "".join(f"L{width * n // 24} {_SKY - 4 - n * n * 7 % 23}" for n in range(25))
    return (
        f'<rect width="{width}" height="{_SKY + 20}" rx="9" fill="#33284a"/>'
        f'<path d="{stars}" stroke="#fff" stroke-width="2"/>'
        f'<circle cx="{width * 4 // 5}" cy="30" r="14" fill="#f6d9a8"/>'
        f'<path d="M0 {_SKY + 20}{peaks}V{_SKY + 20}z" fill="#7c4a45"/>'
        f'<rect y="{_SKY}" width="{width}" height="{_GROUND}" rx="9" fill="#a9694c"/>'
    )


def _face(number: int, stretch: Stretch | None, state: State) -> str:
    if number == state.departed:
        return _ROVER
    if stretch:
        return "".join(_met(stretch.encounters[:2])) or _QUIET
    return _text(0, 4, "End", 13) if number == state.setup.hexes else ""


def _met(encounters: tuple[Encounter, ...]) -> Iterator[str]:
    for place, each in enumerate(encounters):
        ink, shape = _INKS[each.category], _ICONS.get(each.label, _ICONS[each.category])
        x = 30 * place - 15 * (len(encounters) - 1)
        yield (
            f'<path d="{shape}" transform="translate({x} -10)" '
            f'fill="{ink}" fill-opacity="0.35" stroke="{ink}" stroke-width="2"/>'
        )
        name = each.label.replace("_", " ").capitalize() if each.subject else each.label
        yield _text(0, 13 + 10 * place, name[:12], 9)
