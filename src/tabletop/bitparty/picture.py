"""The forest in SVG, by the light of the hour."""

from collections.abc import Iterator, Mapping

from tabletop import Svg, cached
from tabletop._internal import drawing
from tabletop._internal.drawing import at, box, element, label, text_width
from tabletop.bitparty import battles, maps, movement, sprites
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import State
from tabletop.grids import Square

_TILE, _MARGIN, _NARROWEST = 28, 22, 320
_IN_RANGE, _EXPOSED = "#f1f7d4", "#f5cdb4"
_BY_SIGN = {
    maps.TREE: "tree", maps.KNOWLEDGE: "knowledge", maps.LIFE: "life", maps.WATER: "water",
    maps.HOUSE: "house", maps.CHEST: "chest", maps.BODY: "body", maps.BRIDGE: "bridge",
}  # fmt: skip
_WHEN_USED = {"life": "withered", "chest": "opened"}
_KEY = {
    "knowledge": "Knowledge", "life": "Life", "chest": "Chest", "fire": "Campfire",
    "mender": "Bridge mender", "person": "Townsfolk",
}  # fmt: skip
_SHADES = {
    "dawn": ("#ff9d8a", 0.12), "dusk": ("#b4482a", 0.24),
    "dark": ("#1d1b52", 0.44), "night": ("#0a1248", 0.62),
}  # fmt: skip


def picture(state: State, walks: Mapping[Square, bool], rules: Rules) -> Svg:
    columns, rows = len(state.board.rows[0]), len(state.board.rows)
    width = max(_NARROWEST, _MARGIN + columns * _TILE)
    present = frozenset(enemy.id for enemy in state.enemies)
    key, height = _key(present, rules, width, _MARGIN + rows * _TILE + 22)
    return drawing.document(
        width,
        height,
        f"Bitparty, round {state.order.round}",
        _definitions(),
        *_coordinates(columns, rows),
        *_tiles(state, walks, rules),
        element("g", *_light(state, rules), *_pieces(state, rules), pointer_events="none"),
        key,
    )


def _centre(square: Square) -> tuple[float, float]:
    return _MARGIN + (square.column - 0.5) * _TILE, _MARGIN + (square.row - 0.5) * _TILE


@cached(most=16)
def _coordinates(columns: int, rows: int) -> list[str]:
    marks = [(_centre(Square(n, 1))[0], 14.0, Square(n, 1).letters) for n in range(1, columns + 1)]
    marks += [(9.0, _centre(Square(1, n))[1] + 4, str(n)) for n in range(1, rows + 1)]
    return [label(*mark, 11, fill=drawing.FAINT, text_anchor="middle") for mark in marks]


@cached
def _definitions() -> str:
    scenery = [
        element("g", sprites.sprite(pixels, "", _TILE), id=f"bitparty-{name}")
        for name, pixels in sprites.SCENERY.items()
    ]
    stops = [
        element("stop", offset=n, stop_color="#ffe2a0", stop_opacity=0.6 * (1 - n)) for n in (0, 1)
    ]
    return element("defs", *scenery, element("radialGradient", *stops, id="bitparty-glow"))


def _stamp(name: str) -> str:
    return element("use", href=f"#bitparty-{name}")


def _tiles(state: State, walks: Mapping[Square, bool], rules: Rules) -> Iterator[str]:
    board, speakers = state.board, {each.sign: each for each in rules.speakers.values()}
    for square, sign in maps.terrain(board, rules).signs.items():
        name = "fire" if square in board.campfires else _BY_SIGN.get(sign, "")
        if speaker := speakers.get(sign):
            name = "mender" if speaker.mends_bridge else "sign" if speaker.is_sign else "person"
        elif name == "bridge" and board.wood_needed > 0:
            name = "broken"
        elif square in board.used:
            name = _WHEN_USED.get(name, name)
        grass = "#c0d890" if (square.column + square.row) % 2 else "#c9df9b"
        if square in walks:
            grass = _EXPOSED if walks[square] else _IN_RANGE
        yield _tile(square, grass, name)


@cached
def _tile(square: Square, grass: str, scenery: str) -> str:
    return element(
        "g",
        box(-_TILE / 2, -_TILE / 2, _TILE, _TILE, grass),
        _stamp(scenery) if scenery else "",
        data_tile=square,
        transform="translate({:g} {:g})".format(*_centre(square)),
    )


def _light(state: State, rules: Rules) -> Iterator[str]:
    """A variant's new hour is dark if it favours the enemies. Heroes and fires then glow."""
    time, rows = state.time(rules), state.board.rows
    colour, depth = _SHADES.get(time) or (
        _SHADES["dark"] if rules.times[time].enemy_atk > 0 else ("", 0)
    )
    if not depth:
        return
    width, height = len(rows[0]) * _TILE, len(rows) * _TILE
    shade = [box(_MARGIN, _MARGIN, width, height, colour, opacity=depth)]
    lights = {hero.place for hero in state.heroes if hero.alive} | state.board.campfires
    for x, y in map(_centre, sorted(lights) if depth > 0.4 else ()):
        shade.append(element("circle", cx=x, cy=y, r=2.4 * _TILE, fill="url(#bitparty-glow)"))
    frame = f"{_MARGIN} {_MARGIN} {width} {height}"
    yield element("svg", *shade, x=_MARGIN, y=_MARGIN, width=width, height=height, viewBox=frame)


def _pieces(state: State, rules: Rules) -> Iterator[str]:
    for enemy in movement.awake(state, rules):
        for hero in battles.noticed(state, enemy, rules):
            ends = "M{:g} {:g}L{:g} {:g}".format(*_centre(enemy.place), *_centre(hero.place))
            yield element(
                "path", d=ends, stroke=drawing.RED, stroke_width=2, stroke_dasharray="3 4"
            )
    for enemy in state.enemies:
        (x, y), above = _centre(enemy.place), Square(enemy.place.column, enemy.place.row - 1)
        size = 2 * _TILE if state.board.sign_at(above) == maps.BODY else _TILE - 4
        ground = box(-13, -13, 26, 26, "#6b2430", rx=5, stroke=drawing.RED)
        parts = [ground, at(0, min(0, (_TILE - size) / 2), sprites.of_enemy(enemy.id, rules, size))]
        if enemy.stats:
            left = 24 * enemy.stats.health.value / max(1, enemy.stats.health.maximum)
            parts += [box(-12, 11, 24, 3, drawing.INK), box(-12, 11, left, 3, "#ff5a4d")]
        yield at(x, y, *parts)
    for hero in state.heroes:
        together = [each for each in state.heroes if each.place == hero.place]
        (x, y), shift = _centre(hero.place), together.index(hero) - (len(together) - 1) / 2
        colour = sprites.colour_of(hero, state.heroes)
        edge = {"stroke": sprites.COLOURS[colour], "stroke_width": 3 if hero is state.hero else 1.5}
        piece = box(-14, -14, 28, 28, "#fffdf7", rx=9, **edge), sprites.of_hero(hero, colour)
        yield at(x + shift * 40 / len(together), y, *piece, scale=1 if len(together) == 1 else 0.75)


@cached(most=16)
def _key(present: frozenset[str], rules: Rules, width: float, y: float) -> tuple[str, float]:
    """The key, with the enemies that are `present`, and where it ends."""
    entries = [
        (sprites.of_enemy(id, rules), e.name) for id, e in rules.enemies.items() if id in present
    ]
    entries += [(_stamp(name), text) for name, text in _KEY.items()]
    for fill, name in ((_IN_RANGE, "In walking range"), (_EXPOSED, "Exposed to an enemy")):
        entries.append((box(-15, -15, 30, 30, fill, rx=5, stroke="#c9df9b"), name))
    markup, x = "", float(_MARGIN)
    for art, name in entries:
        size = 44 + text_width(name, 11)
        if x > _MARGIN and x + size > width:
            x, y = _MARGIN, y + 28
        markup += at(x + 12, y, box(-15, -15, 30, 30, "#c9df9b", rx=5), art, scale=0.8)
        markup += label(x + 29, y + 4, name, 11)
        x += size
    return markup, y + 14
