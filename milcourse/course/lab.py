"""Starting JupyterLab."""

import os
from collections.abc import Sequence
from pathlib import Path

from jupyterlab.labapp import LabApp

from milcourse.course.working_copy import student_notebooks

# No news pop-up; and every cell stays on the page, so that scrolling past widgets does not jump.
_SETTINGS = Path(__file__).with_name("lab_settings")


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Serve ``folder`` and open the first lesson. This returns when JupyterLab is shut down."""
    # Otherwise a "python3" kernel from another of the user's environments could be chosen.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    first_lesson = f"/lab/tree/{student_notebooks()[0].name}"
    defaults = {
        "--ServerApp.root_dir": folder.resolve(),
        "--LabApp.default_url": first_lesson,
        "--LabApp.app_settings_dir": _SETTINGS,
    }
    LabApp.launch_instance([*(f"{name}={value}" for name, value in defaults.items()), *options])
