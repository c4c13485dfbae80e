"""The linear systems of a Markov chain. Cycles are why it takes more than one sweep."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tabletop.analysis.graph import Chain, Floats
from tabletop.errors import MissingExtra

Flags = NDArray[np.bool_]


def _sparse() -> Any:
    try:
        import scipy.sparse.csgraph
        import scipy.sparse.linalg
    except ImportError:
        raise MissingExtra("SciPy", "analysis") from None
    return scipy.sparse


class Solver:
    """Solves over the states from which play can still reach one of the `goals`."""

    def __init__(self, chain: Chain, goals: Flags) -> None:
        sparse, size = _sparse(), len(chain.states)
        moves = sparse.csr_matrix((chain.chance, (chain.source, chain.target)), shape=(size, size))
        steps = sparse.csgraph.dijkstra(
            moves.T, indices=np.flatnonzero(goals), unweighted=True, min_only=True
        ) if goals.any() else np.full(size, np.inf)  # fmt: skip
        # In the order of strong components the matrix is all but triangular, so LU fills in little.
        order = np.argsort(-sparse.csgraph.connected_components(moves, connection="strong")[1])
        self._kept = order[np.isfinite(steps[order])]
        self._goals = goals
        if len(self._kept):
            system = sparse.identity(len(self._kept)) - moves[self._kept][:, self._kept]
            # SuperLU's wide default panels cost memory, and gain nothing on factors so sparse.
            self._lu = sparse.linalg.splu(
                system.tocsc(), "NATURAL", diag_pivot_thresh=0, relax=1, panel_size=4
            )

    def chances(self) -> Floats:
        """From each state, the chance of reaching a goal."""
        return np.clip(self._solve(self._goals.astype(float), "N"), 0, 1)

    def values(self, payoffs: Floats) -> Floats:
        """From each state, the mean payoff of the goal that is reached, counting 0 for none."""
        return self._solve(payoffs, "N")

    def visits(self, first: Floats) -> Floats:
        """How often each state is visited, on average. For a final state, that is its chance."""
        return np.maximum(self._solve(first, "T"), 0)

    def _solve(self, given: Floats, side: str) -> Floats:
        solved = np.zeros(len(given))
        if len(self._kept):
            solved[self._kept] = self._lu.solve(given[self._kept], side)
        return solved
