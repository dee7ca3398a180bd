"""A student's own copies of the notebooks. Nothing here ever overwrites a file."""

import contextlib
import os
import sqlite3
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from milcourse._files import NOTEBOOKS, replace_file, write_beside, write_if_new
from milcourse._wording import counted
from milcourse.course.keeping_answers import carry_over
from milcourse.course.notebooks import (
    find_lesson,
    fingerprint_when_built,
    lesson_when_built,
    read_notebook,
)

GLOSSARY = NOTEBOOKS / "glossary.md"
_LAST_FOLDER = "milcourse-folder"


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


def updated_copy(lesson: str, folder: Path, original: Path | None) -> list[str]:
    """Copy one lesson with the work from ``original`` in it, and say what was done."""
    path = find_lesson(lesson, student_notebooks())
    original = original or _latest_work(path, folder)
    if lesson_when_built(old := read_notebook(original)) not in (None, path.stem):
        raise ValueError(f"{original.name} is a copy of {lesson_when_built(old)}, not {path.stem}.")
    carried = carry_over(old, new := read_notebook(path))
    _prepare(folder)
    copy = write_beside(folder / path.name, f"{nbformat.writes(new)}\n".encode())
    return [
        f"Made {copy}, with {counted(len(carried.answered), 'answer')} and "
        f"{counted(carried.n_others, 'other cell')} from {original.name}, which is unchanged.",
        *carried.doubts,
        *(
            f"Your cell for {task} is as you left it. The lesson now describes that task so: {text}"
            for task, text in carried.reworded.items()
        ),
        "Open it, and choose Run → Run All Cells.",
    ]


def _latest_work(lesson: Path, folder: Path) -> Path:
    for copy in sorted(folder.glob("*.ipynb"), key=os.path.getmtime, reverse=True):
        try:
            old = read_notebook(copy)
        except ValueError as error:
            if not copy.name.startswith(lesson.stem):
                continue
            raise ValueError(
                f"{error} It may be cut short. Jupyter may have an earlier copy of it in "
                f"{folder / '.ipynb_checkpoints'}. Name the copy to use with --from."
            ) from None
        if lesson_when_built(old) == lesson.stem:
            carried = carry_over(old, read_notebook(lesson))
            if carried.answered or carried.n_others:
                return copy
    raise ValueError(
        f"No copy of {lesson.stem} in {folder} has any work in it. Name your notebook with --from, "
        "or leave out --keep-answers."
    )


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


def remember(folder: Path) -> None:
    with contextlib.suppress(OSError):
        replace_file(_data_folder() / _LAST_FOLDER, os.fsencode(folder.resolve()))


def remembered() -> Path | None:
    """The folder that was last given to `remember`, if it is still there."""
    with contextlib.suppress(OSError):
        folder = Path(os.fsdecode((_data_folder() / _LAST_FOLDER).read_bytes()))
        return folder if folder.is_absolute() and folder.is_dir() else None
    return None


def _prepare(folder: Path) -> None:
    if folder.resolve().is_relative_to(NOTEBOOKS):
        raise ValueError(f"{folder} holds the course's own notebooks. Work in another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    write_if_new(folder / GLOSSARY.name, GLOSSARY.read_bytes())
    _sign_lessons()


def _sign_lessons() -> None:
    """Tell Jupyter to trust the lessons as we hand them out, so that a reload finds live widgets.

    A signature fits one exact content. It vouches for nothing else that is in the folder.
    """
    with contextlib.suppress(OSError, sqlite3.Error):  # an unsigned lesson still works
        notary = NotebookNotary(data_dir=_data_folder().as_posix())
        with contextlib.closing(notary.store):
            for lesson in student_notebooks():
                notary.sign(read_notebook(lesson))


def _data_folder() -> Path:
    (folder := Path(jupyter_data_dir())).mkdir(parents=True, exist_ok=True)
    return folder
