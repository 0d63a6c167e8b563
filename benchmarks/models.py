"""Models on invented data, each written for bayesbook and for PyMC, and some for emcee."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pymc as pm
from scipy.special import expit

from bayesbook import Binomial, HalfNormal, Likelihood, Normal, Poisson, Prior

EFFECTS = np.array([28.0, 8, -3, 7, -1, 1, 18, 12])
ERRORS = np.array([15.0, 10, 16, 11, 9, 11, 10, 18])


@dataclass
class Case:
    prior: Prior
    likelihood: Likelihood
    pymc: pm.Model
    # For emcee: the log posterior of each row of coordinates, and how many coordinates there are.
    log_posterior: Callable[[Any], Any] | None = None
    dimensions: int = 0


def bell(x: Any, sd: Any) -> Any:
    """The log density of Normal(0, sd) up to a constant, summed over each row."""
    return (-0.5 * (x / sd) ** 2 - np.log(sd)).sum(axis=1)


def spread(log_sd: Any, scale: float) -> Any:
    """The log density of the logarithm of a half-normal, up to a constant."""
    return bell(np.exp(log_sd), scale) + log_sd[:, 0]


def regression(family: str, rng: Any, *, width: float = 2.5) -> Case:
    """500 rows, an intercept and three predictors, with the coefficients named one by one."""
    u, v, w = rng.normal(size=(3, 500))
    v = 0.5 * u + v
    truth, design = 0.5 + 0.6 * u - 0.4 * v + 0.2 * w, np.array([np.ones(500), u, v, w])
    priors = dict.fromkeys("abcd", Normal(0, sd=width))

    def line(a: Any, b: Any, c: Any, d: Any) -> Any:
        return a + b * u + c * v + d * w

    with pm.Model() as model:
        eta = line(*(pm.Normal(name, 0, width) for name in "abcd"))
        if family == "linear":
            y, priors["sigma"] = rng.normal(truth), HalfNormal(sd=width)
            pm.Normal("y", eta, pm.HalfNormal("sigma", width), observed=y)
        elif family == "logistic":
            y = rng.binomial(1, expit(truth))
            pm.Bernoulli("y", logit_p=eta, observed=y)
        else:
            y = rng.poisson(np.exp(truth))
            pm.Poisson("y", pm.math.exp(eta), observed=y)
    ours = {
        "linear": lambda a, b, c, d, sigma: Normal(line(a, b, c, d), sd=sigma),
        "logistic": lambda a, b, c, d: Binomial(1, expit(line(a, b, c, d))),
        "Poisson": lambda a, b, c, d: Poisson(rate=np.exp(line(a, b, c, d))),
    }

    def log_posterior(p: Any) -> Any:
        eta, prior = p[:, :4] @ design, bell(p[:, :4], width)
        if family == "linear":
            return prior + spread(p[:, 4:], width) + bell(y - eta, np.exp(p[:, 4:]))
        expected = np.log1p(np.exp(eta)) if family == "logistic" else np.exp(eta)
        return prior + eta @ y - expected.sum(axis=1)

    return Case(Prior(**priors), Likelihood(ours[family], y), model, log_posterior, len(priors))


def matrix(rng: Any) -> Case:
    """500 rows and ten coefficients, as X @ beta."""
    x = rng.normal(size=(500, 10))
    y = rng.normal(x @ rng.normal(size=10))
    with pm.Model() as model:
        beta, sigma = pm.Normal("beta", 0, 2.5, shape=10), pm.HalfNormal("sigma", 2.5)
        pm.Normal("y", x @ beta, sigma, observed=y)

    def log_posterior(p: Any) -> Any:
        return (
            bell(p[:, 1:], 2.5) + spread(p[:, :1], 2.5) + bell(y - p[:, 1:] @ x.T, np.exp(p[:, :1]))
        )

    prior = Prior(beta=Normal(np.zeros(10), sd=2.5), sigma=HalfNormal(sd=2.5))
    likelihood = Likelihood(lambda beta, sigma: Normal(x @ beta, sd=sigma), y)
    return Case(prior, likelihood, model, log_posterior, 11)


def schools(_: Any) -> Case:
    """Written centred for bayesbook, and non-centred for the others, which need that."""
    with pm.Model() as model:
        mu, tau = pm.Normal("mu", 0, 5), pm.HalfNormal("tau", 5)
        theta = pm.Deterministic("theta", mu + tau * pm.Normal("z", shape=8))
        pm.Normal("y", theta, ERRORS, observed=EFFECTS)

    def log_posterior(p: Any) -> Any:
        theta = p[:, :1] + np.exp(p[:, 1:2]) * p[:, 2:]
        return (
            bell(p[:, :1], 5)
            + spread(p[:, 1:2], 5)
            + bell(p[:, 2:], 1)
            + bell(EFFECTS - theta, ERRORS)
        )

    prior = Prior(
        mu=Normal(0, sd=5),
        tau=HalfNormal(sd=5),
        theta=lambda mu, tau: Normal(mu + np.zeros(8), sd=tau),
    )
    likelihood = Likelihood(lambda theta: Normal(theta, sd=ERRORS), EFFECTS)
    return Case(prior, likelihood, model, log_posterior, 10)


def groups(rng: Any, *, between: float = 1.0, centred: bool = True) -> Case:
    """200 rows in 20 groups of unequal size, as theta[group]."""
    group = np.append(np.arange(20), rng.integers(20, size=180))
    y = rng.normal(rng.normal(3, between, 20)[group])
    with pm.Model() as model:
        mu, tau, sigma = pm.Normal("mu", 0, 10), pm.HalfNormal("tau", 5), pm.HalfNormal("sigma", 5)
        if centred:
            theta = pm.Normal("theta", mu, tau, shape=20)
        else:
            theta = mu + tau * pm.Normal("z", shape=20)
        pm.Normal("y", theta[group], sigma, observed=y)
    shared = {"mu": Normal(0, sd=10), "tau": HalfNormal(sd=5), "sigma": HalfNormal(sd=5)}
    if not centred:
        ours = Likelihood(lambda mu, tau, z, sigma: Normal(mu + tau * z[group], sd=sigma), y)
        return Case(Prior(**shared, z=Normal(np.zeros(20), sd=1)), ours, model)

    def log_posterior(p: Any) -> Any:
        mu, log_tau, log_sigma, theta = np.split(p, [1, 2, 3], axis=1)
        prior = bell(mu, 10) + spread(log_tau, 5) + spread(log_sigma, 5)
        return (
            prior + bell(theta - mu, np.exp(log_tau)) + bell(y - theta[:, group], np.exp(log_sigma))
        )

    prior = Prior(**shared, theta=lambda mu, tau: Normal(mu + np.zeros(20), sd=tau))
    ours = Likelihood(lambda theta, sigma: Normal(theta[group], sd=sigma), y)
    return Case(prior, ours, model, log_posterior, 23)


def years(rng: Any) -> Case:
    """Counts against the calendar year, uncentred."""
    year = np.arange(1970, 2020)
    y = rng.poisson(np.exp(2 - 0.03 * (year - 1970)))
    with pm.Model() as model:
        # The same prior, in coordinates that PyMC can walk: a is normal given the level in 1995.
        level, b = pm.Flat("level"), pm.Normal("b", 0, 10)
        pm.Potential(
            "prior", pm.logp(pm.Normal.dist(0, 1e4), pm.Deterministic("a", level - 1995 * b))
        )
        pm.Poisson("y", pm.math.exp(level + b * (year - 1995)), observed=y)
    prior = Prior(a=Normal(0, sd=1e4), b=Normal(0, sd=10))
    return Case(prior, Likelihood(lambda a, b: Poisson(rate=np.exp(a + b * year)), y), model)


def separation(rng: Any) -> Case:
    x = rng.normal(size=30)
    with pm.Model() as model:
        pm.Bernoulli("y", logit_p=pm.Normal("a", 0, 10) + pm.Normal("b", 0, 10) * x, observed=x > 0)
    prior = Prior(a=Normal(0, sd=10), b=Normal(0, sd=10))
    return Case(prior, Likelihood(lambda a, b: Binomial(1, expit(a + b * x)), x > 0), model)


def censoring(rng: Any) -> Case:
    y = np.minimum(rng.normal(10, 3, 60), 11)
    with pm.Model() as model:
        whole = pm.Normal.dist(pm.Normal("mu", 0, 100), pm.HalfNormal("sigma", 50))
        pm.Censored("y", whole, lower=None, upper=11, observed=y)

    def log_likelihood(mu: Any, sigma: Any) -> Any:
        whole = Normal(mu, sd=sigma)
        return whole.logpdf(y[y < 11]).sum() + np.sum(y == 11) * np.log(1 - whole.cdf(11))

    prior = Prior(mu=Normal(0, sd=100), sigma=HalfNormal(sd=50))
    return Case(prior, Likelihood.from_log(log_likelihood), model)
