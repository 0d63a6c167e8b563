"""Searches for the highest-density interval, one for each kind of distribution."""

import math
from bisect import bisect_left
from typing import Any

import numpy as np

from bayesbook._internal.checks import ROUNDING, Array
from bayesbook._internal.display import listing

_APART = "the HDI is not one interval: the most probable values lie apart."


def of_density(density: Any, modes: list[float], mass: float) -> tuple[float, float]:
    if len(modes) > 1:
        raise ValueError(f"the HDI is not one interval: {density} peaks at {listing(modes)}.")

    def ends(tail: float) -> tuple[float, float]:
        return density.quantile(tail), density.quantile(min(tail + mass, 1))

    low, high = density.support()
    if modes[0] == low:
        return ends(0)
    if modes[0] == high:
        return density.quantile(1 - mass), high
    # Slide the interval until the density is the same at both ends. The lower tail can be
    # tiny, so halve the range of its logarithm.
    small, large = -700.0, math.log(1 - mass)
    for _ in range(64):
        middle = (small + large) / 2
        left, right = ends(math.exp(middle))
        rising = right < modes[0] or density.logpdf(left) < density.logpdf(right)
        small, large = (middle, large) if rising else (small, middle)
    return ends(math.exp(large))


def of_counts(counts: Any, peak: int, mass: float) -> tuple[int, int]:
    def best_start(width: int) -> int:
        starts = range(max(peak - width, int(counts.support()[0])), peak + 1)
        return starts[
            bisect_left(
                starts[:-1], True, key=lambda k: counts.logpmf(k) >= counts.logpmf(k + width + 1)
            )
        ]

    def holds_enough(width: int) -> bool:
        start = best_start(width)
        return bool(counts.cdf(start + width) - counts.cdf(start - 1) >= mass - ROUNDING)

    low, high = counts.interval(mass)
    width = bisect_left(range(int(high - low)), True, key=holds_enough)
    start = best_start(width)
    return start, start + width


def _ends(below: Array, mass: float) -> tuple[Array, Array]:
    """Each position from which a run can hold this mass, and where the shortest such run ends."""
    starts = np.arange(len(below) - 1)
    ends = np.maximum(np.searchsorted(below, below[:-1] + mass * (1 - ROUNDING)) - 1, starts)
    return starts[ends < len(starts)], ends[ends < len(starts)]


def shortest(values: Array, below: Array, mass: float, tolerance: float) -> tuple[int, int]:
    """The first and last position of the shortest run of ascending values that holds this mass.

    `below` is the probability below each value, and lastly 1.
    """
    starts, ends = _ends(below, mass)
    widths = values[ends] - values[starts]
    held = np.where(widths <= widths.min() + tolerance, below[ends + 1] - below[starts], -1)
    best = held >= held.max() - ROUNDING
    if starts[best].max() > ends[best].min() + 1:
        rivals = listing(values[starts[best]].tolist())
        raise ValueError(f"the HDI is not unique: it could as well start at any of {rivals}.")
    return starts[held.argmax()], ends[held.argmax()]


def check_table(values: Array, below: Array, peaks: Array, mass: float) -> None:
    """Refuse exact probabilities whose highest do not form one interval."""
    # The fewest values that hold enough, taken from the most probable down, must be neighbours.
    top = np.sort(np.diff(below))[::-1].cumsum()
    fewest = min(int(np.searchsorted(top, mass * (1 - ROUNDING))) + 1, len(values))
    if (below[fewest:] - below[:-fewest]).max() < top[fewest - 1] - 1e-10:
        raise ValueError(_APART)
    if fewest < len(peaks) == len(values):
        raise ValueError("the HDI is not unique: all the values are equally probable.")
    if fewest < len(peaks) and np.ptp(peaks) > fewest:
        tied = listing(values[peaks].tolist())
        raise ValueError(f"the HDI is not unique: {tied} are equally probable.")


def check_draws(values: Array, below: Array, size: int, first: int, last: int) -> None:
    """Refuse draws with a wide valley between two peaks. Chance alone makes narrow ones."""
    share = max(0.02, 20 / size)
    starts, ends = _ends(below, share)
    inner = (below[starts] >= 0.1) & (below[ends + 1] <= 0.9)
    lengths, step = values[ends] - values[starts], np.diff(values).min(initial=np.inf)
    # A long tail is thin too, but has thick draws on one side only.
    sides = np.maximum(np.minimum.accumulate(lengths), np.minimum.accumulate(lengths[::-1])[::-1])
    wide = lengths > max((values[last] - values[first]) / 4, 1.5 * step)
    if size >= 100 and np.any(inner & wide & (lengths > 4 * sides)):
        raise ValueError(_APART)
    # A shallow valley shows otherwise: the draws lie far thicker somewhere outside than inside.
    starts, ends = _ends(below, max(0.02, 100 / size))
    lengths = values[ends] - values[starts]
    inside, outside = (starts >= first) & (ends <= last), (ends < first) | (starts > last)
    thickest = lengths[outside & (ends - starts >= 50)].min(initial=np.inf)
    if lengths[inside].max(initial=0) > 3 * thickest:
        raise ValueError(_APART)
