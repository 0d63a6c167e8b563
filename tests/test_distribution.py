"""What all the families share, against SciPy and against brute force."""

import copy
import pickle

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from bayesbook import (
    Beta,
    Binomial,
    Gamma,
    HalfNormal,
    NegativeBinomial,
    Normal,
    Pmf,
    Poisson,
    StudentT,
    Uniform,
)


def random_pairs(seed):
    rng = np.random.default_rng(seed)
    a, b = np.exp(rng.uniform(0.1, 4, 2))
    p, n, mu = rng.uniform(0.1, 0.9), rng.integers(1, 60), rng.normal(0, 50)
    return [
        (Beta(a, b), stats.beta(a, b)),
        (Gamma(shape=a, rate=b), stats.gamma(a, scale=1 / b)),
        (Normal(mu, sd=a), stats.norm(mu, a)),
        (StudentT(a + 4, mu=mu, scale=b), stats.t(a + 4, mu, b)),
        (Binomial(n, p), stats.binom(n, p)),
        (Poisson(rate=a), stats.poisson(a)),
        (NegativeBinomial(a, p), stats.nbinom(a, p)),
    ]


PAIRS = [pair for seed in range(5) for pair in random_pairs(seed)]
ONE_OF_EACH = [ours for ours, _ in random_pairs(0)] + [Pmf({1: 1, 2: 5, 3: 2})]


def pairs_with(method):
    chosen = [pair for pair in PAIRS if hasattr(pair[0], method)]
    return pytest.mark.parametrize(("ours", "oracle"), chosen, ids=[repr(d) for d, _ in chosen])


@pairs_with("cdf")
def test_summaries_match_scipy(ours, oracle):
    for method in ["mean", "var", "std", "median"]:
        assert getattr(ours, method)() == approx(getattr(oracle, method)(), rel=1e-9)
    q = np.array([1e-6, 0.01, 0.3, 0.77, 0.999999])
    x = np.concatenate([oracle.ppf(q), oracle.ppf(q) + 0.5, [-np.inf, -1, 0, np.inf]])
    assert ours.quantile(q) == approx(oracle.ppf(q), rel=1e-9)
    assert ours.interval(0.9) == approx(oracle.interval(0.9), rel=1e-9)
    assert ours.cdf(x) == approx(oracle.cdf(x), rel=1e-9)
    assert (ours.quantile(0), ours.quantile(1)) == ours.support() == oracle.support()


@pairs_with("pdf")
def test_density_matches_scipy(ours, oracle):
    x = np.append(oracle.ppf([1e-9, 0.2, 0.5, 0.99]), [-1, 0, 1, 2])
    assert ours.logpdf(x) == approx(oracle.logpdf(x), abs=1e-9)
    assert ours.pdf(x.tolist()) == approx(oracle.pdf(x), rel=1e-9)
    assert ours.pdf(1e308) == ours.pdf(np.inf) == ours.pdf(-np.inf) == 0


@pairs_with("pmf")
def test_mass_matches_scipy(ours, oracle):
    k = np.append(np.arange(-2, 70), 2.5)
    assert ours.logpmf(k) == approx(oracle.logpmf(k), abs=1e-9)
    assert ours.pmf(k) == approx(oracle.pmf(k), rel=1e-9)
    assert ours.pmf(np.inf) == 0
    assert ours.mode() == oracle.pmf(np.arange(1000)).argmax()


@pairs_with("pdf")
def test_continuous_hdi_is_the_shortest_and_holds_the_mode(ours, oracle):
    low, high = ours.hdi(0.9)
    shortest = optimize.minimize_scalar(
        lambda t: np.diff(oracle.ppf([t, t + 0.9]))[0], bounds=(0, 0.1), options={"xatol": 1e-9}
    )
    assert oracle.cdf(high) - oracle.cdf(low) == approx(0.9, abs=1e-9)
    assert high - low == approx(shortest.fun, rel=1e-6)
    assert oracle.pdf(ours.mode()) >= oracle.pdf(np.linspace(low, high, 500)).max()


@pairs_with("pmf")
@pytest.mark.parametrize("mass", [0.1, 0.95])
def test_discrete_hdi_is_the_most_probable_counts(ours, oracle, mass):
    p = oracle.pmf(np.arange(2000))
    best = np.argsort(-p)
    best = best[: np.searchsorted(p[best].cumsum(), mass) + 1]
    assert ours.hdi(mass) == (best.min(), best.max())
    assert Pmf(dict(enumerate(p[:700]))).hdi(mass) == (best.min(), best.max())


@pytest.mark.parametrize("ours", ONE_OF_EACH, ids=repr)
class TestEveryDistribution:
    def test_samples_follow_the_cdf(self, ours):
        draws = ours.sample(20_000, rng=1)
        x = ours.quantile([0.1, 0.5, 0.9])
        assert (draws[:, None] <= x).mean(axis=0) == approx(ours.cdf(x), abs=0.015)
        assert np.array_equal(draws, ours.sample(20_000, rng=np.random.default_rng(1)))

    def test_results_are_plain_python_numbers(self, ours):
        results = [ours.mean(), ours.var(), ours.std(), ours.median(), ours.mode()]
        results += [ours.cdf(np.int64(1)), ours.sample(rng=1), *ours.interval(0.5), *ours.hdi(0.5)]
        results.append(ours.pdf(1) if hasattr(ours, "pdf") else ours.pmf(1))
        assert {type(result) for result in results} <= {int, float}

    @pytest.mark.parametrize("method", ["interval", "hdi", "quantile"])
    def test_a_percentage_is_refused_with_the_remedy(self, ours, method):
        with pytest.raises(ValueError, match=r"got 95\. For 95%, pass 0\.95"):
            getattr(ours, method)(95)

    @pytest.mark.parametrize("method", ["interval", "hdi", "quantile", "cdf", "sample"])
    def test_nan_is_refused(self, ours, method):
        with pytest.raises(ValueError, match="got nan"):
            getattr(ours, method)(float("nan"))

    def test_survives_copying(self, ours):
        assert pickle.loads(pickle.dumps(ours)) == copy.deepcopy(ours) == ours


@pytest.mark.parametrize(
    ("ours", "mode", "hdi"),
    [
        (Beta(1, 3), 0, (0, 1 - 0.1 ** (1 / 3))),
        (Beta(3, 1), 1, (0.1 ** (1 / 3), 1)),
        (Beta(0.5, 1), 0, (0, 0.81)),
        (Beta(1, 0.5), 1, (0.19, 1)),
        (Gamma(shape=1, rate=2), 0, (0, np.log(10) / 2)),
        (Gamma(shape=0.5, rate=0.5), 0, (0, stats.norm.ppf(0.95) ** 2)),
        (Binomial(5, 0), 0, (0, 0)),
        (Binomial(5, 1), 5, (5, 5)),
        (Binomial(0, 0.3), 0, (0, 0)),
        (Poisson(rate=0), 0, (0, 0)),
        (NegativeBinomial(1, 0.5), 0, (0, 3)),
        (NegativeBinomial(2, 1), 0, (0, 0)),
    ],
    ids=repr,
)
def test_monotone_distributions_peak_at_a_boundary(ours, mode, hdi):
    assert ours.mode() == mode
    assert ours.hdi(0.9) == approx(hdi, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("ours", "candidates"),
    [
        (Beta(0.5, 0.5), "0 and 1"),
        (Beta(1, 1), "every value"),
        (Binomial(5, 0.5), "2 and 3"),
        (Binomial(9, 0.3), "2 and 3"),
        (Poisson(rate=4), "3 and 4"),
        (NegativeBinomial(3, 0.4), "2 and 3"),
        (Pmf({"a": 2, "b": 1, "c": 2}), "'a' and 'c'"),
    ],
    ids=repr,
)
def test_a_tied_mode_lists_the_candidates(ours, candidates):
    with pytest.raises(ValueError, match=candidates):
        ours.mode()


@pytest.mark.parametrize("beta", [Beta(0.5, 0.5), Beta(0.9, 0.2), Beta(1, 1)], ids=repr)
def test_a_flat_or_u_shaped_distribution_has_no_hdi(beta):
    for distribution in [beta, Pmf.on_grid(beta, np.arange(0.005, 1, 0.01))]:
        with pytest.raises(ValueError, match="HDI"):
            distribution.hdi(0.95)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Beta(-1, 2), "a must be positive and finite, got -1"),
        (lambda: Beta(1, 0), "b must be positive"),
        (lambda: Gamma(shape=-1, rate=1), "shape must be positive"),
        (lambda: Gamma(shape=1, rate=np.inf), "rate must be positive and finite"),
        (lambda: Normal(np.nan, sd=1), "mu must be a finite number"),
        (lambda: Normal(0, sd=[1, -6]), r"sd\[1\] must be positive and finite, got -6"),
        (lambda: StudentT(0), "df must be positive"),
        (lambda: StudentT(1).mean(), "no mean"),
        (lambda: Binomial(0.16, 50), "n must be a whole number, got 0.16"),
        (lambda: Binomial(50, 16), "For 16%, pass 0.16"),
        (lambda: Poisson(rate=-1), "rate must be finite and not negative"),
        (lambda: NegativeBinomial(1, 0), "p must be positive"),
    ],
)
def test_bad_parameters_are_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_array_parameters_broadcast():
    p = np.array([0.1, 0.5, 0.9])
    assert Binomial(10, p).quantile(0.8) == approx(stats.binom(10, p).ppf(0.8))
    assert Normal(0, sd=p).mean().shape == Normal(p, sd=1).var().shape == (3,)
    assert len(set(StudentT(3, mu=p * 0).sample(rng=1))) == 3
    for method in [Beta(p, 2).mode, Beta(p, 2).hdi, Poisson(rate=p).hdi]:
        with pytest.raises(TypeError, match="one distribution"):
            method()


def test_values_are_immutable():
    mu = np.zeros(2)
    normal = Normal(mu, sd=1)
    mu[0] = 5
    assert normal.mu.tolist() == [0, 0]
    with pytest.raises(AttributeError):
        normal.sd = 2
    with pytest.raises(ValueError, match="read-only"):
        normal.mu[0] = 5
    assert {Beta(1, 2), Beta(1.0, 2.0), Beta(2, 1)} == {Beta(1, 2), Beta(2, 1)}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Normal(22, 6), "write sd=6"),
        (lambda: Gamma(2, 3), "write shape=2, rate=3"),
        (lambda: Poisson(0.5), "write rate=0.5"),
        (
            lambda: Beta(1, 1).update(successes=0.07 * 100, failures=1),
            r"7\.000000000000001\. Use round",
        ),
        (lambda: Uniform(2, 1), "high − low must be positive"),
    ],
)
def test_a_slip_gets_its_remedy(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_half_normal_and_uniform_match_scipy():
    for ours, oracle in [
        (HalfNormal(sd=3), stats.halfnorm(0, 3)),
        (Uniform(-1, 4), stats.uniform(-1, 5)),
    ]:
        test_summaries_match_scipy(ours, oracle)
        test_density_matches_scipy(ours, oracle)
        assert stats.kstest(ours.sample(2000, rng=1), oracle.cdf).pvalue > 0.01
    assert HalfNormal(sd=1).hdi() == approx((0, 1.959964))


@pytest.mark.parametrize(
    ("a", "b", "exact"),
    [
        (Normal(1, sd=3), Normal(0, sd=4), stats.norm.cdf(0.2)),
        (Normal(0, sd=1000), Normal(300, sd=1e-3), stats.norm.cdf(-0.3)),
        (Normal(0, sd=1), stats.Normal(mu=6, sigma=1), stats.norm.cdf(-6 / 2**0.5)),
        (StudentT(1), stats.cauchy(2, 1), 0.25),
        (Gamma(shape=3, rate=2), Gamma(shape=0.4, rate=1), stats.beta(3, 0.4).sf(2 / 3)),
        (Beta(40_000, 60_000), Uniform(0, 1), 0.4),
        (Beta(0.5, 1), Beta(2, 1), 0.2),
        (Poisson(rate=3), Poisson(rate=2), stats.skellam(3, 2).sf(0)),
        (Binomial(2, 0.5), stats.Binomial(n=2, p=0.5), 5 / 16),
        (Pmf.uniform(range(6)), Pmf.uniform(range(6)), 15 / 36),
        (Pmf({0: 1, 1: 1}), Uniform(-1, 3), 3 / 8),
        (Uniform(-1, 3), Binomial(1, 0.5), 5 / 8),
        (Binomial(2, 0.5), 1, 0.25),
    ],
)
def test_prob_greater_against_closed_forms(a, b, exact):
    assert a.prob_greater(b) == approx(exact, rel=1e-6)


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        (Beta(0.001, 0.001), Beta(0.002, 0.001), "cannot tell apart"),
        (Beta([1, 2], 2), Beta(1, 1), "single distributions"),
        (Pmf({"a": 1}), Beta(1, 1), "needs numbers"),
        (Beta(1, 1), "half", "must be a number"),
    ],
)
def test_what_cannot_be_compared_is_refused(a, b, message):
    with pytest.raises((TypeError, ValueError), match=message):
        a.prob_greater(b)
