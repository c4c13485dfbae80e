"""Who fights, and in what order."""

from collections.abc import Iterator
from typing import Annotated

from tabletop import FrozenMap, Gauge, InvalidValue, cached, record
from tabletop._internal.text import fold
from tabletop.lowgood import amounts
from tabletop.lowgood.d20 import checks
from tabletop.lowgood.d20.actions import Try
from tabletop.lowgood.d20.state import EffectId, Fight, Fighter, Side
from tabletop.lowgood.skirmish import characters, combat
from tabletop.lowgood.skirmish.characters import Turn
from tabletop.lowgood.skirmish.rules import AttributeId, Rules
from tabletop.lowgood.skirmish.state import ClassId, FactionId, Sheet, State
from tabletop.schema import Between, Count, Positive, Signed
from tabletop.setups import quote, suggest

Die = Annotated[int, Between(1, 1_000)]


@record(kw_only=True)
class Entity:
    """A monster has hit dice, `hd`, which give its HP and to-hit unless they are set.

    A character has `scores`, a faction or a class, or `character = true`. Anyone else has no
    attributes, and only attacks.
    """

    name: str
    ac: Signed
    """What an attack roll must reach to hit it."""
    damage: str
    """The dice that its hits deal, such as d8."""
    hp: Positive | None = None
    """Its full HP."""
    hp_left: Count | None = None
    """The HP that it starts with, if it is wounded."""
    to_hit: Signed | None = None
    """What it adds to its attack rolls."""
    count: Positive = 1
    """How many there are, numbered from 1."""
    hd: Die | None = None
    """A monster's hit dice."""
    hit_die: Die = 6
    """The sides of each hit die."""
    attribute_die: Die = 6
    """The sides of the dice for a monster's scores."""
    character: bool = False
    """Whether it has scores, even with no faction or class."""
    faction: FactionId | None = None
    character_class: ClassId | None = None
    level: Positive = 1
    scores: FrozenMap[AttributeId, Signed] = FrozenMap()
    """Those that are left out are rolled. Low is good."""
    usual_scores: FrozenMap[str, Signed] = FrozenMap()
    """Scores for one who would otherwise have none, which suit any rules.

    Each is held within their bounds, or dropped if they lack it. Others are rolled when tested.
    """
    possessions: tuple[str, ...] | None = None
    """In place of those of its faction and its class."""
    one_off: EffectId | None = None
    """A variant's effect, which runs after each of its hits."""
    tags: tuple[str, ...] = ()


def _usual(*scores: int) -> FrozenMap[str, int]:
    return FrozenMap(zip(Rules().attributes, scores, strict=True))


_GUARD = _usual(7, 13, 8, 12, 13, 11, 10, 8, 15, 11, 9, 12)
_SCOUT = _usual(13, 6, 12, 9, 10, 12, 13, 11, 8, 14, 12, 10)


@record(kw_only=True, cache_hash=True)
class Setup:
    """Those whom `order` names act first, and then the rest: side a before side b.

    With a `referee`, that seat can change each roll, and says what comes of a test.
    """

    a: tuple[Entity, ...] = (
        Entity(name="guard", hp=10, ac=14, to_hit=1, damage="d8", usual_scores=_GUARD),
        Entity(name="scout", hp=8, ac=12, to_hit=2, damage="d6", usual_scores=_SCOUT),
    )
    """The side whose win or loss the outcome is."""
    b: tuple[Entity, ...] = (Entity(name="wolf", hd=2, ac=12, damage="d6", count=2),)
    """The other side."""
    order: tuple[str, ...] = ()
    """The names of those who act first."""
    referee: bool = False
    """Whether there is a referee's seat."""


def check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    sides = {"a": setup.a, "b": setup.b}
    roster = {path: [(each.name, each.count) for each in side] for path, side in sides.items()}
    if faults := list(checks.roster_faults(roster)):
        yield from faults
        return
    for path, side in sides.items():
        for place, entity in enumerate(side, 1):
            yield from (f"{path}[{place}].{fault}" for fault in _entity_faults(entity, rules))
        if all(entity.hp_left == 0 for entity in side):
            yield f"{path}: Somebody must have HP left."
    everyone = (*setup.a, *setup.b)
    names = [n for e in everyone for n in (e.name, *checks.numbered(e.name, e.count))]
    known = set(map(fold, names)) if setup.order else set()
    for name in setup.order:
        if fold(name) not in known:
            yield f"order: {quote(name)} is not in the fight. {suggest(name, names)}"
            break


def _entity_faults(entity: Entity, rules: Rules) -> Iterator[str]:
    yield from amounts.dice_faults("damage", entity.damage)
    if not (entity.hp or entity.hd):
        yield "hp: Give hp, or hit dice as hd."
    if entity.hp_left is not None and entity.hp_left > (entity.hp or -1):
        yield "hp_left: It needs an hp that is no lower."
    for id, score in entity.scores.items():
        if not rules.lowest_score <= score <= rules.highest_score:
            bounds = f"{rules.lowest_score} and {rules.highest_score}"
            yield f"scores.{id}: {score} is not between {bounds}."


def enlist(entity: Entity, turn: Turn, side: Side = "a", name: str = "") -> Fighter:
    """One such entity, ready to fight. A monster's HP is rolled."""
    if faults := list(_entity_faults(entity, turn.rules)):
        raise InvalidValue(" ".join(faults))
    return _enlisted(entity, turn, side, name or entity.name)


def _enlisted(entity: Entity, turn: Turn, side: Side, name: str) -> Fighter:
    hd = entity.hd or 0
    hp = entity.hp or characters.monster_hp(hd, entity.hit_die, name, turn)
    to_hit = hd * turn.rules.to_hit_per_hit_die if entity.to_hit is None else entity.to_hit
    gauge = Gauge(hp if entity.hp_left is None else entity.hp_left, hp)
    return Fighter(
        name,
        side,
        hp=gauge,
        ac=entity.ac,
        to_hit=to_hit,
        damage=entity.damage,
        one_off=entity.one_off,
        tags=_tags(entity, turn.rules),
    )


def _tags(entity: Entity, rules: Rules) -> tuple[str, ...]:
    if not (entity.faction or entity.character_class):
        return tuple(entity.tags)
    faction = rules.factions.get(entity.faction or "")
    of_class = rules.classes.get(entity.character_class or "")
    tags = (*entity.tags, *(faction.tags if faction else ()), *(of_class.tags if of_class else ()))
    return tuple(dict.fromkeys(tags))


def _sheet(entity: Entity, name: str, turn: Turn) -> Sheet | None:
    if not (
        entity.hd or entity.character or entity.scores or entity.faction or entity.character_class
    ):
        if not entity.usual_scores:
            return None
        scores = _fitted(entity.usual_scores, turn.rules)
        return Sheet(scores, level=entity.level, possessions=entity.possessions or ())
    die, owned = entity.attribute_die if entity.hd else None, entity.possessions
    sheet = Sheet(
        scores=entity.scores,
        faction=entity.faction,
        character_class=entity.character_class,
        level=entity.hd or entity.level,
        possessions=owned or (),
        die=die,
    )
    if entity.hd:
        return sheet
    sheet = characters.equipped(sheet, turn.rules) if owned is None else sheet
    return characters.with_scores(sheet, list(turn.rules.attributes), name, turn)


@cached
def _fitted(usual: FrozenMap[str, int], rules: Rules) -> FrozenMap[str, int]:
    low, high = rules.lowest_score, rules.highest_score
    return FrozenMap({id: min(max(usual[id], low), high) for id in rules.attributes if id in usual})


def check_state(state: State, rules: Rules) -> Iterator[str]:
    if faults := list(checks.check_state(state, rules)):
        yield from faults
        return
    for name, sheet in state.sheets.items():
        if (sheet.die or 1) < 1:
            yield f"sheets: {quote(name)} has a die of {sheet.die} sides."
    deed = state.fight.ruling.deed if state.fight.ruling else None
    if isinstance(deed, Try):
        own = state.sheets.get(state.fight.fighter.name)
        if not own or deed.what not in characters.testable(own.faction, own.character_class, rules):
            yield f"fight.ruling: Its fighter has no {quote(deed.what)} to test."


def start(setup: Setup, turn: Turn) -> State:
    places = {fold(name): place for place, name in reversed(list(enumerate(setup.order)))}
    sides: dict[Side, tuple[Entity, ...]] = {"a": setup.a, "b": setup.b}
    ranked: list[tuple[int, int, Fighter]] = []
    sheets = {}
    for side, entities in sides.items():
        for entity in entities:
            for name in checks.numbered(entity.name, entity.count):
                last = len(setup.order)
                place = places.get(fold(name), places.get(fold(entity.name), last)) if places else 0
                ranked.append((place, len(ranked), _enlisted(entity, turn, side, name)))
                if sheet := _sheet(entity, name, turn):
                    sheets[name] = sheet
    fight = Fight(tuple(fighter for _, _, fighter in sorted(ranked)), refereed=setup.referee)
    return combat.SYSTEM.begun(combat.SYSTEM.in_order(State(fight, FrozenMap(sheets)), turn), turn)


def survivors(state: State, side: Side = "a") -> tuple[Entity, ...]:
    """The living of one side as they now are, for the setup of a further skirmish."""
    living = [each for each in state.fight.fighters if each.side == side and each.hp]
    return tuple(_as_entity(each, state.sheets.get(each.name)) for each in living)


def _as_entity(fighter: Fighter, sheet: Sheet | None) -> Entity:
    known = sheet or Sheet()
    return Entity(
        name=fighter.name,
        ac=fighter.ac,
        damage=fighter.damage,
        hp=fighter.hp.maximum,
        hp_left=fighter.hp.value,
        to_hit=fighter.to_hit,
        hd=known.level if known.die else None,
        attribute_die=known.die or 6,
        faction=known.faction,
        character_class=known.character_class,
        level=known.level,
        scores=known.scores,
        possessions=sheet.possessions if sheet else None,
        one_off=fighter.one_off,
        tags=fighter.tags,
    )
