"""Bag distances and the sweep, against their peers. Run: python -m benchmarks.distances"""

from collections.abc import Callable
from functools import partial
from unittest import mock

import numpy as np

import milcourse as mc
from benchmarks import peers
from benchmarks.measure import describe_machine, median_seconds, peak_megabytes, print_table
from milcourse.kernels import pairwise

Work = Callable[[], object]


def race(name: str, ours: Work, rivals: dict[str, Work]) -> list[str]:
    """A table row that holds our time against the fastest rival's."""
    our_time, *their_times = median_seconds(ours, *rivals.values())
    their_time, rival = min(zip(their_times, rivals, strict=True))
    memory = f"{peak_megabytes(ours):.0f} / {peak_megabytes(rivals[rival]):.0f}"
    times = [f"{1e3 * seconds:.1f}" for seconds in (our_time, their_time)]
    return [name, times[0], rival, times[1], f"{their_time / our_time:.2f}×", memory]


def same_answer(name: str, ours: Work, rival: str, theirs: Work) -> list[str]:
    np.testing.assert_allclose(ours(), theirs(), atol=1e-5)
    return race(name, ours, {rival: theirs})


def tiles_alone(bags: peers.Bags) -> object:
    with mock.patch(
        "milcourse.distances.bag_matrix", partial(pairwise.bag_matrix, shortcuts=False)
    ):
        return mc.bag_distances(bags)


def main() -> None:
    musk, rng = mc.datasets.load_musk2(), np.random.RandomState(0)
    bags = mc.BagScaler().fit_transform(musk.bags)
    instances, positive = np.vstack(bags), musk.y == 1
    to_bags = mc.instance_bag_distances(instances, bags)
    small = [rng.uniform(size=(rng.randint(10, 31), 40)) for _ in range(550)]
    hard_cases = {
        "Minimal, 3,000 bags of 2 × 40": list(rng.uniform(size=(3000, 2, 40))),
        "Minimal, two features": [bag[:, :2].copy() for bag in bags],
        "Minimal, two clusters 1e8 apart": [bag + 1e8 * (at % 2) for at, bag in enumerate(bags)],
    }

    def of_kind(name: str, bags: peers.Bags, kind: str) -> list[str]:
        ours = partial(mc.bag_distances, bags, kind=kind, rank=2)
        if kind == "maximal":
            return same_answer(name, ours, "`hausdorff`", partial(peers.pairwise_hausdorff, bags))
        return same_answer(
            name, ours, "scikit-learn", partial(peers.chunked_bag_distances, bags, kind)
        )

    rows = [
        of_kind(kind.title(), bags, kind) for kind in ("minimal", "maximal", "ranked", "average")
    ]
    ours = partial(mc.instance_bag_distances, instances, bags)
    theirs = partial(peers.chunked_instance_distances, bags)
    rows.append(same_answer("Instance to bag", ours, "scikit-learn", theirs))
    rows.append(of_kind("Minimal, 550 bags of about 20 × 40", small, "minimal"))
    for name, case in hard_cases.items():
        rivals = {
            "scikit-learn": partial(peers.chunked_bag_distances, case),
            "the exact tiles alone": partial(tiles_alone, case),
        }
        rows.append(race(name, partial(mc.bag_distances, case), rivals))
    for numbers in instances, instances.astype(np.float32):
        limit = {f"`syrk` alone, {numbers.dtype}": peers.syrk(numbers)}
        rows.append(race("Minimal", partial(mc.bag_distances, bags), limit))
    rivals = {"`argsort` + `cumsum`": partial(peers.argsort_sweep, to_bags, positive)}
    rows.append(race("Threshold sweep", partial(mc.threshold_sweep, to_bags, positive), rivals))

    print(describe_machine())
    print_table(["Work", "ms", "Peer", "Peer's ms", "Speed", "Peak MB, ours / peer's"], rows)


if __name__ == "__main__":
    main()
