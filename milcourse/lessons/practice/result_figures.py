"""Lesson 07's figures of results.

Diverse Density's accuracy can differ between processors. So it is drawn, but left out of the
descriptions, which nbval compares.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from milcourse.datasets import make_toy_bags
from milcourse.experiments.scores import BASELINE, Comparison, Estimate
from milcourse.multi.mild import MILD
from milcourse.plots.charts import draw_curves
from milcourse.plots.marks import circle, legend, note, plane, points
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, DASHED, GRAY, INK, POSITIVE, PURPLE

_UNSTEADY = "Diverse Density"
_BLANK = {"color": "white", "pad": 0}

# Folds of one data set, or each method's accuracy on several independent sets.
_Trials = Comparison | list[dict[str, float]]


def _draw_estimates(
    picture: Picture, by_data: Mapping[str, Mapping[str, Estimate]], xlabel: str, sign: str = ""
) -> list[Axes]:
    """A panel for each data set, and a row for each method, with bars of one standard error."""
    names = list(dict.fromkeys(name for estimates in by_data.values() for name in estimates))
    panels, facts = picture.panels(len(by_data), sharex=True, sharey=True), []
    for ax, (title, estimates) in zip(panels, by_data.items(), strict=True):
        for name, estimate in estimates.items():
            (mean, error), row = 100 * np.array(estimate), names.index(name)
            ax.errorbar(mean, row, xerr=error, color=BLUE, marker="o", markersize=5, capsize=2)
            value = f"{mean:{sign}.1f}".replace("-", "−")
            note(ax, (mean, row), value, (0, 8.5), fontsize=8, bbox=_BLANK)
            if name != _UNSTEADY:
                facts.append(f"{title}, {name}: {mean:{sign}.1f} ± {error:.1f}")
        for row in (row for row, name in enumerate(names) if name not in estimates):
            across = ax.get_yaxis_transform()
            note(ax, (0.6, row), "not run here", xycoords=across, color=GRAY, bbox=_BLANK)
        ax.set(xlabel=xlabel, ylim=(len(names) - 0.5, -0.8))
        ax.set_yticks(range(len(names)), names)
        ax.grid(axis="y", alpha=0.3)
        ax.set_title(title, fontsize=10)
    picture.description = "\n".join(facts)
    return panels


def _methods(result: Comparison) -> list[str]:
    return [name for name in result.scores if name != BASELINE]


def contest_figure(results: Mapping[str, Comparison]) -> Picture:
    """Every method's accuracy on each data set, beside the baseline."""
    picture = Picture(height=3.9)
    estimates = {data: {name: r[name] for name in _methods(r)} for data, r in results.items()}
    panels = _draw_estimates(picture, estimates, "accuracy (%)")
    for ax, result in zip(panels, results.values(), strict=True):
        ax.axvline(100 * result[BASELINE].mean, **DASHED)
        ax.set_xlim(45, 101)
    bars = {"color": BLUE, "marker": "o", "linestyle": "-"}
    legend(picture, {"mean ± one standard error": bars, "always guess the larger class": DASHED})
    return picture


def differences_figure(results: Mapping[str, Comparison], reference: str) -> Picture:
    """Every other method's paired difference from ``reference``."""
    picture = Picture(height=3.6)
    gaps = {
        data: {name: r.difference(name, reference) for name in _methods(r) if name != reference}
        for data, r in results.items()
    }
    for ax in _draw_estimates(picture, gaps, "difference (points)", "+"):
        ax.axvline(0, **DASHED, alpha=0.4)
    bars = {"color": BLUE, "marker": "o", "linestyle": "-"}
    legend(picture, {"mean ± one standard error": bars, reference: {**DASHED, "alpha": 0.4}})
    return picture


def _summary(trials: _Trials) -> pd.DataFrame:
    if isinstance(trials, Comparison):
        return 100 * trials.table.drop(BASELINE)
    scores = 100 * pd.DataFrame(trials)
    return pd.DataFrame({"mean": scores.mean(), "standard_error": scores.sem()})


def _draw_trials(ax: Axes, x: ArrayLike, trials: Iterable[_Trials]) -> tuple[dict[str, Any], str]:
    """Curves with bands of one standard error. Returns their styles, and their steady values."""
    tables = [_summary(each) for each in trials]
    means, errors = (
        {name: [table.at[name, column] for table in tables] for name in tables[0].index}
        for column in ("mean", "standard_error")
    )
    styles = draw_curves(ax, x, means, errors)
    ax.axhline(50, **DASHED)
    ax.set(xticks=x, ylim=(42, 101))
    facts = [
        f"{name} {' '.join(f'{value:.2f}' for value in values)}"
        for name, values in means.items()
        if name != _UNSTEADY
    ]
    return {**styles, "guessing": DASHED}, "; ".join(facts)


def noise_figure(studies: Mapping[str, Mapping[float, _Trials]]) -> Picture:
    """Accuracy against the share of flipped training labels, with a panel for each study."""
    picture, lines = Picture(height=3.1), []
    panels = picture.panels(len(studies), sharey=True)
    for ax, (title, study) in zip(panels, studies.items(), strict=True):
        styles, facts = _draw_trials(ax, [100 * level for level in study], study.values())
        ax.set_xlabel("labels flipped (%)")
        ax.set_title(title, fontsize=10)
        lines.append(f"{title}: {facts}")
    panels[0].set_ylabel("accuracy (%)")
    legend(picture, styles)
    picture.description = "\n".join(lines)
    return picture


def irrelevant_figure(study: Mapping[int, _Trials]) -> Picture:
    """Accuracy against the number of irrelevant features."""
    picture = Picture(height=2.8)
    ax = picture.panel()
    styles, picture.description = _draw_trials(ax, list(study), study.values())
    ax.set(xlabel="irrelevant features", ylabel="accuracy (%)")
    legend(picture, styles)
    return picture


def noisy_prototypes_figure() -> Picture:
    """MILD's prototypes on one set of toy bags, as more of its labels are flipped."""
    rng, center, radius = np.random.RandomState(0), (0.7, 0.3), 0.05
    data = make_toy_bags(40, radius=radius, center=center, random_state=rng)
    order, decoy = rng.permutation(40), {"color": PURPLE, "marker": "X"}
    picture, facts = Picture(height=2.9), []
    for ax, n_flips in zip(picture.panels(3, sharey=True), (0, 4, 12), strict=True):
        model = MILD("bag").fit(data.bags, data.y ^ np.isin(np.arange(40), order[:n_flips]))
        is_true = np.array(data.instance_labels)[model.prototype_bags_, model.prototype_rows_]
        plane(ax, title=f"{n_flips} of 40 labels flipped")
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        ax.label_outer()
        circle(ax, center, radius, INK, linestyle="--", zorder=4)
        points(ax, model.prototypes_[is_true], POSITIVE, 6)
        points(ax, model.prototypes_[~is_true], decoy, 8)
        facts.append(f"{n_flips} flips: {np.sum(~is_true)} of {len(is_true)} prototypes are decoys")
    entries = {"prototype, a true positive": POSITIVE, "prototype, a decoy": decoy}
    legend(picture, {**entries, "the disc of true positives": DASHED})
    picture.description = "; ".join(facts)
    return picture
