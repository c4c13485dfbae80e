"""The totals that one row of a table covers."""

import re
from typing import NamedTuple

from tabletop._internal.pairs import also_from_a_list
from tabletop._internal.text import quote
from tabletop.errors import InvalidValue

OPEN = 10**12
_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_RANGE = re.compile(r"(-?\d{1,9})(?:(\+)|(-)|-(-?\d{1,9}))?")


@also_from_a_list
class Range(NamedTuple):
    """Totals from `low` to `high`, both included. An open end is at `OPEN` or `-OPEN`."""

    low: int
    high: int

    @classmethod
    def parse(cls, text: "str | int | Range") -> "Range":
        """Read `3`, `3-5`, `12+` or `2-`."""
        if isinstance(text, Range):
            return text
        found = _RANGE.fullmatch(re.sub(r"\s*-\s*", "-", _DASHES.sub("-", str(text).strip())))
        if not found:
            raise InvalidValue(f"{quote(text)} is not a range such as 3, 3-5, 12+ or 2-.")
        first, or_more, or_less, last = found.groups()
        low = -OPEN if or_less else int(first)
        high = OPEN if or_more else int(last or first)
        if low > high:
            raise InvalidValue(f"The range {quote(text)} runs backwards.")
        return cls(low, high)

    def __str__(self) -> str:
        if self.low == -OPEN:
            return f"{self.high}-"
        if self.high == OPEN:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"

    def less(self, other: "Range") -> list["Range"]:
        """The parts of this range that lie outside the other."""
        below = Range(self.low, min(self.high, other.low - 1))
        above = Range(max(self.low, other.high + 1), self.high)
        return [part for part in (below, above) if part.low <= part.high]
