"""Bayes' rule over a finite list of hypotheses: multiply, then divide by the total."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, overload

import numpy as np

from bayesbook._internal import evaluation, hdi
from bayesbook._internal.checks import (
    ROUNDING,
    Array,
    Real,
    Rng,
    check_size,
    column,
    distinct,
    finite,
    labelled,
    nonnegative,
    plain,
    real,
    sequence,
)
from bayesbook._internal.display import MAX_COLUMNS, Table, Tabular, brief, elide, from_log, label
from bayesbook._internal.grid import log_cell_masses
from bayesbook._internal.logs import log, log_sum, normalize
from bayesbook._internal.model import read_likelihoods, rows_for, tabulate
from bayesbook._internal.support import Support
from bayesbook.distribution import Distribution
from bayesbook.likelihood import Likelihood, Model

# Log probabilities this close differ only by the rounding of many updates.
TIED = 1e-10


class Pmf(Tabular, Distribution, Mapping[Any, float]):
    """A probability mass function: a read-only mapping from each value to its probability.

    `weights` is a mapping, or a pandas Series with labels. They are divided by their sum.

    >>> from bayesbook import Pmf
    >>> print(Pmf({"working": 99, "broken": 1}))
    value    probability
    working  0.99
    broken   0.01
    """

    _support: Support
    _logs: Array
    _observations = 0  # How many were counted, if the probabilities are shares of a sample.

    def __init__(self, weights: Mapping[Any, float]) -> None:
        if isinstance(weights, Pmf):
            vars(self).update(vars(weights))
            return
        checked = labelled(nonnegative, "weights", weights)
        self._weigh(checked, np.array(list(checked.values()), dtype=float))

    def _weigh(self, values: Iterable[Any], weights: Array) -> "Pmf":
        if not weights.any():
            raise ValueError("a Pmf needs at least one value with a weight above 0.")
        self._support, self._logs = Support(values), normalize(log(weights))
        # exp(log(0.01)) is 0.010000000000000004, so also keep the probabilities as written.
        # Scaling by a power of two is exact, and keeps the sum from overflowing.
        scaled = np.ldexp(weights, -math.frexp(weights.max())[1])
        self._probabilities = scaled / math.fsum(scaled.tolist())
        return self

    @classmethod
    def _from_logs(cls, support: Support, logs: Array) -> "Pmf":
        """From log probabilities that are already normalized."""
        pmf = cls.__new__(cls)
        pmf._support, pmf._logs = support, logs
        return pmf

    @classmethod
    def uniform(cls, values: Iterable[Any]) -> "Pmf":
        """The same probability for each of the values.

        >>> from bayesbook import Pmf
        >>> Pmf.uniform(["heads", "tails"])
        Pmf({'heads': 0.5, 'tails': 0.5})
        """
        listed = distinct("values", values)
        return cls.__new__(cls)._weigh(listed, np.ones(len(listed)))

    @classmethod
    def from_data(cls, observations: Iterable[Any]) -> "Pmf":
        """Each value's share of the observations. Numbers are sorted; labels keep their order.

        This also summarises random draws: its `hdi` is the shortest interval that holds enough.

        >>> from bayesbook import Pmf
        >>> Pmf.from_data([2, 1, 2, 2])
        Pmf({1: 0.25, 2: 0.75})
        """
        counts = Counter(sequence("observations", observations))
        values = sorted(counts) if Support(counts).is_numeric else list(counts)
        pmf = cls.__new__(cls)._weigh(values, np.array([counts[v] for v in values], dtype=float))
        pmf._observations = counts.total()
        return pmf

    @classmethod
    def on_grid(cls, distribution: Any, values: Iterable[float]) -> "Pmf":
        """A distribution cut into cells, one around each value, by differences of its CDF.

        Cells meet halfway between values, and the outer ones reach half a step beyond the
        grid. What lies further out is dropped, and the rest is scaled to sum to 1.

        >>> from bayesbook import Beta, Pmf
        >>> Pmf.on_grid(Beta(1, 1), [0, 0.5, 1])
        Pmf({0: 0.25, 0.5: 0.5, 1: 0.25})
        """
        support = Support(distinct("values", values))
        column(finite, "values", support.values)
        logs = np.empty(len(support))
        logs[support.order] = log_cell_masses(distribution, support.ascending)
        return cls._from_logs(support, normalize(logs))

    # Bayes' rule.

    def update(self, likelihood: Likelihood | Mapping[Any, float]) -> "Pmf":
        """The posterior: prior × likelihood, divided by its sum.

        `likelihood` is a `Likelihood`, or a mapping from each hypothesis to a number.

        >>> from bayesbook import Pmf
        >>> Pmf({"working": 0.99, "broken": 0.01}).update({"working": 0.01, "broken": 0.4})
        Pmf({'working': 0.7122, 'broken': 0.2878})
        """
        if isinstance(likelihood, Likelihood) and likelihood.data == ():
            return self
        products = self._logs + self._log_likelihoods(likelihood)  # Adding logarithms multiplies.
        if products.max() == -np.inf:
            raise ruled_out("the data")
        products -= products.max()  # Scale the largest to 1, so that the sum cannot underflow.
        total = np.exp(products).sum()
        return Pmf._from_logs(self._support, products - np.log(total))  # Subtracting divides.

    def log_evidence(self, likelihood: Likelihood | Mapping[Any, float]) -> float:
        """log Σ prior × likelihood: the log probability of the data, as the sequence given.

        It is `-inf` for data that are impossible under every hypothesis.

        >>> import math
        >>> from bayesbook import Pmf
        >>> coin = Pmf.uniform(["fair", "bent"])
        >>> round(math.exp(coin.log_evidence({"fair": 0.5, "bent": 0.75})), 4)
        0.625
        """
        return float(log_sum(self._logs + self._log_likelihoods(likelihood)))

    def table(self, likelihood: Likelihood | Mapping[Any, float]) -> Table:
        """The Bayes table: the update worked out, a row per hypothesis.

        >>> from bayesbook import Pmf
        >>> print(Pmf.uniform(["fair", "bent"]).table({"fair": 0.5, "bent": 0.75}))
               prior  likelihood  product  posterior
        fair   0.5    0.5         0.25     0.4
        bent   0.5    0.75        0.375    0.6
        total  1                  0.625    1
        """
        logs = self._log_likelihoods(likelihood, undefined=np.nan)
        products = np.where(np.isnan(logs), -np.inf, self._logs + logs)
        if products.max() == -np.inf:
            raise ruled_out("the data")
        columns = [self._logs, logs, products, normalize(products)]
        return Table.of(
            ["", "prior", "likelihood", "product", "posterior"],
            len(self),
            lambda i: [label(self._support.values[i]), *(from_log(c[i]) for c in columns)],
            ["total", "1", "", from_log(log_sum(products)), "1"],
        )

    def history(self, likelihood: Likelihood) -> "History":
        """The prior, then the posterior after each observation in turn.

        >>> from bayesbook import Likelihood, Pmf
        >>> coins = {"fair": {"H": 0.5, "T": 0.5}, "bent": {"H": 0.75, "T": 0.25}}
        >>> print(Pmf.uniform(coins).history(Likelihood(coins, ["H", "T"])))
        step  data  fair    bent
        0           0.5     0.5
        1     H     0.4     0.6
        2     T     0.5714  0.4286
        """
        if not isinstance(likelihood, Likelihood) or likelihood.data is None:
            raise TypeError("a history needs the observations: pass Likelihood(model, data).")
        check_size("this history", len(self) * len(likelihood.data))
        terms = evaluation.of_hypotheses(likelihood, self._support, self._logs > -np.inf, each=True)
        logs = np.hstack([self._logs[:, None], np.fmax(terms, -np.inf)]).cumsum(axis=1)
        if logs[:, -1].max() == -np.inf:
            i = int(np.argmin(logs.max(axis=0))) - 1
            raise ruled_out(f"the data up to data[{i}] = {likelihood.data[i]!r}")
        return History(self, normalize(logs, axis=0).T, likelihood.data)

    def predictive(self, model: Model) -> "Pmf":
        """The distribution of the next outcome: P(x) = Σ P(x | h) P(h).

        The model's outcomes must be labels or counts. Counts with no upper bound stop where
        less than 1e-12 is left.

        >>> from bayesbook import Pmf
        >>> coins = {"fair": {"H": 0.5, "T": 0.5}, "bent": {"H": 0.75, "T": 0.25}}
        >>> Pmf.uniform(coins).predictive(coins)
        Pmf({'H': 0.625, 'T': 0.375})
        """
        rows = rows_for(model, self._support, needed=self._logs > -np.inf)
        outcomes, logs = tabulate(rows)
        weights = self._logs[[self._support.positions[hypothesis] for hypothesis in rows]]
        return Pmf._from_logs(outcomes, normalize(log_sum(weights[:, None] + logs, axis=0)))

    def _log_likelihoods(self, likelihood: Any, undefined: float = -np.inf) -> Array:
        """A hypothesis of prior 0 need not have a likelihood. It then gets `undefined`."""
        needed = self._logs > -np.inf
        if isinstance(likelihood, Likelihood):
            logs = evaluation.of_hypotheses(likelihood, self._support, needed)
        else:
            logs = read_likelihoods(likelihood, self._support, needed)
        return np.where(np.isnan(logs), undefined, logs)

    # A mapping.

    @cached_property
    def _probabilities(self) -> Array:
        return np.asarray(np.exp(self._logs))

    def __getitem__(self, value: Any) -> float:
        return float(self._probabilities[self._support.index(value, "the values", KeyError)])

    def __iter__(self) -> Iterator[Any]:
        return iter(self._support.values)

    def __len__(self) -> int:
        return len(self._support)

    def __repr__(self) -> str:
        def item(i: int) -> str:
            return f"{brief(self._support.values[i])}: {from_log(self._logs[i])}"

        return f"Pmf({{{', '.join(elide(len(self), item, limit=11))}}})"

    def _table(self) -> Table:
        return Table.of(
            ["value", "probability"],
            len(self),
            lambda i: [label(self._support.values[i]), from_log(self._logs[i])],
        )

    # A distribution.

    def pmf(self, value: Any) -> Real:
        """The probability of a value, or of each in a list. A number not listed has 0."""
        return self._look_up(value, self._probabilities, 0.0)

    def logpmf(self, value: Any) -> Real:
        """The logarithm of `pmf(value)`, exact even where the probability rounds to 0."""
        return self._look_up(value, self._logs, -np.inf)

    def _look_up(self, value: Any, results: Array, absent: float) -> Real:
        is_label = isinstance(value, str) or (isinstance(value, tuple) and value in self)
        if np.iterable(value) and not is_label:
            return np.array([self._look_up(item, results, absent) for item in value])
        if not self._support.is_numeric:
            return float(results[self._support.index(value, "the values")])
        i = self._support.find(plain(value))
        if i is None:
            real("value", value)
        return absent if i is None else float(results[i])

    def mean(self) -> float:
        """Σ x P(x)."""
        return float(self._probabilities @ finite("values", self._support.numbers))

    def var(self) -> float:
        """Σ (x − mean)² P(x)."""
        return float(self._probabilities @ (self._support.numbers - self.mean()) ** 2)

    @cached_property
    def _cumulative(self) -> Array:
        """The probability below each value in ascending order, and lastly 1."""
        sums = np.concatenate([[0], self._probabilities[self._support.order].cumsum()])
        return np.asarray(sums / sums[-1])

    def _cdf(self, x: Real) -> Real:
        support = self._support
        return self._cumulative[np.searchsorted(support.ascending, x + support.tolerance, "right")]

    def _quantile(self, q: Real) -> Real:
        order = self._support.order
        possible = np.flatnonzero(self._logs[order] > -np.inf)
        i = np.searchsorted(self._cumulative[1:], q * (1 - ROUNDING))
        return self._support.array[order[np.where(q < 1, np.maximum(i, possible[0]), possible[-1])]]

    def _peaks(self) -> Array:
        return np.asarray(self._logs >= self._logs.max() - TIED)

    def _modes(self) -> list[Any]:
        return [self._support.values[i] for i in np.flatnonzero(self._peaks())]

    def _hdi(self, mass: float) -> tuple[Real, Real]:
        support, below = self._support, self._cumulative
        values = support.ascending
        first, last = hdi.shortest(values, below, mass, support.tolerance)
        if self._observations:
            hdi.check_draws(values, below, self._observations, first, last)
        else:
            hdi.check_table(values, below, np.flatnonzero(self._peaks()[support.order]), mass)
        return support.values[support.order[first]], support.values[support.order[last]]

    def _sample(self, rng: Rng, size: tuple[int, ...] | None) -> Any:
        return self._support.array[rng.choice(len(self), size, p=self._probabilities)]


def ruled_out(data: str) -> ValueError:
    """The error for data that leave no posterior."""
    return ValueError(f"{data} are impossible under every hypothesis that the prior allows.")


class History(Tabular, Sequence[Pmf]):
    """What `Pmf.history` returns: `history[i]` is the `Pmf` after i observations."""

    def __init__(self, prior: Pmf, logs: Array, data: tuple[Any, ...]) -> None:
        self._prior, self._logs, self._data = prior, logs, data

    @property
    def data(self) -> tuple[Any, ...]:
        """The observations, in order: one fewer than there are steps."""
        return self._data

    def __len__(self) -> int:
        return len(self._logs)

    @overload
    def __getitem__(self, step: int) -> Pmf: ...
    @overload
    def __getitem__(self, step: slice) -> list[Pmf]: ...
    def __getitem__(self, step: int | slice) -> Pmf | list[Pmf]:
        if isinstance(step, slice):
            return [self[i] for i in range(len(self))[step]]
        if step in (0, -len(self)):
            return self._prior
        return Pmf._from_logs(self._prior._support, self._logs[step])

    def _table(self) -> Table:
        values = self._prior._support.values

        def row(step: int) -> list[str]:
            cells = elide(len(values), lambda i: from_log(self._logs[step, i]), limit=MAX_COLUMNS)
            return [str(step), label(self.data[step - 1]) if step else "", *cells]

        names = elide(len(values), lambda i: label(values[i]), limit=MAX_COLUMNS)
        return Table.of(["step", "data", *names], len(self), row)
