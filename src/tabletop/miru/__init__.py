"""MIRU, a solo hex crawl by Hinokodo: explore, survive, and kill the God."""

from collections.abc import Iterator

from tabletop import Game, Ruleset, Term
from tabletop.miru import (
    actions,
    bots,
    checks,
    day,
    effects,
    events,
    fight,
    hints,
    invariants,
    measures,
    objections,
    panels,
    procedures,
    prompts,
    rules,
    spelling,
    state,
)
from tabletop.miru.actions import Action, FightAction
from tabletop.miru.combat import Blow
from tabletop.miru.day import Setup
from tabletop.miru.events import Event
from tabletop.miru.journal import journal
from tabletop.miru.one_offs import Trigger
from tabletop.miru.rules import Enemy, Rules
from tabletop.miru.sheet import Turn
from tabletop.miru.state import Fight, Hero, State

__all__ = [
    "RULESET",
    "Action",
    "Blow",
    "Enemy",
    "Event",
    "Fight",
    "FightAction",
    "Hero",
    "Rules",
    "Setup",
    "State",
    "Trigger",
    "Turn",
    "actions",
    "effects",
    "events",
    "fight",
    "game",
    "legal_actions",
    "outcome",
    "procedures",
    "rules",
    "start",
    "state",
    "step",
]


def _glossary(rules: Rules) -> Iterator[Term]:
    from tabletop.miru import glossary

    return glossary.of_the_game(rules)


RULESET: Ruleset[State, Action, Rules] = Ruleset(
    name="miru",
    title="MIRU",
    summary="A solo hex crawl: explore, survive, kill the God.",
    version=fight.RULESET.version,
    upgrades=fight.RULESET.upgrades,
    rules=fight.RULESET.rules,
    state=State,
    setup=Setup(),
    start=day.start,
    legal_actions=day.AGENDA.legal_actions,
    step=day.step,
    outcome=day.outcome,
    settle=day.settle,
    turn_is_open=day.turn_is_open,
    prompt=prompts.prompt,
    panels=panels.panels,
    concerns=panels.concerns,
    glossary=_glossary,
    describe=hints.describe,
    objection=objections.objection,
    out_of_reach=objections.out_of_reach,
    every_action=spelling.every_action,
    possible_actions=spelling.possible_actions,
    read_action=spelling.read_action,
    journal=journal,
    fight=fight.within,
    check_rules=fight.RULESET.check_rules,
    check_setup=day.check_setup,
    check_state=checks.check_state,
    measures=measures.OF_THE_GAME,
    tallies=measures.TALLIES_OF_THE_GAME,
    bots=bots.IN_THE_GAME,
    invariants=invariants.IN_THE_GAME,
    procedures=fight.RULESET.procedures,
    effects=fight.RULESET.effects,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
