from collections import Counter

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from bayesbook import Beta, Dirichlet


@pytest.mark.parametrize("seed", range(5))
def test_against_scipy(seed):
    rng = np.random.default_rng(seed)
    weights, counts = rng.uniform(0.1, 9, 5), rng.integers(0, 30, 5)
    prior, seen = Dirichlet(dict(enumerate(weights))), dict(enumerate(counts))
    expected = stats.dirichlet_multinomial(weights, counts.sum()).logpmf(counts)
    assert prior.log_evidence(seen) == approx(expected, rel=1e-10)
    posterior, oracle = prior.update(seen), stats.dirichlet(weights + counts)
    assert list(posterior.predictive().values()) == approx(oracle.mean(), rel=1e-12)
    assert [posterior.marginal(i).var() for i in range(5)] == approx(oracle.var(), rel=1e-12)


@pytest.mark.parametrize(("a", "b"), [(8, 42), (1e-3, 1e9), (1e9, 1e-3)])
def test_two_categories_agree_with_beta(a, b):
    prior, counts = Dirichlet({"yes": a, "no": b}), {"no": 16, "yes": 4}
    assert prior.update(counts).marginal("yes") == Beta(a, b).update(successes=4, failures=16)
    expected = Beta(a, b).log_evidence(successes=4, failures=16)
    assert prior.log_evidence(counts) == approx(expected, rel=1e-8)


def test_counts_may_come_from_a_counter_or_from_pandas():
    prior = Dirichlet({"a": 1, "b": 1, "c": 1})
    for counts in [Counter("aba"), pd.Series(list("aba")).value_counts()]:
        assert prior.update(counts) == Dirichlet({"a": 3, "b": 2, "c": 1})
    assert prior.update({}) == prior
    assert prior.log_evidence({}) == approx(0)


@pytest.mark.parametrize("method", ["update", "log_evidence"])
@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ({"A": 1}, "'A' is not among the categories: 'a' and 'b'"),
        ({"a": -1}, r"counts\['a'\] must be finite and not negative"),
        ({"a": 0.5}, r"counts\['a'\] must be a whole number"),
        (["a", "b"], "counts must map labels to numbers"),
    ],
)
def test_bad_counts_are_named(method, counts, message):
    with pytest.raises((ValueError, TypeError), match=message):
        getattr(Dirichlet({"a": 5, "b": 5}), method)(counts)


@pytest.mark.parametrize("weights", [{"a": 1}, {"a": 1, "b": 0}, {"a": 1, "b": -1}])
def test_bad_weights_are_named(weights):
    with pytest.raises(ValueError, match="weights"):
        Dirichlet(weights)


@pytest.mark.parametrize("a", [1e-3, 1, 1e9])
@pytest.mark.parametrize("b", [1e-3, 3, 1e9])
@pytest.mark.parametrize(("s", "f"), [(0, 7), (3, 5), (10**9, 2)])
def test_two_categories_are_a_beta_at_every_size(a, b, s, f):
    dirichlet, beta, counts = Dirichlet({"s": a, "f": b}), Beta(a, b), {"f": f, "s": s}
    assert dirichlet.update(counts).marginal("s") == beta.update(successes=s, failures=f)
    evidence = beta.log_evidence(successes=s, failures=f)
    assert dirichlet.log_evidence(counts) == approx(evidence, rel=1e-12, abs=1e-6)
    assert dirichlet.predictive()["s"] == approx(beta.mean(), rel=1e-12, abs=0)


def test_samples_follow_the_marginals_and_sum_to_one():
    belief = Dirichlet({"a": 0.5, "b": 2, "c": 7})
    shares = belief.sample(3000, rng=1)
    assert sum(shares.values()) == approx(np.ones(3000))
    assert stats.kstest(shares["b"], stats.beta(2, 7.5).cdf).pvalue > 0.01
    assert sum(belief.sample(rng=1).values()) == approx(1)
