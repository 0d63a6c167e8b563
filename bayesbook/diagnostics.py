"""Whether chains can be trusted: do they agree, and how many independent draws are they worth?

Each function takes one number's draws, with a row for each chain. The definitions are those of
Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), "Rank-normalization, folding, and
localization", *Bayesian Analysis* 16, which Stan and ArviZ also use.
"""

import numpy as np

from bayesbook._internal import special
from bayesbook._internal.checks import Array


def r_hat(chains: Array) -> float:
    """√(the variance of all the draws / the variance within a chain): near 1 if the chains agree.

    Chains can differ in their centres or in their spreads, and this is the worse of the two.
    """
    halves = _halves(chains)
    distances = abs(halves - np.median(halves))
    ratios = []
    for scores in (_normal_scores(halves), _normal_scores(distances)):
        within, overall = _variances(scores)
        ratios.append(overall / within if within > 0 else np.inf)
    return float(np.sqrt(max(ratios)))


def ess_bulk(chains: Array) -> float:
    """The number of independent draws that would locate the centre as well as these do."""
    return _effective_size(_normal_scores(_halves(chains)))


def ess_tail(chains: Array) -> float:
    """The same for the 5% and the 95% quantile, whichever is worse."""
    return min(
        _effective_size(_halves(chains <= q) * 1.0) for q in np.quantile(chains, [0.05, 0.95])
    )


def _halves(chains: Array) -> Array:
    """Each chain as two, so that one that drifts disagrees with itself."""
    half = chains.shape[1] // 2
    return np.vstack([chains[:, :half], chains[:, -half:]])


def _normal_scores(chains: Array) -> Array:
    """Each draw replaced by the normal quantile of its rank, which tames heavy tails."""
    _, which, ties = np.unique(chains, return_inverse=True, return_counts=True)
    ranks = ties.cumsum() - (ties - 1) / 2
    return np.reshape(special.ndtri((ranks - 3 / 8) / (chains.size + 1 / 4))[which], chains.shape)


def _variances(chains: Array) -> tuple[float, float]:
    """The variance within a chain, and that of the posterior as all the chains show it."""
    length = chains.shape[1]
    within = (chains - chains[:, :1]).var(axis=1, ddof=1).mean()
    return within, within * (length - 1) / length + chains.mean(axis=1).var(ddof=1)


def _effective_size(chains: Array) -> float:
    """draws / (1 + 2 Σ the correlations between draws 1, 2, 3, ... steps apart)."""
    length = chains.shape[1]
    within, overall = _variances(chains)
    if np.ptp(chains) == 0:
        return float(chains.size)
    # The Fourier transform gives the covariances at every lag at once.
    spectra = abs(np.fft.rfft(chains - chains.mean(axis=1, keepdims=True), 2 * length)) ** 2
    covariances = np.fft.irfft(spectra.mean(axis=0))[:length] / length
    correlations = np.append(1, 1 - (within - covariances[1:]) / overall)
    # Far lags are mostly noise. Geyer's rule: add them in pairs, which must be positive and fall.
    pairs = correlations[: 2 * ((length - 1) // 2)].reshape(-1, 2).sum(axis=1)
    stop = int(np.argmax(np.append(pairs[:-1] <= 0, True)))
    time = 2 * np.minimum.accumulate(pairs[:stop]).sum() - 1 + max(correlations[2 * stop], 0)
    return float(chains.size / max(time, 1 / np.log10(chains.size)))
