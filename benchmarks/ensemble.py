"""The ensemble against its members, and its time. Run: python -m benchmarks.ensemble FOLDER

FOLDER is as for benchmarks.classic.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import gmean
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import RidgeClassifierCV
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import milcourse as mc
from benchmarks.classic import read_set
from benchmarks.measure import describe_machine, print_table
from milcourse.experiments import compare

METHODS = {
    "Ensemble": mc.BagEnsemble(),
    "Forest": mc.BagForest(),
    "Embedding": make_pipeline(
        mc.BagEmbedding(), StandardScaler(), RidgeClassifierCV(np.logspace(1, 5, 5))
    ),
    "MI-SVM": mc.MISVM(threshold=0),
    "Pooling": mc.PooledClassifier(threshold=0),
}
SHUFFLED = StratifiedKFold(5, shuffle=True, random_state=0)


def sets(folder: Path) -> Iterator[tuple[str, Any, Any, Any]]:
    """Five folds of each. Of the ten published ones, fold k is joined to fold k + 5."""
    for path in sorted(folder.glob("*.jld")):
        bags, y, splits = read_set(path, 1)
        tests = [np.r_[splits[k][1], splits[k + 5][1]] for k in range(5)]
        yield path.stem, bags, y, [(np.setdiff1d(np.arange(len(y)), test), test) for test in tests]
    for path in sorted(folder.glob("*.arff")):
        yield path.stem, *read_set(path, 1)[:2], SHUFFLED
    musk = mc.datasets.load_musk2()
    yield "Musk2", musk.bags, musk.y, SHUFFLED


def seconds(model: Any, X: Any, y: Any) -> float:
    start = time.perf_counter()
    model.fit(X, y)
    return time.perf_counter() - start


def against_trees(bags: Any, y: Any) -> float:
    """The time of a fit, over that of extra trees on all the instances. Both use every core."""
    rows, labels = np.vstack(bags), np.repeat(y, [len(bag) for bag in bags])
    contenders = (mc.BagEnsemble(), bags, y), (ExtraTreesClassifier(100, n_jobs=-1), rows, labels)
    ours, trees = np.min([[seconds(*own) for own in contenders] for _ in range(2)], axis=0)
    return ours / trees


def measure(bags: Any, y: Any, cv: Any) -> list[float]:
    result = compare(bags, y, METHODS, cv=cv, scoring="roc_auc", n_jobs=-1, progress=False)
    own = result.predictions.query("method == 'Ensemble'")
    aucs = [100 * result[name].mean for name in METHODS]
    return [*aucs, own.score.mean() - own.label.mean(), against_trees(bags, y)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    print(describe_machine())
    found = {name: measure(*rest) for name, *rest in sets(parser.parse_args().folder)}
    table = np.array(list(found.values()))
    found["Mean"] = [*table[:, :-1].mean(axis=0), gmean(table[:, -1])]
    digits = mc.datasets.make_digit_bags(80, 20, random_state=0)
    found["Digit bags"] = measure(digits.bags, digits.y, SHUFFLED)
    print_table(
        ["AUC", *METHODS, "Mean probability − share", "Time against trees"],
        (
            [name, *(f"{auc:.1f}" for auc in aucs), f"{bias:+.3f}", f"{ratio:.1f}×"]
            for name, (*aucs, bias, ratio) in found.items()
        ),
    )
    sizes = (mc.datasets.make_toy_bags(n, random_state=0) for n in (1500, 15000))
    few, many = (seconds(mc.BagEnsemble(), data.bags, data.y) for data in sizes)
    print(f"\n1,500 toy bags take {few:.1f} s, and 15,000 take {many / few:.1f} times as long.")


if __name__ == "__main__":
    main()
