"""A distribution of several parameters, known through random draws from it."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from bayesbook import diagnostics
from bayesbook._internal import evaluation
from bayesbook._internal.checks import (
    Array,
    Real,
    Seed,
    check_size,
    count,
    finite,
    plain,
    positive,
    probability,
    single,
)
from bayesbook._internal.display import Table, Tabular, listing, to_precision
from bayesbook._internal.foreign import draw, is_distribution, is_univariate, shape_of
from bayesbook._internal.logs import log_sum
from bayesbook._internal.series import common_index
from bayesbook._internal.vectorized import Vectorized, row_of
from bayesbook.likelihood import Likelihood
from bayesbook.pmf import Pmf

# The most numbers in a table with a row for each draw: 800 MB.
MAX_CELLS = 100_000_000


class Draws(Tabular, Mapping[str, Array]):
    """A read-only mapping from each parameter's name to its draws, along an array's first axis.

    `Prior.sample` and `Prior.update` return these, and you can wrap arrays of your own. Several
    `chains` of equal length lie one after another. A summary of a vector has an entry for each
    of its elements. Printing shows a row for each: the mean, the standard deviation, the 95%
    interval and, if there are several chains, the diagnostics. For a table of the draws themselves,
    use `pd.DataFrame(dict(draws))`.

    >>> import numpy as np
    >>> from bayesbook import Beta, Draws
    >>> new, old = Beta(12, 58).sample(10_000, rng=1), Beta(8, 92).sample(10_000, rng=2)
    >>> draws = Draws({"gain": new - old})
    >>> print(np.round(draws.interval("gain", 0.9), 2))
    [0.01 0.18]
    """

    def __init__(self, arrays: Mapping[str, Any], *, chains: int = 1) -> None:
        if not hasattr(arrays, "items"):
            raise TypeError("Draws needs a name for each array, as in Draws({'mu': values}).")
        common_index(arrays)
        self._arrays: dict[str, Array] = {name: finite(name, x) for name, x in arrays.items()}
        self._chains = single(count, "chains", positive("chains", chains))
        lengths = {np.shape(x)[:1] for x in self._arrays.values()}
        if len(lengths) != 1 or lengths & {(), (0,)}:
            shapes = ", ".join(f"{name} has shape {np.shape(x)}" for name, x in self.items())
            raise ValueError(
                f"each name needs the same number of draws, but {shapes or 'there is none'}."
            )
        [(self._size,)] = lengths
        if self._size % self._chains:
            raise ValueError(f"{self._size} draws cannot be {chains} chains of equal length.")

    def __getitem__(self, name: str) -> Array:
        if name not in self._arrays:
            raise KeyError(f"{name!r} is not among the parameters: {listing(self)}.")
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Draws)
            and self.keys() == other.keys()
            and all(np.array_equal(self.chains(name), other.chains(name)) for name in self)
        )

    # Summaries.

    def interval(self, name: str, mass: float = 0.95) -> tuple[Real, Real]:
        """The interval that leaves (1 − mass) / 2 of the draws in each tail."""
        tail = (1 - single(probability, "mass", mass)) / 2
        low, high = np.quantile(self[name], [tail, 1 - tail], axis=0)
        return plain(low), plain(high)

    def hdi(self, name: str, mass: float = 0.95) -> tuple[Real, Real]:
        """The shortest interval that holds this share of the draws. Two far peaks are an error."""
        low, high = np.apply_along_axis(lambda x: Pmf.from_data(x).hdi(mass), 0, self[name])
        return plain(low), plain(high)

    def chains(self, name: str) -> Array:
        """The draws of one parameter, with a row for each chain."""
        return self[name].reshape(self._chains, -1, *self[name].shape[1:])

    def r_hat(self, name: str) -> Real:
        """Rank-normalised split R-hat, which is under 1.01 if the chains agree."""
        return self._diagnose(diagnostics.r_hat, name)

    def ess_bulk(self, name: str) -> Real:
        """The effective sample size for the centre of the distribution."""
        return self._diagnose(diagnostics.ess_bulk, name)

    def ess_tail(self, name: str) -> Real:
        """The effective sample size for its 5% and 95% quantiles."""
        return self._diagnose(diagnostics.ess_tail, name)

    def _diagnose(self, measure: Callable[[Array], float], name: str) -> Real:
        if self._size < 8 * self._chains:
            raise ValueError("the diagnostics need at least 8 draws in each chain.")
        return plain(
            np.apply_along_axis(lambda x: measure(x.reshape(self._chains, -1)), 0, self[name])
        )

    # Predictions.

    def apply(self, function: Callable[..., Real]) -> Array:
        """A function of the parameters, written for one set of values, at every draw.

        >>> import numpy as np
        >>> from bayesbook import Draws
        >>> lines = Draws({"a": [0.0, 1.0], "b": [2.0, 3.0]})
        >>> print(lines.apply(lambda a, b: a + b * np.array([0, 1, 2])))
        [[0. 2. 4.]
         [1. 4. 7.]]
        """
        columns = self._columns(function)
        shape = np.shape(function(**row_of(columns, 0)))
        check_size("this result", self._size * math.prod(shape), MAX_CELLS)
        checked = Vectorized(lambda **values: finite("the result", function(**values)), shape)
        return checked(columns, self._size)

    def predictive(
        self, model: Callable[..., Any], size: int | None = None, *, rng: Seed = None
    ) -> Array:
        """Simulated data, a set for each draw: the prior or the posterior predictive.

        `model` is a function from the parameters to a distribution, as for `Likelihood`. Where it
        gives a single distribution, `size` is the number of observations in a set.

        >>> from bayesbook import Normal, Prior
        >>> means = Prior(mu=Normal(180, sd=90)).sample(1000, rng=1)
        >>> means.predictive(lambda mu: Normal(mu, sd=70), size=46, rng=2).shape
        (1000, 46)
        """
        if isinstance(model, Likelihood):
            raise TypeError("predictive needs a model, without data. Pass the likelihood's .model.")
        # A stream of its own: with the seed that made the draws, the noise would repeat them.
        columns, stream = self._columns(model), np.random.default_rng(rng).integers(2**63)
        rng = np.random.default_rng(stream)
        shape = None if size is None else (single(count, "size", size),)

        def simulate(**values: Any) -> Any:
            given = model(**values)
            given = Pmf(given) if hasattr(given, "items") else given
            if not is_distribution(given):
                raise TypeError(
                    f"the model must give a distribution, got {given!r}. For a curve, use apply."
                )
            if shape and is_univariate(given) and shape_of(given) not in [(), shape]:
                raise ValueError(f"size is {size}, but the model gives shape {shape_of(given)}.")
            return draw(given, rng, shape)

        one = Vectorized(simulate).one
        first = one(row_of(columns, 0))
        check_size("this simulation", self._size * np.size(first), MAX_CELLS)
        return np.array([first, *(one(row_of(columns, i)) for i in range(1, self._size))])

    def log_predictive(self, likelihood: Likelihood) -> Array:
        """The score of each observation: the log of its probability, averaged over the draws.

        For data that the draws have not seen, the sum is the log score of cross-validation.

        >>> from bayesbook import Draws, Likelihood, Normal
        >>> held_out = Likelihood(lambda mu: Normal(mu, sd=6), [30, 50])
        >>> print(Draws({"mu": [28.0, 29.0, 33.0]}).log_predictive(held_out).round(1))
        [-2.8 -7.7]
        """
        return np.asarray(log_sum(self._log_likelihoods(likelihood), axis=0) - np.log(self._size))

    def to_arviz(self, likelihood: Likelihood | None = None) -> Any:
        """The chains as ArviZ holds them. With the likelihood, `arviz.loo` works on the result."""
        try:
            import arviz
        except ImportError:
            raise ImportError("to_arviz needs ArviZ. Install it: pip install arviz") from None
        groups = {"posterior": {name: self.chains(name).copy() for name in self}}
        if likelihood is not None:
            logs = self._log_likelihoods(likelihood)
            groups["log_likelihood"] = {"data": logs.reshape(self._chains, -1, logs.shape[1])}
            groups["observed_data"] = {"data": np.array(likelihood.data)}
        # ArviZ 1 takes the groups as one mapping.
        from_dict: Any = arviz.from_dict
        return from_dict(**groups) if arviz.__version__.startswith("0.") else from_dict(groups)

    def _columns(self, function: Callable[..., Any]) -> dict[str, Array]:
        return {name: self[name] for name in evaluation.used_by(function, self)}

    def _log_likelihoods(self, likelihood: Likelihood) -> Array:
        """log P(observation | draw), with a row for each draw."""
        if not isinstance(likelihood, Likelihood) or likelihood.data is None:
            raise TypeError("scoring needs separate observations: pass Likelihood(model, data).")
        check_size("scoring these data", self._size * len(likelihood.data), MAX_CELLS)
        return evaluation.of_columns(likelihood, self, self._size, each=True)

    # Printing.

    def _elements(self) -> dict[str, Array]:
        """The chains of every single number, under labels such as "mu" and "theta[3]"."""
        return {
            f"{name}{list(place) or ''}": self.chains(name)[:, :, *place]
            for name in self
            for place in np.ndindex(self[name].shape[1:])
        }

    def _table(self) -> Table:
        elements = list(self._elements().items())
        checks = ["R-hat", "ESS bulk", "ESS tail"] if 1 < self._chains <= self._size / 8 else []

        def row(i: int) -> list[str]:
            name, x = elements[i]
            ends = np.quantile(x, [0.025, 0.975])
            cells = [name, *to_precision([x.mean(), x.std(), *ends], min(x.std(), np.ptp(ends)))]
            if checks:
                sizes = diagnostics.ess_bulk(x), diagnostics.ess_tail(x)
                cells += [f"{diagnostics.r_hat(x):.3f}", *(f"{size:.0f}" for size in sizes)]
            return cells

        header = ["", "mean", "sd", "2.5%", "97.5%", *checks]
        return Table.of(header, len(elements), row, limit=100)
