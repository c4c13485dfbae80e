"""Leaving a hex: the check, what it leads to, and the context. None of it needs a game's state."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias, TypeVar

import tabletop
from tabletop import Table, UnknownName, evolve, procedure, record
from tabletop.dice.expression import parse_stored
from tabletop.hexcrawl.events import Foreseen, Uneventful
from tabletop.hexcrawl.rules import Category, Region, Rules
from tabletop.hexcrawl.state import PC, Context, Encounter, Scene, Setup
from tabletop.setups import find, quote, suggest
from tabletop.tables import TableSet

T = TypeVar("T")
Turn: TypeAlias = tabletop.Turn[Rules]

_BY_DEFAULT = Setup()


@record(kw_only=True)
class Trigger:
    """What set off the `one_off` of a personal event."""

    id: str
    """The event's id."""
    subject: PC
    region: Region
    setup: Setup


@procedure
def check_count(region: Region, strong_signature: bool, turn: Turn) -> int:
    """How many checks it takes to leave a hex."""
    return turn.rules.strong_checks if strong_signature else turn.rules.checks


@procedure
def region_check(region: Region, turn: Turn) -> Category | None:
    """One check in this region. The book's is the same everywhere."""
    return encounter_check(turn)


@procedure
def encounter_check(turn: Turn) -> Category | None:
    """The category of one check, if anything happens."""
    result = turn.rules.check.roll(turn, "the encounter check")
    return None if result == "nothing" else result


@procedure
def encounter(category: Category, region: str, tables: TableSet, turn: Turn) -> Encounter:
    """A chance, terrain or faction encounter, with its detail if there is a table for its label."""
    rules = turn.rules
    table = {"chance": rules.chance, "terrain": rules.terrain}.get(category)
    label = (table or _region(region, rules).factions).roll(turn, f"the {category}")
    name = next((name for name in table_names(label) if name in tables), None) if tables else None
    return Encounter(category, label, str(tables.roll(name, turn)) if name else "")


def table_names(label: str) -> tuple[str, ...]:
    return label, f"{label} Encounter", f"{label} Encounters"


def _region(name: str, rules: Rules) -> Region:
    if name in rules.regions:
        return rules.regions[name]
    known = {region.name: region for region in rules.regions.values()} | dict(rules.regions)
    if (found := find(name, known)) is None:
        raise UnknownName(f"There is no region {quote(name)}. {suggest(name, rules.regions)}")
    return known[found]


@procedure
def personal_event(subject: PC, turn: Turn) -> Encounter:
    """What befalls one PC. Its detail is empty if it is for sensitives, and they are not one."""
    table, purpose = turn.rules.personal, "a personal event"
    on_d6 = turn.rules.options.personal_on_d6
    id = table[turn.d6(purpose, subject.name)] if on_d6 else table.roll(turn, purpose, subject.name)
    event = turn.rules.personal_events[id]
    felt = subject.sensitive or not event.sensitives_only
    return Encounter("personal", id, event.text if felt else "", subject.name)


@procedure
def context(setup: Setup, turn: Turn) -> Context:
    """Reaction, distance, timing and surprise, with the dice in their cells rolled."""
    rules, modifiers = turn.rules, setup.modifiers
    shared = None
    if rules.options.one_context_roll:
        shared = int(parse_stored(rules.reaction.dice).total(turn, "the context"))

    def column(table: Table[T], purpose: str, modifier: int) -> T:
        if shared is None:
            return table.roll(turn, purpose, "", modifier)
        return table[min(max(shared + modifier, table.rows[0][0].low), table.rows[-1][0].high)]

    reaction = surprise = ""
    if "reaction" not in setup.skipped_columns:
        reaction = column(rules.reaction, "reaction", modifiers.reaction)
    distance = column(rules.distance, "distance", modifiers.distance)
    metres = int(parse_stored(distance).total(turn, "metres"))
    timing, miles = column(rules.timing, "timing", modifiers.timing), None
    if timing.miles:
        miles = int(parse_stored(timing.miles).total(turn, "miles"))
        miles = min(miles, setup.trip_miles or miles)
    when = timing.text.replace("{miles} miles", "1 mile") if miles == 1 else timing.text
    if "surprise" not in setup.skipped_columns:
        surprise = column(rules.surprise, "surprise", modifiers.surprise)
    omen = setup.sight_metres is not None and metres > setup.sight_metres
    return Context(reaction, metres, when.replace("{miles}", str(miles)), surprise, miles, omen)


@procedure
def scene_context(
    encounters: tuple[Encounter, ...], region: Region, setup: Setup, turn: Turn
) -> Context:
    """The context of these encounters. The book's is the same in every region."""
    return context_as_needed(encounters, setup, turn)


def context_as_needed(encounters: tuple[Encounter, ...], setup: Setup, turn: Turn) -> Context:
    """Terrain and things neither react nor surprise."""
    met, lifeless = [e for e in encounters if e.category != "personal"], turn.rules.lifeless
    if met and all(each.category in lifeless or each.label in lifeless for each in met):
        setup = evolve(setup, skipped_columns=("reaction", "surprise"))
    return context(setup, turn)


def with_fitting_context(scene: Scene, roll: Callable[[], Context], turn: Turn) -> Scene:
    """After a house rule, the scene has a context exactly when something is met."""
    if all(each.category == "personal" for each in scene.encounters):
        return evolve(scene, context=None)
    if scene.context is None:
        turn.emit(found := roll())
        return evolve(scene, context=found)
    return scene


def _one_off(effect: str, scene: Scene, trigger: Trigger, turn: Turn) -> Scene:
    after: Scene = turn.effects[effect](scene, trigger, turn)
    roll = partial(scene_context, after.encounters, trigger.region, trigger.setup, turn)
    return with_fitting_context(after, roll, turn)


def checks(
    region: Region, strong_signature: bool, premonition: Category | None, turn: Turn
) -> tuple[tuple[Category, ...], Category | None]:
    """What the checks bring, and the premonition if none of them used it."""
    categories = []
    for _ in range(check_count(region, strong_signature, turn)):
        if category := region_check(region, turn):
            if premonition:
                turn.emit(Foreseen(premonition, came_true=True))
            categories.append(premonition or category)
            premonition = None
    return tuple(categories), premonition


def _personal_events(
    subject: PC, party: tuple[PC, ...], turn: Turn
) -> Iterator[tuple[PC, Encounter]]:
    """Whoever its subject is, an event for sensitives reaches every one of them."""
    options = turn.rules.options
    for pc in party if options.personal_roll_each else (subject,):
        rolled = personal_event(pc, turn)
        event, others = turn.rules.personal_events.get(rolled.label), []
        if event and event.sensitives_only and not options.only_subject_senses:
            felt = evolve(rolled, detail=event.text)
            sensitives = [each for each in party if each.sensitive and each.name != pc.name]
            others = [(each, evolve(felt, subject=each.name)) for each in sensitives]
        if rolled.detail or not others:
            yield pc, rolled
        yield from others


def unfold(
    categories: Sequence[Category],
    region: str,
    setup: Setup,
    subject: PC,
    premonition: Category | None,
    turn: Turn,
) -> Scene:
    rules = turn.rules
    met: list[Encounter] = []
    one_offs: list[tuple[str, Trigger]] = []
    for category in categories:
        if category != "personal":
            met.append(encounter(category, region, setup.tables, turn))
            turn.emit(met[-1])
            continue
        for pc, befallen in _personal_events(subject, setup.party, turn):
            met.append(befallen)
            turn.emit(met[-1])
            event = rules.personal_events.get(met[-1].label)
            if not event or not met[-1].detail:
                continue
            if event.one_off:
                here = _region(region, rules)
                trigger = Trigger(id=met[-1].label, subject=pc, region=here, setup=setup)
                one_offs.append((event.one_off, trigger))
            if event.premonition:
                premonition = rules.premonition.roll(turn, "the premonition", pc.name)
                turn.emit(Foreseen(premonition, came_true=False))
    if not met:
        turn.emit(Uneventful())
    found = None
    if {*categories} - {"personal"}:
        turn.emit(found := scene_context(tuple(met), _region(region, rules), setup, turn))
    scene = Scene(tuple(met), found, premonition)
    for effect, trigger in one_offs:
        scene = _one_off(effect, scene, trigger, turn)
    return scene


def leave_hex(
    region: str,
    turn: Turn,
    *,
    setup: Setup = _BY_DEFAULT,
    premonition: Category | None = None,
    subject: PC | None = None,
) -> Scene:
    """All of it in one call. A personal event befalls `subject`, or else the first of the party."""
    here = _region(region, turn.rules)
    categories, premonition = checks(here, setup.strong_signature, premonition, turn)
    return unfold(categories, region, setup, subject or setup.party[0], premonition, turn)
