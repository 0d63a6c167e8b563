"""The chapter's printed results, against SciPy, closed forms and numerical integrals."""

from fractions import Fraction
from math import exp, log, sqrt

import numpy as np
import pytest
from scipy import signal, special, stats

from bayesbook import datasets
from bayesbook.site.source.examples import read_example
from tests.book.rules import DOCS, agrees, printed

POSTERIOR = stats.beta(12, 58)
GROUPS = [datasets.chick_weights()[datasets.chick_diets() == d] for d in (1, 2, 3, 4)]
SIZES = np.array([len(group) for group in GROUPS])
MEANS = np.array([group.mean() for group in GROUPS])
SQUARES = sum(len(group) * group.var() for group in GROUPS)


def example(name):
    return read_example(DOCS / "examples" / "mcmc" / f"{name}.pycon")


def verdicts(name):
    return [word == "True" for word in example(name).output.split() if word in ("True", "False")]


def test_the_walk():
    ratio = POSTERIOR.pdf(0.25) / POSTERIOR.pdf(0.2)
    agrees("mcmc/one-step", ratio, 1 / ratio)
    summary = [round(x, 2) for x in (POSTERIOR.mean(), *POSTERIOR.interval(0.95))]
    assert printed("mcmc/check") == summary * 2
    assert printed("mcmc/repeats") == [9 / 10, 1 / 2]


def test_acceptance_rates():
    x, dx = np.linspace(0, 1, 2001, retstep=True)
    flow = np.minimum.outer(POSTERIOR.pdf(x), POSTERIOR.pdf(x)) * dx**2
    rates = [np.sum(flow * stats.norm.pdf(x[:, None] - x, scale=s)) for s in (0.002, 0.1, 10)]
    assert printed("mcmc/sizes")[1::2] == [round(rate, 1) for rate in rates]


def test_diagnostics_on_chains_with_known_answers():
    names = {}
    exec(example("ess").script, names)
    noise = np.random.default_rng(1).normal(size=(4, 50_000))
    sticky = signal.lfilter([1], [1, -0.6], noise)
    assert names["ess"](sticky) == pytest.approx(noise.size * 0.4 / 1.6, rel=0.1)
    assert names["r_hat"](noise + np.c_[[-1, -1, 1, 1]]) == pytest.approx(sqrt(2), abs=0.01)
    assert names["r_hat"](noise + np.repeat([-1, 1], 25_000)) == pytest.approx(sqrt(2), abs=0.01)
    assert verdicts("verdicts") == [False, True, False]
    assert verdicts("ex-peaks") == [True, True, False, False]


def test_regression():
    scale = sqrt(SQUARES / 42 * (1 / SIZES[0] + 1 / SIZES[2]))
    gain = stats.t(42, MEANS[2] - MEANS[0], scale)
    assert printed("mcmc/exact") == [88.49, 41.53, 135.45]
    agrees("mcmc/exact", gain.mean(), *gain.interval(0.95))
    assert printed("mcmc/trust") == [round(gain.mean(), -1), round(gain.sf(0), 2)]
    assert verdicts("trust") + verdicts("exact") == [True] * 3


def test_the_sceptic_by_integrating_over_the_spread():
    u = np.linspace(3, 5.5, 501)
    errors = np.exp(2 * u)[:, None] / SIZES
    weights = special.softmax(
        stats.norm.logpdf(u, log(60), 0.5)
        - 42 * u
        - SQUARES / 2 * np.exp(-2 * u)
        + stats.norm.logpdf(MEANS, 200, np.sqrt(errors + 25**2)).sum(axis=1)
    )
    variances = 1 / (1 / errors + 1 / 25**2)
    means = variances * (MEANS / errors + 200 / 25**2)
    gain, sd = means[:, 2] - means[:, 0], np.sqrt(variances[:, 2] + variances[:, 0])
    assert printed("mcmc/sceptic") == [round(weights @ gain, -1)]
    assert weights @ stats.norm.cdf(gain / sd) > 0.99
    assert verdicts("sceptic") == [True, True]


def test_the_ratio_of_spreads_which_is_free_of_the_parameters():
    sds = [group.std(ddof=1) for group in GROUPS]
    seen = max(sds) / min(sds)
    variances = np.random.default_rng(1).chisquare(SIZES - 1, (100_000, 4)) / (SIZES - 1)
    share = np.mean(variances.max(axis=1) / variances.min(axis=1) >= seen**2)
    assert printed("mcmc/replicate") == [round(seen, 2), round(share, 1)]


def test_exercises():
    a, b = np.meshgrid(np.linspace(-4, 4, 201), np.linspace(-4, 5, 201))
    density = stats.norm.pdf(a, 0, 2) * stats.norm.pdf(b, 0, 2)
    for x, sprouts in zip(range(-2, 3), (2, 3, 6, 7, 9), strict=True):
        density *= stats.binom.pmf(sprouts, 10, special.expit(a + b * x))
    heights = [31, 39, 38, 49, 50, 61, 60, 70]
    answers = {
        "accept": round(exp(-0.8), 3),
        "error": 24 / 40,
        "rate": round(float(Fraction(min(1, 4) + min(4, 2), 7)), 3),
        "line": round(stats.linregress(range(1, 9), heights).slope, 1),
        "stretch": stats.gamma(3, scale=1 / 4).mean(),
        "seeds": round(np.average(b, weights=density), 1),
    }
    assert {name: printed(f"mcmc/ex-{name}")[-1] for name in answers} == answers
    assert verdicts("ex-line") + verdicts("ex-stretch") + verdicts("ex-seeds") == [True] * 4
