"""Dice and tables as data."""

import binascii
from base64 import b64decode
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tabletop.dice import Roller, parse
from tabletop.dice.bars import bars
from tabletop.dice.sources import seeded_or_random
from tabletop.dice.syntax import DEPTH
from tabletop.dice.trace import as_data, plain_total
from tabletop.errors import InvalidValue, UnknownName
from tabletop.rpc.faults import OverLimit
from tabletop.rpc.messages import Data

if TYPE_CHECKING:
    from tabletop.tables import TableSet

MAX_ROLLS = 1_000
MAX_TEXT = 2_000_000

Variables = Mapping[str, int | str]


def roll(dice: str, seed: int | None, dialect: str | None, variables: Variables) -> Data:
    rolled = parse(dice, dialect).bind(variables).roll(seeded_or_random(seed))
    return as_data(rolled.total, str(rolled), rolled.pools)


def odds(dice: str, dialect: str | None, variables: Variables) -> Data:
    expression = parse(dice, dialect).bind(variables)
    found = expression.odds()
    return {
        "bars": [{"totals": label, "chance": float(chance)} for label, chance in bars(found)],
        "mean": plain_total(found.mean),
        "depth": DEPTH if expression.explodes else None,
    }


def tables_in(
    text: str | None, base64: str | None, format: str | None, filename: str
) -> "TableSet":
    from tabletop.tables.reading import parse_bytes

    if text is not None and base64 is None:
        return parse_bytes(text.encode(errors="replace"), format, filename)
    if text is not None or base64 is None:
        raise InvalidValue("Give `table` either text or base64.")
    try:
        return parse_bytes(
            b64decode("".join(base64.split()).encode(errors="replace"), validate=True),
            format,
            filename,
        )
    except binascii.Error as error:
        raise InvalidValue(f"That is not base64: {error}.") from None


def roll_on(
    tables: "TableSet", name: str | None, seed: int | None, count: int, modifier: int
) -> Data:
    chosen = list(tables) if name is None else [tables[name]]
    if len(chosen) * count > MAX_ROLLS:
        raise OverLimit(f"A call rolls {MAX_ROLLS:,} times at most: name one table.")
    roller, rolled, problems = Roller(seeded_or_random(seed)), [], list(tables.problems)
    length = 0

    def one_result(name: str) -> Data:
        nonlocal length
        result = tables.roll(name, roller, modifier)
        if (length := length + len(str(result))) > MAX_TEXT:
            raise OverLimit(f"The results pass {MAX_TEXT:,} characters: roll fewer at a time.")
        return {"range": str(result.row), "text": str(result)}

    for table in chosen:
        try:
            shown = [one_result(table.name) for _ in range(count)]
        except (InvalidValue, UnknownName) as error:
            if len(chosen) == 1:
                raise
            problems.append(str(error))
            continue
        rolled.append({"name": table.name, "dice": table.table.dice, "results": shown})
    return {"tables": rolled, "problems": problems}
