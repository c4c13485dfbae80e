"""The encounter tables and their options. The numbers and labels are the book's."""

from collections.abc import Iterator
from typing import Annotated, Literal

from attrs import field

from tabletop import FrozenMap, Table, record
from tabletop.dice import DiceError
from tabletop.dice.expression import parse_stored
from tabletop.schema import Between, IdOf

__all__ = ["Options", "PersonalEvent", "Region", "Rules", "Timing"]

Category = Literal["chance", "terrain", "faction", "personal"]
RegionId = Annotated[str, IdOf("regions")]
PersonalId = Annotated[str, IdOf("personal_events")]
EffectId = Annotated[str, IdOf("effects")]
CheckCount = Annotated[int, Between(0, 20)]


@record
class Region:
    """A part of the map."""

    name: str
    factions: Table[str]
    """Who a faction encounter is with here."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class PersonalEvent:
    """Something that befalls one PC."""

    text: str
    sensitives_only: bool = False
    """It reaches the party's sensitives, and nobody else."""
    premonition: bool = False
    """It foretells the category of the next encounter."""
    one_off: EffectId | None = field(default=None, kw_only=True)
    """A variant's effect that runs once the scene is rolled, unless the event was lost."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """Free labels, for house rules to read."""


@record
class Timing:
    """When it happens. Any `miles` are dice, and take the place of `{miles}` in the text."""

    text: str
    miles: str | None = None
    """In dice notation."""


@record
class Options:
    """The other readings of the book. All are off unless a variant turns them on."""

    personal_on_d6: bool = False
    """Personal events take a d6, so the seventh never comes."""
    one_context_roll: bool = False
    """One roll serves all four columns of the context."""
    personal_roll_each: bool = False
    """Each PC has a personal event, and nobody is elected."""
    only_subject_senses: bool = field(default=False, kw_only=True)
    """An event for sensitives reaches its subject at most, and not every sensitive."""


@record(repr=False)
class Rules:
    """Every number and table."""

    options: Options
    check: Table[Literal["nothing"] | Category]
    """The encounter check, on leaving a hex."""
    chance: Table[str]
    """The kinds of chance encounter."""
    terrain: Table[str]
    """The kinds of terrain encounter."""
    regions: FrozenMap[RegionId, Region]
    personal: Table[PersonalId]
    """Which personal event it is."""
    personal_events: FrozenMap[PersonalId, PersonalEvent]
    premonition: Table[Category]
    """The category that a premonition foretells."""
    reaction: Table[str]
    """How what is met behaves."""
    distance: Table[str]
    """Metres, in dice notation."""
    timing: Table[Timing]
    """Where on the way it is met."""
    surprise: Table[str]
    """Who is caught unaware."""
    checks: CheckCount = field(default=1, kw_only=True)
    """The encounter checks on leaving a hex."""
    strong_checks: CheckCount = field(default=2, kw_only=True)
    """The checks, in place of those, with a strong psychic signature."""
    lifeless: tuple[str, ...] = field(default=("terrain", "Wreckage"), kw_only=True)
    """The categories and labels of encounter that have no reaction or surprise."""

    def __repr__(self) -> str:
        return "<rules of hexcrawl>"


def check_rules(rules: Rules) -> Iterator[str]:
    if not rules.regions:
        yield "rules.regions: There must be at least one."
    if rules.options.personal_on_d6 and not all(map(rules.personal.covers, range(1, 7))):
        yield "rules.personal: With personal_on_d6, it needs rows for 1 to 6."
    columns = (rules.reaction, rules.distance, rules.timing, rules.surprise)
    if rules.options.one_context_roll and len({table.dice for table in columns}) > 1:
        yield "rules.options.one_context_roll: The four context tables must have the same dice."
    lengths = [(f"distance.{span}", dice) for span, dice in rules.distance.rows]
    lengths += [(f"timing.{span}.miles", row.miles) for span, row in rules.timing.rows if row.miles]
    for path, dice in lengths:
        try:
            if min(parse_stored(dice).odds()) < 0:
                yield f"rules.{path}: {dice!r} can be negative."
        except DiceError as error:
            yield f"rules.{path}: {error.reason}"
