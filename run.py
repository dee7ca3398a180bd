"""Run the course from a clone, setting up a private environment in .venv the first time.

    python3 run.py lab      open the course in JupyterLab
    python3 run.py test     run pytest --nbval
    python3 run.py doctor   check the installation
    python3 run.py fresh    get an untouched copy of a lesson
    python3 run.py grade    mark a folder of notebooks
    python3 run.py build    make the notebooks from their sources

Further arguments are passed on. For a command's options, add --help after it.
"""

# Written so that any Python can read it far enough to say which version is needed.
import hashlib
import os
import shutil
import signal
import subprocess
import sys

ROOT = os.path.dirname(os.path.abspath(__file__))
ENVIRONMENT = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(ENVIRONMENT, "Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = os.path.join(ENVIRONMENT, "milcourse-installed")

TOO_OLD = """milcourse needs Python 3.11 or newer, but this is Python {}.{}.
Install a newer one from https://www.python.org/downloads/ and run this command with it."""
NO_VENV = """This Python cannot make a virtual environment, which milcourse needs.
On Debian or Ubuntu, run: sudo apt install python3-venv"""
NOT_INSTALLED = """The installation failed; pip's reason is above. Check these, then try again:
- the first run needs a network connection and about 1.5 GB of disk;
- Numba needs a 64-bit CPython, and takes some months to support a new version. This is {}.{}.
  If pip found no numba or llvmlite, delete the .venv folder and use the Python version before."""


def wanted_stamp():
    # type: () -> str
    """Changes when the dependencies do, or when the clone is moved."""
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        return hashlib.sha256(file.read() + os.fsencode(ROOT)).hexdigest()


def is_ready():
    # type: () -> bool
    if not (os.path.exists(STAMP) and os.path.exists(PYTHON)):
        return False
    with open(STAMP) as file:
        return file.read() == wanted_stamp()


def has_pip():
    # type: () -> bool
    check = [PYTHON, "-m", "pip", "--version"]
    return os.path.exists(PYTHON) and subprocess.run(check, capture_output=True).returncode == 0


def set_up():
    # type: () -> None
    print("Setting up milcourse in .venv. This takes a few minutes, once.")
    sys.stdout.flush()
    if not has_pip():
        is_new = not os.path.exists(ENVIRONMENT)
        if subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT]) != 0:
            if is_new:
                shutil.rmtree(ENVIRONMENT, ignore_errors=True)
            sys.exit(NO_VENV)
    # Without wheels, these two would start a long build that cannot succeed.
    install = [PYTHON, "-m", "pip", "install", "--only-binary=numba,llvmlite", "-e", ".[test]"]
    if subprocess.call(install, cwd=ROOT) != 0:
        sys.exit(NOT_INSTALLED.format(*sys.version_info))
    with open(STAMP, "w") as file:
        file.write(wanted_stamp())


def main(arguments):
    # type: (list[str]) -> int
    if sys.version_info < (3, 11):
        sys.exit(TOO_OLD.format(*sys.version_info))
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if not is_ready():
        set_up()
    if arguments[0] == "test":
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", "--nbval"] + arguments[1:]  # noqa: RUF005
    else:
        os.environ["MILCOURSE_COMMAND"] = "py run.py" if os.name == "nt" else "python3 run.py"
        command = [PYTHON, "-m", "milcourse"] + arguments  # noqa: RUF005
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Leave Ctrl-C to the child, which shuts down in good order.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
