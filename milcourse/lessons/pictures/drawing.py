"""Lesson 11's pictures, with their heat."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from milcourse.bags import Floats
from milcourse.lessons.pictures.composing import CENTERS, HEIGHT, STRIDE, WIDTH
from milcourse.plots.marks import RING_KEY, rings
from milcourse.plots.style import BLUE, GREEN, INK, ORANGE, PURPLE

# Digits' ink runs up to 1, and the box's pen is beyond that.
_INKS = LinearSegmentedColormap.from_list("inks", [(0, "white"), (2 / 3, INK), (1, PURPLE)])
HEAT = LinearSegmentedColormap.from_list(
    "heat", [(0, (BLUE, 0.8)), (0.5, (BLUE, 0)), (0.5, (ORANGE, 0)), (1, (ORANGE, 0.85))]
)
_FIRST, _LAST = CENTERS[0] - STRIDE / 2, CENTERS[-1] + STRIDE / 2
HOT: dict[str, Any] = {"color": ORANGE, "marker": "s", "alpha": 0.7, "markersize": 10}
COLD = {**HOT, "color": BLUE}
WITNESS = {**RING_KEY, "color": GREEN}


def frame(ax: Axes, title: str = "") -> None:
    """Axes for one picture, with y downwards."""
    ax.set(xlim=(0, WIDTH), ylim=(HEIGHT, 0), aspect="equal", xticks=[], yticks=[], title=title)
    ax.spines[:].set(visible=True, color="lightgray")


def draw_scene(ax: Axes, picture: Floats) -> None:
    extent = 0, WIDTH, HEIGHT, 0
    ax.imshow(picture, cmap=_INKS, vmin=0, vmax=1.5, extent=extent, interpolation="nearest")


def draw_heat(ax: Axes, scores: Floats, middle: float, reach: float, size: float = 20) -> None:
    """Orange above ``middle`` and blue below, fully so at ``reach`` from it; ring the witness."""
    ax.imshow(
        scores.reshape(len(np.unique(CENTERS[:, 1])), -1),
        cmap=HEAT,
        vmin=middle - reach,
        vmax=middle + reach,
        extent=(_FIRST[0], _LAST[0], _LAST[1], _FIRST[1]),
        interpolation="nearest",
    )
    rings(ax, CENTERS[scores.round(9).argmax()], GREEN, size)


def draw_glow(ax: Axes, scores: Floats, lowest: float, highest: float, size: float = 20) -> None:
    """`draw_heat` with no blue: clear up to ``lowest``."""
    raised = np.maximum(scores, lowest + 1e-6 * (scores - scores.min()))
    draw_heat(ax, raised, lowest, highest - lowest, size)
