"""The files of a download. Each is read only when it is needed, so a class can be of any size."""

import contextlib
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

MOST_BYTES, MOST_FILES, MOST_DEPTH = 2 * 10**9, 20_000, 2
MOST_BYTES_EACH = 200 * 10**6

_NOTEBOOK = re.compile(r".*\.ipynb( ?\(\d+\)|-\d+)?(\.json|\.txt)?", re.I | re.S)
# What the grader itself writes, other than its sheets, and where it keeps those of earlier runs.
REPORT = re.compile(r"grades(_\d+)?(_gradebook\.csv|_feedback\.zip|_(class|answers)\.html)")
EARLIER = "grades_earlier"
_OURS = re.compile(rf"grades(_\d+)?\.(csv|xlsx|ods)|{REPORT.pattern}|{EARLIER}/.*")
# What editors and systems leave behind. Other names that start with a dot may be someone's work.
_LITTER = re.compile(
    r"\._.*|\.(ipynb_checkpoints|DS_Store|git|venv|virtual_documents|milcourse-marks)"
    r"|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini"
)


class File(NamedTuple):
    """``path`` is within the download, and ``name`` is what the student called it."""

    path: str
    name: str
    size: int
    read: Callable[[], bytes]

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_notebook(self) -> bool:
        if _NOTEBOOK.fullmatch(self.name):
            return True
        with contextlib.suppress(ValueError, OSError):  # a browser may have renamed it
            is_text = self.name.lower().endswith((".json", ".txt")) and self.size < MOST_BYTES_EACH
            return is_text and b'"nbformat"' in self.read()
        return False


@contextlib.contextmanager
def open_download(source: Path) -> Iterator[list[File]]:
    """A folder, a zip or one notebook. Nothing is unpacked to the disk."""
    if source.is_dir():
        paths = {path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*"))}
    else:
        paths = {source.name: source} if _NOTEBOOK.fullmatch(source.name) else {}
    with contextlib.ExitStack() as stack:
        if source.is_dir() or paths:
            own = {n: p for n, p in paths.items() if p.is_file() and not _is_litter(n)}
            files = [File(n, n, p.stat().st_size, _reader(p, source)) for n, p in own.items()]
        else:
            files = _members(stack.enter_context(source.open("rb")), source.name)
        _check_size(source.name, files, MOST_BYTES)
        yield files


def _reader(path: Path, source: Path) -> Callable[[], bytes]:
    """A link in an unpacked hand-in could point at any file of the lecturer's."""

    def read() -> bytes:
        if not path.resolve().is_relative_to(source.resolve()):
            raise ValueError(f"{path.name!r} is a link to a file outside the download.")
        return path.read_bytes()

    return read


def unpacked(files: Iterable[File], notes: list[str]) -> Iterator[File]:
    """One student's files, with the contents of each zip in its place."""
    room, waiting = MOST_BYTES_EACH, [(file, 0) for file in files]
    for file, depth in waiting:
        try:
            if not depth:
                _check_size(file.name, [file], room)
                room -= file.size
            if not file.is_zip:
                yield file
                continue
            if depth == MOST_DEPTH:
                raise ValueError(f"{file.name!r} is a zip within {MOST_DEPTH} others.")
            members = _members(io.BytesIO(file.read()), file.name)
            _check_size(file.name, members, room)
            room -= sum(member.size for member in members)
            for member in members:
                name = str(PurePosixPath(file.name).parent / member.name)
                waiting.append(
                    (member._replace(path=f"{file.path}/{member.path}", name=name), depth + 1)
                )
        except (ValueError, OSError) as error:
            notes.append(f"{error} It was not opened.")


def _members(source: io.BufferedIOBase, name: str) -> list[File]:
    with _naming_damage(name):
        archive = zipfile.ZipFile(source)

    def read(member: zipfile.ZipInfo) -> bytes:
        with _naming_damage(member.filename):
            return archive.read(member)  # which stops at the size that the zip declares

    files, taken = [], set[str]()
    for member in archive.infolist():
        parts = [
            part for part in re.split(r"[/\\]", member.filename) if part not in ("", ".", "..")
        ]
        if parts and not member.is_dir() and not _is_litter(path := "/".join(parts)):
            while path in taken:  # a zip can hold two files of one name
                path = re.sub(r"(\.[^./]*)?$", r" (again)\1", path, count=1)
            taken.add(path)
            files.append(File(path, path, member.file_size, partial(read, member)))
    return files


@contextlib.contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each kind of compression has errors of its own
        raise ValueError(f"{name!r} is damaged, has a password, or is not a zip.") from error


def _check_size(name: str, files: list[File], room: int) -> None:
    if (size := sum(file.size for file in files)) > room or len(files) > MOST_FILES:
        raise ValueError(
            f"{name!r} holds {size / 1e6:,.0f} MB in {len(files):,} files, but the limits "
            f"are {room / 1e6:,.0f} MB and {MOST_FILES:,} files."
        )


def _is_litter(path: str) -> bool:
    return any(map(_LITTER.fullmatch, path.split("/"))) or bool(_OURS.fullmatch(path))
