"""Decision maps: the plane, shaded by the class that a rule predicts."""

from collections.abc import Callable

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike
from scipy.ndimage import uniform_filter

from milcourse.bags import Floats
from milcourse.plots.marks import Limits
from milcourse.plots.style import CLASSES

# See-through, because a widget paints its regions over whatever its backdrop holds.
_OPACITY = 0.2


def draw_regions(
    ax: Axes,
    predict: Callable[[Floats], ArrayLike],
    x_limits: Limits,
    y_limits: Limits,
    resolution: int = 100,
) -> None:
    """Shade each class's region in a pale version of its colour.

    ``predict`` maps an (n, 2) array to n classes, numbered from 0. It is called once, on a grid of
    ``resolution`` × ``resolution`` points: row by row from the bottom left, edges included.
    """
    across, up = np.meshgrid(np.linspace(*x_limits, resolution), np.linspace(*y_limits, resolution))
    grid = np.column_stack([across.ravel(), up.ravel()])
    classes = np.asarray(predict(grid), dtype=int).reshape(across.shape)
    for label in np.unique(classes):
        inside = (classes == label).astype(float)
        # A blur softens the grid's staircase. At under half the weight, no point changes side.
        inside = 0.51 * inside + 0.49 * uniform_filter(inside, 3)
        # Axes.contourf spends several times as long on its colour map as on this outline.
        outlines = contour_generator(across, up, inside, fill_type="OuterCode").filled(0.5, 1.5)
        region = Path.make_compound_path(*map(Path, *outlines))
        color = CLASSES[label]["color"]
        patch = PathPatch(region, facecolor=color, linewidth=0, alpha=_OPACITY, zorder=0)
        ax.add_artist(patch).set_in_layout(False)
