from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, stats

from bayesbook import Likelihood, Normal, NormalInverseGamma, Pmf, StudentT, datasets

CHICKS = datasets.chick_weights()


def test_consonants():
    consonants = Normal(22, sd=6)
    assert consonants.cdf(32) - consonants.cdf(23) == approx(0.386025815116, rel=1e-10)
    assert consonants.pdf(33) == approx(0.0123851939265, rel=1e-10)


def test_chicks_with_a_known_spread():
    posterior = Normal(180, sd=90).update(CHICKS, data_sd=70)
    assert (posterior.mu, posterior.sd) == approx((209.3316556291, 10.2537345805), rel=1e-10)
    assert posterior.predictive(data_sd=70).sd == approx(70.7470075187, rel=1e-10)
    posterior = Normal(180, sd=90).update(CHICKS, data_sd=66.5117075888)
    assert (posterior.mu, posterior.sd) == approx((209.36870241927, 9.74891356575), rel=1e-10)


def test_chicks_with_an_unknown_spread():
    posterior = NormalInverseGamma(mu=180, weight=1, shape=2, scale=4900).update(CHICKS)
    parameters = (posterior.mu, posterior.weight, posterior.shape, posterior.scale)
    assert parameters == approx((209.085106383, 47, 25, 104867.829787234), rel=1e-10)
    assert posterior.marginal_mu().interval(0.95) == approx((190.109886178, 228.060326588), 1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_known_spread_against_a_grid_and_a_multivariate_normal(seed):
    rng = np.random.default_rng(seed)
    prior, data = Normal(rng.normal(), sd=rng.uniform(1, 3)), rng.normal(1, 2, 7)
    grid = Pmf.on_grid(prior, np.linspace(-9, 9, 3001))
    grid = grid.update(Likelihood(lambda mu: stats.norm(mu, 2), data))
    posterior = prior.update(data, data_sd=2)
    assert (posterior.mu, posterior.sd) == approx((grid.mean(), grid.std()), abs=1e-5)
    together = stats.multivariate_normal(np.full(7, prior.mu), prior.sd**2 + 4 * np.eye(7))
    assert prior.log_evidence(data, data_sd=2) == approx(together.logpdf(data), rel=1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_unknown_spread_one_batch_equals_many_steps(seed):
    rng = np.random.default_rng(seed)
    mu, weight, shape, scale = rng.uniform(0.5, 5, 4)
    belief = prior = NormalInverseGamma(mu=mu, weight=weight, shape=shape, scale=scale)
    data, evidence = rng.normal(1, 2, 7), 0
    for x in data:
        evidence += belief.predictive().logpdf(x)
        belief = belief.update([x])
    assert vars(belief) == approx(vars(prior.update(data[::-1])), rel=1e-12)
    together = stats.multivariate_t([mu] * 7, scale / shape * (1 / weight + np.eye(7)), 2 * shape)
    assert [prior.log_evidence(data), evidence] == approx([together.logpdf(data)] * 2, rel=1e-10)


def test_the_marginal_of_mu_is_the_integral_over_the_precision():
    belief = NormalInverseGamma(mu=1, weight=3, shape=2.5, scale=4)
    precision = belief.marginal_precision()
    area, _ = integrate.quad(
        lambda t: Normal(1, sd=(3 * t) ** -0.5).pdf(2) * precision.pdf(t), 0, 40
    )
    assert belief.marginal_mu().pdf(2) == approx(area, rel=1e-8)


def test_a_large_offset_costs_no_precision():
    data, offset = np.array([0.25, -1.5, 2.0, 0.75, 1.125]), 1e9

    def results(shift):
        x, known = data + shift, Normal(shift, sd=2)
        unknown = NormalInverseGamma(mu=shift, weight=1, shape=2, scale=3)
        grid = Pmf.uniform(shift + np.arange(-40, 41) / 8)
        grid = grid.update(Likelihood(lambda mu: Normal(mu, sd=1), x))
        return [
            known.update(x, data_sd=1).mu - shift,
            known.log_evidence(x, data_sd=1),
            unknown.update(x).scale,
            unknown.log_evidence(x),
            grid.mean() - shift,
            grid.var(),
        ]

    assert results(offset) == approx(results(0), abs=1e-6)


def test_a_very_vague_prior_leaves_the_data_alone():
    posterior = Normal(1e12, sd=1e200).update([1, 2, 3, 6], data_sd=2)
    assert (posterior.mu, posterior.sd) == approx((3, 1))


def test_a_heavy_tail_has_an_infinite_variance():
    assert StudentT(2).var() == StudentT(1.5).std() == np.inf


@pytest.mark.parametrize("offset", [1e9, 1e12, 1e15])
@pytest.mark.parametrize("seed", range(3))
def test_offset_data_against_exact_fractions(offset, seed):
    x = offset + np.random.default_rng(seed).normal(1, 2, 37)
    exact, mu = [Fraction(value) for value in x], Fraction(offset)
    mean = sum(exact) / 37
    known, unknown = Normal(offset, sd=2), NormalInverseGamma(mu=offset, weight=1, shape=2, scale=3)
    assert known.update(x, data_sd=3).mu == float((9 * mu + 148 * mean) / 157)
    assert unknown.update(x).mu == float((mu + 37 * mean) / 38)
    squares = sum((value - mean) ** 2 for value in exact) + (mean - mu) ** 2 * 37 / 38
    assert unknown.update(x).scale == approx(float(3 + squares / 2), rel=1e-13)
    together = stats.multivariate_normal(cov=4 + 9 * np.eye(37))
    assert known.log_evidence(x, data_sd=3) == approx(together.logpdf(x - offset), rel=1e-12)
    together = stats.multivariate_t(shape=1.5 * (1 + np.eye(37)), df=4)
    assert unknown.log_evidence(x) == approx(together.logpdf(x - offset), rel=1e-12)


@pytest.mark.parametrize("sd", [1e-200, 1e200])
def test_a_spread_whose_square_no_float_holds(sd):
    assert Normal(0, sd=sd).std() == sd
    assert Normal(0, sd=sd).var() == (np.inf if sd > 1 else 0)


def test_samples_of_the_mean_and_the_spread():
    draws = NormalInverseGamma(mu=1, weight=4, shape=3, scale=2).sample(3000, rng=1)
    assert stats.kstest(draws["sigma"] ** 2, stats.invgamma(3, scale=2).cdf).pvalue > 0.01
    assert stats.kstest((draws["mu"] - 1) / draws["sigma"], stats.norm(0, 0.5).cdf).pvalue > 0.01


@pytest.mark.parametrize(("sd", "data_sd"), [(1e-200, 1), (1, 1e-200), (1, 1e200)])
def test_a_precision_that_no_float_holds_is_refused(sd, data_sd):
    with pytest.raises(ValueError, match="Change the units"):
        Normal(0, sd=sd).update([1], data_sd=data_sd)


def test_draws_from_an_array_of_distributions_need_its_shape():
    three = Normal([0, 10, 20], sd=0.01)
    with pytest.raises(ValueError, match=r"pass the size \(5, 3\)"):
        three.sample(5)
    assert three.sample((5, 3), rng=1).round().tolist() == [[0, 10, 20]] * 5
