"""What a support vector machine does."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.svm import SVC

from milcourse.bags import Floats
from milcourse.datasets import make_toy_bags
from milcourse.lessons.mild.staircase import BAG_STYLES
from milcourse.multi.mild import MILD
from milcourse.plots.marks import RING_KEY, labeled_points, legend, plane, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import GRAY, INK, NEGATIVE, POSITIVE

_LINES = {"boundary": {"color": INK, "linestyle": "-"}, "margin": {"color": GRAY, "linestyle": ":"}}


def _draw_margin(ax: Axes, svm: SVC, line: Floats) -> None:
    scores = svm.decision_function(np.reshape(np.stack(np.meshgrid(line, line), axis=-1), (-1, 2)))
    styles: dict[str, Any] = {"colors": [GRAY, INK, GRAY], "linestyles": [":", "-", ":"]}
    ax.contour(line, line, scores.reshape(len(line), -1), [-1, 0, 1], **styles)


def svm_primer_figure() -> Picture:
    """The widest margin, a softer one, and a curved one."""
    X = np.column_stack(
        [
            [1, 1.5, 2.5, 1, 2.5, 4, 4, 4.5, 5, 3.5, 5.2, 5],
            [1, 3, 1.8, 4.5, 3.2, 0.7, 4, 3, 5, 5.2, 2, 3.8],
        ]
    )
    y = np.repeat([0, 1], 6)
    in_the_middle = (np.hypot(*(X - (3.4, 3.1)).T) < 1.7).astype(int)
    panels = {
        "A high C": (SVC(kernel="linear", C=1000), y),
        "A low C": (SVC(kernel="linear", C=0.15), y),
        "Other labels, and a kernel": (SVC(C=1000), in_the_middle),
    }
    picture = Picture("an SVM with a narrow margin, a wide one and a curved one", height=3.1)
    for ax, (title, (svm, labels)) in zip(picture.panels(3), panels.items(), strict=True):
        plane(ax, (0, 6), (0, 6), title)
        _draw_margin(ax, svm.fit(X, labels), np.linspace(0, 6, 80))
        labeled_points(ax, X, labels, 7)
        rings(ax, svm.support_vectors_)
    legend(
        picture, {"positive": POSITIVE, "negative": NEGATIVE, "support vector": RING_KEY, **_LINES}
    )
    return picture


def svm_figure() -> Picture:
    """Bags as points, by their distances to two prototypes, and an SVM's boundary between them."""
    data = make_toy_bags(40, 10, random_state=0)
    features = MILD("bag", threshold=0).fit(data.bags, data.y).bag_features(data.bags)[:, :2]
    svm = SVC(kernel="linear", C=1000).fit(features, data.y)
    picture = Picture(
        f"an SVM gets {svm.score(features, data.y):.0%} of these bags right", height=3.3
    )
    _draw_margin(ax := picture.panel(), svm, np.linspace(-0.02, 1.1 * features.max(), 80))
    labeled_points(ax, features, data.y)
    ax.set(xlabel="distance to prototype 1", ylabel="distance to prototype 2", aspect="equal")
    legend(picture, {**BAG_STYLES, **_LINES})
    return picture
