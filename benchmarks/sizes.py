"""Every estimator on shapes that it was not tuned to, each at two sizes ten times apart.

Run: python -m benchmarks.sizes [METHOD ...] [--seconds 30]
"""

import multiprocessing
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click
import numpy as np
import psutil
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

import milcourse as mc
from benchmarks.measure import describe_machine, peak_gigabytes, print_table, use_all_cores
from milcourse._progress import hushed
from milcourse.course.warm_up import compile_kernels
from milcourse.multi.size import suits

Data = tuple[Any, Any]


def bags_of(
    n_bags: int, size: int, width: int, seed: int, share: float = 0.5, ink: float = 1
) -> Data:
    """Noise, of which ``ink`` is not 0. In a positive bag, a tenth of the rows are moved."""
    rng, y = np.random.RandomState(seed), np.arange(n_bags) < share * n_bags
    bags = rng.normal(size=(n_bags, size, width))
    if ink < 1:
        bags = np.abs(bags) * (rng.uniform(size=bags.shape) < ink)
    bags[y, : 1 + size // 10, :3] += 2.5
    return list(bags), y.astype(int)


def rows_of(n_rows: int, width: int, seed: int, **options: float) -> Data:
    bags, y = bags_of(n_rows, 1, width, seed, **options)
    order = np.random.RandomState(seed).permutation(n_rows)
    return np.vstack(bags)[order], y[order]


# Each takes a scale, 1 or 10, and a seed.
BAG_SHAPES: dict[str, Callable[[int, int], Data]] = {
    "2,000 bags of 4 × 9": lambda scale, seed: bags_of(2000 * scale, 4, 9, seed),
    "500 of 10 × 20, 2% positive": lambda scale, seed: bags_of(500 * scale, 10, 20, seed, 0.02),
    "60 of 10 × 2,000, 98% zeros": lambda scale, seed: bags_of(
        60 * scale, 10, 2000, seed, ink=0.02
    ),
    "20 of 1,000 × 32": lambda scale, seed: bags_of(20, 1000 * scale, 32, seed),
}
ROW_SHAPES: dict[str, Callable[[int, int], Data]] = {
    "2,000 rows of 9": lambda scale, seed: rows_of(2000 * scale, 9, seed),
    "2,000 of 20, 2% positive": lambda scale, seed: rows_of(2000 * scale, 20, seed, share=0.02),
    "300 of 2,000, 98% zeros": lambda scale, seed: rows_of(300 * scale, 2000, seed, ink=0.02),
}
ON_BAGS: dict[str, Callable[[], Any]] = {
    "BagEnsemble": partial(mc.BagEnsemble, random_state=0),
    "PooledClassifier": mc.PooledClassifier,
    "BagForest": partial(mc.BagForest, random_state=0),
    "MISVM": mc.MISVM,
    "AttentionMIL": partial(mc.AttentionMIL, random_state=0),
    "BagKNN": mc.BagKNN,
    "BayesianKNN": mc.BayesianKNN,
    "CitationKNN": mc.CitationKNN,
    "MILD(bag)": partial(mc.MILD, "bag"),
    "MILD(instance)": mc.MILD,
    "MILDCoTraining": mc.MILDCoTraining,
    "MILES": mc.MILES,
    "SetKernelSVM": mc.SetKernelSVM,
    "MISVM(instance)": partial(mc.MISVM, "instance"),
    "DiverseDensity": partial(mc.DiverseDensity, random_state=0),
    "BagScaler": mc.BagScaler,
    "BagPooler": mc.BagPooler,
    "BagEmbedding": partial(mc.BagEmbedding, random_state=0),
}
ON_ROWS: dict[str, Callable[[], Any]] = {
    "IB1": mc.IB1,
    "IB2": mc.IB2,
    "IB3": partial(mc.IB3, random_state=0),
    "VotingSubclassifiers": partial(mc.VotingSubclassifiers, random_state=0),
    "KNeighborsClassifier": partial(KNeighborsClassifier, 1),
    "LocallyWeightedRegressor": mc.LocallyWeightedRegressor,
    "KNeighborsRegressor": KNeighborsRegressor,
}


def measure(model: Any, shape: Callable[[int, int], Data], scale: int, reply: Any) -> None:
    """Seconds to fit, to predict and to score instances; ms for one; and the GB that it added."""
    use_all_cores()
    (X, y), (new, _) = shape(scale, 0), shape(scale, 1)
    if isinstance(X, list) and not suits(model, len(X), sum(map(len, X))):
        reply.send("–")
        return
    answer = getattr(model, "predict", None) or model.transform
    steps = [lambda: model.fit(X, y), lambda: answer(new), lambda: answer(new[:1])]
    steps += [lambda: model.instance_scores(new)] * hasattr(model, "instance_scores")
    times, before = [], psutil.Process().memory_info().rss / 1e9
    for step in steps:
        start = time.perf_counter()
        with hushed(), warnings.catch_warnings(action="ignore"):
            step()
        times.append(time.perf_counter() - start)
    fit, predict, one, *scores = times
    seconds = " / ".join(
        f"{own:.2f}" if own < 1 else f"{own:.1f}" for own in (fit, predict, *scores)
    )
    reply.send(f"{seconds}; {1e3 * one:.0f} ms; {max(peak_gigabytes() - before, 0):.1f} GB")


def rows(methods: dict[str, Any], shapes: dict[str, Any], seconds: float) -> Iterator[list[str]]:
    """Each case has a process of its own, so that it can be stopped and has its own peak."""
    context = multiprocessing.get_context("fork")
    for name, make in methods.items():
        for scale in 1, 10:
            cells = [name, "as named"] if scale == 1 else ["", "× 10"]
            for shape in shapes.values():
                ours, theirs = context.Pipe()
                arguments = make(), shape, scale, theirs
                (child := context.Process(target=measure, args=arguments)).start()
                cells.append(ours.recv() if ours.poll(seconds) else f"over {seconds:g} s")
                child.kill()
                child.join()
            yield cells


@click.command()
@click.argument("names", nargs=-1)
@click.option("--seconds", default=60.0, show_default=True, help="Stop a case after this time.")
def main(names: tuple[str, ...], seconds: float) -> None:
    compile_kernels()
    print(describe_machine())
    for methods, shapes in (ON_BAGS, BAG_SHAPES), (ON_ROWS, ROW_SHAPES):
        if chosen := {name: make for name, make in methods.items() if name in (names or methods)}:
            print_table(["Method", "Size", *shapes], rows(chosen, shapes, seconds))


if __name__ == "__main__":
    main()
