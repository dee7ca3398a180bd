"""A student's own copies of the notebooks. Nothing here ever overwrites a file."""

import contextlib
from pathlib import Path

from milcourse._files import NOTEBOOKS
from milcourse.course.new_files import write_beside, write_if_new
from milcourse.course.notebooks import find_lesson, fingerprint_when_built, read_notebook


def student_notebooks() -> list[Path]:
    """The installed lessons, in course order."""
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def copy_missing(folder: Path) -> list[Path]:
    """Copy the lessons that ``folder`` lacks, and return the new files."""
    _prepare(folder)
    copies = {folder / notebook.name: notebook for notebook in student_notebooks()}
    return [copy for copy, notebook in copies.items() if write_if_new(copy, notebook.read_bytes())]


def fresh_copy(lesson: str, folder: Path) -> Path:
    """Copy one lesson under a name that is free, and return the new file."""
    notebook = find_lesson(lesson, student_notebooks())
    _prepare(folder)
    return write_beside(folder / notebook.name, notebook.read_bytes())


def outdated(folder: Path) -> list[Path]:
    """The installed lessons of which ``folder`` has only copies of other versions."""
    lessons = []
    for lesson in student_notebooks():
        versions = set()
        for copy in folder.glob(f"{lesson.stem}*.ipynb"):
            with contextlib.suppress(ValueError):  # a broken copy has no version
                versions.add(fingerprint_when_built(read_notebook(copy)))
        if versions - {None} and fingerprint_when_built(read_notebook(lesson)) not in versions:
            lessons.append(lesson)
    return lessons


def _prepare(folder: Path) -> None:
    if folder.resolve().is_relative_to(NOTEBOOKS):
        raise ValueError(f"{folder} holds the course's own notebooks. Work in another folder.")
    folder.mkdir(parents=True, exist_ok=True)
