import math
import tracemalloc

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, stats

from bayesbook import Beta, Binomial, Likelihood, Normal, Pmf, Poisson

BULBS = {"working": {"good": 0.99, "bad": 0.01}, "broken": {"good": 0.6, "bad": 0.4}}
DATA = np.array([1.0, 2.5, 4.0])


def test_syllabus_values():
    two = Likelihood(lambda mu: Normal(mu, sd=6), [33, 26])
    assert two(29.5) == approx(0.00314584173408, rel=1e-10)
    assert integrate.quad(two, -30, 90)[0] == approx(0.0334551557754, rel=1e-9)
    assert not hasattr(two, "mean")


@pytest.mark.parametrize(
    ("model", "oracle"),
    [
        (lambda h: Normal(h, sd=2), lambda h: (h, 2)),
        (lambda h: stats.norm(h, 2), lambda h: (h, 2)),
        (lambda h: Normal(0, sd=h), lambda h: (0, h)),
        (lambda h: Normal(0, sd=2), lambda h: (0, 2)),
        (lambda h: Normal(math.log(h), sd=2), lambda h: (math.log(h), 2)),
        (lambda h: Normal(h if h > 1 else 0, sd=2), lambda h: (h * (h > 1), 2)),
        (lambda h: Normal([0, 5, 6, 7][h], sd=2), lambda h: (h + 4, 2)),
        (lambda h: Normal(np.ravel(h), sd=2), lambda h: (h, 2)),
        (lambda h: Normal(np.max(h), sd=2), lambda h: (h, 2)),
        (lambda h: Normal(h, sd=np.abs(DATA - h).mean()), lambda h: (h, np.abs(DATA - h).mean())),
        (lambda h: Normal(h * DATA[::-1], sd=2), lambda h: (h * DATA[::-1], 2)),
        (lambda h: Normal(h, sd=[1, 2, 3]), lambda h: (h, [1, 2, 3])),
        (lambda h: Normal(h, sd=h**50), lambda h: (h, float(h) ** 50)),
        ({h: Normal(h, sd=2) for h in [3, 2, 1, 0]}, lambda h: (h, 2)),
    ],
)
def test_every_way_to_write_a_model(model, oracle):
    # As many hypotheses as observations, so that pairing them off would go unnoticed.
    expected = [stats.norm(*oracle(h)).logpdf(DATA).sum() for h in [1, 2, 3]]
    likelihood = Likelihood(model, DATA)
    assert likelihood.log([1, 2, 3]) == approx(expected, rel=1e-12)
    assert [likelihood.log(h) for h in np.arange(1, 4)] == approx(expected, rel=1e-12)
    assert likelihood(np.array([[1], [2], [3]])) == approx(np.exp(expected)[:, None], rel=1e-12)
    steps = Pmf.uniform([1, 2, 3]).history(likelihood)
    assert list(steps[-1].values()) == approx(np.exp(expected) / np.exp(expected).sum())


def test_hypotheses_may_be_tuples():
    prior = Pmf.uniform([(0, 1), (2, 3)])
    expected = np.array([stats.norm(*h).pdf(DATA).prod() for h in prior])
    posterior = prior.update(Likelihood(lambda h: Normal(h[0], sd=h[1]), DATA))
    assert list(posterior.values()) == approx(expected / expected.sum())


def test_an_outcome_that_a_row_leaves_out_is_impossible_there():
    def die(sides):
        return Pmf.uniform(range(1, sides + 1))

    for model in [die, {sides: die(sides) for sides in [4, 6, 8]}]:
        assert Likelihood(model, [5, 1])([4, 6, 8]) == approx([0, 1 / 36, 1 / 64])
    mixed = Likelihood({"never": {0: 1}, "often": Poisson(rate=1)}, [0, 2])
    assert mixed(["never", "often"]) == approx([0, math.exp(-2) / 2])


def test_a_grid_may_include_zero_and_one():
    for model in [lambda p: Binomial(1, p), stats.bernoulli, lambda p: {1: p, 0: 1 - p}]:
        assert Likelihood(model, [True, True])([0, 0.5, 1]) == approx([0, 0.25, 1])
        assert Likelihood(model, [1, 0])([0, 0.5, 1]) == approx([0, 0.25, 0])


def test_later_changes_to_the_arguments_change_nothing():
    model, data = {"a": {1: 0.25, 0: 0.75}}, [1]
    likelihood = Likelihood(model, data)
    model["a"][1] = 1
    data.append(0)
    assert likelihood("a") == approx(0.25)


@pytest.mark.parametrize(
    ("model", "data", "message"),
    [
        (BULBS, ["good", "good", "Bad"], r"data\[2\] is 'Bad'.* 'good' and 'bad'"),
        (["bad"], BULBS, "the model must be a mapping or a function"),
        (Normal(0, sd=1), [1], "got a Normal"),
        ({1: 0.3, 2: 0.7}, [1], "for 1 it gives 0.3"),
        (lambda h: h / 2, [1], "for 1 it gives 0.5"),
        (lambda h: Normal(0, sd=h - 1), [1], "sd must be positive and finite, got 0"),
        (lambda h: stats.norm(0, 1.5 - h), [1], r"at h=2: .*data\[0\] the density nan"),
        (lambda h: Beta(h / 4, 1), [0.5, 0], r"data\[1\] the density inf"),
        (lambda h: Poisson(rate=h), [1, 2.5], r"data\[1\] must be a whole number"),
        (lambda h: Poisson(rate=h), [1, -2], r"data\[1\] must be finite and not negative"),
        (lambda h: Binomial(1, h / 4), ["H"], r"data\[0\] must be a number, got 'H'"),
        (lambda h: Normal(h * DATA, sd=1), [1, 2], "gives 3 distributions"),
        (lambda h: Normal(h * DATA[:, None], sd=1), DATA, "gives 3 distributions"),
        ({1: Normal(0, sd=1), 2: Poisson(rate=1)}, [1], "mixes densities with probabilities"),
    ],
)
def test_a_bad_model_or_observation_is_named(model, data, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Likelihood(model, data).log([1, 2])


def test_memory_does_not_grow_with_hypotheses_times_observations():
    data, means = np.random.default_rng(1).normal(size=5000), np.linspace(-1, 1, 2000)
    tracemalloc.start()
    logs = Likelihood(lambda mu: stats.norm(mu, 1), data).log(means)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(data) * len(means) / 10
    assert logs[0] == approx(stats.norm(-1, 1).logpdf(data).sum(), rel=1e-12)


@pytest.mark.parametrize("rate", [lambda h: h, float], ids=["vectorized", "one at a time"])
def test_many_repeated_counts(rate):
    data, rates = np.random.default_rng(2).poisson(3, 30_000), np.linspace(0.1, 6, 100)
    expected = stats.poisson.logpmf(range(data.max() + 1), rates[:, None]) @ np.bincount(data)
    assert Likelihood(lambda h: Poisson(rate=rate(h)), data).log(rates) == approx(expected)


@pytest.mark.parametrize(
    ("reduce", "data"), [(np.max, [9, 0]), (np.min, [1, 5]), (np.mean, [2, 7])]
)
def test_a_model_that_mixes_hypotheses_but_is_right_at_the_likeliest(reduce, data):
    likelihood = Likelihood(lambda h: Normal(h, sd=reduce(h)), data)
    expected = [stats.norm(h, h).logpdf(data).sum() for h in (1, 2, 3)]
    assert likelihood.log([1, 2, 3]) == approx(expected, rel=1e-12)


def test_several_parameters_as_a_tuple_or_by_name():
    expected = stats.norm(2, 3).logpdf(DATA).sum()
    named = Likelihood(lambda mu, sd: Normal(mu, sd=sd), DATA)
    for likelihood in [named, Likelihood(lambda h: Normal(h[0], sd=h[1]), DATA)]:
        assert likelihood.log((2, 3)) == approx(expected)
        assert likelihood.log([(2, 3)] * 5) == approx([expected] * 5)
    assert named.log(sd=3, mu=2) == approx(expected)
    assert Likelihood(lambda mu: Normal(mu, sd=3), DATA).log((2, 2, 2)) == approx([expected] * 3)
    for ask, message in [
        (lambda: named.log(2), "takes 'mu' and 'sd'"),
        (lambda: named.log(mu=1, sd=1, df=3), "'df'"),
    ]:
        with pytest.raises(TypeError, match=message):
            ask()


def test_a_multivariate_observation_is_one_tuple():
    model = {h: stats.multivariate_normal([h, h]) for h in (0, 1)}
    for form in [model, model.get]:
        assert Pmf.uniform([0, 1]).update(Likelihood(form, [(1, 1)]))[1] == approx(
            1 / (1 + math.exp(-1))
        )
        for data in [[1, 1], [(1,)], [(1, 1, 1)]]:
            with pytest.raises(ValueError, match="has 2 numbers"):
                Pmf.uniform([0, 1]).update(Likelihood(form, data))


@pytest.mark.parametrize(
    "model",
    [
        lambda sd: Normal(0, sd=sd),
        lambda sd: stats.norm(0, sd),
        lambda sd: Normal(0, sd=1 / (1 / float(sd))),
    ],
)
def test_a_hypothesis_of_prior_zero_may_be_undefined(model):
    prior, likelihood = Pmf({0: 0, 1: 1, 2: 1, 3: 1, 4: 1}), Likelihood(model, DATA)
    products = np.array([0, *(stats.norm(0, sd).pdf(DATA).prod() / 4 for sd in range(1, 5))])
    for posterior in [prior.update(likelihood), prior.history(likelihood)[-1]]:
        assert list(posterior.values()) == approx(products / products.sum())
    assert prior.log_evidence(likelihood) == approx(math.log(products.sum()))
    assert prior.table(likelihood).rows[0] == ["0", "0", "undefined", "0", "0"]
    assert Pmf({2: 0, 0.5: 1}).predictive(lambda p: Binomial(1, p)) == approx({0: 0.5, 1: 0.5})


def test_scipys_newer_classes():
    normal = Likelihood(lambda mu: stats.Normal(mu=mu, sigma=2), DATA)
    assert normal.log([1, 2]) == approx([stats.norm(mu, 2).logpdf(DATA).sum() for mu in (1, 2)])
    assert Likelihood(lambda p: stats.Binomial(n=4, p=p), [1])(0.5) == approx(0.25)
    for new, old in [
        (stats.Normal(), stats.norm()),
        (stats.Binomial(n=9, p=0.3), stats.binom(9, 0.3)),
    ]:
        assert dict(Pmf.on_grid(new, range(12))) == approx(dict(Pmf.on_grid(old, range(12))))


def test_memory_does_not_grow_with_slopes_times_rows():
    x, slopes = np.random.default_rng(1).normal(size=20_000), np.linspace(0, 2, 200)
    for likelihood in [
        Likelihood(lambda b: Normal(b * x, sd=1), x),
        Likelihood.from_log(lambda b: Normal(b * x, sd=1).logpdf(x).sum()),
    ]:
        tracemalloc.start()
        logs = likelihood.log(slopes)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 8 * len(x) * len(slopes) / 8
        assert logs[0] == approx(stats.norm.logpdf(x).sum())


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (Normal(0, sd=1).pdf, "logpdf"),
        (lambda h: math.nan, "return -inf"),
        (lambda h: None, "one number"),
        (3, "function"),
        (lambda h: Normal(h, sd=0.1).pdf(DATA).prod(), "not its logarithm"),
    ],
)
def test_a_bad_log_likelihood_is_named(function, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Likelihood.from_log(function).log([1, 2, 3, 4, 5])


def test_a_probability_given_for_its_logarithm_is_refused_on_a_grid():
    grid = Pmf.uniform(np.linspace(0.01, 0.99, 99))
    with pytest.raises(ValueError, match="looks like a probability"):
        grid.update(Likelihood.from_log(lambda p: p**9 * (1 - p)))
    assert grid.update(Likelihood.from_log(lambda p: p**9 * (1 - p) - 1)).mean() > 0.5


def test_a_slip_in_a_model_shows_the_shapes_of_its_parameters():
    with pytest.raises(TypeError, match=r"theta has shape \(\)"):
        Pmf.uniform([1, 2]).update(Likelihood(lambda theta: Normal(theta[0], sd=1), [1]))
