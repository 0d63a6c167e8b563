"""The Metropolis algorithm as `Prior.update` runs it: tuned, on many chains, and checked.

`mcmc.metropolis` is the same rule in its plainest form. Here there are two kinds of proposal. A
*step* goes a random way from where the chain is. A *leap* goes to a fresh draw from a rough copy
of the posterior, fitted to earlier draws. Leaps are not symmetric, so the rule weighs each point
by posterior / copy (Hastings's correction). A poor copy costs time and nothing else.

The copy stays fixed during a run. If the run fails its checks, it becomes warm-up: a better copy
is fitted to its draws, and the next run is twice as long.
"""

import numpy as np

from bayesbook import diagnostics
from bayesbook._internal.checks import Array, Rng
from bayesbook._internal.logs import log_sum
from bayesbook._internal.progress import Progress
from bayesbook._internal.proposal import Proposal
from bayesbook._internal.target import Target
from bayesbook._internal.warmup import prepare, warm_up, weigh
from bayesbook.draws import Draws

CHAINS, DRAWS = 16, 1000
LEAPS_PER_STEP = 25
BLOCK = 100  # Leaps per chain that are weighed at once.
MAX_R_HAT, MIN_EFFECTIVE_SIZE = 1.01, 400
# Chains can agree and yet all miss a narrow place, such as a funnel's neck. The sign is a point
# that would hold a chain for long. This is the longest wait allowed, as a share of the run.
MAX_WAIT = 0.02
# A run keeps one draw in so many. The longest proposes 16 × 1,000 × 128 leaps.
THINNING = [1, 2, 4, 8, 16, 32, 64, 128]


def sample_posterior(target: Target, rng: Rng) -> Draws:
    """The first run that passes every check."""
    with Progress() as progress, np.errstate(all="ignore"):
        seen, proposal = warm_up(target, rng, progress)
        for thinning in THINNING[:-3] if target.is_slow else THINNING:
            proposal, starts = prepare(target, proposal, seen, CHAINS, rng)
            chains = _Chains(target, proposal, starts, rng)
            points = chains.run(thinning, progress)
            target.check_edges(points, rng)
            draws = Draws(target.space.place(points)[0], chains=CHAINS)
            if (fault := _fault(draws) or chains.fault(points)) is None:
                return draws
            # Keep some older points too, or the copy would forget a place that is seldom visited.
            seen = np.vstack([seen[::2], points])
    raise ValueError(
        f"the chains cannot be trusted: {fault}. The posterior may have a funnel, separate peaks "
        "or parameters that the data cannot tell apart. Try narrower priors, fewer parameters, "
        "or an order for interchangeable ones. Or give the model to PyMC."
    )


class _Chains:
    """Where each chain is, and the log of posterior / copy there: its weight."""

    def __init__(self, target: Target, proposal: Proposal, starts: Array, rng: Rng) -> None:
        self.target, self.proposal, self.rng = target, proposal, rng
        self.here, self.weight = starts.copy(), weigh(target, proposal, starts)
        self.kept_weights: list[Array] = []
        self.leap_weights: list[Array] = []

    def consider(self, there: Array, weight: Array, log_ratio: Array) -> None:
        """The Metropolis rule, for each chain: move with probability min(1, ratio)."""
        moves = np.log(self.rng.random(CHAINS)) < log_ratio
        np.copyto(self.here, there, where=moves[:, None])
        np.copyto(self.weight, weight, where=moves)

    def step(self) -> None:
        there, stretch = self.proposal.step(self.here, self.rng)
        copy_here, copy_there = map(self.proposal.log_density, [self.here, there])
        posterior_here, posterior_there = self.weight + copy_here, self.target.log_posterior(there)
        log_ratio = posterior_there - posterior_here + stretch
        self.consider(there, posterior_there - copy_there, log_ratio)

    def run(self, thinning: int, progress: Progress) -> Array:
        """The points kept, one chain after another. The first sixth of the run is dropped."""
        kept, length = [], DRAWS * thinning
        for done in range(-length // 5, length, BLOCK):
            progress.show(f"run {THINNING.index(thinning) + 1}", max(done, 0) / length)
            # Leaps do not depend on where a chain is, so many can be weighed at once.
            leaps = self.proposal.leap(BLOCK * CHAINS, self.rng)
            self.leap_weights.append(weigh(self.target, self.proposal, leaps))
            pairs = zip(
                leaps.reshape(BLOCK, CHAINS, -1),
                self.leap_weights[-1].reshape(BLOCK, CHAINS),
                strict=True,
            )
            for i, (there, weight) in enumerate(pairs, done):
                if i % LEAPS_PER_STEP == 0:
                    self.step()
                self.consider(there, weight, weight - self.weight)
                if i >= 0 and i % thinning == 0:
                    kept.append(self.here.copy())
                    self.kept_weights.append(self.weight.copy())
        return np.stack(kept, axis=1).reshape(CHAINS * DRAWS, -1)

    def fault(self, points: Array) -> str | None:
        """A chain waits at a point for about (its weight / the leaps' average weight) leaps."""
        weights = np.stack(self.kept_weights, axis=1).ravel()
        total = log_sum(np.concatenate(self.leap_weights))
        if np.exp(weights.max() - total) * CHAINS < MAX_WAIT:
            return None
        return f"they get stuck at {self.target.describe(points[weights.argmax()])}"


def _fault(draws: Draws) -> str | None:
    """What is wrong with the worst parameter, if anything is."""
    elements = draws._elements()
    r_hat, name = max((diagnostics.r_hat(x), name) for name, x in elements.items())
    if not r_hat < MAX_R_HAT:
        return f"{name} has R-hat {r_hat:.3f}, which must be under {MAX_R_HAT}"
    size, name = min(
        (min(diagnostics.ess_bulk(x), diagnostics.ess_tail(x)), name)
        for name, x in elements.items()
    )
    if not size >= MIN_EFFECTIVE_SIZE:
        return f"{name} has an effective size of {size:.0f}, and needs {MIN_EFFECTIVE_SIZE}"
    return None
