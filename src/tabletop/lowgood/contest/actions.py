"""What an entity or the referee can do. `str(action)` is what they type."""

from typing import Literal

from attrs import field

from tabletop import record
from tabletop.lowgood import amounts
from tabletop.lowgood.contest.rules import Skill
from tabletop.lowgood.contest.state import Challenge

__all__ = ["Concede", "Done", "Rule", "Try"]


@record
class Try:
    challenge: str

    def __str__(self) -> str:
        return f"try {self.challenge}"


@record
class Concede:
    """Give way to the other or, alone, stop."""

    def __str__(self) -> str:
        return "concede"


@record
class Rule:
    """The referee gives a pool 1 HP or all of it, or adds 1 to a score, or trains up a die.

    `mend` and `improve` can go `by` a number or dice.
    """

    verb: Literal["mend", "restore", "improve", "train"]
    what: str
    who: str
    by: str = field(default="", kw_only=True)

    @property
    def offered_as(self) -> "Rule":
        """The listed call that this one is a form of, if its amount is sound."""
        is_sound = self.verb in ("mend", "improve") and not amounts.amount_fault(self.by)
        return Rule(self.verb, self.what, self.who) if is_sound else self

    def __str__(self) -> str:
        return f"{self.verb} {self.what} of {self.who}" + (f" by {self.by}" if self.by else "")


@record
class Done:
    def __str__(self) -> str:
        return "done"


@record
class Shift:
    """The referee adds this to the roll of the next attempt."""

    amount: int

    @property
    def offered_as(self) -> "Shift":
        return Shift(1 if self.amount > 0 else -1)

    def __str__(self) -> str:
        size = abs(self.amount)
        return ("easier" if self.amount > 0 else "harder") + (f" {size}" if size != 1 else "")


class _Typed:
    """A call with too many forms to list. It is open to the referee whenever `done` is."""

    __slots__ = ()
    offered_as = Done()


@record
class Teach(_Typed):
    skill: str
    who: str
    to: Skill

    def __str__(self) -> str:
        return f"improve {self.skill} of {self.who} to {self.to}"


@record
class Base(_Typed):
    """The referee names the skill that best fits a pool."""

    pool: str
    who: str
    skill: str

    def __str__(self) -> str:
        return f"base {self.pool} of {self.who} on {self.skill}"


@record
class Pose(_Typed):
    """The referee adds a challenge, or replaces the one of its name."""

    challenge: Challenge
    text: str

    def __str__(self) -> str:
        return self.text


@record
class Unsound:
    """Text that begins as a call does, but is none. It is never legal."""

    text: str
    reason: str

    def __str__(self) -> str:
        return self.text


Call = Rule | Done | Shift | Teach | Base | Pose
Action = Try | Concede | Call | Unsound
