"""Which program is showing the notebook."""

import sys
from typing import Any

from IPython.core.getipython import get_ipython


def is_in_an_editor() -> bool:
    """JupyterLab says which cell it is running. nbval and the build do not."""
    shell: Any = get_ipython()
    return hasattr(shell, "get_parent") and "cellId" in shell.get_parent().get("metadata", {})


def is_on_colab() -> bool:
    """Colab's kernel starts with its own package loaded."""
    return "google.colab" in sys.modules
