"""Many games at once, as NumPy walks over a chain, with an alias table for each state."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabletop.analysis.graph import AnyGame, Chain, Floats, Ints
from tabletop.analysis.measures import number
from tabletop.analysis.seats import Endings
from tabletop.analysis.tallies import OUTCOMES, Block
from tabletop.dice import Seeded
from tabletop.dice.bulk import words

# Small enough for a block's arrays to stay in the processor's cache.
_BLOCK = 1 << 15


class _Aliases:
    """Draws the next state in constant time. The row after the last state is the opening."""

    def __init__(self, chain: Chain) -> None:
        size, opening = len(chain.states), np.flatnonzero(chain.first)
        source = np.concatenate([chain.source, np.full(len(opening), size)])
        target = np.concatenate([chain.target, opening])
        chance = np.concatenate([chain.chance, chain.first[opening]])
        edges, merged = np.unique(source * size + target, return_inverse=True)
        source, target = np.divmod(edges, size)
        self._starts = np.searchsorted(source, np.arange(size + 2))
        self._widths = np.diff(self._starts).astype(float)
        self._cut, alias = _vose(np.bincount(merged, chance) * self._widths[source], self._starts)
        self._next = np.stack([target, target[alias]], axis=1).ravel()

    def step(self, states: Ints, uniform: Floats) -> Ints:
        scaled = uniform * self._widths.take(states)
        column = scaled.astype(np.int64)
        edge = self._starts.take(states) + column
        drawn: Ints = self._next.take(2 * edge + (scaled - column >= self._cut.take(edge)))
        return drawn


def _vose(scaled: Floats, starts: Ints) -> tuple[Floats, Ints]:
    cut, alias = scaled.tolist(), list(range(len(scaled)))
    for start, end in pairwise(np.unique(starts).tolist()):
        small = [edge for edge in range(start, end) if cut[edge] < 1]
        large = [edge for edge in range(start, end) if cut[edge] >= 1]
        while small and large:
            edge, donor = small.pop(), large[-1]
            alias[edge] = donor
            cut[donor] -= 1 - cut[edge]
            if cut[donor] < 1:
                small.append(large.pop())
    return np.array(cut), np.array(alias)


def run_batches(
    game: AnyGame,
    chain: Chain,
    games: int,
    seed: int,
    limit: int,
    measures: Mapping[str, Callable[[Any], Any]],
) -> Iterator[Block]:
    aliases = _Aliases(chain)
    codes = np.array([OUTCOMES.index(name or "unfinished") for name in chain.outcomes], np.int8)
    going = _can_end(chain) & (codes == OUTCOMES.index("unfinished"))
    values = {name: np.full(len(codes), np.nan) for name in measures}
    finals = np.flatnonzero([name is not None for name in chain.outcomes])
    endings = Endings(game, [chain.states[number] for number in finals])
    for index, first in enumerate(range(0, games, _BLOCK)):
        size = min(_BLOCK, games - first)
        last, lengths = _walk(aliases, going, size, Seeded(seed).fork(index), limit)
        outcomes = codes.take(last)
        lengths[outcomes == OUTCOMES.index("unfinished")] = limit
        for name, read in measures.items():
            for state in np.unique(last[np.isnan(values[name][last])]):
                values[name][state] = number(name, read(chain.states[state]))
        numbers = {"decisions": lengths, **{n: v[last] for n, v in values.items()}}
        yield Block(
            outcomes, numbers, endings.sums(np.bincount(last, minlength=len(codes))[finals])
        )


def _can_end(chain: Chain) -> NDArray[np.bool_]:
    """Games anywhere else are unfinished already, and need not be walked to the limit."""
    can = np.array([outcome is not None for outcome in chain.outcomes])
    while len(more := chain.source[can[chain.target] & ~can[chain.source]]):
        can[more] = True
    return can


def _walk(
    aliases: _Aliases, going: NDArray[np.bool_], size: int, dice: Seeded, limit: int
) -> tuple[Ints, Floats]:
    last, lengths = np.empty(size, np.int64), np.zeros(size)
    walkers, states = np.arange(size), np.full(size, len(going))
    for decisions in range(limit + 1):
        drawn, dice = words(dice, len(states))
        states = aliases.step(states, (drawn >> 12).view(np.int64).astype(np.float64) * 2.0**-52)
        last[walkers], lengths[walkers] = states, decisions
        on = np.flatnonzero(going.take(states))
        if not len(on):
            break
        walkers, states = walkers.take(on), states.take(on)
    return last, lengths
