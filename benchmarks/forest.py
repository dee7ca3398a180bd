"""The forest's fit, beside scikit-learn's trees. Run: python -m benchmarks.forest [FILE.jld ...]"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier

import milcourse as mc
from benchmarks.classic import read_set
from benchmarks.measure import median_seconds, print_table


def main() -> None:
    musk = mc.datasets.load_musk2()
    sets = {"Musk2": (musk.bags, musk.y)}
    sets |= {path.stem: read_set(path, 1)[:2] for path in map(Path, sys.argv[1:])}
    rows = []
    for name, (bags, y) in sets.items():
        instances, labels = np.vstack(bags), np.repeat(y, [len(bag) for bag in bags])
        for n_jobs in 1, 2:
            options = {"n_jobs": n_jobs, "random_state": 0}
            ours, theirs = median_seconds(
                partial(mc.BagForest(100, **options).fit, bags, y),
                partial(ExtraTreesClassifier(100, **options).fit, instances, labels),
                rounds=3,
            )
            rows.append([name, n_jobs, f"{1000 * ours:.0f}", f"{theirs / ours:.1f}×"])
    print_table(["Data", "Threads", "Fit, ms", "Against `ExtraTreesClassifier`"], rows)


if __name__ == "__main__":
    main()
