"""What changes step by step: a belief as the data arrive, and a chain of draws."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from bayesbook import Pmf
from bayesbook._internal.checks import distinct
from bayesbook.plot.drawing import MOST_TICKS, Style, finish, name_ticks, text_of, whole_ticks
from bayesbook.plot.ranges import extremes
from bayesbook.plot.samples import chains_of

_LINESTYLES = ("-", "--", "-.", ":")
_MARKERS = "os^Dv<>P"
_TRACE_POINTS = 1600


def history(
    history: Sequence[Pmf], *, hypotheses: Iterable[Any] | None = None, ax: Axes | None = None
) -> Axes:
    """Each hypothesis's probability after each observation, from `Pmf.history`.

    Up to 8 hypotheses are drawn, each with its own marker; `hypotheses` picks which. Up to 12
    observations are written along the axis, and more are counted.

    >>> from bayesbook import Likelihood, Pmf, plot
    >>> coins = {"fair": {"H": 0.5, "T": 0.5}, "bent": {"H": 0.9, "T": 0.1}}
    >>> steps = Pmf.uniform(["fair", "bent"]).history(Likelihood(coins, ["H", "T"]))
    >>> ax = plot.history(steps)
    """
    chosen = distinct("hypotheses", history[0] if hypotheses is None else hypotheses)
    if len(chosen) > len(_MARKERS):
        raise ValueError(
            f"{len(chosen)} hypotheses are too many lines to tell apart. "
            f"Pick up to {len(_MARKERS)} with hypotheses=[...]."
        )
    paths = [[pmf[hypothesis] for pmf in history] for hypothesis in chosen]

    ax = ax or plt.gca()
    every = max(1, len(history) // MOST_TICKS)
    for hypothesis, path, marker, dashes in zip(chosen, paths, _MARKERS, cycle(_LINESTYLES)):
        ax.plot(path, label=text_of(hypothesis), marker=marker, markevery=every, linestyle=dashes)
    data = getattr(history, "data", None)
    if data is not None and len(data) <= MOST_TICKS:
        name_ticks(ax, ["prior", *data])
    else:
        ax.set_xlabel("observations")
        whole_ticks(ax)
    # Not set_ylim, so that a log scale can still find its own limits.
    ax.update_datalim([(0, 0), (0, 1)], updatex=False)
    ax.set(ymargin=0.04, ylabel="probability")
    beside: Style = {"loc": "center left", "bbox_to_anchor": (1, 0.5)} if len(chosen) > 3 else {}
    ax.legend(**beside)
    return ax


def trace(draws: Any, name: str | None = None, *, ax: Axes | None = None, **style: Any) -> Axes:
    """One number's draws against the step: one chain, a list of up to 16, or `Draws` and a name.

    A long chain is thinned to the lowest and highest draw of each short stretch, which keeps the
    figure light and loses no excursion. Other keywords go to Matplotlib.

    >>> from bayesbook import Normal, metropolis, plot
    >>> target = Normal(0, sd=1).logpdf
    >>> ax = plot.trace([metropolis(target, x, steps=300, step_size=1, rng=x) for x in (0, 9)])
    """
    chains = np.atleast_2d(
        chains_of(draws, name) if isinstance(draws, Mapping) else np.asarray(draws, float)
    )
    if chains.ndim > 2 or len(chains) > 16 or chains.size == 0:
        raise ValueError(
            f"draws has shape {np.shape(draws)}, but must be one parameter's chain, such as "
            "draws[:, 0], or a list of up to 16 such chains."
        )
    ax = ax or plt.gca()
    for chain in chains:
        steps = extremes(chain, max(_TRACE_POINTS // len(chains), 200))
        alpha = 1 if len(chains) == 1 else 0.75 if len(chains) <= 8 else 0.4
        ax.plot(steps, chain[steps], **{"linewidth": 0.8, "alpha": alpha, **style})
    ax.set_xlabel("step")
    return finish(ax, name or "draw", from_zero=False)
