"""A contest: turn about, until somebody's pool is empty."""

from collections.abc import Sequence

from tabletop import Outcome, Prompt, evolve, procedure
from tabletop.lowgood.contest import calls, resolution
from tabletop.lowgood.contest.actions import Action, Call, Concede, Done, Try
from tabletop.lowgood.contest.events import PoolChanged, Told
from tabletop.lowgood.contest.resolution import Turn
from tabletop.lowgood.contest.rules import Rules
from tabletop.lowgood.contest.state import Challenge, Ending, Entity, Pool, State, Use
from tabletop.setups import find
from tabletop.turns import REFEREE, with_referee

_CONCEDE = Concede()


def legal_actions(state: State, rules: Rules) -> Sequence[Action]:
    if state.ending:
        return ()
    if state.ruling:
        return tuple(calls.offered(state, rules))
    return (*[Try(each.name) for each in state.challenges], _CONCEDE)


def step(state: State, action: Action, turn: Turn) -> State:
    if isinstance(action, Try):
        [challenge] = [each for each in state.challenges if each.name == action.challenge]
        return _pass_turn(_counted(state, perform(state, challenge, turn), turn), turn)
    if isinstance(action, Call):
        return calls.make(state, action, turn)
    turn.emit(Told(f"{state.entities[state.acting].name} gives it up."))
    ending: Ending = "done" if len(state.entities) == 1 else "win" if state.acting else "loss"
    return evolve(state, ending=ending)


@procedure
def perform(state: State, challenge: Challenge, turn: Turn) -> State:
    """The acting entity's attempt, with its one-off. The turn passes afterwards."""
    place, entities, against = state.acting, list(state.entities), challenge.against
    skill, pool, deadly, ending = challenge.skill, challenge.pool, challenge.deadly, state.ending
    if isinstance(against, int):
        entities[place], margin = resolution.against_target(
            entities[place], skill, against, pool, deadly, turn, state.modifier
        )
        if challenge.decisive and margin >= 0:
            ending = "loss" if place else "win"
    else:
        entities[place], entities[1 - place], margin = resolution.oppose(
            entities[place],
            skill,
            entities[1 - place],
            pool,
            turn,
            other_skill=against,
            deadly=deadly,
            modifier=state.modifier,
        )
    state = evolve(state, entities=tuple(entities), ending=ending)
    if challenge.one_off:
        use = Use(who=state.entity, target=state.rival, challenge=challenge, margin=margin)
        state = turn.effects[challenge.one_off](state, use, turn)
    return state


def settle(before: State, after: State, turn: Turn, ends_turn: bool) -> State:
    """Make what a variant's code did count. If it refills the loser's pool, play goes on."""
    if after == before and not ends_turn:
        return after
    loser = int(before.ending == "win")
    was_spent = before.ending and empty_pools(before.entities[loser], turn.rules)
    is_saved = was_spent and not empty_pools(after.entities[loser], turn.rules)
    state = _counted(before, evolve(after, ending=None) if is_saved else after, turn)
    if before.ending and not is_saved:
        return evolve(state, ending=after.ending or state.ending)
    return _pass_turn(state, turn) if ends_turn or is_saved else carry_on(state, turn)


def _counted(before: State, state: State, turn: Turn) -> State:
    """Whoever has an empty pool has lost. One that was emptied without a word is told."""
    for seat, entity in enumerate(state.entities):
        for pool in empty_pools(entity, turn.rules):
            had = before.entities[seat].hp(pool)
            told = [(e.who, e.pool, e.left) for e in turn.events if isinstance(e, PoolChanged)]
            if had and (entity.name, pool, 0) not in told:
                resolution.tell(entity.name, pool, -had, 0, resolution.HOUSE_RULE, turn)
            state = evolve(state, ending="win" if seat else "loss", ruling=False)
    return state


def _pass_turn(state: State, turn: Turn) -> State:
    if state.ending:
        return state
    acting = (state.acting + 1) % len(state.entities)
    return carry_on(evolve(state, acting=acting, ruling=state.refereed, modifier=0), turn)


def carry_on(state: State, turn: Turn) -> State:
    """Pass over those who miss their turn."""
    while (entity := state.entities[state.acting]).turns_to_miss > 0 and not state.ending:
        turn.emit(Told(f"{entity.name} misses a turn."))
        state = state.with_entity(evolve(entity, turns_to_miss=entity.turns_to_miss - 1))
        state = evolve(state, acting=(state.acting + 1) % len(state.entities))
    return state


def empty_pools(entity: Entity, rules: Rules) -> list[str]:
    """Those that lose it the contest."""
    return [
        name
        for name, pool in entity.pools.items()
        if isinstance(pool, Pool) and pool.hp.value <= 0 and not find(name, rules.spare_pools)
    ]


def turn_is_open(state: State) -> bool:
    return not (state.ending or state.ruling)


def outcome(state: State) -> Outcome | None:
    return Outcome(state.ending) if state.ending else None


def seats(state: State) -> list[str]:
    return with_referee([entity.name for entity in state.entities], state.refereed)


def actor(state: State) -> str:
    return REFEREE if state.ruling else state.entities[state.acting].name


def opponents(state: State) -> list[str]:
    return with_referee(entity.name for entity in state.entities[1:])


def opposed(state: State) -> bool:
    return state.ruling or state.acting == 1


def prompt(state: State, rules: Rules) -> Prompt[Action]:
    if not state.ruling:
        return Prompt("What do you try?")
    text = f"Any call before {state.entity.name} acts? `help referee` has more."
    return Prompt(text, Done(), topic="calls")
