"""Lessons 07 and 10's experiments in full. Run: python -m benchmarks.comparison [PART]

These are accuracies, so the machine's load does not matter. Diverse Density's can differ a little
between processors, because its climb is sensitive to rounding.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import milcourse as mc
from benchmarks.measure import describe_machine, print_table
from milcourse.experiments import PUBLISHED_MUSK, compare, default_estimators, label_noise_study
from milcourse.lessons.rivals import witness_bags

MUSKS = {"Musk1": mc.datasets.load_musk1, "Musk2": mc.datasets.load_musk2}
BAG, INSTANCE, DD = "MILD, bag level", "MILD, instance level", "Diverse Density"
C_VALUES = [1, 10, 100, 1000]
INNER_SPLITS = 3
NOISE_LEVELS = 0, 0.1, 0.2, 0.3
CENTERS = {"off centre": (0.7, 0.3), "at the centre": (0.5, 0.5)}
N_TOY_SETS = 100
OTHER_RIVALS = {
    "Mean pooling, rows standardised": mc.PooledClassifier(
        estimator=make_pipeline(StandardScaler(), SVC(C=10))
    ),
    "Max pooling": mc.PooledClassifier("max"),
    "Set kernel": mc.SetKernelSVM(),
    DD: mc.DiverseDensity(),
    "mi-SVM, `threshold=0`": mc.MISVM("instance", threshold=0),
    "MI-SVM": mc.MISVM(),
    "Attention": mc.AttentionMIL(),
}
by_accuracy = partial(compare, scoring="accuracy")  # as the papers report
WITNESSES, BAG_SIZE, N_WITNESS_SETS = (32, 16, 8, 4, 2, 1), 64, 20


def report(caption: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    print(f"\n{caption}")
    print_table(header, rows)


def percent(estimate: tuple[float, float], sign: str = "") -> str:
    mean, standard_error = estimate
    return f"{100 * mean:{sign}.1f} ± {100 * standard_error:.1f}".replace("-", "−")


def musk(n_repeats: int) -> None:
    """Every method under one protocol, and then the published figures."""
    tuned = {
        f"MILD, {level} level, `threshold=0`, tuned": mc.MILD(level, SVC(), threshold=0)
        for level in ("bag", "instance")
    }
    methods = default_estimators() | OTHER_RIVALS | tuned
    grids = {name: {"estimator__C": C_VALUES} for name in tuned}
    options = {"grids": grids, "inner_splits": INNER_SPLITS, "n_repeats": n_repeats, "n_jobs": -1}
    sets = [load() for load in MUSKS.values()]
    results = [by_accuracy(data.bags, data.y, methods, **options) for data in sets]

    print("\n## All methods on Musk")
    report(
        f"Accuracy (%) ± corrected standard error in {n_repeats} × 10 folds, with min-max scaling "
        "inside them. The defaults were chosen with Musk in view. A tuned MILD chooses its SVM's C "
        f"from {C_VALUES} in {INNER_SPLITS} inner folds.",
        ["Method", *MUSKS],
        ([name, *(percent(r[name]) for r in results)] for name in results[0].scores),
    )
    report(
        f"Each method minus {INSTANCE}, fold by fold, in points.",
        ["Method", *MUSKS],
        (
            [name, *(percent(r.difference(name, INSTANCE), "+") for r in results)]
            for name in methods
            if name != INSTANCE
        ),
    )
    report(
        "The C that tuning chose, and in how many folds.",
        ["Method", *MUSKS],
        ([name, *(tally(r.chosen[name]) for r in results)] for name in tuned),
    )
    report(
        "Published accuracy (%), each under its own protocol.",
        ["Method", *MUSKS, "Protocol", "Source"],
        PUBLISHED_MUSK,
    )


def tally(chosen: list[dict[str, Any]]) -> str:
    counts = Counter(settings["estimator__C"] for settings in chosen)
    return ", ".join(f"{C} in {count}" for C, count in sorted(counts.items()))


def rivals() -> dict[str, Any]:
    """The claim under test is the paper's, so MILD has the paper's threshold."""
    return {
        BAG: mc.MILD("bag", threshold=0),
        INSTANCE: mc.MILD(threshold=0),
        DD: mc.DiverseDensity(random_state=0),
    }


def toy_trial(center: tuple[float, float], level: float, seed: int) -> dict[str, float]:
    """Train on 40 bags with some labels flipped, and test on 200 fresh bags."""
    rng = np.random.RandomState(seed)
    train, test = (mc.datasets.make_toy_bags(n, center=center, random_state=rng) for n in (40, 200))
    labels = train.y.copy()
    labels[rng.permutation(40)[: round(40 * level)]] ^= 1
    return {
        name: model.fit(train.bags, labels).score(test.bags, test.y)
        for name, model in rivals().items()
    }


def noise(n_repeats: int) -> None:
    """MILD against Diverse Density, with some training labels flipped."""
    header = ["Flipped", BAG, INSTANCE, DD, "Bag level − DD", "Instance level − DD"]
    print("\n## Wrong training labels")
    for place, center in CENTERS.items():
        rows = []
        for level in NOISE_LEVELS:
            scores = pd.DataFrame([toy_trial(center, level, seed) for seed in range(N_TOY_SETS)])
            gaps = [scores[name] - scores[DD] for name in (BAG, INSTANCE)]
            rows.append(
                [f"{level:.0%}"]
                + [percent((scores[name].mean(), scores[name].sem())) for name in scores]
                + [percent((gap.mean(), gap.sem()), "+") for gap in gaps]
            )
        caption = (
            f"Toy bags with the concept {place}, {center}. Accuracy (%) ± standard error over "
            f"{N_TOY_SETS} independent sets of 40 training bags and 200 test bags."
        )
        report(caption, header, rows)

    data = mc.datasets.load_musk1()
    study = label_noise_study(
        data.bags, data.y, rivals(), levels=NOISE_LEVELS, scoring="accuracy", n_repeats=n_repeats
    )
    report(
        f"Musk1. Accuracy (%) ± corrected standard error in {n_repeats} × 10 folds, each with its "
        "own flips.",
        header,
        (
            [f"{level:.0%}"]
            + [percent(result[name]) for name in rivals()]
            + [percent(result.difference(name, DD), "+") for name in (BAG, INSTANCE)]
            for level, result in study.items()
        ),
    )


def cotraining(n_repeats: int) -> None:
    """Co-training against the same two views, fitted on the labelled bags alone."""
    methods = {"Labelled alone": mc.MILDCoTraining(n_rounds=0), "Co-training": mc.MILDCoTraining()}
    sets = {
        "Musk1": mc.datasets.load_musk1(),
        "Digit bags": mc.datasets.make_digit_bags(random_state=0),
        "Toy bags": mc.datasets.make_toy_bags(100, random_state=0),
    }
    rows = []
    for name, data in sets.items():
        for n_labeled in 10, 20:
            result = by_accuracy(
                data.bags, data.y, methods, n_labeled=n_labeled, n_repeats=n_repeats
            )
            gain = percent(result.difference("Co-training", "Labelled alone"), "+")
            rows.append([name, n_labeled, *(percent(result[method]) for method in methods), gain])
    print("\n## Co-training")
    report(
        f"Accuracy (%) ± corrected standard error in {n_repeats} × 10 folds. All but a few "
        "training labels are hidden, after splitting. Each synthetic set has 100 bags.",
        ["Data", "Labels kept", *methods, "Gain"],
        rows,
    )


def witness_trial(n_witnesses: int, seed: int) -> dict[str, float]:
    """Train on 60 bags of digits and test on 200, whose images training never saw."""
    methods = {
        "Mean pooling": mc.PooledClassifier(),
        "Set kernel": mc.SetKernelSVM(),
        "MI-SVM": mc.MISVM(),
        INSTANCE: mc.MILD(),
    }
    train, y, test, truth = witness_bags(n_witnesses, BAG_SIZE, seed, n_train=60, n_test=200)
    return {name: model.fit(train, y).score(test, truth) for name, model in methods.items()}


def witnesses(n_repeats: int) -> None:
    """Where pooling stops tying with MILD. The sets are independent, so there are no repeats."""
    rows = []
    for n in WITNESSES:
        trials = (delayed(witness_trial)(n, seed) for seed in range(N_WITNESS_SETS))
        scores = pd.DataFrame(Parallel(-1)(trials))
        gap = scores[INSTANCE] - scores["Mean pooling"]
        rows.append(
            [f"{n} of {BAG_SIZE}"]
            + [percent((scores[name].mean(), scores[name].sem())) for name in scores]
            + [percent((gap.mean(), gap.sem()), "+")]
        )
    print("\n## Rare witnesses")
    report(
        f"Accuracy (%) ± standard error over {N_WITNESS_SETS} sets of digit bags.",
        ["Witnesses", *scores, "MILD − pooling"],
        rows,
    )


PARTS = {"musk": musk, "witnesses": witnesses, "noise": noise, "cotraining": cotraining}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="run this part only")
    parser.add_argument("--repeats", type=int, default=10, help="shuffles of the ten folds")
    arguments = parser.parse_args()
    print(describe_machine())
    for name in [arguments.part] if arguments.part else PARTS:
        PARTS[name](arguments.repeats)


if __name__ == "__main__":
    main()
