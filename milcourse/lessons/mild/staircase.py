"""Drawing one instance's distances to the bags, and its precision at every threshold."""

import numpy as np
from matplotlib.axes import Axes

from milcourse import precision_staircase
from milcourse.bags import Floats, Indices
from milcourse.plots.marks import labeled_points
from milcourse.plots.picture import Picture
from milcourse.plots.style import GREEN, INK, NEGATIVE, POSITIVE

BAG_STYLES = {"positive bag": POSITIVE, "negative bag": NEGATIVE}


def strip_axes(ax: Axes, farthest: float) -> None:
    """Axes with a row for the positive bags and a row for the negative ones."""
    ax.set(xlim=(-0.03 * farthest, farthest), ylim=(-0.7, 1.7))
    ax.set_yticks([0, 1], ["negative", "positive"])


def staircase_axes(strip: Axes, stairs: Axes, farthest: float) -> None:
    """A strip of bags above a staircase, on one scale."""
    strip_axes(strip, farthest)
    strip.tick_params(labelbottom=False)
    stairs.set(xlim=strip.get_xlim(), ylim=(-0.04, 1.06), yticks=[0, 0.5, 1])
    stairs.set(xlabel="distance d(t, B), and threshold θ", ylabel="precision")
    stairs.grid(axis="y", color="0.9")


def draw_strip(ax: Axes, distances: Floats, y: Indices) -> None:
    """Each bag at its distance."""
    labeled_points(ax, np.column_stack([distances, y]), y, 8)


def draw_staircase(
    strip: Axes, stairs: Axes, distances: Floats, y: Indices, theta: float | None = None
) -> None:
    """The bags, the steps, and the distances within ``theta`` shaded."""
    draw_strip(strip, distances, y)
    precision, threshold = precision_staircase(distances, y)
    end = max(stairs.get_xlim()[1], threshold[-1])
    stairs.step([*threshold, end], [*precision, precision[-1]], where="post", color=INK, lw=1.8)
    if theta is not None:
        for ax in strip, stairs:
            ax.axvspan(0, theta, color=GREEN, alpha=0.15, linewidth=0)
            ax.axvline(theta, color=GREEN)


def case_figure(distances: Floats, y: Indices, theta: float | None = None) -> Picture:
    """The staircase of one small case."""
    picture = Picture("the bags at their distances, above the staircase of precisions", height=3.1)
    strip, stairs = picture.panels(1, 2, height_ratios=(1, 2.2))
    staircase_axes(strip, stairs, distances.max() + 1)
    draw_staircase(strip, stairs, distances, y, theta)
    return picture.add_legend(BAG_STYLES)
