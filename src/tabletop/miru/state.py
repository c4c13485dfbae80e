"""The position in a game of MIRU, and in one of its fights."""

from typing import ClassVar, Literal

from attrs import field

from tabletop import Bag, FrozenMap, Gauge, InvalidValue, evolve, record
from tabletop.grids import Hex
from tabletop.miru.effects import Choice, Effect, Gain, Tomorrow
from tabletop.miru.ids import ChapterId, ItemId, MapId, QuestId, SceneId, SkillId, TerrainId
from tabletop.miru.rules import Enemy

__all__ = [
    "Bedtime",
    "Choosing",
    "Eating",
    "Errand",
    "Fight",
    "Fighting",
    "Foe",
    "Giving",
    "God",
    "Hero",
    "Icon",
    "Keypad",
    "Map",
    "Meeting",
    "Morning",
    "Night",
    "Questing",
    "Repeating",
    "Shopping",
    "Starting",
    "State",
    "Story",
    "Unfolding",
    "Waiting",
    "Won",
]


@record
class Hero:
    name: str
    hp: Gauge
    ep: Gauge
    bits: int = 0
    """The money in the wallet."""
    bag: Bag[ItemId] = Bag()
    """Counts, by id."""
    skills: FrozenMap[SkillId, int] = FrozenMap()
    """Each skill known, with its successful trainings."""
    spent: frozenset[ItemId] = frozenset()
    """The once-a-day weapons used today."""

    def heal(self, *, hp: int = 0, ep: int = 0) -> "Hero":
        return self.spend(hp=-hp, ep=-ep)

    def spend(self, *, hp: int = 0, ep: int = 0, bits: int = 0) -> "Hero":
        """Pay as much of each as there is."""
        return evolve(
            self,
            hp=self.hp - hp if hp else self.hp,
            ep=self.ep - ep if ep else self.ep,
            bits=max(0, self.bits - bits) if bits else self.bits,
        )

    def take(self, item: ItemId, count: int = 1) -> "Hero":
        """The hero with that many more in the bag."""
        return evolve(self, bag=self.bag.add(item, count))

    def drop(self, item: ItemId, count: int = 1) -> "Hero":
        return evolve(self, bag=self.bag.remove(item, count))


@record
class Foe:
    """One enemy in the flesh. It carries its stat block, which may be a form of its own."""

    id: str
    stats: Enemy
    hp: Gauge
    stunned: int = 0

    @classmethod
    def of(cls, id: str, stats: Enemy) -> "Foe":
        return cls(id, stats, Gauge(stats.hp, stats.hp))

    def hurt(self, hp: int) -> "Foe":
        return evolve(self, hp=self.hp - hp)

    def weakened(self, hp: int) -> "Foe":
        """With that much less HP, now and at most. It never dies of this."""

        def less(amount: int) -> int:
            return max(min(amount, 1), amount - hp)

        return evolve(self, hp=Gauge(less(self.hp.value), less(self.hp.maximum)))


@record
class Fight:
    """The state of `miru.fight`, and what combat works on within the whole game."""

    hero: Hero
    enemy: Foe
    cornered: bool = False
    active: frozenset[SkillId] = frozenset()
    escaped: bool = False

    def between(self, hero: Hero, enemy: Foe) -> "Fight":
        """This fight, with its two sides as they now are."""
        return evolve(self, hero=hero, enemy=enemy)

    def hurt_enemy(self, hp: int) -> "Fight":
        """The fight with the enemy down that much HP, whatever its DEF."""
        return evolve(self, enemy=self.enemy.hurt(hp))

    @property
    def over(self) -> bool:
        return self.escaped or self.hero.hp.value <= 0 or self.enemy.hp.value <= 0


@record
class Icon:
    """`id` names the treasure map, quest or chapter."""

    of: Literal["village", "treasure", "quest", "site"]
    id: str = ""


@record
class Waiting:
    """An enemy that you ran from, and the rest of its scene."""

    enemy: Foe
    rest: tuple[Effect, ...]


@record
class Map:
    terrain: FrozenMap[Hex, TerrainId] = FrozenMap()
    impassable: frozenset[Hex] = frozenset()
    icons: FrozenMap[Hex, Icon] = FrozenMap()
    waiting: FrozenMap[Hex, Waiting] = FrozenMap()
    later: FrozenMap[Hex, SceneId] = FrozenMap()
    villages: tuple[Hex, ...] = ()
    """In the order of first visit, which sets each shop's tier."""

    def is_blank(self, tile: Hex) -> bool:
        return tile not in self.terrain and tile not in self.icons and tile not in self.impassable

    def is_iconless(self, tile: Hex) -> bool:
        return tile not in self.icons and tile not in self.waiting and tile not in self.later


@record
class Errand:
    """A quest that was taken on."""

    village: Hex
    stage: Literal["open", "found", "done"] = "open"


@record
class God:
    place: Hex
    wounds: int = 0


@record
class Story:
    seen: frozenset[SceneId] = frozenset()
    played: frozenset[ChapterId] = frozenset()
    hastened: frozenset[ChapterId] = frozenset()
    quests: FrozenMap[QuestId, Errand] = FrozenMap()
    maps: FrozenMap[MapId, Literal["held", "sold"]] = FrozenMap()
    picked_up: FrozenMap[ItemId, int] = FrozenMap()
    """The day on which each growing thing was found."""
    god: God | None = None
    tower_off: bool = False
    supply_off: bool = False


@record
class Night:
    """What the day has settled about the coming night and morning."""

    sleep: Literal["usual", "restless", "skipped", "fled", "knocked_out"] = "usual"
    gifts: tuple[Gain, ...] = ()
    tomorrow: Tomorrow | None = None
    fallen: bool = field(default=False, kw_only=True)
    """`end_of_day` has run, and has put off supper with effects of its own."""


@record
class Starting:
    tag: ClassVar[str] = "starting"


@record
class Morning:
    tag: ClassVar[str] = "morning"
    plan: Tomorrow | None = None


@record
class Meeting:
    """You share a tile with the God."""

    tag: ClassVar[str] = "meeting"


@record
class Repeating:
    """You rolled an event for the second time, and may play one of these instead of passing."""

    tag: ClassVar[str] = "repeating"
    scenes: tuple[SceneId, ...]


@record
class Choosing:
    tag: ClassVar[str] = "choosing"
    choice: Choice


@record
class Giving:
    tag: ClassVar[str] = "giving"


@record
class Fighting:
    tag: ClassVar[str] = "fighting"
    enemy: Foe
    cornered: bool = False
    active: frozenset[SkillId] = frozenset()
    escaped: bool = field(default=False, kw_only=True)
    """Set only by a house rule, until the game settles."""


def fight_of(hero: Hero, phase: Fighting) -> Fight:
    return Fight(hero, phase.enemy, phase.cornered, phase.active, phase.escaped)


@record
class Shopping:
    tag: ClassVar[str] = "shopping"
    map_bought: bool = False


@record
class Questing:
    tag: ClassVar[str] = "questing"


@record
class Keypad:
    """The tower's grid as 36 digits and dots, and the digits keyed into the dots so far."""

    tag: ClassVar[str] = "keypad"
    given: str
    keyed: str = ""


@record
class Eating:
    tag: ClassVar[str] = "eating"
    eaten: int = 0


@record
class Bedtime:
    tag: ClassVar[str] = "bedtime"


@record
class Unfolding:
    """Nothing is asked: the agenda runs on, and then night falls. Only death leaves a game here."""

    tag: ClassVar[str] = "unfolding"


@record
class Won:
    tag: ClassVar[str] = "won"


Phase = (
    Starting
    | Morning
    | Meeting
    | Repeating
    | Choosing
    | Giving
    | Fighting
    | Shopping
    | Questing
    | Keypad
    | Eating
    | Bedtime
    | Unfolding
    | Won
)

UNFOLDING = Unfolding()


@record
class State:
    hero: Hero
    place: Hex
    came_from: Hex
    phase: Phase = Starting()
    day: int = 0
    hunger: int = 0
    """Days in a row without a meal."""
    agenda: tuple[Effect, ...] = ()
    """What is left of the scene in progress."""
    night: Night = Night()
    map: Map = Map()
    story: Story = Story()

    @property
    def fight(self) -> Fight | None:
        """The fight in progress, as `miru.fight` would hold it."""
        return fight_of(self.hero, self.phase) if isinstance(self.phase, Fighting) else None

    def with_fight(self, fight: Fight) -> "State":
        """Put a changed `fight` back, with its hero. Raises InvalidValue if none is in progress."""
        if not isinstance(self.phase, Fighting):
            raise InvalidValue("No fight is in progress: start one with the effect `Face`.")
        phase = Fighting(fight.enemy, fight.cornered, fight.active, escaped=fight.escaped)
        return evolve(self, hero=fight.hero, phase=phase)

    def hurt_enemy(self, hp: int) -> "State":
        """The state with any enemy that is being fought down that much HP, whatever its DEF."""
        return self.with_fight(fight.hurt_enemy(hp)) if (fight := self.fight) else self
