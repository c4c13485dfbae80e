"""The boards in SVG."""

from tabletop.infinite_generation.panels import art
from tabletop.infinite_generation.panels.art import GOLD, disc, line, shape
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.state import PC, Battle, Pack, State
from tabletop.panels import escaped

_WIDTH = 660
_NIGHT, _STONE, _LIT, _PALE = "#20233a", "#3a3f5e", "#3f9a7a", "#f4f1ff"
_BLUE = "#3b78c4"
_MOST_FIGURES = 8

# Each view is 120 by 90: its sky, and what stands before it.
_VIEWS = {
    "mac_anu": (
        "#f3b877",
        disc(62, 34, 13, "#fde7b0")
        + shape("M0 70V30l11-9 11 9v-8l9-12 9 12v48zM84 70V28l9-10 9 10v6l9-8 9 8v36z", "#a8553c")
        + shape("M8 36h5v8H8zM28 28h5v8h-5zM91 32h5v8h-5zM108 40h5v8h-5z", "#fde7b0")
        + shape("M0 62h120v28H0z", "#3f7fae")
        + shape("M30 66V50q32-14 64 0v16H82q-20-26-40 0z", "#e2c49a"),
    ),
    "dun_loireag": (
        "#a9d8f0",
        shape("M0 90V50l22-30 20 26 22-34 30 40 14-16 12 14v40z", "#8fa9c4")
        + shape("M8 90l6-42h26l6 42zM72 90l6-48h30l6 48z", "#8a7355")
        + line("M14 48h26M78 42h30", "#62ab5a", 5)
        + line("M40 48q20 8 38-6M93 40V24M85 16l16 16M101 16L85 32", "#5b4027", 2)
        + line("M0 68h20M44 66h28M104 64h16", "#ffffff", 8),
    ),
    "carmina_gadelica": (
        "#262a55",
        disc(100, 16, 7, "#f6efc9")
        + shape("M0 90V40h16V26h16v20h12V18l8-12 8 12v22h14V30h16v16h14V36h16v54z", "#4b4685")
        + line("M21 33h6M21 42h6M49 24h6M49 34h6M49 44h6M79 37h6M79 47h6M109 44h6M5 48h6", GOLD, 3)
        + line("M0 62h120", "#e070c0", 2),
    ),
    "fort_ouph": (
        "#cfe4f7",
        line("M6 58h24M92 22h22M88 62h26M8 20h14", "#ffffff", 8)
        + shape("M24 46h72L78 62 60 74 44 62z", "#8a7355")
        + shape("M30 46V22h5v4h4v-4h5v12h8V14h16v20h8V22h5v4h4v-4h5v24z", "#8c95a6")
        + shape("M50 14l10-10 10 10zM56 46v-8a4 4 0 0 1 8 0v8z", "#a8403a"),
    ),
    "lia_fail": (
        "#d9ecc4",
        shape("M0 90V52q30-18 60-2t60-6v46z", "#7db56a")
        + line("M88 60V30", "#6b4a2b", 7)
        + disc(88, 24, 19, "#3f8a52")
        + shape("M14 48h22v16H14zM46 54h16v12H46z", "#f1e3c0")
        + shape("M9 49l16-17 16 17zM42 55l12-13 12 13z", "#b5803c"),
    ),
    "naval_monte": (
        "#bfe8ee",
        shape("M66 62q20-30 54-26v26z", "#d8c08c")
        + shape("M92 42l2-26h8l2 26z", "#ffffff")
        + shape("M92 17l6-9 6 9zM93 27h10v5H93z", "#c8403a")
        + shape("M0 58h120v32H0z", "#2f94b8")
        + shape("M14 55h40l-7 9H21z", "#6b4a2b")
        + shape("M34 52V18l16 34zM31 52V28L18 52z", "#ffffff"),
    ),
    "netslum": (
        "#2c2536",
        shape("M0 90V44l18-6 4 18 10-32 18 4-2 24 14-10 6-24 20 6-4 26 20-12 16 6v46z", "#5c5468")
        + shape("M8 16h22v3H8zM84 10h14v3H84zM36 36h7v6h-7zM96 52h18v3H96z", "#2ee87c")
        + shape("M50 10h10v3H50zM72 28h8v6h-8zM6 54h10v4H6z", "#e070c0"),
    ),
}
_ANY_TOWN = (
    "#cfe0f0",
    shape("M0 60h120v30H0z", "#8fb877")
    + shape("M16 42h24v22H16zM48 32h24v32H48zM80 44h24v20H80z", "#f1e3c0")
    + shape("M12 43l16-14 16 14zM44 33l16-18 16 18zM76 45l16-14 16 14z", "#a8553c"),
)


def towns(here: str, trail: str | None, rules: Rules) -> str:
    """The party's town large, and the others beside it."""
    others = [id for id in rules.towns if id != here]
    spots = {id: (276 + n % 3 * 132, n // 3 * 108, 1.0) for n, id in enumerate(others)}
    parts = []
    for id, (x, y, scale) in {here: (0, 0, 2.2), **spots}.items():
        sky, view = _VIEWS.get(id, _ANY_TOWN)
        width, height, size = 120 * scale, 90 * scale, 15 if id == here else 11
        # A nested picture clips what crosses its edge.
        frame = f'<svg viewBox="0 0 120 90" width="{width:g}" height="{height:g}">'
        inner = [
            f"{frame}{shape('M0 0h120v90H0z', sky)}{view}</svg>",
            shape(f"M0 {height:g}h{width:g}v-{size + 8}H0z", _NIGHT),
            _text(width / 2, height - 6, rules.towns[id].name[:18], size),
        ]
        if id == trail:
            inner.append(_marker(width - 15, 15, "?", "#c48a12"))
        if id == here:
            inner.append(_marker(18, 18, "@", _BLUE))
        parts.append(_group(x, y, *inner, tile=id))
    return _document(max(198, (len(others) + 2) // 3 * 108 - 18), "none", *parts)


def dungeon(rooms: range, cleared: int, last: int) -> str:
    """The rooms wind to and fro, ten to a row."""
    corridors, chambers, before = [], [], None
    for place, room in enumerate(rooms):
        row, column = divmod(place, 10)
        x, y = 42 + 64 * (9 - column if row % 2 else column), 32 + 46 * row
        is_here = room == min(cleared + 1, last)
        if before:
            colour = _LIT if room <= cleared + 1 else _STONE
            corridors.append(line(f"M{before[0]} {before[1]}L{x} {y}", colour, 7))
        fill = _LIT if room <= cleared else _STONE
        edge = GOLD if room == last else _PALE if is_here else fill
        floor = line("M-17-11h34v22h-34z", edge, 12) + line("M-17-11h34v22h-34z", fill, 8)
        face = _marker(0, 0, "@", _BLUE) if is_here else _text(0, 4, room, 12)
        inner = floor, shape("M-17-11h34v22h-34z", fill), face
        chambers.append(_group(x, y, *inner, tile=f"room {room}"))
        before = x, y
    return _document(18 + 46 * ((len(rooms) + 9) // 10), _NIGHT, *corridors, *chambers)


def arena(state: State, battle: Battle, rules: Rules) -> str:
    """The party and its dice on the left, and the first few monsters on the right."""
    is_in_town = bool(state.adventure and not state.adventure.server)
    wall, floor = ("#b9805a", "#6f5a4c") if is_in_town else ("#4a4f78", "#2e3252")
    arches = [shape(f"M{x} 104V48a30 30 0 0 1 60 0v56z", floor) for x in range(25, _WIDTH, 110)]
    parts = [
        _group(0, 0, *arches, opacity=0.35),
        shape("M0 104H660v56q0 10-10 10H10q-10 0-10-10z", floor),
    ]
    present = [pc for pc in state.party.values() if pc.name not in battle.absent]
    for place, pc in enumerate(present):
        pitch = 270 / len(present)
        figure = _pc(pc, state.dice.get(pc.name), rules)
        parts.append(_group(15 + pitch * (place + 0.5), 106, figure, scale=min(1, pitch / 66)))
    bodies = [(pack, body) for pack in battle.packs for body, _ in enumerate(pack.hp, pack.first)]
    bodies = sorted(bodies, key=lambda pair: not battle.hp_of(pair[1]))
    shown = sorted(bodies[:_MOST_FIGURES], key=lambda pair: pair[1])
    for place, (pack, body) in enumerate(shown):
        pitch = 330 / len(shown)
        size = min(4.6, pitch / 25, 2.6 + pack.monster.hp / 200)
        parts.append(_group(320 + pitch * (place + 0.5), 130, _monster(pack, body, size)))
    if more := len(bodies) - len(shown):
        parts.append(_text(600, 22, f"and {more} more", 12))
    return _document(170, wall, *parts)


def _pc(pc: PC, die: int | None, rules: Rules) -> str:
    parts = [
        disc(0, 0, 25, "#5d8fd0") + disc(0, 0, 22, "#dbe9f8"),
        _group(0, 0, art.emblem(pc, rules), scale=1.45),
        _text(0, 46, pc.name if len(pc.name) <= 9 else f"{pc.name[:8]}…", 12),
    ]
    if die:
        face, pips = ("#c8403a", _PALE) if die == 1 else (_PALE, _NIGHT)
        square = "M-8-54H8v16H-8z"
        parts += [line(square, face, 8), shape(square, face), _text(0, -41, die, 15, pips)]
    return _group(0, 0, *parts, opacity=0.35 if pc.is_ghost else 1, tile=pc.name)


def _monster(pack: Pack, body: int, size: float) -> str:
    shadow = '<ellipse cy="12" rx="10" ry="1.5" opacity="0.3"/>'
    figure = _group(0, -12 * size, shadow, art.monster(pack), scale=size)
    opacity = 1 if pack.hp[body - pack.first] else 0.25
    return _group(0, 0, figure, _text(0, 24, body, 12), opacity=opacity, tile=f"monster {body}")


def _marker(x: float, y: float, sign: str, fill: str) -> str:
    return disc(x, y, 12, _PALE) + disc(x, y, 10, fill) + _text(x, y + 4, sign, 12)


def _text(x: float, y: float, text: object, size: int, fill: str = _PALE) -> str:
    look = f'font-size="{size}" fill="{fill}" text-anchor="middle"'
    return f'<text x="{x:g}" y="{y:g}" {look}>{escaped(text)}</text>'


def _group(
    x: float, y: float, *parts: str, scale: float = 1, opacity: float = 1, tile: str = ""
) -> str:
    named = f' data-tile="{escaped(tile)}"' if tile else ""
    placed = f'transform="translate({x:g} {y:g}) scale({scale:g})" opacity="{opacity:g}"'
    return f"<g {placed}{named}>{''.join(parts)}</g>"


def _document(height: int, fill: str, *parts: str) -> str:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}">'
    ground = f'<rect width="{_WIDTH}" height="{height}" rx="10" fill="{fill}"/>'
    return "\n".join([opening, ground, *parts, "</svg>"])
