"""Text to a tree, by recursive descent."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from tabletop.dice import ambiguity, variables
from tabletop.dice.dialects import AVRAE, FOUNDRY, ROLL20, Dialect
from tabletop.dice.groups import is_of_dice, keeps_one
from tabletop.dice.modifiers import Written, read_modifiers, suffix_of
from tabletop.dice.ordering import arranged
from tabletop.dice.scanner import WORD_END, Scanner
from tabletop.dice.syntax import (
    EXPLOSIONS,
    FUNCTIONS,
    MAX_LENGTH,
    MAX_NESTING,
    REROLLS,
    Call,
    Chain,
    DiceError,
    Faces,
    Group,
    Labelled,
    Modifier,
    Node,
    Number,
    Template,
    Throw,
    Variable,
    faces_of,
    size_of,
    trigger,
    whole_if_it_is,
)

ONE = Number(1, "")
D66 = Faces(tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)), "66")

_PLAIN = re.compile(r"([0-9]{0,4})d(?!66$)([1-9][0-9]*)")
_COMPARISON = r"\s*(<=|>=|==|!=|<|>|=)"
_LACKING = {
    r"\*\*|\^": "A power",
    r"\[\[": "An inline roll",
    r"\?\{": "A roll query",
    r"t\[": "A rollable table",
    r"[&%]\{": "A roll option or ability",
}
_COMMAND = r"\s*/(?:r|roll|gr|gmr|gmroll|br|blindroll|sr|selfroll|pr|publicroll)\s"
_DICE = r"d(?![abd-eg-z']|[^\x00-\x7f])"
# Words after a roll are its comment, unless they look like more of the roll.
_NOT_A_COMMENT = r"\S*\d|[-+/%!<>=@,)\]}\[{?&]|(?>xo?|e|r[ro]?|[kd][hl]?|p[hl])+" + WORD_END
_ARITHMETIC = r"(?s).*?(?:[-+*/%]\s*[\d({@\[]|\b\d*d\d)"


@cache
def _products(operators: tuple[str, ...], *, has_italics: bool) -> str:
    italics = r"|\*(?!d[\d%])[a-z]" if has_italics else ""
    return rf"\s*(?!\*\*{italics})({'|'.join(map(re.escape, operators))})"


def read(text: str, dialect: Dialect) -> tuple[Node, str]:
    """The expression's tree, and its comment."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"The expression is too long: the limit is {MAX_LENGTH:,} characters.")
    if plain := _PLAIN.fullmatch(text):
        count, sides = plain.groups()
        return Throw(Number(int(count or 1), count), Number(int(sides), sides), (), "", 0), ""
    try:
        return _Parser(text, text, dialect).whole()
    except DiceError:
        found = variables.variables_in(text, dialect) if dialect in variables.PASTING else []
        if not found:
            raise
    parser = _Parser(text, variables.with_stand_ins(text, found), dialect)
    tree, comment = parser.whole()
    inside = tuple([variable for variable in found if variable.at < parser.end])
    return Template(text[: parser.end].strip(), inside) if inside else tree, comment


class _Parser(Scanner):
    def __init__(self, written: str, text: str, dialect: Dialect) -> None:
        super().__init__(written, text)
        self.dialect = dialect
        self.has_stand_ins = text != written
        self.depth = self.end = 0

    def whole(self) -> tuple[Node, str]:
        if self.dialect in (ROLL20, FOUNDRY):
            self.take(_COMMAND)
        tree = self.comparison()
        self.end = self.at
        if not (self.take(r"\s*(?:#|\Z)") or self._begins_comment()):
            self.puzzled("This is not part of the expression. A comment goes after a #.")
        if self.dialect.is_wary and "%" in self.text:
            ambiguity.check_remainders(tree, self)
        return tree, " ".join(self.written[self.at :].split())

    def _begins_comment(self) -> bool:
        if self.dialect is ROLL20 and self.take(r"\s*\\"):
            return True
        if self.dialect not in (AVRAE, ROLL20) or not self.take(r"\s+"):
            return False
        if self.sees(rf"{_NOT_A_COMMENT}|(?:\*\*|\^)\s*[\d(]"):
            return False
        if self.dialect is ROLL20 and self.sees(_ARITHMETIC):
            self.fail("A comment with dice or arithmetic in it goes after a \\ or a #.")
        return True

    def puzzled(self, reason: str) -> Node:
        self.take(r"\s*")
        for pattern, feature in _LACKING.items():
            if self.sees(pattern):
                self.fail(f"{feature} is not supported.")
        self.fail(reason)

    def comparison(self) -> Node:
        if self.dialect.name in (None, AVRAE.name):
            return self._chain(_COMPARISON, self._sum)
        node = self._sum()
        if self.sees(_COMPARISON):
            how = "`10d6cs>4`" if self.dialect is FOUNDRY else "`10d6>4`, straight after the dice"
            self.fail(f"Comparing a total is not supported here. To count successes, write {how}.")
        return node

    def _sum(self) -> Node:
        return self._chain(r"\s*([-+])", self._product)

    def _product(self) -> Node:
        return self._chain(
            _products(self.dialect.operators, has_italics=self.dialect is AVRAE), self._signed
        )

    def _chain(self, operators: str, operand: Callable[[], Node]) -> Node:
        first, rest = operand(), []
        while found := self.take(operators):
            sign = found[1].lower().replace("x", "*")
            if sign == "%" and self.dialect in (ROLL20, FOUNDRY):
                sign = "rem"
            rest.append((sign, operand(), found.start(1)))
        return Chain(first, tuple(rest)) if rest else first

    def _nested(self, inner: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.fail(f"This is nested too deeply: the limit is {MAX_NESTING}.")
        node = inner()
        self.depth -= 1
        return node

    def _signed(self) -> Node:
        if sign := self.take(r"\s*([-+])"):
            node = self._nested(self._signed)
            # In avrae, `(+2d6)kh1` keeps a total where `(2d6)kh1` keeps a die.
            return Call(sign[1], (node,)) if sign[1] == "-" or self.dialect is AVRAE else node
        labels = self._labels() if self.dialect is ROLL20 else []
        node = self._term()
        labels += self._labels()
        return Labelled(node, ", ".join(labels)) if labels else node

    def _labels(self) -> list[str]:
        labels, inline = [], "" if self.dialect is AVRAE else r"(?!\[)"
        while found := self.take(rf"\s*\[{inline}([^\]]*)\]"):
            labels.append(" ".join(self.written[found.start(1) : found.end(1)].split()))
        return labels

    def _term(self) -> Node:
        self.take(r"\s*")
        at = self.at
        amount = ONE if self.sees(_DICE) else self._atom()
        if isinstance(amount, Group) or not self.take(rf"(?:\s+(?!\s|dc))?{_DICE}\s*"):
            return amount
        if self.dialect is ROLL20 and not isinstance(amount, Number):
            amount = Call("~", (amount,))
        return self._throw(amount, at)

    def _atom(self) -> Node:
        at = self.at
        if found := self.take(r"\d*\.\d+|\d+\.?" if self.dialect is AVRAE else r"\d*\.\d+|\d+"):
            value = whole_if_it_is(Fraction(found[0])) if "." in found[0] else int(found[0])
            return Number(value, found[0])
        if self.sees("@") and (found := self.take(variables.pattern(self.dialect))):
            return Variable(found[1] or found[2], at, self.at)
        if found := self.take(r"([a-z]+)\s*\("):
            return self._call(found[1].lower(), at)
        if found := self.take(r"\(" if self.dialect is AVRAE else r"[({]"):
            return self._bracketed("()" if found[0] == "(" else "{}", at)
        return self.puzzled("Expected a number, dice or a bracket here.")

    def _items(self, closing: str) -> tuple[list[Node], bool]:
        """What stands in brackets, and whether there was a comma."""
        items, has_comma = [self._nested(self.comparison)], False
        while self.take(r"\s*,"):
            has_comma = True
            if self.sees(rf"\s*\{closing}"):
                break
            items.append(self._nested(self.comparison))
        if not self.take(rf"\s*\{closing}"):
            self.puzzled(f"Expected `{closing}` here.")
        return items, has_comma

    def _call(self, name: str, at: int) -> Node:
        if name not in FUNCTIONS:
            known = ", ".join(filter(str.isalpha, FUNCTIONS))
            self.fail(f"The function `{name}` is not supported. There are: {known}.", at)
        arguments, _ = self._items(")")
        if len(arguments) > 1 and name not in ("min", "max"):
            self.fail(f"`{name}` takes one argument.", at)
        return Call(name, tuple(arguments))

    def _bracketed(self, brackets: str, start: int) -> Node:
        is_empty = self.dialect is AVRAE and self.take(r"\s*\)")
        items, has_comma = ([], True) if is_empty else self._items(brackets[1])
        at = self.at
        is_plain = not has_comma and brackets == "()"
        if is_plain and self.dialect is not AVRAE:
            if self.sees(r"[kp][hl<>\d]"):
                self.fail("Modifiers on plain brackets are not supported: put them on the dice.")
            return Call("", (items[0],))
        written = read_modifiers(self, self.dialect, of_group=True)
        if is_plain and not written:
            return Call("", (items[0],))
        if self.dialect is ROLL20 and brackets == "()" and any(not w.word for w in written):
            self.fail("Counting successes among totals needs braces, as in `{2d6, 2d8}>5`.", at)
        if len(items) == 1 and has_comma:
            brackets = f"{brackets[0]},{brackets[1]}"
        group = Group(
            tuple(items), self._ordered(written, None), suffix_of(written, self), brackets
        )
        if group.modifiers and not has_comma:
            try:
                group = group._replace(of_dice=is_of_dice(group, self.dialect))
            except DiceError as error:
                self.fail(error.reason, at)
        if self.dialect.is_wary and brackets[0] == "{" and self.sees(r"\s*(?:[<>]|=(?!=))"):
            # Counting one value that reaches a number is the same as comparing it.
            is_all = not self.text[:start].strip() and self.sees(r"\s*[<>]?=\s*\d+\s*(?:#|\Z)")
            if not (is_all and keeps_one(group)):
                self.fail(ambiguity.TOTAL_OR_COUNT)
        return group

    def _ordered(self, written: list[Written], faces: Sequence[int] | None) -> tuple[Modifier, ...]:
        if not written:
            return ()
        modifiers = arranged(written, self.dialect, faces, self)
        if self.dialect.is_wary and len(written) > 1:
            ambiguity.check_modifiers(written, faces, self)
        return modifiers

    def _throw(self, amount: Node, at: int) -> Node:
        die = self._die()
        written = read_modifiers(self, self.dialect, of_group=False)
        if self.dialect.name is None and self.sees(r"\s*[<>=]"):
            self.fail(ambiguity.TOTAL_OR_COUNT)
        # No dice at all are sound whatever their size: Roll20's users write `5+0d0` in groups.
        is_none = isinstance(amount, Number) and not amount.value
        if is_none and isinstance(die, Number) and not die.value:
            die = Number(1, die.text)
        faces: Sequence[int] | None = None
        try:
            if isinstance(amount, Number):
                size_of(amount.value, "dice")
            if isinstance(die, Number | Faces) and not (is_none or self.has_stand_ins):
                faces = faces_of(die if isinstance(die, Faces) else die.value)
            modifiers = self._ordered(written, faces)
            for modifier in modifiers:
                if faces and modifier.verb in REROLLS + EXPLOSIONS:
                    trigger(modifier, faces)
        except DiceError as error:
            self.fail(error.reason, at if error.position is None else error.position)
        return Throw(amount, die, () if is_none else modifiers, suffix_of(written, self), at)

    def _die(self) -> Node | Faces:
        at = self.at
        if found := self.take(r"\d+"):
            is_d66 = found[0] == "66" and self.dialect.name is None
            return D66 if is_d66 else Number(int(found[0]), found[0])
        if self.take("f"):
            return Faces((-1, 0, 1), "F")
        if self.take("%"):
            faces = self.dialect.percentile or self.fail("Foundry has no `d%`: write `d100`.", at)
            return Faces(faces, "%")
        if self.take(r"\{"):
            listed = self.need(r"\s*-?\d+(\s*,\s*-?\d+)*", "the faces, such as {1,1,2}")
            self.need(r"\s*\}", "`}`")
            faces = tuple(map(int, listed[0].split(",")))
            return Faces(faces, "{" + ",".join(map(str, faces)) + "}")
        if self.take(r"\("):
            inner = self._nested(self.comparison)
            self.need(r"\s*\)", "`)`")
            return Call("", (inner,))
        if self.sees("c"):
            self.fail("`dc` (a coin) is not supported: write `d{0,1}`.", at)
        return self._atom() if self.sees("@") else self.fail("Expected the number of sides here.")
