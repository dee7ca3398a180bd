"""Lesson 10's figures."""

from collections.abc import Mapping, Sequence

import numpy as np

from milcourse.lessons.rivals.whole_method import fit_svm, rounds
from milcourse.lessons.rivals.worlds import N_SLIDES, clinic, witness_bags
from milcourse.plots.bags import draw_bag
from milcourse.plots.charts import draw_bars
from milcourse.plots.marks import RING_KEY, labeled_points, note, plane, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.results import Trials, study_figure
from milcourse.plots.style import BLUE, CLASSES, DASHED, GRAY, INK, NEGATIVE, ORANGE, POSITIVE
from milcourse.teaching import on_a_line

_BAGS = np.array([[[1, 5], [2, 2], [6, 5]], [[5, 1], [8, 4], [8, 1]]], dtype=float)


def pooling_figure() -> Picture:
    """Two tiny bags, their means, and the corners that their minima and maxima give."""
    means = _BAGS.mean(axis=1)
    picture = Picture(f"the means are {means.tolist()}", height=2.9)
    panels = picture.panels(2, sharey=True)
    for ax, title in zip(panels, ("The mean", "The minima and maxima"), strict=True):
        plane(ax, (0, 9), (0, 6), title)
        ax.label_outer()
    for bag, mean, style in zip(_BAGS, means, (POSITIVE, NEGATIVE), strict=True):
        (left, bottom), (right, top) = corners = bag.min(axis=0), bag.max(axis=0)
        draw_bag(panels[0], bag, style)
        points(panels[1], bag, style)
        box = [left, right, right, left, left], [bottom, bottom, top, top, bottom]
        panels[1].plot(*box, ":", color=style["color"])
        for ax, places in zip(panels, ([mean], corners), strict=True):
            rings(ax, places, size=12)
            for x, y in places:
                note(ax, (x, y), f"({x:g}, {y:g})", (0, -13 if y < 3 else 13))
    entries = {"a positive bag": POSITIVE, "a negative bag": NEGATIVE, "what is kept": RING_KEY}
    return picture.add_legend(entries)


def one_shape_figure(scores: Mapping[str, Mapping[str, Sequence[float]]]) -> Picture:
    """Each name's mean accuracy and its range, with a panel for each data set."""
    picture = Picture(height=2.0)
    panels = picture.panels(len(scores), sharey=True)
    for ax, (title, named) in zip(panels, scores.items(), strict=True):
        values = 100 * np.array(list(named.values()))
        means = dict(zip(named, values.mean(axis=1), strict=True))
        draw_bars(ax, means, colors=[GRAY, ORANGE, BLUE])
        ax.hlines(np.arange(3) + 0.38, values.min(axis=1), values.max(axis=1), INK, linewidth=2)
        ax.set_title(title)
        picture.describe("; ".join(f"{title}, {name}: {mean:.0f}%" for name, mean in means.items()))
    return picture


def blur_figure() -> Picture:
    """The mean image of a bag of 32 digits, as its 3s grow rare, beside negative bags' means."""
    counts = 32, 16, 8, 4, 2, 1
    picture = Picture(f"mean images with {counts} witnesses, ever less like a 3", height=2.5)
    panels = picture.panels(len(counts), 2)
    for at, count in enumerate(counts):
        negative, positive = witness_bags(count, 32, at, n_train=2, n_test=2)[0]
        panels[at].set_title(f"{count} of 32")
        for ax, bag in zip(panels[at :: len(counts)], (positive, negative), strict=True):
            ax.imshow(bag.mean(axis=0).reshape(8, 8), cmap="gray_r", vmin=0, vmax=16)
            ax.set(xticks=[], yticks=[])
            ax.spines[:].set_visible(False)
    panels[0].set_ylabel("positive", color=ORANGE)
    panels[len(counts)].set_ylabel("negative", color=BLUE)
    return picture


def kernel_figure() -> Picture:
    """The three tables of similarities behind the set kernel of {0, 2} and {1}, with gamma = 1."""
    bags = {"A": np.array([0, 2]), "B": np.array([1])}
    picture = Picture(height=2.0)
    for ax, (rows, columns) in zip(picture.panels(3), map(tuple, ["AB", "AA", "BB"]), strict=True):
        table = np.exp(-(np.subtract.outer(bags[rows], bags[columns]) ** 2.0))
        ax.imshow(table, cmap="Blues", vmin=0, vmax=2)
        for (row, column), value in np.ndenumerate(table):
            note(ax, (column, row), f"{value:.2f}", fontsize=12)
        ax.set_xticks(range(table.shape[1]), bags[columns])
        ax.set_yticks(range(len(table)), bags[rows])
        ax.set(xlim=(-0.5, 1.5), xlabel=f"instance of {columns}")
        ax.set(ylim=(1.5, -0.5), ylabel=f"instance of {rows}")
        ax.spines[:].set_visible(False)
        ax.set_title(f"k({rows}, {columns}) = {table.mean():.2f}", fontsize=11)
        picture.describe(ax.get_title(), ", ")
    return picture


def rounds_figure() -> Picture:
    """MI-SVM's stand-ins and scores on four bags on a line, round by round."""
    bags = on_a_line([0.5, 5], [6, 9], [2.5, 5.5], [0, 8.7], [1, 2, 9.5])
    y, line = np.array([1, 1, 1, 0, 0]), np.linspace(-0.5, 10, 200)
    steps = rounds(bags, y)
    facts = " then ".join(str(step.ravel().round(1).tolist()) for step in steps)
    picture = Picture(f"the stand-ins are {facts}", height=3.1)
    panels = picture.panels(len(steps), 2, sharex=True, sharey="row")
    for at, stand_ins in enumerate(steps):
        above, below = panels[at], panels[at + len(steps)]
        for row, (bag, label) in enumerate(zip(bags, y, strict=True)):
            above.axhline(row, color="lightgray", linewidth=0.8, zorder=0)
            points(above, np.column_stack([bag, [row] * len(bag)]), CLASSES[label])
        rings(above, np.column_stack([stand_ins, range(len(stand_ins))]))
        above.set(ylim=(4.6, -0.9), yticks=range(len(bags)))
        above.set_title(f"After round {at}" if at else "The start: each bag's mean")
        svm = fit_svm(stand_ins, np.vstack(bags[3:]))
        below.plot(line, svm.decision_function(line[:, None]), color=INK)
        below.axhline(0, **DASHED)
        below.set_xlabel("feature")
    panels[0].set_ylabel("bag")
    panels[len(steps)].set_ylabel("the SVM's score")
    entries = {"in a positive bag": POSITIVE, "in a negative bag": NEGATIVE, "stand-in": RING_KEY}
    return picture.add_legend(entries)


def rates_figure(study: Mapping[int, Trials]) -> Picture:
    """Accuracy against the number of witnesses. It also prints the figures."""
    return study_figure(study, "witnesses", "witnesses among 32 images", 2.9)


def clinic_figure() -> Picture:
    """The mean of each slide of a few patients, in the first two features."""
    slides, y, patients = clinic(0)
    shown = patients < 10
    means = np.mean(slides, axis=1)[shown, :2]
    picture = Picture("each patient's slides lie close together, whatever their label", height=3.1)
    ax = picture.panel()
    for own, label in zip(means.reshape(-1, N_SLIDES, 2), y[shown][::N_SLIDES], strict=True):
        draw_bag(ax, own, CLASSES[label], margin=0.08, size=0)
    labeled_points(ax, means, y[shown], 6)
    ax.set_title("Ten of the patients, in two of the ten features")
    ax.set(xlabel="mean of feature 1", ylabel="mean of feature 2")
    patient = {"color": GRAY, "marker": "s", "alpha": 0.3, "markersize": 12}
    picture.add_legend(
        {"slide called ill": POSITIVE, "slide called healthy": NEGATIVE, "one patient": patient},
    )
    return picture
