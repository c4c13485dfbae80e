"""The types of Bitparty's content and options. `content` fills them in from the book."""

from typing import Annotated, Literal

from attrs import field

from tabletop import FrozenMap, Table, record
from tabletop.schema import Between, Count, IdOf, Positive, Signed
from tabletop.turns import Cycle

__all__ = [
    "Ability",
    "Enemy",
    "Find",
    "HeroClass",
    "Options",
    "Rows",
    "Rules",
    "Speaker",
    "Special",
    "TimeOfDay",
]

AbilityId = Annotated[str, IdOf("abilities")]
ClassId = Annotated[str, IdOf("classes")]
EnemyId = Annotated[str, IdOf("enemies")]
SpeakerId = Annotated[str, IdOf("speakers")]
EffectId = Annotated[str, IdOf("effects")]
TimeId = Annotated[str, IdOf("times")]

Stat = Literal["atk", "defence", "mgk"]
Item = Literal["food", "cooked_food", "wood"]
Tracker = Literal["kills", "chests", "abilities", "time"]
Reach = Annotated[int, Between(0, 20)]
Handful = Annotated[int, Between(0, 20)]
Extra = Annotated[int, Between(-20, 20)]


@record
class Special:
    """A class's special attack."""

    name: str
    stats: tuple[Stat, ...] = ("mgk",)
    """It deals the sum of these."""
    slashes: bool = False
    """It strikes X times, where X is half of 2d6."""
    drains: bool = False
    """The hero regains half of the health that the enemy loses."""
    hits_all: bool = False
    """It strikes every enemy in range."""
    cost: Count | None = field(default=None, kw_only=True)
    """Its energy, in place of `b_cost`."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """Runs on the duel after each enemy is struck."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free words for house rules to read."""


@record
class HeroClass:
    """What the fruit of knowledge can make of a player. The stats are those of level 1."""

    name: str
    atk: Count
    defence: Count
    mgk: Count
    basic: str
    """The name of its basic attack."""
    special: Special
    range: Reach = 1
    """How many tiles its attacks carry in a straight line."""
    diagonal_range: Reach = 0
    """How many tiles they carry along a diagonal."""
    fire_cost: Count | None = None
    """The energy to set a tree alight, if an attack of theirs can."""
    max_health: Positive | None = field(default=None, kw_only=True)
    """In place of the rules' `max_health`."""
    max_energy: Positive | None = field(default=None, kw_only=True)
    """In place of the rules' `max_energy`."""
    extra_moves: Extra = field(default=0, kw_only=True)
    """Added to the steps of each turn."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free words for house rules to read."""


@record
class Enemy:
    """A kind of enemy."""

    name: str
    sign: str
    """The character that stands for it on a map."""
    stat_dice: Annotated[int, Between(1, 12)]
    """The d6s that give its ATK, DEF and health."""
    reward_dice: Annotated[int, Between(0, 12)]
    """The d6s from which its killer picks a recovery and XP."""
    speech: str = ""
    """What it says on first contact."""
    commonness: Annotated[int, Between(0, 50)] = 2
    """How many of it a generated forest holds."""
    moves: Reach | None = field(default=None, kw_only=True)
    """Its steps in a round, in place of `enemy_moves`. The bear has none unless they are given."""
    range: Annotated[int, Between(1, 20)] = field(default=1, kw_only=True)
    """How many tiles its attacks carry, in any direction."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """Runs on the duel after each of its attacks."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free words for house rules to read."""


@record
class Ability:
    """A special ability, which Bitliths earn. There is one of each."""

    name: str
    face: Annotated[int, Between(1, 100)]
    """What an ability die must show. The die has at least as many sides."""
    max_health: Positive | None = None
    """It raises its holder's maximum health to this."""
    max_energy: Positive | None = None
    """It raises its holder's maximum energy to this."""
    stat_multiplier: Positive = 1
    """Multiplies ATK, DEF and MGK."""
    tool: Literal["glasses", "hatchet", "skillet"] | None = None
    """What it lets its holder use."""
    atk: Signed = field(default=0, kw_only=True)
    """Added to ATK, after any multiplier."""
    defence: Signed = field(default=0, kw_only=True)
    """Added to DEF, after any multiplier."""
    mgk: Signed = field(default=0, kw_only=True)
    """Added to MGK, after any multiplier."""
    extra_moves: Extra = field(default=0, kw_only=True)
    """Added to the steps of each turn."""
    extra_range: Extra = field(default=0, kw_only=True)
    """Added to the class's range, and to its diagonal range if it has one."""
    cost: Count | None = field(default=None, kw_only=True)
    """The energy for each use of its tool or one-off, in place of `b_cost`."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """Runs on the state when its holder plays `use` with this ability's id."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free words for house rules to read."""


@record
class TimeOfDay:
    """The time of one round. Its numbers are added after any multipliers."""

    name: str
    atk: Signed = 0
    """Added to each hero's ATK."""
    defence: Signed = 0
    """Added to each hero's DEF."""
    mgk: Signed = 0
    """Added to each hero's MGK."""
    enemy_atk: Signed = 0
    """Added to each enemy's ATK."""
    enemy_defence: Signed = 0
    """Added to each enemy's DEF."""
    mealtime: bool = False
    """A hero who eats now counts as fed for the rest of the day."""
    fed_defence: Signed = 0
    """Added to the DEF of a hero who ate at one of today's mealtimes."""
    extra_moves: Extra = field(default=0, kw_only=True)
    """Added to the steps of each hero's turn."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free words for house rules to read."""


@record
class Speaker:
    """Someone to talk to, or something to read."""

    name: str
    sign: str
    """The character that stands for them on a map."""
    text: str
    """What they say."""
    is_sign: bool = False
    """It is read, and does not block the way."""
    mends_bridge: bool = False
    """They take wood for the bridge."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """Runs on the state each time that they have spoken."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free words for house rules to read."""


@record
class Find:
    """A row of the chest table: what its opener gets."""

    bitliths: Count = 0
    wood: Handful = 0
    food: Handful = 0
    xp: Count = 0
    damage: Count = 0
    """Health lost to a trap, whatever the hero's DEF."""
    roll_two: bool = False
    """Roll twice more instead. If such a row comes up again, the chest is empty."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """Runs on the state after the rest of the row."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free words for house rules to read."""


@record
class Rows:
    """A tracker below the map."""

    length: Positive
    """The boxes in a row."""
    rows: Count
    bitliths: Count = field(default=1, kw_only=True)
    """What each player gets for a full row."""


@record
class Options:
    """The other readings of the book, and common departures from it."""

    start_at_maximum: bool = False
    """Heroes begin with full health and energy."""
    one_attack_a_turn: bool = False
    """A turn has one attack, basic or special."""
    doubles: Literal["face", "matches", "double", "health_only", "off"] = "face"
    """What multiplies an enemy's stats when its dice match: the face, their number, or 2."""
    minimum_one_damage: bool = False
    """A hit deals at least 1, for both sides."""
    specials_ignore_defence: bool = False
    """DEF does not count against a special attack."""
    slash_x: Literal["slashes", "bonus", "damage"] = "slashes"
    """What the X of Slash X is: the number of hits, a bonus to ATK, or the damage."""
    slash_rounds_up: bool = False
    """X is rounded up."""
    carry: Literal["each", "total", "kinds"] = "each"
    """What `carry_limit` counts: items of each kind, all items, or kinds of item."""
    shake_once: bool = False
    """Each tree can be shaken once."""
    diagonal_moves: bool = field(default=False, kw_only=True)
    """A hero's step may be diagonal."""
    swimming: bool = field(default=False, kw_only=True)
    """Heroes and enemies can cross water, and stand in it."""
    dead_keep_abilities: bool = field(default=False, kw_only=True)
    """Death takes no abilities."""
    ability_roll_can_miss: bool = field(default=False, kw_only=True)
    """An ability roll that shows no free ability is wasted, and not rolled again."""


@record(repr=False)
class Rules:
    """Every number, table and piece of content."""

    health: Positive
    """A new hero's health."""
    energy: Count
    """A new hero's energy."""
    max_health: Positive
    max_energy: Positive
    moves: Reach
    """A hero's steps in a turn."""
    enemy_moves: Reach
    """An enemy's steps at the end of a round."""
    b_cost: Count
    """The energy for a special attack, or for one use of an ability."""
    xp_a_level: Positive
    """The XP that each new level takes."""
    carry_limit: Count
    """What a bag holds, as `options.carry` counts it."""
    bag_breaks_at: Count
    """How many of an item a hero can pick up in all."""
    food: Count
    """The health and energy that raw food restores."""
    cooked_food: Count
    """The health and energy that cooked food restores."""
    campfire: Count
    """The health and energy that a rest at a campfire restores."""
    tree_of_life: Count
    """The health that the Tree of Life restores."""
    spider_bite: Count
    """The damage from a spider in a shaken tree."""
    bridge_wood: Count
    """The wood that mends the bridge."""
    bitliths_an_ability: Positive
    """How many Bitliths gained earn an ability."""
    ability_limit: Positive
    """The most abilities that a hero holds."""
    glasses_reach: Reach
    """How many tiles attacks carry, in any direction, with the Glasses on."""
    revival_cost: Count
    """The Bitliths that raise a fallen ally."""
    revived_health: Positive
    """The health of a hero who has been raised."""
    flood_after: Positive
    """The last round: the game is lost when it ends."""
    bear: EnemyId
    """The enemy whose death wins the game."""
    day: Cycle[TimeId]
    """The times of day in order, one to a round."""
    options: Options
    chest: Table[Find]
    """What a chest holds."""
    trackers: FrozenMap[Tracker, Rows]
    """The boxes below the map."""
    times: FrozenMap[TimeId, TimeOfDay]
    classes: FrozenMap[ClassId, HeroClass]
    enemies: FrozenMap[EnemyId, Enemy]
    abilities: FrozenMap[AbilityId, Ability]
    speakers: FrozenMap[SpeakerId, Speaker]
    """The townsfolk and the signs."""
    health_a_level: Count = field(default=0, kw_only=True)
    """What each level after the first adds to a hero's maximum health."""
    energy_a_level: Count = field(default=0, kw_only=True)
    """What each level after the first adds to a hero's maximum energy."""
    enemy_sight: Positive | None = field(default=None, kw_only=True)
    """How many tiles an enemy sees along its row and column. Left out, there is no limit."""
    revival_nights: Positive = field(default=1, kw_only=True)
    """A fallen hero can be raised until this many nights have passed."""
    revived_energy: Count = field(default=0, kw_only=True)
    """The energy of a hero who has been raised."""

    def __repr__(self) -> str:
        return "<rules of bitparty>"
