"""Rule text and hints, built from the tables in force."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeVar

from tabletop import Table, Term
from tabletop.hexcrawl.actions import Action, Depart, Elect
from tabletop.hexcrawl.rules import PersonalEvent, Rules
from tabletop.hexcrawl.state import State
from tabletop.wording import counted, percent

T = TypeVar("T")


def _chances(table: Table[T]) -> dict[T, Fraction]:
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for (_, value), chance in zip(table.rows, table.odds().values(), strict=True):
        chances[value] += chance
    return chances


def _shares(table: Table[T]) -> str:
    return ", ".join(f"{value} {percent(chance)}" for value, chance in _chances(table).items())


def _checks(strong: bool, rules: Rules) -> int:
    return rules.strong_checks if strong else rules.checks


def _eventful(strong: bool, rules: Rules) -> str:
    chance = 1 - _chances(rules.check)["nothing"] ** _checks(strong, rules)
    return f"{percent(chance)} eventful"


def describe(state: State, action: Action, rules: Rules) -> str:
    if isinstance(action, Depart):
        factions = _chances(rules.regions[action.region].factions)
        likeliest = [name for name, chance in factions.items() if chance == max(factions.values())]
        favoured = " or ".join(likeliest) if len(likeliest) < 3 else "no one"
        return f"{_eventful(state.strong_signature, rules)}; factions lean to {favoured}"
    if isinstance(action, Elect):
        is_sensitive = any(pc.sensitive for pc in state.setup.party if pc.name == action.name)
        return "is sensitive" if is_sensitive else "is not sensitive"
    checks = _checks(action.strong, rules)
    return f"{counted(checks, 'check')} a hex: {_eventful(action.strong, rules)}"


def glossary(rules: Rules) -> Iterator[Term]:
    for id, region in rules.regions.items():
        yield Term(
            "regions", id, region.name, f"A region. Its factions: {_shares(region.factions)}."
        )
    for id, event in rules.personal_events.items():
        yield Term("personal_events", id, id.replace("_", " ").title(), _event(event, rules))
    actions = {
        "depart": "Leave a hex of that region, with an encounter check. Enter repeats the last.",
        "elect": "Choose the PC whom a personal event befalls, before it is rolled.",
        "signature": (
            f"Set the party's psychic signature. Checks a hex: {rules.checks} if faint, "
            f"{rules.strong_checks} if strong."
        ),
    }
    yield from (Term("actions", verb, verb, text) for verb, text in actions.items())
    yield from (Term("terms", name.lower(), name, text) for name, text in _words(rules).items())


def _reach(rules: Rules) -> str:
    if rules.options.only_subject_senses:
        return "its subject, if sensitive"
    return "every sensitive in the party"


def _event(event: PersonalEvent, rules: Rules) -> str:
    facts = [f'A personal event: "{event.text}"']
    if event.sensitives_only:
        facts.append(f"It reaches {_reach(rules)}, and nobody else.")
    if event.premonition:
        facts.append(f"It fixes the kind of the next encounter: {_shares(rules.premonition)}.")
    if event.one_off:
        facts.append(f"It sets off the house effect {event.one_off}.")
    return " ".join(facts)


def _words(rules: Rules) -> dict[str, str]:
    timings = (
        f"{span}: {t.text.replace('{miles}', t.miles or '')}" for span, t in rules.timing.rows
    )
    lifeless = f" There is none for {' or '.join(rules.lifeless)}." if rules.lifeless else ""
    befalls = "each PC" if rules.options.personal_roll_each else "the PC whom you elect"

    def rows(table: Table[str]) -> str:
        return f"{table.dice}. " + "; ".join(f"{span}: {value}" for span, value in table.rows) + "."

    return {
        "Goal": (
            "Travel to the end of the journey, hex by hex. The dice say what you meet, and you "
            "tell what comes of it. The book has no way to win or lose."
        ),
        "Check": f"Rolled on leaving a hex: {_shares(rules.check)}.",
        "Eventful": "At least one check brings an encounter or a personal event.",
        "Chance": f"A chance encounter: {_shares(rules.chance)}.",
        "Terrain": f"A terrain encounter: {_shares(rules.terrain)}.",
        "Faction": "A meeting with one of the factions, whose shares differ by region.",
        "Personal": f"An event that befalls {befalls}. See `personal_events`.",
        "Sensitive": f"A psychic PC. An event for sensitives reaches {_reach(rules)}.",
        "Reaction": f"How what you meet behaves, on {rows(rules.reaction)}{lifeless}",
        "Distance": f"How many metres off it is, on {rows(rules.distance)}",
        "Timing": f"Where on the way it is met, on {rules.timing.dice}. {'; '.join(timings)}.",
        "Surprise": f"Who is caught unaware, on {rows(rules.surprise)}{lifeless}",
        "Omen": "An encounter beyond the setup's `sight_metres`, of which you have only a sign.",
    }
