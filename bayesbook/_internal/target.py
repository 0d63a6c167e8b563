"""The posterior as the sampler sees it, and what to do where the model is undefined.

Far out in a wide prior, a sound model can overflow. Such points are rejected, which is harmless
as long as the posterior has died away before it reaches them. `check_edges` makes sure of that.
"""

from typing import Any

import numpy as np

from bayesbook._internal.checks import Array, Rng
from bayesbook._internal.display import assignments
from bayesbook._internal.evaluation import Evaluation, used_by
from bayesbook._internal.series import common_index
from bayesbook._internal.space import Space
from bayesbook._internal.vectorized import UNDEFINED, row_of

MAX_PARAMETERS = 60


class Target:
    def __init__(self, space: Space, likelihood: Any) -> None:
        if space.size > MAX_PARAMETERS:
            raise ValueError(
                f"the prior has {space.size} parameters, and the limit is {MAX_PARAMETERS}. "
                "Give the model to PyMC."
            )
        self.space, self.evaluations = space, 0
        self._names = used_by(likelihood.model, [p.name for p in space.parameters])
        self._likelihood = Evaluation(likelihood.model, likelihood._data)
        self._undefined = np.empty((0, space.size))
        # The model gets plain arrays, so a vector's labels are compared with the data's here.
        data: Any = getattr(likelihood._data, "_labels", None)
        for parameter in space.parameters if data is not None else ():
            labels = getattr(parameter.typical, "_labels", None)
            if parameter.name in self._names and labels is not None and set(labels) == set(data):
                common_index({parameter.name: parameter.typical, "data": likelihood._data})

    @property
    def cost(self) -> int:
        """Roughly how many numbers are computed for each point."""
        if self._likelihood.vectorized.batched is None:  # No point has shown it yet.
            return 1000
        parts = [self._likelihood.vectorized, *(p.placing for p in self.space.parameters)]
        return max(10_000 if part.batched is False else part.meter.widest for part in parts)

    @property
    def is_slow(self) -> bool:
        return self.cost >= 5000

    def parts(self, points: Array, *, needed: bool = False) -> Array:
        """Two rows: the log prior and the log-likelihood of each point, or NaN."""
        self.evaluations += len(points)
        values, log_prior = self.space.place(points, needed=needed)
        columns = {name: values[name] for name in self._names}
        return np.stack([log_prior, self._likelihood(columns, len(points), needed)])

    def log_posterior(self, points: Array) -> Array:
        """Up to a constant. Undefined points count as impossible, and some are kept to check."""
        logs: Array = self.parts(points).sum(axis=0)
        if (undefined := np.isnan(logs)).any():
            lost = points[undefined & np.isfinite(points).all(axis=1)]
            self._undefined = np.vstack([lost, self._undefined])[:64]
            logs[undefined] = -np.inf
        return logs

    def floor(self, draws: Array) -> float:
        """A log posterior so far below these draws' that next to no mass lies under it."""
        typical = np.median(self.log_posterior(draws[:: len(draws) // 64]))
        return float(typical - 7 - 2 * np.sqrt(self.space.size))

    def fault_at(self, point: Array) -> Exception:
        """Why the posterior is undefined at this point."""
        try:
            self.parts(point[None], needed=True)
        except UNDEFINED as error:
            return error
        return ValueError(f"at {self.describe(point)}: a float cannot tell a value from its bound.")

    def describe(self, point: Array) -> str:
        return assignments(row_of(self.space.place(point[None])[0], 0))

    def check_edges(self, draws: Array, rng: Rng) -> None:
        """Refuse a posterior that is still high where the model stops being defined."""
        outside, self._undefined = self._undefined, self._undefined[:0]
        if not len(outside):
            return
        inside = draws[rng.integers(len(draws), size=len(outside))]
        # The edge may be any tiny share of the way out, so halve the range of its logarithm.
        way, near, far = outside - inside, np.full((len(inside), 1), -300.0), np.zeros(1)
        for _ in range(22):
            middle = (near + far) / 2
            undefined = np.isnan(self.parts(inside + np.exp(middle) * way).sum(axis=0))[:, None]
            near, far = np.where(undefined, near, middle), np.where(undefined, middle, far)
        inside, outside = inside + np.exp(near) * way, inside + np.exp(far) * way
        heights = self.parts(inside).sum(axis=0)
        if heights.max() > self.floor(draws):
            raise ValueError(
                "the posterior reaches values where the model is undefined, and may be improper. "
                "Narrow the priors, or mend the model. "
                f"It fails {self.fault_at(outside[heights.argmax()])}"
            )
