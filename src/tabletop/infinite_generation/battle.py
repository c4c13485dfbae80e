"""`infinite_generation.battle`: one battle, on the whole game's rules and code."""

from collections.abc import Iterator
from typing import Any

from tabletop import Game, Ruleset, cached, evolve, keeping_rules, record
from tabletop._internal.text import slug
from tabletop.infinite_generation import (
    administrator,
    agenda,
    battlefield,
    bots,
    characters,
    combat,
    encounters,
    glossary,
    hints,
    invariants,
    measures,
    panels,
    possible,
    procedures,
    prompts,
    refusals,
    setups,
    spelling,
)
from tabletop.infinite_generation.actions import Action
from tabletop.infinite_generation.characters import DEFAULT_PARTY, Character
from tabletop.infinite_generation.checks import check_rules, check_state
from tabletop.infinite_generation.content import BOOK
from tabletop.infinite_generation.effects import MonsterId, SpecialId
from tabletop.infinite_generation.play import Play, Turn
from tabletop.infinite_generation.rules import Monster, PackSize, Rules
from tabletop.infinite_generation.state import Battle, State, Task

__all__ = ["RULESET", "Group", "Setup", "game", "legal_actions", "outcome", "start", "step"]

MAX_PACKS = 20


@record
class Group:
    """A pack of the book's monsters or your own."""

    monster: MonsterId | Monster
    count: PackSize | None = None
    """The size of the pack. Left out, it is rolled."""
    specials: tuple[SpecialId, ...] = ()
    """Special skills, besides the monster's own."""
    data_bug: bool = False
    """Whether it is one Data Bug."""


@record(kw_only=True, cache_hash=True)
class Setup:
    """Who fights what."""

    party: tuple[Character, ...] = DEFAULT_PARTY
    """The PCs, in seating order. Each needs a `card` or `hp`."""
    monsters: tuple[MonsterId | Group, ...] = ("sky_fish",)
    """The packs."""
    can_escape: bool = True
    """Whether the party may run."""


def _check_setup(setup: Setup, rules: Rules) -> Iterator[str]:
    yield from characters.faults(setup.party, rules)
    for seat, character in enumerate(setup.party, 1):
        if not (character.card or character.hp):
            yield f"party[{seat}]: Give a card, or hp."
    if not 1 <= len(setup.monsters) <= MAX_PACKS:
        yield f"monsters: There are from 1 to {MAX_PACKS} packs, not {len(setup.monsters)}."


@cached(most=16)
def _lined_up(setup: Setup, rules: Rules) -> tuple[State, list[tuple[str, Monster, Group]]]:
    packs = []
    for group in [Group(each) if isinstance(each, str) else each for each in setup.monsters]:
        own = group.monster
        id, monster = (own, rules.monsters[own]) if isinstance(own, str) else (slug(own.name), own)
        packs.append((id, battlefield.with_specials(monster, group.specials), group))
    can_escape = setup.can_escape or any(group.data_bug for _, _, group in packs)
    battle = Battle(can_escape=can_escape, can_avoid=setup.can_escape)
    tasks = Task(combat.READY), Task(encounters.AFTERMATH)
    return State(characters.seated(setup.party, rules), tasks, battle), packs


def _start(setup: Setup, turn: Turn) -> State:
    state, packs = _lined_up(setup, turn.rules)
    play = Play(state, turn)
    for id, monster, group in packs:
        battlefield.appear(play, id, monster, group.count, group.data_bug)
    return play.state()


def _possible_actions(setup: Setup, rules: Rules) -> Iterator[Action]:
    packs = [
        (monster, 1 if group.data_bug else group.count or possible.largest_pack(monster))
        for _, monster, group in _lined_up(setup, rules)[1]
    ]
    return possible.in_a_battle(setup.party, packs, rules)


def alone(state: State) -> tuple[Ruleset[Any, Any, Rules], State] | None:
    """An adventure's battle in progress, as a battle of its own."""
    stages = [due.stage for due in state.agenda]
    arriving = {administrator.ADMINISTER, *encounters.ARRIVING}
    if not state.battle or state.battle.result or arriving.intersection(stages):
        return None
    tasks = (*state.agenda[: stages.index(encounters.AFTERMATH)], Task(encounters.AFTERMATH))
    return RULESET, evolve(state, agenda=tasks, adventure=None)


def _forgettable(state: State, rules: Rules) -> dict[str, object]:
    battle = state.battle
    if battle and battle.turn and battle.timed and not combat.turns_matter(battle, rules):
        return {"battle.turn": 1}
    return {}


RULESET: Ruleset[State, Action, Rules] = Ruleset(
    name="infinite_generation.battle",
    title="Infinite Generation battle",
    summary="One battle from .hack//Infinite Generation.",
    version=2,
    upgrades={1: keeping_rules({"revision": 1})},
    rules=BOOK,
    state=State,
    setup=Setup(),
    start=_start,
    legal_actions=agenda.legal_actions,
    possible_actions=_possible_actions,
    step=agenda.step,
    settle=agenda.settle,
    turn_is_open=agenda.turn_is_open,
    outcome=agenda.outcome,
    actor=agenda.actor,
    seats=agenda.seats,
    prompt=prompts.prompt,
    panels=panels.panels,
    concerns=panels.concerns,
    glossary=glossary.of_battle,
    describe=hints.describe,
    objection=refusals.objection,
    out_of_reach=refusals.out_of_reach,
    read_action=spelling.read_action,
    check_rules=check_rules,
    check_setup=_check_setup,
    check_state=check_state,
    forgettable=_forgettable,
    read_setup_file=setups.read_setup_file,
    measures=measures.OF_A_BATTLE,
    tallies=measures.TALLIES_OF_A_BATTLE,
    bots=bots.BOTS,
    invariants=invariants.INVARIANTS,
    procedures=procedures,
)

game, start, legal_actions, step, outcome = Game(RULESET).functions()
