"""A homework in a student's notebook. It knows the visible cases' answers, and nothing else."""

import base64
import inspect
import json
import zlib
from collections.abc import Sequence
from typing import Any

from IPython.display import display

from milcourse.homework.plain_data import from_plain, to_plain
from milcourse.homework.questions import LECTURER, LETTERS, Question
from milcourse.teaching import Case, CodingTask, Exercise, Mistake, Scorecard
from milcourse.teaching.exercises.attempt import attempt
from milcourse.teaching.exercises.exercise import Function
from milcourse.teaching.messages import Message
from milcourse.teaching.task import SIGNS, Judgement, Task


class AnswerTask(Task):
    """A letter, or any text if there are no choices. Only the grader knows what it is worth."""

    def __init__(self, name: str, n_choices: int) -> None:
        super().__init__(f"homework.{name}", name, ())
        self.letters = list(LETTERS[:n_choices])

    def check(self, answer: Any = "") -> None:
        text = str(answer).strip()
        text = text.lower().rstrip(").") if self.letters else text
        if text and (text in self.letters or not self.letters):
            self.report(Judgement("saved", ["It will be marked after you hand it in."]), text)
        else:
            wanted = f"one of {', '.join(self.letters)}" if self.letters else "your answer"
            self.report(
                Judgement("not attempted", [f"No answer: {wanted} goes between the quotes."])
            )


class HomeworkScore(Scorecard):
    def __call__(self, *, version: int = 1) -> None:
        lines = [
            f"{SIGNS[t.result.status]} {t.heading}, {t.title}: {t.standing}" for t in self.tasks
        ]
        lines.append("Your functions will be marked on other cases, which are secret.")
        display(Message("help", "Your answers", tuple(lines)))


class Questions:
    """What a homework's notebook calls ``lesson``."""

    being_marked: "Questions | None" = None

    def __init__(self, tasks: Sequence[Task]) -> None:
        for number, task in enumerate(tasks, 1):
            task.heading, task.has_solution = f"Question {number}", False
            setattr(self, task.name, task)
        self.score = HomeworkScore(tasks)


def packed(questions: Sequence[Question]) -> str:
    """All that the students get of the questions, as one line of text."""
    facts = []
    for name, _, exercise, choices, _ in questions:
        facts.append(own := {"name": name, "n_choices": len(choices)})
        if exercise:
            own["parameters"] = list(inspect.signature(exercise.reference).parameters)
            own["hints"], own["cases"] = exercise.hints, exercise.visible_cases
            own["answers"] = [*map(exercise.expected, exercise.visible_cases)]
            own["mistakes"] = [
                (m.name, m.advice, [attempt(m.function, c).answer for c in exercise.visible_cases])
                for m in exercise.mistakes
            ]
    return base64.b64encode(zlib.compress(json.dumps(to_plain(facts)).encode())).decode()


def open_questions(text: str) -> Questions:
    """The first cell of a homework calls this. In the grader, the lecturer's own version counts."""
    facts = from_plain(json.loads(zlib.decompress(base64.b64decode(text))))
    return Questions.being_marked or Questions([_task(**own) for own in facts])


def _task(name: str, n_choices: int, **coding: Any) -> Task:
    if not coding:
        return AnswerTask(name, n_choices)
    cases, names = coding["cases"], coding["parameters"]
    exercise = Exercise(
        f"homework.{name}",
        name,
        reference=_table(cases, coding["answers"], names),
        cases=lambda: cases,
        hints=coding["hints"],
        mistakes=[Mistake(n, _table(cases, own, names), why) for n, why, own in coding["mistakes"]],
        author=LECTURER,
    )
    return CodingTask(exercise, {})


def _table(cases: list[Case], answers: list[Any], names: list[str]) -> Function:
    known = {repr(to_plain(case)): answer for case, answer in zip(cases, answers, strict=True)}

    def look_up(*case: Any) -> Any:
        return known[repr(to_plain(case))]

    parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
    vars(look_up)["__signature__"] = inspect.Signature(parameters)
    return look_up
