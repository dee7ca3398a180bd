"""Every task's evidence gets from a kernel to the marker, who believes nothing else."""

import json

import pytest

from milcourse.course.grading.in_kernel import Recorder
from milcourse.course.grading.marking import confirms
from milcourse.teaching import CodingTask
from tests.lessons.catalog import SOURCES, other_solution, package, run_cell

QUICK = "bags", "citation", "practice", "pictures"


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.release) for seed in (1, 2, 999_999))]
)
@pytest.mark.parametrize(
    "lesson",
    [pytest.param(name, marks=[] if name in QUICK else pytest.mark.release) for name in SOURCES],
)
def test_right_answers_are_confirmed_and_nothing_else_is(lesson, seed):
    tasks = package(lesson).score.tasks
    recorder = Recorder(tasks, seed)
    for task in tasks:
        task.check(other_solution(task)) if isinstance(task, CodingTask) else run_cell(task)
    reports = json.loads(recorder.news({}))["reports"]
    for task in tasks:
        assert reports[task.id]["status"] == "right", reports[task.id]
        evidence = reports[task.id]["evidence"]
        assert confirms(task, seed, evidence), task.id
        forgeries = [None, [], {}, 1, "right", [None] * len(evidence)]
        forgeries += [[evidence[0]] * len(evidence)] if isinstance(evidence, list) else []
        assert not any(confirms(task, seed, forgery) for forgery in forgeries), task.id
