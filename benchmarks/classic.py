"""The methods on the classic sets of the field. Run: python -m benchmarks.classic FOLDER

FOLDER has .jld files from github.com/komartom/MIDatasets.jl, which hold the published folds. Any
.arff file in it is given shuffled folds of the same number.
"""

import argparse
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold

import milcourse as mc
from benchmarks.measure import print_table
from milcourse.bags import Floats, Indices, Mask
from milcourse.experiments import compare
from milcourse.experiments.folds import Split

METHODS = {
    "Ensemble": mc.BagEnsemble(),
    "Forest": mc.BagForest(),
    "Pooling": mc.PooledClassifier(),
    "Set kernel": mc.SetKernelSVM(),
    "MI-SVM": mc.MISVM(),
    "Attention": mc.AttentionMIL(),
    "MILES": mc.MILES(),
    "MILD, bag": mc.MILD("bag"),
    "MILD, instance": mc.MILD("instance"),
    "Citation-KNN": mc.CitationKNN(),
    "Bayesian-KNN": mc.BayesianKNN(),
    "k-NN": mc.BagKNN(),
    "Diverse Density": mc.DiverseDensity(),
}
N_FOLDS = 10


def read_set(path: Path, n_repeats: int) -> tuple[list[Floats], Indices, list[Split]]:
    if path.suffix == ".arff":
        data = mc.datasets.read_bags(path)
        y = np.unique(data.y, return_inverse=True)[1]
        splitter = RepeatedStratifiedKFold(n_splits=N_FOLDS, n_repeats=n_repeats, random_state=0)
        return data.bags, y, list(splitter.split(y, y))
    with h5py.File(path) as file:
        bags = [file[bag][()].T for bag in file["X"]]
        repeats = [file[repeat] for repeat in file["folds"][:n_repeats]]
        trained = [_bits(file, file[fold][()]) for repeat in repeats for fold in repeat]
        splits = [(np.flatnonzero(mask), np.flatnonzero(~mask)) for mask in trained]
        return bags, _bits(file, file["y"][()]) * 1, splits


def _bits(file: h5py.File, record: Any) -> Mask:
    """Julia's BitArray: 64-bit words, with the lowest bit first."""
    words = np.atleast_1d(file[record["chunks_"]][()])
    return np.unpackbits(words.view(np.uint8), count=record["len_"], bitorder="little") == 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repeats", type=int, default=5, choices=range(1, 6), help="of ten folds")
    parser.add_argument("--methods", nargs="+", default=list(METHODS), choices=METHODS)
    parser.add_argument("--unscaled", action="store_true", help="leave out BagScaler")
    options = parser.parse_args()
    paths = [*sorted(options.folder.glob("*.jld")), *sorted(options.folder.glob("*.arff"))]
    if not paths:
        parser.error(f"{options.folder} has no .jld or .arff file.")
    methods = {name: METHODS[name] for name in options.methods}
    scaler = "passthrough" if options.unscaled else None

    def cells(scores: Floats) -> list[str]:
        return [f"{100 * auc:.1f} / {100 * balanced:.1f}" for auc, balanced in scores]

    def rows() -> Any:
        published = []
        for path in paths:
            bags, y, splits = read_set(path, options.repeats)
            result = compare(bags, y, methods, cv=splits, scaler=scaler, n_jobs=-1, progress=False)
            scores = [result.by(score).scores for score in ("roc_auc", "balanced_accuracy")]
            means = np.transpose([each[list(methods)].mean() for each in scores])
            published += [means] * (path.suffix == ".jld")
            yield [path.stem, *cells(means)]
        if published:
            yield ["Mean on published folds", *cells(np.mean(published, axis=0))]

    print_table(["AUC / balanced accuracy", *methods], rows())


if __name__ == "__main__":
    main()
