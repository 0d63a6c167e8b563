"""Time bayesbook against its peers on the same jobs, and check that the answers agree.

    uv pip install --group peers .
    OPENBLAS_NUM_THREADS=1 python benchmarks/package.py

Times are processor time. The contenders take turns and each keeps its best, so that other work
on the machine favours none of them.
"""

import itertools
import platform
import resource
import subprocess
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

import empiricaldist
import numpy as np
import pyagrum
from conjugate import distributions, models
from pgmpy.factors.discrete import TabularCPD
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteBayesianNetwork
from scipy import stats

from bayesbook import Beta, Joint, Likelihood, Network, Normal, Pmf

Jobs = dict[str, Callable[[], Any]]


def clock() -> float:
    """Processor time so far, with that of finished child processes."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_times(jobs: Jobs, rounds: int) -> dict[str, float]:
    """Seconds per call: the least over short bursts of about 10 ms."""
    calls = {name: int(0.01 / timeit.timeit(job, number=1)) + 1 for name, job in jobs.items()}
    best = dict.fromkeys(jobs, np.inf)
    for _, (name, job) in itertools.product(range(rounds), jobs.items()):
        best[name] = min(
            best[name], timeit.timeit(job, timer=clock, number=calls[name]) / calls[name]
        )
    return best


def race(title: str, jobs: Jobs, *, rounds: int = 20, per: int = 1) -> None:
    for name, job in jobs.items():
        np.testing.assert_allclose(job(), jobs["bayesbook"](), rtol=1e-6, err_msg=name)
    best = best_times(jobs, rounds)
    print(title)
    for name, seconds in best.items():
        print(f"  {name:18}{seconds / per * 1000:12.4f} ms{seconds / best['bayesbook']:8.1f}×")


def imports() -> Jobs:
    def run(module: str) -> int:
        return subprocess.run([sys.executable, "-c", f"import {module}"], check=True).returncode

    modules = {
        "bayesbook": "bayesbook",
        "NumPy alone": "numpy",
        "conjugate-models": "conjugate.models",
        "empiricaldist": "empiricaldist",
    }
    return {name: partial(run, module) for name, module in modules.items()}


def history(*, read_all: bool) -> Jobs:
    prior = {"working": 0.99, "broken": 0.01}
    bulbs = {"working": {"good": 0.99, "bad": 0.01}, "broken": {"good": 0.6, "bad": 0.4}}
    data = np.random.default_rng(1).choice(["good", "bad"], 1000, p=[0.88, 0.12]).tolist()

    def read(steps: Any) -> Any:
        return [pmf["working"] for pmf in steps] if read_all else steps[-1]["working"]

    def peer() -> Any:
        likelihoods = {x: np.array([row[x] for row in bulbs.values()]) for x in ["good", "bad"]}
        steps = [empiricaldist.Pmf(prior)]
        for bulb in data:
            steps.append(steps[-1] * likelihoods[bulb])
            steps[-1].normalize()
        return read(steps)

    return {
        "bayesbook": lambda: read(Pmf(prior).history(Likelihood(bulbs, data))),
        "empiricaldist": peer,
    }


def grid() -> Jobs:
    means, data = np.linspace(0, 80, 1001), np.random.default_rng(2).normal(30, 6, 100)

    def ours() -> Any:
        likelihood = Likelihood(lambda mu: Normal(mu, sd=6), data)
        return Pmf.uniform(means).update(likelihood).interval(0.95)

    def peer() -> Any:
        pmf = empiricaldist.Pmf(1.0, means) * stats.norm.pdf(data, means[:, None], 6).prod(axis=1)
        pmf.normalize()
        return pmf.credible_interval(0.95)

    return {"bayesbook": ours, "empiricaldist": peer}


def two_parameters() -> Jobs:
    means, sds = np.linspace(150, 270, 201), np.linspace(40, 110, 201)
    data = np.random.default_rng(5).normal(210, 70, 100)

    def ours() -> Any:
        prior = Joint.independent(mu=Pmf.uniform(means), sigma=Pmf.uniform(sds))
        likelihood = Likelihood(lambda mu, sigma: Normal(mu, sd=sigma), data)
        return prior.update(likelihood).marginal("mu").mean()

    def by_hand() -> Any:
        z = (data - means[:, None, None]) / sds[:, None]
        logs = -0.5 * (z**2).sum(axis=2) - len(data) * np.log(sds)
        weights = np.exp(logs - logs.max()).sum(axis=1)
        return weights @ means / weights.sum()

    return {"bayesbook": ours, "NumPy by hand": by_hand}


def beta() -> Jobs:
    def peer() -> Any:
        return models.binomial_beta(n=20, x=4, prior=distributions.Beta(8, 42)).dist.interval(0.95)

    return {
        "bayesbook": lambda: Beta(8, 42).update(successes=4, failures=16).interval(0.95),
        "conjugate-models": peer,
    }


def network(queries: int) -> Jobs:
    """Random queries, three nodes known in each, on 40 binary nodes with up to three parents."""
    rng = np.random.default_rng(3)
    names = [f"x{i}" for i in range(40)]
    ours, pgm, agrum = Network(), DiscreteBayesianNetwork(), pyagrum.BayesNet()
    for i, name in enumerate(names):
        parents = [names[j] for j in rng.choice(i, min(i, rng.integers(1, 4)), replace=False)]
        keys = list(itertools.product([0, 1], repeat=len(parents)))
        rows = rng.dirichlet([2, 2], len(keys))
        table = {key: dict(enumerate(row)) for key, row in zip(keys, rows, strict=True)}
        ours = ours.add(name, table if parents else table[()], parents)
        pgm.add_node(name)
        pgm.add_edges_from((parent, name) for parent in parents)
        pgm.add_cpds(TabularCPD(name, 2, rows.T, parents, [2] * len(parents)))
        agrum.add(name, 2)
        for parent in parents:
            agrum.addArc(parent, name)
        for key, row in zip(keys, rows, strict=True):
            agrum.cpt(name)[dict(zip(parents, key, strict=True))] = row.tolist()
    picks = [rng.choice(names, 4, replace=False).tolist() for _ in range(queries)]
    asked = [(target, dict.fromkeys(known, 1)) for target, *known in picks]
    engine = VariableElimination(pgm)
    return {
        "bayesbook": lambda: [ours.given(**e).marginal(t)[1] for t, e in asked],
        "pgmpy": lambda: [engine.query([t], e, show_progress=False).values[1] for t, e in asked],
        "pyAgrum": lambda: [pyagrum.getPosterior(agrum, evs=e, target=t)[1] for t, e in asked],
    }


def weigh(title: str, prior: Pmf, model: Any, data: Any) -> None:
    def job() -> Pmf:
        return prior.update(Likelihood(model, data))

    seconds = min(timeit.repeat(job, timer=clock, number=1, repeat=3))
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{title:40}{seconds * 1000:8.0f} ms{peak / 1e6:8.1f} MB allocated")


def scaling() -> None:
    rng, means = np.random.default_rng(4), Pmf.uniform(np.linspace(0, 80, 2000))
    for size in [10_000, 100_000]:
        data = rng.normal(30, 6, size)
        weigh(f"2,000 means × {size:,} observations", means, lambda mu: Normal(mu, sd=6), data)
    x, slopes = rng.normal(size=100_000), Pmf.uniform(np.linspace(1, 3, 1000))
    weigh("1,000 slopes × 100,000 rows", slopes, lambda b: Normal(b * x, sd=1), rng.normal(2 * x))


if __name__ == "__main__":
    packages = ["numpy", "scipy", "conjugate-models", "empiricaldist", "pgmpy", "pyagrum"]
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(", ".join(f"{name} {version(name)}" for name in packages))
    race("Import, in a new interpreter", imports(), rounds=7)
    race("History of 1,000 observations", history(read_all=False))
    race("The same, reading a probability at every step", history(read_all=True))
    race("Grid of 1,001 × 100 observations, with interval", grid())
    race("Grid of 201 × 201 × 100 observations, with a marginal", two_parameters())
    race("Beta update with interval", beta())
    race("Query on a 40-node network, mean of 20", network(20), per=20)
    scaling()
