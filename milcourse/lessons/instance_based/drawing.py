"""What lesson 02's figures and widgets draw in common."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from milcourse.bags import Floats, Indices
from milcourse.plots.marks import labeled_points, note
from milcourse.plots.style import BLUE, GRAY, NEGATIVE, POSITIVE

CLASS_KEY = {"class 0": NEGATIVE, "class 1": POSITIVE}
FAINT: dict[str, Any] = {"alpha": 0.3, "markeredgewidth": 0}
FAINT_KEY = {"marker": "o", "color": BLUE, "markersize": 5, **FAINT}
BAND_KEY = {"marker": "s", "color": GRAY, "alpha": 0.35, "markersize": 10, "markeredgewidth": 0}
_ACCURACY_KEY = {**POSITIVE, "linestyle": "-"}
RECORD_KEY = {"the instance's accuracy": _ACCURACY_KEY, "its class's frequency": BAND_KEY}
# How IB3 judges a record, as confidences.
ACCEPT, DROP = 0.90, 0.75


def numbered_points(ax: Axes, X: Floats, y: Indices, stored: ArrayLike) -> None:
    """Every point with its row number. Those that are not ``stored`` are faint."""
    labeled_points(ax, X, y, 8, **FAINT)
    labeled_points(ax, X[np.asarray(stored, int)], y[np.asarray(stored, int)], 10)
    for row, point in enumerate(X):
        note(ax, point, str(row), (14, -5))


def interval(
    ax: Axes, height: float, limits: ArrayLike, value: float, style: dict[str, Any]
) -> None:
    """A level line between two limits, with a marker at the observed value. All are shares."""
    low, high = 100 * np.asarray(limits)
    ax.plot([low, 100 * value, high], [height] * 3, linewidth=2.5, markevery=[1], **style)


def band(ax: Axes, height: float, limits: ArrayLike, half_width: float = 0.35) -> None:
    """A grey block between the limits of a class's frequency."""
    low, high = 100 * np.asarray(limits)
    corner, size = (low, height - half_width), (high - low, 2 * half_width)
    ax.add_artist(Rectangle(corner, *size, color=GRAY, alpha=0.35, lw=0))
