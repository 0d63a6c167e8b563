"""Learning the shares of several categories from their counts."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import numpy as np

from bayesbook._internal.checks import Seed, count, labelled, plain, positive, sample_shape
from bayesbook._internal.parametric import Parametric
from bayesbook._internal.support import Support
from bayesbook.beta import Beta
from bayesbook.pmf import Pmf


class Dirichlet(Parametric):
    """A belief about shares that sum to 1: `Beta` for more than two categories.

    The density is proportional to Π share^(weight − 1).

    >>> from bayesbook import Dirichlet
    >>> Dirichlet({"red": 1, "green": 1, "blue": 2}).predictive()
    Pmf({'red': 0.25, 'green': 0.25, 'blue': 0.5})
    """

    _weights: dict[Any, float]

    def __init__(self, weights: Mapping[Any, float]) -> None:
        checked = labelled(positive, "weights", weights)
        if len(checked) < 2:
            raise ValueError(f"weights must name at least 2 categories, got {len(checked)}.")
        vars(self)["_weights"] = checked

    @property
    def weights(self) -> Mapping[Any, float]:
        """Each category's weight, or pseudo-count."""
        return MappingProxyType(self._weights)

    def update(self, counts: Mapping[Any, int]) -> "Dirichlet":
        """The posterior: each weight plus its count. A category left out counts 0.

        >>> from bayesbook import Dirichlet
        >>> Dirichlet({"red": 1, "green": 1, "blue": 1}).update({"red": 4, "blue": 2})
        Dirichlet({'red': 5, 'green': 1, 'blue': 3})
        """
        pairs = zip(self.weights.items(), self._in_order(counts), strict=True)
        return Dirichlet({category: weight + seen for (category, weight), seen in pairs})

    def log_evidence(self, counts: Mapping[Any, int]) -> float:
        """The log probability of these counts, in any order, averaged over the unknown shares.

        >>> from bayesbook import Dirichlet
        >>> round(Dirichlet({"red": 1, "green": 1, "blue": 1}).log_evidence({"red": 2}), 4)
        -1.7918
        """
        # Each category against all those before it is a question for a Beta.
        weights, seen = (
            np.array(list(self.weights.values()), float),
            np.array(self._in_order(counts)),
        )
        splits = Beta(weights[1:], weights.cumsum()[:-1])
        return float(splits.log_evidence(successes=seen[1:], failures=seen.cumsum()[:-1]).sum())

    def marginal(self, category: Any) -> Beta:
        """The belief about one share: Beta(its weight, the sum of the others).

        >>> from bayesbook import Dirichlet
        >>> Dirichlet({"red": 5, "green": 1, "blue": 3}).marginal("red")
        Beta(a=5, b=4)
        """
        others = list(self.weights.values())
        weight = others.pop(Support(self.weights).index(category, "the categories"))
        return Beta(weight, math.fsum(others))

    def predictive(self) -> Pmf:
        """The distribution of the next observation: each weight over the sum of all."""
        return Pmf(self.weights)

    def sample(self, size: int | None = None, *, rng: Seed = None) -> dict[Any, Any]:
        """Random shares that sum to 1: an array for each category, or a number if no size is given.

        >>> from bayesbook import Dirichlet
        >>> shares = Dirichlet({"red": 5, "green": 1, "blue": 3}).sample(10_000, rng=1)
        >>> print(f"P(red > blue) = {(shares['red'] > shares['blue']).mean():.1f}")
        P(red > blue) = 0.8
        """
        weights = list(self.weights.values())
        shares = np.random.default_rng(rng).dirichlet(weights, sample_shape(size))
        return {category: plain(shares[..., i]) for i, category in enumerate(self.weights)}

    def _in_order(self, counts: Mapping[Any, int]) -> list[int]:
        categories, seen = Support(self.weights), [0] * len(self.weights)
        for category, number in labelled(count, "counts", counts, expected=True).items():
            seen[categories.index(category, "the categories")] += number
        return seen

    def __hash__(self) -> int:
        return hash(frozenset(self.weights.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dirichlet) and self.weights == other.weights

    def __repr__(self) -> str:
        shown = (f"{category!r}: {self._show(weight)}" for category, weight in self.weights.items())
        return f"Dirichlet({{{', '.join(shown)}}})"
