"""Bayes' rule as a few small values.

A *model* says how data arise under each hypothesis. A *likelihood* is a model with the data
held fixed. Bayes' rule is `prior.update(likelihood)`.

>>> from bayesbook import Likelihood, Pmf
>>> bulbs = {"working": {"good": 0.99, "bad": 0.01}, "broken": {"good": 0.6, "bad": 0.4}}
>>> machine = Pmf({"working": 0.99, "broken": 0.01})
>>> machine.update(Likelihood(bulbs, ["bad", "bad"]))
Pmf({'working': 0.05827, 'broken': 0.9417})

`bayesbook.plot` and `bayesbook.datasets` are imported separately.

To read the source, take the modules in this order:

1. `pmf`, where `Pmf.update` is Bayes' rule; then `likelihood`.
2. `distribution`, for the summaries that every distribution shares.
3. The conjugate families: `beta`, `normal`, `gamma` and `dirichlet`, with `counts` for the data.
4. Several variables: `joint`, `network` and `elimination`.
5. Chains: `markov` and `mcmc`.
6. Several parameters: `prior`, `sampler`, `draws` and `diagnostics`.

`_internal` can wait. It checks the input, prints the results and keeps things fast and accurate.
"""

from bayesbook.beta import Beta
from bayesbook.counts import Binomial, NegativeBinomial, Poisson
from bayesbook.dirichlet import Dirichlet
from bayesbook.draws import Draws
from bayesbook.gamma import Gamma
from bayesbook.joint import Joint
from bayesbook.likelihood import Likelihood
from bayesbook.markov import MarkovChain
from bayesbook.mcmc import metropolis
from bayesbook.network import Network
from bayesbook.normal import HalfNormal, Normal, NormalInverseGamma, StudentT
from bayesbook.pmf import History, Pmf
from bayesbook.prior import Prior
from bayesbook.uniform import Uniform

__all__ = [
    "Beta",
    "Binomial",
    "Dirichlet",
    "Draws",
    "Gamma",
    "HalfNormal",
    "History",
    "Joint",
    "Likelihood",
    "MarkovChain",
    "NegativeBinomial",
    "Network",
    "Normal",
    "NormalInverseGamma",
    "Pmf",
    "Poisson",
    "Prior",
    "StudentT",
    "Uniform",
    "metropolis",
]
