"""What a study reads from a finished journey, and counts along the way.

No measure reads `trail`: exact odds merge states that differ only there, and it forgets old hexes.
"""

from tabletop import Step
from tabletop.hexcrawl.rules import Rules
from tabletop.hexcrawl.state import Context, Encounter, State


def _encounters_in_the_last_hex(state: State) -> int:
    return len(state.scene.encounters)


def _hexes_travelled(state: State) -> int:
    return state.departed


def _party_left(state: State) -> int:
    return len(state.setup.party)


def _met(step: Step[State, Rules]) -> list[Encounter]:
    return [event for event in step.events if isinstance(event, Encounter)]


def _by_category(step: Step[State, Rules]) -> list[str]:
    return [encounter.category for encounter in _met(step)]


def _by_label(step: Step[State, Rules]) -> list[str]:
    return [encounter.label for encounter in _met(step)]


def _reactions(step: Step[State, Rules]) -> list[str]:
    return [each.reaction for each in step.events if isinstance(each, Context) and each.reaction]


MEASURES = {
    "encounters in the last hex": _encounters_in_the_last_hex,
    "hexes travelled": _hexes_travelled,
    "party left": _party_left,
}
TALLIES = {
    "encounters by category": _by_category,
    "encounters by label": _by_label,
    "reactions": _reactions,
}
