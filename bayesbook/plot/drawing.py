"""The styles, marks and ticks that the plots share."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from types import MappingProxyType
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.category import UnitData
from matplotlib.colors import to_rgba
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

Style = Mapping[str, Any]
Span = tuple[float, float]
Floats = NDArray[np.float64]

PRIOR: Style = MappingProxyType({"color": "#c26a12", "linestyle": "--"})
LIKELIHOOD: Style = MappingProxyType({"color": "#1f8a5b", "linestyle": "-."})
POSTERIOR: Style = MappingProxyType({"color": "#2166ac", "linestyle": "-"})

SCALED = "likelihood (scaled)"
MOST_TICKS, MOST_STEMS = 12, 60


def is_numeric(values: Iterable[Any]) -> bool:
    return all(isinstance(value, Real) and not isinstance(value, bool) for value in values)


def is_even(ascending: Floats) -> bool:
    """Whether values are evenly spaced, so that a line through them bridges no gap."""
    steps = np.diff(ascending)
    return len(steps) < 2 or bool(steps.max() <= 1.05 * steps.min())


def has_labels(ax: Axes) -> bool:
    """Whether the x axis already has a place for each of some labels."""
    return isinstance(ax.xaxis.units, UnitData)


def text_of(value: Any) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:g}" if abs(value) < 1e5 else f"{value:.12g}"


def draw_curve(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> Any:
    """Draw a line, and return its colour."""
    return ax.plot(x, y, **style)[0].get_color()


def draw_stems(ax: Axes, x: Floats, y: Floats, **style: Any) -> Any:
    """Draw stems as one broken line, so that the legend shows its dashes, and return its colour."""
    xs = np.repeat(x, 3)
    ys = np.column_stack([np.zeros_like(y), y, np.full_like(y, np.nan)]).ravel()
    if np.all(x == x.round()) and ax.get_xscale() == "linear":
        whole_ticks(ax)
    tops: Style = {"marker": "o", "markersize": 4, "markevery": slice(1, None, 3)}
    if len(x) > MOST_STEMS:
        tops = {**tops, "markersize": 2, "linewidth": 0.6}
    return draw_curve(ax, xs, ys, **{**tops, **style})


def places_of(ax: Axes, values: Sequence[Any]) -> Floats:
    """Where each label is on the x axis. One that an earlier plot has drawn keeps its place."""
    names = [text_of(value) for value in values]
    if len(set(names)) < len(names):
        names = list(map(repr, values))
    axis: Any = ax.xaxis
    axis.update_units(names)
    places = np.asarray(axis.convert_units(names))
    # Fixing the ticks would hide the labels of a later plot, so only slant them.
    ticks = ax.get_xticklabels()
    slant = _slant([tick.get_text() for tick in ticks], is_numeric(values))
    for tick in ticks:
        tick.set(**slant)
    return places


def draw_bars(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Pale bars, whose outline carries the colour and the line style."""
    bars = ax.bar(x, y, **{"width": 0.6, "linewidth": 1.3, **style})
    for bar in bars:
        color = bar.get_facecolor()
        bar.set(facecolor=to_rgba(color, 0.3), edgecolor=color)


def whole_ticks(ax: Axes) -> None:
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def name_ticks(ax: Axes, values: Sequence[Any], x: Floats | None = None) -> None:
    names = [text_of(value) for value in values]
    ax.set_xticks(range(len(names)) if x is None else x, names, **_slant(names, is_numeric(values)))


def _slant(names: Sequence[str], numeric: bool) -> Style:
    # Words are slanted well before they touch, since a translation may be twice as wide.
    if len(names) * max(map(len, names), default=0) > (45 if numeric else 25):
        return {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    return {"rotation": 0}


def finish(ax: Axes, ylabel: str, *, from_zero: bool = True) -> Axes:
    if not ax.get_ylabel():
        ax.set_ylabel(ylabel)
    if from_zero:
        # Unlike set_ylim, this leaves the top free to grow when another curve is added.
        for line in ax.lines:
            line.sticky_edges.y[:] = [0]
        ax.update_datalim([(0, 0)], updatex=False)
        ax.autoscale_view()
    if ax.get_legend_handles_labels()[0]:
        ax.legend()
    return ax
