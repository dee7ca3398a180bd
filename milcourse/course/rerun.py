"""Rerun a student's code in a kernel of its own, and listen for the results of its checks.

This talks to the kernel directly. nbclient would keep every output of an endless loop, and cannot
give up on a cell that ignores its interrupt.
"""

import contextlib
import queue
import subprocess
import tempfile
import time
from collections.abc import Iterator
from typing import Literal

from jupyter_client.manager import KernelManager

from milcourse.course.running import own_kernel_only
from milcourse.teaching.task import RESULT_MIME_TYPE

Ending = Literal["finished", "timed out", "died", "would not stop"]

START_SECONDS = 120
_INTERRUPTS = 5
_SECONDS_BETWEEN_INTERRUPTS = 2


class Kernel:
    """``statuses`` holds the latest status that each check has reported, by its id."""

    def __init__(self, manager: KernelManager) -> None:
        self._manager, self.client = manager, manager.client()
        self.statuses: dict[str, str] = {}

    def run(self, code: str, seconds: float) -> Ending:
        """Run one cell, and interrupt it after ``seconds``."""
        request = self.client.execute(code, allow_stdin=False, stop_on_error=False)
        if ending := self._listen(request, seconds):
            return ending
        for _ in range(_INTERRUPTS):  # a check absorbs one, and the cell may go on to another loop
            self._manager.interrupt_kernel()
            if ending := self._listen(request, _SECONDS_BETWEEN_INTERRUPTS):
                return "timed out" if ending == "finished" else ending
        return "would not stop"

    def _listen(self, request: str, seconds: float) -> Ending | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                message = self.client.get_iopub_msg(timeout=0.2)
            except queue.Empty:
                if not self._manager.is_alive():
                    return "died"
                continue
            content = message["content"]
            if message["msg_type"] == "display_data":
                result = content["data"].get(RESULT_MIME_TYPE)
                if isinstance(result, dict):
                    self.statuses[str(result.get("id"))] = str(result.get("status"))
            is_ours = message["parent_header"].get("msg_id") == request
            if is_ours and content.get("execution_state") == "idle":
                return "finished"
        return None


@contextlib.contextmanager
def fresh_kernel() -> Iterator[Kernel]:
    """A kernel in an empty scratch folder. Afterwards it is killed, with its child processes."""
    manager = KernelManager(kernel_name="python3", kernel_spec_manager=own_kernel_only())
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        contextlib.ExitStack() as afterwards,
    ):
        manager.start_kernel(
            cwd=scratch,
            extra_arguments=["--HistoryManager.enabled=False"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        afterwards.callback(manager.shutdown_kernel, now=True)
        kernel = Kernel(manager)
        kernel.client.start_channels()
        afterwards.callback(kernel.client.stop_channels)
        kernel.client.wait_for_ready(START_SECONDS)
        yield kernel
