"""Lesson 01's figures of accuracy: how to measure it, and what limits it."""

from collections.abc import Mapping

import numpy as np
from matplotlib.patches import Rectangle

from milcourse.lessons.neighbors import two_bells
from milcourse.plots.marks import note
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, DASHED, GRAY, GREEN, INK, PALE, PURPLE
from milcourse.theory.bounds import cover_hart_bounds


def k_figure(accuracies: Mapping[int, float], baseline: float) -> Picture:
    """Leave-one-out accuracy against k, beside always guessing the larger class."""
    facts = ", ".join(f"{k}: {value:.1%}" for k, value in accuracies.items())
    picture = Picture(f"leave-one-out accuracy by k, {facts}; baseline {baseline:.1%}", height=2.7)
    ax = picture.panel()
    ax.plot(list(accuracies), [100 * value for value in accuracies.values()], "o-", color=BLUE)
    for k, value in accuracies.items():
        note(ax, (k, 100 * value), f"{100 * value:.1f}", (11, 9))
    ax.axhline(100 * baseline, **DASHED)
    note(ax, (min(accuracies), 100 * baseline), "always the larger class", (0, 7), ha="left")
    ax.set(xscale="log", xlabel="k (log scale)", ylabel="accuracy (%)", ylim=(58, 100))
    ax.set_xticks(list(accuracies), list(map(str, accuracies)))
    ax.minorticks_off()
    return picture


def folds_figure() -> Picture:
    """Five-fold cross-validation, one round to a row."""
    picture = Picture("five rounds, each testing on one fold and training on four", height=2.1)
    ax = picture.panel()
    for turn, fold in np.ndindex(5, 5):
        color, word, ink = (PURPLE, "test", "white") if fold == turn else (PALE, "train", INK)
        ax.add_artist(Rectangle((fold - 0.48, turn - 0.42), 0.96, 0.84, color=color, linewidth=0))
        note(ax, (fold, turn), word, color=ink, fontsize=10)
    ax.set(xlim=(-0.5, 4.5), ylim=(4.5, -0.5), xlabel="the examples, shuffled and cut into folds")
    ax.set_xticks(range(5), [f"fold {n}" for n in range(1, 6)])
    ax.set_yticks(range(5), [f"round {n}" for n in range(1, 6)])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return picture


def bayes_figure() -> Picture:
    """Two overlapping classes, the Bayes rule and its error."""
    error = two_bells.bayes_error(gap=2, noise=0)
    picture = Picture(f"two bells, 2 apart, with a Bayes error of {error:.1%}", height=2.8)
    ax = picture.panel()
    two_bells.draw_bells(ax, gap=2, noise=0)
    ax.axvline(0, color=INK, linewidth=1)
    note(ax, (0, 0.23), "← answer disc", (-6, 0), ha="right", fontsize=10)
    note(ax, (0, 0.23), "answer triangle →", (6, 0), ha="left", fontsize=10)
    ax.set(xlim=(-4.5, 4.5), ylim=(0, 0.25), xlabel="x", ylabel="density", yticks=[0, 0.1, 0.2])
    overlap = {**two_bells.OVERLAP_STYLE, "marker": "s", "markersize": 10}
    return picture.add_legend({**two_bells.CURVE_STYLES, f"Bayes error: {error:.1%}": overlap})


def irrelevant_figure(errors: Mapping[int, float]) -> Picture:
    """The error of 1-NN on the two bells, against the number of useless features beside x."""
    lower, upper = 100 * np.array(cover_hart_bounds(two_bells.bayes_error(gap=2, noise=0)))
    facts = ", ".join(f"{count}: {value:.0%}" for count, value in errors.items())
    picture = Picture(f"error by number of irrelevant features, {facts}", height=2.8)
    ax = picture.panel()
    ax.axhspan(lower, upper, facecolor=PALE, edgecolor=GRAY)
    note(ax, (len(errors) - 1, (lower + upper) / 2), "between the Cover–Hart bounds", ha="right")
    ax.axhline(50, **DASHED)
    note(ax, (0, 50), "guessing", (0, 7), ha="left")
    ax.plot([100 * value for value in errors.values()], "s-", color=GREEN)
    ax.set_xticks(range(len(errors)), [f"{count:,}" for count in errors])
    ax.set(xlabel="irrelevant features", ylabel="error of 1-NN (%)", ylim=(0, 57))
    return picture
