"""Aha's table, and IB2 against a NumPy loop. Run: python -m benchmarks.instance_based"""

import numpy as np

import milcourse as mc
from benchmarks.measure import describe_machine, median_seconds
from milcourse.experiments import aha_table


def numpy_ib2(X: np.ndarray, y: np.ndarray) -> list[int]:
    """A loop over the examples, vectorized over the stored ones, with no temporary arrays."""
    lows, highs = np.minimum.accumulate(X), np.maximum.accumulate(X)
    stored, gaps, kept = np.empty_like(X), np.empty_like(X), [0]
    stored[0] = X[0]
    for i in range(1, len(X)):
        gap = np.subtract(stored[: len(kept)], X[i], out=gaps[: len(kept)])
        gap /= highs[i] - lows[i]
        if y[kept[np.einsum("ij,ij->i", gap, gap).argmin()]] != y[i]:
            stored[len(kept)] = X[i]
            kept.append(i)
    return kept


def main() -> None:
    print(describe_machine())
    (table,) = median_seconds(lambda: aha_table(progress=False), rounds=3)
    print(f"Aha's table, 50 splits: {table:.1f} s")

    data = mc.datasets.make_waveform(20_000, random_state=0)
    np.testing.assert_array_equal(mc.IB2().fit(data.X, data.y).kept_, numpy_ib2(data.X, data.y))
    ours, loop = median_seconds(
        lambda: mc.IB2().fit(data.X, data.y), lambda: numpy_ib2(data.X, data.y), rounds=3
    )
    print(f"IB2, 20,000 Waveform rows: {ours:.2f} s, NumPy loop {loop:.2f} s: {loop / ours:.1f}×")


if __name__ == "__main__":
    main()
