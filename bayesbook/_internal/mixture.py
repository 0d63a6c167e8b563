"""A mixture of Student's t distributions, fitted to points that have mean 0 and covariance I."""

import math

import numpy as np

from bayesbook._internal.checks import Array, Rng
from bayesbook._internal.logs import log_sum, normalize

# A small share is kept very wide, so that no tail of the posterior is out of reach.
WIDE_SHARE, WIDE_DF = 0.05, 2.0


class Mixture:
    def __init__(self, shares: Array, means: Array, covariances: Array) -> None:
        dimensions = means.shape[1]
        df = 6.0 + 2 * dimensions
        self._shares = np.append(shares / shares.sum() * (1 - WIDE_SHARE), WIDE_SHARE)
        self._dfs = np.append(np.full(len(shares), df), WIDE_DF)
        self._means = np.vstack([means, np.zeros(dimensions)])
        self._roots = np.linalg.cholesky(np.concatenate([covariances, [1.5 * np.eye(dimensions)]]))
        self._inverses = np.linalg.inv(self._roots)
        self._heights = (
            np.log(self._shares)
            + [math.lgamma((df + dimensions) / 2) - math.lgamma(df / 2) for df in self._dfs]
            - dimensions / 2 * np.log(self._dfs)
            - np.log(self._roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
        )

    @classmethod
    def standard(cls, dimensions: int) -> "Mixture":
        return cls(np.ones(1), np.zeros((1, dimensions)), np.eye(dimensions)[None])

    @classmethod
    def fit(cls, points: Array, rng: Rng) -> "Mixture":
        """Double the components for as long as one half of the points then predicts the other."""
        points = points[:: max(len(points) // 4000, 1)]
        # Neighbours are often copies, so deal the points out in long stretches.
        odd = np.arange(len(points)) * 64 // len(points) % 2 == 1
        some, others = points[odd], points[~odd]
        best = cls.standard(points.shape[1])
        score = cls._from_memberships(some, np.ones((1, len(some)))).log_density(others).mean()
        for count in [2, 4, 8, 16]:
            tried = cls._from_memberships(some, _nearest(some, count, rng))._improved(some, 6)
            if (new_score := tried.log_density(others).mean()) < score + 0.02:
                break
            best, score = tried, new_score
        return best._improved(points, 3) if len(best._shares) > 2 else best

    @classmethod
    def _from_memberships(cls, points: Array, memberships: Array) -> "Mixture":
        """The mean and covariance of each component, from how far each point belongs to it."""
        dimensions = points.shape[1]
        memberships = memberships[memberships.sum(axis=1) > 3]
        sizes = memberships.sum(axis=1)
        means = memberships @ points / sizes[:, None]
        gaps = points.T - means[:, :, None]
        own = (gaps * memberships[:, None]) @ gaps.mT / sizes[:, None, None]
        # A component with few points borrows the shape of the others, at its own size.
        pooled = np.average(own, axis=0, weights=sizes) + 1e-14 * np.eye(dimensions)
        scales = np.trace(np.linalg.solve(pooled, own), axis1=1, axis2=2) / dimensions
        borrowed = (4 * dimensions / (sizes + 4 * dimensions))[:, None, None]
        covariances = (1 - borrowed) * own + borrowed * (scales[:, None, None] + 1e-9) * pooled
        return cls(sizes, means, covariances + 1e-14 * np.eye(dimensions))

    def _improved(self, points: Array, rounds: int) -> "Mixture":
        """Some rounds of expectation-maximisation."""
        mixture = self
        for _ in range(rounds):
            memberships = np.exp(normalize(mixture._log_parts(points)[:-1], axis=0))
            mixture = self._from_memberships(points, memberships)
        return mixture

    def _log_parts(self, points: Array) -> Array:
        z = self._inverses @ (points.T - self._means[:, :, None])
        squares, dfs = np.einsum("kdn,kdn->kn", z, z), self._dfs[:, None]
        return np.asarray(
            self._heights[:, None] - (dfs + points.shape[1]) / 2 * np.log1p(squares / dfs)
        )

    def log_density(self, points: Array) -> Array:
        """Up to a constant."""
        return np.asarray(log_sum(self._log_parts(points), axis=0))

    def sample(self, size: int, rng: Rng) -> Array:
        which = rng.choice(len(self._shares), size, p=self._shares)
        points = rng.standard_normal((size, self._means.shape[1]))
        points *= np.sqrt(self._dfs[which] / rng.chisquare(self._dfs[which]))[:, None]
        for k, (mean, root) in enumerate(zip(self._means, self._roots, strict=True)):
            points[which == k] = mean + points[which == k] @ root.T
        return points


def _nearest(points: Array, count: int, rng: Rng) -> Array:
    """Memberships by the nearest of some centres, each drawn far from those before (k-means++)."""
    distances = [((points - points[rng.integers(len(points))]) ** 2).sum(axis=1)]
    while len(distances) < count and (nearest := np.min(distances, axis=0)).any():
        centre = points[rng.choice(len(points), p=nearest / nearest.sum())]
        distances.append(((points - centre) ** 2).sum(axis=1))
    return np.asarray(np.argmin(distances, axis=0) == np.arange(count)[:, None], dtype=float)
