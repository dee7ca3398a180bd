"""Finds every lesson's tasks and widgets, so that a new lesson is tested without being listed."""

import importlib
import re

import numpy as np

import milcourse as mc
from milcourse.lessons.neighbors.regions_widget import Places
from milcourse.lessons.project.chooser_widget import _FileName, _FromFile
from milcourse.teaching import Challenge, Choice, CodingTask, Numbers, Point, Slider, Switch
from milcourse.teaching.source import lesson_sources, solution_cell

SOURCES = lesson_sources()
_WIDGET_LINE = re.compile(r"^lesson\.(?:\w+\.widget|[A-Z]\w*)\(.*\)$", re.MULTILINE)


def package(lesson):
    return importlib.import_module(f"milcourse.lessons.{lesson}")


def answers(lesson):
    """What only the tests know about a lesson: see tests/lessons/answers/start.py."""
    return importlib.import_module(f"tests.lessons.answers.{lesson}")


def tasks(kind):
    return [
        task for name in SOURCES for task in package(name).score.tasks if isinstance(task, kind)
    ]


EXERCISES = tasks(CodingTask)
CHALLENGES = tasks(Challenge)
WIDGETS = [
    (lesson, line)
    for lesson, source in SOURCES.items()
    for line in _WIDGET_LINE.findall(source.read_text(encoding="utf-8"))
]


def cell_names(task):
    """All that a task's cell may take for granted."""
    return {"np": np, "mc": mc, "lesson": package(task.id.split(".")[0])}


def run_cell(task, rewrite=str):
    """Run a task's solved cell by itself, which also shows that it needs no earlier answer."""
    exec(rewrite(solution_cell(task.id)), names := cell_names(task))
    return names


def other_solution(exercise):
    lesson, name = exercise.id.split(".")
    return getattr(answers(lesson), name)


def make_widget(lesson, line):
    """The widget that a line of the notebook makes."""
    names = getattr(answers(lesson), "notebook_names", dict)()
    return eval(line, {"lesson": package(lesson), **names})


def sample(control, rng):
    """A random value that the control allows."""
    match control:
        case Slider(low=low, high=high, step=step):  # the ends are as likely as any other step
            return control.nearest(rng.uniform(low - step / 2, high + step / 2))
        case Choice(options=options):
            return options[rng.randint(len(options))]
        case Switch():
            return bool(rng.randint(2))
        case Point(sliders=sliders):
            return tuple(sample(slider, rng) for slider in sliders)
        case Numbers(n=n, most=most):
            return control.checked(rng.permutation(n)[: rng.randint(most + 1)])
        case Places(point=point, most=most):
            return tuple(sample(point, rng) for _ in range(rng.randint(most + 1)))
        case _FileName(start=start):
            return str(rng.choice([start, "no such file.csv"]))
        case _FromFile(start=tuple()):
            return tuple(rng.permutation(8)[: rng.randint(4)])
        case _FromFile(start=start):
            return start if isinstance(start, str) else rng.randint(4)
    raise TypeError(f"Add a case here for {type(control).__name__}.")


def predict(widget):
    """Answer the widget's question, which reveals whatever it was holding back."""
    widget.question.buttons.value = widget.prediction.answer


def act(widget, kind, name, **details):
    """Send the widget what the browser would, for the handle of this name."""
    message = {"type": kind, "name": name, **details}
    widget.canvas.comm.handle_msg(
        {"content": {"data": {"method": "custom", "content": message}}, "buffers": []}
    )
