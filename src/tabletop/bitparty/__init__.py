"""Bitparty, a roll-and-write for one to six: cross the forest, mend the bridge, kill the bear."""

from tabletop import Game, Ruleset
from tabletop.bitparty import (
    actions,
    bots,
    checks,
    duel,
    events,
    generator,
    glossary,
    hints,
    invariants,
    measures,
    objections,
    possible,
    procedures,
    prompts,
    rounds,
    rules,
    settling,
    setups,
    sheet,
    spellings,
    state,
    view,
)
from tabletop.bitparty.actions import Action
from tabletop.bitparty.combat import Blow
from tabletop.bitparty.events import Event
from tabletop.bitparty.kills import hurt_enemy
from tabletop.bitparty.movement import enemies_in_range, is_free, moves_left
from tabletop.bitparty.rules import Rules
from tabletop.bitparty.setups import Player, Setup, party_after
from tabletop.bitparty.sheet import Turn
from tabletop.bitparty.state import Duel, Hero, State, Trigger
from tabletop.bitparty.trackers import winners

__all__ = [
    "RULESET",
    "Action",
    "Blow",
    "Duel",
    "Event",
    "Hero",
    "Player",
    "Rules",
    "Setup",
    "State",
    "Trigger",
    "Turn",
    "actions",
    "duel",
    "enemies_in_range",
    "events",
    "forest",
    "game",
    "hurt_enemy",
    "is_free",
    "legal_actions",
    "moves_left",
    "outcome",
    "party_after",
    "procedures",
    "rules",
    "sheet",
    "start",
    "state",
    "step",
    "winners",
]

RULESET: Ruleset[State, Action, Rules] = Ruleset(
    name="bitparty",
    title="Bitparty",
    summary="A roll-and-write for one to six: kill the bear.",
    version=duel.RULESET.version,
    upgrades=duel.RULESET.upgrades,
    rules=duel.RULESET.rules,
    state=State,
    setup=Setup(),
    start=setups.start,
    legal_actions=rounds.legal_actions,
    possible_actions=possible.in_the_game,
    step=rounds.step,
    outcome=rounds.outcome,
    settle=settling.settle,
    turn_is_open=settling.turn_is_open,
    actor=rounds.actor,
    seats=rounds.seats,
    prompt=prompts.prompt,
    panels=view.panels,
    glossary=glossary.glossary,
    describe=hints.describe,
    objection=objections.objection,
    out_of_reach=objections.out_of_reach,
    read_action=spellings.read_action,
    check_rules=duel.RULESET.check_rules,
    check_setup=setups.check_setup,
    check_state=checks.check_state,
    read_setup_file=setups.read_setup_file,
    measures=measures.IN_THE_GAME,
    tallies=measures.TALLIES_IN_THE_GAME,
    bots=bots.IN_THE_GAME,
    invariants=invariants.IN_THE_GAME,
    procedures=duel.RULESET.procedures,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()


def forest(game: Game[State, Action, Rules], seed: int) -> str:
    """The map that `map_seed` gives under this game's rules, as text to edit."""
    return generator.generate(seed, game.rules)
