"""Lesson 08's figures of single runs, and its diagrams."""

from itertools import product
from typing import Any

import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from milcourse.lessons.average_case import world
from milcourse.lessons.average_case.world import RELEVANT, THRESHOLD, all_points, hamming, m_of_n
from milcourse.plots import style
from milcourse.plots.marks import RING_KEY, circle, labeled_points, note, points, rings
from milcourse.plots.picture import Picture


def students_figure() -> Picture:
    """Twelve training sets, and the accuracy of 1-NN and 5-NN on each."""
    one, five = (world.simulated(12, 40, k, class_noise=0.1) for k in (1, 5))
    picture = Picture(
        f"1-NN wins for {np.sum(one > five)} students, and 5-NN for {np.sum(five > one)}; "
        f"accuracies run from {min(*one, *five):.0f}% to {max(*one, *five):.0f}%",
        height=2.7,
    )
    ax, students = picture.panel(), np.arange(1, 13)
    ax.vlines(students, one, five, color=style.PALE, linewidth=4)
    points(ax, np.column_stack([students, one]), style.FIRST, 10)
    points(ax, np.column_stack([students, five]), style.SECOND, 8)
    ax.set(xticks=students, ylim=(60, 92), xlabel="student", ylabel="accuracy (%)")
    return picture.add_legend({"1-NN": style.FIRST, "5-NN": style.SECOND})


def examples_figure() -> Picture:
    """Four instances of 2-of-3/3, with their distances from the first."""
    X = np.array([[int(bit) for bit in row] for row in ("110000", "100000", "110111", "001011")])
    y, distances = m_of_n(X, THRESHOLD, RELEVANT), hamming(X[:1], X)[0]
    picture = Picture(
        f"four instances with classes {y.tolist()}, at distances {distances.tolist()} from A",
        height=2.0,
    )
    ax = picture.panel()
    ax.set(xlim=(-1.5, 11), ylim=(3.6, -1.4))
    ax.set_axis_off()
    for (row, column), bit in np.ndenumerate(X):
        at = column + 0.3 * (column >= RELEVANT)
        shade = (style.INK if column < RELEVANT else style.GRAY) if bit else "white"
        ax.add_patch(Rectangle((at - 0.42, row - 0.42), 0.84, 0.84, fc=shade, ec=style.GRAY))
        note(ax, (at, row), str(bit), color="white" if bit else style.INK, fontsize=11)
    labeled_points(ax, [(6.6, row) for row in range(len(X))], y, 10)
    for row, name in enumerate("ABCD"):
        note(ax, (-1, row), name, fontsize=11)
        note(ax, (6.9, row), "positive" if y[row] else "negative", ha="left", fontsize=10)
        note(ax, (9.7, row), str(distances[row]), fontsize=11)
    for at, heading in (1, "relevant"), (4.3, "irrelevant"), (7.2, "class"), (9.7, "distance to A"):
        note(ax, (at, -1), heading, fontsize=10, fontweight="bold")
    return picture


def every_training_set_figure() -> Picture:
    """The accuracy of 1-NN on 2-of-2/1, for each of the 512 training sets of three."""
    X = all_points(3)
    y = m_of_n(X, 2, 2)
    sets = map(list, product(range(len(X)), repeat=3))
    accuracies = np.round([100 * world.one_run(X[rows], y[rows], X, y) for rows in sets], 6)
    marks = {"worst case": accuracies.min(), "average case": accuracies.mean(), "limit": 100}
    picture = Picture(", ".join(f"{name} {at:.1f}%" for name, at in marks.items()), height=2.7)
    ax = picture.panel()
    values, counts = np.unique(accuracies, return_counts=True)
    ax.bar(values, counts, width=1.3, color=style.BLUE)
    top = 1.12 * counts.max()
    for name, at in marks.items():
        ax.vlines(at, 0, top, color=style.ORANGE, linestyle="--", linewidth=1.3)
        note(ax, (at, top), f"{name}\n{at:.1f}%", (0, 13))
    ax.set(xlim=(15, 105), ylim=(0, 1.25 * top), xlabel="accuracy (%)", ylabel="training sets")
    return picture


def runs_figure(accuracies: ArrayLike) -> Picture:
    """Each run's accuracy, and the mean so far with two standard errors on either side."""
    runs = 100 * np.asarray(accuracies)
    so_far = np.arange(1, len(runs) + 1)
    mean, margin = np.cumsum(runs) / so_far, 2 * runs.std(ddof=1) / np.sqrt(so_far)
    result = f"{mean[-1]:.1f}% ± {margin[-1]:.1f} after {len(runs)} runs"
    picture = Picture(f"the mean accuracy is {result}", height=2.9)
    ax = picture.panel()
    ax.fill_between(so_far, mean - margin, mean + margin, color=style.PALE_BLUE)
    ax.plot(so_far, runs, ".", color=style.GRAY, markersize=3.5)
    ax.plot(so_far, mean, color=style.BLUE, linewidth=2)
    ax.set(xlabel="runs", ylabel="accuracy (%)", title=result)
    entries: dict[str, dict[str, Any]] = {
        "one run": {"color": style.GRAY, "marker": "."},
        "mean so far": style.stroke(style.BLUE),
        "± 2 standard errors": {"color": style.PALE_BLUE, "linestyle": "-", "linewidth": 8},
    }
    return picture.add_legend(entries)


def shells_figure() -> Picture:
    """The eight points of 2-of-2/1, in columns by their distance from 110."""
    X, x = all_points(3), np.array([1, 1, 0])
    y, distances = m_of_n(X, 2, 2), hamming(x[None], X)[0]
    counts = [(int(y[distances == d].sum()), int(np.sum(distances == d))) for d in range(4)]
    picture = Picture(f"positive and all points in each shell around 110: {counts}", height=2.8)
    ax, places = picture.panel(), np.column_stack([distances, np.zeros(len(X))])
    for d, (positives, total) in enumerate(counts):
        places[distances == d, 1] = np.arange(total) - (total - 1) / 2
        ax.axvspan(d - 0.36, d + 0.36, color=style.PALE, alpha=0.4, linewidth=0)
        note(ax, (d, 2.0), f"size {total}/8\npositive {positives}/{total}", fontsize=10)
    for a, b in np.argwhere(np.triu(hamming(X, X) == 1)):
        ax.plot(*places[[a, b]].T, color=style.GRAY, linewidth=0.6)
    labeled_points(ax, places, y, 12)
    rings(ax, places[distances == 0], size=21)
    for place, point in zip(places, X, strict=True):
        note(ax, place, "".join(map(str, point)), (0, -17))
    ax.set(xlim=(-0.5, 3.5), ylim=(-1.8, 2.6), xticks=range(4), yticks=[])
    ax.set_xlabel("distance d from the test point 110")
    ax.spines["left"].set_visible(False)
    return picture.add_legend({"positive": style.POSITIVE, "negative": style.NEGATIVE})


def voters_figure() -> Picture:
    """Five neighbours: two nearer than a shell, and three picked from the six in it."""
    picture = Picture("k = 5: two voters nearer than the shell, and three of six in it", height=2.7)
    ax = picture.panel()
    ax.set(xlim=(-3.4, 12), ylim=(-3.3, 3.3), aspect="equal")
    ax.set_axis_off()
    radii = np.repeat([1, 2, 3], [2, 6, 7])
    angles = np.radians([60, 200, 0, 50, 115, 170, 235, 300, 20, 70, 130, 185, 220, 270, 320])
    places = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    for radius in 1, 2, 3:
        circle(ax, (0, 0), radius, style.INK if radius == 2 else style.PALE, linewidth=1.2)
    labeled_points(ax, places, [1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0], 9)
    rings(ax, places[[0, 1, 2, 4, 6]])
    points(ax, (0, 0), style.QUERY, 14)
    texts = (
        "Nearer than the shell: a = 2 examples.\nThey all vote.",
        "In the shell: six examples tie.\nk − a = 3 of them vote, picked at random.",
        "Beyond it: nobody votes.",
    )
    for start, height, text in zip(places[[0, 2, 14]], (2.3, 0, -2.3), texts, strict=True):
        ax.plot([start[0], 3.9], [start[1], height], ":", color=style.GRAY, linewidth=1)
        note(ax, (4.1, height), text, ha="left", fontsize=10)
    entries = {
        "test point": style.QUERY,
        "positive": style.POSITIVE,
        "negative": style.NEGATIVE,
        "votes": RING_KEY,
    }
    return picture.add_legend(entries)
