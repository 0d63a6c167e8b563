"""Effective draws per second of processor time, beside PyMC and emcee.

    OPENBLAS_NUM_THREADS=1 python benchmarks/sampler.py

The figure is the smallest bulk effective size, by ArviZ, over the time with warm-up: the median of
three data sets. PyMC's compiling and setting up are not counted. emcee is vectorised by hand.
"""

import logging
import time
from functools import partial
from importlib.metadata import version
from typing import Any

import arviz
import emcee
import models
import numpy as np
import pymc as pm

CASES = {
    "Linear regression": partial(models.regression, "linear"),
    "Logistic regression": partial(models.regression, "logistic"),
    "Poisson regression": partial(models.regression, "Poisson"),
    "Eight schools": models.schools,
    "theta[group]": models.groups,
    "X @ beta": models.matrix,
}


def ours(case: models.Case, seed: int) -> tuple[Any, float]:
    start = time.process_time()
    draws = case.prior.update(case.likelihood, rng=seed)
    seconds = time.process_time() - start
    return draws.to_arviz(), seconds


def with_pymc(case: models.Case, seed: int) -> tuple[Any, float]:
    times: list[float] = []
    with case.pymc:
        trace = pm.sample(
            chains=4,
            cores=1,
            random_seed=seed,
            progressbar=False,
            compute_convergence_checks=False,
            callback=lambda **_: times.append(time.process_time()),
        )
    return trace, times[-1] - times[0]


def with_emcee(case: models.Case, seed: int) -> tuple[Any, float]:
    walkers = max(32, 4 * case.dimensions)
    sampler = emcee.EnsembleSampler(walkers, case.dimensions, case.log_posterior, vectorize=True)
    sampler.random_state = np.random.RandomState(seed).get_state()
    start = time.process_time()
    sampler.run_mcmc(np.random.default_rng(seed).normal(0, 0.1, (walkers, case.dimensions)), 5000)
    seconds = time.process_time() - start
    return arviz.convert_to_dataset(sampler.get_chain(discard=1000).swapaxes(0, 1)), seconds


def measure(trace: Any, seconds: float) -> tuple[float, float, float]:
    size = min(float(x.min()) for x in arviz.ess(trace).values())
    return size / seconds, seconds, max(float(x.max()) for x in arviz.rhat(trace).values())


if __name__ == "__main__":
    logging.getLogger("pymc").setLevel(logging.ERROR)
    print(", ".join(f"{name} {version(name)}" for name in ["numpy", "pymc", "emcee", "arviz"]))
    samplers = {"bayesbook": ours, "PyMC": with_pymc, "emcee": with_emcee}
    for title, make in CASES.items():
        cases = {seed: make(np.random.default_rng(seed)) for seed in (101, 102, 103)}
        runs = [
            [measure(*run(case, seed)) for run in samplers.values()] for seed, case in cases.items()
        ]
        medians = np.median(runs, axis=0)
        print(f"{title}: {medians[0, 0] / medians[1:, 0].max():.1f}× the faster peer")
        for name, (rate, seconds, r_hat) in zip(samplers, medians, strict=True):
            print(
                f"  {name:10}{rate:9,.0f} a second{seconds:7.2f} s   R-hat {r_hat:.3f}", flush=True
            )
