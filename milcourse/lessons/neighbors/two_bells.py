"""A problem whose Bayes error is known: two equally common classes, each a bell curve.

The bells have unit width, and their centres are ``gap`` apart. A share ``noise`` of all labels,
for training and for testing, is flipped at random.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.spatial import KDTree
from scipy.special import expit, ndtr

from milcourse.bags import Floats
from milcourse.plots.style import BLUE, GRAY, ORANGE, stroke

LIMITS = -6.5, 6.5
CURVE_STYLES = {"discs": stroke(BLUE, "--"), "triangles": stroke(ORANGE)}
OVERLAP_STYLE: dict[str, Any] = {"color": GRAY, "alpha": 0.45}


def bayes_error(gap: float, noise: float) -> float:
    return noise + (1 - 2 * noise) * float(ndtr(-gap / 2))


def triangle_chance(x: Floats, gap: float, noise: float) -> Floats:
    """The chance that an example at ``x`` is labelled a triangle."""
    return noise + (1 - 2 * noise) * expit(gap * x)


def simulated_error(gap: float, noise: float, n_train: int) -> float:
    """The mean error of 1-NN over many training sets, which are the same on every call."""
    rng = np.random.RandomState(0)
    n_sets = min(100, 10_000 // n_train)
    shape = n_sets, n_train + 8000 // n_sets
    x = rng.normal(size=shape) + gap * (rng.randint(2, size=shape) - 0.5)
    chances = triangle_chance(x, gap, noise)
    errors = []
    for places, chance in zip(x[:, :, None], chances, strict=True):
        _, nearest = KDTree(places[:n_train]).query(places[n_train:])
        # The chance that two labels differ has the same mean as drawing them, and varies far less.
        query, neighbor = chance[n_train:], chance[nearest]
        errors.append(query * (1 - neighbor) + neighbor * (1 - query))
    return float(np.mean(errors))


def draw_bells(ax: Axes, gap: float, noise: float) -> None:
    """Each label's share of the examples at each x. The shaded area is the Bayes error."""
    x = np.linspace(*LIMITS, 131)
    bells = np.exp(-((x - gap / 2) ** 2) / 2) + np.exp(-((x + gap / 2) ** 2) / 2)
    density = bells / (2 * np.sqrt(2 * np.pi))
    triangles = density * triangle_chance(x, gap, noise)
    discs = density - triangles
    ax.fill_between(x, np.minimum(discs, triangles), linewidth=0, **OVERLAP_STYLE)
    for curve, style in zip((discs, triangles), CURVE_STYLES.values(), strict=True):
        ax.plot(x, curve, linewidth=2, **style)
