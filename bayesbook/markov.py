"""A Markov chain: the next state depends on the present one alone."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

import numpy as np

from bayesbook._internal.checks import Array, Seed, count, distinct, single
from bayesbook._internal.display import listing
from bayesbook._internal.logs import log_sum, normalize
from bayesbook._internal.model import tabulate
from bayesbook._internal.support import Support
from bayesbook.pmf import Pmf


class MarkovChain:
    """`transitions` maps each state to the probabilities of the next one.

    A row may leave out the states that cannot come next.

    >>> from bayesbook import MarkovChain, Pmf
    >>> weather = MarkovChain({"sun": {"sun": 0.9, "rain": 0.1}, "rain": {"sun": 0.3, "rain": 0.7}})
    >>> weather.step(Pmf({"rain": 1}))
    Pmf({'sun': 0.3, 'rain': 0.7})
    >>> weather.stationary()
    Pmf({'sun': 0.75, 'rain': 0.25})
    """

    def __init__(self, transitions: Mapping[Any, Any]) -> None:
        if not isinstance(transitions, Mapping) or not transitions:
            raise TypeError("transitions must map each state to the probabilities of the next.")
        self._states = Support(distinct("the states", transitions))
        outcomes, logs = tabulate(transitions, sparse=True)
        columns = [self._states.index(s, "the states that have a row") for s in outcomes.values]
        self._logs = np.full((len(self._states),) * 2, -np.inf)
        self._logs[:, columns] = logs

    def step(self, pmf: Mapping[Any, float], steps: int = 1) -> Pmf:
        """The distribution of the state some steps later: P(next) = Σ P(next | now) P(now)."""
        if not hasattr(pmf, "items"):
            raise TypeError(
                f"step needs a Pmf, got {pmf!r}. For one state, pass Pmf({{{pmf!r}: 1}})."
            )
        start, steps = Pmf(pmf), single(count, "steps", steps)
        logs, matrix = np.full(len(self._states), -np.inf), self._logs
        logs[[self._states.index(state, "the states") for state in start]] = start._logs
        # Squaring the matrix halves the steps that are left, at the cost of one step per state.
        while steps > 2 * len(matrix):
            if steps % 2:
                logs = _advance(logs, matrix)
            matrix, steps = np.array([_advance(row, matrix) for row in matrix]), steps // 2
        for _ in range(steps):
            logs = _advance(logs, matrix)
        return Pmf._from_logs(self._states, logs)

    def stationary(self) -> Pmf:
        """The distribution that a step leaves unchanged. A `ValueError` says if there are many."""
        closed = self._closed_class()
        # The method of Grassmann, Taksar and Heyman: remove the states one by one, sending the
        # paths through each straight on. It never subtracts, so rare states keep their digits.
        matrix = self._logs[np.ix_(closed, closed)]
        for k in range(len(closed) - 1, 0, -1):
            matrix[:k, k] -= log_sum(matrix[k, :k])
            into = np.flatnonzero(matrix[:k, k] > -np.inf)
            matrix[into, :k] = np.logaddexp(matrix[into, :k], matrix[into, k, None] + matrix[k, :k])
        weights = np.zeros(len(closed))
        for k in range(1, len(closed)):
            weights[k] = log_sum(weights[:k] + matrix[:k, k])
        logs = np.full(len(self._states), -np.inf)
        logs[closed] = weights
        return Pmf._from_logs(self._states, normalize(logs))

    def _closed_class(self) -> Array:
        """The states that the chain ends up among, wherever it starts."""
        reaches = (self._logs > -np.inf) | np.eye(len(self._states), dtype=bool)
        for k in range(len(reaches)):
            reaches[reaches[:, k]] |= reaches[k]
        closed = np.flatnonzero(reaches.all(axis=0))
        if not len(closed):
            recurrent = (reaches <= reaches.T).all(axis=1)
            traps = self._states.array[np.unique(reaches[recurrent].argmax(axis=1))].tolist()
            raise ValueError(
                f"the stationary distribution is not unique: the states {listing(traps)} "
                "never lead to one another, so the end depends on the start."
            )
        return closed

    def sample(self, start: Any, steps: int, *, rng: Seed = None) -> Array:
        """One random path: an array of the state after each step, without the start.

        >>> from bayesbook import MarkovChain
        >>> MarkovChain({"tick": {"tock": 1}, "tock": {"tick": 1}}).sample("tick", 3).tolist()
        ['tock', 'tick', 'tock']
        """
        state, path = self._states.index(start, "the states"), []
        sums = np.exp(self._logs).cumsum(axis=1)
        cumulative = (sums / sums[:, -1:]).tolist()
        for u in np.random.default_rng(rng).random([single(count, "steps", steps)]).tolist():
            state = bisect_right(cumulative[state], u)
            path.append(state)
        return self._states.array[path]

    def __repr__(self) -> str:
        return f"MarkovChain(states {listing(self._states.values)})"


def _advance(logs: Array, matrix: Array) -> Array:
    return normalize(log_sum(logs[:, None] + matrix, axis=0))
