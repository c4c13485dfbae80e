"""The expanded low-is-good game: twelve attributes, and fights of any number a side."""

from tabletop import Game, Ruleset, keeping_rules
from tabletop.lowgood.d20 import actions, bots, events, measures, rounds
from tabletop.lowgood.d20.actions import Action
from tabletop.lowgood.d20.attacks import Blow
from tabletop.lowgood.d20.one_offs import Use
from tabletop.lowgood.d20.state import Fight, Fighter, Terms
from tabletop.lowgood.lazy import lazy
from tabletop.lowgood.skirmish import (
    combat,
    invariants,
    procedures,
    rules,
    setups,
)
from tabletop.lowgood.skirmish.characters import Turn, attempt, roll_character
from tabletop.lowgood.skirmish.combat import attack, level_up
from tabletop.lowgood.skirmish.rules import Rules
from tabletop.lowgood.skirmish.setups import Entity, Setup, enlist, survivors
from tabletop.lowgood.skirmish.state import Sheet, State

__all__ = [
    "RULESET",
    "Action",
    "Blow",
    "Entity",
    "Fight",
    "Fighter",
    "Rules",
    "Setup",
    "Sheet",
    "State",
    "Terms",
    "Turn",
    "Use",
    "actions",
    "attack",
    "attempt",
    "enlist",
    "events",
    "game",
    "legal_actions",
    "level_up",
    "outcome",
    "procedures",
    "roll_character",
    "rules",
    "start",
    "step",
    "survivors",
]

RULESET: Ruleset[State, Action, Rules] = Ruleset(
    name="lowgood.skirmish",
    title="Low-is-good skirmish",
    summary="A d20 fight of two sides, with low-is-good tests.",
    version=2,
    upgrades={1: keeping_rules({"revision": 1})},
    rules=Rules(),
    state=State,
    setup=Setup(),
    start=setups.start,
    legal_actions=combat.SYSTEM.legal_actions,
    possible_actions=lazy("skirmish.possible.possible_actions"),
    step=combat.SYSTEM.step,
    settle=combat.SYSTEM.settle,
    turn_is_open=rounds.turn_is_open,
    outcome=rounds.outcome,
    actor=rounds.actor,
    seats=rounds.seats,
    opposed=rounds.opposed,
    opponents=rounds.opponents,
    prompt=rounds.prompt,
    panels=lazy("skirmish.panels.panels"),
    glossary=lazy("skirmish.glossary.terms"),
    describe=lazy("skirmish.hints.describe"),
    objection=lazy("skirmish.hints.objection"),
    read_action=lazy("d20.reading.read_action"),
    check_rules=rules.check_rules,
    check_setup=setups.check_setup,
    check_state=setups.check_state,
    measures=measures.MEASURES,
    tallies=measures.TALLIES,
    bots={"basic": bots.basic},
    invariants=invariants.INVARIANTS,
    procedures=procedures,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
