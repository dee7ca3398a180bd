"""Running a notebook in this Python, whatever other kernels the user has installed."""

from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode


class _OwnKernelManager(AsyncKernelManager):
    def __init__(self, **options: Any) -> None:
        # With no folders to search, "python3" can only be this interpreter's ipykernel.
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)


def client_for(notebook: NotebookNode, folder: Path, **options: Any) -> NotebookClient:
    """A client that runs ``notebook`` with ``folder`` as its working directory."""
    return NotebookClient(
        notebook,
        kernel_name="python3",
        kernel_manager_class=_OwnKernelManager,
        resources={"metadata": {"path": str(folder)}},
        extra_arguments=["--log-level=ERROR"],  # or each kernel warns that it has no encryption
        record_timing=False,
        store_widget_state=False,
        **options,
    )
