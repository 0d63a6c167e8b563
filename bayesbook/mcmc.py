"""Drawing from a posterior that has no formula."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from bayesbook._internal.checks import (
    Array,
    Real,
    Seed,
    count,
    finite,
    one_each,
    plain,
    positive,
    single,
)
from bayesbook._internal.evaluation import refuse_densities, refuse_density
from bayesbook._internal.series import common_index


def metropolis(
    log_density: Callable[[Any], float],
    start: Real,
    *,
    steps: int,
    step_size: Real,
    rng: Seed = None,
) -> Array:
    """Draws from a random walk that visits each point in proportion to its density.

    Each step proposes a normal jump with standard deviation `step_size`, and takes it with
    probability min(1, density there / density here). Otherwise the point is repeated.

    `log_density` may be off by a constant, and returns `-inf` for an impossible point. `start`
    is a number or a vector; `step_size` is a number, or one for each coordinate. The result has
    a row for each step, without the start. No warm-up is dropped. A chain that has not moved in
    100 steps or more is an error. `Prior.update` does the tuning and the checking for you.

    >>> from bayesbook import metropolis
    >>> draws = metropolis(lambda x: -((x - 5) ** 2) / 2, 0, steps=5000, step_size=2, rng=1)
    >>> round(draws[500:].mean())
    5
    """
    if not callable(log_density):
        raise TypeError(f"log_density must be a function, got a {type(log_density).__name__}.")
    refuse_density("metropolis", log_density)
    common_index({"start": start, "step_size": step_size})
    here = np.array(finite("start", start), dtype=float)
    if here.ndim > 1:
        raise ValueError(f"start must be a number or a vector, got shape {here.shape}.")
    scale = one_each(positive, "step_size", step_size, here.size).reshape(here.shape)
    steps, rng = single(count, "steps", steps), np.random.default_rng(rng)

    def height(point: Array) -> float:
        value = plain(log_density(plain(point.copy())))
        if not isinstance(value, int | float):
            raise TypeError(f"log_density must return one number, got {value!r}. Sum the terms.")
        if not value < math.inf:
            raise ValueError(
                f"log_density is {value} at {point}. For an impossible point, return -inf."
            )
        return value

    current = height(here)
    if current == -math.inf:
        raise ValueError(f"start must be a possible point, but log_density is -inf at {here}.")
    jumps = scale * rng.standard_normal((steps, *here.shape))
    draws, heights = np.empty_like(jumps), np.empty(steps)
    for i, u in enumerate(rng.random(len(jumps))):
        there = here + jumps[i]
        proposed = height(there)
        if u < math.exp(min(proposed - current, 0)):
            here, current = there, proposed
        draws[i], heights[i] = here, current
    if steps and heights.min() >= 0:
        refuse_densities("log_density", heights)
        _refuse_flat_tails(height, here, scale)
    if steps >= 100 and np.any((draws == draws[0]).all(axis=0)):
        raise ValueError(
            f"the chain never moved from {draws[0]} in {steps} steps, so its draws say nothing. "
            f"Try a step_size nearer the posterior's standard deviation than {scale}."
        )
    return draws


def _refuse_flat_tails(height: Callable[[Array], float], here: Array, scale: Array) -> None:
    """Far away a density falls to 0, where its logarithm would fall to -inf."""
    for side in (-1e30, 1e30):
        far = -math.inf
        with suppress(ValueError, ArithmeticError, LookupError), np.errstate(all="ignore"):
            far = height(here + side * scale)
        if 0 <= far < 1e-20:
            raise ValueError(
                "log_density is 0 far from the start, so it looks like a density and not its "
                "logarithm. Use .logpdf and Likelihood.log, and add them."
            )
