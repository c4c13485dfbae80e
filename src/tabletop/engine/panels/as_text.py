"""Panels as styled text, in 80 columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from tabletop._internal.text import cells, fitted
from tabletop.engine.panels.parts import (
    Board,
    Panel,
    Sheet,
    Tile,
    Token,
    filled,
    gauge_colour,
    keyed,
    letters,
)
from tabletop.engine.view import Line, Span, View, beside, flowed, length

WIDTH = 79
_NARROWEST_SHEET = 22
_TALL = 6
_BAR = 10


def as_text(panels: Sequence[Panel]) -> View:
    """In order, but that the sheets after a tall board stand beside it as far as they fit."""
    lines: list[Line] = []
    left = list(panels)
    while left:
        panel = left.pop(0)
        if isinstance(panel, Sheet):
            lines += _sheet(panel, WIDTH)
            continue
        grid, key = _grid(panel), [_chip(each) for each in keyed(panel)]
        room, margin = WIDTH - 2 - max(map(length, grid), default=0), list[Line]()
        if len(grid) >= _TALL and room >= _NARROWEST_SHEET:
            while left and isinstance(left[0], Sheet):
                sheet = list(_sheet(left[0], room))
                if margin and len(margin) + len(sheet) > len(grid) + 2:
                    break
                margin += sheet
                del left[0]
            if len(margin) + 1 + len(in_margin := list(flowed(key, room, ""))) <= len(grid):
                margin, key = [*margin, (), *in_margin], []
        title = [(Span(text, "bold"),) for text in fitted(panel.title, WIDTH) if text]
        lines += [*title, *(beside(grid, margin) if margin else grid), *flowed(key, WIDTH, "")]
    return View(tuple(lines))


def _sheet(sheet: Sheet, width: int) -> Iterator[Line]:
    colour = sheet.colour or {"a": "cyan", "b": "red"}.get(sheet.side, "")
    title = Span(f"> {sheet.title}" if sheet.is_active else sheet.title, f"bold {colour}")
    head: list[Line] = [(title,)] if sheet.title else []
    head += [(Span(sheet.subtitle),)] if sheet.subtitle else []
    for place, (name, gauge) in enumerate(sheet.gauges.items()):
        full = ceil(_BAR * filled(gauge))
        bar = Span("█" * full, gauge_colour(sheet, place)), Span("░" * (_BAR - full), "dim")
        head.append((Span(f"{name} {gauge} "), *bar))
    head += [(Span(f"{name} {value}"),) for name, value in sheet.stats.items()]
    head += [(Span(tag, "yellow"),) for tag in sheet.tags]
    indent = "  " if sheet.title else ""
    lines = list(flowed(head, width, indent))
    for name, items in sheet.lists.items():
        chips = [(Span(f"{name}:", "dim"),), *((Span(f"{item},"),) for item in items[:-1])]
        lines += flowed([*chips, (Span(items[-1]),)], width, indent + "  ", indent, " ")
    for note in sheet.notes:
        lines += [(Span(indent + text),) for text in fitted(note, width - len(indent))]
    for line in lines:
        yield tuple(Span(span.text, "dim") for span in line) if sheet.is_out else line


def _chip(each: Tile | Token) -> Line:
    return Span(each.sign, each.colour), Span(f" {each.name}", "dim")


def _grid(board: Board) -> list[Line]:
    if not board.tiles:
        return []
    tokens: dict[str, list[Token]] = defaultdict(list)
    for token in board.tokens:
        tokens[token.tile].append(token)
    tiles = {(tile.column, tile.row): tile for tile in board.tiles}
    columns = range(1, max(column for column, _ in tiles) + 1)
    size = max(cells(tile.sign) for tile in board.tiles)
    is_hex, has_room = board.shape == "hex", (size + 1) * len(columns) + 3 <= WIDTH
    # A hex, or a tile with a word on it, has a place for a token on each side of its sign.
    is_wide = is_hex or size > 1
    pitch = size + 3 if is_wide else size + has_room
    lines = list(_lettered(columns, pitch, 3 + is_wide)) if board.has_coordinates else []
    for row in range(1, max(row for _, row in tiles) + 1):
        line = (
            [Span(f"{row:02} " if is_hex else f"{row:2} ", "dim")] if board.has_coordinates else []
        )
        line.append(Span(" " * (pitch // 2) if is_hex and row % 2 == 0 else ""))
        for column in columns:
            tile = tiles.get((column, row))
            cell = _cell(tile, tokens[tile.id], is_wide) if tile else ()
            line += [*cell, Span(" " * (pitch - length(cell)))]
        lines.append(tuple(line))
    return lines


def _lettered(columns: range, pitch: int, margin: int) -> Iterator[Line]:
    for place in (0, 1) if len(columns) > 26 else (1,):
        row = "".join(letters(column).rjust(2)[place].ljust(pitch) for column in columns)
        yield (Span(" " * margin + row.rstrip(), "dim"),)


def _cell(tile: Tile, tokens: Sequence[Token], is_wide: bool) -> Line:
    ground = Span(tile.sign, tile.colour)
    marks = [Span(token.sign[:1], token.colour) for token in tokens[-2:]]
    if not is_wide:
        return (marks[-1] if marks else ground,)
    return (marks[-1] if marks else Span(" ")), ground, *marks[:-1]
