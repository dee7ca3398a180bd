"""A class with some bad notebooks in it. Run: python -m benchmarks.grading [STUDENTS]"""

import sys
import tempfile
import time
import zipfile
from pathlib import Path

import joblib
import nbformat
import psutil

from benchmarks.measure import print_table
from milcourse._files import NOTEBOOKS
from milcourse.course.grading import whole_class
from milcourse.course.grading.sheet import Scheme

# A last cell for each kind of bad notebook. One student in twenty has each.
TROUBLES = [
    "while True: pass",
    "import os; os._exit(1)",
    "import forgotten_tools",
    "import subprocess; subprocess.Popen(['sleep', '999'], start_new_session=True)",
    "open('big', 'wb').write(bytes(600 * 10**6))",
]


def write_class(download: Path, n_students: int) -> None:
    """Each has solved lesson 03, and no two notebooks are the same."""
    with zipfile.ZipFile(download, "w") as archive:
        for number in range(n_students):
            notebook = nbformat.read(NOTEBOOKS / "solutions" / "03_bags_and_hausdorff.ipynb", 4)
            cells = [f"student = {number}", *TROUBLES[number % 20 :][:1]]
            notebook.cells += map(nbformat.v4.new_code_cell, cells)
            name = f"Student {number}_{number}_assignsubmission_file/lab.ipynb"
            archive.writestr(name, nbformat.writes(notebook))


def seconds_to_grade(download: Path, n_students: int, *, no_sandbox: bool) -> float:
    options = {"seed": 0, "cell_seconds": 5, "every_cell": False, "n_jobs": joblib.cpu_count()}
    before, start = _leftovers(), time.perf_counter()
    rows = whole_class.grade(download, Scheme(), no_sandbox=no_sandbox, **options).rows
    seconds = time.perf_counter() - start
    assert [row.total for row in rows] == [8] * n_students
    assert _leftovers() <= before
    return seconds


def _leftovers() -> set[object]:
    sleepers = {
        p.pid for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", "999"]
    }
    return sleepers | set(Path(tempfile.gettempdir()).glob("tmp*/work"))


def main() -> None:
    n_students = int(sys.argv[1]) if sys.argv[1:] else 120
    with tempfile.TemporaryDirectory() as folder:
        write_class(download := Path(folder, "download.zip"), n_students)
        inside, outside = (
            seconds_to_grade(download, n_students, no_sandbox=own) for own in (False, True)
        )
    print_table(
        ["Students", "In the sandbox, s", "With `--no-sandbox`, s", "Ratio"],
        [[n_students, f"{inside:.0f}", f"{outside:.0f}", f"{inside / outside:.2f}"]],
    )


if __name__ == "__main__":
    main()
