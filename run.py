"""Run the course from a clone, setting up a private environment in .venv the first time.

    python3 run.py lab      open the course in JupyterLab
    python3 run.py test     run pytest --nbval, on all cores unless you add -n 0
    python3 run.py doctor   check the installation
    python3 run.py fresh    get an untouched copy of a lesson
    python3 run.py grade    mark a folder or a zip of notebooks
    python3 run.py slides   make the slides
    python3 run.py site     build the web site
    python3 run.py build    make the notebooks from their sources

Further arguments are passed on. For a command's options, add --help after it.
"""

# Written so that any Python can read it far enough to say which version is needed.
import hashlib
import os
import platform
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
TOO_NEW = """On an Intel Mac, milcourse needs Python 3.11, 3.12 or 3.13, but this is Python {}.{}.
Numba is not made for later ones there. Nothing has been installed.
Get Python 3.13 from https://www.python.org/downloads/ and type python3.13 in place of python3."""
NO_VENV = """This Python cannot make a virtual environment, which milcourse needs.
On Debian or Ubuntu, run: sudo apt install python3-venv"""
NOT_INSTALLED = """The installation failed; pip's reason is above. Check these, then try again:
- the first run needs a network connection and about 1 GB of disk;
- Numba needs a 64-bit CPython, and takes some months to support a new version. This is {}.{}.
  If pip found no numba or llvmlite, delete the .venv folder and use the Python version before."""
TOO_LONG = """The path of this folder is too long: {} characters, where Windows leaves room for {}.
Move the folder to a shorter path, such as C:\\milcourse, or turn on long paths in Windows."""

# Windows allows 259 characters unless long paths are on, and JupyterLab's files take up to 162.
LONGEST_ROOT = 259 - 162
# Each notebook's cells must run in order, in one worker. The slow notebooks come first.
ON_ALL_CORES = ["-n", "auto", "--maxprocesses=4", "--dist=loadscope", "--no-loadscope-reorder"]
# The tests' tools include the site's, so the one stamp serves both.
EXTRAS = {"slides": "[site]", "site": "[site]", "test": "[site,test]"}


def wanted_stamp():
    # type: () -> str
    """Changes when the dependencies do, or when the clone is moved."""
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        return hashlib.sha256(file.read() + os.fsencode(ROOT)).hexdigest()


def is_ready(extras):
    # type: (str) -> bool
    if not (os.path.exists(STAMP) and os.path.exists(PYTHON)):
        return False
    with open(STAMP) as file:
        return file.read().startswith(wanted_stamp() + extras[:-1])


def has_room_for_long_paths():
    # type: () -> bool
    if len(ROOT) <= LONGEST_ROOT:
        return True
    probe = os.path.join(ENVIRONMENT, "x" * (259 - LONGEST_ROOT - len("/.venv/")))
    try:
        open(probe, "w").close()
    except OSError:
        return False
    os.remove(probe)
    return True


def quietly(command):
    # type: (list[str]) -> tuple[bool, str]
    """Whether the command succeeded, and all that it printed."""
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    return done.returncode == 0, done.stdout


def has_pip():
    # type: () -> bool
    return os.path.exists(PYTHON) and quietly([PYTHON, "-m", "pip", "--version"])[0]


def install(target):
    # type: (str) -> None
    """uv is several times as quick. pip follows if it fails, since only pip knows its mirrors."""
    pip = [PYTHON, "-m", "pip", "install"]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--no-cache", "--compile-bytecode"]
    # A release with no wheel for this computer would start a long build that cannot succeed.
    quick = uv + ["--python", PYTHON, "--only-binary=:all:", "-e", target]
    slow = pip + ["--prefer-binary", "--only-binary=numba,llvmlite", "-e", target]
    has_uv, _ = quietly(pip + ["--only-binary=:all:", "uv"])
    if has_uv and quietly(quick)[0]:
        return
    print("Trying a slower installer. This can take a few minutes.", flush=True)
    is_installed, output = quietly(slow)
    if not is_installed:
        sys.exit(output + "\n" + NOT_INSTALLED.format(*sys.version_info))


def set_up(extras):
    # type: (str) -> None
    is_intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
    if is_intel_mac and sys.version_info >= (3, 14):
        sys.exit(TOO_NEW.format(*sys.version_info))
    print("Setting up milcourse in .venv. This happens once, and needs a network.", flush=True)
    is_new = not os.path.exists(ENVIRONMENT)
    os.makedirs(ENVIRONMENT, exist_ok=True)
    if not has_room_for_long_paths():
        sys.exit(TOO_LONG.format(len(ROOT), LONGEST_ROOT))
    if not has_pip():
        is_made, output = quietly([sys.executable, "-m", "venv", ENVIRONMENT])
        if not is_made:
            if is_new:
                shutil.rmtree(ENVIRONMENT, ignore_errors=True)
            sys.exit(output + "\n" + NO_VENV)
    print("Downloading and installing. This takes about a minute...", flush=True)
    install("." + extras)
    with open(STAMP, "w") as file:
        file.write(wanted_stamp() + extras)
    print("milcourse is installed.", flush=True)


def main(arguments):
    # type: (list[str]) -> int
    if sys.version_info < (3, 11):
        sys.exit(TOO_OLD.format(*sys.version_info))
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    extras = EXTRAS.get(arguments[0], "")
    if not is_ready(extras):
        set_up(extras)
    if arguments[0] == "test":
        os.chdir(ROOT)
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers already fill the cores
        command = [PYTHON, "-m", "pytest", "--nbval"] + ON_ALL_CORES + arguments[1:]
    else:
        os.environ["MILCOURSE_COMMAND"] = "py run.py" if os.name == "nt" else "python3 run.py"
        command = [PYTHON, "-m", "milcourse"] + arguments
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Leave Ctrl-C to the child, which shuts down in good order.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
