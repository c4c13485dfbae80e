"""The chance and the stakes of each action in a fight."""

from collections.abc import Callable
from fractions import Fraction
from math import floor
from typing import TypeVar

from tabletop.lowgood import amounts
from tabletop.lowgood.attributes import chance_to_pass
from tabletop.lowgood.d20 import rounds
from tabletop.lowgood.d20.actions import Action, Deed, Rule
from tabletop.lowgood.d20.attacks import Blow
from tabletop.lowgood.d20.state import Fight, S, Terms
from tabletop.stats import total
from tabletop.wording import percent

R = TypeVar("R")
Outlook = tuple[Fraction | None, str]
"""A deed's chance, if it can be known, and its whole hint."""


def chance_on(terms: Terms, needed: int) -> Fraction:
    return chance_to_pass(needed, modifier=terms.modifier, extra_dice=terms.extra_dice)


def of_blow(blow: Blow) -> Outlook:
    bonus, hp = total(blow.bonus), blow.target.hp.value
    hit = chance_on(blow.terms, blow.target.ac - blow.attacker.to_hit - bonus)
    dealt = amounts.odds(blow.damage).map(lambda rolled: (floor(rolled) + bonus) * blow.times)
    damage = f"{blow.damage}{bonus:+}" if bonus else blow.damage
    damage = f"{blow.times}×({damage})" if blow.times != 1 else damage
    kill = hit * dealt.at_least(hp)
    hint = f"HP {blow.target.hp}: {percent(hit)} to hit for {damage}"
    return hit, hint + (f"; {percent(kill)} kills" if kill else "")


def story_only(fight: Fight) -> str:
    return "the referee says what it does" if fight.refereed else "story only"


def describe(
    state: S, action: Action, rules: R, outlook: Callable[[S, Deed, Terms, R], Outlook]
) -> str:
    fight, ruling = state.fight, state.fight.ruling
    if isinstance(action, Deed):
        return outlook(state, action, Terms(), rules)[1]
    if not isinstance(action, Rule):
        return "passes the turn"
    if ruling and ruling.deed and action.verb != "forbid":
        if action.verb == "roll":
            return outlook(state, ruling.deed, ruling.terms, rules)[1]
        chance, _ = outlook(state, ruling.deed, rounds.shifted(ruling.terms, action), rules)
        typed = f"or type an amount: {action.verb} 2"
        return typed if chance is None else f"makes it {percent(chance)}; {typed}"
    match action.verb:
        case "forbid":
            return f"{fight.fighter.name} chooses again, at no cost"
        case "harm" | "heal":
            return f"HP {fight.named(action.subject).hp}; you may add `by 3` or `by 2d6`"
        case "by":
            odds = amounts.odds(action.subject)
            return f"{float(odds.mean):g} HP" + (" on average" if len(odds) > 1 else "")
        case "remove":
            return "leaves the fight alive"
        case "level":
            return "gains a level"
    return "ends the turn"
