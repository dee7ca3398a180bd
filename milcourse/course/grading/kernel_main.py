"""The program that runs a student's cells, in an IPython shell. `kernel` is its other end."""

import json
import os
import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from milcourse.course.grading.sandbox import MOST_MEMORY
from milcourse.course.time_limit import interrupted_after
from milcourse.kernels.summaries import summed_distances

GRACE_SECONDS = 5


def caches() -> dict[str, tuple[Path, str]]:
    """The folders and names of Numba's and Matplotlib's caches, which take long to make anew."""
    import matplotlib

    found = {"fonts": (Path(matplotlib.get_cachedir()), "fontlist*.json")}
    if folder := getattr(getattr(summed_distances, "stats", None), "cache_path", None):
        found["kernels"] = Path(folder), "*.nb[ic]"
    return found


def _settle_in_sandbox(given: Path) -> None:
    import resource

    for limit, most in (resource.RLIMIT_AS, MOST_MEMORY), (resource.RLIMIT_CORE, 0):
        resource.setrlimit(limit, (most, most))
    for name, (folder, _) in caches().items():
        if (given / name).exists():
            shutil.copytree(given / name, folder, dirs_exist_ok=True)
    os.chdir(shutil.copytree(given / "work", Path.home() / "work"))


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    for standard in range(3):  # nobody types any input, and nobody reads the output
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # except while a cell or a check runs
    if sys.argv[1:]:
        _settle_in_sandbox(Path(sys.argv[1]))
    from milcourse.course.grading.in_kernel import start_lesson  # after the caches are in place
    from milcourse.homework.questions import seed_globally

    shell, recorder = start_lesson(json.loads(requests.readline()))
    print("{}", file=replies, flush=True)
    for request in map(json.loads, requests):
        start, news = time.process_time(), "{}"
        seed_globally(0)  # so that a student's random numbers are the same in every run
        with suppress(KeyboardInterrupt), interrupted_after(request["seconds"]) as in_cell:
            shell.run_cell(request["code"], store_history=True)
        with suppress(KeyboardInterrupt), interrupted_after(request["seconds"]) as in_checks:
            recorder.check_by_name(request["unchecked"], shell.user_ns)
            news = recorder.news(shell.user_ns)
        facts = {
            "timed out": in_cell.is_set() or in_checks.is_set(),
            "was busy": time.process_time() - start > request["seconds"] / 2,
            "disk is full": shutil.disk_usage(Path.home()).free < 2**16,
        }
        print(json.dumps(json.loads(news) | facts), file=replies, flush=True)


if __name__ == "__main__":
    main()
