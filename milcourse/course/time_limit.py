"""Interrupting code that runs for too long."""

import _thread
import contextlib
import signal
import threading
import time
from collections.abc import Iterator

_TICK = 0.1


@contextlib.contextmanager
def interrupted_after(seconds: float) -> Iterator[threading.Event]:
    """Again and again, since a check absorbs one interrupt, and the cell may loop again.

    Time in which this process was stopped, or the computer slept, does not count.
    """
    is_done, was_interrupted, main = threading.Event(), threading.Event(), threading.get_ident()

    def watch() -> None:
        left, clock, work = seconds, time.monotonic(), time.process_time()
        while not is_done.wait(_TICK):
            passed, worked = time.monotonic() - clock, time.process_time() - work
            left, clock, work = left - min(passed, _TICK + worked), clock + passed, work + worked
            if left <= 0:
                left = 1
                was_interrupted.set()
                if hasattr(signal, "pthread_kill"):  # which also ends a sleep
                    signal.pthread_kill(main, signal.SIGINT)
                else:
                    _thread.interrupt_main()

    threading.Thread(target=watch, daemon=True).start()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # which may have been off
    try:
        yield was_interrupted
    except KeyboardInterrupt:
        if not was_interrupted.is_set():  # it is the user's own Ctrl-C
            raise
    finally:
        is_done.set()
        signal.signal(signal.SIGINT, before)
