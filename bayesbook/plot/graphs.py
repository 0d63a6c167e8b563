"""A network as boxes and arrows."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import FancyArrowPatch

from bayesbook import Network
from bayesbook.plot.drawing import (
    Span,
)


def network(network: Network, *, observed: Iterable[str] = (), ax: Axes | None = None) -> Axes:
    """The graph, with parents above their children and the `observed` nodes shaded.

    >>> from bayesbook import Network, plot
    >>> wet = {True: {True: 0.9, False: 0.1}, False: {True: 0.3, False: 0.7}}
    >>> garden = Network().add("rain", {True: 0.2, False: 0.8}).add("wet", wet, ["rain"])
    >>> ax = plot.network(garden, observed=["wet"])
    """
    parents = network.parents
    shaded = [observed] if isinstance(observed, str) else list(observed)
    for name in shaded:
        if name not in parents:
            raise ValueError(f"observed has {name!r}, but the nodes are {list(parents)}.")
    places = _layers(parents)

    ax = ax or plt.gca()
    boxes = {}
    for name, (x, y) in places.items():
        fill = to_rgba("C0", 0.3) if name in shaded else "none"
        box = {"boxstyle": "round,pad=0.45", "facecolor": fill, "edgecolor": "black"}
        boxes[name] = ax.text(x, y, name, ha="center", va="center", bbox=box).get_bbox_patch()
    for child in parents:
        for parent in parents[child]:
            others = [place for name, place in places.items() if name not in (parent, child)]
            arrow = FancyArrowPatch(
                places[parent],
                places[child],
                patchA=boxes[parent],
                patchB=boxes[child],
                connectionstyle=f"arc3,rad={_bend(places[parent], places[child], others)}",
                arrowstyle="-|>",
                mutation_scale=14,
                color="black",
                # A box takes its size when its text is drawn, so arrows must be drawn after it.
                zorder=4,
                in_layout=False,
            )
            ax.add_artist(arrow)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    return ax


def _layers(parents: Mapping[str, Sequence[str]]) -> dict[str, Span]:
    """A place in the unit square for each node, one layer below its lowest parent."""
    depth: dict[str, int] = {}
    for node in parents:
        depth[node] = 1 + max((depth[parent] for parent in parents[node]), default=-1)
    count = 1 + max(depth.values(), default=0)

    # An arrow that skips a layer takes a place in it, which keeps the nodes out of its way.
    layers: list[dict[Hashable, list[Hashable]]] = [{} for _ in range(count)]
    for node in parents:
        layers[depth[node]][node] = []
    for node in parents:
        for parent in parents[node]:
            skipped = [(parent, node, level) for level in range(depth[parent] + 1, depth[node])]
            route: list[Hashable] = [parent, *skipped, node]
            for level, (above, below) in enumerate(pairwise(route), depth[parent] + 1):
                layers[level].setdefault(below, []).append(above)

    x: dict[Hashable, float] = {}
    for layer in layers:
        pull = {item: sum(x[a] for a in above) / (len(above) or 1) for item, above in layer.items()}
        for rank, item in enumerate(sorted(pull, key=pull.__getitem__)):
            x[item] = (rank + 0.5) / len(layer)
    return {node: (x[node], 1 - (depth[node] + 0.5) / count) for node in parents}


def _bend(start: Span, end: Span, others: Sequence[Span]) -> float:
    """The gentlest curvature that takes an arrow clear of the other nodes, or the nearest to it."""
    # In inches, on a figure of the book's size, with room for a long name in each box.
    size, box = np.array([5, 3.1]), np.array([0.7, 0.22])
    a, b = size * start, size * end
    nodes = np.reshape(others, (-1, 1, 2)) * size
    t = np.linspace(0, 1, 40)[:, np.newaxis]

    def clearance(bend: float) -> float:
        control = (a + b) / 2 + bend * np.array([b[1] - a[1], a[0] - b[0]])
        arc = (1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b
        return float((abs(arc - nodes) / box).max(axis=2).min(initial=1))

    return max([0, 0.2, -0.2, 0.4, -0.4, 0.7, -0.7], key=clearance)
