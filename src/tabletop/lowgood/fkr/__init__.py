"""Light fantasy rules: four classes, a perk for the best score, and a party's fight."""

from tabletop import Game, Ruleset, keeping_rules
from tabletop.lowgood.d20 import actions, events, measures, rounds
from tabletop.lowgood.d20.actions import Action
from tabletop.lowgood.d20.attacks import Blow
from tabletop.lowgood.d20.one_offs import Use
from tabletop.lowgood.d20.state import Fight, Fighter, Terms
from tabletop.lowgood.fkr import (
    bots,
    invariants,
    procedures,
    rules,
    setups,
)
from tabletop.lowgood.fkr.characters import (
    Turn,
    check,
    enlist,
    level_up,
    new_session,
    perk_choices,
    roll_character,
)
from tabletop.lowgood.fkr.combat import attack, with_character
from tabletop.lowgood.fkr.rules import Enemy, Rules
from tabletop.lowgood.fkr.setups import Setup, party_after
from tabletop.lowgood.fkr.spells import cast
from tabletop.lowgood.fkr.state import Character, State
from tabletop.lowgood.lazy import lazy

__all__ = [
    "RULESET",
    "Action",
    "Blow",
    "Character",
    "Enemy",
    "Fight",
    "Fighter",
    "Rules",
    "Setup",
    "State",
    "Terms",
    "Turn",
    "Use",
    "actions",
    "attack",
    "cast",
    "check",
    "enlist",
    "events",
    "game",
    "legal_actions",
    "level_up",
    "new_session",
    "outcome",
    "party_after",
    "perk_choices",
    "procedures",
    "roll_character",
    "rules",
    "start",
    "step",
    "with_character",
]

RULESET: Ruleset[State, Action, Rules] = Ruleset(
    name="lowgood.fkr",
    title="Light fantasy",
    summary="A party's fight, with thieves' skills and spells.",
    version=2,
    upgrades={1: keeping_rules({"revision": 1})},
    rules=Rules(),
    state=State,
    setup=Setup(),
    start=setups.start,
    legal_actions=setups.legal_actions,
    possible_actions=lazy("fkr.possible.possible_actions"),
    step=setups.step,
    settle=setups.settle,
    turn_is_open=setups.turn_is_open,
    outcome=rounds.outcome,
    actor=setups.actor,
    seats=setups.seats,
    opposed=rounds.opposed,
    opponents=rounds.opponents,
    prompt=setups.prompt,
    panels=lazy("fkr.panels.panels"),
    glossary=lazy("fkr.glossary.terms"),
    describe=lazy("fkr.hints.describe"),
    objection=lazy("fkr.hints.objection"),
    out_of_reach=lazy("fkr.hints.out_of_reach"),
    read_action=lazy("d20.reading.read_action"),
    check_rules=rules.check_rules,
    check_setup=setups.check_setup,
    check_state=setups.check_state,
    measures=measures.MEASURES,
    tallies=measures.TALLIES,
    bots={"basic": bots.basic, "careful": bots.careful},
    invariants=invariants.INVARIANTS,
    procedures=procedures,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
