"""The game: each side gives its orders unseen, and then the armies fight."""

from collections.abc import Sequence
from typing import get_args

from tabletop import Outcome, Prompt, evolve
from tabletop.lowgood.mass import combat
from tabletop.lowgood.mass.actions import Action, Fight, Next, Rest
from tabletop.lowgood.mass.combat import Turn
from tabletop.lowgood.mass.events import Told
from tabletop.lowgood.mass.rules import Rules
from tabletop.lowgood.mass.state import Battle, Ending, Pick, Side, State, Tally

_PICKS: tuple[Pick, ...] = get_args(Pick)


def picks(rules: Rules) -> tuple[Pick, ...]:
    """The orders that the commanders give, in turn."""
    return _PICKS if rules.options.who_flees == "owner_picks" else _PICKS[::2]


def being_ordered(state: State, picking: str) -> tuple[Side, tuple[str, ...], list[str]]:
    """The army, its order so far, and the kinds that are still to place."""
    side: Side = getattr(state, picking[0])
    placed = getattr(side, picking[2:])
    return side, placed, [kind for kind in side.kinds if kind not in placed]


def with_next_pick(state: State, rules: Rules) -> State:
    for picking in picks(rules):
        if len(being_ordered(state, picking)[2]) > 1:
            return evolve(state, picking=picking)
    return evolve(state, picking=None)


def legal_actions(state: State, rules: Rules) -> Sequence[Action]:
    if state.ending:
        return ()
    if state.picking:
        return (*map(Next, being_ordered(state, state.picking)[2]), Rest())
    return (Fight(),)


def step(state: State, action: Action, turn: Turn) -> State:
    if not (picking := state.picking):
        return _fight(state, turn)
    side, placed, left = being_ordered(state, picking)
    order = (*placed, action.kind) if isinstance(action, Next) else (*placed, *left)
    side = evolve(side, order=order) if picking.endswith("order") else evolve(side, flight=order)
    after = with_next_pick(
        evolve(state, a=side) if picking[0] == "a" else evolve(state, b=side), turn.rules
    )
    if after.picking != picking:
        turn.emit(Told(f"{actor(state)} has given an order."))
    return after


def _fight(state: State, turn: Turn) -> State:
    state, battle = combat.fight(state, turn)
    a, b, rounds = _after(state.a, battle.a), _after(state.b, battle.b), (*state.rounds, battle)
    return State(a, b, None, rounds, _ending(a, b, rounds, turn.rules))


def _ending(a: Side, b: Side, rounds: Sequence[Battle], rules: Rules) -> Ending | None:
    if rounds and not rules.options.fight_on:
        lead = rounds[-1].margin
    elif a.army and b.army and len(rounds) < rules.max_rounds:
        return None
    else:
        lead = bool(a.army) - bool(b.army)
    return "win" if lead > 0 else "loss" if lead < 0 else "draw"


def settle(before: State, after: State, turn: Turn, ends_turn: bool) -> State:
    """Make what a variant's code did count. A turn is spent on `rest`, or else on `fight`."""
    if after == before and not ends_turn:
        return after
    a, b, rules = _without_empty_rows(after.a), _without_empty_rows(after.b), turn.rules
    is_declared = after.ending and after.ending != _ending(before.a, before.b, before.rounds, rules)
    ending = after.ending if is_declared else _ending(a, b, after.rounds, rules)
    state = evolve(after, a=a, b=b, ending=ending)
    if ending:
        return evolve(state, picking=None)
    if ends_turn:
        return step(state, Rest() if state.picking else Fight(), turn)
    return state if state.rounds else with_next_pick(state, rules)


def _without_empty_rows(side: Side) -> Side:
    army, withdrawn = ([u for u in rows if u.count > 0] for rows in (side.army, side.withdrawn))
    return evolve(side, army=tuple(army), withdrawn=tuple(withdrawn))


def turn_is_open(state: State) -> bool:
    return not state.ending


def _after(side: Side, tally: Tally) -> Side:
    army, withdrawn = [], list(side.withdrawn)
    for rank in tally.ranks:
        left = rank.survivors
        if rank.gone:
            wounds = left.wounds if rank.wounded_fled else 0
            withdrawn.append(evolve(left, count=rank.gone, wounds=wounds))
        if left.count > rank.gone:
            wounds = 0 if rank.wounded_fled else left.wounds
            army.append(evolve(left, count=left.count - rank.gone, wounds=wounds))
    return evolve(side, army=tuple(army), withdrawn=tuple(withdrawn))


def outcome(state: State) -> Outcome | None:
    return Outcome(state.ending) if state.ending else None


def opposed(state: State) -> bool:
    return state.picking in ("a.order", "b.flight")


def opponents(state: State) -> tuple[str]:
    return (state.b.name,)


def seats(state: State) -> tuple[str, str]:
    return state.a.name, state.b.name


def actor(state: State) -> str:
    return state.side.name


def prompt(state: State, rules: Rules) -> Prompt[Action]:
    if not state.picking:
        return Prompt("The orders are in.", None if state.ending else Fight())
    side, placed, _ = being_ordered(state, state.picking)
    verb = "take damage" if state.picking.endswith("order") else "flee"
    return Prompt(f"Which units of {side.name} {verb} {'next' if placed else 'first'}?", Rest())
