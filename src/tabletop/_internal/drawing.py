"""Drawing in SVG, and tables in HTML. Text is always escaped, and never becomes markup."""

import re
from collections.abc import Iterable

from tabletop._internal.text import cells, printable
from tabletop.svg import Svg

INK, FAINT, PAPER = "#2b2a33", "#6f695d", "#f7f1e3"
RED, GREEN, BLUE, GOLD = "#c8403a", "#3f9a5a", "#3b78c4", "#e3ab2d"
SANS = "'DejaVu Sans',Verdana,sans-serif"
MONO = "'DejaVu Sans Mono',Menlo,Consolas,monospace"

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def escaped(text: object) -> str:
    """Any text, made safe to stand in SVG or HTML, as content or as an attribute in quotes."""
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(str(text))).translate(_ESCAPES)


def element(tag: str, *inner: str, **attributes: object) -> str:
    """`inner` is markup. In an attribute's name, an underscore stands for a hyphen."""
    written = ""
    for name, value in attributes.items():
        shown = f"{value:g}" if isinstance(value, float) else escaped(value)
        written += f' {name.replace("_", "-")}="{shown}"'
    return f"<{tag}{written}>{''.join(inner)}</{tag}>" if inner else f"<{tag}{written}/>"


def label(x: float, y: float, text: object, size: int = 13, **attributes: object) -> str:
    return element("text", escaped(text), x=x, y=y, font_size=size, **attributes)


def text_width(text: str, size: float, *, is_bold: bool = False) -> float:
    """About how wide it is drawn."""
    return cells(text) * size * (0.68 if is_bold else 0.59)


def box(x: float, y: float, width: float, height: float, fill: str, **attributes: object) -> str:
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)


def at(x: float, y: float, *parts: str, scale: float = 1) -> str:
    return element("g", *parts, "", transform=f"translate({x:g} {y:g}) scale({scale:g})")


def token(sign: str, fill: str, radius: float = 11, *, is_square: bool = False) -> str:
    """A playing piece, centred on the origin."""
    side, corner = 2 * radius, 3 if is_square else radius
    disc = box(-radius, -radius, side, side, fill, rx=corner, stroke="#fff", stroke_width=2)
    letter = label(
        0,
        radius * 0.38,
        sign,
        round(radius * 1.1),
        fill="#fff",
        font_weight="bold",
        text_anchor="middle",
    )
    return disc + letter


def document(width: float, height: float, title: str, *parts: str, fill: str = PAPER) -> Svg:
    return Svg(
        element(
            "svg",
            "\n".join(
                [
                    "",
                    element("title", escaped(title)),
                    box(0, 0, width, height, fill, rx=10),
                    *parts,
                    "",
                ]
            ),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width:g} {height:g}",
            width=width,
            height=height,
            font_family=SANS,
            fill=INK,
        )
        + "\n"
    )


def html_table(rows: Iterable[Iterable[object]], caption: str = "") -> str:
    """The first row is the header."""
    lines = [element("caption", _prose(caption))] if caption else []
    for place, row in enumerate(rows):
        tag = "td" if place else "th"
        lines.append(
            element("tr", *[element(tag, _prose(c), style="text-align:left") for c in row])
        )
    return element("table", *lines)


def html_notes(notes: Iterable[str]) -> str:
    return "".join(element("p", _prose(note)) for note in notes)


def _prose(value: object) -> str:
    """A notebook takes `$` for mathematics, unless it stands alone."""
    return escaped(value).replace("$", "<span>$</span>")
