"""read_bags against pandas.read_csv, up to ten times Musk2. Run: python -m benchmarks.reading"""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import milcourse as mc
from benchmarks.measure import describe_machine, median_seconds


def write_copies(path: Path, copies: int, divisor: int) -> None:
    """Musk2 several times over. Its features are whole numbers, unless they are divided."""
    musk = mc.datasets.load_musk2()
    sizes = [len(bag) for bag in musk.bags] * copies
    table = pd.DataFrame(np.vstack(musk.bags * copies) / divisor, columns=musk.feature_names)
    table.insert(0, "label", np.repeat(np.tile(musk.y, copies), sizes))
    table.insert(0, "bag", np.repeat(np.arange(len(sizes)), sizes))
    table.to_csv(path, index=False, float_format="%.6g")


def peak_megabytes(path: Path) -> float:
    tracemalloc.start()
    mc.datasets.read_bags(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    print(describe_machine())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bags.csv")
        for kind, divisor in ("whole numbers", 1), ("decimals", 7):
            for copies in 1, 3, 10:
                write_copies(path, copies, divisor)
                ours, baseline = median_seconds(
                    partial(mc.datasets.read_bags, path), partial(pd.read_csv, path), rounds=3
                )
                print(
                    f"{copies:2} × Musk2, {kind} ({path.stat().st_size / 1e6:.0f} MB): "
                    f"{ours / baseline:.2f}× the time of read_csv. Per copy: "
                    f"{ours / copies * 1e3:.0f} ms, peak {peak_megabytes(path) / copies:.0f} MB"
                )


if __name__ == "__main__":
    main()
