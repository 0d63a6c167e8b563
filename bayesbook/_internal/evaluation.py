"""`Likelihood.log` for many hypotheses at once: a grid's, or a sampler's.

Each function gives NaN where the model is undefined and `needed` is false. With `each`, it keeps
the observations' terms apart, in a row for each hypothesis.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from bayesbook._internal import arguments
from bayesbook._internal.batch import Batch
from bayesbook._internal.checks import Array, Real, plain
from bayesbook._internal.model import Rows, of_hypothesis
from bayesbook._internal.observations import Observations
from bayesbook._internal.support import Support, as_array
from bayesbook._internal.vectorized import UNDEFINED, Vectorized


def one_number(log: Any) -> Real:
    """What a function for `from_log` returned, checked."""
    if np.ndim(log) or not isinstance(plain(log), int | float | Batch):
        raise TypeError(f"the log-likelihood must be one number, got {log!r}. Sum the terms.")
    if not isinstance(log, Batch) and not log < np.inf:
        raise ValueError(f"the log-likelihood is {log}. For impossible data, return -inf.")
    return plain(log)


def refuse_density(who: str, function: Any) -> None:
    """Refuse a likelihood or a density where its logarithm is wanted."""
    name = getattr(function, "__name__", "")
    if hasattr(function, "from_log") or (name in ("pdf", "pmf") and hasattr(function, "__self__")):
        raise TypeError(f"{who} needs a logarithm, which this is not. Pass .log{name} instead.")


def refuse_densities(who: str, logs: Array) -> None:
    """Refuse results that are never negative and at times all but 0, as only a density's are."""
    finite = logs[np.isfinite(logs)]
    if finite.min(initial=0) == 0 and np.any((finite > 0) & (finite < 1e-20)):
        raise ValueError(
            f"{who} looks like a density and not its logarithm: it falls to 0 and never below. "
            "Use .logpdf and Likelihood.log, and add them."
        )


def _on_grid(likelihood: Any, logs: Array) -> Array:
    """Over a whole grid, a probability shows itself: it falls to about 0, and never below."""
    finite = logs[np.isfinite(logs)] if likelihood._data is None else logs[:0]
    if len(finite) > 5 and 0 <= 100 * finite.min() < finite.max() <= 1:
        raise ValueError(
            "the log-likelihood looks like a probability and not its logarithm: it lies between 0 "
            "and 1 throughout. Return its logarithm. If it is one already, subtract 1."
        )
    return logs


def is_several(model: Any, hypothesis: Any) -> bool:
    if not isinstance(hypothesis, tuple):
        return np.iterable(hypothesis) and not isinstance(hypothesis, str)
    # A tuple is one hypothesis, unless its items are hypotheses themselves.
    try:
        return callable(model) and of_hypothesis(model)(hypothesis[0]) is not None
    except (TypeError, *UNDEFINED):
        return False


def used_by(model: Any, names: Any) -> list[str]:
    if not callable(model):
        raise TypeError("named parameters need a model that is a function of those names.")
    return arguments.used(model, names, "the model", "the parameters")


def apply(model: Any, hypothesis: Any, values: Mapping[str, Any]) -> Any:
    """What a model gives for one hypothesis, or for one set of named values."""
    if (hypothesis is None) != bool(values):
        raise TypeError("pass either a hypothesis or the parameters by name.")
    if not values:
        return of_hypothesis(model)(hypothesis)
    used = {name: values[name] for name in used_by(model, values)}
    if unknown := [name for name in values if name not in used]:
        raise TypeError(f"the model does not take {unknown[0]!r}.")
    return model(**{k: np.array(x) if isinstance(x, list) else x for k, x in used.items()})


class Evaluation:
    """A model and its data, as a function of named columns of values."""

    def __init__(
        self, model: Callable[..., Any], data: Observations | None, *, each: bool = False
    ) -> None:
        self.model, self.data, self.each, self.rows = model, data, each, Rows()
        self.vectorized = Vectorized(self._log, (len(data.values),) if data and each else ())

    def _log(self, /, **values: Any) -> Real:
        if self.data is None:
            return one_number(self.model(**values))
        if not self.data.values:
            return 0.0
        name = tuple(values.values())
        row = self.rows.read(name[0] if len(name) == 1 else name, self.model(**values))
        return self.data.log_probabilities(row) if self.each else self.data.log_total(row)

    def __call__(self, columns: Mapping[str, Array], size: int, needed: Any = True) -> Array:
        logs = self.vectorized(columns, size, needed)
        if self.data:
            self.data.check_known(self.rows)
        elif size > 3:
            refuse_densities("the log-likelihood", logs)
        return logs


def of_columns(
    likelihood: Any,
    columns: Mapping[str, Array],
    size: int,
    needed: Any = True,
    *,
    each: bool = False,
) -> Array:
    """For each row of named values."""
    used = {name: columns[name] for name in used_by(likelihood.model, columns)}
    evaluation = Evaluation(likelihood.model, likelihood._data, each=each)
    return _on_grid(likelihood, evaluation(used, size, needed))


def of_hypotheses(
    likelihood: Any, hypotheses: Support, needed: Any = True, *, each: bool = False
) -> Array:
    """For each of a list of hypotheses."""
    model, values = likelihood._rows, hypotheses.values
    if isinstance(model, Mapping):
        known, rows, data = Support(model), list(model.values()), likelihood._data
        terms = np.full((len(values), len(data.values) if each else 1), np.nan)
        for i, is_needed in enumerate(np.broadcast_to(needed, len(values))):
            if is_needed or known.find(values[i]) is not None:
                logs = data.log_probabilities(
                    rows[known.index(values[i], "the model's hypotheses")]
                )
                terms[i] = logs if each else logs.sum()
        return terms if each else terms[:, 0]
    names = arguments.required(model)
    if (
        len(names) > 1
        and values
        and all(isinstance(h, tuple) and len(h) == len(names) for h in values)
    ):
        columns = dict(zip(names, map(as_array, zip(*values, strict=True)), strict=True))
        return of_columns(likelihood, columns, len(values), needed, each=each)
    name, row_for = names[0] if len(names) == 1 else "hypothesis", of_hypothesis(model)
    evaluation = Evaluation(lambda **named: row_for(named[name]), likelihood._data, each=each)
    return _on_grid(likelihood, evaluation({name: hypotheses.array}, len(values), needed))
