"""A lesson's tasks, and its score."""

import importlib
import pkgutil
import sys
from collections.abc import Sequence

from IPython.display import display

from milcourse._checks import check_count
from milcourse.teaching.cell_watch import forget_after_syntax_errors
from milcourse.teaching.exercises.check import CodingTask
from milcourse.teaching.exercises.exercise import Exercise
from milcourse.teaching.messages import Message
from milcourse.teaching.source import names_used, task_headings
from milcourse.teaching.task import SIGNS, Task


def gather_tasks(package_name: str) -> "Scorecard":
    """Put into a lesson's package its tasks, and whatever else its source calls ``lesson.name``.

    All its modules are searched. The source gives the tasks' order, and says which are optional.
    """
    package, tasks = sys.modules[package_name], dict[str, Task]()
    lesson = package_name.rpartition(".")[2]
    modules = pkgutil.iter_modules(package.__path__, f"{package_name}.")
    contents = [vars(importlib.import_module(module.name)) for module in modules]
    for found in (found for own in contents for found in own.values()):
        if isinstance(found, Exercise | Task) and found.id not in tasks:
            tasks[found.id] = CodingTask(found, tasks) if isinstance(found, Exercise) else found
    used = names_used(lesson)
    vars(package).update({name: own[name] for own in contents for name in used if name in own})
    vars(package).update({task.name: task for task in tasks.values()})
    forget_after_syntax_errors()
    ordered = []
    for name, heading, is_optional in task_headings(lesson):
        if (task := tasks.get(f"{lesson}.{name}")) is None:  # type: ignore[assignment]
            raise ValueError(f"The source checks {name}, but no task has the id '{lesson}.{name}'.")
        task.heading, task.is_optional = heading, is_optional
        ordered.append(task)
    return Scorecard(ordered)


class Scorecard:
    """A notebook's exercises and challenges, in order. Calling it shows the score."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self.tasks = tasks
        self.version = max(task.since for task in tasks)

    def tasks_of(self, version: int) -> list[Task]:
        """A notebook is scored on the tasks that its version of the lesson had."""
        return [task for task in self.tasks if task.since <= version]

    def __call__(self, *, version: int = 1) -> None:
        """Show the score. The notebooks of the first version do not name theirs."""
        tasks, lines = self.tasks_of(check_count("version", version)), []
        optional = [task for task in tasks if task.is_optional]
        core = [task for task in tasks if task not in optional]
        for name, part in ("Core", core), ("Optional", optional):
            lines += [f"{name}: {_right(part)} of {len(part)}"] if optional else []
            lines += [f"{SIGNS[t.result.status]} {t.title}: {t.standing}" for t in part]
        if _right(tasks) < len(tasks):
            lines.append("After a restart, run all the cells again, so that your answers count.")
        if version > self.version:
            lines.append("This notebook is newer than the installed course. Update the course.")
        headline = f"Your score: {_right(tasks)} of {len(tasks)}"
        display(Message("good" if _right(core) == len(core) else "help", headline, tuple(lines)))


def _right(tasks: Sequence[Task]) -> int:
    return sum(task.result.status == "right" for task in tasks)
