"""Learning a mean: with a known spread, and with an unknown one."""

from math import inf, pi, sqrt
from typing import Any

import numpy as np

from bayesbook._internal import special, tails
from bayesbook._internal.averages import deviations_of, weighted_average
from bayesbook._internal.checks import (
    Real,
    Rng,
    Seed,
    accurate,
    column,
    finite,
    plain,
    positive,
    sample_shape,
    single,
    squarable,
)
from bayesbook._internal.logs import log1p_square
from bayesbook._internal.parametric import Parametric
from bayesbook.distribution import Continuous
from bayesbook.gamma import Gamma


class Normal(Continuous):
    """The bell curve with mean `mu` and standard deviation `sd` (not the variance).

    The density is exp(−z² / 2) / (sd √(2π)), where z = (x − mu) / sd.

    >>> from bayesbook import Normal
    >>> consonants = Normal(22, sd=6)
    >>> round(consonants.cdf(32) - consonants.cdf(23), 3)
    0.386
    """

    mu: Real
    sd: Real

    def __init__(self, mu: Real, *, sd: Real) -> None:
        super().__init__(mu=(finite, mu), sd=(positive, sd))

    def update(self, data: Any, *, data_sd: float) -> "Normal":
        """The posterior for the mean of normal data whose standard deviation is known.

        Precisions add: 1 / sd² + n / data_sd². The new mean is the average of `mu` and the
        data's mean, weighted by those two precisions.

        >>> from bayesbook import Normal
        >>> Normal(20, sd=10).update([33, 26], data_sd=6)
        Normal(mu=28.0508, sd=3.90567)
        """
        x, data_sd = column(finite, "data", data), single(positive, "data_sd", data_sd)
        if not len(x):
            return self
        prior_precision = (1 / squarable("sd", self.sd)) ** 2
        data_precision = len(x) / squarable("data_sd", data_sd, most=1e140) ** 2
        precision = prior_precision + data_precision
        mu = weighted_average(self.mu, prior_precision / precision, x, data_precision / precision)
        return Normal(mu, sd=precision**-0.5)._labelled(prior=self)

    def log_evidence(self, data: Any, *, data_sd: float) -> Real:
        """The log density of this sequence of observations, averaged over the unknown mean.

        >>> from bayesbook import Normal
        >>> round(Normal(20, sd=10).log_evidence([33, 26], data_sd=6), 4)
        -7.0842
        """
        x, data_sd = column(finite, "data", data), single(positive, "data_sd", data_sd)
        if not len(x):
            return 0.0
        # The scatter around the data's mean, times the chance of that mean.
        error = data_sd / sqrt(len(x))
        deviations, gap = deviations_of(x, self.mu)
        scatter = Normal(0, sd=data_sd).logpdf(deviations).sum() - Normal(0, sd=error).logpdf(0)
        return plain(scatter + Normal(0, sd=np.hypot(self.sd, error)).logpdf(gap))

    def predictive(self, *, data_sd: float) -> "Normal":
        """The distribution of one new observation: variances add, sd² + data_sd².

        >>> from bayesbook import Normal
        >>> Normal(20, sd=3).predictive(data_sd=4)
        Normal(mu=20, sd=5)
        """
        sd = np.sqrt(self.var() + positive("data_sd", data_sd) ** 2)
        return Normal(self.mu, sd=sd)._labelled(prior=self, data_sd=data_sd)

    def mean(self) -> Real:
        """mu."""
        return self.mu + 0.0 * self.sd

    def var(self) -> Real:
        """sd²."""
        return self.std() * self.std()

    def std(self) -> Real:
        """sd."""
        return self.sd + 0.0 * self.mu

    def support(self) -> tuple[float, float]:
        """The whole line."""
        return -inf, inf

    def _log(self, x: Real) -> Real:
        return -0.5 * ((x - self.mu) / self.sd) ** 2 - np.log(self.sd * sqrt(2 * pi))

    def _cdf(self, x: Real) -> Real:
        return special.ndtr((x - self.mu) / self.sd)

    def _quantile(self, q: Real) -> Real:
        return self.mu + self.sd * special.ndtri(q)

    def _modes(self) -> list[float]:
        return [float(self.mu)]

    def _sample(self, rng: Rng, size: tuple[int, ...] | None) -> Real:
        return rng.normal(self.mu, self.sd, size)


class HalfNormal(Continuous):
    """The positive half of `Normal(0, sd=sd)`, twice as high: a usual prior for a spread.

    `sd` is that of the whole bell curve. The half's own standard deviation is 0.6 of it.

    >>> from bayesbook import HalfNormal
    >>> round(HalfNormal(sd=5).quantile(0.95), 1)
    9.8
    """

    sd: Real

    def __init__(self, *, sd: Real) -> None:
        super().__init__(sd=(positive, sd))

    def mean(self) -> Real:
        """sd √(2 / π)."""
        return self.sd * sqrt(2 / pi)

    def var(self) -> Real:
        """sd² (1 − 2 / π)."""
        return self.sd * self.sd * (1 - 2 / pi)

    def support(self) -> tuple[float, float]:
        """From 0 up."""
        return 0.0, inf

    def _log(self, x: Real) -> Real:
        return -0.5 * (x / self.sd) ** 2 - np.log(self.sd * sqrt(pi / 2))

    def _cdf(self, x: Real) -> Real:
        return special.erf(np.maximum(x, 0) / self.sd / sqrt(2))

    def _quantile(self, q: Real) -> Real:
        return self.sd * sqrt(2) * special.erfinv(q)

    def _modes(self) -> list[float]:
        return [0.0]

    def _sample(self, rng: Rng, size: tuple[int, ...] | None) -> Real:
        return abs(rng.normal(0, self.sd, size))


class StudentT(Continuous):
    """A bell curve with heavy tails: a normal whose spread is itself uncertain.

    The density is proportional to (1 + z² / df)^(−(df + 1) / 2), where z = (x − mu) / scale.
    `scale` is not the standard deviation, though it comes close as `df` grows.

    >>> from bayesbook import StudentT
    >>> round(StudentT(10, mu=0, scale=1).quantile(0.975), 3)
    2.228
    """

    df: Real
    mu: Real
    scale: Real

    def __init__(self, df: Real, *, mu: Real = 0, scale: Real = 1) -> None:
        super().__init__(df=(positive, df), mu=(finite, mu), scale=(positive, scale))

    def mean(self) -> Real:
        """mu. There is no mean unless df > 1."""
        if np.any(self.df <= 1):
            raise ValueError(f"{self} has no mean or variance: they need df above 1.")
        return plain(self.mu + np.zeros(self._shape))

    def var(self) -> Real:
        """scale² df / (df − 2), which is infinite for df between 1 and 2."""
        with np.errstate(divide="ignore"):
            return plain(self.scale**2 * self.df / np.maximum(self.df - 2, 0) + 0 * self.mean())

    def support(self) -> tuple[float, float]:
        """The whole line."""
        return -inf, inf

    def _log(self, x: Real) -> Real:
        width = self.scale * np.sqrt(self.df)
        peak = np.log(special.poch(self.df / 2, 0.5) / (width * sqrt(pi)))
        return peak - (self.df + 1) / 2 * log1p_square((x - self.mu) / width)

    def _cdf(self, x: Real) -> Real:
        return tails.student_cdf((x - self.mu) / self.scale, self.df)

    def _quantile(self, q: Real) -> Real:
        return self.mu + self.scale * tails.student_quantile(q, self.df)

    def _modes(self) -> list[float]:
        return [float(self.mu)]

    def _hdi(self, mass: float) -> tuple[float, float]:
        return self.interval(mass)

    def _sample(self, rng: Rng, size: tuple[int, ...] | None) -> Real:
        return self.mu + self.scale * rng.standard_t(self.df, self._shape if size is None else size)


class NormalInverseGamma(Parametric):
    """A belief about both the mean μ and the variance σ² of normal data.

    The precision 1 / σ² is `Gamma(shape=shape, rate=scale)`. Given σ, the mean is normal
    around `mu` with variance σ² / weight, as if `weight` observations had been seen.

    >>> from bayesbook import NormalInverseGamma
    >>> NormalInverseGamma(mu=0, weight=1, shape=2, scale=2).marginal_mu()
    StudentT(df=4, mu=0, scale=1)
    """

    mu: Real
    weight: Real
    shape: Real
    scale: Real

    def __init__(self, *, mu: Real, weight: Real, shape: Real, scale: Real) -> None:
        super().__init__(
            mu=(finite, mu),
            weight=(positive, weight),
            shape=(positive, shape),
            scale=(positive, scale),
        )

    def update(self, data: Any) -> "NormalInverseGamma":
        """The posterior after n observations with mean m.

        `weight` grows by n and `shape` by n / 2. `mu` becomes (weight mu + n m) / (weight + n).
        `scale` grows by half of Σ (x − m)² + (m − mu)² weight n / (weight + n).

        >>> from bayesbook import NormalInverseGamma
        >>> NormalInverseGamma(mu=0, weight=1, shape=2, scale=2).update([2, 4])
        NormalInverseGamma(mu=2, weight=3, shape=3, scale=6)
        """
        x = column(finite, "data", data)
        if not len(x):
            return self
        weight = self.weight + len(x)
        return NormalInverseGamma(
            mu=weighted_average(self.mu, self.weight / weight, x, len(x) / weight),
            weight=weight,
            shape=self.shape + len(x) / 2,
            scale=self.scale + self._squares(x) / 2,
        )._labelled(prior=self)

    def log_evidence(self, data: Any) -> Real:
        """The log density of this sequence of observations, averaged over μ and σ.

        >>> from bayesbook import NormalInverseGamma
        >>> round(NormalInverseGamma(mu=0, weight=1, shape=2, scale=2).log_evidence([2, 4]), 4)
        -5.683
        """
        x = column(finite, "data", data)
        if not len(x):
            return 0.0
        n, gain = len(x), self._squares(x) / 2
        return plain(
            special.gammaln(accurate("shape", self.shape) + n / 2)
            - special.gammaln(self.shape)
            - self.shape * np.log1p(gain / self.scale)
            - n / 2 * np.log(2 * pi * (self.scale + gain))
            - np.log1p(n / self.weight) / 2
        )

    def _squares(self, x: Real) -> Real:
        """How far the data lie from their own mean, and their mean from the prior's."""
        deviations, gap = deviations_of(x, self.mu)
        return (deviations**2).sum() + gap**2 * self.weight * len(x) / (self.weight + len(x))

    def marginal_mu(self) -> StudentT:
        """The belief about μ alone: Student's t with 2 shape degrees of freedom."""
        return self._student(1 / self.weight)

    def marginal_precision(self) -> Gamma:
        """The belief about the precision 1 / σ² alone."""
        return Gamma(shape=self.shape, rate=self.scale)._labelled(prior=self)

    def predictive(self) -> StudentT:
        """The distribution of one new observation: wider than μ's by √(1 + weight)."""
        return self._student(1 + 1 / self.weight)

    def sample(self, size: int | None = None, *, rng: Seed = None) -> dict[str, Any]:
        """Random pairs of "mu" and "sigma": first σ, then μ given σ.

        >>> from bayesbook import NormalInverseGamma
        >>> belief = NormalInverseGamma(mu=0, weight=1, shape=2, scale=2)
        >>> draws = belief.update([2, 4]).sample(10_000, rng=1)
        >>> print(f"P(mu > sigma) = {(draws['mu'] > draws['sigma']).mean():.1f}")
        P(mu > sigma) = 0.7
        """
        self._require_single("sample")
        rng, shape = np.random.default_rng(rng), sample_shape(size)
        with np.errstate(divide="ignore"):  # A vague belief has draws too large for a float.
            sigma = 1 / np.sqrt(self.marginal_precision().sample(size, rng=rng))
        mu = self.mu + sigma / sqrt(self.weight) * rng.standard_normal(shape)
        return {"mu": plain(mu), "sigma": plain(sigma)}

    def _student(self, factor: Real) -> StudentT:
        scale = np.sqrt(factor * self.scale / self.shape)
        return StudentT(2 * self.shape, mu=self.mu, scale=scale)._labelled(prior=self)
