"""The types of MIRU's content and options. `content` fills them in from the book."""

from typing import Annotated, Literal

from attrs import field

from tabletop import FrozenMap, Table, record
from tabletop.grids import HexGrid
from tabletop.miru.effects import Distance, Effect
from tabletop.miru.ids import (
    Bearing,
    ChapterId,
    EffectId,
    EnemyId,
    ItemId,
    Items,
    MapId,
    QuestId,
    SceneId,
    SkillId,
    TerrainId,
    counts,
)
from tabletop.schema import Between, Count, Positive, Signed

__all__ = [
    "CampRules",
    "Chapter",
    "Clue",
    "CombatRules",
    "Enemy",
    "Growth",
    "Heal",
    "HeroRules",
    "Item",
    "Lesson",
    "Loot",
    "Options",
    "PowerSupply",
    "Quest",
    "Rules",
    "Scene",
    "Skill",
    "Terrain",
    "Tower",
    "TreasureMap",
    "Ware",
    "Whereabouts",
]

WeaponKind = Literal["melee", "ranged", "gadget"]
Discovery = Literal["nothing", "village", "ruins", "encounter", "impassable"]
Digit = Annotated[int, Between(1, 6)]


@record
class Heal:
    """The HP and EP that something restores."""

    hp: Count = 0
    ep: Count = 0


@record
class Growth:
    item: ItemId
    """What it bears."""
    every: Positive
    """The days from one crop to the next."""


@record
class Item:
    """Something for the bag. All that is carried is worn."""

    name: str
    food: Heal | None = None
    """What eating it restores. Without this it is no food."""
    keepsake: bool = False
    """A food that you may starve rather than eat."""
    weapon: WeaponKind | None = None
    """Its kind, which says what skills can use it. Without this it is no weapon."""
    atk: Signed = 0
    """Added when it is the weapon used."""
    ammo: ItemId | None = None
    """The item of which each attack uses one."""
    daily: bool = False
    """A weapon that works once a day."""
    defence: Signed = 0
    """Added to DEF while it is in the bag."""
    atk_against_robots: Signed = 0
    """Added whatever the weapon."""
    teaches: SkillId | None = None
    """A skill learned on getting it."""
    camping: Heal | None = None
    """The least that a night in the open restores with it."""
    grows: Growth | None = None
    """A crop that it bears while it is carried."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """A variant's effect that runs after it is eaten, or after each blow with it."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Skill:
    """A `strike` adds its ATK to one attack, and a `stun` throws its first need; both take
    training. A `lasting` skill holds for the fight, adding its ATK to the weapon it `boosts`."""

    name: str
    effect: Literal["strike", "stun", "lasting", "one_off"]
    """How it works. A `one_off` skill takes no roll, and only runs its `one_off`."""
    ep: Count
    """The cost of each try."""
    atk: Signed = 0
    """Added to a strike, or to each blow of the weapon that it boosts."""
    weapons: tuple[WeaponKind, ...] = ("melee", "ranged", "gadget")
    """The kinds of weapon that a strike can use."""
    robots_only: bool = False
    """It can be used only against a robot."""
    needs: tuple[ItemId, ...] = ()
    """Items that must be in the bag."""
    boosts: ItemId | None = None
    """The weapon that a lasting skill adds its ATK to."""
    lowers_esc: Count = 0
    """Taken from the enemy's escape number while it lasts."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """A variant's effect that runs each time it works."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Loot:
    """What a search finds."""

    items: Items = field(default=FrozenMap(), converter=counts)
    """Counts, by id."""
    bits: Count = 0


@record(cache_hash=True)
class Enemy:
    """An enemy's stat block."""

    name: str
    hp: Count
    defence: Count
    """Taken from the ATK of each blow against it."""
    esc: Count
    """You escape on a d6 over this."""
    attack: Table[Count]
    """Its ATK each turn. 0 is a miss."""
    rewards: Table[Loot] | None = None
    """What is found once it falls."""
    robot: bool = False
    """Whether the skills and charms for robots work on it, and the power supply feeds it."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """A variant's effect that runs after each of its attacks that does not miss."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Scene:
    """A ruin, an encounter, a quest's find or a god event."""

    title: str
    text: str = ""
    """Told as it begins."""
    effects: tuple[Effect, ...] = ()
    """What happens, in order. Those after a fight need the kill."""
    once: bool = False
    """Never replayed, even where the options allow it."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Terrain:
    """A kind of tile, with its tables."""

    name: str
    events: Table[Discovery]
    """What a newly mapped tile holds."""
    ruins: Table[SceneId]
    """The scenes for a roll of `ruins`."""
    encounters: Table[SceneId]
    """The scenes for a roll of `encounter`, and for an odd roll on a known tile."""
    nothing: tuple[Effect, ...] = ()
    """What a roll of `nothing` does after all."""
    sign: str = "?"
    """Its letter on the map."""
    colour: str = "white"
    """Its colour on the map."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Chapter:
    """A god event: on the `morning` of its day, on the next `blank` tile, or at a `site`."""

    day: Positive
    """The day on which it falls due."""
    scene: SceneId
    """What plays."""
    where: Literal["morning", "blank", "site"]
    """What it waits for once it is due."""
    terrain: TerrainId | None = None
    """The terrain of its tile, in place of a roll."""
    forces_blank: bool = False
    """While it waits, you must move to a blank tile if one is next to you."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Ware:
    """A row of the shops: `count` of the item, for Bits and any parts."""

    buy: Count
    """The price in Bits."""
    sell: Count | None = None
    """The Bits that a shop pays. Without this it cannot be sold."""
    tier: Positive = 1
    """The first village to stock it, counting in the order of your visits."""
    count: Positive = 1
    """How many are bought or sold at once."""
    parts: Items = field(default=FrozenMap(), converter=counts)
    """Items to pay beside the Bits."""


@record
class Lesson:
    """A skill on sale in the shops."""

    buy: Count
    """The price in Bits."""
    tier: Positive = 1
    """The first village to teach it."""


@record
class Whereabouts:
    """Where an icon goes, as seen from the village."""

    bearing: Bearing
    distance: Distance
    """In tiles."""
    terrain: TerrainId
    """The terrain that its tile has, or is given."""


@record
class TreasureMap:
    """A map from the shops, which sell them in order."""

    name: str
    buy: Count
    """The price in Bits."""
    item: ItemId
    """The treasure. A hero who holds it has found it already."""
    scene: SceneId
    """What plays at the mark."""
    at: Whereabouts
    """Where the mark goes."""
    sell: Count = 1
    """The Bits that a shop pays."""
    tier: Positive = 2
    """The first village to stock it."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Quest:
    """It pays `reward` for all `count` of the item, and `reward_each` apiece for fewer."""

    name: str
    text: str
    """Told when you take it on."""
    scene: SceneId
    """What plays at the mark."""
    at: Whereabouts
    """Where the mark goes."""
    reward: Count
    """In Bits."""
    item: ItemId | None = None
    """What to bring back. Without this, the visit is enough."""
    count: Positive = 1
    """How many of the item earn the whole reward."""
    reward_each: Count = 0
    """The Bits for each, if you bring fewer."""
    keep_item: bool = False
    """You show the item, and keep it."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Clue:
    """Digits of the puzzle as (row, column, digit), known to who has the item or saw the scene."""

    cells: tuple[tuple[Digit, Digit, Digit], ...]
    """Each is a row, a column and its digit."""
    item: ItemId | None = None
    """Holding this reveals them."""
    scene: SceneId | None = None
    """Having seen this reveals them."""


@record
class Tower:
    """The radio tower and its keypad."""

    grid: tuple[str, ...]
    """The puzzle: six rows of six, with a dot for an empty cell."""
    clues: FrozenMap[str, Clue]
    """The sets of digits that can be found on the way."""
    seconds: Positive
    """The time allowed at the keypad."""
    god_hp: Count
    """The HP that the God loses once it is off."""
    clues_to_solve: Count
    """How many sets of clues solve it, under the option `clues_solve_tower`."""


@record
class PowerSupply:
    """What it takes to short out the power supply, and what that does."""

    skill: SkillId
    """The skill that you must know."""
    item: ItemId
    """The item that you must hold."""
    ep: Count
    """The cost of the throw."""
    god_hp: Count
    """The HP that the God loses."""
    robot_hp: Count
    """The HP that every other robot loses."""


@record
class HeroRules:
    """The hero at the start."""

    hp: Positive
    ep: Count
    max_hp: Positive
    max_ep: Count
    atk: Signed
    """ATK before weapons and skills."""
    defence: Signed
    """DEF before anything worn."""
    bits: Count
    """The money in the wallet."""
    items: Items
    """The bag, as counts by id."""
    skills: tuple[SkillId, ...] = field(default=(), kw_only=True)
    """Those known from the start, untrained."""


@record
class CombatRules:
    escape_ep: Count
    """The cost of getting away."""
    failed_skill_defence: Count
    """The DEF lost to a failed skill, until your next turn."""
    max_skill_dice: Annotated[int, Between(1, 10)]
    """The most dice in a training roll, which has one for each skill known."""
    mastery: Count
    """The successes after which a skill needs no roll."""
    training_target: Digit = field(default=1, kw_only=True)
    """An untrained skill works on a die at or under this. Each success adds 1."""


@record
class CampRules:
    """Eating and sleeping."""

    meals: Positive
    """The most foods eaten in one evening."""
    starvation: Count
    """The HP lost on the first day without food."""
    starvation_step: Count
    """How much more each further day costs."""
    wild: Heal
    """What camping in the wild restores."""
    village: Heal
    """What camping in a village restores."""
    tavern: Heal
    """What a tavern's meal restores."""
    tavern_price: Count
    """In Bits."""
    hotel: Heal
    """What a night in a hotel restores."""
    hotel_price: Count
    """In Bits."""


@record
class Options:
    """The other readings of the book. All are off unless a variant turns them on."""

    copies_stack: bool = False
    """Every copy of a piece of gear counts."""
    challenge_terrain: bool = False
    """Terrain takes three dice, one preset for each pair of like neighbours."""
    impassable_costs_day: bool = False
    """Finding a wall ends the day where it began."""
    replay_events: bool = False
    """A repeated event may be played again."""
    flat_skipped_meals: bool = False
    """Only running costs the flat 2 HP: other lost evenings cost nothing."""
    minimum_one_damage: bool = False
    """A hit deals at least 1, for both sides."""
    emp_repeatable: bool = False
    """The EMP neither needs nor spends the taser's charge."""
    icons_active_at_once: bool = False
    """A tower or supply icon works as soon as it is marked."""
    untimed_tower: bool = False
    """The keypad has no clock."""
    fresh_puzzle: bool = False
    """The keypad's digits are relabelled at each try."""
    clues_solve_tower: bool = False
    """Enough sets of clues switch the tower off."""
    god_debuffs_overlap: bool = False
    """Of the God's losses to the tower and the supply, only the greater counts."""
    skipped_meals_starve: bool = field(default=False, kw_only=True)
    """An evening lost to running or hiding is a day of starving, and adds to the streak."""


@record(repr=False)
class Rules:
    """Every number, table and piece of content."""

    start_terrain: TerrainId
    """The terrain of the tile that you set out from."""
    injury_hp: Count
    """The HP lost to a minor injury."""
    god: EnemyId
    """The enemy whose death wins the game."""
    ending: str
    """Told when it dies."""
    options: Options
    revision: Annotated[int, Between(1, 2)] = field(default=2, kw_only=True)
    """The version of the rules whose readings are in force. A save of an earlier one sets it."""
    grid: HexGrid
    """The size of the map."""
    hero: HeroRules
    combat: CombatRules
    camp: CampRules
    terrain_roll: Table[Literal["minor_injury"] | TerrainId]
    """What a blank tile turns out to be."""
    terrains: FrozenMap[TerrainId, Terrain]
    items: FrozenMap[ItemId, Item]
    skills: FrozenMap[SkillId, Skill]
    enemies: FrozenMap[EnemyId, Enemy]
    shop: FrozenMap[ItemId, Ware]
    """The items on sale, by id."""
    lessons: FrozenMap[SkillId, Lesson]
    """The skills on sale, by id."""
    treasure_maps: FrozenMap[MapId, TreasureMap]
    quests: FrozenMap[QuestId, Quest]
    quests_per_village: Count = field(default=1, kw_only=True)
    """How many quests one village gives in all, at one a visit."""
    chapters: FrozenMap[ChapterId, Chapter]
    """The god events."""
    tower: Tower
    power_supply: PowerSupply
    scenes: FrozenMap[SceneId, Scene]

    def __repr__(self) -> str:
        return "<rules of miru>"
