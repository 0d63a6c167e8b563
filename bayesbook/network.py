"""A Bayesian network: a joint distribution written as one small table per variable."""

import copy
import itertools
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

import numpy as np

from bayesbook._internal.checks import Seed, distinct, plain, sample_shape
from bayesbook._internal.display import elide, listing
from bayesbook._internal.logs import log
from bayesbook._internal.model import is_table, tabulate
from bayesbook._internal.support import Support
from bayesbook.elimination import Factor, draw, eliminate, sample
from bayesbook.joint import Joint, choose, impossible, locate


class Network:
    """Variables that each depend on a few parents: P(all) = Π P(variable | its parents).

    >>> from bayesbook import Network
    >>> garden = (
    ...     Network()
    ...     .add("rain", {True: 0.2, False: 0.8})
    ...     .add("wet", {True: {True: 0.9, False: 0.1}, False: {True: 0.3, False: 0.7}}, ["rain"])
    ... )
    >>> garden.given(wet=True).marginal("rain")
    Pmf({True: 0.4286, False: 0.5714})
    """

    def __init__(self) -> None:
        self._variables: dict[str, Support] = {}
        self._parents: dict[str, tuple[str, ...]] = {}
        self._numbers: dict[str, int] = {}
        self._factors: list[Factor] = []
        self._evidence: dict[str, int] = {}

    @property
    def parents(self) -> Mapping[str, tuple[str, ...]]:
        """Each variable's parents, in the order that the variables were added."""
        return MappingProxyType(self._parents)

    def add(self, name: str, table: Any, parents: Sequence[str] = ()) -> "Network":
        """A new network with one more variable, whose parents are already in this one.

        Without parents, `table` maps each value to its probability. With parents, it maps each
        value of the parent (for several, each tuple of values) to such a mapping. These rows
        must all list the same values, though a `Pmf` may leave out the impossible ones.
        """
        if not isinstance(name, str):
            raise TypeError(f"name must be a string, got a {type(name).__name__}.")
        if name in self._variables:
            raise ValueError(f"the network already has a variable {name!r}.")
        parents = distinct("parents", parents, ordered=True)
        if not parents and is_table(table) and any(is_table(row) for _, row in table.items()):
            raise ValueError(f"the table for {name!r} has rows, but no parents are named.")
        above = choose(self._variables, parents) if parents else {}
        values, logs = tabulate(_rows(name, table, above) if parents else {name: table})
        scope = [*(self._numbers[parent] for parent in parents), len(self._factors)]
        logs = logs.reshape([*map(len, above.values()), len(values)])
        network = copy.copy(self)
        network._variables = self._variables | {name: values}
        network._parents = self._parents | {name: parents}
        network._numbers = self._numbers | {name: scope[-1]}
        network._factors = [*self._factors, (sorted(scope), logs.transpose(np.argsort(scope)))]
        return network

    def given(self, /, **values: Any) -> "Network":
        """The same network once these values are known."""
        evidence = locate(self._variables, values)
        for name, position in evidence.items():
            if self._evidence.get(name, position) != position:
                raise ValueError(f"{name!r} is already given as {self._known()[name]!r}.")
        network = copy.copy(self)
        network._evidence = self._evidence | evidence
        return network

    def marginal(self, *names: str) -> Any:
        """The exact distribution of some variables, given what is known.

        One name gives a `Pmf`, and several a `Joint`. The others are summed out one at a time.
        A query that would need a table of more than 10 million numbers is refused.
        """
        asked = choose(self._variables, names)
        keep = sorted(self._numbers[name] for name in asked)
        fixed, sizes = self._fixed(), self._sizes()
        # A known variable that is also asked for keeps its axis, with all the weight in one place.
        factors: list[Factor] = [
            ([v], log(np.arange(sizes[v]) == fixed.pop(v)).astype(float))
            for v in keep
            if v in fixed
        ]
        # Only ancestors of what is asked or known matter: every other table sums to 1.
        needed = {*keep, *fixed}
        for variable in reversed(range(len(sizes))):
            if variable in needed:
                needed.update(self._factors[variable][0])
                factors.append(_restrict(self._factors[variable], fixed))
        logs = eliminate(factors, sizes, keep)
        if logs.max() == -np.inf:
            raise impossible(self._known())
        in_order = sorted(asked, key=self._numbers.__getitem__)
        return Joint({name: asked[name] for name in in_order}, logs).marginal(*asked)

    def sample(self, size: int | None = None, *, rng: Seed = None) -> dict[str, Any]:
        """Random values of all the variables, given what is known: an array for each.

        >>> from bayesbook import Network
        >>> wet = {True: {True: 0.9, False: 0.1}, False: {True: 0.3, False: 0.7}}
        >>> garden = Network().add("rain", {True: 0.2, False: 0.8}).add("wet", wet, ["rain"])
        >>> mornings = garden.given(wet=True).sample(10_000, rng=1)
        >>> print(f"{mornings['rain'].mean():.1f}")
        0.4
        """
        shape, fixed, rng = sample_shape(size) or (), self._fixed(), np.random.default_rng(rng)
        if fixed:
            factors = [_restrict(factor, fixed) for factor in self._factors]
            total, drawn = sample(factors, self._sizes(), shape, rng)
            if total == -np.inf:
                raise impossible(self._known())
            drawn |= {variable: np.full(shape, position) for variable, position in fixed.items()}
        else:
            drawn = {}
            for variable, factor in enumerate(self._factors):  # Parents come before children.
                drawn[variable] = draw(variable, factor, drawn, shape, rng)
        return {
            name: plain(self._variables[name].array[drawn[v]]) for name, v in self._numbers.items()
        }

    def _fixed(self) -> dict[int, int]:
        return {self._numbers[name]: position for name, position in self._evidence.items()}

    def _sizes(self) -> list[int]:
        return [logs.shape[-1] for _, logs in self._factors]

    def _known(self) -> dict[str, Any]:
        return {name: self._variables[name].values[i] for name, i in self._evidence.items()}

    def __repr__(self) -> str:
        terms = [
            f"P({name} | {', '.join(parents)})" if parents else f"P({name})"
            for name, parents in self.parents.items()
        ]
        known = [f"{name}={value!r}" for name, value in self._known().items()]
        product = " ".join(elide(len(terms), terms.__getitem__, limit=15))
        given = ", ".join(elide(len(known), known.__getitem__, limit=15))
        return f"Network({product}{' given ' if known else ''}{given})"


def _restrict(factor: Factor, fixed: Mapping[int, int]) -> Factor:
    """The part of a table that agrees with what is known."""
    scope, logs = factor
    if fixed.keys().isdisjoint(scope):
        return factor
    part = tuple(fixed.get(v, slice(None)) for v in scope)
    return [v for v in scope if v not in fixed], logs[part]


def _rows(name: str, table: Any, parents: Mapping[str, Support]) -> dict[Any, Any]:
    """The table's rows, one for each combination of the parents' values, in order."""
    if not isinstance(table, Mapping):
        raise TypeError(f"the table for {name!r} must be a mapping, got a {type(table).__name__}.")
    rows = {}
    for values in itertools.product(*(support.values for support in parents.values())):
        key = values[0] if len(values) == 1 and values not in table else values
        if key not in table:
            raise ValueError(
                f"the table for {name!r} has no row for {key!r}. Its keys must be the values "
                f"of {listing(parents)}, and they are {listing(table)}."
            )
        rows[key] = table[key]
    if extra := [key for key in table if key not in rows]:
        raise ValueError(
            f"the table for {name!r} has a row for {extra[0]!r}, which is not among the values "
            f"of {listing(parents)}."
        )
    return rows
