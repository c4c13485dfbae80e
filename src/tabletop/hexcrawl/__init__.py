"""A hexcrawl's encounters: as functions for your own game, and as a journey to play."""

from tabletop import Game, Ruleset, keeping_rules
from tabletop.hexcrawl import (
    actions,
    bots,
    events,
    glossary,
    journey,
    measures,
    procedures,
    rules,
    setups,
    state,
    view,
)
from tabletop.hexcrawl.actions import Action
from tabletop.hexcrawl.content import BOOK
from tabletop.hexcrawl.encounters import Trigger, Turn, leave_hex
from tabletop.hexcrawl.events import Event
from tabletop.hexcrawl.invariants import INVARIANTS
from tabletop.hexcrawl.rules import Rules
from tabletop.hexcrawl.state import PC, Scene, Setup, State

__all__ = [
    "PC",
    "RULESET",
    "Action",
    "Event",
    "Rules",
    "Scene",
    "Setup",
    "State",
    "Trigger",
    "Turn",
    "actions",
    "events",
    "game",
    "leave_hex",
    "legal_actions",
    "outcome",
    "procedures",
    "rules",
    "start",
    "state",
    "step",
    "turn",
]

RULESET: Ruleset[State, Action, Rules] = Ruleset(
    name="hexcrawl",
    title="Hexcrawl",
    summary="Encounters on a journey from hex to hex.",
    version=2,
    upgrades={1: keeping_rules({"lifeless": [], "options": {"only_subject_senses": True}})},
    rules=BOOK,
    state=State,
    setup=Setup(),
    start=journey.start,
    legal_actions=journey.legal_actions,
    step=journey.step,
    outcome=journey.outcome,
    settle=journey.settle,
    turn_is_open=journey.turn_is_open,
    prompt=journey.prompt,
    every_action=journey.every_action,
    possible_actions=journey.possible_actions,
    panels=view.panels,
    glossary=glossary.glossary,
    describe=glossary.describe,
    objection=journey.objection,
    read_action=journey.read_action,
    check_rules=rules.check_rules,
    check_setup=setups.check_setup,
    check_state=setups.check_state,
    read_setup_file=setups.read_setup_file,
    measures=measures.MEASURES,
    tallies=measures.TALLIES,
    bots={"basic": bots.basic, "careful": bots.careful},
    invariants=INVARIANTS,
    procedures=procedures,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
turn = game().turn
