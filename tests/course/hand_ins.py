"""Making hand-ins, and grading them as a lecturer would."""

import csv
import io
import os
import re
import zipfile

import nbformat
import pytest
from click.testing import CliRunner

from milcourse.course.cli import main
from milcourse.course.grading.sandbox import Sandbox
from milcourse.teaching.source import solution_cell

TASKS = "bag_label", "to_bag", "directed", "maximal", "minimal", "outlier", "triangle"
SOLVED = {name: solution_cell(f"bags.{name}") for name in TASKS}
IMPORT = "from milcourse.lessons import bags as lesson"
# Elsewhere the tests grade their own notebooks without one.
HAS_SANDBOX = bool(os.environ.get("MILCOURSE_SKIP_NOTHING")) or not Sandbox().why_unusable()
needs_sandbox = pytest.mark.skipif(not HAS_SANDBOX, reason="this needs Linux with bubblewrap")
GRADE = ["grade", *["--no-sandbox"] * (not HAS_SANDBOX)]


def notebook(*cells):
    made = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    return nbformat.writes(made).encode()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def rows_of(sheet):
    with open(sheet, encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def sheet_of(source, *options):
    result = CliRunner().invoke(main, [*GRADE, str(source), *options], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return re.search(r"Wrote (.*\.csv)", result.output)[1]


def graded(source, *options):
    return rows_of(sheet_of(source, *options))
