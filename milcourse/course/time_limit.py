"""Interrupting code that runs for too long."""

import _thread
import contextlib
import signal
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def interrupted_after(seconds: float) -> Iterator[threading.Event]:
    """Again and again, since a check absorbs one interrupt, and the cell may loop again."""
    is_done, was_interrupted, main = threading.Event(), threading.Event(), threading.get_ident()

    def watch() -> None:
        while not is_done.wait(1 if was_interrupted.is_set() else seconds):
            was_interrupted.set()
            if hasattr(signal, "pthread_kill"):  # which also ends a sleep
                signal.pthread_kill(main, signal.SIGINT)
            else:
                _thread.interrupt_main()

    threading.Thread(target=watch, daemon=True).start()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # which may have been off
    try:
        with contextlib.suppress(KeyboardInterrupt):
            yield was_interrupted
    finally:
        is_done.set()
        signal.signal(signal.SIGINT, before)
