"""Units, and the rules of mass combat."""

from typing import Annotated, Literal

from attrs import field

from tabletop import FrozenMap, record
from tabletop.schema import Between, Count, IdOf, Signed

__all__ = ["Options", "Rules", "Unit"]

MAX_UNITS = 10_000_000
MAX_ROWS = 200
MAX_DIE = 10_000

UnitCount = Annotated[int, Between(0, MAX_UNITS)]
Percent = Annotated[int, Between(0, 1_000)]


@record
class Unit:
    """A row of an army: `count` units alike, of which the first has `wounds`. Die 0 is none."""

    name: str
    die: Annotated[int, Between(0, MAX_DIE)]
    """The sides of the die that each unit rolls, or 0 for none."""
    score: Count
    """Its combat score, which counts for both attack and health."""
    count: UnitCount = 1
    """How many units the row has."""
    wounds: Count = 0
    """The damage that the first of them carries."""
    attack_modifier: Signed = 0
    """Added to the score for attack."""
    health_modifier: Signed = 0
    """Added to the score for health."""
    one_off: Annotated[str, IdOf("effects")] | None = field(default=None, kw_only=True)
    """A variant's effect, which runs once for the row before each roll."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def health(self) -> int:
        return max(1, self.die // 2 + self.score + self.health_modifier)

    @property
    def attack_score(self) -> int:
        return self.score + self.attack_modifier

    @property
    def dice(self) -> str:
        return f"d{self.die}+{self.score}" if self.die else str(self.score)


Army = tuple[Unit, ...]

_SAMPLES = {
    "rabble": Unit("Rabble", 0, 1),
    "militia": Unit("Militia", 4, 1),
    "soldier": Unit("Soldier", 6, 4),
    "hero": Unit("Hero", 100, 50),
    "dragon": Unit("Dragon", 150, 75),
}


@record(kw_only=True)
class Options:
    who_flees: Literal["fit", "round_up", "reverse", "owner_picks"] = "fit"
    """How the margin is turned into units that flee."""
    flight_stops: bool = False
    """Whether flight stops at the first unit whose score does not fit, or passes over it."""
    damage: Literal["total", "margin"] = "total"
    """Whether each side deals its total, or the winner alone the margin."""
    fight_on: bool = False
    """Whether rounds go on until a side has left the field, for at most `max_rounds`."""


@record(kw_only=True, cache_hash=True)
class Rules:
    units: FrozenMap[str, Unit] = FrozenMap(_SAMPLES)
    """The kinds of unit that a setup can ask for by id."""
    flight_percent: Percent = 100
    """How much of the margin flees, rounded down."""
    damage_percent: Percent = 100
    """How much of a side's damage is dealt, rounded down."""
    max_rounds: Annotated[int, Between(1, 100)] = 20
    """Our value: the rolls after which `fight_on` ends in a draw."""
    options: Options = Options()
