"""Amounts that are a number or dice."""

import re
from collections.abc import Iterator
from math import floor
from typing import Any

from tabletop import InvalidValue, Turn, cached
from tabletop.dice import Distribution
from tabletop.dice.expression import parse_stored
from tabletop.setups import quote
from tabletop.tables.table import MAX_WORK

MAX_MODIFIER = 20
_MAX_AMOUNT = 1_000_000


def roll_amount(dice: str, turn: Turn[Any], purpose: str, who: str) -> int:
    return floor(parse_stored(dice).total(turn, purpose, who))


@cached
def odds(dice: str) -> Distribution:
    return parse_stored(dice).odds(max_work=MAX_WORK)


@cached
def most(dice: str) -> int:
    return floor(max(odds(dice)))


def dice_faults(path: str, dice: str) -> Iterator[str]:
    try:
        most(dice)
    except InvalidValue as error:
        yield f"{path}: {quote(dice)} is not dice such as d8. {getattr(error, 'reason', error)}"


def amount_fault(text: str) -> str | None:
    """Why a referee cannot give this as an amount."""
    if any(dice_faults("", text)) or not 0 <= most(text) <= _MAX_AMOUNT:
        return f"an amount is a number or dice, such as 3 or 2d6, from 0 to {_MAX_AMOUNT:,}"
    return None


def number_fault(text: str, highest: int) -> str | None:
    if re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= highest:
        return None
    return f"it takes a number from 1 to {highest}"


def held(value: int, limit: int) -> int:
    return max(-limit, min(value, limit))
