"""Best play, by policy iteration over the whole graph."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from attrs import frozen

from tabletop.analysis.forgetting import Forgetter
from tabletop.analysis.graph import MAX_STEPS, AnyGame, Chain, Floats, Graph, Ints, Root, explore
from tabletop.analysis.linear import Flags, Solver
from tabletop.dice import Roller
from tabletop.engine.bots import Trusted
from tabletop.engine.game import Game
from tabletop.errors import InvalidValue

S = TypeVar("S")
A = TypeVar("A")

# A gain smaller than this is rounding, and switching for it could start an endless loop.
_GAIN = 1e-12
_MAX_REMEMBERED = 1_000_000


@frozen(eq=False)
class Solution:
    graph: Graph
    picks: Ints
    """The choice made in each state that has any."""
    worth: Floats
    """After each choice, with best play from there: its maker's score, or the chance to win."""
    risk: Floats
    """Likewise the chance of a loss, in a game without scores."""

    def chain(self) -> Chain:
        return _chain(self.graph, self.picks)


def _chain(graph: Graph, picks: Ints) -> Chain:
    policy = np.zeros(len(graph.actions))
    policy[picks] = 1
    return graph.chain(policy)


def refuse_secrets(game: AnyGame) -> None:
    if game.has_secrets and not game.ruleset.best_sees_all:
        raise InvalidValue(
            f"{game.name} has secrets, which `best` would have to see. For two sides with "
            "opposite scores use `equilibrium`, and for any other game the bot `search`."
        )


def solve(
    game: AnyGame, setup: Any, limit: int, root: Root = None, *, forget: bool = True
) -> Solution:
    refuse_secrets(game)
    graph = explore(game, setup, None, limit, root, forget=forget)
    if not graph.actions:
        return Solution(graph, graph.owner, np.zeros(0), np.zeros(0))
    return (_for_scores if game.ruleset.scores else _for_a_win)(game, _Choices(graph))


class _Choices:
    """The states that have choices (`live`), each one's first, and each choice's `row` in them."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.live, self.starts = np.unique(graph.owner, return_index=True)
        self.row = np.searchsorted(self.live, graph.owner)

    def after(self, values: Floats) -> Floats:
        """For each choice, the mean value of the states that it leads to."""
        graph = self.graph
        return np.bincount(graph.choice, graph.chance * values[graph.target]).astype(float)

    def improved(self, picks: Ints, valued: Floats, sides: Sequence[Flags]) -> Ints | None:
        """The picks after the first side that can gain has switched, or None if none can."""
        most = np.maximum.reduceat(valued, self.starts)
        better = most > valued[picks] + _GAIN
        for side in sides:
            if (switching := better & side).any():
                best = _first_where(valued >= most[self.row] - _GAIN / 2, self.starts)
                return np.where(switching, best, picks)
        return None

    def stalled(self, picks: Ints, side: Flags, valued: Floats, losing: Flags) -> Ints | None:
        """The picks after a side has taken to endless play among the states where it is `losing`.

        Going round a loop is never a gain in one step, so `improved` cannot find this.
        """
        stays = side[self.row] & (valued >= valued[picks][self.row] - _GAIN)
        stays[picks] = True
        outside = np.ones(len(self.graph.states))
        while losing.any():
            outside[self.live] = ~losing
            stays &= self.after(outside) == 0
            held = losing & np.logical_or.reduceat(stays, self.starts)
            if (held == losing).all():
                return np.where(held & ~stays[picks], _first_where(stays, self.starts), picks)
            losing = held
        return None


def _for_a_win(game: AnyGame, choices: _Choices) -> Solution:
    graph = choices.graph
    opposed = np.array([game.is_opposed(graph.states[number]) for number in choices.live])
    sign = np.where(opposed[choices.row], -1.0, 1.0)

    def settled(picks: Ints, name: str, value: Callable[[Floats], Floats]) -> tuple[Ints, Floats]:
        goals = np.array([outcome == name for outcome in graph.outcomes])
        while True:
            chances = choices.after(Solver(_chain(graph, picks), goals).chances())
            # The opponent must have its best reply before the players change anything.
            better = choices.improved(picks, value(chances), (opposed, ~opposed))
            if better is None:
                return picks, chances
            picks = better

    picks = _first_policy(graph, choices.live, choices.starts, opposed)
    picks, worth = settled(picks, "win", lambda chances: sign * chances)
    is_as_good = sign * (worth - worth[picks][choices.row]) >= -_GAIN / 2

    def safety(risk: Floats) -> Floats:
        return np.where(is_as_good, -sign * risk, -2)

    while True:
        picks, risk = settled(picks, "loss", safety)
        # Against an opponent, endless play holds out. Alone, it only puts off the end.
        hopeless = (worth[picks] == 0) & (risk[picks] > _GAIN) & opposed.any()
        stalled = choices.stalled(picks, ~opposed, safety(risk), hopeless)
        if stalled is None:
            return Solution(graph, picks, worth, risk)
        picks = stalled


def _for_scores(game: AnyGame, choices: _Choices) -> Solution:
    """Each seat in turn switches to what pays it most, until none would."""
    graph = choices.graph
    actors = np.array([game.actor(graph.states[number]) for number in choices.live])
    seats = list(dict.fromkeys(actors.tolist()))
    finals = np.array([outcome is not None for outcome in graph.outcomes])
    scores = [game.scores(graph.states[number]) for number in np.flatnonzero(finals)]
    payoffs = np.zeros((len(seats), len(finals)))
    payoffs[:, finals] = [[each.get(seat, 0) for each in scores] for seat in seats]
    scale = float(np.abs(payoffs).max()) or 1.0
    sides = [actors == seat for seat in seats]
    picks = _first_policy(graph, choices.live, choices.starts, np.zeros(len(actors), bool))
    tried: set[tuple[int, int]] = set()
    better = None
    while True:
        solver, worth = Solver(_chain(graph, picks), finals), np.zeros(len(graph.actions))
        values = [solver.values(payoff) for payoff in payoffs]
        for side, own in zip(sides, values, strict=True):
            worth = np.where(side[choices.row], choices.after(own), worth)
        # Of two seats, one has its best reply before the other changes anything. More take turns.
        first = len(tried) % len(seats) if len(seats) > 2 else 0
        for place in [*range(first, len(seats)), *range(first)]:
            better = choices.improved(picks, worth / scale, [sides[place]])
            if better is None and len(seats) > 1:
                losing = values[place][choices.live] < -_GAIN * scale
                better = choices.stalled(picks, sides[place], worth / scale, losing)
            if better is not None:
                break
        if better is None:
            return Solution(graph, picks, worth, np.zeros(len(worth)))
        if (attempt := (first, hash(picks.tobytes()))) in tried:
            raise InvalidValue(
                f"{game.name} has no best play that `best` can find: whatever the seats settle "
                "on, one of them gains by changing. Use the bot `search`."
            )
        tried.add(attempt)
        picks = better


def _first_where(flags: Flags, starts: Ints) -> Ints:
    """For each state, its first flagged choice; if it has none, a number past the last."""
    return np.minimum.reduceat(np.where(flags, np.arange(len(flags)), len(flags)), starts)


def _first_policy(graph: Graph, live: Ints, starts: Ints, opposed: Flags) -> Ints:
    """Head for the nearest win, or else the nearest end short of a loss, or else any end.

    Strict gains on such a policy never lead it into a loop that merely keeps its chances open.
    """
    picks, settled = starts.copy(), np.zeros(len(live), bool)
    for shunned in (("draw", "escaped", "done", "loss"), ("loss",), ()):
        near = np.array([bool(name) and name not in shunned for name in graph.outcomes])
        for_a_win = len(shunned) > 1
        while True:
            leads = np.bincount(graph.choice, near[graph.target]) > 0
            toward, away = _first_where(leads, starts), _first_where(~leads, starts)
            dodging = opposed & for_a_win & (away < len(leads))
            reached = (toward < len(leads)) & ~dodging & ~near[live]
            if not reached.any():
                break
            picks = np.where(reached & ~settled, toward, picks)
            settled |= reached
            near[live[reached]] = True
        # An opponent who can keep every win out of reach does so.
        dodging &= toward < len(leads)
        picks = np.where(dodging, away, picks)
        settled |= dodging
    return picks


class Best(Trusted):
    """The bot `best`. It plays for its seat's score or else for a win, and then against a loss.

    It solves from wherever it is first asked, and remembers the answers. It raises TooLarge if
    that takes more than `max_steps` calls of `step`, and InvalidValue in a game with secrets.
    """

    def __init__(self, *, max_steps: int = MAX_STEPS) -> None:
        self.max_steps = max_steps
        self._game: AnyGame | None = None
        self._picks: dict[Any, Any] = {}

    def __call__(self, game: Game[S, A, Any], state: S, roller: Roller, /) -> A:
        if game is not self._game or len(self._picks) > _MAX_REMEMBERED:
            self._game, self._picks = game, {}
        state = Forgetter(game)(state)
        action: A | None = self._picks.get(state)
        if action is None:
            solution = solve(game, None, self.max_steps, lambda _: state)
            graph = solution.graph
            for pick, number in zip(solution.picks, graph.owner[solution.picks], strict=True):
                self._picks[graph.states[number]] = graph.actions[pick]
            action = self._picks[state]
        return action

    def __reduce__(self) -> tuple[Any, ...]:
        return Best, (), {"max_steps": self.max_steps}
