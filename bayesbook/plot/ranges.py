"""Which points of a distribution or a chain are worth drawing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesbook import Pmf
from bayesbook.distribution import Family
from bayesbook.plot.drawing import Floats, Span

_CURVE_POINTS = 501


def check_distribution(name: str, dist: Any) -> None:
    if not hasattr(dist, "quantile") or not (hasattr(dist, "pdf") or hasattr(dist, "pmf")):
        raise TypeError(
            f"{name} must be a bayesbook distribution of one variable, such as a Pmf or a Beta, "
            f"not a {type(dist).__name__}."
        )
    if isinstance(dist, Family):
        dist._require_single("a plot")


def check_span(name: str, span: Span | None) -> None:
    if span is not None and not (np.shape(span) == (2,) and span[0] <= span[1]):
        raise ValueError(f"{name} must be a pair (low, high), got {span!r}.")


def visible_range(dist: Any) -> Span:
    """Where a distribution is worth drawing."""
    start, low, q05, q95, high, end = (dist.quantile(q) for q in (0, 0.0002, 0.05, 0.95, 0.9998, 1))
    width = q95 - q05
    if width > 0:  # Heavy tails would squeeze the body into a spike.
        low, high = max(low, q05 - width), min(high, q95 + width)
    # Nearly all of a vague gamma is too close to 0 to see. Show the thin tail that is left.
    if hasattr(dist, "pdf") and dist.pdf(start) == np.inf:
        high = max(high, min(dist.mean() + dist.std(), end))
    # A proportion is easiest to read against its whole scale, unless that makes it a sliver.
    if hasattr(dist, "pdf") and end - start < 8 * (high - low):
        return start, end
    near = (high - low) / 4
    return (start if low - start <= near else low), (end if end - high <= near else high)


def body(draws: Floats) -> Span:
    """The range of some draws, less any tail that would squeeze the rest into a spike."""
    least, q05, q95, most = np.quantile(draws, [0, 0.05, 0.95, 1])
    reach = 1.5 * (q95 - q05) or np.inf
    return max(least, q05 - reach), min(most, q95 + reach)


def points(dist: Any, over: Span) -> Floats:
    """Points of `over` where `dist` is defined, closer together where its mass is."""
    low, high = max(over[0], dist.quantile(0)), min(over[1], dist.quantile(1))
    if low > high:
        return np.empty(0)
    x = np.linspace(low, high, _CURVE_POINTS)
    start, end = visible_range(dist)
    if end - start < (high - low) / 4:
        body = np.linspace(start, end, _CURVE_POINTS)
        x = np.union1d(x, body[(low < body) & (body < high)])
    return x if hasattr(dist, "pdf") else np.unique(x.round().clip(np.ceil(low), np.floor(high)))


def heights(dist: Any, over: Span | None) -> tuple[Floats, Floats]:
    """Values within `over`, and the probability or density of each where it is finite."""
    low, high = over or ((-np.inf, np.inf) if isinstance(dist, Pmf) else visible_range(dist))
    if isinstance(dist, Pmf):
        x, y = np.array(sorted(dist.items()), dtype=float).T
    else:
        x = points(dist, (low, high))
        y = dist.pdf(x) if hasattr(dist, "pdf") else dist.pmf(x)
    # Rounding must not drop a grid's 0.35000000000000003 from a range that ends at 0.35.
    slack = 1e-12 * abs(x)
    keep = (low <= x + slack) & (x - slack <= high) & np.isfinite(y)
    return x[keep], y[keep]


def extremes(y: Floats, most: int) -> NDArray[np.int64]:
    """About `most` positions in `y`: its ends, and each short stretch's lowest and highest."""
    positions = np.arange(len(y))
    if len(y) <= most:
        return positions
    kept = [positions[0], positions[-1]]
    for stretch in np.array_split(positions, most // 2):
        kept += [stretch[y[stretch].argmin()], stretch[y[stretch].argmax()]]
    return np.unique(kept)
