"""A kernel for one student's code.

This talks to the kernel directly, and never listens to its outputs. nbclient would keep every
output of an endless loop, and cannot give up on a cell that ignores its interrupt.
"""

import ast
import contextlib
import os
import queue
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from pathlib import Path
from threading import Event
from typing import Any, Literal

from jupyter_client.manager import KernelManager

from milcourse.course.own_kernel import own_kernel_only

Ending = Literal["finished", "timed out", "died", "would not stop"]

START_SECONDS = 120
_INTERRUPTS = 5
_SECONDS_BETWEEN_INTERRUPTS = 2


class Kernel:
    """Once ``stop`` is set, any wait raises `CancelledError`."""

    def __init__(self, manager: KernelManager, stop: Event) -> None:
        self._manager, self._stop, self.client = manager, stop, manager.client()
        self._reply: dict[str, Any] = {}

    def run(self, code: str, seconds: float) -> Ending:
        """Run one cell, and interrupt it after ``seconds``."""
        return self._finish(
            self.client.execute(code, allow_stdin=False, stop_on_error=False), seconds
        )

    def ask(self, expression: str, seconds: float) -> str | None:
        """The value of an expression that gives text; None if it gives anything else, or fails."""
        request = self.client.execute("", silent=True, user_expressions={"answer": expression})
        with contextlib.suppress(LookupError, ValueError, SyntaxError):
            if self._finish(request, seconds) in ("finished", "timed out"):
                shown = self._reply["user_expressions"]["answer"]["data"]["text/plain"]
                return value if isinstance(value := ast.literal_eval(shown), str) else None
        return None

    def _finish(self, request: str, seconds: float) -> Ending:
        if ending := self._wait(request, seconds):
            return ending
        for _ in range(_INTERRUPTS):  # a check absorbs one, and the cell may go on to another loop
            self._manager.interrupt_kernel()
            if ending := self._wait(request, _SECONDS_BETWEEN_INTERRUPTS):
                return "timed out" if ending == "finished" else ending
        return "would not stop"

    def _wait(self, request: str, seconds: float) -> Ending | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if self._stop.is_set():
                raise CancelledError
            try:
                message = self.client.get_shell_msg(timeout=0.2)
            except queue.Empty:
                if not self._manager.is_alive():
                    return "died"
                continue
            if message["parent_header"].get("msg_id") == request:
                self._reply = message["content"]
                return "finished"
        return None


@contextlib.contextmanager
def fresh_kernel(
    files: Mapping[str, bytes] = {}, variables: Mapping[str, str] = {}, stop: Event | None = None
) -> Iterator[Kernel]:
    """A kernel in a scratch folder with ``files``. Afterwards it is killed, with its children."""
    manager = KernelManager(kernel_name="python3", kernel_spec_manager=own_kernel_only())
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        contextlib.ExitStack() as afterwards,
    ):
        folder = Path(scratch).resolve()
        for name, content in files.items():
            with contextlib.suppress(OSError, ValueError):  # a name that this system cannot have
                if (path := (folder / name).resolve()).is_relative_to(folder):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
        manager.start_kernel(
            cwd=scratch,
            # A student's random.py must not replace Python's while the kernel starts.
            env={**os.environ, "PYTHONSAFEPATH": "1", **variables},
            extra_arguments=["--HistoryManager.enabled=False"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        afterwards.callback(manager.shutdown_kernel, now=True)
        kernel = Kernel(manager, stop or Event())
        kernel.client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        afterwards.callback(kernel.client.shell_channel.stop)
        yield kernel
