"""Learning a proportion from successes and failures."""

from typing import Any

import numpy as np

from bayesbook._internal import special, tails
from bayesbook._internal.checks import (
    Real,
    Rng,
    accurate,
    check_size,
    column,
    count,
    one_each,
    plain,
    positive,
    single,
)
from bayesbook._internal.logs import log_power, normalize
from bayesbook._internal.series import common_index
from bayesbook._internal.support import Support
from bayesbook.counts import Binomial, log_choose
from bayesbook.distribution import Continuous
from bayesbook.pmf import Pmf


class Beta(Continuous):
    """A belief about a proportion p, with density proportional to p^(a − 1) (1 − p)^(b − 1).

    >>> from bayesbook import Beta
    >>> Beta(8, 42).mean()
    0.16
    """

    a: Real
    b: Real

    def __init__(self, a: Real, b: Real) -> None:
        super().__init__(a=(positive, a), b=(positive, b))

    def update(self, *, successes: Real, failures: Real) -> "Beta":
        """The posterior, Beta(a + successes, b + failures).

        Arrays of counts give one posterior for each group.

        >>> from bayesbook import Beta
        >>> Beta(8, 42).update(successes=4, failures=16)
        Beta(a=12, b=58)
        """
        posterior = Beta(
            self.a + count("successes", successes), self.b + count("failures", failures)
        )
        return posterior._labelled(prior=self, successes=successes, failures=failures)

    def log_evidence(self, *, successes: Real, failures: Real) -> Real:
        """The log probability of these counts, in any order, averaged over the unknown p.

        That is C(s + f, s) B(a + s, b + f) / B(a, b). One particular sequence is less probable
        by the factor C(s + f, s).

        >>> from bayesbook import Beta
        >>> round(Beta(8, 42).log_evidence(successes=4, failures=16), 4)
        -1.8003
        """
        s, f = count("successes", successes), count("failures", failures)
        posterior = self.update(successes=successes, failures=failures)
        return plain(log_choose(s + f, s) + (posterior._log_area() - self._log_area()))

    def predictive(self, *, trials: int) -> Pmf:
        """The distribution of the successes in further trials: the beta-binomial.

        >>> from bayesbook import Beta
        >>> Beta(2, 2).predictive(trials=2)
        Pmf({0: 0.3, 1: 0.4, 2: 0.3})
        """
        self._require_single("predictive")
        n = single(count, "trials", trials)
        check_size("the predictive distribution", n)
        k = np.arange(n + 1)
        logs = self.log_evidence(successes=k, failures=n - k)
        return Pmf._from_logs(Support(range(n + 1)), normalize(logs))

    @classmethod
    def fit(cls, *, successes: Any, trials: Any) -> "Beta":
        """The prior under which several groups' counts have the greatest evidence.

        `successes` has a count for each group; `trials` too, or one number for all. Where the
        groups vary no more than chance, no finite prior is best, and this raises `ValueError`.

        >>> from bayesbook import Beta
        >>> round(Beta.fit(successes=[2, 10, 18], trials=20).a, 2)
        0.99
        """
        # Imported here because it is slow to load, and nothing else needs it.
        from scipy.optimize import brentq

        common_index({"successes": successes, "trials": trials})
        s = column(count, "successes", successes, tally=True)
        n = one_each(count, "trials", trials, len(s))
        f = n - s
        if np.any(f < 0):
            i = f.argmin()
            raise ValueError(f"successes[{i}] is {s[i]:g}, more than its {n[i]:g} trials.")
        if not np.any(s * f):
            raise ValueError("no fit exists unless some group has both successes and failures.")

        digamma = special.digamma

        def best_with(log_strength: float) -> Beta:
            """The best prior with this a + b."""
            strength = np.exp(log_strength)

            def slope(mean: float) -> Real:
                a, b = mean * strength, (1 - mean) * strength
                return np.sum((digamma(a + s) - digamma(a)) - (digamma(b + f) - digamma(b)))

            mean = brentq(slope, 1e-15, 1 - 1e-15, xtol=1e-18)
            return cls(mean * strength, (1 - mean) * strength)

        def evidence(log_strength: float) -> Real:
            return best_with(log_strength).log_evidence(successes=s, failures=f).sum()

        def rise(log_strength: float) -> Real:
            """The evidence's slope in log(a + b), which is 0 at a peak."""
            best = best_with(log_strength)
            parts = [(best.a, s), (best.b, f), (best.a + best.b, n)]
            up_a, up_b, down = (x * np.sum(digamma(x + k) - digamma(x)) for x, k in parts)
            return up_a + up_b - down

        # The evidence can be very flat and can have two peaks, so look everywhere first.
        start = max(np.arange(-15, min(np.log(n.sum()) + 10, 21), 0.5), key=evidence)
        low, high, pooled = start - 0.5, start + 0.5, s.sum() / n.sum()
        peak = brentq(rise, low, high) if rise(low) > 0 > rise(high) else None
        if peak is None or evidence(peak) < Binomial(n, pooled).logpmf(s).sum() + 1e-4:
            raise ValueError(
                "no finite fit exists: the groups vary no more than chance would make them. "
                f"One proportion, {pooled:.4g}, serves for all."
            )
        return best_with(peak)

    def mean(self) -> Real:
        """a / (a + b)."""
        return self.a / (self.a + self.b)

    def var(self) -> Real:
        """a b / ((a + b)² (a + b + 1))."""
        return self.mean() * self.b / (self.a + self.b) / (self.a + self.b + 1)

    def support(self) -> tuple[float, float]:
        """From 0 to 1."""
        return 0.0, 1.0

    def _log(self, x: Real) -> Real:
        return log_power(x, self.a - 1) + special.xlog1py(self.b - 1, -x) - self._log_area()

    def _log_area(self) -> Real:
        """log B(a, b), the area under p^(a − 1) (1 − p)^(b − 1)."""
        return special.betaln(accurate("a", self.a), accurate("b", self.b))

    def _cdf(self, x: Real) -> Real:
        return special.betainc(self.a, self.b, np.clip(x, 0.0, 1.0))

    def _quantile(self, q: Real) -> Real:
        return tails.beta_quantile(q, self.a, self.b)

    def _modes(self) -> list[float]:
        a, b = self.a, self.b
        if a == b == 1:
            raise ValueError(
                f"{self} is flat: every value from 0 to 1 is a mode, and no HDI is unique."
            )
        if a > 1 and b > 1:
            return [(a - 1) / (a + b - 2)]
        if a < 1 and b < 1:
            return [0.0, 1.0]
        return [0.0 if a < b else 1.0]

    def _sample(self, rng: Rng, size: tuple[int, ...] | None) -> Real:
        return rng.beta(self.a, self.b, size)
