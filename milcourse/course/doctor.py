"""``milcourse doctor``: is this installation ready for class?

Each check imports what it examines, so that one broken package does not hide the other findings.
"""

import importlib.metadata
import platform
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

_PIP = f'"{sys.executable}" -m pip install'
_REINSTALL = "install milcourse again; in a clone, delete the .venv folder and repeat this command."
_EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
    "anywidget": "anywidget",
}


class Finding(NamedTuple):
    """Only a failure has a ``remedy``."""

    subject: str
    fact: str
    remedy: str = ""


class _Fault(Exception):
    """Its arguments are what is wrong, and the remedy."""


def examine() -> Iterator[Finding]:
    """Run every check."""
    checks: dict[str, Callable[[], str]] = {
        "Versions": _versions,
        "Jupyter's kernel": _kernel,
        "Widgets": _widgets,
        "Data and lessons": _files,
        "Numba": _numba,
        "Sandbox, for lecturers": _sandbox,
    }
    for subject, check in checks.items():
        try:
            yield Finding(subject, check())
        except _Fault as fault:
            yield Finding(subject, *fault.args)
        except Exception as error:
            yield Finding(subject, f"{type(error).__name__}: {error}", _REINSTALL)


def _versions() -> str:
    from packaging.requirements import Requirement

    unmet = {}
    for wanted in map(Requirement, importlib.metadata.requires("milcourse") or []):
        if wanted.marker is None or wanted.marker.evaluate({"extra": ""}):
            try:
                found = importlib.metadata.version(wanted.name)
            except importlib.metadata.PackageNotFoundError:
                found = None
            if found is None or not wanted.specifier.contains(found, prereleases=True):
                unmet[f'"{wanted.name}{wanted.specifier}"'] = (
                    f"{wanted.name} is {found or 'missing'}"
                )
    if unmet:
        raise _Fault("; ".join(unmet.values()), f"{_PIP} {' '.join(unmet)}")
    version = importlib.metadata.version("milcourse")
    return f"milcourse {version} on Python {platform.python_version()}, with all that it needs"


def _kernel() -> str:
    from jupyter_client.manager import KernelManager

    from milcourse.course.lab import prefer_this_environment

    prefer_this_environment()
    python = KernelManager(kernel_name="python3").format_kernel_cmd()[0]
    remedy = f'"{sys.executable}" -m ipykernel install --sys-prefix'
    ask = [python, "-X", "utf8", "-c", "import ipykernel, sys; print(sys.prefix)"]
    try:
        prefix = subprocess.run(ask, capture_output=True, encoding="utf-8", check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise _Fault(f"it is {python}, which does not start", remedy) from None
    if prefix.strip() != sys.prefix:
        raise _Fault(f"it runs in {prefix.strip()}, but milcourse is in {sys.prefix}", remedy)
    return "it runs in this environment"


def _widgets() -> str:
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_page_config

    config = get_page_config(jupyter_path("labextensions"))
    installed = {extension["name"] for extension in config["federated_extensions"]}
    for name, package in _EXTENSIONS.items():
        if name not in installed:
            remedy = f"{_PIP} --force-reinstall --no-deps {package}"
            raise _Fault(f"JupyterLab lacks the extension {name}", remedy)
        if name in config["disabledExtensions"]:
            raise _Fault(f"the extension {name} is disabled", f"jupyter labextension enable {name}")
    return "JupyterLab has both extensions"


def _files() -> str:
    from milcourse import datasets
    from milcourse.course.notebooks import read_notebook
    from milcourse.course.working_copy import student_notebooks
    from milcourse.teaching.source import lesson_sources

    sets = [getattr(datasets, name)() for name in datasets.__all__ if name.startswith("load_")]
    lessons = [read_notebook(path) for path in student_notebooks()]
    if not lessons or len(lessons) != len(lesson_sources()):
        raise _Fault("some lessons are missing", _REINSTALL)
    return f"{len(sets)} data sets and {len(lessons)} lessons can be read"


def _numba() -> str:
    from milcourse.course.warm_up import compile_kernels
    from milcourse.kernels import jit

    compile_kernels()
    if jit.uncached:
        raise _Fault(
            f"{next(iter(jit.uncached.values()))}, so every notebook must compile the kernels anew",
            "free some space, or set the environment variable NUMBA_CACHE_DIR to a folder that "
            "you can write to.",
        )
    return "the kernels are compiled and cached"


def _sandbox() -> str:
    """Students need none, so having none is no failure."""
    from milcourse.course.grading.sandbox import Sandbox

    if why := Sandbox().why_unusable():
        return f"Students need none. There is none, because {why}"
    return "`grade` runs each notebook in bubblewrap"
