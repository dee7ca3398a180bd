"""Run kernels on Python threads.

Numba's own ``parallel=True`` is not used: its pools survive neither a fork nor joblib's threads.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from numbers import Integral
from threading import Lock
from typing import TypeVar

import joblib
import numpy as np
from numpy.typing import NDArray

from milcourse._progress import bar_if_slow, is_worker

Task = TypeVar("Task")
# One flag, which a long kernel reads now and then to learn that it should give up.
Stop = NDArray[np.bool_]

# With fewer arithmetic steps than these, threads cost more than they save, and no bar is needed.
_LEAST_WORK_FOR_THREADS = 1e7
_LEAST_WORK_FOR_BAR = 5e10


def run_tasks(
    work_on: Callable[[Task, Stop], None],
    tasks: Iterable[Task],
    *,
    work: int,
    n_jobs: int | None,
    n_tasks: int | None = None,
    label: str = "Measuring",
) -> None:
    """Call ``work_on`` for each task. ``work`` is roughly the number of arithmetic steps in all."""
    n_threads = _count_threads(n_jobs)
    stop = np.zeros(1, dtype=np.bool_)
    if work >= _LEAST_WORK_FOR_BAR:
        tasks = bar_if_slow(tasks, label, n_tasks)
    if work < _LEAST_WORK_FOR_THREADS or n_jobs == 1 or (n_threads == 1 and is_worker()):
        for task in tasks:
            work_on(task, stop)
        return

    remaining, lock = iter(tasks), Lock()

    def worker() -> None:
        while not stop[0]:
            with lock:
                task = next(remaining, None)
            if task is None:
                return
            work_on(task, stop)

    # This thread stays free, to notice an interrupt in the middle of a task.
    with ThreadPoolExecutor(n_threads) as pool:
        try:
            running = {pool.submit(worker) for _ in range(n_threads)}
            while running:
                # Windows delivers Ctrl-C only between waits.
                finished, running = wait(running, timeout=0.1)
                for future in finished:
                    future.result()
        finally:
            stop[0] = True


def _count_threads(n_jobs: int | None) -> int:
    if n_jobs is None:
        return 1 if is_worker() else _default_threads()
    if isinstance(n_jobs, bool) or not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}.")
    return int(n_jobs) if n_jobs > 0 else max(1, _count_cores() + 1 + int(n_jobs))


def _default_threads() -> int:
    """Clusters give a process its share of the cores in OMP_NUM_THREADS."""
    share = os.environ.get("OMP_NUM_THREADS", "")
    return min(max(int(share), 1), _count_cores()) if share.isdecimal() else _count_cores()


@cache
def _count_cores() -> int:
    """Asked once: joblib reads a container's limits from files, which takes a while."""
    return int(joblib.cpu_count())
