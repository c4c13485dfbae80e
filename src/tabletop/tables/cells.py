"""What the text of a cell asks to be rolled: dice, and other tables."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

THIS = "this table"
GAP = "(no result: roll again)"
"""The cell of a row that never comes up, so that the others share its chance."""

_DIE = r"\d{0,3}d(?:[1-9]\d{0,3}|%|F)(?:k[hl]\d{1,3})?"
_SUM = rf"{_DIE}(?: ?[-+−×x*] ?(?:{_DIE}|\d{{1,9}}(?:,\d{{3}})*)){{0,9}}(?!\w|[.,]\d)"
_PART = re.compile(
    r"`(?P<literal>[^`]*)`"
    r"|\[\[(?P<link>(?:[^\[\]]|\[[^\[\]]{0,40}\]){1,300})\]\]"
    # Without its count, as in "Dagger (d6)", a die is only rolled at the start of a cell.
    rf"|(?:^|(?<![\w./#=-])(?=\d))(?P<dice>{_SUM})",
    re.I,
)
_FOUNDRY = re.compile(r"/(?:r|roll|gmr|gmroll|br|blindroll|sr|selfroll|pr|publicroll) +([^#]+).*")
_DICE = re.compile(r"[\d\s(+*/-]*d[\d%F({]", re.I)
_STATED = re.compile(r"dice: (.+?)(?: at most (\d{1,3}) times?)?")
_TIMES = re.compile(rf"(\d{{1,9}}|{_SUM}) (x|×|unique) (.+)", re.I)
_AGAIN = re.compile(
    r"(?:re-?roll|roll (?=again|twice|thrice|two|three|[23]))(?: ?again)?"
    r"(?: ?(?P<times>twice|thrice|(?:two|three|[23])(?: more)? times))?"
    r"(?: more| again)?(?: on this table)?(?:,? and combine(?: the)?(?: results)?)?"
    r"(?P<ignoring>,? \(?(?:ignoring|re-?rolling) this result(?: again)?\)?)?[.!]?",
    re.I,
)


class InlineDice(NamedTuple):
    text: str
    dialect: str | None = None
    depth: int | None = None
    """How many times a die may explode."""

    @property
    def shown(self) -> str:
        if self.depth is None:
            return self.text
        return f"{self.text} at most {self.depth} {'time' if self.depth == 1 else 'times'}"


class Link(NamedTuple):
    """Rolls on a table. Where there is none of that name, it reads as `shown`."""

    name: str
    shown: str
    column: str = ""
    times: str = "1"
    unique: bool = False
    skips_own_row: bool = False


Part = str | InlineDice | Link


@lru_cache(maxsize=4096)
def parts(cell: str) -> tuple[Part, ...]:
    if again := _AGAIN.fullmatch(cell):
        word = (again["times"] or "").lower()
        times = "3" if word.startswith(("th", "3")) else "2" if word else "1"
        return (Link(THIS, cell, times=times, skips_own_row=bool(again["ignoring"])),)
    return tuple(_scan(cell))


def _scan(cell: str) -> Iterator[Part]:
    done = 0
    for found in _PART.finditer(cell):
        yield cell[done : found.start()]
        done = found.end()
        if found["dice"]:
            yield InlineDice(found["dice"].replace(",", ""))
        elif found["link"]:
            yield _bracketed(found["link"].strip())
        else:
            yield found["literal"] if is_active(found["literal"]) else found[0]
    yield cell[done:]


def _bracketed(text: str) -> InlineDice | Link:
    if command := _FOUNDRY.fullmatch(text):
        return InlineDice(command[1].strip(), "foundry")
    if stated := _STATED.fullmatch(text):
        return InlineDice(stated[1], depth=int(stated[2]) if stated[2] else None)
    repeated = _TIMES.fullmatch(text)
    if repeated and repeated[3][0].isdigit():
        repeated = None
    if not repeated and _DICE.match(text) and not re.search(r"[a-z]{4}", text.split("[")[0], re.I):
        return InlineDice(text)
    name, _, column = (repeated[3] if repeated else text).partition("|")
    link = Link(name.strip(), f"[[{text}]]", column.strip())
    if not repeated:
        return link
    unique = repeated[2].lower() == "unique"
    return link._replace(times=repeated[1], unique=unique, skips_own_row=unique)


def is_active(text: str) -> bool:
    """Whether anything in this text would be rolled."""
    return any(found["literal"] is None for found in _PART.finditer(text))


def link(name: str, times: str = "1", *, unique: bool = False, column: str = "") -> str:
    """How a cell asks for rolls on a table."""
    count = f"{times} unique " if unique else "" if times == "1" else f"{times} x "
    return f"[[{count}{name}{'|' if column else ''}{column}]]"


def inline(dice: InlineDice) -> str:
    """How a cell asks for a roll of dice."""
    if dice.dialect:
        return f"[[/r {dice.text}]]"
    return f"[[{dice.text}]]" if _bracketed(dice.text) == dice else f"[[dice: {dice.shown}]]"


def literal(text: str) -> str:
    """How a cell holds text in which nothing is to be rolled."""
    text = text.replace("`", "'")
    return f"`{text}`" if is_active(text) else text


def rewritten(cell: str, change: Callable[[InlineDice | Link, str], str]) -> str:
    """The cell with each `[[...]]` replaced by `change(its meaning, its text)`."""
    if "[[" not in cell:
        return cell
    return _PART.sub(
        lambda found: (
            change(_bracketed(text.strip()), text) if (text := found["link"]) else found[0]
        ),
        cell,
    )


def unrolled(cell: str) -> str:
    """The cell as a list of rows shows it."""
    return "".join(part if isinstance(part, str) else part.shown for part in parts(cell))


def together(texts: Iterable[str]) -> str:
    """Several results as one."""
    joined = ""
    for text in filter(None, texts):
        joined += ("" if not joined else " " if joined[-1] in ".!?:" else "; ") + text
    return joined
