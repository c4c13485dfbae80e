"""Chances, counts and lists in words, for a ruleset's hints, objections and glossary."""

from collections.abc import Iterable
from fractions import Fraction

__all__ = ["counted", "listed", "percent"]


def percent(chance: Fraction | float) -> str:
    """A chance from 0 to 1, to the nearest percent. Only what is certain reads as 0% or 100%.

    A float within 1e-12 of 1 counts as certain, since a sum of floats can fall that short.

    >>> [percent(Fraction(n, 216)) for n in (0, 1, 36, 215, 216)]
    ['0%', '<1%', '17%', '>99%', '100%']
    >>> percent(Fraction(1, 100)), percent(0.7 + 0.2 + 0.1)
    ('1%', '100%')
    """
    share = float(chance)
    certain = 1 - 1e-12 if isinstance(chance, float) else 1
    if chance > 0 and share < 0.01:
        return "<1%"
    if chance < certain and share > 0.99:
        return ">99%"
    return f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    """A number and its noun, which takes an `s` unless the number is 1.

    >>> counted(0, "step"), counted(1, "step"), counted(2, "step")
    ('0 steps', '1 step', '2 steps')
    """
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(parts: Iterable[str], *, word: str = "and", empty: str = "nothing") -> str:
    """The parts with commas between them and `word` before the last, or `empty` if there are none.

    >>> listed(["wood", "food", "rope"])
    'wood, food and rope'
    >>> listed(["Ann", "Bo"], word="or"), listed(["Ann"]), listed([], empty="nobody")
    ('Ann or Bo', 'Ann', 'nobody')
    """
    *most, last = [*parts] or [empty]
    return f"{', '.join(most)} {word} {last}" if most else last
