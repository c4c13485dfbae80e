"""What happens. `str(event)` is one line of narration; names are as a player reads them."""

from typing import Literal

from attrs import field

from tabletop import Modifier, Rolled, record
from tabletop import Told as Told
from tabletop.grids import Hex
from tabletop.stats import total
from tabletop.wording import counted

__all__ = [
    "Arrived",
    "Attacked",
    "Blocked",
    "DayBegan",
    "Defeated",
    "Died",
    "EscapeFailed",
    "Escaped",
    "Explored",
    "FightBegan",
    "Gained",
    "GodMoved",
    "Healed",
    "Hurt",
    "Learned",
    "Lost",
    "Marked",
    "Missed",
    "SceneBegan",
    "ShutDown",
    "SkillUsed",
    "Stunned",
    "VillageEntered",
]


ATTACK_ROLL = "attack roll"
"""The label of an enemy's ATK."""


def _does(enemy: str, one: str, many: str) -> str:
    """The enemy with its verb. A name such as Wild Dogs is a plural."""
    is_plural = enemy.endswith("s") and not enemy.endswith(("ss", "us", "is", "os"))
    return f"{enemy} {many if is_plural else one}"


def _sum(terms: tuple[Modifier, ...]) -> str:
    if len(terms) < 2:
        return str(total(terms))
    first, *rest = terms
    more = "".join(f" {'-' if t.amount < 0 else '+'} {t.label} {abs(t.amount)}" for t in rest)
    return f"{first.amount}{more} = {total(terms)}"


def _amounts(*amounts: tuple[int, str]) -> str:
    return " and ".join(f"{count} {unit}" for count, unit in amounts if count) or "nothing"


def _goods(items: tuple[tuple[str, int], ...], bits: int) -> str:
    goods = [name if count == 1 else f"{count}× {name}" for name, count in items]
    if bits:
        goods.append(counted(bits, "Bit"))
    return ", ".join(goods) or "nothing"


@record
class DayBegan:
    day: int

    def __str__(self) -> str:
        return f"Day {self.day}."


@record
class Arrived:
    place: Hex

    def __str__(self) -> str:
        return f"You reach {self.place}."


@record
class Explored:
    place: Hex
    terrain: str
    id: str = field(default="", kw_only=True, eq=False, repr=False)
    """The terrain's id."""

    def __str__(self) -> str:
        return f"You map {self.place} as {self.terrain}."


@record
class Blocked:
    place: Hex

    def __str__(self) -> str:
        return f"There is no way through {self.place}: you mark it impassable."


@record
class Marked:
    place: Hex
    what: str

    def __str__(self) -> str:
        return f"You mark {self.place} on your map: {self.what}."


@record
class SceneBegan:
    scene: str
    title: str
    text: str

    def __str__(self) -> str:
        return f"{self.title}. {self.text}".rstrip()


@record
class VillageEntered:
    number: int

    def __str__(self) -> str:
        return f"Village {self.number} opens its gate to you."


@record
class Gained:
    items: tuple[tuple[str, int], ...]
    bits: int

    def __str__(self) -> str:
        return f"You gain {_goods(self.items, self.bits)}."


@record
class Lost:
    items: tuple[tuple[str, int], ...]
    bits: int

    def __str__(self) -> str:
        return f"You part with {_goods(self.items, self.bits)}."


@record
class Learned:
    skill: str

    def __str__(self) -> str:
        return f"You learn {self.skill}."


@record
class Healed:
    cause: str
    hp: int
    ep: int
    is_meal: bool = field(default=False, kw_only=True, eq=False, repr=False)

    def __str__(self) -> str:
        if self.hp or self.ep:
            return f"{self.cause} restores {_amounts((self.hp, 'HP'), (self.ep, 'EP'))}."
        if self.is_meal:
            return f"{self.cause} keeps you fed."
        return "You sleep." if self.cause == "Sleep" else f"{self.cause} finds nothing to heal."


@record
class Hurt:
    cause: str
    hp: int
    ep: int
    is_fatal: bool = field(default=False, kw_only=True, eq=False, repr=False)

    def __str__(self) -> str:
        return f"{self.cause} costs you {_amounts((self.hp, 'HP'), (self.ep, 'EP'))}."


@record
class FightBegan:
    enemy: str
    hp: int
    id: str = field(default="", kw_only=True, eq=False, repr=False)
    """The enemy's id."""

    def __str__(self) -> str:
        return f"{_does(self.enemy, 'attacks', 'attack')}, with {self.hp} HP."


@record
class Attacked:
    attacker: str
    target: str
    atk: tuple[Modifier, ...]
    defence: tuple[Modifier, ...]
    damage: int
    hp_left: int

    def __str__(self) -> str:
        by_enemy = any(term.label == ATTACK_ROLL for term in self.atk)
        hits = _does(self.attacker, "hits", "hit") if by_enemy else f"{self.attacker} hits"
        return (
            f"{hits} {self.target} for {self.damage} "
            f"(ATK {_sum(self.atk)}, DEF {_sum(self.defence)}), leaving {self.hp_left} HP."
        )


@record
class Missed:
    enemy: str
    stunned: bool = False

    def __str__(self) -> str:
        if self.stunned:
            return f"{_does(self.enemy, 'stands', 'stand')} stunned."
        return f"{_does(self.enemy, 'misses', 'miss')}."


@record
class SkillUsed:
    skill: str
    worked: bool
    id: str = field(default="", kw_only=True, eq=False, repr=False)
    """The skill's id."""

    def __str__(self) -> str:
        return f"{self.skill} {'works' if self.worked else 'goes wrong, and your guard drops'}."


@record
class Stunned:
    enemy: str
    turns: int

    def __str__(self) -> str:
        turns = counted(self.turns, "turn")
        return f"{_does(self.enemy, 'is', 'are')} stunned for {turns}."


@record
class Escaped:
    enemy: str
    id: str = field(default="", kw_only=True, eq=False, repr=False)
    """The enemy's id."""

    def __str__(self) -> str:
        return f"You get away from {self.enemy}."


@record
class EscapeFailed:
    enemy: str

    def __str__(self) -> str:
        return f"{_does(self.enemy, 'cuts', 'cut')} off your escape."


@record
class Defeated:
    enemy: str
    id: str = field(default="", kw_only=True, eq=False, repr=False)
    """The enemy's id."""

    def __str__(self) -> str:
        return f"{_does(self.enemy, 'goes', 'go')} down."


@record
class GodMoved:
    place: Hex

    def __str__(self) -> str:
        return f"The God strides to {self.place}."


@record
class ShutDown:
    site: Literal["radio tower", "power supply"]

    def __str__(self) -> str:
        return f"The {self.site} falls silent, and far away the God falters."


@record
class Died:
    hero: str
    cause: str = field(default="", kw_only=True, eq=False, repr=False)
    """The enemy's name, `hunger`, `a minor injury`, `an event` or `a house rule`."""

    def __str__(self) -> str:
        return f"Here ends the journey of {self.hero}."


Event = (
    Rolled | Told | DayBegan | Arrived | Explored | Blocked | Marked | SceneBegan | VillageEntered
    | Gained | Lost | Learned | Healed | Hurt | FightBegan | Attacked | Missed | SkillUsed
    | Stunned | Escaped | EscapeFailed | Defeated | GodMoved | ShutDown | Died
)  # fmt: skip
