"""A prior over several named parameters, too many for a grid."""

from typing import Any

import numpy as np

from bayesbook._internal.checks import Seed, count, positive, single
from bayesbook._internal.space import Space
from bayesbook._internal.target import Target
from bayesbook.draws import Draws
from bayesbook.likelihood import Likelihood
from bayesbook.sampler import sample_posterior


class Prior:
    """Named parameters, each with a continuous distribution: ours, or one from `scipy.stats`.

    A distribution with array parameters makes a vector. A parameter that depends on earlier ones
    is a function of their names, which returns its distribution.

    >>> import numpy as np
    >>> from bayesbook import HalfNormal, Normal, Prior
    >>> schools = Prior(
    ...     mu=Normal(0, sd=5),
    ...     tau=HalfNormal(sd=5),
    ...     theta=lambda mu, tau: Normal(mu + np.zeros(8), sd=tau),
    ... )
    >>> schools.sample(1000, rng=1)["theta"].shape
    (1000, 8)
    """

    def __init__(self, /, **parameters: Any) -> None:
        self._space = Space(parameters)

    def sample(self, size: int, *, rng: Seed = None) -> Draws:
        """Independent draws from the prior: each parameter in turn, given those before it."""
        size = single(count, "size", positive("size", size))
        return Draws(self._space.draw(size, np.random.default_rng(rng), needed=True)[0])

    def update(self, likelihood: Likelihood, *, rng: Seed = None) -> Draws:
        """Draws from the posterior, by the Metropolis algorithm, tuned automatically.

        The model's arguments are names of parameters, and it may leave some out. The result has
        16 chains of 1,000 draws, which started apart. Every parameter has an R-hat under 1.01, and
        bulk and tail effective sizes of 400 or more.

        If 3 million proposals of warm-up and 5 million of sampling do not achieve that, this
        raises `ValueError`. A model with 5,000 rows, or one that NumPy cannot evaluate for many
        chains at once, gets an eighth of each. The limit is 60 parameters: PyMC is the next step.
        No sampler is sure to find a peak that is both very narrow and far from the rest.

        >>> import numpy as np
        >>> from bayesbook import HalfNormal, Likelihood, Normal, Prior
        >>> x, y = np.arange(8), [1.2, 2.9, 5.1, 7.2, 8.8, 11.1, 13.0, 14.9]
        >>> line = Likelihood(lambda a, b, sigma: Normal(a + b * x, sd=sigma), y)
        >>> prior = Prior(a=Normal(0, sd=10), b=Normal(0, sd=10), sigma=HalfNormal(sd=1))
        >>> posterior = prior.update(line, rng=1)
        >>> print(f"slope: {posterior['b'].mean():.1f}")
        slope: 2.0
        """
        if not isinstance(likelihood, Likelihood):
            raise TypeError(
                "the likelihood must be Likelihood(model, data) or Likelihood.from_log(function), "
                f"got a {type(likelihood).__name__}."
            )
        return sample_posterior(Target(self._space, likelihood), np.random.default_rng(rng))

    def __repr__(self) -> str:
        return f"Prior({', '.join(map(repr, self._space.parameters))})"
