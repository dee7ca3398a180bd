"""Several labels and a quantity, on bird song. Run: python -m benchmarks.birds FOLDER

FOLDER has the three hja_birdsong files of github.com/macarbonneau/MILSurvey.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import KFold
from sklearn.multiclass import OneVsRestClassifier

import milcourse as mc
from benchmarks.measure import print_table
from milcourse.experiments import compare

N_SPECIES = 13
METHODS = {
    "Ensemble": mc.BagEnsemble(random_state=0),
    "Ensemble, `threshold=0.5`": mc.BagEnsemble(threshold=0.5, random_state=0),
    "Forest": OneVsRestClassifier(mc.BagForest(random_state=0)),
}


class Song:
    def __init__(self, folder: Path) -> None:
        def table(name: str, **options: Any) -> pd.DataFrame:
            path = folder / f"hja_birdsong_{name}.txt"
            return pd.read_csv(path, header=None, skiprows=1, index_col=0, **options)

        self.bags = [own.to_numpy() for _, own in table("features").groupby(level=0)]
        # A syllable's species, from 0. It is negative if nobody labelled it.
        self.species = [
            own[1].to_numpy() - 1 for _, own in table("instance_labels").groupby(level=0)
        ]
        heard = table("bag_labels", names=range(1 + N_SPECIES)).sort_index()
        self.y = np.column_stack([(heard == at + 1).any(axis=1) for at in range(N_SPECIES)])

    def trials(self, model: Any) -> Iterator[list[float]]:
        """The syllables' own labels only judge the model."""
        for train, test in KFold(3, shuffle=True, random_state=0).split(self.y):
            model.fit([self.bags[at] for at in train], self.y[train])
            new, species = (
                [self.bags[at] for at in test],
                np.hstack([self.species[at] for at in test]),
            )
            scores, species = (
                np.vstack(mc.instance_scores(model, new))[species >= 0],
                species[species >= 0],
            )
            yield [
                roc_auc_score(self.y[test], model.predict_proba(new)),
                f1_score(self.y[test], model.predict(new), average="macro"),
                roc_auc_score(np.eye(N_SPECIES)[species], scores),
                np.mean(scores.argmax(axis=1) == species),
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    song = Song(parser.parse_args().folder)
    print_table(
        ["Method", "Recordings' AUC", "Macro F1", "Syllables' AUC", "Species right"],
        (
            [name, *(f"{mean:.3f}" for mean in np.mean(list(song.trials(model)), axis=0))]
            for name, model in METHODS.items()
        ),
    )
    counts = [[np.sum(own == species) for own in song.species] for species in range(3)]
    options = {"scoring": "r2", "cv": 5, "n_jobs": -1, "progress": False}
    means = pd.concat([compare(song.bags, y, **options).table["mean"] for y in counts], axis=1)
    print_table(
        ["R² of a count", "Species 1", "Species 2", "Species 3", "Mean"],
        ([name, *(f"{r2:.2f}" for r2 in [*own, own.mean()])] for name, own in means.iterrows()),
    )


if __name__ == "__main__":
    main()
