"""What skills, items and events do, as data. In TOML, `kind` names the class by its tag."""

from typing import Annotated, ClassVar, Literal

from attrs import field

from tabletop import record
from tabletop.schema import Between, Count, IdOf, Positive, Signed

__all__ = [
    "Befriend",
    "Boost",
    "Damage",
    "Double",
    "Drain",
    "Estrange",
    "Feed",
    "Fight",
    "Gain",
    "Heal",
    "Hurt",
    "Lengthen",
    "OneOff",
    "Prize",
    "Recast",
    "RestoreSP",
    "Revive",
    "RollOn",
    "Scene",
    "Search",
    "SetDie",
    "SetElement",
    "Shield",
    "Special",
    "TakeQuest",
    "Teleport",
    "Warm",
]

BondId = Annotated[str, IdOf("relationships")]
CardId = Annotated[str, IdOf("cards")]
ClassId = Annotated[str, IdOf("classes")]
EventId = Annotated[str, IdOf("events")]
ItemId = Annotated[str, IdOf("items")]
MonsterId = Annotated[str, IdOf("monsters")]
OneOffId = Annotated[str, IdOf("effects")]
QuestId = Annotated[str, IdOf("quests")]
RareId = Annotated[str, IdOf("rare_items")]
RoleId = Annotated[str, IdOf("roles")]
ServerId = Annotated[str, IdOf("servers")]
SkillId = Annotated[str, IdOf("skills")]
SpecialId = Annotated[str, IdOf("specials")]
TableId = Annotated[str, IdOf("tables")]
TownId = Annotated[str, IdOf("towns")]

Element = Literal["earth", "water", "fire", "wood", "thunder", "dark", "none"]


@record
class Damage:
    """Hurt a monster."""

    tag: ClassVar[str] = "damage"
    amount: Count
    against: Element | None = None
    """The element of the monsters that take more, by `weakness_multiplier`."""


@record
class Drain:
    """Destroy a Data Bug that is down to its floor."""

    tag: ClassVar[str] = "drain"


@record
class Heal:
    """Restore a PC's HP."""

    tag: ClassVar[str] = "heal"
    amount: Positive | None = None
    """Left out, it heals to the full."""


@record
class RestoreSP:
    """Restore a PC's SP."""

    tag: ClassVar[str] = "restore_sp"
    amount: Positive


@record
class Revive:
    """Bring a Ghost back."""

    tag: ClassVar[str] = "revive"


@record
class Boost:
    """More damage, for this turn or for the battle. A skill's boost does not stack."""

    tag: ClassVar[str] = "boost"
    amount: Positive
    lasts: Literal["turn", "battle"] = "turn"


@record
class Double:
    """Double a PC's damage this turn."""

    tag: ClassVar[str] = "double"


@record
class Shield:
    """No PC takes damage this turn."""

    tag: ClassVar[str] = "shield"


@record
class SetDie:
    """Turn a PC's die to this face."""

    tag: ClassVar[str] = "set_die"
    face: Annotated[int, Between(1, 6)]


@record
class SetElement:
    """Every monster takes an element that the user declares."""

    tag: ClassVar[str] = "set_element"


@record
class Teleport:
    """Leave the battle, if it is one that can be run from."""

    tag: ClassVar[str] = "teleport"


@record
class Warm:
    """The target's friendship for every other PC rises."""

    tag: ClassVar[str] = "warm"
    amount: Positive


@record
class Estrange:
    """The user's friendship for every other PC falls by `amount`, and to `at_most`."""

    tag: ClassVar[str] = "estrange"
    amount: Count = 0
    """How much each friendship falls."""
    at_most: Count | None = None
    """The most that is left of each."""


@record
class OneOff:
    """A variant's `function(state, use, turn)`, which runs once for each target."""

    tag: ClassVar[str] = "one_off"
    name: OneOffId
    """Its key in the variant's `effects`."""
    for_ghosts: bool = field(default=False, kw_only=True)
    """Whether a skill or an item with it is used on Ghosts, and not on the living."""


Aid = Heal | RestoreSP | Revive | Warm
ItemEffect = Aid | Damage | OneOff
SkillEffect = (
    ItemEffect | Drain | Boost | Double | Shield | SetDie | SetElement | Teleport | Estrange
)


@record
class RollOn:
    """Roll on a table, and play the event in that row."""

    tag: ClassVar[str] = "roll_on"
    table: TableId


@record
class Search:
    """A `keyword` makes it a mystery, whose `success` waits until the mystery is solved.

    In town the town's own event takes the place of `failure`.
    """

    tag: ClassVar[str] = "search"
    difficulty: Count
    """The total to reach. In a dungeon, depth adds to it."""
    keyword: str | None = None
    """It names the town where the mystery can be solved."""
    success: "tuple[Effect, ...]" = ()
    failure: "tuple[Effect, ...]" = ()
    compulsory: bool = False
    """Whether a party in a dungeon has to try."""


@record
class Fight:
    """A battle with one of each of `monsters`, and with `rolled` packs from the monster table."""

    tag: ClassVar[str] = "fight"
    monsters: tuple[MonsterId, ...] = ()
    rolled: Annotated[int, Between(0, 10)] = 0
    """How many packs come from the monster table."""
    fighters: Literal["party", "everyone", "volunteers", "searchers", "searchers_first", "pair"] = (
        "party"
    )
    """Who takes part. `party` leaves out those in Netslum; `searchers_first` lets others join.

    `volunteers` makes it a request, which its PC can decline, and each other PC can help with.
    """
    can_escape: bool = True
    """Whether the party may run."""
    can_avoid: bool = True
    """Whether a Golden Grunty can spare the party this battle."""
    data_bug: bool = False
    """Whether each pack is one Data Bug."""
    specials: tuple[SpecialId, ...] = ()
    """Special skills that every monster gains."""
    prize: "tuple[Effect, ...]" = ()
    """What follows a win, besides the usual reward."""
    prize_for: Literal["owner", "most_damage"] = "owner"
    """The PC whose event it is, or the one who dealt the most damage."""


@record
class Gain:
    """A PC gets an item."""

    tag: ClassVar[str] = "gain"
    item: ItemId


@record
class Prize:
    """One of these rare items (any, if none is named), or else a change of role."""

    tag: ClassVar[str] = "prize"
    rare_items: tuple[RareId, ...] = ()
    role: RoleId | None = None


@record
class Befriend:
    """A change in the friendship between all PCs."""

    tag: ClassVar[str] = "befriend"
    amount: Signed


@record
class Hurt:
    """Damage to each searcher, unless one of them has that role or rare item."""

    tag: ClassVar[str] = "hurt"
    amount: Positive
    unless_role: RoleId | None = None
    """The role that keeps all of them safe."""
    unless_item: RareId | None = None
    """The rare item that keeps all of them safe."""


@record
class Feed:
    """Each living PC of that role regains HP."""

    tag: ClassVar[str] = "feed"
    role: RoleId
    hp: Positive


@record
class Recast:
    """One searcher takes this role."""

    tag: ClassVar[str] = "recast"
    role: RoleId


@record
class Lengthen:
    """The dungeon gains a die's worth of rooms."""

    tag: ClassVar[str] = "lengthen"
    sides: Annotated[int, Between(1, 100)] = 6
    """The size of that die."""


@record
class TakeQuest:
    """The PC whose event it is may take on a quest."""

    tag: ClassVar[str] = "take_quest"
    quest: QuestId


SceneName = Literal[
    "thief", "strand", "quarrel", "hint_of_love", "trade", "lost_in_netslum", "solve",
    "shared_secret", "answer_below", "another_town", "exchange", "rest", "confessions",
    "other_party",
]  # fmt: skip


@record
class Scene:
    """One of the book's one-off scenes."""

    tag: ClassVar[str] = "scene"
    name: SceneName


@record
class Special:
    """A variant's `function(state, turn)`. Unlike a `one_off`, it is not settled afterwards."""

    tag: ClassVar[str] = "special"
    effect: OneOffId
    """Its key in the variant's `effects`."""


Effect = (
    RollOn | Search | Fight | Gain | Prize | Befriend | Hurt | Feed | Recast | Lengthen
    | TakeQuest | Scene | Special | OneOff
)  # fmt: skip
