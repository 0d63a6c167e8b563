"""P(A > B) for independent A and B: a sum if either has separate values, or else an integral."""

from typing import Any

import numpy as np

from bayesbook._internal.checks import Array, check_size
from bayesbook._internal.foreign import is_continuous, log_density, quantile

_TAIL = np.array([0, 1e-12, 1e-9, 1e-6, 1e-3, 0.03, 0.2])
_LEVELS = np.concatenate([_TAIL, [0.5], 1 - _TAIL[::-1]])


def prob_greater(a: Any, b: Any) -> float:
    if not is_continuous(b):
        values, masses = _listed(b)
        return float(np.clip(masses @ (1 - a.cdf(values)), 0, 1))
    if not is_continuous(a):
        return 1 - prob_greater(b, a)
    above, below = _integral(a, b), _integral(b, a)
    if not abs(above + below - 1) < 1e-6:
        raise ValueError(
            f"{a!r} and {b!r} put much of their mass on values that a float cannot tell apart."
        )
    return above if above < below else 1 - below


def _listed(distribution: Any) -> tuple[Array, Array]:
    if hasattr(distribution, "items"):
        return distribution._support.numbers, distribution._probabilities
    low, high = quantile(distribution, np.array([1e-15, 1 - 1e-15]))
    check_size("this comparison", int(high - low))
    values = np.arange(low, high + 1)
    return values, np.exp(log_density(distribution, values))


def _integral(a: Any, b: Any) -> float:
    """The average of P(B < x) over the quantiles x of A."""
    from scipy.integrate import tanhsinh  # Slow to import, and seldom needed.

    # Cut where B's probability rises, or a narrow B would fall between the points.
    cuts = np.union1d(_LEVELS, a.cdf(quantile(b, _LEVELS)))
    cuts = cuts[np.diff(cuts, prepend=-1) > 1e-14 * cuts]
    parts = tanhsinh(
        lambda q: b.cdf(quantile(a, q.clip(0, 1))), cuts[:-1], cuts[1:], atol=1e-13, maxlevel=5
    )
    return float(parts.integral.sum())
