"""A game of two seats in sequence form, where a strategy is a weight on each chain of choices.

A sequence is a seat's last choice: an information set and an action. With perfect recall, that
stands for all of its choices so far. Sequence 0 is that of a seat that has yet to choose.
"""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from tabletop._internal.text import quote
from tabletop.analysis.graph import AnyGame, Floats, Graph, Ints, TooLarge
from tabletop.errors import InvalidValue


class InformationSet(NamedTuple):
    parent: int
    first: int
    """The sequence of its first action. The others follow."""
    actions: tuple[Any, ...]
    depth: int


class Level(NamedTuple):
    """The information sets at one depth: their `sequences` in a row, and where each `starts`."""

    sequences: Ints
    starts: Ints
    rows: Ints
    """For each sequence, the place of its set."""
    parents: Ints


class Sequences:
    """One seat's information sets, by its observation."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.sets: dict[Any, InformationSet] = {}
        self._depths = [0]

    def __len__(self) -> int:
        return len(self._depths)

    def enter(self, game: AnyGame, state: Any, parent: int) -> InformationSet:
        seen, legal = game.observe(state, self.seat), game.legal_actions(state)
        if (known := self.sets.get(seen)) is None:
            depth = self._depths[parent]
            known = self.sets[seen] = InformationSet(parent, len(self), legal, depth)
            self._depths += [depth + 1] * len(legal)
        if known.parent != parent:
            advice = "Keep the past in the state, and let `observe` show it."
            raise InvalidValue(
                f"In {game.name}, {quote(self.seat)} forgets what it knew or did: different "
                f"choices of its own lead to one observation, {quote(seen)}. "
                + (advice if game.has_secrets else "The game has no secrets, so use `best`.")
            )
        if known.actions != legal and set(known.actions) != set(legal):
            raise InvalidValue(
                f"In {game.name}, the actions of {quote(self.seat)} differ between states that it "
                f"cannot tell apart, which look like {quote(seen)}."
            )
        return known

    def levels(self) -> list[Level]:
        by_depth: dict[int, list[InformationSet]] = defaultdict(list)
        for each in self.sets.values():
            by_depth[each.depth].append(each)
        return [_level(by_depth[depth]) for depth in sorted(by_depth)]


def _level(sets: list[InformationSet]) -> Level:
    sizes = np.array([len(each.actions) for each in sets])
    return Level(
        np.array([each.first + n for each in sets for n in range(len(each.actions))]),
        np.cumsum(sizes) - sizes,
        np.repeat(np.arange(len(sets)), sizes),
        np.array([each.parent for each in sets]),
    )


class SequenceForm(NamedTuple):
    seats: tuple[Sequences, Sequences]
    pairs: Ints
    """Two rows: each seat's sequence, for each pair of them that can end the game."""
    payoffs: Floats
    """For each pair, the first seat's score there, weighted by the chance of the dice."""
    total: float
    """What the two scores always add up to."""


def sequence_form(game: AnyGame, graph: Graph, limit: int) -> SequenceForm:
    names = _two_seats(game, graph)
    seats = Sequences(names[0]), Sequences(names[1])
    scores, total = _first_scores(game, graph, names)
    choices = np.searchsorted(graph.owner, np.arange(len(graph.states) + 1)).tolist()
    edges = np.searchsorted(graph.choice, np.arange(len(graph.actions) + 1)).tolist()
    targets, chances = graph.target.tolist(), graph.chance.tolist()
    payoffs: dict[tuple[int, int], float] = defaultdict(float)
    reached = {(int(n), 0, 0): float(graph.first[n]) for n in np.flatnonzero(graph.first)}
    work = 0
    while reached:
        further: dict[tuple[int, int, int], float] = defaultdict(float)
        for (number, one, other), reach in reached.items():
            if number in scores:
                payoffs[one, other] += reach * scores[number]
                continue
            state = graph.states[number]
            is_first = game.actor(state) == names[0]
            known = seats[not is_first].enter(game, state, one if is_first else other)
            for choice in range(choices[number], choices[number + 1]):
                chosen = known.first + known.actions.index(graph.actions[choice])
                pair = (chosen, other) if is_first else (one, chosen)
                for edge in range(edges[choice], edges[choice + 1]):
                    further[(targets[edge], *pair)] += reach * chances[edge]
                work += edges[choice + 1] - edges[choice]
            if work > limit:
                raise TooLarge(limit)
        reached = further
    return SequenceForm(seats, np.array([*payoffs]).T, np.array([*payoffs.values()]), total)


def _two_seats(game: AnyGame, graph: Graph) -> tuple[str, str]:
    """A game for one has a second seat with no name and no choices."""
    names = list(dict.fromkeys(seat for state in graph.states for seat in game.seats(state)))
    refuse_many_seats(game, names)
    return names[0], names[1] if len(names) > 1 else ""


def refuse_many_seats(game: AnyGame, seats: list[str]) -> None:
    if len(seats) > 2:
        raise InvalidValue(
            f"An equilibrium is for two seats, and {game.name} has {len(seats)} here: "
            f"{', '.join(seats)}. Use the bot `search`."
        )


def _first_scores(
    game: AnyGame, graph: Graph, seats: tuple[str, str]
) -> tuple[dict[int, float], float]:
    finals = {n: game.scores(graph.states[n]) for n, name in enumerate(graph.outcomes) if name}
    totals = [sum(scores.values()) for scores in finals.values()]
    if seats[1] and totals and not np.isclose(min(totals), max(totals), rtol=0, atol=1e-9):
        raise InvalidValue(
            f"An equilibrium is for opposite scores, but those of {game.name} add up to "
            f"{min(totals):g} in one ending and {max(totals):g} in another."
        )
    return {n: scores[seats[0]] for n, scores in finals.items()}, totals[0] if totals else 0
