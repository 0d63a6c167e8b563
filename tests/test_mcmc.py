import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from bayesbook import Likelihood, Normal, datasets, metropolis


def log_beta_12_58(p):
    return 11 * math.log(p) + 57 * math.log(1 - p) if 0 < p < 1 else -math.inf


def test_against_a_conjugate_answer():
    draws = metropolis(log_beta_12_58, 0.5, steps=30_000, step_size=0.1, rng=1)
    assert draws.shape == (30_000,)
    assert np.quantile(draws[500:], [0.025, 0.975]) == approx([0.09322, 0.26737], abs=0.005)


def test_the_acceptance_rate_on_a_normal_is_the_known_one():
    draws = metropolis(lambda x: 1e6 - x * x / 2, 0, steps=20_000, step_size=3, rng=2)
    assert np.mean(np.diff(draws) != 0) == approx(2 / math.pi * math.atan(2 / 3), abs=0.015)


def test_the_regression_on_diet():
    weights, diets = datasets.chick_weights(), datasets.chick_diets() - 1

    def log_posterior(theta):
        errors = weights - theta[diets]
        return -46 * theta[4] - errors @ errors / (2 * math.exp(2 * theta[4]))

    start, step_size = [170, 200, 260, 230, 4], [15, 19, 19, 20, 0.1]
    draws = metropolis(log_posterior, start, steps=40_000, step_size=step_size, rng=3)
    gap = draws[:, 2] - draws[:, 0]
    assert gap.mean() == approx(88.49, abs=2)
    assert np.quantile(gap, [0.025, 0.975]) == approx([41.53, 135.45], abs=4)


def test_a_seed_repeats_and_the_density_cannot_move_the_point():
    def careless(point):
        point **= 2
        return -point.sum()

    first = metropolis(careless, [1, 2], steps=50, step_size=1, rng=np.random.default_rng(4))
    again = metropolis(lambda x: -(x**2).sum(), [1, 2], steps=50, step_size=1, rng=4)
    assert np.array_equal(first, again)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": 2}, "start must be a possible point"),
        ({"start": np.nan}, "start must be a finite number"),
        ({"steps": -1}, "steps must"),
        ({"step_size": 0}, "step_size must be positive"),
        ({"step_size": [1, 2]}, "step_size must be one number or 1"),
        ({"log_density": lambda p: 0 if p == 0.5 else np.nan}, "return -inf"),
        ({"log_density": lambda p: np.zeros(3)}, "must return one number"),
        ({"log_density": 0.5}, "must be a function"),
    ],
)
def test_bad_input_is_named(change, message):
    arguments = {"log_density": log_beta_12_58, "start": 0.5, "steps": 9, "step_size": 0.1}
    with pytest.raises((TypeError, ValueError), match=message):
        metropolis(**arguments | change)


SEEN = Likelihood(lambda mu: Normal(mu, sd=6), [33, 26])


@pytest.mark.parametrize(
    "density",
    [
        SEEN,
        Normal(29, sd=4).pdf,
        stats.norm(29, 4).pdf,
        lambda mu: SEEN(mu) * Normal(0, sd=99).pdf(mu),
        lambda x: 1 / (1 + x * x),
    ],
)
def test_a_density_is_not_taken_for_its_logarithm(density):
    with pytest.raises((TypeError, ValueError), match="logarithm"):
        metropolis(density, 29, steps=200, step_size=5, rng=1)


@pytest.mark.parametrize("level", [0, 0.5])
def test_a_log_density_may_be_flat_between_bounds(level):
    draws = metropolis(
        lambda x: level if 0 < x < 1 else -math.inf, 0.5, steps=5000, step_size=1, rng=1
    )
    assert draws.var() == approx(1 / 12, abs=0.01)


@pytest.mark.parametrize(("start", "step_size"), [(0, 1e9), ([0, 1e20], 1)])
def test_a_chain_that_never_moves_is_an_error(start, step_size):
    with pytest.raises(ValueError, match="never moved"):
        metropolis(lambda x: -(np.ravel(x)[0] ** 2), start, steps=5000, step_size=step_size, rng=1)
