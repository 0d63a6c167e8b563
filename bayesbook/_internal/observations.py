"""A likelihood's data, in the forms that each kind of distribution needs."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from bayesbook._internal.batch import Batch
from bayesbook._internal.checks import Array, Real, count, finite, sequence
from bayesbook._internal.display import listing
from bayesbook._internal.foreign import is_continuous, is_univariate, log_density
from bayesbook._internal.model import Listed, Rows
from bayesbook._internal.series import common_index
from bayesbook._internal.support import Support, as_array


class Observations:
    def __init__(self, data: Any) -> None:
        self.values = sequence("data", data)
        self._labels = common_index({"data": data})

    def log_probabilities(self, distribution: Any) -> Real:
        """The log probability or density of each observation."""
        if not self.values:
            return np.zeros(0)
        if isinstance(distribution, Listed):
            outcomes, logs = Support(distribution), [*distribution.values(), -np.inf]
            places = map(outcomes.find, self._distinct.values)
            return np.array([logs[-1 if i is None else i] for i in places])[self._codes]
        if is_univariate(distribution):
            x = self._for(distribution)
            self._check_shape(np.shape(log_density(distribution, x[0])))
            terms = log_density(distribution, x)
        else:
            terms = np.array([self._point(distribution, i) for i in range(len(self.values))])
        if not isinstance(terms, Batch) and not terms.max() < np.inf:
            i = np.argmin(terms < np.inf)
            raise ValueError(f"the model gives data[{i}] the density {terms[i]}.")
        return terms

    def log_total(self, distribution: Any) -> Real:
        """The sum of `log_probabilities`. A batch skips the checks that single calls have made."""
        parameters = _parameters(distribution)
        if Batch not in map(type, parameters):
            return self.log_probabilities(distribution).sum()
        x = self._for(distribution)
        if any(map(np.ndim, parameters)):
            return log_density(distribution, x).sum()
        values, times = self._tally  # Counts repeat, so work each one out once.
        return log_density(distribution, values) @ times

    def read_row(self, name: Any, row: Any) -> Any:
        """One row of a model, checked alone."""
        row = (rows := Rows()).read(name, row)
        self.check_known(rows)
        return row

    def check_known(self, rows: Rows) -> None:
        """Refuse an observation that none of these rows has heard of."""
        if rows.all_listed and rows.outcomes:
            known = Support(rows.outcomes)
            for value in self._distinct.values:
                if known.find(value) is None:
                    raise ValueError(
                        f"data[{self.values.index(value)}] is {value!r}, which the model does not "
                        f"know. Its outcomes are {listing(rows.outcomes)}."
                    )

    @cached_property
    def _distinct(self) -> Support:
        return Support(dict.fromkeys(self.values))

    @cached_property
    def _codes(self) -> Array:
        return np.fromiter(map(self._distinct.positions.get, self.values), int, len(self.values))

    @cached_property
    def _numbers(self) -> Array:
        return np.asarray(finite("data", as_array(self.values)))

    @cached_property
    def _counts(self) -> Array:
        return np.asarray(count("data", self._numbers))

    @cached_property
    def _tally(self) -> tuple[Array, Array]:
        return np.unique(self._numbers, return_counts=True)

    def _for(self, distribution: Any) -> Array:
        for source in (
            [distribution, *_parameters(distribution)] if self._labels is not None else []
        ):
            common_index({"the model's parameters": source, "data": self})
        # SciPy can shift a count, or list values that are not whole.
        is_count = not is_continuous(distribution) and hasattr(distribution, "quantile")
        return self._counts if is_count else self._numbers

    def _check_shape(self, shape: tuple[int, ...]) -> None:
        if shape not in [(), (1,), (len(self.values),)]:
            raise ValueError(
                f"the model gives {math.prod(shape)} distributions for one hypothesis, in shape "
                f"{shape}. It must give one, or one for each of the {len(self.values)} "
                "observations."
            )

    def _point(self, distribution: Any, i: int) -> float:
        point = finite(f"data[{i}]", self.values[i])
        size = getattr(distribution, "dim", np.size(point))
        if np.size(point) != size:
            raise ValueError(
                f"data[{i}] is {self.values[i]!r}, but each observation of this model has {size} "
                f"numbers. Write each as a tuple, as in [{(1,) * size}]."
            )
        return float(np.asarray(log_density(distribution, point)).item())


def _parameters(distribution: Any) -> list[Any]:
    if hasattr(distribution, "kwds"):
        return [*distribution.args, *distribution.kwds.values()]
    return list(distribution._parameters.values()) if hasattr(distribution, "_at") else []
