"""Maps as plain text: reading one, checking it, and looking things up on it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tabletop import cached, record
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.state import Board, Foe
from tabletop.grids import Square, spread
from tabletop.setups import quote
from tabletop.wording import counted

GROUND, TREE, WATER, HOUSE, START, CHEST, BRIDGE, BODY = ".T~HS$=#"
KNOWLEDGE, LIFE = "KL"
SCENERY = GROUND + TREE + WATER + HOUSE + START + CHEST + BRIDGE + BODY + KNOWLEDGE + LIFE

NAMES = {
    TREE: "tree", WATER: "water", HOUSE: "house", CHEST: "chest", BRIDGE: "bridge",
    BODY: "bear's bulk", KNOWLEDGE: "Tree of Knowledge", LIFE: "Tree of Life",
}  # fmt: skip

MAX_SIDE = 60

# What editors slip into a drawing: an ellipsis for three dots, and marks that have no width.
_AS_TYPED = str.maketrans({"\u2026": "...", **dict.fromkeys("\u200b\u2060\ufeff\x1a", "")})


class Drawing(NamedTuple):
    """Each tile's sign, and where in the text it stands, as a line and a column."""

    signs: dict[Square, str]
    spots: dict[Square, tuple[int, int]]

    def all_of(self, signs: str) -> list[Square]:
        return [square for square, sign in self.signs.items() if sign in signs]

    def fault(self, square: Square, message: str) -> str:
        return "line {}, column {}: ".format(*self.spots[square]) + message


def _drawing(text: str) -> Drawing:
    """Blank lines and spaces are passed over, so that signs may be set apart."""
    drawing, row = Drawing({}, {}), 0
    for number, line in enumerate(text.splitlines(), 1):
        typed = [(at, mark) for at, mark in enumerate(line, 1) if not mark.isspace()]
        marks = [(at, sign) for at, mark in typed for sign in mark.translate(_AS_TYPED)]
        row += bool(marks)
        for column, (at, sign) in enumerate(marks, 1):
            drawing.signs[Square(column, row)] = sign
            drawing.spots[Square(column, row)] = (number, at)
    return drawing


def faults(text: str, rules: Rules) -> Iterator[str]:
    if len(text) > 20 * MAX_SIDE * MAX_SIDE:
        yield f"It is too large: the limit is {MAX_SIDE} tiles a side."
        return
    drawing = _drawing(text)
    if not drawing.signs:
        yield "It is empty."
    elif problems := [*_shape_faults(drawing), *_sign_faults(drawing, rules)]:
        yield from problems
    else:
        yield from _route_faults(drawing, rules)


def _shape_faults(drawing: Drawing) -> Iterator[str]:
    ends = {square.row: square for square in drawing.signs}
    widths = [end.column for end in ends.values()]
    usual = max(dict.fromkeys(widths), key=widths.count)
    for end in ends.values():
        if end.column != usual:
            tiles = counted(end.column, "tile")
            yield drawing.fault(end, f"This row has {tiles}, where most have {usual}.")
    if max(usual, len(ends)) > MAX_SIDE:
        yield drawing.fault(
            ends[len(ends)], f"It is too large: the limit is {MAX_SIDE} tiles a side."
        )


def _sign_faults(drawing: Drawing, rules: Rules) -> Iterator[str]:
    cast = [each.sign for each in rules.enemies.values()] + [
        s.sign for s in rules.speakers.values()
    ]
    known = SCENERY + "".join(cast)
    told = set(known)
    for square, sign in drawing.signs.items():
        if sign not in told:
            told.add(sign)
            yield drawing.fault(square, f"The sign {quote(sign)} is not one of: {' '.join(known)}")
    last, bear = next(reversed(drawing.signs)), rules.enemies[rules.bear]
    wanted = {
        "start": START,
        bear.name: bear.sign,
        "bridge": BRIDGE,
        "bridge mender": mender_signs(rules),
    }
    for what, signs in wanted.items():
        found = drawing.all_of(signs)
        if not found:
            yield drawing.fault(last, f"The map ends with no {what} ({signs}).")
        elif len(found) > 1 and signs in (START, bear.sign):
            yield drawing.fault(found[1], f"This is a second {what}.")


def mender_signs(rules: Rules) -> str:
    return "".join(speaker.sign for speaker in rules.speakers.values() if speaker.mends_bridge)


def _route_faults(drawing: Drawing, rules: Rules) -> Iterator[str]:
    """Enemies can be killed, but the way must need neither fire nor a hatchet."""
    bear = rules.enemies[rules.bear]
    passable = _floor(rules) + "".join(e.sign for e in rules.enemies.values() if e is not bear)

    def is_beside_the_way(squares: list[Square], signs: str) -> bool:
        rings = spread(
            drawing.all_of(START), lambda square: drawing.signs.get(square, "T") in signs
        )
        way = {square for ring in rings for square in ring}
        return any(other in way for square in squares for other in square.neighbours())

    goals = (
        ("The bridge", BRIDGE, passable),
        ("The bridge mender", mender_signs(rules), passable),
        (f"The {bear.name}", bear.sign, passable + BRIDGE),
    )
    for what, signs, floor in goals:
        if not is_beside_the_way(squares := drawing.all_of(signs), floor):
            yield drawing.fault(squares[0], f"{what} cannot be reached from the start.")
    if not is_beside_the_way(drawing.all_of(TREE), passable):
        yield drawing.fault(
            drawing.all_of(START)[0], "No tree can be reached, for the bridge's wood."
        )


@cached
def _floor(rules: Rules) -> str:
    floor = GROUND + START + CHEST + "".join(s.sign for s in rules.speakers.values() if s.is_sign)
    return floor + WATER if rules.options.swimming else floor


@cached(most=16)
def lay_out(text: str, rules: Rules) -> tuple[Board, tuple[Foe, ...], Square]:
    """The board, the enemies and the start of a map that has no faults."""
    drawing = _drawing(text)
    ids = {enemy.sign: id for id, enemy in rules.enemies.items()}
    enemies = tuple(Foe(ids[sign], square) for square, sign in drawing.signs.items() if sign in ids)
    rows: dict[int, str] = {}
    for square, sign in drawing.signs.items():
        rows[square.row] = rows.get(square.row, "") + (GROUND if sign in ids else sign)
    return (
        Board(tuple(rows.values()), wood_needed=rules.bridge_wood),
        enemies,
        drawing.all_of(START)[0],
    )


@record(eq=False)
class Terrain:
    """The ground as it lies. It compares by identity, so it is a cheap argument for a cache."""

    signs: Mapping[Square, str]
    floor: frozenset[Square]
    """Where anyone can stand, but for enemies."""
    cover: frozenset[Square]
    """What blocks shots and sight."""


def terrain(board: Board, rules: Rules) -> Terrain:
    floor = _floor(rules) if board.wood_needed > 0 else _floor(rules) + BRIDGE
    return _terrain(board.rows, board.cleared, floor)


@cached(most=64)
def _terrain(rows: tuple[str, ...], cleared: frozenset[Square], floor: str) -> Terrain:
    drawn = _as_drawn(rows, floor)
    if not cleared:
        return drawn
    signs = {**drawn.signs, **dict.fromkeys(cleared, GROUND)}
    return Terrain(signs, drawn.floor | cleared, drawn.cover - cleared)


@cached(most=16)
def _as_drawn(rows: tuple[str, ...], floor: str) -> Terrain:
    drawing = _drawing("\n".join(rows))
    cover = drawing.all_of(TREE + KNOWLEDGE + LIFE + HOUSE)
    return Terrain(drawing.signs, frozenset(drawing.all_of(floor)), frozenset(cover))
