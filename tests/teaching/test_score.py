import ast
import re
from pathlib import Path

import pytest

from milcourse.course.notebooks import make_notebook, version_of
from milcourse.teaching import Scorecard
from milcourse.teaching.source import lesson_sources, solution_cell
from milcourse.teaching.task import Judgement, Task
from tests.jupyter import jupyter_kernel, shown
from tests.lessons.catalog import package


def test_a_notebook_is_scored_on_its_own_version_with_optional_tasks_apart(capsys):
    old, extra, new = (Task(f"start.{name}", name, []) for name in ("old", "extra", "new"))
    old.judgement = extra.judgement = Judgement("right")
    new.since, extra.is_optional = 2, True
    score = Scorecard([old, new, extra])
    score()
    assert "Your score: 2 of 2\nCore: 1 of 1\n✓ old" in capsys.readouterr().out
    score(version=2)
    told = capsys.readouterr().out
    assert all(part in told for part in ("2 of 3", "Core: 1 of 2", "Optional: 1 of 1\n✓ extra"))
    score(version=3)
    assert "Update the course" in capsys.readouterr().out
    with pytest.raises(ValueError, match="version must be"):
        score(version="2")


def test_the_version_outlives_its_cell_or_its_metadata():
    for lose in (
        lambda notebook: notebook.cells.clear(),
        lambda notebook: notebook.metadata.clear(),
    ):
        lose(notebook := make_notebook(lesson_sources()["bags"], with_solutions=False))
        assert version_of(notebook) == 2


def test_in_a_kernel_a_failed_cell_stops_counting_and_a_flood_is_held_back():
    solved = solution_cell("start.distance")
    flood = solved.replace("    return", "    for n in range(300): display(n)\n    return")
    with jupyter_kernel() as (_, run):
        run("import numpy as np; from milcourse.lessons import start as lesson")

        def status_after(cell):
            run(cell)
            return shown(run("lesson.distance.result.status")).strip("'")

        assert status_after(solved) == "right"
        assert status_after("1 / 0") == "right"
        assert status_after(solved.replace("return", "return return")) == "crashed"
        assert status_after(f"{solved}\n1 / 0") == "right"

        assert shown(messages := run(flood)).startswith("✓ Right")
        assert shown(messages).endswith("9 ... (cut short)")


@pytest.mark.parametrize("lesson", lesson_sources())
def test_a_tool_can_find_each_name_that_a_lesson_uses(lesson):
    """Each is imported or assigned in the package's own text, so nothing has to be run."""
    tree = ast.parse(Path(package(lesson).__file__).read_text("utf-8"))
    made = {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    made |= {node.targets[0].id for node in tree.body if isinstance(node, ast.Assign)}
    used = re.findall(r"\blesson\.(\w+)", lesson_sources()[lesson].read_text("utf-8"))
    assert set(used) <= made
