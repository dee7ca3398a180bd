"""Points, arrows, rings and notes in the plane."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyArrowPatch
from numpy.typing import ArrayLike

from milcourse.plots.style import CLASSES, INK

Limits = tuple[float, float]
Place = tuple[float, float]


def plane(ax: Axes, x: Limits = (0, 1), y: Limits = (0, 1), title: str = "") -> None:
    """Label the axes as two features, at equal scales so that distances look true."""
    ax.set(xlim=x, ylim=y, xlabel="feature 1", ylabel="feature 2", aspect="equal", title=title)


def points(
    ax: Axes, at: ArrayLike, style: Mapping[str, Any], size: float = 8, **options: Any
) -> None:
    """One marker per row of ``at``."""
    xy = np.reshape(at, (-1, 2))
    size *= 1.15 if style.get("marker") == "^" else 1  # a triangle looks smaller than a disc
    defaults = {"markersize": size, "markeredgecolor": "white", "markeredgewidth": 0.6, "zorder": 3}
    look = {"linestyle": "none", **defaults, **style, **options}
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        ax.plot(xy[:, 0], xy[:, 1], **look)
    elif len(xy):  # within fixed limits, as in a widget, this takes half the time
        ax.add_artist(Line2D(xy[:, 0], xy[:, 1], **look))


def labeled_points(ax: Axes, X: ArrayLike, y: ArrayLike, size: float = 7, **options: Any) -> None:
    """Points with the colour and shape of their classes, which are numbered from 0."""
    classes = np.asarray(y, dtype=int)
    for label in np.unique(classes):
        points(ax, np.asarray(X)[classes == label], CLASSES[label], size, **options)


# What `rings` draws, for a legend.
RING_KEY = {"marker": "o", "markerfacecolor": "none", "color": INK, "markersize": 11}


def rings(ax: Axes, at: ArrayLike, color: str = INK, size: float = 15) -> None:
    """Single out some points."""
    hollow = {"markerfacecolor": "none", "markeredgecolor": color, "markeredgewidth": 1.4}
    points(ax, at, {"marker": "o"}, size, **hollow)


def circle(ax: Axes, center: ArrayLike, radius: float, color: str, **options: Any) -> None:
    """A circle in the data's units."""
    x, y = np.asarray(center)
    ax.add_artist(Circle((x, y), radius, **{"color": color, "fill": False, **options}))


def arrow(ax: Axes, start: ArrayLike, end: ArrayLike, color: str = INK, **options: Any) -> None:
    """An arrow that stops just short of the markers at its ends."""
    defaults = {"arrowstyle": "-|>", "mutation_scale": 11, "shrinkA": 4, "shrinkB": 5, "zorder": 2}
    ends = [tuple(np.asarray(point)) for point in (start, end)]
    ax.add_artist(FancyArrowPatch(*ends, color=color, **{**defaults, **options}))


def note(
    ax: Axes, at: ArrayLike, text: str, offset: tuple[float, float] = (0, 0), **options: Any
) -> None:
    """Text centred ``offset`` typographic points from a place in the data. A ``$`` stays one."""
    x, y = np.asarray(at)
    defaults = {"ha": "center", "va": "center", "color": INK, "fontsize": 9, "parse_math": False}
    ax.annotate(text, (x, y), offset, textcoords="offset points", **{**defaults, **options})
