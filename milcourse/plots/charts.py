"""Charts of results."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from milcourse.plots.style import BLUE, CLASSES, DASHED


def draw_bars(
    ax: Axes,
    values: Mapping[str, float],
    *,
    xlabel: str = "accuracy (%)",
    baseline: float | None = None,
    colors: str | Sequence[str] = BLUE,
) -> None:
    """Percentages as named bars, with a dashed line for always guessing the larger class."""
    bars = ax.barh(list(values), list(values.values()), color=colors, height=0.6)
    ax.bar_label(bars, fmt="%.1f", padding=-34, color="white", fontweight="bold", fontsize=9)
    ax.set(xlim=(0, 100), xlabel=xlabel)
    ax.yaxis.set_inverted(True)
    if baseline is not None:
        ax.axvline(baseline, **DASHED)


def draw_curves(
    ax: Axes,
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    errors: Mapping[str, ArrayLike] | None = None,
) -> dict[str, dict[str, Any]]:
    """A line for each name, with a band of ± ``errors``. Returns their styles, for `legend`."""
    styles = {name: {**style, "linestyle": "-"} for name, style in zip(curves, cycle(CLASSES))}
    for name, values in curves.items():
        ax.plot(x, values, **styles[name])
        if errors:
            low, high = np.subtract(values, errors[name]), np.add(values, errors[name])
            ax.fill_between(x, low, high, color=styles[name]["color"], alpha=0.15, linewidth=0)
    return styles
