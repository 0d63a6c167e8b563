"""A search for peaks that the warm-up's crowd has lost.

While the data are only partly in, a narrow peak holds little mass, and can lose all its points.
So look along lines from the prior to the crowd for high ground beyond a valley, and climb it.
"""

import numpy as np

from bayesbook._internal.checks import Array, Rng
from bayesbook._internal.proposal import Proposal
from bayesbook._internal.target import Target

ROUNDS, STEPS = 40, 25


def other_peaks(target: Target, proposal: Proposal, crowd: Array, rng: Rng) -> Array:
    """Points around any high peaks that a valley separates from the crowd."""
    lines = int(np.clip(2**19 // target.cost, 256, 2**17 // (3 + crowd.shape[1])))
    starts, ends = target.space.draw(lines, rng, needed=False)[1], rng.choice(crowd, lines)
    # Under a wide prior another peak may be close by, so shorten half of the lines at random.
    starts = ends + (starts - ends) * 10 ** rng.uniform(-3, 3, (lines, 1)).clip(max=0)
    scouts = _beyond_valleys(target, starts, ends, rng)
    scouts = scouts[: 16 if target.is_slow else 64]
    # A lost peak is narrower than the crowd's, so it must be about as high to hold any mass.
    floor, lengths = target.floor(crowd), proposal.nearest(scouts)[1] / 100
    found = [scouts[:0]]
    for left in reversed(range(ROUNDS)):
        line = _along(target, scouts, proposal.nearest(scouts)[0], rng)[1]
        apart = _has_valley(line).any(axis=0) | (left == ROUNDS - 1)
        if not apart.any():
            break
        path, heights, lengths = explore(target, proposal, scouts[apart], lengths[apart], rng)
        gains = heights - line[0, apart]
        arrived = (heights > floor) & ((gains < 0) | (left == 0))
        found.append(path[:, arrived].reshape(-1, crowd.shape[1]))
        going = ~arrived & (heights + left * np.maximum(gains, 0) > floor)
        scouts, lengths = path[-1, going], lengths[going]
    return np.vstack(found)


def explore(
    target: Target, proposal: Proposal, here: Array, lengths: Array, rng: Rng
) -> tuple[Array, Array, Array]:
    """Metropolis steps whose lengths adapt: the paths, the last heights and the last lengths."""
    path, heights = [], target.log_posterior(here)
    for _ in range(STEPS):
        there = here + lengths[:, None] * proposal.jumps(len(here), rng)
        new = target.log_posterior(there)
        moves = np.log(rng.random(len(here))) < new - heights
        here, heights = np.where(moves[:, None], there, here), np.where(moves, new, heights)
        lengths = lengths * np.where(moves, 2, 0.8)  # Steady if a quarter are taken.
        path.append(here)
    return np.array(path), heights, lengths


def _along(target: Target, starts: Array, ends: Array, rng: Rng) -> tuple[Array, Array]:
    """Six points on each line, its ends among them, and their heights."""
    shares = np.linspace(0, 1, 6)[:, None, None] + np.zeros((len(starts), 1))
    shares[1:-1] += rng.uniform(-0.1, 0.1, shares[1:-1].shape)
    points = starts + shares * (ends - starts)
    if not len(starts):
        return points, np.empty((6, 0))
    return points, target.log_posterior(np.vstack(list(points))).reshape(6, -1)


def _has_valley(heights: Array) -> Array:
    """For each place but the last two on each line: whether the way on goes down and then up."""
    later = np.maximum.accumulate(heights[::-1])[::-1]
    return np.asarray(heights[1:-1] < np.minimum(heights[:-2], later[2:]) - 1)


def _beyond_valleys(target: Target, starts: Array, ends: Array, rng: Rng) -> Array:
    points, heights = _along(target, starts, ends, rng)
    return rng.permutation(points[:-2][_has_valley(heights)])
