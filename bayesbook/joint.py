"""A joint distribution, as one table with an axis for each variable."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from bayesbook._internal import evaluation
from bayesbook._internal.checks import (
    Array,
    Seed,
    check_size,
    distinct,
    labelled,
    nonnegative,
    plain,
    sample_shape,
)
from bayesbook._internal.display import (
    MAX_COLUMNS,
    Table,
    Tabular,
    assignments,
    elide,
    from_log,
    label,
    listing,
)
from bayesbook._internal.logs import log, log_sum, normalize
from bayesbook._internal.model import tabulate
from bayesbook._internal.series import in_order
from bayesbook._internal.support import Support
from bayesbook.likelihood import Likelihood
from bayesbook.pmf import Pmf, ruled_out


class Joint(Tabular, Mapping[tuple[Any, ...], float]):
    """A read-only mapping from each combination of values to its probability.

    Make one with `Joint.from_counts` or `Joint.independent`. A table of two variables prints
    with the one that has more values down the side.

    >>> from bayesbook import Joint
    >>> counts = {("rain", "late"): 2, ("rain", "early"): 1, ("sun", "early"): 7}
    >>> days = Joint.from_counts(counts, names=["sky", "bus"])
    >>> print(days)
    sky \\ bus  late  early  total
    rain       0.2   0.1    0.3
    sun        0     0.7    0.7
    total      0.2   0.8    1
    """

    def __init__(self, variables: dict[str, Support], logs: Array) -> None:
        self._variables, self._logs = variables, normalize(logs)

    @classmethod
    def from_counts(cls, counts: Mapping[Any, float], names: Sequence[str]) -> "Joint":
        """Each combination's count over the total. A combination left out counts 0.

        A pandas Series whose index names these variables may have them in any order.
        """
        names = distinct("names", names, ordered=True)
        weights = labelled(nonnegative, "counts", in_order(counts, names))
        for key in weights:
            if not isinstance(key, tuple) or len(key) != len(names):
                raise ValueError(f"the key {key!r} must be a tuple of values of {listing(names)}.")
        if not any(weights.values()):
            raise ValueError("counts must hold at least one count above 0.")
        variables = {
            name: Support(distinct(f"the values of {name!r}", dict.fromkeys(column)))
            for name, column in zip(names, zip(*weights, strict=True), strict=True)
        }
        table = np.zeros(_shape(variables))
        for key, weight in weights.items():
            table[tuple(map(Support.find, variables.values(), map(plain, key)))] = weight
        return cls(variables, log(table))

    @classmethod
    def independent(cls, /, **distributions: Any) -> "Joint":
        """The joint distribution of independent variables: P(a, b) = P(a) P(b).

        >>> from bayesbook import Joint, Pmf
        >>> both = Joint.independent(coin=Pmf.uniform(["H", "T"]), die=Pmf.uniform(range(1, 7)))
        >>> round(both["H", 3], 4)
        0.0833
        """
        if not distributions:
            raise ValueError("name at least one variable, as in Joint.independent(die=pmf).")
        tables = {name: tabulate({name: row}) for name, row in distributions.items()}
        variables = {name: values for name, (values, _) in tables.items()}
        _shape(variables)
        return cls(variables, reduce(np.add.outer, (logs[0] for _, logs in tables.values())))

    @property
    def names(self) -> tuple[str, ...]:
        """The variables, in the order that the keys have them."""
        return tuple(self._variables)

    def update(self, likelihood: Likelihood | Mapping[Any, float]) -> "Joint":
        """The posterior: prior × likelihood, divided by its sum.

        The model's arguments are names of variables, and it may leave some out.

        >>> from bayesbook import Joint, Likelihood, Normal, Pmf
        >>> grid = Joint.independent(mu=Pmf.uniform(range(61)), sigma=Pmf.uniform(range(1, 21)))
        >>> seen = Likelihood(lambda mu, sigma: Normal(mu, sd=sigma), [33, 26, 29, 35])
        >>> grid.update(seen).marginal("mu").interval()
        (23, 39)
        """
        products = self._logs + self._log_likelihoods(likelihood)  # Adding logarithms multiplies.
        if products.max() == -np.inf:
            raise ruled_out("the data")
        return Joint(self._variables, products)  # The constructor divides by the sum.

    def log_evidence(self, likelihood: Likelihood | Mapping[Any, float]) -> float:
        """log Σ prior × likelihood: the log probability of the data, as the sequence given."""
        return float(log_sum(self._logs + self._log_likelihoods(likelihood)))

    def _log_likelihoods(self, likelihood: Any) -> Array:
        """A table that broadcasts against this one."""
        if not (isinstance(likelihood, Likelihood) and callable(likelihood.model)):
            keys = self if len(self.names) > 1 else (key for (key,) in self)
            flat = Pmf._from_logs(Support(keys), self._logs.ravel())
            return flat._log_likelihoods(in_order(likelihood, self.names)).reshape(self._logs.shape)
        used = evaluation.used_by(likelihood.model, self.names)
        unused = tuple(axis for axis, name in enumerate(self.names) if name not in used)
        needed = (self._logs > -np.inf).any(axis=unused, keepdims=True)
        columns = self._columns(np.indices(needed.shape).reshape(needed.ndim, -1))
        logs = evaluation.of_columns(likelihood, columns, needed.size, needed.ravel())
        return np.asarray(np.fmax(logs, -np.inf).reshape(needed.shape))

    def _columns(self, positions: Any) -> dict[str, Any]:
        """Each variable's values at these positions on its axis."""
        pairs = zip(self._variables.items(), positions, strict=True)
        return {name: plain(support.array[i]) for (name, support), i in pairs}

    def sample(self, size: int | None = None, *, rng: Seed = None) -> dict[str, Any]:
        """Random combinations: an array for each variable, or one value if no size is given.

        >>> from bayesbook import Joint, Pmf
        >>> die = Pmf.uniform(range(1, 7))
        >>> rolls = Joint.independent(red=die, blue=die).sample(10_000, rng=1)
        >>> print(f"P(red > blue) = {(rolls['red'] > rolls['blue']).mean():.1f}")
        P(red > blue) = 0.4
        """
        chances = np.exp(self._logs).ravel()
        cells = np.random.default_rng(rng).choice(len(self), sample_shape(size), p=chances)
        return self._columns(np.unravel_index(cells, self._logs.shape))

    def given(self, /, **values: Any) -> "Joint":
        """The distribution of the other variables: P(a | b) = P(a, b) / P(b).

        >>> from bayesbook import Joint
        >>> counts = {("rain", "late"): 2, ("rain", "early"): 1, ("sun", "early"): 7}
        >>> Joint.from_counts(counts, names=["sky", "bus"]).given(bus="early").marginal("sky")
        Pmf({'rain': 0.125, 'sun': 0.875})
        """
        fixed = locate(self._variables, values)
        rest = {name: support for name, support in self._variables.items() if name not in fixed}
        if not rest:
            raise ValueError("every variable is given, so none is left to have a distribution.")
        logs = self._logs[tuple(fixed.get(name, slice(None)) for name in self.names)]
        if logs.max() == -np.inf:
            raise impossible(values)
        return Joint(rest, logs)

    def marginal(self, *names: str) -> Any:
        """Sum the other variables out: P(a) = Σ P(a, b).

        One name gives a `Pmf`, and several a `Joint`.
        """
        kept = choose(self._variables, names)
        others = tuple(axis for axis, name in enumerate(self.names) if name not in kept)
        left = [name for name in self.names if name in kept]
        logs = log_sum(self._logs, others).transpose([left.index(name) for name in kept])
        if len(kept) == 1:
            return Pmf._from_logs(next(iter(kept.values())), normalize(logs))
        return Joint(kept, logs)

    def __getitem__(self, key: Any) -> float:
        values = key if isinstance(key, tuple) else (key,)
        if len(values) != len(self.names):
            raise KeyError(f"{key!r} must have a value for each of {listing(self.names)}.")
        place = locate(self._variables, dict(zip(self.names, values, strict=True)), KeyError)
        return math.exp(self._logs[tuple(place.values())])

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return itertools.product(*(support.values for support in self._variables.values()))

    def __len__(self) -> int:
        return self._logs.size

    def _table(self) -> Table:
        labels = [[label(v) for v in support.values] for support in self._variables.values()]
        if len(self.names) != 2:

            def line(i: int) -> list[str]:
                place = np.unravel_index(i, self._logs.shape)
                key = (texts[j] for texts, j in zip(labels, place, strict=True))
                return [*key, from_log(self._logs[place])]

            return Table.of([*map(str, self.names), "probability"], len(self), line)
        down, across = labels
        if len(across) > len(down):
            return self.marginal(*reversed(self.names))._table()  # type: ignore[no-any-return]

        def row(name: str, logs: Array) -> list[str]:
            cells = elide(len(across), lambda j: from_log(logs[j]), limit=MAX_COLUMNS)
            return [name, *cells, from_log(log_sum(logs))]

        corner = " \\ ".join(map(str, self.names))
        return Table.of(
            [corner, *elide(len(across), across.__getitem__, limit=MAX_COLUMNS), "total"],
            len(down),
            lambda i: row(down[i], self._logs[i]),
            row("total", log_sum(self._logs, axis=0)),
        )


def _shape(variables: Mapping[str, Support]) -> list[int]:
    shape = [len(support) for support in variables.values()]
    check_size("the joint distribution", math.prod(shape))
    return shape


def choose(variables: Mapping[str, Support], names: Sequence[str]) -> dict[str, Support]:
    """The named variables, which must exist and differ."""
    if len(names) == 1 and isinstance(names[0], list | tuple):
        names = names[0]
    if any(isinstance(name, set) for name in names):
        raise TypeError("the names must be in a definite order, which a set lacks. Pass a list.")
    for name in names:
        if name not in variables:
            raise ValueError(f"{name!r} is not among the variables: {listing(variables)}.")
    chosen = {name: variables[name] for name in names}
    if not names or len(chosen) < len(names):
        raise ValueError(f"name one or more different variables, got {listing(names)}.")
    return chosen


def locate(
    variables: Mapping[str, Support], values: Mapping[str, Any], error: type[Exception] = ValueError
) -> dict[str, int]:
    """The position of each given value on its variable's axis."""
    chosen = choose(variables, list(values)) if values else {}
    return {
        name: support.index(values[name], f"the values of {name!r}", error)
        for name, support in chosen.items()
    }


def impossible(values: Mapping[str, Any]) -> ValueError:
    """The error for conditioning on what cannot happen."""
    return ValueError(f"{assignments(values)} is impossible: it has probability 0.")
