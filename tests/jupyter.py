"""A real Jupyter kernel, as a student has."""

import contextlib

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager


@contextlib.contextmanager
def jupyter_kernel():
    """Yields its manager, and a function that runs a cell and returns its messages."""
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel()
    client = manager.client()

    def run(cell):
        messages = []
        client.execute_interactive(
            cell, output_hook=messages.append, stop_on_error=False, timeout=600
        )
        return messages

    try:
        client.start_channels(hb=False)
        client.wait_for_ready(120)
        yield manager, run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def shown(messages):
    return "".join(m["content"].get("data", {}).get("text/plain", "") for m in messages)
