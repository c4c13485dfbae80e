"""Reading the modifiers that follow dice or a group, as they are written."""

import re
from functools import cache
from typing import NamedTuple

from tabletop.dice.dialects import AVRAE, FOUNDRY, ROLL20, Dialect, dialect_named
from tabletop.dice.scanner import WORD_END, Scanner
from tabletop.dice.syntax import (
    LIMITS,
    MAX_MODIFIERS,
    RANKINGS,
    SCORINGS,
    USUAL,
    Condition,
    Modifier,
    Verb,
)

_CONDITION = r"(<=|>=|<|>|=)(-?\d+)|(\d+)"
_SPACED_CONDITION = r"\s*(<=|>=|<|>|=)\s*(-?\d+)|(\d+)"
_FOR_GROUPS = (*RANKINGS, *SCORINGS, "keep", "drop", "ignore")


class Written(NamedTuple):
    """A modifier, with the word for it, its whole text, and its place."""

    modifier: Modifier
    word: str
    text: str
    at: int


@cache
def _words(name: str | None) -> str:
    dialect = dialect_named(name)
    words = sorted({*dialect.verbs, *dialect.lacking}, key=len, reverse=True)
    choice = f"({'|'.join(map(re.escape, words))})"
    if dialect is FOUNDRY:
        return choice
    # After a space, `d` begins more dice, `!=` compares, and a plain word may begin a comment.
    other = r"d[\d%f({@]|!="
    if dialect.name is not None:
        run = f"(?>{'|'.join(filter(str.isalpha, words))})" + ("+" if dialect is ROLL20 else "")
        other += rf"|(?!{run}{WORD_END})[a-z]+(?![a-z\d<>=])"
    return rf"(?:\s+(?!\s|{other}))?{choice}"


def read_modifiers(scanner: Scanner, dialect: Dialect, *, of_group: bool) -> list[Written]:
    found: list[Written] = []
    while read := _read_one(scanner, dialect):
        modifier, word, at = read
        if len(found) == MAX_MODIFIERS:
            scanner.fail(f"That is too many modifiers: the limit is {MAX_MODIFIERS}.", at)
        if of_group and modifier.verb not in _FOR_GROUPS:
            scanner.fail("A group can only keep, drop and count: put this on its dice.", at)
        text = "".join(scanner.text[at : scanner.at].split()).lower()
        found.append(Written(modifier, word, text, at))
    return found


def suffix_of(modifiers: list[Written], scanner: Scanner) -> str:
    """Their text, keeping only the spaces without which two might read as something else."""
    text = ""
    for each in modifiers:
        is_spaced = any(map(str.isspace, scanner.text[each.at - 1 : each.at + 1]))
        runs_on = re.match(r"[^\d][!p<>=]|sd|rr", text[-1:] + each.text) if text else None
        text += f" {each.text}" if is_spaced and runs_on else each.text
    return text


def _read_one(scanner: Scanner, dialect: Dialect) -> tuple[Modifier, str, int] | None:
    at = scanner.at
    if dialect is ROLL20 and scanner.sees(r"\s*[<>=]"):
        return Modifier("count", _condition(scanner, dialect, needed=True)), "", at
    if dialect.name is None and scanner.sees("!="):
        scanner.fail("`!=` could explode on a number or compare: write `!3`, or `(1d6) != 3`.", at)
    found = scanner.take(_words(dialect.name))
    if not found:
        return None
    word, at = found[1].lower(), found.start(1)
    if word in dialect.lacking:
        scanner.fail(dialect.lacking[word], at)
    if word == "!!" and scanner.sees("p(?![hl])"):
        advice = "" if dialect.name else " To compound and then drop, put a space before the `p`."
        scanner.fail(f"`!!p` (compounding penetration) is not supported.{advice}", at)
    return _argument(scanner, dialect, word, at), word, at


def _argument(scanner: Scanner, dialect: Dialect, word: str, at: int) -> Modifier:
    verb: Verb = dialect.verbs[word]
    if word in ("k", "d") and dialect.name in (None, ROLL20.name) and scanner.sees("[<>=]"):
        if dialect is ROLL20:
            scanner.fail("Keeping or dropping by value is not supported: say how many dice.", at)
        verb = "keep" if word == "k" else "drop"
    if verb in LIMITS:
        return Modifier(verb, number=int(scanner.need(r"\d+", "a number")[0]))
    if verb in RANKINGS:
        number = int(found[0]) if (found := scanner.take(r"\d+")) else 1
        if dialect is FOUNDRY and not number:
            scanner.fail(f"`{word}0` is not supported, since Foundry reads it as `{word}1`.", at)
        return Modifier(verb, number=number)
    if dialect is AVRAE and (end := scanner.take("[hl]")):
        number = int(scanner.need(r"\d+", "a number")[0])
        is_high = end[0].lower() == "h"
        return Modifier(verb, highest=number) if is_high else Modifier(verb, lowest=number)
    if dialect is FOUNDRY and verb in SCORINGS and not scanner.sees(_SPACED_CONDITION):
        if verb == "fail":
            return Modifier(verb)
        # Its manual counts the highest or the lowest face, but its code counts nothing.
        scanner.fail(f"`{word}` without a target is not supported: write one, as in `{word}1`.", at)
    needed = dialect is AVRAE or verb in (*SCORINGS, "keep", "drop")
    when = _condition(scanner, dialect, needed=needed)
    if dialect is FOUNDRY and scanner.sees("[<>=]"):
        scanner.fail("A cap on rerolls or explosions, as in `x2>4`, is not supported.", at)
    return Modifier(verb, when)


def _condition(scanner: Scanner, dialect: Dialect, *, needed: bool) -> Condition:
    pattern = _SPACED_CONDITION if needed and dialect is not AVRAE else _CONDITION
    found = (
        scanner.need(pattern, "a number, or a test such as >4") if needed else scanner.take(pattern)
    )
    if not found:
        return USUAL
    sign = found[1] or "="
    if dialect is ROLL20 and sign in ("<", ">"):
        sign += "="
    return ((sign, int(found[2] or found[3])),)
