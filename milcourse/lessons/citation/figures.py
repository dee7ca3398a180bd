"""Lesson 04's figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from milcourse import BagKNN, CitationKNN
from milcourse.lessons.citation.counts_widget import CLASS_BARS
from milcourse.lessons.citation.musk import LOADERS, distances_and_labels
from milcourse.plots.bags import draw_bag
from milcourse.plots.charts import draw_curves
from milcourse.plots.marks import arrow, circle, labeled_points, note, plane, points
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, DASHED, GRAY, GREEN, NEGATIVE, POSITIVE, PURPLE, QUERY

_Accuracies = Mapping[tuple[str, str, str], float]


def bet_figure() -> Picture:
    """An unknown molecule, two of whose three neighbours are musks."""
    picture = Picture("a query with two positive neighbours and one negative", height=1.9)
    ax = picture.panel()
    ax.set(xlim=(-4, 4), ylim=(-1.1, 1.1), aspect="equal")
    ax.set_axis_off()
    neighbors = np.array([[-1.5, 0.5], [1.5, 0.7], [1.2, -0.8]])
    labeled_points(ax, neighbors, [1, 1, 0], 16)
    points(ax, (0, 0), QUERY, 22)
    note(ax, (0, 0), "?", (-6, -22), fontsize=14)
    for place, name in zip(neighbors, ("musk", "musk", "not musk"), strict=True):
        arrow(ax, (0, 0), place, GRAY, shrinkA=12, shrinkB=11)
        side = np.sign(place[0])
        note(ax, place, name, (14 * side, 0), ha="left" if side > 0 else "right", fontsize=11)
    return picture


def k_figure() -> Picture:
    """The two kinds of error of k-NN on bags, by k."""
    picture, ks = Picture(height=2.9), range(1, 8)
    panels = picture.panels(2, sharey=True)
    for ax, name in zip(panels, LOADERS, strict=True):
        D, y = distances_and_labels(name)
        wrong = np.array([BagKNN(k, "precomputed").fit(D, y).predict(None) != y for k in ks])
        for label, style in enumerate((NEGATIVE, POSITIVE)):
            errors = wrong[:, y == label].sum(axis=1)
            ax.plot(ks, errors, **style)
            picture.describe(f"{name} {'misses' if label else 'false alarms'} {errors.tolist()}")
        ax.set(xlabel="k", xticks=ks, ylim=(0, 27), title=name)
    panels[0].set_ylabel("molecules misclassified")
    picture.add_legend({"false alarms: non-musks called musks": NEGATIVE, "missed musks": POSITIVE})
    return picture


def decoy_figure() -> Picture:
    """A negative query that is drawn to the negative instances of positive bags."""
    bags = np.array([[[2.6, 3.9], [8.5, 3.2]], [[3.2, 1.7], [8.6, 2.3]], [[0.7, 1.3], [0.8, 4.4]]])
    picture = Picture("two positive bags attract a negative query by their decoys", height=3.0)
    ax, query = picture.panel(), (2.2, 2.7)
    plane(ax, (0, 11), (0.5, 5))
    circle(ax, (8.8, 2.75), 1.1, GRAY, linestyle="--")
    note(ax, (8.8, 4.15), "the witnesses lie here", fontsize=10)
    for bag, style in zip(bags, (POSITIVE, POSITIVE, NEGATIVE), strict=True):
        draw_bag(ax, bag, style, margin=0.25)
        arrow(ax, query, bag[0], shrinkA=8)
    note(ax, bags[0, 0], "decoy", (0, 17), fontsize=10)
    note(ax, bags[1, 0], "decoy", (0, -17), fontsize=10)
    points(ax, query, QUERY, 16)
    picture.add_legend(
        {"in a positive bag": POSITIVE, "in a negative bag": NEGATIVE, "query": QUERY}
    )
    return picture


def citation_figure() -> Picture:
    """The references and the citers of one bag, among six on a line."""
    places = np.array([0, -2, 1, 12, 5, 20])
    model = CitationKNN(2, 2).fit(places.reshape(-1, 1, 1), np.arange(6) % 2)
    references, citers = model.references(None)[0], model.citers(None)[0]
    picture = Picture(f"bag 0 has references {references} and citers {citers}", height=3.3)
    upper, lower = picture.panels(1, 2, sharex=True)
    for bag in references:
        arrow(upper, (0, 0), (places[bag], 0), GREEN, **_arch(0, places[bag]))
    for bag in citers:
        arrow(lower, (places[bag], 0), (0, 0), PURPLE, ls="--", **_arch(places[bag], 0))
    upper.set_title("References, R = 2: the two bags nearest to bag 0", loc="left")
    lower.set_title("Citers, C = 2: the bags that have bag 0 among their two nearest", loc="left")
    for ax in upper, lower:
        ax.set(xlim=(-3, 21), ylim=(-0.75, 1), yticks=[], xticks=sorted(places))
        ax.spines["left"].set_visible(False)
        points(ax, np.column_stack([places[1:], np.zeros(5)]), {"marker": "o", "color": GRAY}, 9)
        points(ax, (0, 0), QUERY, 15)
        for bag, place in enumerate(places):
            note(ax, (place, 0), f"$B_{bag}$", (0, -15), parse_math=True, fontsize=10)
    lower.set_xlabel("position on a line")
    return picture


def _arch(start: float, end: float) -> dict[str, Any]:
    """Straight between adjacent bags, and high over any bag that lies between."""
    bend = 0.8 * np.sign(start - end) if abs(start - end) > 2 else 0
    return {"linewidth": 1.6, "connectionstyle": f"arc3,rad={bend}"}


def voters_figure() -> Picture:
    """How positive the references and the citers of each class are, on Musk1."""
    D, y = distances_and_labels("Musk1")
    model = CitationKNN(4, 4, "precomputed").fit(D, y)
    picture = Picture(height=2.3)
    ax = picture.panel()
    for label, (name, style) in enumerate(CLASS_BARS.items()):
        shares = [
            100 * y[np.concatenate([voters[at] for at in np.flatnonzero(y == label)])].mean()
            for voters in (model.references(None), model.citers(None))
        ]
        bars = ax.barh(np.arange(2) + 0.38 * label - 0.19, shares, 0.38, edgecolor="white", **style)
        ax.bar_label(bars, fmt="%.0f%%", padding=3, fontsize=9)
        picture.describe("{}: references {:.0f}%, citers {:.0f}% positive".format(name, *shares))
    ax.set(xlim=(0, 100), ylim=(1.5, -0.5), xlabel="votes for musk (%), on Musk1 with R = C = 4")
    ax.set_yticks([0, 1], ["references", "citers"], fontsize=10)
    names = "the query is not a musk", "the query is a musk"
    return picture.add_legend(dict(zip(names, CLASS_BARS.values(), strict=True)), patches=True)


def peeking_figure(peeking: _Accuracies, nested: _Accuracies) -> Picture:
    """Accuracies by data set, protocol and method, with settings chosen by peeking and fairly."""
    picture, facts = Picture(height=3.3), []
    styles: dict[str, dict[str, Any]] = {
        "peeking: the best setting on the test bags": {"color": GRAY, "hatch": "//"},
        "nested: chosen on the training bags": {"color": BLUE},
    }
    for ax, name in zip(picture.panels(2, sharey=True), LOADERS, strict=True):
        keys = sorted((key for key in nested if key[0] == name), key=lambda key: key[2])
        for at, (results, style) in enumerate(zip((peeking, nested), styles.values(), strict=True)):
            places, values = np.arange(len(keys)) + 0.4 * at - 0.2, [100 * results[k] for k in keys]
            bars = ax.barh(places, values, 0.4, edgecolor="white", **style)
            ax.bar_label(bars, fmt="%.1f", padding=2, fontsize=9)
        ax.set(xlim=(0, 108), ylim=(len(keys) - 0.5, -0.5), xlabel="accuracy (%)", title=name)
        ax.set_yticks(range(len(keys)), [f"{method}\n{protocol}" for _, protocol, method in keys])
        facts += [f"{' '.join(k)}: {peeking[k]:.1%} peeking, {nested[k]:.1%} nested" for k in keys]
    picture.add_legend(styles, patches=True)
    picture.description = "\n".join(facts)
    return picture


def clutter_figure(sizes: Sequence[int], accuracies: Mapping[str, Sequence[float]]) -> Picture:
    """Each method's accuracy against the size of the bags."""
    percent = {name: 100 * np.asarray(values) for name, values in accuracies.items()}
    facts = [f"{name} {' '.join(f'{v:.0f}' for v in values)}" for name, values in percent.items()]
    picture = Picture(f"accuracy by bag size: {'; '.join(facts)}", height=2.9)
    ax = picture.panel()
    styles = draw_curves(ax, sizes, percent)
    ax.axhline(50, **DASHED)
    ax.set(xlabel="instances in a bag", ylabel="accuracy (%)", xticks=sizes, ylim=(45, 100))
    return picture.add_legend({**styles, "guessing": DASHED})
