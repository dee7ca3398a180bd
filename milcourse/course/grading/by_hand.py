"""The marks that a lecturer has typed into earlier sheets."""

import csv
import math
from collections.abc import Sequence
from pathlib import Path

from milcourse.teaching.task import Task

KEY_COLUMN = "answers key"


def typed_marks(folder: Path, tasks: Sequence[Task]) -> dict[tuple[str, Task], float]:
    """By each row's key and the task. Where sheets differ, the one that was saved last counts."""
    marks = {}
    for path in sorted(folder.glob("grades*.csv"), key=lambda path: path.stat().st_mtime_ns):
        # Only keys and numbers are read, so it does not matter how a spreadsheet saved the names.
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            separator = max(",;\t", key=file.readline().count)
            file.seek(0)
            rows = list(csv.DictReader(file, delimiter=separator))
        for number, row in enumerate(rows, 2):
            for task in tasks if row.get(KEY_COLUMN) else ():
                if cell := (row.get(task.id) or "").strip():
                    is_number = cell.replace(",", ".").replace(".", "", 1).isdecimal()
                    mark = float(cell.replace(",", ".")) if is_number else math.nan
                    if not mark <= task.points:
                        raise ValueError(
                            f"{path.name}, row {number}: {cell!r} in the column {task.id} is not a "
                            f"mark from 0 to {task.points:g}."
                        )
                    marks[row[KEY_COLUMN], task] = mark
    return marks
