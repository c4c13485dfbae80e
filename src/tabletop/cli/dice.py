"""The commands `roll` and `dist`."""

from contextlib import suppress
from fractions import Fraction
from math import sqrt
from typing import Annotated

from typer import Argument, Option

from tabletop.cli.options import AsJson, Seed, Values, variables
from tabletop.cli.screen import Screen, print_json
from tabletop.dice import Expression, Seeded, parse
from tabletop.dice.bars import bars
from tabletop.dice.distribution import in_digits
from tabletop.dice.syntax import DEPTH
from tabletop.dice.trace import VAST, as_data
from tabletop.dice.weights import MAX_WORK, Budget, TooMuchWork

Text = Annotated[list[str], Argument(metavar="EXPR", help="Dice notation, such as 4d6kh3+2.")]
DialectName = Annotated[str | None, Option("--dialect", help="avrae, roll20 or foundry.")]

_BAR = 40
_JSON_WORK = 80
"""For each total that is written out."""


def roll(
    text: Text,
    dialect: DialectName = None,
    var: Values = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice."""
    rolled = _expression(text, dialect, var).roll(None if seed is None else Seeded(seed))
    if as_json:
        print_json(as_data(rolled.total, str(rolled), rolled.pools))
    else:
        Screen().say(str(rolled))


def dist(
    text: Text,
    dialect: DialectName = None,
    var: Values = None,
    depth: Annotated[int, Option(help="How many times a die may explode.")] = DEPTH,
    max_work: Annotated[int, Option(min=1, help="The most operations to spend.")] = MAX_WORK,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of a roll."""
    expression = _expression(text, dialect, var)
    odds = expression.odds(depth=depth, max_work=max_work)
    if as_json:
        Budget(max_work).spend(_JSON_WORK * len(odds))
        chances = {str(total): in_digits(chance) for total, chance in odds.items()}
        mean, variance = in_digits(odds.mean), in_digits(odds.variance)
        print_json({"odds": chances, "mean": mean, "variance": variance})
        return
    rows = bars(odds)
    tallest, left = max(chance for _, chance in rows), Fraction(1)
    table = [("total", "chance", "at least", "")]
    for label, chance in rows:
        table.append(
            (label, _percent(chance), _percent(left), "█" * round(_BAR * chance / tallest))
        )
        left -= chance
    screen = Screen()
    screen.table(table, header=True)
    if odds.quantile(0) > -VAST and odds.quantile(1) < VAST:
        with suppress(TooMuchWork):
            spread = f"standard deviation {sqrt(odds.variance):.6g}"
            screen.say(f"Mean {float(odds.mean):.6g}, median {odds.quantile(0.5)}, {spread}.")
    if expression.explodes:
        screen.say(f"A die explodes at most {depth} times here: see --depth.")


def _expression(words: list[str], dialect: str | None, values: list[str] | None) -> Expression:
    return parse(" ".join(words), dialect).bind(variables(values))


def _percent(chance: Fraction) -> str:
    return f"{float(chance):7.2%}" if chance >= Fraction(1, 20_000) else " <0.01%"
