"""read_bags against pandas.read_csv, up to ten times Musk2. Run: python -m benchmarks.reading"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import milcourse as mc
from benchmarks.measure import describe_machine, median_seconds, peak_megabytes, print_table


def write_copies(path: Path, copies: int, divisor: int) -> None:
    """Musk2 several times over. Its features are whole numbers, unless they are divided."""
    musk = mc.datasets.load_musk2()
    sizes = [len(bag) for bag in musk.bags] * copies
    table = pd.DataFrame(np.vstack(musk.bags * copies) / divisor, columns=musk.feature_names)
    table.insert(0, "label", np.repeat(np.tile(musk.y, copies), sizes))
    table.insert(0, "bag", np.repeat(np.arange(len(sizes)), sizes))
    table.to_csv(path, index=False, float_format="%.6g")


def measure(path: Path, copies: int, divisor: int) -> str:
    write_copies(path, copies, divisor)
    read = partial(mc.datasets.read_bags, path)
    ours, theirs = median_seconds(read, partial(pd.read_csv, path))
    return f"{1e3 * ours:.0f} ms ({ours / theirs:.2f}×), {peak_megabytes(read):.0f} MB"


def main() -> None:
    print(describe_machine())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bags.csv")
        print_table(
            ["Time (against `read_csv`), peak", "Musk2", "3 × Musk2", "10 × Musk2"],
            [
                [kind, *(measure(path, copies, divisor) for copies in (1, 3, 10))]
                for kind, divisor in (("Whole numbers", 1), ("Decimals", 7))
            ],
        )


if __name__ == "__main__":
    main()
