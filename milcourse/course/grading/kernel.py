"""A process for one student's code, seen from the grader. `kernel_main` is its other end.

They exchange lines of JSON through pipes. A Jupyter kernel would need sockets, which the sandbox
does not allow, and would keep every output of an endless loop.
"""

import contextlib
import json
import math
import os
import queue
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from threading import Event, Thread
from typing import Any

import psutil

from milcourse.course.grading.kernel_main import GRACE_SECONDS, caches
from milcourse.course.grading.sandbox import MOST_MEMORY, MOST_PROCESSES, Sandbox

START_SECONDS = 120
_WAIT_SECONDS = 0.2
_MOST_REPLY_BYTES = 20 * 10**6
# One core each; `!pip install` changes nothing; a student's random.py does not replace Python's.
_VARIABLES = {"OMP_NUM_THREADS": "1", "PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1", "CONDA_DRY_RUN": "1"}
_VARIABLES |= {"PYTHONSAFEPATH": "1", "MPLBACKEND": "agg"}
_VARIABLES["PYTHONHASHSEED"] = "0"  # a set of words has the same order in every run


class KernelLost(Exception):
    """Its text ends the sentence "The kernel ..."."""


class Kernel:
    """Once ``stop`` is set, any wait raises `CancelledError`."""

    def __init__(self, process: psutil.Popen, stop: Event) -> None:
        self._process, self._stop = process, stop
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        """The reply, in which the student's code may have written anything."""
        Thread(target=self._exchange, args=[request | {"seconds": seconds}], daemon=True).start()
        # A cell and then its checks each have the time, and a while to answer an interrupt.
        # The waits are counted, since the clock goes on while this process is stopped.
        for _ in range(math.ceil(2 * (seconds + GRACE_SECONDS) / _WAIT_SECONDS)):
            if self._stop.is_set():
                raise CancelledError
            try:
                line = self._lines.get(timeout=_WAIT_SECONDS)
            except queue.Empty:
                self._check_use()
                continue
            with contextlib.suppress(ValueError, RecursionError):
                if isinstance(reply := json.loads(line), dict):
                    return reply
            raise KernelLost("died")
        raise KernelLost("would not stop")

    def _exchange(self, request: dict[str, Any]) -> None:
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            self._lines.put(self._process.stdout.readline(_MOST_REPLY_BYTES))
        except (OSError, ValueError):
            self._lines.put(b"")

    def _check_use(self) -> None:
        """The system limits each process. This limits them all together."""
        with contextlib.suppress(psutil.Error):
            family = [self._process, *self._process.children(recursive=True)]
            if len(family) > MOST_PROCESSES:
                raise KernelLost(f"started over {MOST_PROCESSES} processes")
            if sum(member.memory_info().rss for member in family) > MOST_MEMORY:
                raise KernelLost(f"used over {MOST_MEMORY / 1e9:g} GB of memory")


@contextlib.contextmanager
def fresh_kernel(
    files: Iterable[tuple[str, bytes]], sandbox: Sandbox | None, stop: Event
) -> Iterator[Kernel]:
    """A kernel in a scratch folder with ``files``. Afterwards it is killed, with its children."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        (work := (given := Path(temporary).resolve()) / "work").mkdir()
        for name, content in files:
            with contextlib.suppress(OSError, ValueError):  # a name that this system cannot have
                if (path := (work / name).resolve()).is_relative_to(work):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
        command = [sys.executable, "-m", "milcourse.course.grading.kernel_main"]
        variables = dict(os.environ)
        if sandbox:
            for name, (folder, pattern) in caches().items():
                (given / name).mkdir()
                for path in folder.glob(pattern):
                    shutil.copy(path, given / name)
            command, variables = sandbox.around([*command, str(given)], given)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        # In a session of its own, so that the lecturer's Ctrl-C is not taken for the student's.
        options = {"cwd": work, "env": variables | _VARIABLES, "start_new_session": True}
        process = psutil.Popen(command, **options, **pipes)
        try:
            yield Kernel(process, stop)
        finally:
            _kill(process)


def _kill(process: psutil.Popen) -> None:
    family = [process]
    with contextlib.suppress(psutil.Error):
        family += process.children(recursive=True)
    for member in family:
        with contextlib.suppress(psutil.Error):
            member.kill()
    process.wait()
    for pipe in process.stdin, process.stdout:
        Thread(target=_close, args=[pipe], daemon=True).start()  # a stray child may hold it open


def _close(pipe: Any) -> None:
    with contextlib.suppress(OSError):
        pipe.close()
