"""What happens. `str(event)` is one line of narration."""

from attrs import field

from tabletop import Modifier, Rolled, record
from tabletop import Told as Told
from tabletop.bitparty.state import Foe
from tabletop.grids import Square
from tabletop.stats import total

__all__ = [
    "Attacked",
    "Changed",
    "Fell",
    "Gained",
    "Levelled",
    "Moved",
    "Opened",
    "Revealed",
    "RoundBegan",
]


@record
class RoundBegan:
    round: int
    time: str

    def __str__(self) -> str:
        return f"Round {self.round}: {self.time}."


@record
class Moved:
    who: str
    start: Square
    end: Square
    steps: int

    def __str__(self) -> str:
        return f"{self.who} goes from {self.start} to {self.end}."


@record
class Revealed:
    enemy: str
    atk: int
    defence: int
    health: int

    def __str__(self) -> str:
        return f"{self.enemy} has ATK {self.atk}, DEF {self.defence} and {self.health} health."


def _worked_out(terms: tuple[Modifier, ...]) -> str:
    """As `4 - 1 Dawn = 3`."""
    if len(terms) < 2:
        return str(total(terms))
    names = {"base atk": "ATK", "base mgk": "MGK", "base defence": "DEF"}
    rest = (
        f"{'-' if t.amount < 0 else '+'} {abs(t.amount)} {names.get(t.label, t.label)}"
        for t in terms[1:]
    )
    return f"{terms[0].amount} {' '.join(rest)} = {total(terms)}"


@record
class Attacked:
    attacker: str
    target: str
    attack: str
    atk: tuple[Modifier, ...]
    defence: tuple[Modifier, ...]
    hits: int
    damage: int
    health_left: int
    by_hero: bool = field(default=False, kw_only=True, eq=False, repr=False)
    enemy: Foe | None = field(default=None, kw_only=True, eq=False, repr=False)
    """The enemy that hit or was hit, as the blow left it."""

    def __str__(self) -> str:
        how = f" with {self.attack}" if self.attack else ""
        if self.hits != 1:
            how += f" ×{self.hits}"
        return (
            f"{self.attacker} hits {self.target}{how} for {self.damage} "
            f"({_worked_out(self.atk)} against DEF {_worked_out(self.defence)}), "
            f"leaving {self.health_left}."
        )


@record
class Changed:
    """A hero's health and energy went up or down."""

    hero: str
    cause: str
    health: int
    energy: int
    health_left: int | None = field(default=None, kw_only=True, eq=False, repr=False)

    def __str__(self) -> str:
        amounts = ((self.health, "health"), (self.energy, "energy"))
        changes = ", ".join(f"{amount:+} {what}" for amount, what in amounts if amount)
        return f"{self.cause}: {changes or 'no change'} for {self.hero}."


@record
class Gained:
    hero: str
    what: str
    count: int = 1

    def __str__(self) -> str:
        return f"{self.hero} gains {self.count} {self.what}."


@record
class Levelled:
    hero: str
    level: int

    def __str__(self) -> str:
        return f"{self.hero} reaches level {self.level}."


@record
class Opened:
    hero: str
    place: Square

    def __str__(self) -> str:
        return f"{self.hero} opens the chest at {self.place}."


@record
class Fell:
    who: str
    enemy: Foe | None = field(default=None, kw_only=True, eq=False, repr=False)
    """The enemy that fell, or None for a hero."""
    by: str | None = field(default=None, kw_only=True, eq=False, repr=False)
    """The hero who killed it."""
    cause: str = field(default="", kw_only=True, eq=False, repr=False)
    """What killed a hero: an enemy's name, the cause of a `Changed`, or else `A house rule`."""

    def __str__(self) -> str:
        return f"{self.who} falls."


Event = (
    Rolled
    | Told
    | RoundBegan
    | Moved
    | Revealed
    | Attacked
    | Changed
    | Gained
    | Levelled
    | Opened
    | Fell
)
