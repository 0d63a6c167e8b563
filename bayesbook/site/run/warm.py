"""Importing this draws a figure, so that a worker's copies start with Matplotlib's fonts loaded."""

from pathlib import Path

import matplotlib.pyplot as plt

import bayesbook.plot  # noqa: F401
from bayesbook.site.run.figures import capture, draw

with capture(Path(__file__), expected=True) as figures:
    plt.plot([0, 1], label="a")
    plt.legend()
    plt.show()
    draw(figures[0], str)
