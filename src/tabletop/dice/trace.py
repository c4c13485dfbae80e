"""The dice of a roll, and an expression in writing, with or without them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tabletop.dice.syntax import (
    Call,
    Chain,
    Faces,
    Group,
    Labelled,
    Node,
    Number,
    Template,
    Throw,
    Total,
    Variable,
)

VAST = 10**100
_DICE_SHOWN = 100


class Die(NamedTuple):
    """One die, or one total of a group. `rolled` has its face, and any compounded with it."""

    value: Total
    rolled: tuple[Total, ...]
    dropped: bool = False
    rerolled: bool = False
    exploded: bool = False
    score: int | None = None
    """1 for a success, -1 for a failure and 0 for neither, where those are counted."""

    @property
    def kept(self) -> bool:
        return not (self.dropped or self.rerolled)

    def __str__(self) -> str:
        text = "!+".join(map(str, self.rolled))
        if self.exploded and len(self.rolled) == 1:
            text += "!"
        if sum(self.rolled) != self.value:
            text += f"->{self.value}"
        if self.rerolled:
            text += "r"
        text += {1: "*", -1: "f"}.get(self.score or 0, "")
        return text if self.kept else f"({text})"


Pool = tuple[Die, ...]


def plain_total(total: Total) -> int | float | str:
    """As JSON can hold it."""
    if total.denominator == 1:
        return int(total)
    return float(total) if -VAST < total < VAST else str(total)


def as_data(total: Total, text: str, pools: Iterable[Pool]) -> dict[str, Any]:
    def plain(die: Die) -> dict[str, Any]:
        rolled = [*map(plain_total, die.rolled)]
        return {**die._asdict(), "value": plain_total(die.value), "rolled": rolled}

    return {"total": plain_total(total), "text": text, "pools": [[*map(plain, p)] for p in pools]}


def written(node: Node | Faces, pools: Iterator[Pool] | None = None) -> str:
    """The node as text. `pools` are its dice in the order rolled, to be shown after each throw."""
    match node:
        case Number() | Faces() | Template():
            return node.text
        case Variable(name):
            return f"@{{{name}}}"
        case Throw(amount, die, _, suffix):
            return f"{written(amount, pools)}d{written(die, pools)}{suffix}{_shown(pools)}"
        case Group(items, modifiers, suffix, brackets):
            inner = ", ".join(written(item, pools) for item in items)
            totals = _shown(pools) if modifiers else ""
            return f"{brackets[0]}{inner}{brackets[1:]}{suffix}{totals}"
        case Chain(first, rest):
            text = written(first, pools)
            for sign, operand, _ in rest:
                text += f" {sign.replace('rem', '%')} {written(operand, pools)}"
            return text
        case Call("-" | "+" | "~" as sign, (operand,)):
            return sign.strip("~") + written(operand, pools)
        case Call(name, arguments):
            return f"{name}({', '.join(written(each, pools) for each in arguments)})"
        case Labelled(inner_node, label):
            return f"{written(inner_node, pools)}{' ' if pools else ''}[{label}]"


def _shown(pools: Iterator[Pool] | None) -> str:
    if pools is None:
        return ""
    dice = next(pools)
    more = [f"and {len(dice) - _DICE_SHOWN:,} more"] if len(dice) > _DICE_SHOWN else []
    return f" [{', '.join([*map(str, dice[:_DICE_SHOWN]), *more])}]"
