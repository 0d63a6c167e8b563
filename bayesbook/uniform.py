"""The flat density."""

import numpy as np

from bayesbook._internal.checks import Real, Rng, finite, positive
from bayesbook.distribution import Continuous


class Uniform(Continuous):
    """The same density, 1 / (high − low), everywhere from `low` to `high`.

    SciPy's `uniform` takes the width as its second argument, and not the upper end.

    >>> from bayesbook import Uniform
    >>> Uniform(10, 30).cdf(15)
    0.25
    """

    low: Real
    high: Real

    def __init__(self, low: Real, high: Real) -> None:
        super().__init__(low=(finite, low), high=(finite, high))
        positive("high − low", self.high - self.low)

    def mean(self) -> Real:
        """(low + high) / 2."""
        return (self.low + self.high) / 2

    def var(self) -> Real:
        """(high − low)² / 12."""
        return (self.high - self.low) ** 2 / 12

    def support(self) -> tuple[Real, Real]:
        """From low to high."""
        return self.low, self.high

    def _log(self, x: Real) -> Real:
        return np.zeros_like(x) - np.log(self.high - self.low)

    def _cdf(self, x: Real) -> Real:
        return np.clip((x - self.low) / (self.high - self.low), 0.0, 1.0)

    def _quantile(self, q: Real) -> Real:
        return (1.0 - q) * self.low + q * self.high

    def _modes(self) -> list[float]:
        raise ValueError(f"{self} is flat: every value is a mode, and no HDI is unique.")

    def _sample(self, rng: Rng, size: tuple[int, ...] | None) -> Real:
        return rng.uniform(self.low, self.high, size)
