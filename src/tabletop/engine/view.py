"""A picture of a state as plain styled text, for any front end to draw."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from attrs import frozen

from tabletop._internal import drawing
from tabletop._internal.records import record
from tabletop._internal.text import cells, fitted
from tabletop.svg import Svg

_PLAIN = {
    "red": "#f0776c", "green": "#7cc98a", "yellow": "#e8c468", "blue": "#78aef0",
    "magenta": "#d394e0", "cyan": "#6cc9d0", "white": "#e6e3da",
}  # fmt: skip
COLOURS = _PLAIN | {f"bright_{name}": colour for name, colour in _PLAIN.items()}
_SCREEN = "#22232b"
_CELL, _LINE, _EDGE = 8.4, 18, 16


@record
class Span:
    """A run of text in a View. `style` is made of colour names, `bold`, `dim` and `reverse`."""

    text: str
    style: str = ""


Line = tuple[Span, ...]


@frozen
class View:
    """A position as lines of styled text. `str` gives it without the styles."""

    lines: tuple[Line, ...]

    @classmethod
    def of(cls, text: str) -> "View":
        return cls(tuple((Span(line),) for line in text.splitlines()))

    def __str__(self) -> str:
        return "\n".join("".join(span.text for span in line).rstrip() for line in self.lines)

    def svg(self, title: str = "") -> Svg:
        """The view as a terminal would show it."""
        width = max(map(length, self.lines), default=0) * _CELL + 2 * _EDGE
        parts = [part for row, line in enumerate(self.lines) for part in _drawn(line, row)]
        text = drawing.element("g", *parts, "", font_family=drawing.MONO)
        return drawing.document(
            width, len(self.lines) * _LINE + 2 * _EDGE, title, text, fill=_SCREEN
        )

    def _repr_svg_(self) -> str:
        return self.svg()


def _drawn(line: Line, row: int) -> Iterator[str]:
    x, top = float(_EDGE), _EDGE + row * _LINE
    for span in line:
        words, width = span.style.split(), cells(span.text) * _CELL
        colour = next((COLOURS[word] for word in words if word in COLOURS), COLOURS["white"])
        if "reverse" in words:
            yield drawing.box(x, top, width, _LINE, colour)
        if span.text.strip():
            yield drawing.label(
                x,
                top + 14,
                span.text.replace(" ", "\xa0"),
                14,
                fill=_SCREEN if "reverse" in words else colour,
                font_weight="bold" if "bold" in words else "normal",
                opacity=0.6 if "dim" in words else 1,
            )
        x += width


def wrapped(text: str, style: str = "", width: int = 79) -> list[Line]:
    """Text as lines that fit, all but the first indented."""
    return [(Span(line, style),) for line in fitted(text, width, "  ") if text]


def flowed(
    chips: Iterable[Line], width: int, indent: str, first: str = "", gap: str = "  "
) -> Iterator[Line]:
    """Chips side by side, on as many lines as they need. Only one that fits on none is broken."""
    line: Line = ()
    for chip in chips:
        parts = [chip]
        if length(chip) > width - len(indent):
            texts = fitted("".join(span.text for span in chip), width - len(indent))
            parts = [(Span(text, chip[0].style),) for text in texts]
        for part in parts:
            if not line:
                line = (Span(first), *part)
            elif length(line) + len(gap) + length(part) <= width:
                line = (*line, Span(gap), *part)
            else:
                yield line
                line = (Span(indent), *part)
    if line:
        yield line


def beside(left: Sequence[Line], right: Iterable[Line]) -> list[Line]:
    """Two blocks side by side."""
    width = max(map(length, left)) + 2
    pairs = zip_longest(left, right, fillvalue=())
    return [(*one, Span(" " * (width - length(one))), *other) for one, other in pairs]


def length(line: Line) -> int:
    return sum(cells(span.text) for span in line)
