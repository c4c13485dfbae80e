"""The chance and the stakes of each action in a skirmish, and why one is refused."""

import re
from fractions import Fraction
from textwrap import shorten

from tabletop.dice import parse
from tabletop.lowgood.d20 import hints, reading
from tabletop.lowgood.d20.actions import Action, Attack, Cast, Deed, Try
from tabletop.lowgood.d20.attacks import Blow
from tabletop.lowgood.d20.one_offs import is_coded
from tabletop.lowgood.d20.state import Terms
from tabletop.lowgood.skirmish import characters
from tabletop.lowgood.skirmish.rules import Rules
from tabletop.lowgood.skirmish.state import Sheet, State
from tabletop.wording import percent

_MAX_PIPS = 300


def describe(state: State, action: Action, rules: Rules) -> str:
    return hints.describe(state, action, rules, _outlook)


def _outlook(state: State, deed: Deed, terms: Terms, rules: Rules) -> hints.Outlook:
    fight, fighter = state.fight, state.fight.fighter
    if isinstance(deed, Attack):
        return hints.of_blow(Blow(fighter, fight.named(deed.target), fighter.damage, terms))
    if isinstance(deed, Cast):
        return None, ""
    sheet = state.sheets[fighter.name]
    id = characters.testable(sheet.faction, sheet.character_class, rules)[deed.what]
    if id in sheet.scores:
        chance: Fraction | None = hints.chance_on(terms, sheet.scores[id])
        need = f"needs {sheet.scores[id] - terms.modifier}"
    else:
        chance, need = _before_its_score(sheet, id, terms, rules), "score not yet rolled"
    parts = [need if chance is None else f"{need}: {percent(chance)}"]
    if failure := rules.attributes[id].failure:
        parts.append("or: " + shorten(re.split("[:,.]", failure)[0], 36, placeholder="…"))
    elif not (is_coded(deed.what, rules.skills) or rules.attributes[id].one_off):
        parts.append(hints.story_only(fight))
    return chance, "; ".join(parts)


def _before_its_score(sheet: Sheet, id: str, terms: Terms, rules: Rules) -> Fraction | None:
    """A monster's chance, over all the scores that it could roll."""
    count = characters.dice_for(sheet, id, rules)
    if not sheet.die or count * sheet.die > _MAX_PIPS:
        return None
    rolls = parse(f"{count}d{sheet.die}").odds().items()
    scores = [(characters.score_from(int(rolled), rules), share) for rolled, share in rolls]
    return sum((share * hints.chance_on(terms, score) for score, share in scores), Fraction())


def objection(state: State, action: Action, rules: Rules) -> str | None:
    if reason := reading.objection(state.fight, action):
        return reason
    name = state.fight.fighter.name
    if not isinstance(action, Try):
        return "a skirmish has only `attack`, `try` and `wait`"
    if not (sheet := state.sheets.get(name)):
        return f"{name} has no attributes to test"
    known = characters.testable(sheet.faction, sheet.character_class, rules)
    return reading.objection_to_a_test(state.fight, action, known, rules.skills)
