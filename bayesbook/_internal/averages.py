"""Averages that keep their digits when the data share a large offset, as timestamps do."""

import numpy as np

from bayesbook._internal.checks import Array, Real


def deviations_of(x: Array, mu: Real) -> tuple[Array, Real]:
    """x − mean and mean − mu, without the rounding error of a mean that has a large offset."""
    rough = x.mean()
    error = (x - rough).mean()
    return (x - rough) - error, (rough - mu) + error


def weighted_average(mu: Real, mu_share: Real, x: Array, data_share: Real) -> Real:
    """The weighted average of mu and the data's mean."""
    # A step from whichever weighs more: an offset that they share is then rounded only once.
    start = np.where(mu_share > data_share, mu, x.mean())
    return start + (mu_share * (mu - start) + data_share * deviations_of(x, start)[1])
