"""The map and the portraits, in SVG."""

from collections.abc import Iterator, Sequence
from math import cos, pi, sin, sqrt

from tabletop import cached
from tabletop._internal import drawing
from tabletop._internal.drawing import INK, at, element, label
from tabletop.engine.panels.board_picture import wash
from tabletop.grids import Hex, HexGrid
from tabletop.miru.rules import Rules
from tabletop.miru.state import Foe, State
from tabletop.panels import Token

_RADIUS = 29
_ACROSS, _DOWN = _RADIUS * sqrt(3), _RADIUS * 1.5
_MARGIN = 22

# Each terrain's colour, and the colour and outline of its emblem.
_TERRAINS = {
    "forest": ("#8dbb7c", "#3c7246", "M-15 9l7-17 7 17zM-2 9l8-21 8 21zM-8 9v4M6 9v4"),
    "mountain": ("#bdb8b3", "#6f6b6b", "M-17 10l11-20 7 12 5-8 11 16z"),
    "grassland": ("#cfdf95", "#7d9a3e", "M-9 3l-4-7M-9 3v-9M-9 3l4-7M8 11l-4-7M8 11v-9M8 11l4-7"),
    "desert": ("#efd9a0", "#c0994a", "M-16 1q8-11 16 0M-3 10q9-12 19 0"),
    "swamp": (
        "#93bdb2",
        "#44786f",
        "M-15 7q4-4 8 0t8 0 8 0 7 0M-9 14q4-4 8 0t8 0M-5 2l-2-13M1 2v-16M6 2l3-10",
    ),
}
_OUTLINED = {"stroke": INK, "stroke_width": 1.5, "stroke_linejoin": "round"}
_VILLAGE = element(
    "path", d="M-9 10v-10h-3l12-11 12 11h-3v10h-6v-7h-6v7z", fill="#fff", **_OUTLINED
)
_TREASURE = element("path", d="M0-11l10 8-10 14-10-14z", fill=drawing.GOLD, **_OUTLINED)
_SITES = {
    "radio_tower": element(
        "path", d="M-7 11l7-19 7 19zM-7-11q-3 4 0 8M7-11q3 4 0 8", fill="#fff", **_OUTLINED
    ),
    "power_supply": element(
        "path", d="M3-12l-11 14h7l-2 10 11-14h-7z", fill="#ffe45c", **_OUTLINED
    ),
}
_WALL = element(
    "path", d="M-9-9l18 18M9-9l-18 18", stroke="#5b3a36", stroke_width=4, stroke_linecap="round"
)


def _figure(body: str, fill: str, eyes: str, glow: str = INK) -> str:
    """An outlined shape, with dots or strokes for a face."""
    face = element("path", d=eyes, fill="none", stroke=glow, stroke_width=2, stroke_linecap="round")
    return element("path", d=body, fill=fill, **_OUTLINED) + face


HERO = _figure("M0-12q9 4 8 14l4 9h-24l4-9q-1-10 8-14z", drawing.BLUE, "M0 0") + _figure(
    "M0-6q5 2 4.5 7q-4.5 5-9 0q-.5-5 4.5-7z", "#f3d9b8", "M-1.8-.5h.1M1.8-.5h.1"
)
_STEEL, _LAMP = "#9aa3b0", "#d8261c"
_ROBOT = _figure("M-9-7h8v-5h2v5h8v14h-5v4h-8v-4h-5z", _STEEL, "M-5-1h2M3-1h2", _LAMP)
_BEAST = _figure("M-10-11l6 4h8l6-4v12l-6 9h-8l-6-9z", "#b08a5e", "M-5-1h.1M5-1h.1M-1 5h2")
_HOUND = "M-9-12l5 6h8l5-6 2 13-7 5-2 6h-4l-2-6-7-5z"
_PORTRAITS = {
    "god": _figure(
        "M-9-7l-2-5 6 3 5-3 5 3 6-3-2 5v11l-5 8h-8l-5-8z",
        "#4a4658",
        "M-5-3h2M3-3h2M-5 2h2M3 2h2",
        "#ffe45c",
    ),
    "buster_t7": _figure(
        "M-7-10h14l2 6h3v10h-4l-2 5h-12l-2-5h-4v-10h3z", "#6f7887", "M-5-2h10", _LAMP
    ),
    "seeker_k9": _figure(_HOUND, _STEEL, "M-5-1l2 1M5-1l-2 1", _LAMP),
    "wild_dogs": _figure(_HOUND, "#a8825a", "M-4-1h.1M4-1h.1M-.5 9h1"),
    "mountain_lion": _figure(
        "M-10-10l6 3h8l6-3v11q-2 9-10 10q-8-1-10-10z", "#dcb36a", "M-6-2l2 1M6-2l-2 1M-1 4h2M0 4v3"
    ),
    "grolar_bear": _figure(
        "M-9-4a4 4 0 1 1 5-4h8a4 4 0 1 1 5 4q4 14-9 15q-13-1-9-15z",
        "#d9c7a5",
        "M-4-1h.1M4-1h.1M-1 4h2M0 4v3",
    ),
    "alligator": _figure(
        "M-12-2q2-7 7-5l2 3 15 1v3l-3 2-2-2-3 2-2-2-4 3 15 3-1 3h-20z", "#6f9b58", "M-7-3h.1"
    ),
}
MARKS = {
    "you": drawing.token("@", drawing.BLUE),
    "god": _PORTRAITS["god"],
    "enemy": drawing.token("!", drawing.RED, 10),
    "wall": _WALL,
    "later": drawing.token("+", drawing.GREEN, 10),
    "village": _VILLAGE,
    "quest": drawing.token("?", "#8b5bb5", 10),
    "treasure": _TREASURE,
}


def portrait(foe: Foe) -> str:
    return _PORTRAITS.get(foe.id) or (_ROBOT if foe.stats.robot else _BEAST)


def site(id: str) -> str:
    return _SITES.get(id) or drawing.token("*", INK, 10)


def map_picture(state: State, tokens: Sequence[Token], rules: Rules) -> str:
    grid = rules.grid
    width = max(360, _MARGIN + (grid.columns + 0.5) * _ACROSS + 2)
    on_tile: dict[str, tuple[Token, ...]] = {}
    for token in tokens:
        on_tile[token.tile] = (*on_tile.get(token.tile, ()), token)
    parts = [*_coordinates(grid)]
    for tile in grid:
        parts.append(_placed(tile, state.map.terrain.get(tile), on_tile.get(str(tile), ()), rules))
    key = {t.name: at(0, 0, _ground(id, rules), scale=0.42) for id, t in rules.terrains.items()}
    key |= {token.name: at(0, 0, token.art, scale=0.85) for token in reversed(tokens)}
    x, y = width, _centre(Hex(1, grid.rows))[1] + _RADIUS - 4
    for name, sample in key.items():
        length = 40 + drawing.text_width(name, 11)
        if x + length > width:
            x, y = _MARGIN, y + 27
        parts += [at(x + 10, y, sample), label(x + 27, y + 4, name[:1].upper() + name[1:], 11)]
        x += length
    return drawing.document(width, y + 14, f"The map on day {state.day}", *parts)


@cached(most=16)
def _coordinates(grid: HexGrid) -> list[str]:
    columns = [(_centre(Hex(n, 1))[0], 12.0, chr(64 + n)) for n in range(1, grid.columns + 1)]
    rows = [(9.0, _centre(Hex(1, n))[1] + 4, f"{n:02}") for n in range(1, grid.rows + 1)]
    return [label(*mark, 11, fill=drawing.FAINT, text_anchor="middle") for mark in columns + rows]


@cached(most=1_024)
def _placed(tile: Hex, terrain: str | None, tokens: tuple[Token, ...], rules: Rules) -> str:
    return element("g", at(*_centre(tile), *_tile(terrain, tokens, rules)), data_tile=tile)


def _centre(tile: Hex) -> tuple[float, float]:
    return _MARGIN + tile.x * _ACROSS / 2, 20 + _RADIUS + (tile.row - 1) * _DOWN


def _hexagon(radius: float, fill: str, stroke: str) -> str:
    corners = [f"{radius * sin(n * pi / 3):.1f},{radius * cos(n * pi / 3):.1f}" for n in range(6)]
    return element("polygon", points=" ".join(corners), fill=fill, stroke=stroke, stroke_width=1.5)


@cached
def _ground(id: str, rules: Rules, with_emblem: bool = True) -> str:
    terrain = rules.terrains[id]
    fill, ink, outline = _TERRAINS.get(id) or (wash(terrain.colour), INK, "")
    emblem = label(0, 6, terrain.sign[:1], 18, text_anchor="middle")
    if outline:
        filling = ink if outline.count("z") else "none"
        emblem = element(
            "path",
            d=outline,
            fill=filling,
            stroke=ink,
            stroke_width=2,
            stroke_linecap="round",
            stroke_linejoin="round",
        )
    ground = _hexagon(_RADIUS, fill, drawing.PAPER)
    return ground + emblem if with_emblem else ground


def _tile(terrain: str | None, tokens: Sequence[Token], rules: Rules) -> Iterator[str]:
    if terrain:
        yield _ground(terrain, rules, with_emblem=not tokens)
    else:
        yield _hexagon(_RADIUS - 1, "#efe7d3", "#e2d8bf")
    gap, scale = (22 / (len(tokens) - 1), 0.95) if len(tokens) > 1 else (0, 1.25)
    for place, token in enumerate(tokens):
        piece = element("g", token.art, data_token=token.id)
        yield at(gap * (place - (len(tokens) - 1) / 2), 0, piece, scale=scale)
