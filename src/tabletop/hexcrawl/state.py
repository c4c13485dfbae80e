"""A party's journey, and what it meets."""

from typing import Literal

from attrs import field

from tabletop import record
from tabletop.hexcrawl.rules import Category, RegionId
from tabletop.schema import Count, Positive, Signed
from tabletop.tables import TableSet

__all__ = ["PC", "Context", "ContextModifiers", "Encounter", "Pending", "Scene", "Setup", "State"]

TRAIL = 20
"""How many hexes the trail keeps."""


@record
class PC:
    """A member of the party."""

    name: str
    sensitive: bool = False
    """Whether they feel the events that are for sensitives only."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class ContextModifiers:
    """What is added to the roll for each column of the context."""

    reaction: Signed = 0
    distance: Signed = 0
    timing: Signed = 0
    surprise: Signed = 0


@record(kw_only=True, cache_hash=True)
class Setup:
    """`tables` holds the detail tables that the book lacks, each named for its label."""

    party: tuple[PC, ...] = (PC("Scout"), PC("Seer", sensitive=True))
    """The PCs, each with a name of their own."""
    hexes: Positive = 20
    """The length of the journey."""
    strong_signature: bool = False
    """Whether the party sets out with a strong psychic signature, which takes more checks."""
    trip_miles: Positive | None = None
    """The most miles that a timing can give."""
    sight_metres: Count | None = None
    """The distance beyond which an encounter is only an omen."""
    modifiers: ContextModifiers = ContextModifiers()
    skipped_columns: tuple[Literal["reaction", "surprise"], ...] = ()
    """The columns of the context that are not rolled, whatever is met."""
    tables: TableSet = TableSet()
    """The detail tables. In a TOML or JSON setup, the name of their file."""


@record
class Encounter:
    """`label` is the book's result, or a personal event's id; `detail` is what it comes to."""

    category: Category
    label: str
    detail: str = ""
    subject: str | None = None

    def __str__(self) -> str:
        if self.category == "personal":
            return f"{self.subject}: {self.detail or 'Only a sensitive would have heard it.'}"
        return f"{self.category.capitalize()} encounter: {self.label}. {self.detail}".rstrip()


@record
class Context:
    """`reaction` and `surprise` are empty where they do not apply."""

    reaction: str
    metres: int
    timing: str
    surprise: str
    miles: int | None = None
    omen: bool = False
    """It is too far off to be seen, so the party has only a sign of it."""

    def __str__(self) -> str:
        distance = f"{self.metres} m away"
        if self.omen:
            distance += ", known only by an omen"
        what = f"They are {self.reaction}," if self.reaction else "It is"
        return f"{what} {distance}, {self.timing}{self.surprise and '; '}{self.surprise}."


@record
class Scene:
    """All that comes of leaving one hex. `premonition` is the one to carry to the next."""

    encounters: tuple[Encounter, ...] = ()
    context: Context | None = None
    premonition: Category | None = None


@record
class Pending:
    """Checks that wait for the party to choose the subject of a personal event."""

    region: RegionId
    categories: tuple[Category, ...]


@record
class Stretch:
    """A hex that was left: its region's id, if it has one, and what came of it."""

    region: str
    encounters: tuple[Encounter, ...] = ()


@record
class State:
    setup: Setup
    strong_signature: bool
    departed: int = 0
    scene: Scene = Scene()
    pending: Pending | None = None
    lost: bool = field(default=False, kw_only=True)
    """A house rule has taken the last of the party. Settling sets this."""
    trail: tuple[Stretch, ...] = field(default=(), kw_only=True, eq=False, repr=False)
    """The last hexes left, for the picture. No rule reads it, so states are equal without it."""

    @property
    def over(self) -> bool:
        return self.lost or (self.departed >= self.setup.hexes and self.pending is None)
