"""The vote against its rivals, on the same folds."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from milcourse import IB2, IB3, VotingSubclassifiers
from milcourse._progress import progress_bar
from milcourse.bags import Floats, Indices
from milcourse.datasets import make_waveform
from milcourse.plots.marks import points
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, FIRST, GRAY, ORANGE, SECOND, SKY, THIRD

# By data set and then by method: the mean accuracy, and the mean share of the rows kept.
Results = Mapping[str, Mapping[str, Floats]]

_STYLES: dict[str, dict[str, Any]] = {
    "1-NN": {"color": BLUE, "marker": "o"},
    "15-NN": {"color": SKY, "marker": "v"},
    "IB2": SECOND,
    "IB3": FIRST,
    "random groups": {"color": GRAY, "marker": "X"},
    "G₁ alone": THIRD,
    "the vote": {"color": ORANGE, "marker": "^"},
}


def contest(*, progress: bool = True) -> Results:
    """Three repeats of 5-fold cross-validation, with min-max scaling inside each fold."""
    waveform = make_waveform(2000, random_state=0)
    data = {
        "Waveform": (waveform.X, waveform.y),
        "Wine": load_wine(return_X_y=True),
        "Breast cancer": load_breast_cancer(return_X_y=True),
    }
    contests = progress_bar(data.items(), "Data sets", shown=progress)
    return {name: _cross_validated(*rows) for name, rows in contests}


def _cross_validated(unscaled: Floats, y: Indices) -> dict[str, Floats]:
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=0)
    scores = []
    for seed, (train, test) in enumerate(folds.split(unscaled, y)):
        X = MinMaxScaler().fit(unscaled[train]).transform(unscaled)
        train = np.random.RandomState(seed).permutation(train)  # IB2 and IB3 need a random order
        rivals = _fitted(X[train], y[train], seed)
        scores.append([(model.score(X[test], y[test]), n / len(train)) for model, n in rivals])
    return dict(zip(_STYLES, np.mean(scores, axis=0), strict=True))


def _fitted(X: Floats, y: Indices, seed: int) -> Iterator[tuple[Any, int]]:
    """Each method in the order of `_STYLES`, with the number of rows that it keeps."""
    for k in 1, 15:
        yield KNeighborsClassifier(k).fit(X, y), len(X)
    rng, by_class = np.random.RandomState(seed), [np.flatnonzero(y == c) for c in np.unique(y)]
    drawn = [np.ravel([rng.choice(rows, 2, replace=False) for rows in by_class]) for _ in range(3)]
    vote = VotingSubclassifiers(random_state=seed).fit(X, y)
    for model in (
        IB2().fit(X, y),
        IB3(random_state=seed).fit(X, y),
        VotingSubclassifiers(groups=drawn).fit(X, y),
        VotingSubclassifiers(groups=[vote.groups_[0]] * 3).fit(X, y),
        vote,
    ):
        yield model, len(model.kept_)


def contest_figure(results: Results) -> Picture:
    """Accuracy against storage, with a panel for each data set."""
    votes = ", ".join(f"{row['the vote'][0]:.1%} on {name}" for name, row in results.items())
    picture = Picture(f"accuracy against rows kept; the vote scores {votes}", height=3.2)
    panels = picture.panels(len(results))
    for ax, (name, row) in zip(panels, results.items(), strict=True):
        for method, (accuracy, kept) in row.items():
            points(ax, (100 * kept, 100 * accuracy), _STYLES[method], 9)
        ax.set(xscale="log", xlim=(0.2, 180), xlabel="rows kept (%)")
        ax.set_xticks([1, 10, 100], ["1", "10", "100"])
        ax.minorticks_off()
        ax.margins(y=0.1)
        ax.locator_params(axis="y", integer=True, nbins=6)
        ax.set_title(name)
    panels[0].set_ylabel("accuracy (%)")
    return picture.add_legend(_STYLES, columns=4)
