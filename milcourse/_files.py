"""Where the package's own files are, and how any file is written without losing another."""

import atexit
import errno
import os
import secrets
import shutil
import tempfile
from itertools import count
from pathlib import Path

# The data and notebooks are inside a wheel, but beside the package in a clone.
_PACKAGE = Path(__file__).resolve().parent
IS_CLONE = not (_PACKAGE / "_bundled").is_dir()
_ROOT = _PACKAGE.parent if IS_CLONE else _PACKAGE / "_bundled"

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def replace_file(path: Path, content: bytes) -> None:
    """Write ``content`` to ``path``. If that fails at any point, the old file is still whole."""
    path = path.resolve()  # a link stays a link
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".saving-{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_if_new(path: Path, content: bytes) -> bool:
    """Write the file, unless one of that name exists. True if written."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException as error:
        path.unlink()  # half a file would pass for someone's work, and never be replaced
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    return True


def write_beside(path: Path, content: bytes) -> Path:
    """Write ``name.ext``, or else the first of ``name_2.ext``, ``name_3.ext``, ... that is free."""
    names = (path.with_stem(f"{path.stem}_{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if write_if_new(name, content))


def temporary_folder() -> Path:
    """A new, empty folder, which is removed when Python stops."""
    folder = Path(tempfile.mkdtemp(prefix="milcourse-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
