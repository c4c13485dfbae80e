"""What happens. `str(event)` is one line of narration."""

from typing import Literal

from attrs import field

from tabletop import FrozenMap, Modifier, Rolled, record
from tabletop import Told as Told

__all__ = [
    "Appeared",
    "AttackFailed",
    "BattleEnded",
    "Bonded",
    "DieChanged",
    "Gained",
    "Happened",
    "Lost",
    "Matched",
    "Restored",
    "RoomEntered",
    "Searched",
    "Struck",
    "Used",
    "Wounded",
]


@record
class Happened:
    """An event from a table, by its id."""

    event: str
    text: str

    def __str__(self) -> str:
        return self.text


@record
class RoomEntered:
    room: int
    rooms: int

    def __str__(self) -> str:
        return f"Room {self.room} of {self.rooms}."


@record
class Appeared:
    monster: str
    count: int
    data_bug: bool

    def __str__(self) -> str:
        pack = f"{self.monster} ×{self.count}"
        return f"{pack}, as a Data Bug!" if self.data_bug else f"{pack}!"


@record
class DieChanged:
    who: str
    by: str
    number: int

    def __str__(self) -> str:
        return f"{self.by}: the roll of {self.who} is now {self.number}."


@record
class AttackFailed:
    dice: FrozenMap[str, int] = field(default=FrozenMap(), kw_only=True, eq=False)
    """Each PC's final die."""

    def __str__(self) -> str:
        ones = " and ".join(name for name, number in self.dice.items() if number == 1)
        return "The party's attack falls apart" + (f": a 1 from {ones}." if ones else ".")


@record
class Used:
    """A skill, an item or a monster's special skill."""

    who: str
    what: str
    id: str = field(default="", kw_only=True, eq=False)
    """Its key in the rules' `skills`, `items`, `rare_items` or `specials`."""

    def __str__(self) -> str:
        return f"{self.who} uses {self.what}."


@record
class Struck:
    """Damage to a monster. `who` is empty if a house rule felled it with no PC to credit."""

    who: str
    monster: str
    body: int
    modifiers: tuple[Modifier, ...]
    multiplier: int
    damage: int
    hp_left: int
    skill: str | None = field(default=None, kw_only=True, eq=False)
    """The id of the skill that dealt it, if one did."""

    def __str__(self) -> str:
        if not self.modifiers:
            return f"{self.monster} {self.body} falls."
        terms = ", ".join(map(str, self.modifiers))
        if self.multiplier != 1:
            terms += f", ×{self.multiplier}"
        left = f"{self.hp_left} HP left" if self.hp_left else "it falls"
        return f"{self.who} hits {self.monster} {self.body} for {self.damage} ({terms}): {left}."


@record
class Wounded:
    who: str
    source: str
    gauge: Literal["HP", "SP"]
    amount: int
    left: int

    def __str__(self) -> str:
        ghost = self.gauge == "HP" and not self.left
        left = "and is a Ghost" if ghost else f"and has {self.left}"
        return f"{self.who} loses {self.amount} {self.gauge} to {self.source}, {left}."


@record
class Restored:
    who: str
    gauge: Literal["HP", "SP"]
    amount: int
    now: int

    def __str__(self) -> str:
        return f"{self.who} regains {self.amount} {self.gauge}, and has {self.now}."


@record
class Matched:
    one: str
    other: str
    friendship: int

    def __str__(self) -> str:
        return f"{self.one} and {self.other} roll alike: friendship {self.friendship:+}."


@record
class Bonded:
    who: str
    to: str
    bond: str

    def __str__(self) -> str:
        return f"{self.who} has a new bond with {self.to}: {self.bond}."


@record
class Gained:
    who: str
    item: str

    def __str__(self) -> str:
        return f"{self.who} gets {self.item}."


@record
class Lost:
    who: str
    item: str

    def __str__(self) -> str:
        return f"{self.who} no longer has {self.item}."


@record
class Searched:
    total: int
    difficulty: int
    bonus: int = field(default=0, kw_only=True, eq=False)
    """The part of the total that Epitaph Fragments gave."""
    depth: int = field(default=0, kw_only=True, eq=False)
    """The part of the difficulty that the dungeon's depth gave."""

    def __str__(self) -> str:
        result = "succeeds" if self.total >= self.difficulty else "fails"
        bonus = f" (Epitaph Fragment {self.bonus:+})" if self.bonus else ""
        depth = f" (depth {self.depth:+})" if self.depth else ""
        return f"The search {result}: {self.total}{bonus} against {self.difficulty}{depth}."


@record
class BattleEnded:
    result: Literal["win", "loss", "escaped", "avoided"]

    def __str__(self) -> str:
        return {
            "win": "The battle is won.",
            "loss": "The battle is lost.",
            "escaped": "The party gets away.",
            "avoided": "The monsters wander off.",
        }[self.result]


Event = (
    Rolled | Told | Happened | RoomEntered | Appeared | DieChanged | AttackFailed | Used | Struck
    | Wounded | Restored | Matched | Bonded | Gained | Lost | Searched | BattleEnded
)  # fmt: skip
