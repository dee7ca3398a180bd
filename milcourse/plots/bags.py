"""Bags, in the plane and as rows of digit images."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull

from milcourse.bags import Floats
from milcourse.distances import instance_bag_distances
from milcourse.plots.marks import points
from milcourse.plots.style import BLUE, GREEN, ORANGE

_TURN = np.linspace(0, 2 * np.pi, 20, endpoint=False)
_UNIT_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def draw_bag(
    ax: Axes, bag: ArrayLike, style: Mapping[str, Any], *, margin: float = 0.3, size: float = 8
) -> None:
    """A bag's instances, on a rounded patch that shows that they belong together."""
    around = (np.asarray(bag)[:, None] + margin * _UNIT_CIRCLE).reshape(-1, 2)
    outline = around[ConvexHull(around).vertices]
    ax.add_artist(Polygon(outline, color=style["color"], alpha=0.14, linewidth=0, zorder=1))
    points(ax, bag, style, size)


def draw_digit_bags(
    ax: Axes, bags: Sequence[ArrayLike], y: ArrayLike, framed: Sequence[int | None] = ()
) -> None:
    """Equal bags of 8 × 8 images, one bag to a row. ``framed`` gives an image to frame in each."""
    images = np.reshape(np.asarray(bags), (len(bags), -1, 8, 8))
    padded = np.pad(images, [(0, 0), (0, 0), (1, 1), (1, 1)])
    ax.imshow(np.vstack([np.hstack(list(row)) for row in padded]), cmap="gray_r", vmin=0, vmax=16)
    labels = np.asarray(y)
    ax.set_yticks(10 * np.arange(len(bags)) + 4.5, np.where(labels, "positive", "negative"))
    for tick, label in zip(ax.get_yticklabels(), labels, strict=True):
        tick.set_color(ORANGE if label else BLUE)
    ax.set_xticks([])
    ax.tick_params(length=0, labelsize=10)
    ax.spines[:].set_visible(False)
    for bag in range(1, len(bags)):
        ax.axhline(10 * bag - 0.5, color="lightgray", linewidth=0.8)
    for bag, row in enumerate(framed):
        if row is not None:
            ax.add_artist(Rectangle((10 * row, 10 * bag), 9, 9, fill=False, color=GREEN, lw=2))


def nearest_in(bag: ArrayLike, instances: ArrayLike) -> tuple[Floats, Floats]:
    """For each instance, the nearest point of ``bag`` and its distance: the arrow to draw."""
    rows = np.asarray(bag, dtype=float)
    distances = instance_bag_distances(instances, rows[:, None])
    return rows[distances.argmin(axis=1)], distances.min(axis=1)
