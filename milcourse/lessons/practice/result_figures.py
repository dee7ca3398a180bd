"""Lesson 07's figures of results."""

from collections.abc import Mapping

import numpy as np

from milcourse import MILD
from milcourse.datasets import make_toy_bags
from milcourse.plots.marks import circle, plane, points
from milcourse.plots.picture import Picture
from milcourse.plots.results import Trials, draw_trials
from milcourse.plots.style import DASHED, DECOY, INK, POSITIVE


def noise_figure(studies: Mapping[str, Mapping[float, Trials]]) -> Picture:
    """Accuracy against the share of flipped training labels, with a panel for each study."""
    picture = Picture(height=3.1)
    panels = picture.panels(len(studies), sharey=True)
    for ax, (title, study) in zip(panels, studies.items(), strict=True):
        styles, facts = draw_trials(ax, [100 * level for level in study], study.values())
        ax.set_xlabel("labels flipped (%)")
        ax.set_title(title)
        picture.describe(f"{title}: {facts}", "\n")
    panels[0].set_ylabel("accuracy (%)")
    return picture.add_legend(styles)


def irrelevant_figure(study: Mapping[int, Trials]) -> Picture:
    """Accuracy against the number of irrelevant features."""
    picture = Picture(height=2.8)
    ax = picture.panel()
    styles, picture.description = draw_trials(ax, list(study), study.values())
    ax.set(xlabel="irrelevant features", ylabel="accuracy (%)")
    return picture.add_legend(styles)


def noisy_prototypes_figure() -> Picture:
    """MILD's prototypes on one set of toy bags, as more of its labels are flipped."""
    rng, center, radius = np.random.RandomState(0), (0.7, 0.3), 0.05
    data = make_toy_bags(40, radius=radius, center=center, random_state=rng)
    order = rng.permutation(40)
    picture = Picture(height=2.9)
    for ax, n_flips in zip(picture.panels(3, sharey=True), (0, 4, 12), strict=True):
        noisy = data.y ^ np.isin(np.arange(40), order[:n_flips])
        model = MILD("bag", threshold=0).fit(data.bags, noisy)
        is_true = np.array(data.instance_labels)[model.prototype_bags_, model.prototype_rows_]
        plane(ax, title=f"{n_flips} of 40 labels flipped")
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        ax.label_outer()
        circle(ax, center, radius, INK, linestyle="--", zorder=4)
        points(ax, model.prototypes_[is_true], POSITIVE, 6)
        points(ax, model.prototypes_[~is_true], DECOY, 8)
        picture.describe(
            f"{n_flips} flips: {sum(~is_true)} of {is_true.size} prototypes are decoys"
        )
    entries = {"prototype, a witness": POSITIVE, "prototype, a decoy": DECOY}
    return picture.add_legend({**entries, "where the witnesses lie": DASHED})
