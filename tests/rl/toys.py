"""Games whose figures can be worked out by hand."""

from attrs import evolve, frozen

from tabletop import Game, Gauge, Outcome, Ruleset
from tabletop.panels import Sheet


@frozen
class Clock:
    turn: int = 0


@frozen
class Dare:
    clock: Clock = Clock()
    ending: str | None = None


def _dare(state, action, turn):
    if action == "stop":
        return evolve(state, ending="win")
    if turn.die(2, "the dare") == 1:
        return evolve(state, ending="loss")
    return Dare(Clock(min(state.clock.turn + 1, 5)))


def dare(**changes):
    """Stopping wins, and each wait loses on the toss of a coin. The clock bears on nothing."""
    ruleset = Ruleset(
        name="dare",
        rules=None,
        state=Dare,
        start=lambda setup, turn: Dare(),
        legal_actions=lambda state, rules: [] if state.ending else ["wait", "stop"],
        possible_actions=lambda setup, rules: ["wait", "stop", "fly"],
        step=_dare,
        outcome=lambda state: state.ending and Outcome(state.ending),
        panels=lambda state, rules: [Sheet("clock", gauges={"turn": Gauge(state.clock.turn, 5)})],
        forgettable=lambda state, rules: {"clock.turn": 0},
    )
    return Game(evolve(ruleset, **changes))


def nim(stones, **changes):
    """Seats a and b take one or two stones in turn. The last pays 3, and costs the other 2."""
    ruleset = Ruleset(
        name="nim",
        rules=None,
        state=tuple[int, str],
        start=lambda setup, turn: (stones, "a"),
        legal_actions=lambda state, rules: ["1", "2"][: state[0]],
        possible_actions=lambda setup, rules: ["1", "2"],
        step=lambda state, take, turn: (state[0] - int(take), "b" if state[1] == "a" else "a"),
        outcome=lambda state: None if state[0] else Outcome("done"),
        actor=lambda state: state[1],
        seats=lambda state: "ab",
        scores=lambda state, rules: {seat: -2 if seat == state[1] else 3 for seat in "ab"},
    )
    return Game(evolve(ruleset, **changes))


def takes(count):
    return lambda game, state, roller: str(count)
