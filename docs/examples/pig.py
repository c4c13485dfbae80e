"""Pig: roll a die as often as you dare and bank the sum, but a 1 loses it. First to the goal wins.

Try `tabletop play pig.py:PIG`.
"""

from typing import Literal

from attrs import evolve, frozen

from tabletop import Game, Invariant, Outcome, Roller, Ruleset, Turn, View, procedure
from tabletop.schema import Positive
from tabletop.turns import TurnOrder


@frozen
class Rules:
    goal: Positive = 20
    sides: Positive = 6


@frozen
class State:
    order: TurnOrder
    scores: tuple[int, int] = (0, 0)
    pot: int = 0
    over: bool = False


@frozen
class Action:
    name: Literal["roll", "hold"]

    def __str__(self) -> str:
        return self.name


ROLL, HOLD = Action("roll"), Action("hold")


@procedure
def throw(state: State, turn: Turn[Rules]) -> int:
    """The points that one roll adds to the pot. 0 loses the pot."""
    face = turn.die(turn.rules.sides, "the pot", state.order.current)
    return 0 if face == 1 else face


def start(setup: object, turn: Turn[Rules]) -> State:
    return State(TurnOrder(("a", "b")))


def legal_actions(state: State, rules: Rules) -> list[Action]:
    return [] if state.over else [ROLL, HOLD] if state.pot else [ROLL]


def step(state: State, action: Action, turn: Turn[Rules]) -> State:
    (a, b), seat = state.scores, state.order.current
    next_turn = state.order.advance(count_rounds=False)
    if action == HOLD:
        turn.emit(f"{seat} banks {state.pot}.")
        scores = (a + state.pot, b) if seat == "a" else (a, b + state.pot)
        return State(next_turn, scores)
    if points := throw(state, turn):
        pot = state.pot + points
        return evolve(state, pot=pot, over=state.scores[state.order.index] + pot >= turn.rules.goal)
    turn.emit(f"{seat} loses the pot.")
    return State(next_turn, state.scores)


def outcome(state: State) -> Outcome | None:
    return Outcome("win" if state.order.current == "a" else "loss") if state.over else None


def steady(game: Game[State, Action, Rules], state: State, roller: Roller) -> Action:
    return HOLD if state.pot >= 10 else ROLL


PIG = Ruleset(
    name="pig",
    rules=Rules(),
    state=State,
    start=start,
    legal_actions=legal_actions,
    possible_actions=lambda setup, rules: [ROLL, HOLD],
    step=step,
    outcome=outcome,
    actor=lambda state: state.order.current,
    seats=lambda state: state.order.seats,
    opposed=lambda state: state.order.current == "b",
    view=lambda state, rules: View.of(f"Scores {state.scores} of {rules.goal}, pot {state.pot}"),
    bots={"steady": steady},
    procedures=[throw],
    invariants=[Invariant("nobody banks the goal", lambda s, rules: max(s.scores) < rules.goal)],
)
