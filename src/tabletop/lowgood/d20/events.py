"""What happens. `str(event)` is one line of narration."""

from attrs import field

from tabletop import Modifier, Rolled, record
from tabletop import Told as Told

__all__ = ["Attacked", "Harmed", "Healed", "Tried"]

HOUSE_RULE = "a house rule"


def told_terms(modifier: int, extra_dice: int) -> list[str]:
    """How the referee has changed a roll, in words."""
    words = [f"{'easier' if modifier > 0 else 'harder'} by {abs(modifier)}"] if modifier else []
    if extra_dice:
        words.append(f"{'best' if extra_dice > 0 else 'worst'} of {abs(extra_dice) + 1} dice")
    return words


@record
class Attacked:
    attacker: str
    target: str
    modifiers: tuple[Modifier, ...]
    ac: int
    hit: bool
    extra_dice: int = field(default=0, kw_only=True, eq=False)

    def __str__(self) -> str:
        terms = ", ".join(
            [*map(str, self.modifiers), *told_terms(0, self.extra_dice), f"AC {self.ac}"]
        )
        return f"{self.attacker} {'hits' if self.hit else 'misses'} {self.target} ({terms})."


@record
class DamageRaised:
    """What is added to the damage dice, and what the sum is multiplied by."""

    rolled: int
    bonus: tuple[Modifier, ...]
    times: int

    def __str__(self) -> str:
        terms = ", ".join([f"rolled {self.rolled}", *map(str, self.bonus)])
        return f"Damage: {terms}{f', all times {self.times}' if self.times != 1 else ''}."


@record
class Harmed:
    who: str
    amount: int
    hp_left: int
    cause: str = field(default=HOUSE_RULE, kw_only=True, eq=False, repr=False)
    """The name of the attacker or the caster, `the referee` or `a house rule`."""

    def __str__(self) -> str:
        left = f"has {self.hp_left} left" if self.hp_left else "dies"
        return f"{self.who} loses {self.amount} HP, and {left}."


@record
class Healed:
    who: str
    amount: int
    hp: int

    def __str__(self) -> str:
        return f"{self.who} regains {self.amount} HP, and has {self.hp}."


@record
class Tried:
    """`consequence` is what failing a spirit attribute means."""

    who: str
    what: str
    score: int
    passed: bool
    consequence: str = ""
    modifier: int = field(default=0, kw_only=True, eq=False)
    extra_dice: int = field(default=0, kw_only=True, eq=False)

    def __str__(self) -> str:
        terms = ", ".join([str(self.score), *told_terms(self.modifier, self.extra_dice)])
        result = f"{self.who} {'passes' if self.passed else 'fails'} {self.what} ({terms})."
        return f"{result} {self.consequence}".rstrip()


NEEDS_A_REFEREE = Told("By the book, only a referee can make more of that.")

Event = Rolled | Told | Attacked | DamageRaised | Harmed | Healed | Tried
