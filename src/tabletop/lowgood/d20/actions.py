"""What a fighter or the referee can do. `str(action)` is what they type."""

from typing import ClassVar, Literal

from attrs import field

from tabletop import cached, record
from tabletop.lowgood import amounts

__all__ = ["Attack", "Cast", "Deed", "Perk", "Rule", "Try", "Wait"]

Verb = Literal[
    "roll", "easier", "harder", "advantage", "disadvantage", "forbid",
    "harm", "heal", "by", "remove", "level", "done",
]  # fmt: skip
SHIFTS: dict[Verb, tuple[int, int]] = {
    "easier": (1, 0), "harder": (-1, 0), "advantage": (0, 1), "disadvantage": (0, -1),
}  # fmt: skip
"""What each adds to the modifier, and to the extra dice."""
MAX_EXTRA_DICE = 5


@record
class Attack:
    tag: ClassVar[str] = "attack"
    target: str
    how: Literal["attack", "shoot", "backstab"] = "attack"

    def __str__(self) -> str:
        return f"{self.how} {self.target}"


@record
class Try:
    """Any other action, as a test of an attribute, a skill or a kind of magic."""

    tag: ClassVar[str] = "try"
    what: str
    target: str | None = field(default=None, kw_only=True)

    def __str__(self) -> str:
        return f"try {self.what}" + (f" on {self.target}" if self.target else "")


@record
class Cast:
    """A `sure` cast spends one of the caster's automatic successes."""

    tag: ClassVar[str] = "cast"
    domain: str
    target: str | None = None
    sure: bool = False

    def __str__(self) -> str:
        verb = "invoke" if self.sure else "cast"
        return f"{verb} {self.domain}" + (f" on {self.target}" if self.target else "")


@record
class Wait:
    def __str__(self) -> str:
        return "wait"


@record
class Rule:
    """A call by the referee: on a roll that is about to be made, or on what came of a test.

    The `subject` is a fighter, or an amount as in `harder 4`. `harm` and `heal` can say `by` what.
    """

    verb: Verb
    subject: str = ""
    by: str = field(default="", kw_only=True)

    @property
    def offered_as(self) -> "Rule":
        """The listed call that this one is a form of, if its amount is sound."""
        if amount_fault(self):
            return self
        if self.verb == "by":
            return Rule("by", "1")
        return Rule(self.verb, "" if self.verb in SHIFTS else self.subject)

    def __str__(self) -> str:
        return f"{self.verb} {self.subject}".rstrip() + (f" by {self.by}" if self.by else "")


def amount_fault(call: Rule) -> str | None:
    if call.by:
        is_for_hp = call.verb in ("harm", "heal")
        return amounts.amount_fault(call.by) if is_for_hp else "it takes no `by`"
    if call.verb in SHIFTS and call.subject:
        highest = amounts.MAX_MODIFIER if SHIFTS[call.verb][0] else MAX_EXTRA_DICE
        return amounts.number_fault(call.subject, highest)
    return amounts.amount_fault(call.subject) if call.verb == "by" else None


@record
class Perk:
    """Break a tie for the best attribute, or pick what Dexterity gives."""

    perk: str

    def __str__(self) -> str:
        return f"perk {self.perk}"


# Every turn offers these again, and looking one up is quicker than making it.
an_attack, a_cast = cached(Attack), cached(Cast)

Deed = Attack | Try | Cast
"""An action that is rolled for."""
Action = Deed | Wait | Rule | Perk
