"""A Board in SVG."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import cos, pi, sin, sqrt
from typing import NamedTuple

from tabletop._internal import drawing
from tabletop._internal.drawing import FAINT, INK, PAPER, at, box, element, label, text_width
from tabletop.engine.panels.parts import Board, Tile, Token, keyed, letters
from tabletop.errors import InvalidValue

_INKS = {
    "red": drawing.RED, "green": drawing.GREEN, "yellow": "#c48a12", "blue": drawing.BLUE,
    "magenta": "#8b5bb5", "cyan": "#1f8f8a", "white": "#7d8491",
}  # fmt: skip
_WASHES = {
    "red": "#eab4ab", "green": "#b3d6a4", "yellow": "#efd9a0", "blue": "#b0cdea",
    "magenta": "#d5bde6", "cyan": "#a9d8d4", "white": "#e3e0da",
}  # fmt: skip
_PITCH, _LEAST_PITCH, _WIDEST = 50, 22, 700


class Drawn(NamedTuple):
    """Markup with its top left corner at the origin."""

    markup: str
    width: float
    height: float


def _named(style: str) -> str:
    names = (word.removeprefix("bright_") for word in style.split())
    return next((name for name in names if name in _INKS), "")


def ink(style: str, otherwise: str = INK) -> str:
    return _INKS.get(_named(style), otherwise)


def wash(style: str) -> str:
    return _WASHES.get(_named(style), "#ece4cf")


def _untitled(board: Board) -> Drawn:
    return _nested(board.draw()) if board.draw else _with_key(board, _grid(board))


def board_document(board: Board) -> str:
    markup, width, height = _untitled(board)
    return str(drawing.document(width + 24, height + 24, board.title, at(12, 12, markup)))


def board_picture(board: Board) -> Drawn:
    drawn = _untitled(board)
    if not board.title:
        return drawn
    title = label(0, 14, board.title, 15, font_weight="bold")
    width = max(drawn.width, text_width(board.title, 15, is_bold=True))
    return Drawn(title + at(0, 26, drawn.markup), width, drawn.height + 26)


def _nested(document: str) -> Drawn:
    found = re.search(r"<svg\b([^>]*)>", document)
    view = found and re.search(r"""viewBox=["']([^"']*)["']""", found[1])
    if not (found and view):
        raise InvalidValue("A board's own picture is an SVG document with a `viewBox`.")
    width, height = map(float, view[1].replace(",", " ").split()[2:])
    others = re.sub(r"""\s(width|height)=["'][^"']*["']""", "", found[1])
    opening = f'<svg width="{width:g}" height="{height:g}"{others}>'
    return Drawn(opening + document[found.end() :].rstrip(), width, height)


def _grid(board: Board) -> Drawn:
    if not board.tiles:
        return Drawn("", 0, 0)
    columns, rows = max(t.column for t in board.tiles), max(t.row for t in board.tiles)
    is_hex, margin = board.shape == "hex", 22 if board.has_coordinates else 0
    pitch = max(_LEAST_PITCH, min(_PITCH, _WIDEST / columns))
    words = max(text_width(tile.sign, 12) for tile in board.tiles) + 16
    across = max(pitch, words)
    height = across * 2 / sqrt(3) if is_hex else pitch + (14 if words > pitch else 0)
    down = height * 0.75 if is_hex else height

    def centre(column: int, row: int) -> tuple[float, float]:
        shift = 0.5 if is_hex and row % 2 == 0 else 0
        return margin + (column - 0.5 + shift) * across, margin + height / 2 + (row - 1) * down

    tokens: dict[str, list[Token]] = defaultdict(list)
    for token in board.tokens:
        tokens[token.tile].append(token)
    parts = []
    for tile in board.tiles:
        x, y = centre(tile.column, tile.row)
        inner = _ground(tile, is_hex, across, height), *_face(tile, tokens[tile.id], pitch / _PITCH)
        parts.append(element("g", *inner, data_tile=tile.id, transform=f"translate({x:g} {y:g})"))
    if board.has_coordinates:
        marks = [(centre(n, 1)[0], 13.0, letters(n)) for n in range(1, columns + 1)]
        marks += [(9.0, centre(1, n)[1] + 4, str(n)) for n in range(1, rows + 1)]
        parts += [label(*mark, 11, fill=FAINT, text_anchor="middle") for mark in marks]
    width = margin + across * (columns + (0.5 if is_hex and rows > 1 else 0))
    return Drawn("".join(parts), width, margin + height + (rows - 1) * down)


def _ground(tile: Tile, is_hex: bool, width: float, height: float) -> str:
    if not is_hex:
        return box(1 - width / 2, 1 - height / 2, width - 2, height - 2, wash(tile.colour), rx=5)
    turns = [n * pi / 3 for n in range(6)]
    points = " ".join(f"{height / 2 * sin(a):.1f},{height / 2 * cos(a):.1f}" for a in turns)
    return element("polygon", points=points, fill=wash(tile.colour), stroke=PAPER, stroke_width=2)


def _face(tile: Tile, tokens: Sequence[Token], scale: float) -> Iterator[str]:
    is_word, rise = len(tile.sign) > 1, 0
    if is_word:
        rise = -8 if tokens or tile.art else 0
        yield label(0, 22 if rise else 4, tile.sign, 12, text_anchor="middle")
    pieces = [element("g", _piece(token), data_token=token.id) for token in tokens[-4:]]
    if tile.art and (is_word or not pieces):
        pieces.insert(0, tile.art)
    if not pieces and not is_word and tile.sign != ".":
        colour = ink(tile.colour, FAINT)
        pieces = [label(0, 6, tile.sign, 16, fill=colour, text_anchor="middle")]
    size, gap = (
        (1.2, 0.0) if len(pieces) < 2 else (1.0, (28 if is_word else 22) / (len(pieces) - 1))
    )
    for place, piece in enumerate(pieces):
        yield at(scale * gap * (place - (len(pieces) - 1) / 2), rise, piece, scale=size * scale)


def _piece(token: Token) -> str:
    return token.art or drawing.token(token.sign[:1], ink(token.colour, drawing.BLUE))


def _with_key(board: Board, grid: Drawn) -> Drawn:
    parts, x, y = [grid.markup], 0.0, grid.height + 20
    width = max(grid.width, 300)
    for each in keyed(board):
        size = 26 + text_width(each.name, 11) + 14
        if x and x + size > width:
            x, y = 0, y + 24
        if isinstance(each, Token):
            sample = at(0, 0, _piece(each), scale=0.8)
        else:
            face = "" if len(each.sign) > 1 else "".join(_face(each, (), 0.5))
            sample = box(-10, -10, 20, 20, wash(each.colour), rx=4) + face
        parts += [at(x + 10, y, sample), label(x + 26, y + 4, each.name, 11)]
        x += size
    return Drawn("".join(parts), width, y + 12) if x else grid
