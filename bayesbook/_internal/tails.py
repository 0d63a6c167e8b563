"""Tail probabilities and quantiles, in the few places where SciPy's usual function falls short."""

from collections.abc import Callable

import numpy as np

from bayesbook._internal import special
from bayesbook._internal.checks import Real

# Above this shape, SciPy's gammainc can be off by several percent 5 sd below the mean.
LARGE_SHAPE = 1e5
# SciPy's Student's t overflows near 1e150 scales from the centre, and a vague prior reaches that.
FAR = 1e100


def _search(cdf: Callable[[Real], Real], q: Real, top: Real) -> Real:
    """A quantile between 0 and top, by bisection of its logarithm. A tiny one rounds to 0."""
    low, high = np.array(-750.0), np.array(0.0)
    for _ in range(70):
        middle = (low + high) / 2
        enough = cdf(top * np.exp(middle)) >= q
        low, high = np.where(enough, low, middle), np.where(enough, middle, high)
    return np.where(high < -708, 0.0, top * np.exp(high))


def beta_quantile(q: Real, a: Real, b: Real) -> Real:
    x = special.betaincinv(a, b, q)
    # SciPy's inverse can be far off, by a factor of two for Beta(1000, 1e9), so check it.
    right = abs(special.betainc(a, b, x) - q) <= 1e-9 * q * (1 - q)
    if right is np.True_ or right.all():
        return x
    x, wrong = np.array(x), ~right
    q, a, b = (np.broadcast_to(value, x.shape)[wrong] for value in (q, a, b))
    x[wrong] = _search(lambda x: special.betainc(a, b, x), q, 1.0)
    return x


def gamma_tails(x: Real, shape: Real) -> tuple[Real, Real]:
    """The probabilities below and above x, under a gamma density with rate 1."""
    below, above = special.gammainc(shape, x), special.gammaincc(shape, x)
    far = (shape > LARGE_SHAPE) & (x < shape - 4 * np.sqrt(np.clip(shape, 0, 1e300)))
    if not np.any(far):
        return below, above
    # As b grows, b × Beta(shape, b) becomes this gamma.
    tail = special.betainc(shape, 1e30, x / 1e30)
    return np.where(far, tail, below), np.where(far, 1 - tail, above)


def gamma_quantile(q: Real, shape: Real) -> Real:
    x = special.gammaincinv(shape, q)
    far = (shape > LARGE_SHAPE) & (q > 0) & (q < 1e-4)
    if not np.any(far):
        return x
    return np.where(far, _search(lambda x: gamma_tails(x, shape)[0], q, shape), x)


def student_cdf(z: Real, df: Real) -> Real:
    tail = np.exp(_log_tail(df) - df * np.log(np.maximum(abs(z), FAR)))
    return np.where(abs(z) < FAR, special.stdtr(df, z), np.where(z < 0, tail, 1 - tail))


def student_quantile(q: Real, df: Real) -> Real:
    with np.errstate(divide="ignore", over="ignore"):
        far = np.exp((_log_tail(df) - np.log(np.minimum(q, 1 - q))) / df)
    return np.where(far < FAR, special.stdtrit(df, q), np.copysign(far, q - 0.5))


def _log_tail(df: Real) -> Real:
    """log c, where the probability beyond a far z is c / z^df."""
    return np.log(special.poch(df / 2, 0.5) / np.sqrt(np.pi)) + (df / 2 - 1) * np.log(df)
