"""A position as numbers, read from its sheets and boards as a player would see them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from tabletop.engine.panels.parts import Board, Panel, Sheet, Tile, Token
from tabletop.rl.state_features import Numbers, finite

_NUMBER = re.compile(r"-?\b\d{1,15}\b")


@lru_cache(maxsize=4096)
def _apart(text: str) -> tuple[str, int]:
    """`3× Fruit` is `#× Fruit` and 3. A text with no number counts as 1."""
    found = _NUMBER.search(text)
    return _NUMBER.sub("#", text), int(found[0]) if found else 1


def _facts(sheet: Sheet) -> Iterator[tuple[str, int]]:
    title = sheet.id or _apart(sheet.title)[0]
    yield f"{title}?", 1
    yield f"{title}.is_active", sheet.is_active
    yield f"{title}.is_out", sheet.is_out
    for name, gauge in sheet.gauges.items():
        yield f"{title}.{name}", finite(gauge.value)
        yield f"{title}.{name}.maximum", finite(gauge.maximum)
    texts = [("title", sheet.title), *sheet.stats.items(), *(("tags", tag) for tag in sheet.tags)]
    texts += [(name, item) for name, items in sheet.lists.items() for item in items]
    for name, text in texts:
        words, number = _apart(text)
        yield f"{title}.{name}={words}", number


def _boards(panels: Iterable[Panel]) -> list[Board]:
    return [panel for panel in panels if isinstance(panel, Board) and panel.tiles]


def _look(piece: Tile | Token) -> tuple[bool, str]:
    return isinstance(piece, Token), piece.sign


class _Planes:
    """For each sign of a tile or a token, and then for any other, a plane of rows and columns."""

    def __init__(self, boards: Sequence[Board]) -> None:
        self._columns = max(tile.column for board in boards for tile in board.tiles)
        self._rows = max(tile.row for board in boards for tile in board.tiles)
        looks = {_look(tile) for board in boards for tile in board.tiles}
        looks |= {_look(token) for board in boards for token in board.tokens}
        self._planes = {look: plane for plane, look in enumerate(sorted(looks))}
        labels = [f"{'token' if is_token else 'tile'} {sign}" for is_token, sign in self._planes]
        self.names = [
            f"[{column + 1},{row + 1}]={label}"
            for label in (*labels, "(other)")
            for row in range(self._rows)
            for column in range(self._columns)
        ]

    def write(self, board: Board, out: Numbers, at: int) -> None:
        columns, rows, planes = self._columns, self._rows, self._planes
        area, other, places = columns * rows, len(planes), {}
        for tile in board.tiles:
            if 0 < tile.column <= columns and 0 < tile.row <= rows:
                places[tile.id] = place = at + (tile.row - 1) * columns + tile.column - 1
                out[place + area * planes.get((False, tile.sign), other)] = 1
        for token in board.tokens:
            if token.tile in places:
                out[places[token.tile] + area * planes.get(_look(token), other)] = 1


class Panels:
    """Reads the gauges, stats, tags, lists and signs that the sample positions showed."""

    def __init__(self, shown: Sequence[Sequence[Panel]]) -> None:
        sheets = {panel for panels in shown for panel in panels if isinstance(panel, Sheet)}
        self.names = sorted({name for sheet in sheets for name, _ in _facts(sheet)})
        self._places = {name: place for place, name in enumerate(self.names)}
        self._boards: list[tuple[int, _Planes]] = []
        boards = [_boards(panels) for panels in shown]
        for index in range(max(map(len, boards))):
            planes = _Planes([each[index] for each in boards if index < len(each)])
            self._boards.append((len(self.names), planes))
            self.names += [f"board {index + 1}{name}" for name in planes.names]

    def write(self, panels: Sequence[Panel], out: Numbers, at: int) -> None:
        for sheet in panels:
            for name, number in _facts(sheet) if isinstance(sheet, Sheet) else ():
                if (place := self._places.get(name)) is not None:
                    out[at + place] += number
        for (place, planes), board in zip(self._boards, _boards(panels), strict=False):
            planes.write(board, out, at + place)
