"""Small drawings of our own, centred on the origin and some 24 across."""

from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import PC, Pack

ELEMENT_COLOURS = {
    "earth": "yellow", "water": "blue", "fire": "red", "wood": "green", "thunder": "cyan",
    "dark": "magenta", "none": "white",
}  # fmt: skip
_HIDES = {
    "earth": "#b58a4c", "water": "#4a90d9", "fire": "#d9573f", "wood": "#55a362",
    "thunder": "#e3ab2d", "dark": "#8b5bb5", "none": "#98a0ad",
}  # fmt: skip
STEEL, GOLD, WOOD, BONE, BLACK = "#aab6c8", "#f0c040", "#8a5a33", "#f1ead8", "#2b2a33"


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, colour: str, width: float = 1.5) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {ends}/>'


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _outlined(path: str, fill: str) -> str:
    return shape(path, fill) + line(path, BLACK, 0.6)


def _eyes(y: float, apart: float, fill: str = BLACK, radius: float = 1) -> str:
    return disc(-apart, y, radius, fill) + disc(apart, y, radius, fill)


def _turned(degrees: int, markup: str) -> str:
    return f'<g transform="rotate({degrees})">{markup}</g>'


def _sword(width: float) -> str:
    blade = _outlined(f"M0-13l{width} 4V5H-{width}V-9z", "#e4eaf2")
    return blade + line("M0 5v6", WOOD, 2) + line(f"M-{width + 2} 5H{width + 2}", GOLD, 1.8)


_EMBLEMS = {
    "twin_blade": _turned(35, _sword(1.4)) + _turned(-35, _sword(1.4)),
    "blademaster": _turned(40, _sword(1.9)),
    "heavy_blade": _turned(40, _sword(3.8)),
    "heavy_axeman": _turned(25, line("M0-11v23", WOOD, 2))
    + _turned(25, _outlined("M0-7l-7-4q-4 6 0 12l7-4 7 4q4-6 0-12z", "#e4eaf2")),
    "long_arm": _turned(40, line("M0-5v19", WOOD, 1.8) + line("M-2.5-4h5", "#c8403a"))
    + _turned(40, _outlined("M0-15l3 7-3 4-3-4z", "#e4eaf2")),
    "wavemaster": _turned(20, line("M0-2v14M0-2a5 5 0 1 1 5-5", WOOD, 2))
    + _turned(20, disc(0, -7, 2.8, "#2fb7c9")),
    "knucklemaster": _outlined("M-8-5q0-3 3-3H6q3 0 3 3v7l-4 5h-9l-6-6z", "#d9573f")
    + line("M-3.5-8v5M1-8v5M5-8v5M-8 0h6", BLACK, 0.7)
    + _outlined("M-5 7H6v4H-5z", GOLD),
}
_ANY_PC = disc(0, -5, 4.5, "#5d8fd0") + shape("M-8 11q0-11 8-11t8 11z", "#5d8fd0")

_SKULL = "M-8-2a8 8 0 1 1 16 0q0 4-3.5 5v5h-9v-5Q-8 2-8-2z"
_MONSTERS = {
    "guardian": _outlined("M-7-5H7L6 12H2V7h-4v5h-4z", "#a58354")
    + _outlined("M-12-5h5V8h-5zM7-5h5V8H7zM-4-12h8v7h-8z", "#c2a06a")
    + _eyes(-8.5, 1.8, "#d9301f")
    + line("M0-2l2.5 3L0 4l-2.5-3z", "#5ee0d0", 0.9),
    "nomadic_bones": line("M0-3V6l-4 6M0 6l4 6M-4 0h8M-3 3h6M-4-2l-5 5M4-2l5 2", BLACK, 2.4)
    + line("M0-3V6l-4 6M0 6l4 6M-4 0h8M-3 3h6M-4-2l-5 5M4-2l5 2", BONE)
    + line("M9 2V-10", STEEL)
    + _outlined("M-4-8a4 4 0 1 1 8 0l-2 4h-4z", BONE)
    + _eyes(-8, 1.7),
    "snakoid": line("M11 6q-2 5-9 4T0 2t-1-9", "#d9573f", 4.5)
    + line("M2 10q-7-2-2-8", "#f5b971", 1.2)
    + _outlined("M3-7q0-5-5-5l-8 4 5 3h5z", "#d9573f")
    + disc(-3, -9, 1, GOLD)
    + line("M-10-8l-2 2", "#f5b971", 0.8),
    "cadet_valkyrie": _outlined("M-2-1l-10-8q0 9 8 12zM2-1l10-8q0 9-8 12z", "#ffffff")
    + _outlined("M-3-3h6l3 14H-6z", "#55a362")
    + disc(0, -6, 3.3, "#f2cfa8")
    + _outlined("M-3.6-7a3.6 4 0 0 1 7.2 0z", STEEL)
    + _eyes(-5.5, 1.2, BLACK, 0.5)
    + line("M-8 12V-3", WOOD, 1),
    "sky_fish": _outlined("M-1-3L6-12l1 10zM0 4l5 6V2z", "#bfe3f7")
    + _outlined("M-12 1q8-9 18-1l6-4-2 5 2 5-6-4q-10 7-18-1z", "#4a90d9")
    + disc(-7, 0, 1.5, "#ffffff")
    + disc(-7.3, 0, 0.8, BLACK),
    "disco_knives": "".join(
        _turned(angle, _outlined("M-1.5-3v-6l3.5-4v10z", "#e4eaf2")) for angle in range(0, 360, 60)
    )
    + disc(0, 0, 3.6, "#d85fb0")
    + _eyes(-0.3, 1.3, "#ffffff", 0.7),
    "kakasinger": line("M0 0v12M-11 1h22", WOOD)
    + _outlined("M-7-1H7v4H4l1 5H-5l1-5h-3z", "#7a9b4e")
    + disc(0, -4, 3.8, "#ecd9a0")
    + _outlined("M-8-6l8-6 8 6z", "#d1a23c")
    + _eyes(-4.5, 1.5, BLACK, 0.6)
    + disc(0, -2.2, 1, BLACK),
    "fire_witch": _outlined("M-1-1h4l6 13H-6z", "#a3302b")
    + disc(1, -3, 3.2, "#f2cfa8")
    + _outlined("M-6-4l4-2 6-7v7l4 2z", "#d9573f")
    + shape("M-9 5q-5-3-1-7l1-4q6 7 0 11z", "#f59a2b")
    + disc(-0.3, -2.5, 0.6, BLACK),
    "death_head": shape("M-10 2q-3-8 1-13l2 3 3-5 4 3 4-3 3 5 2-3q4 5 1 13z", "#8b5bb5")
    + _outlined(_SKULL, BONE)
    + _eyes(-1.5, 3.3, BLACK, 2.2)
    + _eyes(-1.5, 3.3, "#d85fb0", 0.8)
    + line("M-1.5 5v3M1.5 5v3", BLACK, 0.7),
    "gladiator": _outlined("M-5-3H5L4 12H1V7h-2v5h-3z", "#b9842a")
    + _outlined("M-4-3v-4a4 4 0 0 1 8 0v4z", STEEL)
    + line("M-2.5-7h5M0-7v3", BLACK, 1)
    + line("M-2-12h5", "#c8403a", 2)
    + line("M-9 4V-11M-11 1h4M-9 2l4-2", "#8794a8")
    + disc(6.5, 3, 5, "#c8403a")
    + disc(6.5, 3, 1.8, GOLD),
    "mimic": shape("M-10-4h20v7h-20z", "#5a1420")
    + _outlined("M-11-3q0-8 6-8H5q6 0 6 8zM-11 3h22v8h-22z", "#9a6233")
    + shape("M-10-3l2 4 2-4 2 4 2-4 2 4 2-4 2 4 2-4 2 4 2-4z", "#ffffff")
    + shape("M-1 2h6v5a3 3 0 0 1-6 0z", "#e0607e")
    + _eyes(-7, 4, GOLD, 1.6),
}
_GLITCH = shape("M-13-7h6v2h-6zM6-2h7v2H6zM-10 6h5v2h-5zM3-12h4v2H3zM7 8h3v3H7z", "#2ee87c")


def emblem(pc: PC, rules: Rules) -> str:
    return _EMBLEMS.get(rules.cards[pc.card].of_class, _ANY_PC) if pc.card else _ANY_PC


def monster(pack: Pack) -> str:
    """One that is not the book's is a horned beast, in the colour of its element."""
    beast = (
        _outlined("M-7-4l-3-8 7 5zM7-4l3-8-7 5z", BONE)
        + _outlined("M-10 11V2a10 10 0 0 1 20 0v9l-5-3-5 3-5-3z", _HIDES[pack.monster.element])
        + _eyes(0, 4, "#ffffff", 2.2)
        + _eyes(0, 4)
    )
    figure = _MONSTERS.get(pack.id, beast)
    return figure + _GLITCH if pack.data_bug else figure
