"""Arithmetic on logarithms, arranged so that nothing underflows."""

import numpy as np

from bayesbook._internal.checks import Array, Real


def log(x: Real) -> Real:
    """The logarithm, where log(0) = -inf is an answer and not a warning."""
    with np.errstate(divide="ignore"):
        return np.log(x)


def log_sum(logs: Array, axis: int | tuple[int, ...] | None = None) -> Real:
    """log(Σ exp(logs))."""
    # Subtract the maximum first, or 133 observations underflow to 0.
    top = np.maximum(logs.max(axis, keepdims=True), np.finfo(float).min)
    return log(np.exp(logs - top).sum(axis)) + top.squeeze(axis)


def normalize(logs: Array, axis: int | None = None) -> Array:
    """Logarithms of weights, shifted so that the weights sum to 1. One must be above 0."""
    shifted = logs - logs.max(axis, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis, keepdims=True)))


def log_power(x: Real, exponent: Real) -> Real:
    """log(x^exponent), where 0⁰ = 1: `scipy.special.xlogy`, at a fraction of its cost."""
    logs = exponent * np.log(x)
    return np.where(exponent == 0, 0.0, logs) if np.isnan(logs).any() else logs


def log1p_square(x: Real) -> Real:
    """log(1 + x²), even where x² would overflow."""
    logs = np.log1p(np.square(x))
    return np.where(logs < np.inf, logs, 2 * np.log(abs(x))) if np.isinf(logs).any() else logs
