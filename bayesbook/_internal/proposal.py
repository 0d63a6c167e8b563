"""A rough copy of the posterior, fitted to draws, which proposes the sampler's moves.

The draws are first straightened, and then their correlations are removed.
What shape is left is covered by a mixture of Student's t distributions.
"""

import copy

import numpy as np

from bayesbook._internal.checks import Array, Rng
from bayesbook._internal.mixture import Mixture
from bayesbook._internal.space import Space
from bayesbook._internal.straightening import Straightening


class Proposal:
    log_volume: float
    _origin: Array
    _axes: Array
    _inverse: Array
    _points: Array
    _cloud: Array
    _mixture: Mixture

    def __init__(self, space: Space) -> None:
        self._space = space
        self._straightening = Straightening(space)
        self.scalars = self._straightening.scalars

    def refit(self, points: Array, rng: Rng, *, mixture: bool) -> "Proposal":
        """A copy of these points. Without `mixture` it has one peak, and is quicker to fit."""
        new = copy.copy(self)
        new._straightening = self._straightening.refit(points, rng, thorough=mixture)
        even = new._straightening.forward(points)[0]
        new._origin = even.mean(axis=0)
        # QR keeps the digits of a thin ridge, which a covariance matrix would square away.
        new._axes = np.linalg.qr(even - new._origin, mode="r") / np.sqrt(len(points))
        widths = abs(new._axes.diagonal())
        if not (fine := widths > 1e-14 * abs(even).max(axis=0)).all():
            raise ValueError(
                f"the draws of {self._space.label(int(fine.argmin()))} have collapsed or run off "
                "without bound. The posterior may be improper, or too narrow for a float."
            )
        new.log_volume = np.log(widths).sum()
        new._inverse = np.linalg.inv(new._axes)
        new._points, new._cloud = points, (even - new._origin) @ new._inverse
        new._mixture = Mixture.fit(new._cloud, rng) if mixture else Mixture.standard(len(widths))
        return new

    def leap(self, size: int, rng: Rng) -> Array:
        """Independent draws from the copy."""
        return self._straightening.backward(
            self._origin + self._mixture.sample(size, rng) @ self._axes
        )[0]

    def log_density(self, points: Array) -> Array:
        """The copy's log density, up to a constant."""
        even, log_jacobian = self._straightening.forward(points)
        return np.asarray(
            self._mixture.log_density((even - self._origin) @ self._inverse) + log_jacobian
        )

    def step(self, points: Array, rng: Rng) -> tuple[Array, Array]:
        """A random step from each point, and the log of the ratio that corrects for the stretch."""
        # No one length suits every place, so shorten the steps at random.
        jumps = np.exp(-rng.exponential(1, (len(points), 1))) * self.jumps(len(points), rng)
        if 0 < len(self.scalars) < points.shape[1]:
            # Among many coordinates, a group's spread would hardly move. So let half of the steps
            # be long ones of one scalar, which the others follow as they do in the fitted points.
            own = self._axes[:, self.scalars] / np.linalg.norm(self._axes[:, self.scalars], axis=0)
            which = rng.integers(len(self.scalars), size=len(points))
            single = 2 * rng.standard_normal((len(points), 1)) * (own.T @ self._axes)[which]
            jumps = np.where(rng.random((len(points), 1)) < 0.5, single, jumps)
        even, stretching = self._straightening.forward(points)
        there, back = self._straightening.backward(even + jumps)
        return there, stretching + back

    def jumps(self, size: int, rng: Rng) -> Array:
        """Differences between fitted points: symmetric, and shaped like the posterior."""
        one, other = self._cloud[rng.integers(len(self._cloud), size=(2, size))]
        return np.asarray(2.4 / np.sqrt(len(self._axes)) * (one - other) @ self._axes)

    def nearest(self, points: Array) -> tuple[Array, Array]:
        """The fitted point nearest to each of these, and how many standard deviations away."""
        white = (self._straightening.forward(points)[0] - self._origin) @ self._inverse
        which = ((self._cloud**2).sum(axis=1) - 2 * white @ self._cloud.T).argmin(axis=1)
        return self._points[which], np.linalg.norm(white - self._cloud[which], axis=1)
