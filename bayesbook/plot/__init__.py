"""Pictures of distributions, updates, tables, networks, chains and draws.

Every function but `pairs` draws on `ax`, or on the current axes, and returns the Matplotlib `Axes`,
so that labels and further curves can be added in the usual way. In a script, `plt.show()` then
opens the picture.

`PRIOR`, `LIKELIHOOD` and `POSTERIOR` hold the colour and line style that each keeps throughout
the book: `ax.plot(x, y, **plot.PRIOR)` and `plot.distribution(beta, **plot.PRIOR)` both work.
"""

from bayesbook.plot.curves import distribution, likelihood
from bayesbook.plot.drawing import LIKELIHOOD, POSTERIOR, PRIOR
from bayesbook.plot.graphs import network
from bayesbook.plot.samples import band, histogram, pairs
from bayesbook.plot.steps import history, trace
from bayesbook.plot.tables import joint
from bayesbook.plot.updates import update

__all__ = [
    "LIKELIHOOD",
    "POSTERIOR",
    "PRIOR",
    "band",
    "distribution",
    "histogram",
    "history",
    "joint",
    "likelihood",
    "network",
    "pairs",
    "trace",
    "update",
]
