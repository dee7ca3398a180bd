"""Lesson 08's figures of exact accuracy."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from milcourse.bags import Indices
from milcourse.lessons.average_case.world import all_points, exact, hamming, simulated
from milcourse.plots.marks import note, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, FIRST, GRAY, INK, NEGATIVE, POSITIVE, SECOND
from milcourse.theory import finite_space_accuracy

TARGET = 90
SOLID: dict[str, Any] = {"color": FIRST["color"], "linestyle": "-", "linewidth": 2}
DASHED: dict[str, Any] = {"color": SECOND["color"], "linestyle": "--", "linewidth": 2}
DOTTED: dict[str, Any] = {"color": GRAY, "linestyle": ":", "linewidth": 1.5}
_BY_K = {1: SOLID, 5: DASHED}
_K_LEGEND = {f"{k}-NN": style for k, style in _BY_K.items()}


def size_axis(ax: Axes, ticks: Sequence[int]) -> None:
    """Label a learning curve's axes. Training size has a logarithmic scale."""
    ax.set(xscale="log", xlabel="training examples N", ylabel="accuracy (%)")
    ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.minorticks_off()


def sizes_between(least: int, most: int, n: int = 40) -> Indices:
    """About ``n`` training sizes, evenly spread on a logarithmic scale."""
    return np.unique(np.geomspace(least, most, n).round().astype(int))


def agreement_figure() -> Picture:
    """Exact learning curves, and simulated points, with 10% of all three noises."""
    noises = {"class_noise": 0.1, "relevant_noise": 0.1, "irrelevant_noise": 0.1}
    picture, covered = Picture(height=3.0), []
    ax, sizes, tried = picture.panel(), sizes_between(5, 320), [5, 10, 20, 40, 80, 160, 320]
    for (k, line), marker in zip(_BY_K.items(), (FIRST, SECOND), strict=True):
        ax.plot(sizes, exact(sizes, k, 3, **noises), **line)
        runs = np.array([simulated(200, n, k, **noises) for n in tried])
        mean, margin = runs.mean(axis=1), 2 * runs.std(axis=1, ddof=1) / np.sqrt(runs.shape[1])
        ax.errorbar(tried, mean, margin, linestyle="none", markersize=4.5, capsize=4, **marker)
        # Where k = N every run scores 50%, so a bar has no length, and rounding would decide.
        covered.extend(np.abs(mean - exact(tried, k, 3, **noises)) <= margin + 1e-9)
    picture.description = f"{sum(covered)} of {len(covered)} error bars cover the exact value"
    size_axis(ax, tried)
    entries = {"1-NN, exact": SOLID, "1-NN, simulated": FIRST}
    return picture.add_legend({**entries, "5-NN, exact": DASHED, "5-NN, simulated": SECOND})


def noises_figure() -> Picture:
    """Each noise by itself, with 40 examples of 2-of-3/3."""
    picture, levels, ends = Picture(height=2.7), np.linspace(0, 0.5, 11), []
    panels = picture.panels(3, sharey=True)
    for ax, kind in zip(panels, ("class", "relevant", "irrelevant"), strict=True):
        table = np.array([exact(40, list(_BY_K), 3, **{f"{kind}_noise": at}) for at in levels])
        for curve, line in zip(table.T, _BY_K.values(), strict=True):
            ax.plot(100 * levels, curve, **line)
        ax.set(xlabel=f"{kind} noise (%)", xticks=range(0, 51, 10))
        ends.append(f"{table[4, 0]:.1f}% with 20% {kind} noise")
    panels[0].set(ylabel="accuracy (%)", ylim=(48, 92))
    picture.description = f"1-NN scores {', '.join(ends)}"
    return picture.add_legend(_K_LEGEND)


def k_figure() -> Picture:
    """Accuracy against k, with 100 examples of 2-of-3/3, at four levels of class noise."""
    picture, ks, best = Picture(height=3.3), np.arange(1, 31), []
    ax = picture.panel()
    for noise, style in zip((0, 0.1, 0.2, 0.3), (NEGATIVE, FIRST, SECOND, POSITIVE), strict=True):
        accuracy = exact(100, ks, class_noise=noise)
        best.append(int(ks[accuracy.argmax()]))
        ax.plot(ks, accuracy, markersize=3.5, linewidth=1.2, **style)
        rings(ax, (best[-1], accuracy.max()), size=12)
        note(ax, (ks[-1], accuracy[-1]), f"{noise:.0%} noise", (8, 0), ha="left")
    ax.set(xlim=(0, 35), xticks=[1, 5, 10, 15, 20, 25, 30], xlabel="k", ylabel="accuracy (%)")
    ax.set_title("100 examples. The best k is circled")
    picture.description = f"the best k at 0%, 10%, 20% and 30% class noise: {best}"
    return picture


def price_figure() -> Picture:
    """The examples that 1-NN needs to reach the target, with up to six irrelevant attributes."""
    sizes = np.arange(1, 301)
    needed = [int(sizes[np.argmax(exact(sizes, 1, extra) >= TARGET)]) for extra in range(7)]
    picture = Picture(f"examples needed for {TARGET}%: {needed}", height=2.6)
    ax = picture.panel()
    ax.bar_label(ax.bar(range(7), needed, color=BLUE, width=0.6), padding=2, fontsize=9)
    ax.set(xlabel="irrelevant attributes", ylabel="examples needed", ylim=(0, 300))
    ax.set_title(f"What 1-NN needs to average {TARGET}%")
    return picture


def concepts_figure(concepts: Mapping[str, ArrayLike]) -> Picture:
    """Learning curves for each concept, which gives the labels of ``all_points(6)``."""
    picture, space, results = Picture(height=2.9), all_points(6), []
    panels = picture.panels(len(concepts), sharey=True)
    shown = np.union1d(sizes_between(5, 512), [64])
    for ax, (name, y) in zip(panels, concepts.items(), strict=True):
        for k, line in _BY_K.items():
            accuracy = finite_space_accuracy(shown, k=k, distances=hamming(space, space), concept=y)
            ax.plot(shown, curve := 100 * np.asarray(accuracy), **line)
        results.append(f"{name} {curve[shown == 64][0]:.0f}%")
        ax.axhline(50, **DOTTED)
        size_axis(ax, [8, 64, 512])
        ax.set(ylim=(0, 102), xlim=(5, 600), xlabel="examples N", title=name)
        ax.label_outer()
    picture.description = f"5-NN with 64 examples: {', '.join(results)}"
    return picture.add_legend({**_K_LEGEND, "random guessing": DOTTED})


def congress_figure(
    sizes: Sequence[int],
    *,
    as_given: ArrayLike,
    left_out: ArrayLike,
    measured: ArrayLike,
    baseline: float,
) -> Picture:
    """Two exact learning curves for the Voting data, against accuracies on held-out rows."""
    given, out, seen = (100 * np.asarray(curve) for curve in (as_given, left_out, measured))
    picture = Picture(
        f"with {sizes[-1]} examples: as given {given[-1]:.1f}%, left out {out[-1]:.1f}%, measured "
        f"{seen[-1]:.1f}%; the largest gap between the last two is {abs(out - seen).max():.1f}",
        height=3.1,
    )
    ax, dot = picture.panel(), {"color": INK, "marker": "o"}
    ax.plot(sizes, given, **DASHED)
    ax.plot(sizes, out, **SOLID)
    points(ax, np.column_stack([sizes, seen]), dot)
    size_axis(ax, sizes)
    ax.set_title(f'Always answering "Democrat" scores {baseline:.0%}')
    entries = {"exact, all members": DASHED, "exact, test member left out": SOLID}
    return picture.add_legend({**entries, "measured on other members": dot})
