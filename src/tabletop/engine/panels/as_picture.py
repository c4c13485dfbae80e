"""Panels as one picture: sheets as cards, beside a tall board or under a wide one."""

from collections.abc import Iterable, Sequence

from tabletop._internal import drawing
from tabletop._internal.drawing import FAINT, INK, at, box, element, label, text_width
from tabletop._internal.text import fitted, unbroken
from tabletop.engine.panels.board_picture import Drawn, board_picture, ink, wash
from tabletop.engine.panels.parts import Board, Panel, Sheet, filled, gauge_colour
from tabletop.svg import Svg

_EDGE, _GAP, _PAD = 20, 12, 12
_CARD, _PAIR = 290, 660
_TALL = 300


def as_picture(panels: Sequence[Panel], title: str) -> Svg:
    boards = _stacked(board_picture(each) for each in panels if isinstance(each, Board))
    sheets = [each for each in panels if isinstance(each, Sheet)]
    has_sides = len({sheet.side for sheet in sheets} - {""}) == 2
    if boards.height >= _TALL and not has_sides:
        column = _stacked(_card(sheet, _CARD) for sheet in sheets)
        if column.height > 1.3 * boards.height:
            column = _in_columns(sheets, 2 * _CARD + _GAP)
        whole = _side_by_side([boards, column], 2 * _GAP)
    else:
        width = max(_PAIR, boards.width)
        heads = [sheet for sheet in sheets if not sheet.side]
        if len(heads) == len(sheets) > 2:
            heads = heads[:1]
        rest = [sheet for sheet in sheets if not any(sheet is head for head in heads)]
        below = _facing(rest, width) if has_sides else _in_columns(rest, width)
        centred = Drawn(at((width - boards.width) / 2, 0, boards.markup), width, boards.height)
        whole = _stacked([*(_card(head, width) for head in heads), centred, below])
    size = whole.width + 2 * _EDGE, whole.height + 2 * _EDGE
    return drawing.document(*size, title, at(_EDGE, _EDGE, whole.markup))


def _stacked(parts: Iterable[Drawn]) -> Drawn:
    markup, width, y = "", 0.0, 0.0
    for part in parts:
        if part.height:
            markup += at(0, y, part.markup) + "\n"
            width, y = max(width, part.width), y + part.height + _GAP
    return Drawn(markup, width, max(0, y - _GAP))


def _side_by_side(parts: Iterable[Drawn], gap: float) -> Drawn:
    markup, x, height = "", 0.0, 0.0
    for part in parts:
        if part.height:
            markup += at(x, 0, part.markup)
            x, height = x + part.width + gap, max(height, part.height)
    return Drawn(markup, max(0, x - gap), height)


def _in_columns(sheets: Sequence[Sheet], width: float) -> Drawn:
    if len(sheets) == 1:
        return _card(sheets[0], width)
    columns: list[list[Drawn]] = [[], []]
    for sheet in sheets:
        shorter = min(columns, key=lambda column: sum(card.height + _GAP for card in column))
        shorter.append(_card(sheet, (width - _GAP) / 2))
    return _side_by_side(map(_stacked, columns), _GAP)


def _facing(sheets: Sequence[Sheet], width: float) -> Drawn:
    gap = 3 * _GAP
    sides = [[_card(s, (width - gap) / 2) for s in sheets if s.side == side] for side in "ab"]
    both = _side_by_side(map(_stacked, sides), gap)
    versus = label(width / 2, 34, "vs", 13, fill=FAINT, font_weight="bold", text_anchor="middle")
    return both._replace(markup=both.markup + versus)


def _card(sheet: Sheet, width: float) -> Drawn:
    colour = sheet.colour or {"a": "blue", "b": "red"}.get(sheet.side, "")
    card = _Card(width - 2 * _PAD)
    card.head(sheet, colour)
    names = max((text_width(name, 12) for name in sheet.gauges), default=0)
    figures = max((text_width(str(gauge), 12) for gauge in sheet.gauges.values()), default=0)
    for place, (name, gauge) in enumerate(sheet.gauges.items()):
        card.gauge(name, str(gauge), filled(gauge), gauge_colour(sheet, place), names, figures)
    chips = [(f"{name} {value}", "#f0e9d8") for name, value in sheet.stats.items()]
    card.chips([*chips, *((tag, "#f6d77c") for tag in sheet.tags)])
    for name, items in sheet.lists.items():
        card.y += 6
        card.write(name.upper(), 9, fill=FAINT, letter_spacing=1)
        card.write(unbroken(items), 11)
    for note in sheet.notes:
        card.y += 4
        card.write(note, 11)
    height = card.y + 2 * _PAD
    edge = {"stroke": ink(colour), "stroke_width": 2} if sheet.is_active else {"stroke": "#e0d7c0"}
    inner = box(0, 0, width, height, "#fffdf7", rx=9, **edge), at(_PAD, _PAD, *card.parts)
    opacity = 0.5 if sheet.is_out else 1
    return Drawn(
        element("g", *inner, data_sheet=sheet.id or sheet.title, opacity=opacity), width, height
    )


class _Card:
    """The inside of a card, written from the top down."""

    def __init__(self, width: float) -> None:
        self.width, self.y = width, 0.0
        self.parts: list[str] = []

    def write(self, text: str, size: int, x: float = 0, **attributes: object) -> None:
        letter = text_width("n", size, is_bold="font_weight" in attributes)
        for line in fitted(text, int((self.width - x) / letter)) if text else ():
            self.parts.append(label(x, self.y + size, line, size, **attributes))
            self.y += size * 1.35

    def head(self, sheet: Sheet, colour: str) -> None:
        left = 0
        if sheet.art or sheet.side:
            initial = label(
                0,
                5,
                sheet.title[:1].upper(),
                14,
                fill=ink(colour),
                font_weight="bold",
                text_anchor="middle",
            )
            self.parts += [
                box(0, 0, 38, 38, wash(colour), rx=8),
                at(19, 19, sheet.art or initial, scale=1.25),
            ]
            left, self.y = 48, 1 if sheet.subtitle else 9
        self.write(sheet.title, 15, left, font_weight="bold", fill=INK)
        self.write(sheet.subtitle, 11, left, fill=FAINT)
        self.y = max(self.y, 40 if left else 0)

    def gauge(
        self, name: str, figure: str, share: float, colour: str, left: float, right: float
    ) -> None:
        self.y += 18
        x, length = left + 8, max(10, self.width - left - right - 16)
        self.parts += [
            label(0, self.y - 2, name, 12),
            box(x, self.y - 11, length, 9, "#e6dec9", rx=4),
            box(x, self.y - 11, length * share, 9, ink(colour), rx=4),
            label(self.width, self.y - 2, figure, 12, text_anchor="end"),
        ]

    def chips(self, chips: Sequence[tuple[str, str]]) -> None:
        x = self.width
        for whole, fill in chips:
            for text in fitted(whole, int((self.width - 12) / text_width("n", 11))):
                size = text_width(text, 11) + 12
                if x + size > self.width:
                    x, self.y = 0, self.y + 23
                self.parts += [
                    box(x, self.y - 18, size, 18, fill, rx=5),
                    label(x + size / 2, self.y - 5, text, 11, text_anchor="middle"),
                ]
                x += size + 5
