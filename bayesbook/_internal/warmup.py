"""Finding the posterior: a crowd of points starts from the prior, and the data come in by degrees.

The target is prior × likelihood^power, with the power rising from 0 to 1. At each stage the points
are redrawn by their weights and then moved by the Metropolis rule. A crowd finds separate peaks
and takes the measure of long ridges, and one that shrinks by degrees copes with very wide priors.
The result only tunes and starts the chains, so it need not be exact.
"""

import numpy as np

from bayesbook._internal.checks import Array, Rng
from bayesbook._internal.progress import Progress
from bayesbook._internal.proposal import Proposal
from bayesbook._internal.scouts import explore, other_peaks
from bayesbook._internal.target import Target

MAX_STAGES, MAX_MOVES, MAX_EVALUATIONS = 400, 30, 3_000_000
DRIFT = 2.5  # A change in an average of more standard errors than this is no accident.


def warm_up(target: Target, rng: Rng, progress: Progress) -> tuple[Array, Proposal]:
    """Points that are roughly draws from the posterior, and a proposal fitted on the way."""
    points, parts = _start(target, rng)
    proposal, power = Proposal(target.space), 0.0
    for stage in range(MAX_STAGES):
        progress.show(f"warm-up, stage {stage + 1}")
        gaps = parts[1] - parts[1].max()
        rise = _rise(gaps, 1 - power)
        power = 1.0 if rise == 1 - power else power + rise
        weights = np.exp(rise * gaps).cumsum()
        kept = np.searchsorted(
            weights, (rng.random() + np.arange(len(gaps))) / len(gaps) * weights[-1]
        )
        points, parts = points[kept], parts[:, kept]
        proposal = _settle(target, proposal, points, parts, power, rng)
        if power == 1:
            found = other_peaks(target, proposal, points, rng)
            return rng.permutation(np.vstack([points, found])), proposal
        if target.evaluations > MAX_EVALUATIONS / (8 if target.is_slow else 1):
            break
    name = target.space.label(int(abs(points).max(axis=0).argmax()))
    raise ValueError(
        f"the warm-up never settled, so the posterior may be improper. Look at {name} first."
    )


def _start(target: Target, rng: Rng) -> tuple[Array, Array]:
    """Draws from the prior at which the data are possible."""
    space = target.space
    target.parts(space.draw(16, rng, needed=False)[1])  # To learn what a point costs.
    size = max(int(np.clip(2**18 // target.cost, 512, 4096)), 50 * space.size)
    if target.is_slow:
        size //= 2
    drawn = space.draw(size, rng, needed=False)[1]
    drawn = drawn[np.isfinite(drawn).all(axis=1)]
    if not len(drawn):
        space.draw(size, rng, needed=True)
        raise ValueError("the prior's draws are too extreme for a float. Use narrower priors.")
    points, parts = drawn, target.parts(drawn)
    undefined = drawn[np.isnan(parts.sum(axis=0))]
    if len(undefined) > len(drawn) / 20:
        _refuse_mistakes(target, undefined[:10])
    centre, defined = np.median(drawn, axis=0), False
    for attempt in range(41):
        possible, defined = np.isfinite(parts.sum(axis=0)), defined or not np.isnan(parts[1]).all()
        points, parts = points[possible], parts[:, possible]
        if len(points) >= size / 4 or attempt == (40 if defined else 4):
            break
        # Under a very wide prior nearly every draw overflows, so pull some towards its centre.
        more = space.draw(size, rng, needed=False)[1]
        if attempt % 2:
            # Every other time, towards 0 instead, since even the centre may overflow.
            shrunk = (more - centre) * 10 ** rng.uniform(-10, 0, (size, 1))
            more = shrunk + centre * (attempt % 4 == 1)
        points, parts = np.vstack([points, more]), np.hstack([parts, target.parts(more)])
    if len(points) < 2 * space.size + 2:
        if len(undefined):
            raise target.fault_at(undefined[0])
        raise ValueError(
            "the data are impossible at nearly all of the values that the prior allows."
        )
    kept = np.resize(rng.permutation(len(points)), size)
    return points[kept], parts[:, kept]


def _refuse_mistakes(target: Target, undefined: Array) -> None:
    """Refuse a prior that gives the model, say, a negative sd. Overflow gives 0, inf or NaN."""
    for point in undefined:
        fault = target.fault_at(point)
        if 0 < abs(getattr(fault.__cause__, "value", 0)) < np.inf:
            raise ValueError(
                f"the prior allows values at which the model is undefined, {fault} "
                "Choose priors that keep within its range, such as HalfNormal for a spread."
            ) from fault


def _rise(gaps: Array, most: float) -> float:
    """The rise in the power that leaves the weighted points worth 40% as many equal ones."""

    def is_gentle(rise: float) -> bool:
        weights = np.exp(rise * gaps)
        return bool(weights.sum() ** 2 > 0.4 * len(gaps) * (weights @ weights))

    if is_gentle(most):
        return most
    low, high = -740.0, np.log(most)
    for _ in range(14):
        middle = (low + high) / 2
        low, high = (middle, high) if is_gentle(np.exp(middle)) else (low, middle)
    return float(np.exp(low))


def _settle(
    target: Target, proposal: Proposal, points: Array, parts: Array, power: float, rng: Rng
) -> Proposal:
    """Leap and step, in place, until the crowd has mixed and has stopped spreading or drifting."""
    size, powers = len(points), np.array([1, power])

    def consider(there: Array, correction: Array) -> Array:
        new = target.parts(there)
        log_ratio = powers @ (new - parts) + correction
        moves: Array = (np.log(rng.random(size)) < log_ratio) & (log_ratio < np.inf)
        points[moves], parts[:, moves] = there[moves], new[:, moves]
        return moves

    def landmarks() -> Array:
        return np.vstack([powers @ parts, points.T[proposal.scalars]])

    proposal, fresh = proposal.refit(points, rng, mixture=False), np.zeros(size, dtype=bool)
    for _ in range(MAX_MOVES):
        there, marks = proposal.leap(size, rng), landmarks()
        fresh |= consider(there, proposal.log_density(points) - proposal.log_density(there))
        consider(*proposal.step(points, rng))
        before, proposal = proposal, proposal.refit(points, rng, mixture=False)
        changes = landmarks() - marks
        drifts = abs(changes.mean(axis=1)) > DRIFT * changes.std(axis=1) / np.sqrt(size)
        if (
            fresh.mean() > 0.5
            and not drifts.any()
            and proposal.log_volume < before.log_volume + 0.1
        ):
            break
    return proposal


def weigh(target: Target, proposal: Proposal, points: Array) -> Array:
    """log(posterior / the proposal's copy of it), up to a constant."""
    weights = target.log_posterior(points) - proposal.log_density(points)
    return np.where(weights < np.inf, weights, -np.inf)


def prepare(
    target: Target, proposal: Proposal, points: Array, chains: int, rng: Rng
) -> tuple[Proposal, Array]:
    """A proposal fitted to these points, and starts: far apart, or where the last fit was worst."""
    distinct = np.unique(points, axis=0)
    weights = weigh(target, proposal, distinct)
    worst = distinct[np.resize(np.argsort(-weights), chains // 4)]
    starts = np.vstack([_far_apart(distinct, chains - len(worst)), worst])
    # A place known only by copies of one point would be fitted as a spike, so look around it.
    paths = explore(target, proposal, starts, np.full(chains, 0.03), rng)[0]
    missed = weigh(target, proposal, paths[-1]) > np.median(weights) + 4
    points = np.vstack([points, paths[:, missed].reshape(-1, points.shape[1])])
    return proposal.refit(points, rng, mixture=True), paths[-1]


def _far_apart(points: Array, count: int) -> Array:
    """Some of the points, each as far as can be from those chosen before it."""
    scaled = (points - points.mean(axis=0)) / points.std(axis=0)
    chosen, distances = [0], np.full(len(points), np.inf)
    while len(chosen) < count:
        distances = np.minimum(distances, ((scaled - scaled[chosen[-1]]) ** 2).sum(axis=1))
        chosen.append(int(distances.argmax()))
    return points[chosen]
