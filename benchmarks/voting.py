"""Fitting voting subclassifiers to memory-mapped rows. Run: python -m benchmarks.voting

Time per row should stay level as the rows grow tenfold, and allocations should be a few numbers
per row. The operating system's cache of the file is not an allocation: it can be dropped at will.
"""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

import milcourse as mc
from benchmarks.measure import describe_machine

SIZES = 100_000, 300_000, 1_000_000


def measure(X: np.ndarray, y: np.ndarray) -> tuple[float, int, int]:
    """Seconds, peak bytes allocated, and rows kept. Tracing is slow, so it gets its own fit."""
    model = mc.VotingSubclassifiers(random_state=0)
    start = time.perf_counter()
    model.fit(X, y)
    seconds = time.perf_counter() - start
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak, len(model.kept_)


def report(X: np.ndarray, y: np.ndarray) -> None:
    mc.VotingSubclassifiers(random_state=0).fit(X[:1000], y[:1000])  # compiles the kernels
    print(f"{describe_machine()}\nWaveform, {X.dtype}, {X[0].nbytes} bytes per row on disk")
    print("     rows  seconds  µs per row  peak MB  bytes per row  kept")
    per_row = []
    for n in SIZES:
        seconds, peak, kept = measure(X[:n], y[:n])
        per_row.append(seconds / n)
        print(
            f"{n:9,} {seconds:8.2f} {per_row[-1] * 1e6:11.1f} {peak / 1e6:8.1f} "
            f"{peak / n:14.1f} {kept:5}"
        )
    print(
        f"{SIZES[-1] // SIZES[0]}× the rows: {per_row[-1] / per_row[0]:.2f}× the time per row, "
        f"with {peak / n / 8:.1f} float64 numbers allocated per row"
    )


def main() -> None:
    data = mc.datasets.make_waveform(SIZES[-1], random_state=0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "waveform.npy"
        np.save(path, data.X.astype(np.float32))
        report(np.load(path, mmap_mode="r"), data.y)


if __name__ == "__main__":
    main()
