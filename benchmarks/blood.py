"""Platelets, from picture labels alone. Run: python -m benchmarks.blood FOLDER

FOLDER has pictures of the BCCD data set in images/; labels.csv, with each file's name and whether
it has a platelet; and boxes.csv, with the file, left, top, right and bottom of each platelet. The
boxes only judge the witnesses.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import get_scorer
from sklearn.model_selection import RepeatedStratifiedKFold, train_test_split
from sklearn.pipeline import make_pipeline

import milcourse as mc
from benchmarks.measure import print_table
from milcourse.bags import Floats, Indices, Mask

NEAR_PIXELS = 15
FINDERS = {
    "Ensemble": mc.BagEnsemble(random_state=0),
    "MILD, bag level": mc.MILD("bag"),
    "MI-SVM": mc.MISVM(),
    "Attention": mc.AttentionMIL(random_state=0),
}
OTHERS = {
    "Mean pooling": mc.PooledClassifier(),
    "Forest": mc.BagForest(random_state=0),
    "Set kernel": mc.SetKernelSVM(),
    "Citation-KNN": mc.CitationKNN(),
    "MILES": mc.MILES(),
    "MILD, instance level": mc.MILD(),
}
N_FOLDS, N_SHUFFLES = 5, 3


class Blood:
    def __init__(self, folder: Path) -> None:
        self.data = data = mc.datasets.read_image_bags(
            folder / "images", folder / "labels.csv", patch=60, progress=False
        )
        boxes = pd.read_csv(folder / "boxes.csv")
        self.on_platelet: list[Mask] = []
        for file, centers in zip(data.files, data.positions, strict=True):
            own = boxes[boxes["file"] == file.name].iloc[:, 1:].to_numpy()
            gaps = centers[:, None] - np.clip(centers[:, None], own[:, :2], own[:, 2:])
            self.on_platelet.append((np.linalg.norm(gaps, axis=2) <= NEAR_PIXELS).any(axis=1))

    def trial(self, method: Any, train: Indices, test: Indices) -> list[float]:
        """The AUC, the balanced accuracy, and the share of witnesses that are on a platelet."""
        bags, y = self.data.bags, self.data.y
        model = make_pipeline(mc.BagScaler(), clone(method))
        model.fit([bags[at] for at in train], y[train])
        new, positive = [bags[at] for at in test], test[y[test] == 1]
        rows = mc.witnesses(model, [bags[at] for at in positive])
        hits = [self.on_platelet[at][row] for at, row in zip(positive, rows, strict=True)]
        scorers = map(get_scorer, ["roc_auc", "balanced_accuracy"])
        return [*(scorer(model, new, y[test]) for scorer in scorers), np.mean(hits)]


def summary(found: Floats) -> list[str]:
    """From a row for each fold: the means, with the lowest and highest in brackets."""
    return [f"{own.mean():.2f} ({own.min():.2f} to {own.max():.2f})" for own in found.T]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    blood = Blood(parser.parse_args().folder)
    y, heads = blood.data.y, ["AUC", "Balanced accuracy", "Predicted witnesses on a platelet"]
    splitter = RepeatedStratifiedKFold(n_splits=N_FOLDS, n_repeats=N_SHUFFLES, random_state=0)
    folds = list(splitter.split(y, y))
    print_table(
        [f"{N_SHUFFLES} × {N_FOLDS} folds", *heads],
        (
            [name, *summary(np.array([blood.trial(method, *fold) for fold in folds]))]
            for name, method in FINDERS.items()
        ),
    )
    halves = train_test_split(np.arange(len(y)), test_size=0.5, stratify=y, random_state=0)
    print_table(
        ["Trained on one half, tested on the other", *heads],
        (
            [name, *(f"{value:.2f}" for value in blood.trial(method, *halves))]
            for name, method in OTHERS.items()
        ),
    )


if __name__ == "__main__":
    main()
