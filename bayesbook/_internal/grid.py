"""Cutting a distribution into the cells of a grid."""

from typing import Any

import numpy as np

from bayesbook._internal.checks import Array, check_size
from bayesbook._internal.foreign import is_continuous, is_distribution, is_univariate, shape_of
from bayesbook._internal.logs import log, log_sum


def cell_edges(grid: Array) -> Array:
    """Halfway between the values of an ascending grid, and half a step beyond its ends."""
    padded = np.concatenate([[2 * grid[0] - grid[1]], grid, [2 * grid[-1] - grid[-2]]])
    return np.asarray((padded[:-1] + padded[1:]) / 2)


def log_cell_masses(distribution: Any, grid: Array) -> Array:
    """The log probability of the cell around each value of an ascending grid."""
    if (
        not is_distribution(distribution)
        or not is_univariate(distribution)
        or shape_of(distribution)
    ):
        raise TypeError(f"a grid needs one distribution, such as Beta(2, 2), got {distribution!r}.")
    if len(grid) < 2:
        raise ValueError(f"a grid needs at least 2 values, got {len(grid)}.")
    edges = cell_edges(grid)
    # Between whole numbers, SciPy's newer classes interpolate a count's CDF.
    counts = not is_continuous(distribution) and not hasattr(distribution, "items")
    cumulative = distribution.cdf(np.floor(edges) if counts else edges)
    if np.isnan(cumulative).any():
        raise ValueError("the distribution has invalid parameters: its cdf is NaN.")
    masses = np.maximum(np.diff(cumulative), 0)
    logs: Array = log(masses)
    # Far out in a tail the difference rounds to 0, and a prior of 0 never recovers.
    lost = masses <= 1e-7 * cumulative[1:] + 1e-300
    if lost.any():
        logs[lost] = _log_integral(distribution, edges[:-1][lost], edges[1:][lost])
    if not logs.max() > -np.inf:
        raise ValueError(
            f"the distribution has no probability on the grid from {grid[0]:g} to {grid[-1]:g}."
        )
    return logs


def _log_integral(distribution: Any, low: Array, high: Array) -> Any:
    """log P(low < X ≤ high), added up from the density or the masses themselves."""
    if is_continuous(distribution):
        low, high = np.clip([low, high], *distribution.support())
        total = np.full(len(low), -np.inf)
        # Where the density changes little, as on a fine grid, Gauss's rule is exact.
        with np.errstate(invalid="ignore"):
            gentle = abs(distribution.logpdf(high) - distribution.logpdf(low)) < 2
        nodes, weights = np.polynomial.legendre.leggauss(8)
        half = (high - low)[gentle, None] / 2
        heights = distribution.logpdf(low[gentle, None] + half * (1 + nodes))
        total[gentle] = log_sum(heights + log(half * weights), axis=1)
        if (steep := ~gentle & (high > low)).any():
            from scipy.integrate import tanhsinh  # Slow to import, and seldom needed.

            found = tanhsinh(distribution.logpdf, low[steep], high[steep], log=True, maxlevel=6)
            total[steep] = np.fmax(found.integral.real, -np.inf)
        return total
    if hasattr(distribution, "items"):
        cells = [[x for x in distribution if a < x <= b] for a, b in zip(low, high, strict=True)]
    else:
        check_size("this grid", int((high - low).sum()))
        cells = [list(np.arange(a // 1, b // 1) + 1) for a, b in zip(low, high, strict=True)]
    return [np.logaddexp.reduce(distribution.logpmf(cell)) for cell in cells]
