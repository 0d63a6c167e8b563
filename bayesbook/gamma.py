"""Learning a rate from counts."""

from math import inf
from typing import Any

import numpy as np

from bayesbook._internal import special, tails
from bayesbook._internal.checks import Array, Real, Rng, accurate, column, count, one_each, positive
from bayesbook._internal.logs import log_power
from bayesbook._internal.series import common_index
from bayesbook.counts import NegativeBinomial, Poisson
from bayesbook.distribution import Continuous


class Gamma(Continuous):
    """A belief about a positive number, such as the rate of a Poisson count.

    The density is proportional to x^(shape − 1) exp(−rate x): as if `shape` events had been
    seen in an exposure of `rate`. SciPy's `scale` is 1 / rate.

    >>> from bayesbook import Gamma
    >>> Gamma(shape=3, rate=2).mean()
    1.5
    """

    shape: Real
    rate: Real

    def __init__(self, *, shape: Real, rate: Real) -> None:
        super().__init__(shape=(positive, shape), rate=(positive, rate))

    def update(self, data: Any, exposure: Any = 1) -> "Gamma":
        """The posterior after Poisson counts: shape + Σ counts, rate + Σ exposures.

        `exposure` is per observation: one number that holds for each, or one for each.

        >>> from bayesbook import Gamma
        >>> Gamma(shape=1, rate=1).update([0, 2, 1])
        Gamma(shape=4, rate=4)
        """
        counts, exposures = _paired(data, exposure)
        posterior = Gamma(shape=self.shape + int(counts.sum()), rate=self.rate + exposures.sum())
        return posterior._labelled(prior=self)

    def log_evidence(self, data: Any, exposure: Any = 1) -> float:
        """The log probability of this sequence of counts, averaged over the unknown rate.

        >>> from bayesbook import Gamma
        >>> round(Gamma(shape=1, rate=1).log_evidence([0, 2, 1]), 4)
        -4.4466
        """
        self._require_single("log_evidence")
        counts, exposures = _paired(data, exposure)
        # Evidence = likelihood × prior / posterior, at any one rate.
        posterior = self.update(counts, exposures)
        rate = posterior.mean()
        likelihood = Poisson(rate=rate * exposures).logpmf(counts).sum()
        return float(likelihood + self.logpdf(rate) - posterior.logpdf(rate))

    def predictive(self, exposure: Real = 1) -> NegativeBinomial:
        """The distribution of the next count: n = shape, p = rate / (rate + exposure).

        >>> from bayesbook import Gamma
        >>> Gamma(shape=4, rate=4).predictive()
        NegativeBinomial(n=4, p=0.8)
        """
        added = positive("exposure", exposure)
        total = self.rate + added
        counts = NegativeBinomial(self.shape, self.rate / total)._with_q(added / total)
        return counts._labelled(prior=self, exposure=exposure)

    def mean(self) -> Real:
        """shape / rate."""
        return self.shape / self.rate

    def var(self) -> Real:
        """shape / rate²."""
        return self.mean() / self.rate

    def support(self) -> tuple[float, float]:
        """From 0 up."""
        return 0.0, inf

    def _log(self, x: Real) -> Real:
        shape, rate = accurate("shape", self.shape), self.rate
        return shape * np.log(rate) - special.gammaln(shape) + log_power(x, shape - 1) - rate * x

    def _cdf(self, x: Real) -> Real:
        return tails.gamma_tails(self.rate * np.maximum(x, 0), self.shape)[0]

    def _quantile(self, q: Real) -> Real:
        return tails.gamma_quantile(q, self.shape) / self.rate

    def _modes(self) -> list[float]:
        return [max(self.shape - 1, 0) / self.rate]

    def _sample(self, rng: Rng, size: tuple[int, ...] | None) -> Real:
        return rng.gamma(self.shape, 1 / self.rate, size)


def _paired(data: Any, exposure: Any) -> tuple[Array, Array]:
    """The counts, and the exposure of each."""
    common_index({"data": data, "exposure": exposure})
    counts = column(count, "data", data)
    return counts, one_each(positive, "exposure", exposure, len(counts))
