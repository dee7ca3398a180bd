"""A student's own copies of the notebooks. Nothing here ever overwrites a file."""

from pathlib import Path

from milcourse._files import NOTEBOOKS


def student_notebooks() -> list[Path]:
    """The installed lessons, in course order."""
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def copy_missing(folder: Path) -> list[Path]:
    """Copy the lessons that ``folder`` lacks, and return the new files."""
    if folder.resolve().is_relative_to(NOTEBOOKS):
        raise ValueError(f"{folder} holds the course's own notebooks. Work in another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    copies = {folder / notebook.name: notebook for notebook in student_notebooks()}
    return [copy for copy, notebook in copies.items() if _copy_if_new(notebook, copy)]


def _copy_if_new(notebook: Path, copy: Path) -> bool:
    try:
        file = copy.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(notebook.read_bytes())
    except BaseException:
        copy.unlink()  # half a notebook would pass for the student's work, and never be replaced
        raise
    return True
