"""One parsed expression, which rolls, gives exact odds and samples."""

from collections.abc import Mapping
from functools import lru_cache
from random import getrandbits
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from tabletop._internal.records import maker
from tabletop._internal.text import printable, quote
from tabletop.dice import parser
from tabletop.dice.dialects import STORED, Dialect, dialect_named
from tabletop.dice.distribution import Distribution, distribution_of
from tabletop.dice.odds import Counting
from tabletop.dice.readings import FACES
from tabletop.dice.roller import Roller
from tabletop.dice.rolling import Rolling, as_sum, plain
from tabletop.dice.sources import WORD, Dice, Seeded, seeded_or_random
from tabletop.dice.syntax import (
    DEPTH,
    FUNCTIONS,
    Call,
    DiceError,
    Node,
    Total,
    Variable,
    explodes,
    parts,
    whole_if_it_is,
)
from tabletop.dice.trace import Pool, written
from tabletop.dice.variables import PASTING, name_among, variables_in
from tabletop.dice.weights import MAX_WORK, Budget, InOrder, fair_dice

if TYPE_CHECKING:
    from numpy.typing import NDArray

Variables: TypeAlias = Mapping[str, int | str]

MAX_DEPTH = 1_000


@frozen(repr=False)
class Roll:
    """A total and its trace. `pools` has the dice of each throw, in the order rolled."""

    total: Total
    pools: tuple[Pool, ...]
    dice: Dice
    """The source, advanced."""
    expression: "Expression"

    def __str__(self) -> str:
        trace = written(self.expression._tree, iter(self.pools))
        return printable(_with_comment(f"{trace} = {self.total}", self.expression.comment))

    def __repr__(self) -> str:
        return f"<roll {self}>"


_roll, _seeded = maker(Roll), maker(Seeded)


class Expression:
    """What `parse` gives. `str` writes it tidily, in its own dialect."""

    __slots__ = ("_dialect", "_sum", "_text", "_tree", "comment")

    def __init__(self, text: str, dialect: Dialect) -> None:
        self._text, self._dialect = text, dialect
        self._tree, self.comment = parser.read(text, dialect)
        self._sum = as_sum(self._tree)

    @property
    def dialect(self) -> str | None:
        return self._dialect.name

    @property
    def explodes(self) -> bool:
        """Whether its odds depend on their `depth`."""
        return explodes(self._tree)

    def roll(
        self,
        dice: Dice | Roller | None = None,
        purpose: str = "",
        who: str = "",
        *,
        depth: int | None = None,
    ) -> Roll:
        """Roll on a source of dice, on a game's roller, or by chance. `depth` caps explosions."""
        if dice is None:
            dice = _seeded(getrandbits(64), 0)
        if self._sum and type(dice) is Seeded:
            count, sides, bonus = self._sum
            faces, after = dice.draw(count, sides, FACES)
            return _roll(sum(faces) + bonus, (tuple(map(plain, faces)),), after, self)
        if not isinstance(dice, Roller):
            dice = Roller(dice)
        rolling = Rolling(dice, self._text, purpose or self._text, who, depth, True)
        total = rolling.value(self._tree)
        total = total if type(total) is int else self._finished(total)
        return _roll(total, tuple(rolling.pools), dice.dice, self)

    def total(self, roller: Roller, purpose: str = "", who: str = "") -> Total:
        """Only the total, for a rule. Exact analysis then has far fewer branches."""
        if self._sum:
            count, sides, bonus = self._sum
            return roller.total(count, sides, purpose or self._text, who) + bonus
        rolling = Rolling(roller, self._text, purpose or self._text, who, None, False)
        total = rolling.value(self._tree)
        return total if type(total) is int else self._finished(total)

    def _finished(self, total: Total) -> Total:
        return whole_if_it_is(FUNCTIONS[self._dialect.rounding](total))

    def odds(self, *, depth: int = DEPTH, max_work: int = MAX_WORK) -> Distribution:
        """The exact chance of each total, where a die explodes at most `depth` times."""
        if not 0 <= depth <= MAX_DEPTH:
            raise DiceError(f"The depth is from 0 to {MAX_DEPTH:,}, not {depth}.")
        budget = Budget(max_work)
        if self._sum and abs(self._sum[2]) < WORD:
            count, sides, bonus = self._sum
            ways = fair_dice(count, sides, budget)
            return distribution_of(InOrder(enumerate(ways, count + bonus)), budget)
        rounded = Call(self._dialect.rounding, (self._tree,))
        return distribution_of(Counting(self._text, depth, budget).weights(rounded), budget)

    def sample(self, n: int, *, seed: int | None = None) -> "NDArray[Any]":
        """That many totals, as int64; as float64 if a dialect leaves fractions among them."""
        from tabletop.dice.sampling import sample

        dice = seeded_or_random(seed)
        return sample(Call(self._dialect.rounding, (self._tree,)), self._text, n, dice)

    def bind(self, variables: Variables) -> "Expression":
        """The expression with each `@name` replaced by a number, or by dice such as `1d8`."""
        text = self._text
        for variable in sorted(_variables(self._tree), key=lambda each: -each.at):
            name, rest = name_among(variable, variables, self._dialect, self._text)
            value = self._value(name, str(variables[name]))
            text = f"{text[: variable.at]}{value}{rest}{text[variable.end :]}"
        return parse(text, self.dialect)

    def _value(self, name: str, text: str) -> str:
        """What stands for a variable: Roll20 and Foundry paste it in, without brackets."""
        if self._dialect in PASTING:
            value = text.partition("#")[0].strip()
            inner = variables_in(value, self._dialect)
        else:
            tree = parse(text, self.dialect)._tree
            value, inner = f"({written(tree)})", _variables(tree)
        if inner:
            raise DiceError(f"The value of {name!r} has a variable of its own: {inner[0].name!r}.")
        return value

    def __str__(self) -> str:
        return _with_comment(written(self._tree), self.comment)

    def __repr__(self) -> str:
        return f"parse({str(self)!r}" + (f", {self.dialect!r})" if self.dialect else ")")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return parse, (self._text, self.dialect)


def _variables(tree: Node) -> list[Variable]:
    return [part for part in parts(tree) if isinstance(part, Variable)]


@lru_cache(maxsize=1024)
def parse(text: str, dialect: str | None = None) -> Expression:
    """Read dice notation: ours, or that of `avrae`, `roll20` or `foundry`. Raises DiceError."""
    if not isinstance(text, str):
        raise DiceError(f"Dice notation is text, not {quote(text)}.")
    return Expression(text, dialect_named(dialect))


@lru_cache(maxsize=1024)
def parse_stored(text: str) -> Expression:
    """Read dice from rules, a setup or a save: as `parse` does, each modifier in its turn."""
    return Expression(text, STORED)


def roll(
    text: str,
    dice: Dice | Roller | None = None,
    *,
    dialect: str | None = None,
    variables: Variables | None = None,
) -> Roll:
    """Read dice notation and roll it. Raises DiceError for text that is not dice.

    >>> from tabletop import Scripted
    >>> roll("4d6kh3", Scripted([1, 2, 3, 4])).total
    9
    """
    expression = parse(text, dialect)
    return (expression.bind(variables) if variables else expression).roll(dice)


def _with_comment(text: str, comment: str) -> str:
    return f"{text} # {comment}" if comment else text
