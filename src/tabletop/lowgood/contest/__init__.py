"""Actions outside mass combat: a skill is a die and a score, and the loser pays in HP."""

from tabletop import Game, Ruleset
from tabletop.lowgood.contest import (
    actions,
    bots,
    events,
    invariants,
    measures,
    procedures,
    rounds,
    rules,
    setups,
)
from tabletop.lowgood.contest.actions import Action
from tabletop.lowgood.contest.resolution import Turn, attempt, hurt, improve, oppose, ready, recover
from tabletop.lowgood.contest.rules import Rules, Skill
from tabletop.lowgood.contest.setups import Setup
from tabletop.lowgood.contest.state import Challenge, Entity, Pool, State, Use
from tabletop.lowgood.lazy import lazy

__all__ = [
    "RULESET",
    "Action",
    "Challenge",
    "Entity",
    "Pool",
    "Rules",
    "Setup",
    "Skill",
    "State",
    "Turn",
    "Use",
    "actions",
    "attempt",
    "events",
    "game",
    "hurt",
    "improve",
    "legal_actions",
    "oppose",
    "outcome",
    "procedures",
    "ready",
    "recover",
    "rules",
    "start",
    "step",
]

RULESET: Ruleset[State, Action, Rules] = Ruleset(
    name="lowgood.contest",
    title="Contest",
    summary="Skill against skill, until a pool of HP is empty.",
    rules=Rules(),
    state=State,
    setup=Setup(),
    start=setups.start,
    legal_actions=rounds.legal_actions,
    possible_actions=lazy("contest.possible.possible_actions"),
    step=rounds.step,
    settle=rounds.settle,
    turn_is_open=rounds.turn_is_open,
    outcome=rounds.outcome,
    actor=rounds.actor,
    seats=rounds.seats,
    opposed=rounds.opposed,
    opponents=rounds.opponents,
    prompt=rounds.prompt,
    panels=lazy("contest.panels.panels"),
    glossary=lazy("contest.glossary.terms"),
    describe=lazy("contest.hints.describe"),
    objection=lazy("contest.reading.objection"),
    read_action=lazy("contest.reading.read_action"),
    check_setup=setups.check_setup,
    check_state=setups.check_state,
    measures=measures.MEASURES,
    tallies=measures.TALLIES,
    bots={"basic": bots.basic},
    invariants=invariants.INVARIANTS,
    procedures=procedures,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
