"""How the benchmarks measure: contenders take turns in one run, and medians are compared."""

import multiprocessing
import platform
import resource
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from typing import Any

import joblib
import threadpoolctl


def median_seconds(*contenders: Callable[[], object], rounds: int = 7) -> list[float]:
    """Each contender's median time, warm."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, own_times in zip(contenders, times, strict=True):
            time.sleep(0.15)  # BLAS threads spin for a while, which would slow the next contender
            contender()
            start = time.perf_counter()
            contender()
            own_times.append(time.perf_counter() - start)
    return [statistics.median(own_times) for own_times in times]


def describe_machine() -> str:
    """The cores and BLAS kernels that both sides of every comparison get."""
    blas = {
        f"{pool['internal_api']} {pool.get('architecture', '')} ({pool['num_threads']} threads)"
        for pool in threadpoolctl.threadpool_info()
        if pool["user_api"] == "blas"
    }
    return (
        f"{platform.machine()}, {joblib.cpu_count()} cores, Python {platform.python_version()}, "
        f"BLAS: {', '.join(sorted(blas))}"
    )


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most memory that Python, NumPy and Numba hold for ``work``, its result included."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def in_a_new_process(work: Callable[..., Any], *arguments: Any) -> Any:
    """So that `peak_gigabytes` counts this work alone."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def use_all_cores() -> None:
    """In a child process. The library would take it for one of many workers, with one core."""
    multiprocessing.process._parent_process = None  # type: ignore[attr-defined]


def peak_gigabytes() -> float:
    """The most memory that this whole process has held."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table in Markdown, ready for the manual."""
    print()
    for row in chain([heads, ["---"] * len(heads)], rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
