"""The sandbox: what a student's notebook can see and use. Linux's bubblewrap builds it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import milcourse
from milcourse._files import DATA, NOTEBOOKS

MOST_MEMORY, MOST_SCRATCH, MOST_PROCESSES = 4 * 10**9, 500 * 10**6, 64
WITHOUT_ONE = "If you trust every notebook with all your files, pass --no-sandbox."
_HOW_TO_INSTALL = (
    "Grading needs Linux with bubblewrap 0.8 or newer: `apt install bubblewrap`, or `conda install "
    "-c conda-forge bubblewrap`. On Windows or macOS, open the course's folder in its dev "
    "container, or use WSL."
)
_HOW_TO_ALLOW = """Ubuntu lets bubblewrap use namespaces only after these steps:
    sudo apt install apparmor-profiles bubblewrap
    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
"""
_PACKAGE = Path(milcourse.__file__).parent
# Of an installation, only these: its own folder may also be where someone keeps their work.
_PARTS = "bin", "lib", "lib64", "share", "pyvenv.cfg"
_SYSTEM_FILES = "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts"


class Sandbox:
    """Nothing in or under ``private`` can be read from it."""

    def __init__(self, *private: Path) -> None:
        given = [Path(p).absolute() for p in os.environ.get("PYTHONPATH", "").split(":") if p]
        sites = [Path(path) for path in sys.path if path.endswith("-packages")]
        self._modules = [p for p in given if not any(_overlap(p, own) for own in private)] + sites
        python = Path(sys.executable).resolve().parents[1]
        prefixes = "/", "/usr", sys.prefix, sys.base_prefix, python
        installed = [Path(prefix, part) for prefix in prefixes for part in _PARTS]
        ours = [_PACKAGE, DATA, NOTEBOOKS / "source", *map(Path, _SYSTEM_FILES)]
        self._readable = [p for p in dict.fromkeys(installed + self._modules + ours) if p.exists()]
        for path, own in product(self._readable, private):
            if own.resolve().is_relative_to(path.resolve()):
                raise ValueError(
                    f"Every notebook can read {path}, where {own.name} is. Move it elsewhere."
                )

    def around(self, command: list[str], given: Path) -> tuple[list[str], dict[str, str]]:
        """The command in the sandbox, and all its variables. It can also read ``given``."""
        apart = "--unshare-all --unshare-user --disable-userns --cap-drop ALL --new-session"
        scratch = [
            w for at in ("/tmp", "/dev/shm") for w in ("--size", MOST_SCRATCH, "--tmpfs", at)
        ]
        readable = [word for path in [*self._readable, given] for word in ("--ro-bind", path, path)]
        words: list[object] = [shutil.which("bwrap"), *apart.split(), "--die-with-parent"]
        words += ["--proc", "/proc", "--dev", "/dev", *scratch, *readable, *self._links_to_python()]
        words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp", *command]
        variables = {
            "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
            "PYTHONPATH": ":".join(map(str, [*self._modules, _PACKAGE.parent])),
            "HOME": "/tmp",
            "LANG": "C.UTF-8",
        }
        return list(map(str, words)), variables

    def why_unusable(self) -> str | None:
        """The reason and the remedy, or None if Python does start in it."""
        if sys.platform != "linux":
            return f"this is not Linux. {_HOW_TO_INSTALL}"
        if not shutil.which("bwrap"):
            return f"bubblewrap is not installed. {_HOW_TO_INSTALL}"
        command, variables = self.around([sys.executable, "-c", "pass"], _PACKAGE)
        tried = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
        if not tried.returncode:
            return None
        reason = f"bubblewrap is installed, but does not start ({tried.stderr.strip()[-200:]})."
        if "RTM_NEWADDR" in reason or "setting up uid map" in reason:
            return f"{reason} {_HOW_TO_ALLOW}"
        return f"{reason} {_HOW_TO_INSTALL}" if "Unknown option" in reason else reason

    def _links_to_python(self) -> Iterator[object]:
        """bubblewrap's words for each link on the way to Python that lies in some other folder."""
        path = Path(sys.executable)
        while path.is_symlink():
            if not any(path.is_relative_to(folder) for folder in self._readable):
                yield from ("--symlink", path.resolve(), path)
                return
            path = Path(os.path.normpath(path.parent / path.readlink()))


def _overlap(path: Path, private: Path) -> bool:
    path, private = path.resolve(), private.resolve()
    return private.is_relative_to(path) or path.is_relative_to(private)
