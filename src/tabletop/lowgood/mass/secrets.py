"""Each commander's orders are secret until all are in."""

from tabletop import evolve
from tabletop.lowgood.mass.actions import Action
from tabletop.lowgood.mass.combat import Turn
from tabletop.lowgood.mass.rounds import picks
from tabletop.lowgood.mass.rules import Rules
from tabletop.lowgood.mass.state import Pick, Side, State


def is_secret(state: State, action: Action, rules: Rules) -> bool:
    return state.picking is not None


def _hidden_from(seat: str | None, state: State) -> list[Pick]:
    hidden: list[Pick] = []
    if state.picking and seat != state.a.name:
        hidden += ["b.order", "a.flight"]
    if state.picking and seat != state.b.name:
        hidden += ["a.order", "b.flight"]
    return hidden


def _given(state: State, pick: Pick, kinds: tuple[str, ...]) -> State:
    side: Side = getattr(state, pick[0])
    is_order = pick.endswith("order")
    return state.with_side(evolve(side, order=kinds) if is_order else evolve(side, flight=kinds))


def observe(state: State, seat: str | None, rules: Rules) -> State:
    for pick in _hidden_from(seat, state):
        state = _given(state, pick, ())
    return state


def imagine(seen: State, seat: str, turn: Turn) -> State:
    """Any order that has been given is as likely as any other."""
    state, hidden = seen, _hidden_from(seat, seen)
    for pick in picks(turn.rules):
        if pick == seen.picking:
            break
        if pick in hidden:
            left = list(getattr(seen, pick[0]).kinds)
            order = [left.pop(turn.one_of(range(n), "an order")) for n in range(len(left), 0, -1)]
            state = _given(state, pick, tuple(order))
    return state
