"""Whether the memory limit bounds each step's real peak. It needs Linux.

Run: python -m benchmarks.memory [METHOD ...]

Each step runs under the lowest limit that lets it through. The command fails if any goes over.
"""

import ctypes
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import in_a_new_process, print_table, use_all_cores
from benchmarks.sizes import ON_BAGS, bags_of
from milcourse._progress import hushed
from milcourse.course.warm_up import compile_kernels
from milcourse.multi.size import suits

# Each is 50 MB, except the last, whose tables of distances are the larger part.
SHAPES = (170_000, 4, 9), (310, 10, 2000), (20, 1500, 200), (8, 200_000, 4), (2000, 4, 9)
WORKING_ROOM = 0.1  # GB. The manual allows this for the blocks that the work is done in


def gigabytes(name: str) -> float:
    status = Path("/proc/self/status").read_text("utf-8")
    return int(status.partition(f"{name}:")[2].split()[0]) * 1024 / 1e9


def peak_and_limit(step: Callable[[], object], limit: float) -> tuple[float, float]:
    """The limit rises to just what each refusal says is needed."""
    while True:
        os.environ["MILCOURSE_MAX_GB"] = str(limit)
        ctypes.CDLL("libc.so.6").malloc_trim(0)
        Path("/proc/self/clear_refs").write_text("5", "utf-8")  # forgets the old peak
        before = gigabytes("VmRSS")
        try:
            step()
            return gigabytes("VmHWM") - before, limit
        except ValueError as refusal:
            if not (needed := re.search(r"would take (\S+) GB", str(refusal))):
                raise
            limit = 1.01 * float(needed[1])


def measure(name: str, shape: tuple[int, int, int]) -> list[tuple[float, float]]:
    """Of fitting, predicting and scoring instances. No step has a lower limit than the fit."""
    use_all_cores()
    compile_kernels()
    model, (bags, y) = ON_BAGS[name](), bags_of(*shape, seed=0)
    answers = [getattr(model, own, None) for own in ("predict", "transform", "instance_scores")]
    with hushed(), warnings.catch_warnings(action="ignore"):
        fit = peak_and_limit(partial(model.fit, bags, y), 0.001)
        return [fit, *(peak_and_limit(partial(own, bags), fit[1]) for own in answers if own)]


def rows(names: Iterable[str], too_high: list[str]) -> Iterator[list[str]]:
    for name in names:
        cells = []
        for shape in SHAPES:
            is_suited = suits(ON_BAGS[name](), shape[0], shape[0] * shape[1])
            steps = in_a_new_process(measure, name, shape) if is_suited else []
            cells.append(", ".join(f"{peak:.2f} of {limit:.2f}" for peak, limit in steps) or "–")
            if any(peak > limit + WORKING_ROOM for peak, limit in steps):
                too_high.append(f"{name} goes over the limit on {shape}.")
        yield [name, *cells]


if __name__ == "__main__":
    faults: list[str] = []
    heads = ["GB", *("{:,} bags of {:,} × {:,}".format(*shape) for shape in SHAPES)]
    print_table(heads, rows(sys.argv[1:] or ON_BAGS, faults))
    sys.exit("\n".join(faults) or None)
