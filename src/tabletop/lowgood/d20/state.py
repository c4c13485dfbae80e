"""The fighters, whose turn it is, and any question before the referee."""

from typing import Annotated, Any, Literal, Protocol, Self, TypeVar

from attrs import field

from tabletop import Gauge, Turn, evolve, record
from tabletop.lowgood.d20.actions import Deed
from tabletop.lowgood.d20.events import HOUSE_RULE, Harmed, Healed
from tabletop.schema import IdOf

Side = Literal["a", "b"]
EffectId = Annotated[str, IdOf("effects")]


@record
class Fighter:
    """`damage` is dice notation. A fighter who is `out` has left the fight alive."""

    name: str
    side: Side
    hp: Gauge
    ac: int
    to_hit: int
    damage: str
    out: bool = False
    turns_to_miss: int = field(default=0, kw_only=True)
    """How many of its turns pass before it acts again."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """A variant's effect, which runs after each of its hits."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def is_fighting(self) -> bool:
        return self.hp.value > 0 and not self.out

    def hurt(self, amount: int, turn: Turn[Any], *, cause: str = HOUSE_RULE) -> "Fighter":
        """The fighter with that much less HP. The loss is told, as a `Harmed` with that cause."""
        amount = max(0, amount)
        hp = self.hp - amount
        turn.emit(Harmed(self.name, amount, hp.value, cause=cause))
        return evolve(self, hp=hp)

    def heal(self, amount: int, turn: Turn[Any]) -> "Fighter":
        """The fighter with up to that much more HP. The gain is told."""
        hp = self.hp + max(0, amount)
        turn.emit(Healed(self.name, hp.value - self.hp.value, hp.value))
        return evolve(self, hp=hp)


@record
class Terms:
    """How the referee has changed a roll. Of extra dice the best counts; if negative, the worst."""

    modifier: int = 0
    extra_dice: int = 0


@record
class Ruling:
    """The referee is asked about a `deed` before its roll and, with none, about what follows."""

    deed: Deed | None = None
    terms: Terms = Terms()
    harming: str | None = None
    healing: str | None = None


@record
class Fight:
    """The fighters are in the order in which they act."""

    fighters: tuple[Fighter, ...]
    acting: int = 0
    refereed: bool = False
    ruling: Ruling | None = None
    ending: Literal["win", "loss", "draw"] | None = None

    @property
    def fighter(self) -> Fighter:
        """The one whose turn it is."""
        return self.fighters[self.acting]

    def named(self, name: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise KeyError(name)

    def foes_of(self, fighter: Fighter) -> list[Fighter]:
        """Those of the other side who are still fighting."""
        return [f for f in self.fighters if f.side != fighter.side and f.is_fighting]

    def friends_of(self, fighter: Fighter) -> list[Fighter]:
        """Those of its side who are still fighting, itself included."""
        return [f for f in self.fighters if f.side == fighter.side and f.is_fighting]


class HasFight(Protocol):
    @property
    def fight(self) -> Fight: ...
    def with_fight(self, fight: Fight) -> Self: ...
    def with_fighter(self, fighter: Fighter) -> Self: ...


S = TypeVar("S", bound=HasFight)


def put(fight: Fight, fighter: Fighter) -> Fight:
    fighters = fight.fighters
    for place, each in enumerate(fighters):
        if each.name == fighter.name:
            return evolve(fight, fighters=(*fighters[:place], fighter, *fighters[place + 1 :]))
    return evolve(fight, fighters=(*fighters, fighter))
