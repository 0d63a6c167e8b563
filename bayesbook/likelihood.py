"""A likelihood: a model with the data held fixed."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np

from bayesbook._internal import evaluation
from bayesbook._internal.checks import Real, plain, sequence
from bayesbook._internal.display import elide
from bayesbook._internal.model import Rows, check_model
from bayesbook._internal.observations import Observations
from bayesbook._internal.support import Support

Model: TypeAlias = Mapping[Any, Any] | Callable[..., Any]


class Likelihood:
    """How probable the data are under each hypothesis: L(h) = Π P(observation | h).

    The observations are taken to be independent, given the hypothesis. A likelihood is not a
    distribution over the hypotheses, so it has no mean and no interval.

    `model` is a mapping or a function. For each hypothesis it gives a distribution, ours or one
    from `scipy.stats`, whose parameters may be arrays with an entry per observation. Or it gives
    a mapping of probabilities: these must all list the same outcomes, though a `Pmf` may leave
    out the impossible ones.

    A function is written for one set of values, and its arguments are the names of the
    parameters. It is fastest if it keeps to NumPy's arithmetic, with no `if` on a parameter, and
    with `X.to_numpy() @ beta` where `X` is a DataFrame.

    `data` is a list, tuple, iterator, array or Series.

    >>> from bayesbook import Likelihood, Normal
    >>> consonants = Likelihood(lambda mu: Normal(mu, sd=6), [33, 26])
    >>> round(consonants(29.5), 6)
    0.003146
    >>> both = Likelihood(lambda mu, sigma: Normal(mu, sd=sigma), [33, 26])
    >>> round(both(mu=29.5, sigma=3.5), 6)
    0.00478
    """

    _data: Observations | None

    def __init__(self, model: Model, data: Any) -> None:
        check_model(model)
        self._data = Observations(data)
        self._model = self._rows = model
        if isinstance(model, Mapping):
            self._model, rows = MappingProxyType(dict(model)), Rows()
            self._rows = {
                hypothesis: rows.read(hypothesis, row) for hypothesis, row in model.items()
            }
            self._data.check_known(rows)

    @classmethod
    def from_log(cls, function: Callable[..., Real]) -> "Likelihood":
        """From a function that takes the parameters and returns the log-likelihood.

        This serves data that are censored, multivariate or dependent. The function returns one
        number, the sum over the data, and `-inf` where the data are impossible.

        >>> import numpy as np
        >>> from bayesbook import Likelihood, Pmf
        >>> failed, still_working = np.array([2.0, 3.5]), np.array([5.0, 5.0])
        >>> def lifetimes(rate):
        ...     return (np.log(rate) - rate * failed).sum() - (rate * still_working).sum()
        >>> Pmf.uniform([0.1, 0.5]).update(Likelihood.from_log(lifetimes))
        Pmf({0.1: 0.9517, 0.5: 0.04829})
        """
        if not callable(function):
            raise TypeError(f"from_log needs a function, got a {type(function).__name__}.")
        evaluation.refuse_density("from_log", function)
        likelihood = cls.__new__(cls)
        likelihood._model, likelihood._rows, likelihood._data = function, function, None
        return likelihood

    @property
    def model(self) -> Model:
        """The model, or the function for `from_log`, as it was given."""
        return self._model

    @property
    def data(self) -> tuple[Any, ...] | None:
        """The observations, in order. A likelihood made by `from_log` has None."""
        return None if self._data is None else self._data.values

    def __call__(self, hypothesis: Any = None, /, **values: Any) -> Real:
        """The likelihood, which rounds to 0 with many observations: then use `log`."""
        return plain(np.exp(self.log(hypothesis, **values)))

    def log(self, hypothesis: Any = None, /, **values: Any) -> Real:
        """The log-likelihood, Σ log P(observation | hypothesis).

        Pass one hypothesis, or a list or array of them. Pass several parameters by name, or as a
        tuple in the model's order.
        """
        if evaluation.is_several(self.model, hypothesis) and not values:
            return self._log_of_each(hypothesis)
        result = evaluation.apply(self._rows, plain(hypothesis), values)
        if self._data is None:
            return float(evaluation.one_number(result))
        distribution = self._data.read_row(hypothesis, result)
        return float(self._data.log_probabilities(distribution).sum())  # Adding logs multiplies.

    def _log_of_each(self, hypotheses: Any) -> Real:
        if isinstance(hypotheses, np.ndarray) and hypotheses.ndim > 1:
            return self._log_of_each(hypotheses.ravel()).reshape(hypotheses.shape)
        return evaluation.of_hypotheses(self, Support(sequence("hypothesis", hypotheses)))

    def __repr__(self) -> str:
        if (data := self.data) is None:
            return f"Likelihood.from_log({getattr(self.model, '__name__', '...')})"
        return (
            f"Likelihood(data=[{', '.join(elide(len(data), lambda i: repr(data[i]), limit=10))}])"
        )
