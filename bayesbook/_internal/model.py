"""Reading a model: for each hypothesis, a row that is a distribution of outcomes.

A network's conditional table and a Markov chain's transitions are read in the same way.
"""

import math
import reprlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from bayesbook._internal.arguments import required
from bayesbook._internal.checks import Array, check_size, labelled, nonnegative
from bayesbook._internal.display import brief, listing
from bayesbook._internal.foreign import (
    is_continuous,
    is_distribution,
    is_univariate,
    quantile,
    shape_of,
)
from bayesbook._internal.logs import log
from bayesbook._internal.series import is_tally
from bayesbook._internal.support import Support
from bayesbook._internal.vectorized import UNDEFINED


def is_table(row: Any) -> bool:
    """Whether a row lists its outcomes, as a dict, a `Pmf` or a pandas Series does."""
    return hasattr(row, "items")


def check_model(model: Any) -> None:
    """Refuse what is neither a mapping nor a function."""
    if is_distribution(model) or not (isinstance(model, Mapping) or callable(model)):
        raise TypeError(
            "the model must be a mapping or a function from hypothesis to distribution, "
            f"such as lambda mu: Normal(mu, sd=6), got a {type(model).__name__}."
        )


class Listed(dict[Any, float]):
    """A row that has been read: the log probability of each outcome that it lists."""


class Rows:
    """Reads a model's rows one by one, and refuses any that does not fit those before it."""

    def __init__(self, *, sparse: bool = False) -> None:
        self.sparse = sparse
        self.outcomes: dict[Any, None] = {}  # Every outcome that a row has listed.
        self.all_listed = True  # No row has been a formula.
        self._continuous: bool | None = None
        self._first_plain: tuple[Any, dict[Any, float]] | None = None

    def read(self, name: Any, row: Any) -> Any:
        """A formula as it is, and any other row as `Listed`."""
        if isinstance(row, Listed):  # Read once already, together with its fellows.
            return row
        if not (is_table(row) or is_distribution(row)):
            raise TypeError(
                "a row of the model must be a distribution or a mapping of probabilities, "
                f"but for {brief(name)} it gives {reprlib.repr(row)}."
            )
        if self._continuous not in (None, is_continuous(row)):
            raise TypeError("the model mixes densities with probabilities, which do not compare.")
        self._continuous = is_continuous(row)
        if not is_table(row):
            self.all_listed = False
            return row
        if is_distribution(row):
            logs = dict(zip(row, row._logs.tolist(), strict=True))
        else:
            logs = _read_plain(name, row)
            if not (self.sparse or (callable(row) and is_tally(row))):  # empiricaldist's Pmf
                self._compare(name, logs)
        self.outcomes.update(dict.fromkeys(logs))
        return Listed(logs)

    def _compare(self, name: Any, logs: dict[Any, float]) -> None:
        first, expected = self._first_plain = self._first_plain or (name, logs)
        if logs.keys() != expected.keys():
            raise ValueError(
                f"the rows must list the same outcomes, but {brief(first)} has "
                f"{listing(expected)}, and {brief(name)} has {listing(logs)}. Give an impossible "
                "outcome the probability 0, or write each row as a Pmf, which may leave some out."
            )


def _read_plain(name: Any, row: Any) -> dict[Any, float]:
    probabilities = labelled(nonnegative, f"table[{name!r}]", row)
    total = math.fsum(probabilities.values())
    if abs(total - 1) > 1e-6:
        raise ValueError(f"the probabilities for {name!r} sum to {total:.7g}, not 1.")
    logs = log(np.array(list(probabilities.values())) / total)
    return dict(zip(probabilities, logs.tolist(), strict=True))


def _counts(name: Any, row: Any) -> range:
    if is_continuous(row):
        raise TypeError(
            f"the row for {name!r} is continuous, so its outcomes cannot be listed. "
            "Put it on a grid with Pmf.on_grid."
        )
    if not is_univariate(row) or shape_of(row):
        raise TypeError(f"the row for {name!r} must be one distribution, got an array of them.")
    bounds = np.array(row.support(), dtype=float)
    if not np.isfinite(bounds).all():
        bounds = np.where(np.isfinite(bounds), bounds, quantile(row, np.array([5e-13, 1 - 5e-13])))
    if np.isnan(bounds).any():
        raise ValueError(f"the distribution for {name!r} has invalid parameters.")
    return range(int(bounds[0]), int(bounds[1]) + 1)


def tabulate(model: Mapping[Any, Any], *, sparse: bool = False) -> tuple[Support, Array]:
    """Every outcome of a model, and log P(outcome | hypothesis) with a row per hypothesis.

    With `sparse`, even a plain mapping may leave out what is impossible. Counts with no upper
    bound stop where less than 1e-12 is left.
    """
    rows = Rows(sparse=sparse)
    listed = [rows.read(name, row) for name, row in model.items()]
    ranges = [_counts(name, row) for name, row in model.items() if not is_table(row)]
    counts = range(
        min((r.start for r in ranges), default=0), max((r.stop for r in ranges), default=0)
    )
    check_size("the model", len(model) * len(counts))
    outcomes = Support(dict.fromkeys([*counts, *rows.outcomes]))
    check_size("the model", len(model) * len(outcomes))
    logs = np.full((len(model), len(outcomes)), -np.inf)
    for i, row in enumerate(listed):
        if is_table(row):
            logs[i, [outcomes.positions[key] for key in row]] = list(row.values())
        else:
            logs[i, : len(counts)] = row.logpmf(np.array(counts))
    return outcomes, logs


def of_hypothesis(model: Any) -> Callable[[Any], Any]:
    """A model as a function of one hypothesis. Several arguments are given as one tuple."""
    if isinstance(model, Mapping):
        known, rows = Support(model), list(model.values())
        return lambda hypothesis: rows[known.index(hypothesis, "the model's hypotheses")]
    names = required(model)
    if len(names) < 2:
        return model  # type: ignore[no-any-return]

    def unpack(hypothesis: Any) -> Any:
        if not isinstance(hypothesis, tuple) or len(hypothesis) != len(names):
            raise TypeError(
                f"the model takes {listing(names)}, but the hypothesis is {brief(hypothesis)}. "
                "For several parameters, use Joint.independent or Prior."
            )
        return model(**dict(zip(names, hypothesis, strict=True)))

    return unpack


def rows_for(model: Any, hypotheses: Support, needed: Array) -> dict[Any, Any]:
    """The row for each hypothesis, but for those not needed at which the model is undefined."""
    check_model(model)
    row_for, rows = of_hypothesis(model), {}
    for hypothesis, is_needed in zip(hypotheses.values, needed, strict=True):
        try:
            row = row_for(hypothesis)
            if not is_needed and callable(model):
                tabulate({hypothesis: row})
            rows[hypothesis] = row
        except UNDEFINED:
            if is_needed:
                raise
    return rows


def read_likelihoods(numbers: Any, hypotheses: Support, needed: Array) -> Array:
    """The logarithms of a likelihood given as a number for each hypothesis, with NaN for none."""
    if not is_table(numbers) or any(is_table(value) for _, value in numbers.items()):
        raise TypeError(
            "the likelihood must be Likelihood(model, data) or a mapping from hypothesis "
            "to number. A model or data alone is not enough."
        )
    logs = np.full(len(hypotheses), np.nan)
    for hypothesis, number in labelled(nonnegative, "likelihood", numbers, expected=True).items():
        i = hypotheses.index(hypothesis, "the prior's hypotheses")
        logs[i] = numbers.logpmf(hypothesis) if is_distribution(numbers) else log(number)
    if (lacking := np.isnan(logs) & needed).any():
        missing = hypotheses.values[lacking.argmax()]
        raise ValueError(f"the likelihood has no number for the hypothesis {missing!r}.")
    return logs
