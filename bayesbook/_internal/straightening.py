"""A change of coordinates, fitted to draws, that makes a multilevel posterior more like a bell.

It mends two things. A vector's size grows as a power of some spread, which makes a funnel. And
the logarithm of a spread that may be near 0 has a long tail on one side.
"""

import copy
from itertools import product
from typing import Any

import numpy as np

from bayesbook._internal.checks import Array, Rng
from bayesbook._internal.space import Space


class Straightening:
    def __init__(self, space: Space) -> None:
        parts = list(zip(space.parameters, space.slices, strict=True))
        self._vectors = [part for parameter, part in parts if parameter.size > 1]
        self.scalars = [part.start for parameter, part in parts if parameter.size == 1]
        self._bounded = [
            i for i, p in enumerate(p for p, _ in parts if p.size == 1) if p.has_low or p.has_high
        ]
        count = len(self.scalars)
        self._middle, self._unit = np.zeros(count), np.ones(count)
        # For each vector and scalar: a power for the vector's mean, and one for its deviations.
        self._powers = np.zeros((len(self._vectors), count, 2))
        # Groups of unequal size need a further power for each element.
        self._own = np.zeros((count, space.size))
        # Once a spread is so small that the data no longer hold the vector, its power levels off.
        # A knee is that spread over the typical one, or for a precision, minus its like.
        self._knees, self._skews = np.zeros(count), np.zeros(count)

    def forward(self, points: Array) -> tuple[Array, Array]:
        """The straightened points, and the log Jacobian."""
        points, log_jacobian = self._stretch(points, 1)
        for i in np.flatnonzero(self._skews).tolist():
            log_jacobian += self._bend(points, i, inverse=False)
        return points, log_jacobian

    def backward(self, points: Array) -> tuple[Array, Array]:
        """The inverse of `forward`, and its own log Jacobian."""
        points = points.copy()
        bending = np.zeros(len(points))
        for i in np.flatnonzero(self._skews).tolist():
            bending += self._bend(points, i, inverse=True)
        points, log_jacobian = self._stretch(points, -1)
        return points, log_jacobian + bending

    def _levels(self, points: Array) -> Array:
        """The scalars, measured from their middles and levelled off beyond their knees."""
        levels = points[:, self.scalars] - self._middle
        for i in np.flatnonzero(self._knees):
            side, square = np.sign(self._knees[i]), self._knees[i] ** 2
            level = np.log((square + np.exp(2 * side * levels[:, i])) / (square + 1)) / 2
            levels[:, i] = side * (square + 1) * level  # The slope at the middle stays 1.
        return np.asarray(levels)

    def _stretch(self, points: Array, sign: int) -> tuple[Array, Array]:
        points, log_jacobian = points.copy(), np.zeros(len(points))
        if not self._powers.any():
            return points, log_jacobian
        levels = sign * self._levels(points)
        own = np.exp((levels @ self._own).clip(-5, 5)) if self._own.any() else None
        if own is not None:
            log_jacobian += np.log(own).sum(axis=1)
            points *= own if sign < 0 else 1
        for part, powers in zip(self._vectors, self._powers, strict=True):
            logs = (levels @ powers).clip(-12, 12)  # Stretching further would cost digits.
            mean, factors = points[:, part].mean(axis=1, keepdims=True), np.exp(logs)
            points[:, part] = mean * factors[:, :1] + (points[:, part] - mean) * factors[:, 1:]
            log_jacobian += logs @ [1, part.stop - part.start - 1]
        return (points * own if own is not None and sign > 0 else points), log_jacobian

    def _bend(self, points: Array, i: int, *, inverse: bool) -> Array:
        """Yeo and Johnson's power transform of one scalar, in place. Returns the log Jacobian."""
        z = (points[:, self.scalars[i]] - self._middle[i]) / self._unit[i]
        power = 1 + self._skews[i] * np.sign(z)
        if inverse:
            logs = np.log1p(power * abs(z)) / power
            size, log_slope = np.expm1(logs), (1 - power) * logs
        else:
            logs = np.log1p(abs(z))
            size, log_slope = np.expm1(power * logs) / power, (power - 1) * logs
        points[:, self.scalars[i]] = self._middle[i] + self._unit[i] * np.copysign(size, z)
        return np.asarray(log_slope)

    def refit(self, points: Array, rng: Rng, *, thorough: bool) -> "Straightening":
        """Nudge each setting in turn, and keep the nudges that help."""
        best = copy.copy(self)
        many, points = points, points[:: max(len(points) // 1000, 1)]
        best._middle = points[:, self.scalars].mean(axis=0)
        best._unit = points[:, self.scalars].std(axis=0) + 1e-300
        settings: list[tuple[str, Any]] = [("_powers", at) for at in np.ndindex(self._powers.shape)]
        settings += [("_skews", i) for i in self._bounded]
        settings += [("_knees", i) for i in np.flatnonzero(self._powers.any(axis=(0, 2)))]
        sizes = [0.3, 0.3, 0.1, 0.1, 0.1, 0.04]
        if not thorough:
            sizes = [float(rng.choice([0.5, 0.25, 0.1, 0.04]))]
        misfit, failed = best._misfit(points) if settings else 0, set()
        for size, (name, at) in product(sizes, settings):
            if (size, name, at) in failed:
                continue
            for tried in (best._nudged(name, at, size), best._nudged(name, at, -size)):
                if -np.inf < (new := tried._misfit(points)) < misfit - 0.005:
                    best, misfit = tried, new
                    break
            else:
                failed.add((size, name, at))
        if thorough and best._powers.any():
            best._fit_own(many)
        return best

    def _fit_own(self, points: Array) -> None:
        """Each element's own powers, by cautious steps of Newton's method on the misfit."""
        self._own, levels = np.zeros_like(self._own), self._levels(points)
        plain = self._misfit(points)
        for _ in range(3):
            even = self.forward(points)[0]
            precision = np.linalg.pinv(np.cov(even.T))
            pulls = even * ((even - even.mean(axis=0)) @ precision) - 1
            bends = np.outer(
                (levels**2).mean(axis=0), 1 + precision.diagonal() * (even**2).mean(axis=0)
            )
            steps = levels.T @ pulls / len(points) / bends
            steps[:, self.scalars] = 0
            self._own -= 0.7 * steps * np.reshape(self._powers.any(axis=(0, 2)), (-1, 1))
        if not self._misfit(points) < plain - 0.03:
            self._own = np.zeros_like(self._own)

    def _nudged(self, name: str, at: Any, size: float) -> "Straightening":
        new, values = copy.copy(self), getattr(self, name).copy()
        values[at] += size
        setattr(new, name, values.clip(-0.7, 0.7) if name == "_skews" else values)
        return new

    def _misfit(self, points: Array) -> float:
        """Minus the points' mean log density under the best bell curve, up to a constant."""
        even, log_jacobian = self.forward(points)
        even -= even.mean(axis=0)
        return float(np.linalg.slogdet(even.T @ even)[1] / 2 - log_jacobian.mean())
