"""read_bags against pandas.read_csv, on long and wide tables. Run: python -m benchmarks.reading"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import milcourse as mc
from benchmarks.measure import describe_machine, median_seconds, print_table

FORMS = {"Commas": {}, "Semicolons, decimal commas": {"sep": ";", "decimal": ","}}


def as_table(features: np.ndarray, sizes: list[int]) -> pd.DataFrame:
    table = pd.DataFrame(features).add_prefix("f")
    bags = np.repeat(np.arange(len(sizes)), sizes)
    return pd.concat([pd.DataFrame({"bag": bags, "label": bags % 2}), table], axis=1)


def tables() -> Iterator[tuple[str, pd.DataFrame]]:
    musk, rng = mc.datasets.load_musk2(), np.random.RandomState(0)
    sizes = [len(bag) for bag in musk.bags]
    yield "Musk2, whole numbers", as_table(np.vstack(musk.bags).astype(int), sizes)
    yield "Ten times Musk2, decimals", as_table(np.vstack(musk.bags * 10) / 7, sizes * 10)
    long = as_table(rng.normal(size=(500_000, 10)), [50] * 10_000)
    yield "500,000 rows of 10", long
    yield "The same, with words as labels", long.assign(label=np.where(long.label, "yes", "no"))
    yield "20 rows of 20,000", as_table(rng.normal(size=(20, 20_000)), [2] * 10)


def measure(path: Path, table: pd.DataFrame, form: dict[str, str]) -> str:
    table.to_csv(path, index=False, float_format="%.6g", **form)
    read = partial(mc.datasets.read_bags, path)
    ours, theirs = median_seconds(read, partial(pd.read_csv, path, **form), rounds=3)
    return f"{1e3 * ours:.0f} ms, {ours / theirs:.2f}×"


def main() -> None:
    print(f"{describe_machine()}, pandas {pd.__version__}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bags.csv")
        print_table(
            ["Table", *FORMS],
            [
                [name, *(measure(path, table, form) for form in FORMS.values())]
                for name, table in tables()
            ],
        )


if __name__ == "__main__":
    main()
