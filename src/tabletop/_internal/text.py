"""Names as people type them, and text that is safe to show."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from tabletop.errors import UnknownName

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def slug(name: str) -> str:
    """The id for a name: `Laser Sword` gives `laser_sword`."""
    return _SEPARATORS.sub("_", unicodedata.normalize("NFC", name).strip().lower())


def words(id: object) -> str:
    """An id as it is read: `laser_sword` gives `laser sword`."""
    return str(id).replace("_", " ")


def fold(name: str) -> str:
    """What two spellings of one name share: no case, accents, spaces or hyphens."""
    plain = unicodedata.normalize("NFKD", _SEPARATORS.sub("", name).casefold())
    return re.sub(r"[\u0300-\u036f]", "", plain)


def find(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one spells, in any case, accents, spaces and hyphens, or None."""
    names = list(known)
    if name in names:
        return name
    folded = fold(name)
    return next((other for other in names if fold(other) == folded), None)


class Names:
    """Known names, among which `find` takes no longer however many they are."""

    def __init__(self, known: Iterable[str]) -> None:
        self.known = known if isinstance(known, Mapping) else dict.fromkeys(known)

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(name): name for name in reversed(list(self.known))}

    def find(self, name: str) -> str | None:
        return name if name in self.known else self._folded.get(fold(name))


def id_among(name: str, known: Iterable[str], what: str) -> str:
    """As `find`, but a name that spells none of them raises UnknownName."""
    names = list(known)
    if (found := find(name, names)) is None:
        raise UnknownName(f"There is no {what} called {quote(name)}. {suggest(name, names)}")
    return found


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    names = {fold(other): other for other in known}
    close = get_close_matches(fold(name[:100]), names, n=1, cutoff=likeness)
    return names[close[0]] if close else None


def suggest(name: str, known: Iterable[str], *, most: int = 40) -> str:
    """A sentence that names the nearest known name, or else all of them, up to `most`."""
    names = list(known)
    if not names:
        return "There are none to choose from."
    if close := nearest(name, names):
        return f"Did you mean {close!r}?"
    if len(names) <= most:
        return f"Choose from: {', '.join(names)}."
    return f"The nearest is {nearest(name, names, likeness=0)!r}."


def quote(value: object) -> str:
    """A value as an error shows it: escaped, and cut if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def is_name(text: str) -> bool:
    return bool(fold(text)) and len(text) <= 40 and not re.search("[\t\n]", text)


def name_faults(path: str, names: Sequence[str], most: int) -> Iterator[str]:
    """What is wrong with a list of named players, each fault as `path: fault`."""
    if not 1 <= len(names) <= most:
        yield f"{path}: It has from 1 to {most} members, not {len(names)}."
    folded = [fold(name) for name in names[:most]]
    for place, (name, key) in enumerate(zip(names, folded, strict=False)):
        if not is_name(name) or key in folded[:place]:
            yield f"{path}[{place + 1}].name: {quote(name)} must be new, and 1 to 40 letters."


def cells(text: str) -> int:
    """How many columns the text takes in a terminal."""
    if text.isascii():
        return len(text)
    widths = (unicodedata.east_asian_width(c) for c in text if not unicodedata.combining(c))
    return sum(2 if width in "WF" else 1 for width in widths)


def fitted(text: str, width: int, indent: str = "") -> list[str]:
    """The text as lines of that many columns at most. A no-break space keeps words together."""
    from textwrap import wrap

    for letters in range(max(width, len(indent) + 1), len(indent), -1):
        lines = wrap(text, letters, subsequent_indent=indent, break_on_hyphens=False)
        if all(cells(line) <= width for line in lines):
            break
    return [line.replace("\xa0", " ") for line in lines] or [""]


def unbroken(names: Iterable[str]) -> str:
    """A list with commas, which `fitted` breaks only between its names."""
    return ", ".join(name.replace(" ", "\xa0") for name in names)


def columns(rows: Iterable[Iterable[str]]) -> list[str]:
    """Lines in which each column is as wide as its widest cell."""
    table = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(c + " " * (w - cells(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in table
    ]


def printable(text: str) -> str:
    """The text with every character that could drive a terminal spelled out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
