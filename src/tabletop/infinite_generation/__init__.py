""".hack//Infinite Generation: a party of one to five, from the Root Town to a dungeon's end."""

from attrs import evolve

from tabletop import Game, Ruleset
from tabletop.infinite_generation import (
    actions,
    battle,
    effects,
    events,
    glossary,
    measures,
    possible,
    procedures,
    rules,
    setups,
    state,
)
from tabletop.infinite_generation.actions import Action
from tabletop.infinite_generation.battlefield import Blow
from tabletop.infinite_generation.characters import Character, party_after
from tabletop.infinite_generation.events import Event
from tabletop.infinite_generation.one_offs import Use
from tabletop.infinite_generation.play import Position, Turn
from tabletop.infinite_generation.rules import Rules
from tabletop.infinite_generation.setups import Setup
from tabletop.infinite_generation.state import PC, Pack, State

__all__ = [
    "PC",
    "RULESET",
    "Action",
    "Blow",
    "Character",
    "Event",
    "Pack",
    "Position",
    "Rules",
    "Setup",
    "State",
    "Turn",
    "Use",
    "actions",
    "battle",
    "effects",
    "events",
    "game",
    "legal_actions",
    "outcome",
    "party_after",
    "procedures",
    "rules",
    "start",
    "state",
    "step",
]

RULESET: Ruleset[State, Action, Rules] = evolve(
    battle.RULESET,
    name="infinite_generation",
    title=".hack//Infinite Generation",
    summary="A party goes from the Root Town to a dungeon's end.",
    setup=Setup(),
    start=setups.start,
    possible_actions=possible.in_an_adventure,
    check_setup=setups.check_setup,
    fight=battle.alone,
    glossary=glossary.of_adventure,
    measures=measures.OF_AN_ADVENTURE,
    tallies=measures.TALLIES_OF_AN_ADVENTURE,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
