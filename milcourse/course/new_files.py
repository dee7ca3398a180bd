"""Writing a file without ever overwriting one."""

from itertools import count
from pathlib import Path


def write_if_new(path: Path, content: bytes) -> bool:
    """Write the file, unless one of that name exists. True if written."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a file would pass for someone's work, and never be replaced
        raise
    return True


def write_beside(path: Path, content: bytes) -> Path:
    """Write ``name.ext``, or else the first of ``name_2.ext``, ``name_3.ext``, ... that is free."""
    names = (path.with_stem(f"{path.stem}_{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if write_if_new(name, content))
