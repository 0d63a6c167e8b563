"""A rough copy of the posterior, fitted to draws, which proposes the sampler's moves.

The draws are first straightened: a funnel is evened out, and then the correlations are removed.
What shape is left is covered by a mixture of Student's t distributions.
"""

import copy
from itertools import product

import numpy as np

from bayesbook._internal.checks import Array, Rng
from bayesbook._internal.mixture import Mixture
from bayesbook._internal.space import Space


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
        self._vectors = [part for part in space.slices if part.stop - part.start > 1]
        self._scalars = [part.start for part in space.slices if part.stop - part.start == 1]
        # In a multilevel model, a vector's size grows as a power of some spread. For each vector
        # and each scalar: one power for the vector's mean, and one for its deviations from that.
        # Each may differ below the scalar's middle, where the data no longer hold the vector.
        self._powers = np.zeros((len(self._vectors), 2 * len(self._scalars), 2))
        self._middle = np.zeros(len(self._scalars))

    def refit(self, points: Array, rng: Rng, *, mixture: bool) -> "Proposal":
        """A copy of these points. Without `mixture` it has one peak, and is quicker to fit."""
        new = copy.copy(self)
        if new._powers.size:
            new._middle = points[:, self._scalars].mean(axis=0)
            new._fit_powers(points[:: max(len(points) // 1000, 1)], rng, thorough=mixture)
        even = new._stretch(points, 1)[0]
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
        return self._stretch(self._origin + self._mixture.sample(size, rng) @ self._axes, -1)[0]

    def log_density(self, points: Array) -> Array:
        """The copy's log density, up to a constant."""
        even, log_jacobian = self._stretch(points, 1)
        return np.asarray(
            self._mixture.log_density((even - self._origin) @ self._inverse) + log_jacobian
        )

    def step(self, points: Array, rng: Rng) -> tuple[Array, Array]:
        """A random step from each point, and the log of the ratio that corrects for the stretch."""
        # No one length suits every place, so shorten the steps at random.
        jumps = np.exp(-rng.exponential(1, (len(points), 1))) * self.jumps(len(points), rng)
        even, stretching = self._stretch(points, 1)
        there, back = self._stretch(even + jumps, -1)
        return there, stretching + back

    def jumps(self, size: int, rng: Rng) -> Array:
        """Differences between fitted points: symmetric, and shaped like the posterior."""
        one, other = self._cloud[rng.integers(len(self._cloud), size=(2, size))]
        return np.asarray(2.4 / np.sqrt(len(self._axes)) * (one - other) @ self._axes)

    def nearest(self, points: Array) -> tuple[Array, Array]:
        """The fitted point nearest to each of these, and how many standard deviations away."""
        white = (self._stretch(points, 1)[0] - self._origin) @ self._inverse
        which = ((self._cloud**2).sum(axis=1) - 2 * white @ self._cloud.T).argmin(axis=1)
        return self._points[which], np.linalg.norm(white - self._cloud[which], axis=1)

    def _stretch(self, points: Array, sign: int) -> tuple[Array, Array]:
        """The points with the funnels evened out, or for -1 put back, and the log Jacobian."""
        log_jacobian = np.zeros(len(points))
        if not self._powers.any():
            return points, log_jacobian
        points, scalars = points.copy(), points[:, self._scalars] - self._middle
        scalars = np.hstack([scalars, np.minimum(scalars, 0)])
        for part, powers in zip(self._vectors, self._powers, strict=True):
            logs = sign * scalars @ powers
            mean, factors = points[:, part].mean(axis=1, keepdims=True), np.exp(logs)
            points[:, part] = mean * factors[:, :1] + (points[:, part] - mean) * factors[:, 1:]
            log_jacobian += logs @ [1, part.stop - part.start - 1]
        return points, log_jacobian

    def _fit_powers(self, points: Array, rng: Rng, *, thorough: bool) -> None:
        """Nudge each power while that makes the points more like one bell curve."""

        def misfit() -> float:
            even, log_jacobian = self._stretch(points, 1)
            return float(np.linalg.slogdet(np.cov(even.T))[1] / 2 - log_jacobian.mean())

        best, count = misfit(), len(self._scalars)
        places = [place for place in np.ndindex(self._powers.shape) if thorough or place[1] < count]
        sizes = (
            [0.3, 0.3, 0.1, 0.1, 0.1, 0.04] if thorough else [rng.choice([0.5, 0.25, 0.1, 0.04])]
        )
        failed = set()
        for size, place in product(sizes, places):
            if (size, place) in failed:
                continue
            before, nudge = self._powers, np.zeros_like(self._powers)
            nudge[place] = size
            if place[1] >= count:  # Bend the line, and keep its average slope.
                nudge[place[0], place[1] - count, place[2]] = -size / 2
            for sign in (1, -1):
                self._powers = before + sign * nudge
                if -np.inf < (tried := misfit()) < best - 0.005:
                    best = tried
                    break
            else:
                self._powers = before
                failed.add((size, place))
