"""Hold the sampler to PyMC and to exact answers over many seeds, and calibrate it by simulation.

    OPENBLAS_NUM_THREADS=1 python benchmarks/trust.py [pymc] [traps] [calibration]

An error is measured in standard errors, which come from the effective sizes. So if the draws and
their diagnostics are both right, the errors have a root mean square near 1.
"""

import logging
import sys
from functools import partial
from typing import Any

import arviz
import models
import numpy as np
import pymc as pm
from scipy import integrate, stats
from scipy.special import expit

from bayesbook import Binomial, Draws, HalfNormal, Likelihood, Normal, Prior

SEEDS = range(200, 220)
AGAINST_PYMC = {
    "Linear, priors 1,000 times too wide": partial(models.regression, "linear", width=2500),
    "Logistic, priors 1,000 times too wide": partial(models.regression, "logistic", width=2500),
    "Poisson on calendar years": models.years,
    "Separation": models.separation,
    "Censoring": models.censoring,
    "Eight schools": models.schools,
    "20 groups, non-centred, alike": partial(models.groups, between=0.2, centred=False),
    "20 groups, non-centred, far apart": partial(models.groups, between=2, centred=False),
}


def attempt(prior: Prior, likelihood: Likelihood, seed: int) -> Draws | None:
    try:
        return prior.update(likelihood, rng=seed)
    except ValueError:
        return None


def share(below: Any, truth: float) -> tuple[float, float]:
    """The share of chains × draws that are true, and its variance."""
    return below.mean(), truth * (1 - truth) / arviz.ess(below * 1.0, method="mean")


def against_pymc() -> None:
    for title, make in AGAINST_PYMC.items():
        case = make(np.random.default_rng(7))
        with case.pymc:
            theirs = pm.sample(
                5000,
                chains=4,
                cores=1,
                target_accept=0.95,
                random_seed=7,
                progressbar=False,
                compute_convergence_checks=False,
            ).posterior
        answers = [draws for seed in SEEDS if (draws := attempt(case.prior, case.likelihood, seed))]
        errors, gaps = [], []
        for name in answers[0]:
            for place in np.ndindex(answers[0][name].shape[1:]):
                reference = theirs[name].to_numpy()[:, :, *place]
                for level in (0.05, 0.5, 0.95):
                    cut = np.quantile(reference, level)
                    variance = share(reference < cut, level)[1]
                    for draws in answers:
                        mean, own = share(draws.chains(name)[:, :, *place] < cut, level)
                        gaps.append(abs(mean - level))
                        errors.append((mean - level) / np.sqrt(variance + own))
        print(
            f"{title:40}{len(answers):3} of {len(SEEDS)} answered   rms error "
            f"{np.sqrt(np.mean(np.square(errors))):.2f}   worst gap in probability {max(gaps):.3f}",
            flush=True,
        )


def trap_cases() -> dict[str, tuple[Prior, Any, Any, float | None]]:
    """Each with a prior, a log-likelihood, an event, and its exact probability if there is one."""
    rng, wide = np.random.default_rng(8), Normal(0, sd=10)
    y = np.append(rng.normal(-2, 1, 70), rng.normal(3, 1, 30))

    def bell(x: Any, mu: Any, sd: Any) -> Any:
        return Normal(mu, sd=sd).logpdf(x)

    def tau_density(tau: float) -> Any:
        covariance = 25 + np.diag(models.ERRORS**2 + tau**2)
        return stats.halfnorm.pdf(tau, scale=5) * stats.multivariate_normal.pdf(
            models.EFFECTS, cov=covariance
        )

    return {
        "Neal's funnel, in the prior": (
            Prior(v=Normal(0, sd=3), x=lambda v: Normal(np.zeros(9), sd=np.exp(v / 2))),
            lambda: 0.0,
            lambda d: d["v"] < -4,
            stats.norm.cdf(-4 / 3),
        ),
        "A funnel, in the likelihood": (
            Prior(v=Normal(0, sd=3), x=Normal(0, sd=1e4), y=Normal(0, sd=1e4)),
            lambda v, x, y: bell(x, 0, np.exp(v / 2)) + bell(y, 0, np.exp(v / 2)),
            lambda d: d["v"] < -4,
            stats.norm.cdf(-4 / 3),
        ),
        "Eight schools, centred in the likelihood": (
            Prior(mu=Normal(0, sd=5), tau=HalfNormal(sd=5), theta=Normal(np.zeros(8), sd=1000)),
            lambda mu, tau, theta: (
                bell(theta, mu, tau) + bell(models.EFFECTS, theta, models.ERRORS)
            ).sum(),
            lambda d: d["tau"] < 0.5,
            integrate.quad(tau_density, 0, 0.5, epsabs=0)[0]
            / integrate.quad(tau_density, 0, 60, epsabs=0)[0],
        ),
        "Two peaks, one 100 times narrower": (
            Prior(m=wide),
            lambda m: np.logaddexp(bell(m, -6, 1), bell(m, 6, 0.01)),
            lambda d: d["m"] > 0,
            stats.norm.pdf(6, 0, 10) / (stats.norm.pdf(6, 0, 10) + stats.norm.pdf(6, 0, 101**0.5)),
        ),
        "Two peaks in 6 dimensions": (
            Prior(m=Normal(np.zeros(6), sd=10)),
            lambda m: np.logaddexp(bell(m, -4, 0.5).sum(), bell(m, 4, 0.2).sum()),
            lambda d: d["m"][:, 0] > 0,
            expit(
                6 * (stats.norm.logpdf(4, 0, 100.04**0.5) - stats.norm.logpdf(4, 0, 100.25**0.5))
            ),
        ),
        "Label switching": (
            Prior(a=wide, b=wide, odds=Normal(0, sd=2)),
            lambda a, b, odds: (
                np.logaddexp(odds + bell(y, a, 1), bell(y, b, 1)) - np.logaddexp(0, odds)
            ).sum(),
            lambda d: d["a"] > d["b"],
            0.5,
        ),
        "Improper: flat": (Prior(m=wide), lambda m: -bell(m, 0, 10), None, None),
        "Improper: a spread of 0": (
            Prior(m=wide, sd=HalfNormal(sd=1)),
            lambda m, sd: 3 * bell(2, m, sd),
            None,
            None,
        ),
    }


def traps() -> None:
    for title, (prior, log, event, exact) in trap_cases().items():
        seeds = SEEDS[: 5 if exact is None else 10]
        tries = [attempt(prior, Likelihood.from_log(log), seed) for seed in seeds]
        answers = [draws for draws in tries if draws]
        line = f"{title:42}{len(answers):3} of {len(seeds)} answered"
        if answers and exact is not None:
            found = [event(draws).mean() for draws in answers]
            line += f"   {min(found):.3f} to {max(found):.3f}, exactly {exact:.3f}"
        print(line, flush=True)


def calibration() -> None:
    """Parameters drawn from the prior must rank uniformly among their posterior's draws."""
    rng = np.random.default_rng(9)
    x, group = rng.normal(size=24), np.arange(24) % 6
    cases = {
        "Logistic regression": (
            Prior(a=Normal(0, sd=2), b=Normal(0, sd=4)),
            lambda a, b: Binomial(1, expit(a + b * x)),
        ),
        "6 groups": (
            Prior(
                mu=Normal(0, sd=3),
                tau=HalfNormal(sd=2),
                sigma=HalfNormal(sd=1),
                theta=lambda mu, tau: Normal(mu + np.zeros(6), sd=tau),
            ),
            lambda theta, sigma: Normal(theta[group], sd=sigma),
        ),
    }
    for title, (prior, model) in cases.items():
        truths, ranks = prior.sample(200, rng=rng), []
        for i, data in enumerate(truths.predictive(model, rng=rng)):
            if draws := attempt(prior, Likelihood(model, data), i):
                ranks.append(np.hstack([(draws[k] < truths[k][i]).mean(axis=0) for k in draws]))
        p = [stats.kstest(column, "uniform").pvalue for column in np.transpose(ranks)]
        print(
            f"{title:22}{len(ranks)} of 200 answered   smallest of {len(p)} p-values {min(p):.3f}",
            flush=True,
        )


if __name__ == "__main__":
    logging.getLogger("pymc").setLevel(logging.ERROR)
    parts = {"pymc": against_pymc, "traps": traps, "calibration": calibration}
    for part in sys.argv[1:] or parts:
        parts[part]()
