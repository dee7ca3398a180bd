"""What lower bounds and shared distances save. Run: python -m benchmarks.bounds [FOLDER]

The patches come from pictures of discs that are drawn here, or from the first 40 JPEG files of a
folder, which must be 640 × 480.
"""

import argparse
import contextlib
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from sklearn.model_selection import GridSearchCV

import milcourse as mc
from benchmarks import peers
from benchmarks.measure import describe_machine, median_seconds, print_table
from benchmarks.scale import musk2_times
from milcourse._progress import hushed
from milcourse.bags import Floats

Work = Callable[[], object]
N_PICTURES = 40


def drawn_picture(rng: np.random.RandomState) -> Floats:
    """Blurred discs of two sizes on a pale ground, with a camera's noise."""
    image = Image.new("RGB", (640, 480), (215, 205, 200))
    for radius, count, color in (45, 25, (190, 140, 140)), (14, 3, (140, 120, 190)):
        for x, y in rng.uniform(size=(count, 2)) * image.size:
            shade = tuple((color + rng.normal(0, 8, 3)).astype(int))
            ImageDraw.Draw(image).ellipse([x - radius, y - radius, x + radius, y + radius], shade)
    return np.asarray(image.filter(ImageFilter.GaussianBlur(3))) + rng.normal(0, 5, (480, 640, 3))


def patches(picture: Floats) -> Floats:
    """660 patches of 60 pixels at a stride of 20, each shrunk to 6 × 6 × 3."""
    plain = (picture - np.median(picture, axis=(0, 1))) / 255
    small = plain.reshape(48, 10, 64, 10, 3).mean(axis=(1, 3))
    return np.lib.stride_tricks.sliding_window_view(small, (6, 6, 3))[::2, ::2].reshape(-1, 108)


@contextlib.contextmanager
def every_pair() -> Iterator[None]:
    """No lower bounds, no shared distances, and the SVM's own decisions."""
    names = "kernels.pairwise.LEAST_WORK_FOR_BOUNDS", "distances.LEAST_WORK_FOR_BOUNDS"
    with contextlib.ExitStack() as stack:
        for name in *names, "sharing._LEAST_WORK", "multi.rbf._LEAST_WORK":
            stack.enter_context(mock.patch(f"milcourse.{name}", np.inf))
        yield


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def against_the_product(bags: list[Floats]) -> None:
    rows = np.vstack(bags)
    works = {
        "The product": peers.product(rows),
        "Minimal matrix": partial(mc.bag_distances, bags),
        "Instance to bag": partial(mc.instance_bag_distances, rows, bags),
        "Instance to bag, faiss's flat index": partial(peers.faiss_instance_distances, bags),
    }
    times = median_seconds(*works.values(), rounds=21)
    print_table(
        ["Patches", "ms", "Speed against the product"],
        ([n, f"{1e3 * t:.0f}", f"{times[0] / t:.1f}×"] for n, t in zip(works, times, strict=True)),
    )


def against_every_pair(bags: list[Floats]) -> None:
    musk, y = musk2_times(10)
    labels, noise = np.arange(len(bags)) % 2, np.random.RandomState(0).normal(size=(40, 660, 108))
    methods = mc.BagKNN(), mc.BayesianKNN(), mc.CitationKNN(), mc.MILD("bag")
    contest = partial(
        mc.experiments.compare,
        *(bags, labels, {repr(method): method for method in methods}),
        scaler="passthrough",
        progress=False,
    )

    def search() -> None:
        with mc.shared_distances():
            GridSearchCV(mc.MILD("bag"), {"estimator__C": [1, 10, 100, 1000]}).fit(bags, labels)

    def row(name: str, ours: float, plain: float) -> list[str]:
        return [name, f"{ours:.2f}", f"{plain:.2f}", f"{plain / ours:.2f}×"]

    rows = []
    for name, work in {
        "Citation-KNN's prediction": partial(mc.CitationKNN().fit(musk, y).predict, musk),
        "Instance-level MILD's prediction": partial(mc.MILD().fit(musk, y).predict, musk),
        "A search over four values of `C`": search,
    }.items():
        rows.append(row(name, seconds(work), seconds(every_pair()(work))))
    # Without sharing, every repeat costs the same.
    one_repeat = seconds(every_pair()(partial(contest, n_repeats=1)))
    rows.append(
        row("`compare`, 10 × 10 folds", seconds(partial(contest, n_repeats=10)), 10 * one_repeat)
    )
    work = partial(mc.bag_distances, noise)
    rows.append(row("Minimal matrix of noise", *median_seconds(work, every_pair()(work), rounds=5)))
    print_table(["Work", "s", "Measuring every pair, s", "Speed"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    folder, rng = parser.parse_args().folder, np.random.RandomState(0)
    if folder:
        files = sorted(folder.glob("*.jpg"))[:N_PICTURES]
        bags = [patches(np.asarray(Image.open(path).convert("RGB"))) for path in files]
    else:
        bags = [patches(drawn_picture(rng)) for _ in range(N_PICTURES)]
    print(describe_machine())
    against_the_product(bags)
    with hushed():
        against_every_pair(bags)


if __name__ == "__main__":
    main()
