"""How each dialect writes a variable."""

import re
from collections.abc import Iterable

from tabletop._internal.text import find
from tabletop.dice.dialects import FOUNDRY, ROLL20, Dialect
from tabletop.dice.syntax import DiceError, Variable

PASTING = (ROLL20, FOUNDRY)
"""These paste a variable's text in before they read a roll, so it can be any part of a term."""


def pattern(dialect: Dialect) -> str:
    braced = r"[^{}]+" if dialect is ROLL20 else r"[\w.|-]+"
    bare = r"\w+(?:[.-]\w+)*" if dialect is FOUNDRY else r"[a-z_]\w*(?:\.\w+)*"
    return rf"@(?:\{{({braced})\}}|({bare}))"


def variables_in(text: str, dialect: Dialect) -> list[Variable]:
    """Those outside labels."""
    found = re.finditer(rf"{pattern(dialect)}|\[[^\]]*\]", text, re.ASCII | re.IGNORECASE)
    return [Variable(each[1] or each[2], *each.span()) for each in found if each[0][0] == "@"]


def with_stand_ins(text: str, variables: Iterable[Variable]) -> str:
    """The text with something as long in place of each variable, which suits what is before it."""
    for _, at, end in variables:
        before = text[:at]
        if before[-1:].isdigit() or before.endswith(")"):
            lead = "d"
        else:
            lead = "+" if re.match(r"[\d)\]}!]", before.rstrip()[-1:]) else ""
        text = f"{before}{lead}{'2'.zfill(end - at - len(lead))}{text[end:]}"
    return text


def name_among(
    variable: Variable, known: Iterable[str], dialect: Dialect, text: str
) -> tuple[str, str]:
    """The known name that it spells, and what is left over: `@level-1` may be a subtraction."""
    name = variable.name
    while (found := find(name, known)) is None:
        name, hyphen, _ = name.rpartition("-")
        if not hyphen or dialect is not FOUNDRY or not variable.name[len(name) + 1 :][:1].isdigit():
            raise DiceError(f"The variable {variable.name!r} has no value.", text, variable.at)
    return found, variable.name[len(name) :]
