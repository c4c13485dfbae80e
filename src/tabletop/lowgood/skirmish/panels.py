"""The fighters in their order, with the scores and possessions of those who have them."""

from collections.abc import Iterator

from tabletop.lowgood import art
from tabletop.lowgood.d20 import panels as d20
from tabletop.lowgood.skirmish import characters
from tabletop.lowgood.skirmish.rules import Rules
from tabletop.lowgood.skirmish.state import State
from tabletop.panels import Panel


def panels(state: State, rules: Rules) -> Iterator[Panel]:
    fight = state.fight
    for fighter in fight.fighters:
        if not (own := state.sheets.get(fighter.name)):
            yield d20.sheet(fighter, fight, art.emblem(fighter.name, art.SWORD))
            continue
        rank = f"{own.level} HD" if own.die else f"level {own.level}"
        about = ", ".join([rank, *[each.name for each in characters.backgrounds(own, rules)]])
        known = [
            (each, own.scores[id]) for id, each in rules.attributes.items() if id in own.scores
        ]
        lists = {
            "Scores": [f"{each.name} {score}" for each, score in known],
            "Has": own.possessions,
        }
        emblem = art.emblem(fighter.name, art.MONSTER if own.die else art.SWORD)
        yield d20.sheet(fighter, fight, emblem, about, lists=lists)
