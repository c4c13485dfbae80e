"""What hangs on each order and on the roll, and why an action is refused."""

from textwrap import shorten

from tabletop import cached
from tabletop.lowgood.mass.actions import Action, Fight, Next, Rest
from tabletop.lowgood.mass.rounds import being_ordered
from tabletop.lowgood.mass.rules import Army, Rules
from tabletop.lowgood.mass.state import Side, State
from tabletop.setups import find
from tabletop.wording import percent

_QUICK = 1 << 20


def describe(state: State, action: Action, rules: Rules) -> str:
    if not state.picking:
        return _chances(state.a.name, state.a.army, state.b.name, state.b.army)
    side, _, left = being_ordered(state, state.picking)
    if not isinstance(action, Next):
        return shorten(f"in this order: {', '.join(left)}", 60, placeholder=" …")
    army = tuple(unit for unit in side.army if unit.name == action.kind)
    health = sum(unit.count * unit.health - unit.wounds for unit in army)
    score = sum(unit.count * max(1, unit.attack_score) for unit in army)
    return f"{health:,} damage kills all; their scores come to {score:,}"


@cached(most=4)
def _chances(name: str, army: Army, other: str, enemy: Army) -> str:
    from tabletop.lowgood.mass.odds import victory

    if not (chances := victory(Side(name, army), Side(other, enemy), _QUICK)):
        return "every unit rolls; too many to work out the chances here"
    # Rounding in the convolution can make a remote chance 0, or a near certainty 1.
    edge = 1e-9 if len(chances) > 1 else 0
    held = {end: min(max(chance, edge), 1 - edge) for end, chance in chances.items()}
    win, loss = held.get("win", 0), held.get("loss", 0)
    return f"the roll goes to {name} {percent(win)}, to {other} {percent(loss)}"


def read_action(state: State, text: str, rules: Rules) -> Action | None:
    verb, _, kind = text.partition(" ")
    if kind:
        return Next(kind) if verb.lower() == "next" else None
    return Fight() if verb.lower() == "fight" else Rest() if verb.lower() == "rest" else None


def objection(state: State, action: Action, rules: Rules) -> str | None:
    if not state.picking:
        return "the orders are in, and it is time to `fight`"
    side, placed, left = being_ordered(state, state.picking)
    if not isinstance(action, Next):
        return "the orders are not all in: give yours with `next` or `rest`"
    if kind := find(action.kind, placed):
        return f"{kind} is already in the order"
    return f"the kinds of {side.name} still to place are {', '.join(left)}"
