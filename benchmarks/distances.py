"""Musk2's minimal distance matrix, against scikit-learn. Run: python -m benchmarks.distances"""

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

import milcourse as mc
from benchmarks.measure import describe_machine, median_seconds


def chunked_baseline(bags: list[np.ndarray]) -> np.ndarray:
    instances = np.vstack(bags)
    starts = np.cumsum([0] + [len(bag) for bag in bags[:-1]])
    to_bags = [
        np.minimum.reduceat(
            euclidean_distances(instances[at : at + 512], instances), starts, axis=1
        )
        for at in range(0, len(instances), 512)
    ]
    return np.minimum.reduceat(np.vstack(to_bags), starts)


def main() -> None:
    bags = mc.BagScaler().fit_transform(mc.datasets.load_musk2().bags)
    np.testing.assert_allclose(mc.bag_distances(bags), chunked_baseline(bags), atol=1e-6)
    ours, baseline = median_seconds(lambda: mc.bag_distances(bags), lambda: chunked_baseline(bags))
    print(describe_machine())
    print(
        f"milcourse {ours * 1e3:.0f} ms, baseline {baseline * 1e3:.0f} ms: {baseline / ours:.1f}×"
    )


if __name__ == "__main__":
    main()
