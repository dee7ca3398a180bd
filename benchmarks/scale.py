"""Time and memory on ten times Musk2. Run: python -m benchmarks.scale"""

import time
from functools import partial

import numpy as np

import milcourse as mc
from benchmarks.measure import (
    in_a_new_process,
    median_seconds,
    peak_gigabytes,
    peak_megabytes,
    print_table,
)
from milcourse.bags import Floats, Indices

MODELS = {
    "MILD, bag level": mc.MILD("bag"),
    "MILD, instance level": mc.MILD("instance"),
    "MILD, instance level, `threshold=0`": mc.MILD("instance", threshold=0),
    "MI-SVM": mc.MISVM(),
    "Forest": mc.BagForest(random_state=0),
    "Citation-KNN": mc.CitationKNN(),
}


def musk2_times(copies: int) -> tuple[list[Floats], Indices]:
    """Jittered copies, so that no two instances are equal."""
    musk, rng = mc.datasets.load_musk2(), np.random.RandomState(0)
    bags = mc.BagScaler().fit_transform(musk.bags) * copies
    return [bag + rng.normal(0, 0.02, bag.shape) for bag in bags], np.tile(musk.y, copies)


def fit_and_predict(name: str) -> list[str]:
    """Runs in a process of its own, so that the peak counts everything, the SVM's memory too."""
    bags, y = musk2_times(10)
    start = time.perf_counter()
    model = MODELS[name].fit(bags, y)
    fitted = time.perf_counter()
    model.predict(bags)
    seconds = fitted - start, time.perf_counter() - fitted
    return [name, *(f"{value:.1f}" for value in seconds), f"{peak_gigabytes():.2f}"]


def models() -> None:
    rows = [in_a_new_process(fit_and_predict, name) for name in MODELS]
    print_table(["On ten times Musk2", "Fit, s", "Predict, s", "Whole process, GB"], rows)


def matrices() -> None:
    rows = []
    for kind in "minimal", "maximal", "average":
        row = [kind.title()]
        for copies in 1, 10:
            work = partial(mc.bag_distances, musk2_times(copies)[0], kind=kind)
            row.append(f"{median_seconds(work, rounds=1)[0]:.2f} s, {peak_megabytes(work):.0f} MB")
        rows.append(row)
    print_table(["Matrix", "Musk2 (9 MB)", "Ten times Musk2 (88 MB, 100 times the pairs)"], rows)


def comparison() -> None:
    musk, start = mc.datasets.load_musk2(), time.perf_counter()
    mc.experiments.compare(musk.bags, musk.y, progress=False)
    print(f"`compare` with no options takes {time.perf_counter() - start:.0f} s on Musk2.")


def main() -> None:
    for part in models, matrices, comparison:
        part()


if __name__ == "__main__":
    main()
