"""Many rolls at once, in NumPy: from the exact odds where they are cheap, or else die by die."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from tabletop.dice import syntax
from tabletop.dice.arithmetic import ROUNDED_DIVISIONS
from tabletop.dice.odds import Counting, with_rounded_division
from tabletop.dice.rows import Array, Rows, blocks, growth
from tabletop.dice.sources import WORD, Seeded
from tabletop.dice.syntax import (
    Call,
    Chain,
    DiceError,
    Faces,
    Group,
    Labelled,
    Modifier,
    Node,
    Number,
    Throw,
    Total,
)
from tabletop.dice.weights import Budget, TooMuchWork, Weights, cost_of_total, in_order

MAX_SAMPLES = 100_000_000

_SAFE = 1 << 62
_TOO_LARGE = "These totals are too large for NumPy's integers."
_FEW_COLUMNS = 5
_CELLS_AT_ONCE = 4_000_000
_STEPS_AN_OPERATION = 10
_STEPS_A_KIND = 3_000

# What NumPy's integers do just as Python's do.
_ON_ARRAYS: dict[str, Callable[..., Any]] = {
    **{sign: syntax.OPERATORS[sign] for sign in ("+", "-", "*", "//", "%", "rem")},
    **syntax.COMPARISONS,
    "floor": np.floor_divide,
    "min": np.minimum,
    "max": np.maximum,
}


def sample(tree: Node, text: str, count: int, dice: Seeded) -> Array:
    if type(count) is not int or not 0 <= count <= MAX_SAMPLES:
        raise DiceError(f"The number of samples is from 0 to {MAX_SAMPLES:,}, not {count!r}.")
    if not count:
        return np.zeros(0, np.int64)
    sampler, columns = _Sampler(text, dice, count), _columns(tree)
    if columns <= _FEW_COLUMNS:
        return sampler.totals(tree, count)
    batch = _CELLS_AT_ONCE // columns
    return np.concatenate(
        [sampler.totals(tree, min(batch, count - done)) for done in range(0, count, batch)]
    )


def _columns(node: Node | Faces) -> int:
    """How many numbers are held at once for each sample."""
    match node:
        case Throw(amount, die):
            return max(_columns(amount), 1 + _columns(die))
        case Chain(first, rest):
            return max(_columns(first), *(1 + _columns(operand) for _, operand, _ in rest))
        case Call(_, arguments):
            return (len(arguments) > 1) + max(map(_columns, arguments))
        case Group(items):
            return len(items) + max(map(_columns, items), default=0)
        case Labelled(inner):
            return _columns(inner)
    return 1


class _Column(NamedTuple):
    """A number for each sample. Fractions and vast numbers are in `values`, by place."""

    numbers: Array
    values: list[Total] | None = None

    @classmethod
    def of(cls, values: list[Total], places: Array) -> "_Column":
        if all(value.denominator == 1 and -_SAFE < value < _SAFE for value in values):
            return cls(np.array(values, np.int64).take(places))
        return cls(places, values)

    def largest(self) -> int:
        return _SAFE if self.values is not None else int(np.abs(self.numbers).max())


class _Sampler:
    def __init__(self, text: str, dice: Seeded, count: int) -> None:
        self.text, self.count = text, count
        self.rows = Rows(dice, count)
        self.work_each = 300_000 + 3 * count // 4
        self.work_left = 10 * self.work_each
        self.odds: dict[int, tuple[Node, Weights | None]] = {}

    def totals(self, tree: Node, count: int) -> Array:
        self.count = count
        numbers, values = self.column(tree)
        if values is None:
            return numbers
        self.rows.spend(len(values) * 5 * cost_of_total(values))
        if max(values) >= _SAFE or min(values) <= -_SAFE:
            raise DiceError(_TOO_LARGE)
        return np.array(values, np.float64).take(numbers)

    def column(self, node: Node) -> _Column:
        self.rows.spend(self.count + 2_000)
        match node:
            case Number(value):
                return _Column.of([value], np.zeros(self.count, np.int64))
            case Labelled(inner) | Call("" | "+", (inner,)):
                return self.column(inner)
        if weights := self._cheap_odds(node):
            with suppress(TooMuchWork):
                return self._from_odds(weights)
        match node:
            case Throw():
                return _Column(self._throw(node))
            case Chain(first, rest):
                return reduce(self._operate, rest, self.column(first))
            case Group():
                flat = syntax.flattened(node)
                return self._group(flat) if isinstance(flat, Group) else self.column(flat)
            case Call(name, arguments):
                return self._call(name, arguments)
        raise AssertionError(node)  # The odds of a variable never fall short: they say its name.

    def _cheap_odds(self, node: Node) -> Weights | None:
        if id(node) not in self.odds:
            budget, weights = Budget(max(0, min(self.work_each, self.work_left))), None
            # Odds cut explosions off at a depth, and samples must not.
            if not syntax.explodes(node):
                with suppress(TooMuchWork):
                    weights = Counting(self.text, 0, budget).weights(node)
            used = int(budget.limit - budget.left)
            self.work_left -= used
            self.rows.spend(_STEPS_AN_OPERATION * used)
            self.odds[id(node)] = node, weights  # The node is kept, so that its id is not reused.
        return self.odds[id(node)][1]

    def _from_odds(self, weights: dict[Total, int]) -> _Column:
        self.rows.spend(3 * self.count + 30 * len(weights) + 10_000)
        ordered = in_order(weights)
        totals, running = [total for total, _ in ordered], list(accumulate(w for _, w in ordered))
        cuts = np.array(
            [min(WORD - 1, ways * WORD // running[-1]) for ways in running[:-1]], np.uint64
        )
        # A word's top 12 bits nearly always settle its place. Where they cannot, the guide has -1.
        guide = cuts.searchsorted(np.arange(1 << 12, dtype=np.uint64) << 52, "right")
        guide[cuts >> 52] = -1
        places = np.zeros(self.count, np.int64)
        for rows in blocks(self.count if len(totals) > 1 else 0, 8):
            drawn = self.rows.words(len(places[rows]))
            found = guide.take((drawn >> 52).view(np.int64), out=places[rows], mode="clip")
            unsure = np.flatnonzero(found < 0)
            found[unsure] = cuts.searchsorted(drawn[unsure], "right")
        return _Column.of(totals, places)

    def _distinct(self, column: _Column) -> tuple[list[Total], Array]:
        if column.values is not None:
            return column.values, column.numbers
        self.rows.spend(12 * self.count)
        values, places = np.unique(column.numbers, return_inverse=True)
        self.rows.spend(40 * len(values))
        return values.tolist(), places

    def _paired(self, name: str, function: Callable[..., Any], a: _Column, b: _Column) -> _Column:
        """Exact arithmetic: in NumPy if it can be, or else once for each pair that comes up."""
        sizes = a.largest(), b.largest()
        most = sizes[0] * sizes[1] if name == "*" else sum(sizes)
        if name in _ON_ARRAYS and max(most, *sizes) < _SAFE:
            self.rows.spend(3 * self.count)
            if name in ("//", "%", "rem", "floor") and not b.numbers.all():
                raise ZeroDivisionError
            return _Column(_ON_ARRAYS[name](a.numbers, b.numbers).astype(np.int64, copy=False))
        (left, left_places), (right, right_places) = self._distinct(a), self._distinct(b)
        pairs, places = self._distinct(_Column(left_places * len(right) + right_places))
        each = (36 if name == "/" else 6) + cost_of_total(left) + cost_of_total(right)
        self.rows.spend(len(pairs) * each * _STEPS_AN_OPERATION)
        indices = (divmod(int(pair), len(right)) for pair in pairs)
        return _Column.of([function(left[i], right[j]) for i, j in indices], places)

    def _operate(self, a: _Column, link: tuple[str, Node, int]) -> _Column:
        sign, operand, at = link
        function = ROUNDED_DIVISIONS.get(sign) or syntax.OPERATORS[sign]
        try:
            return self._paired(sign, function, a, self.column(operand))
        except ZeroDivisionError:
            raise DiceError("This divides by zero.", self.text, at) from None

    def _call(self, name: str, arguments: Sequence[Node]) -> _Column:
        if chain := with_rounded_division(name, arguments[0]):
            return reduce(self._operate, chain.rest, self.column(chain.first))
        function, columns = syntax.FUNCTIONS[name], map(self.column, arguments)
        numbers, values = joined = reduce(lambda a, b: self._paired(name, function, a, b), columns)
        if values is None:
            return _Column(function(numbers)) if name in ("-", "abs") else joined
        self.rows.spend(len(values) * (4 + cost_of_total(values)) * _STEPS_AN_OPERATION)
        return _Column.of(list(map(function, values)), numbers)

    def _group(self, node: Group) -> _Column:
        if node.of_dice:
            return self._group_of_dice(node)
        items = [self.column(item) for item in node.items]
        if not items:
            return _Column(np.zeros(self.count, np.int64))
        if is_small := sum(item.largest() for item in items) < _SAFE:
            columns = [item.numbers for item in items]
        else:
            distinct = list(map(self._distinct, items))
            each = 4 + sum([cost_of_total(values) for values, _ in distinct]) // 2
            passes = 2 + 2 * len(node.modifiers)
            self.rows.spend(self.count * len(items) * passes * each * _STEPS_AN_OPERATION)
            columns = [np.array(values, object).take(places) for values, places in distinct]
        totals = np.zeros(self.count, np.int64 if is_small else object)
        for block in blocks(self.count, len(items)):
            values = np.stack([column[block] for column in columns], axis=1)
            totals[block] = self.rows.totals(
                values, np.ones(values.shape, bool), node.modifiers, ()
            )
        return _Column(totals) if is_small else _Column.of(totals.tolist(), np.arange(self.count))

    def _group_of_dice(self, node: Group) -> _Column:
        throws: list[Throw] = []
        bonus: Total = 0
        for sign, term in syntax.terms(node.items[0]):
            if isinstance(term, Throw):
                throws.append(term)
            else:
                bonus += sign * min(Counting(self.text, 0, Budget()).weights(term))
        modifiers, bonus = syntax.with_bonus(node.modifiers, bonus)
        shapes = [self._shape(throw) for throw in throws]
        kinds = np.zeros(self.count, np.int64)
        for _, dice, places in shapes:
            kinds = self._distinct(_Column(kinds * len(dice) + places))[1]
        width = sum([int(sizes.max()) for sizes, _, _ in shapes])
        totals = np.zeros(self.count, np.int64)
        for samples in self._alike(kinds):
            lots = [
                (throw.modifiers, sizes, dice[places[samples[0]]])
                for throw, (sizes, dice, places) in zip(throws, shapes, strict=True)
            ]
            most = max([_checked_growth(faces, steps, width) for steps, _, faces in lots])
            for block in blocks(len(samples), width * most):
                rolled = [
                    self.rows.kept(*self.rows.thrown(sizes[samples[block]], faces), steps, faces)
                    for steps, sizes, faces in lots
                ]
                values, live = (np.hstack(side) for side in zip(*rolled, strict=True))
                totals[samples[block]] = self.rows.totals(values, live, modifiers, ())
        return self._operate(_Column(totals), ("+", Number(bonus, ""), 0))

    def _shape(self, node: Throw) -> tuple[Array, list[Sequence[int]], Array]:
        """How many dice each sample has, the faces of each kind of die, and each sample's kind."""
        amounts, die = self.column(node.amount), node.die
        sides = None if isinstance(die, Faces) else self.column(die)
        try:
            counts, places = self._distinct(amounts)
            sizes = np.array([syntax.size_of(count, "dice") for count in counts]).take(places)
            self.rows.afford(2 * int(sizes.max()) * self.count)
            if isinstance(die, Faces):
                return sizes, [die.values], np.zeros(self.count, np.int64)
            assert sides
            values, places = self._distinct(sides)
            self.rows.afford(_STEPS_A_KIND * len(values))
            return sizes, list(map(syntax.faces_of, values)), places
        except DiceError as error:
            raise DiceError(error.reason, self.text, node.at) from None

    def _alike(self, kinds: Array) -> Iterator[Array]:
        """The samples of each kind that comes up."""
        counts = np.bincount(kinds)
        self.rows.spend(_STEPS_A_KIND * len(counts) + 8 * len(kinds) * (len(counts) > 1))
        order = np.argsort(kinds, kind="stable")
        return filter(len, np.split(order, np.cumsum(counts)[:-1]))

    def _throw(self, node: Throw) -> Array:
        sizes, dice, kinds = self._shape(node)
        width, totals = int(sizes.max()), np.zeros(self.count, np.int64)
        try:
            for samples in self._alike(kinds):
                faces = dice[kinds[samples[0]]]
                most = _checked_growth(faces, node.modifiers, width)
                for block in blocks(len(samples), width * most):
                    values, live = self.rows.thrown(sizes[samples[block]], faces, width)
                    totals[samples[block]] = self.rows.totals(values, live, node.modifiers, faces)
        except DiceError as error:
            raise DiceError(error.reason, self.text, node.at) from None
        return totals


def _checked_growth(faces: Sequence[int], modifiers: Sequence[Modifier], width: int) -> int:
    ends = (faces[0], faces[-1]) if isinstance(faces, range) else faces
    limits = (modifier.number for modifier in modifiers if modifier.verb in syntax.LIMITS)
    grows = any(modifier.verb in (*syntax.EXPLOSIONS, "add_one") for modifier in modifiers)
    dice = max(syntax.MAX_DICE, 2 * width) if grows else width + 1
    if max(map(abs, (*ends, *limits))) * dice >= _SAFE:
        raise DiceError(_TOO_LARGE)
    return growth(faces, modifiers)
