"""Instance scores at their positions."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from milcourse.bags import Floats
from milcourse.datasets.patch_features import Pixels
from milcourse.datasets.reading.pixels import open_picture
from milcourse.plots.style import INK, YELLOW

_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
# Low scores are clear, so that the picture shows through them.
_GLOW = LinearSegmentedColormap.from_list(
    "glow", [(0, to_rgba(YELLOW, 0)), (0.3, to_rgba(YELLOW, 0.45)), (1, to_rgba("red", 0.7))]
)
_MOST_PIXELS = 2500  # along a side; Matplotlib needs gigabytes for a whole photograph
_BACKGROUND = 0.9  # the share of a picture that is left clear


def heat_map(
    scores: ArrayLike,
    positions: ArrayLike,
    picture: "ArrayLike | str | os.PathLike[str] | None" = None,
    *,
    limits: tuple[float, float] | None = None,
    colorbar: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw one bag's scores as squares at their positions, with a ring around the highest.

    Parameters
    ----------
    scores : array-like of shape (n_instances,)
        One bag's, from `milcourse.instance_scores`.
    positions : array-like of shape (n_instances, 2)
        x and y, with y downwards as in a picture: that bag's part of ``data.positions``.
    picture : path or array, optional
        Drawn beneath, with one unit to a pixel. After `read_image_bags`, it is in ``data.files``.
    limits : (float, float), optional
        The scores at the two ends of the colours. By default they are this bag's own, and only the
        best tenth of a picture is coloured. So some square has the top colour even in a negative
        bag. To compare bags, give all the same limits.
    colorbar : bool
        Whether to draw the key to the colours.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = heat_map([0.1, 0.9], [[5, 5], [15, 5]], ax=Figure().subplots())
    >>> ax.collections[0].get_array().tolist()
    [0.1, 0.9]
    """
    values, centers = _checked(scores, positions)
    image: Any = picture
    shape = np.shape(image)
    if isinstance(picture, str | os.PathLike):
        levels, white = open_picture(Path(picture).expanduser())
        step = 1 + max(shape := levels.shape) // _MOST_PIXELS
        image = Pixels(levels[::step, ::step], white).part()
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    squares = PolyCollection(
        list(centers[:, None] + _spacing(centers) * _SQUARE),
        array=values,
        cmap="viridis" if image is None else _GLOW,
        linewidths=0,
        antialiased=False,
    )
    if limits is not None:
        squares.set_clim(*limits)
    elif image is not None and (lowest := np.quantile(values, _BACKGROUND)) < values.max():
        squares.set_clim(lowest, values.max())
    if image is not None:
        height, width = shape[:2]
        ax.imshow(image, cmap="gray", extent=(0, width, height, 0))
    ax.add_collection(squares)
    halo = [withStroke(linewidth=4, foreground="white")]
    ax.plot(*centers[values.argmax()], "o", ms=26, mfc="none", mec=INK, mew=1.5, path_effects=halo)
    ax.set_aspect("equal")
    ax.margins(0)
    ax.yaxis.set_inverted(True)
    if colorbar:
        ax.figure.colorbar(squares, ax=ax, label="score", shrink=0.7)
    return ax


def _checked(scores: Any, positions: Any) -> tuple[Floats, Floats]:
    if positions is None:
        raise ValueError(
            "There are no positions. They come with pictures, or from coords in a file."
        )
    advice = "Pass one bag's scores and positions, such as scores[0] and data.positions[0]."
    try:
        values, centers = np.asarray(scores, dtype=float), np.asarray(positions, dtype=float)
    except ValueError:
        raise ValueError(advice) from None
    if values.ndim != 1 or centers.shape != (len(values), 2) or not len(values):
        raise ValueError(f"The shapes are {values.shape} and {centers.shape}. {advice}")
    if not (np.isfinite(values).all() and np.isfinite(centers).all()):
        raise ValueError("A score or a position is NaN or infinite. Leave that instance out.")
    return values, centers


def _spacing(centers: Floats) -> float:
    """The usual step from a position to the next: on a grid, the stride."""
    distinct = np.unique(centers, axis=0)
    if len(distinct) == 1:
        return 1.0
    return float(np.median(KDTree(distinct).query(distinct, k=2, p=np.inf)[0][:, 1]))
