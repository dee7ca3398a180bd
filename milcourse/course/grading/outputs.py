"""Writing a run's files, so that those to upload are the newest and no earlier one is lost."""

from collections.abc import Mapping
from pathlib import Path

from milcourse._files import replace_file, write_beside
from milcourse.course.grading.download import EARLIER, REPORT


def put_earlier_reports_away(folder: Path) -> None:
    """The sheets stay, because marks may have been typed into them."""
    for path in sorted(folder.iterdir()):
        if REPORT.fullmatch(path.name):
            (folder / EARLIER).mkdir(exist_ok=True)
            write_beside(folder / EARLIER / path.name, path.read_bytes())
            path.unlink()


def write_reports(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    paths = {folder / f"grades_{ending}": content for ending, content in contents.items()}
    for path, content in paths.items():
        replace_file(path, content)
    return list(paths)
