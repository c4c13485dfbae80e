"""Mass combat: one roll of every unit decides a battle, for a dozen a side or for millions."""

from tabletop import Game, Ruleset, keeping_rules
from tabletop.lowgood.lazy import lazy
from tabletop.lowgood.mass import (
    actions,
    bots,
    events,
    forecasts,
    invariants,
    measures,
    procedures,
    reports,
    rounds,
    rules,
    secrets,
    setups,
)
from tabletop.lowgood.mass.actions import Action
from tabletop.lowgood.mass.armies import army_csv, parse_army, read_army, write_army
from tabletop.lowgood.mass.combat import Turn, battle
from tabletop.lowgood.mass.forecasts import Forecast, expected_casualties
from tabletop.lowgood.mass.reports import report
from tabletop.lowgood.mass.rules import Rules, Unit
from tabletop.lowgood.mass.setups import Setup
from tabletop.lowgood.mass.state import Battle, Side, State, Use

__all__ = [
    "RULESET",
    "Action",
    "Battle",
    "Forecast",
    "Rules",
    "Setup",
    "Side",
    "State",
    "Turn",
    "Unit",
    "Use",
    "actions",
    "army_csv",
    "battle",
    "events",
    "expected_casualties",
    "game",
    "legal_actions",
    "outcome",
    "parse_army",
    "procedures",
    "read_army",
    "report",
    "rules",
    "start",
    "step",
    "write_army",
]

RULESET: Ruleset[State, Action, Rules] = Ruleset(
    name="lowgood.mass",
    title="Mass combat",
    summary="Two armies of any size, and one roll of every unit.",
    version=2,
    upgrades={1: keeping_rules({"options": {"flight_stops": True}})},
    rules=Rules(),
    state=State,
    setup=Setup(),
    start=setups.start,
    legal_actions=rounds.legal_actions,
    possible_actions=setups.possible_actions,
    step=rounds.step,
    settle=rounds.settle,
    turn_is_open=rounds.turn_is_open,
    outcome=rounds.outcome,
    actor=rounds.actor,
    seats=rounds.seats,
    opposed=rounds.opposed,
    opponents=rounds.opponents,
    observe=secrets.observe,
    imagine=secrets.imagine,
    is_secret=secrets.is_secret,
    best_sees_all=True,
    prompt=rounds.prompt,
    panels=lazy("mass.panels.panels"),
    concerns=lazy("mass.panels.concerns"),
    glossary=lazy("mass.glossary.terms"),
    describe=lazy("mass.hints.describe"),
    objection=lazy("mass.hints.objection"),
    read_action=lazy("mass.hints.read_action"),
    journal=reports.journal,
    check_setup=setups.check_setup,
    read_setup_file=setups.read_setup_file,
    shortcut=forecasts.shortcut,
    measures=measures.MEASURES,
    tallies=measures.TALLIES,
    bots={"basic": bots.basic, "careful": bots.careful},
    invariants=invariants.INVARIANTS,
    procedures=procedures,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
