"""A homework in a student's notebook. It knows the visible cases' answers, and nothing else."""

import base64
import inspect
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from IPython.display import display

from milcourse.homework.plain_data import from_plain, identity, to_plain
from milcourse.homework.questions import LECTURER, LETTERS
from milcourse.teaching import Case, CodingTask, Exercise, Mistake, Scorecard
from milcourse.teaching.exercises.comparison import same_to_nine_places, same_value
from milcourse.teaching.exercises.exercise import Function
from milcourse.teaching.exercises.judging import BORROWED, judge
from milcourse.teaching.messages import Code, Message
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
        lines.append("Your functions will be marked on other cases too, which are secret.")
        if any(isinstance(task, AnswerTask) and not task.letters for task in self.tasks):
            lines.append(
                "A written answer in a cell of your own counts, though it is not shown here."
            )
        display(Message("help", "Your answers", tuple(lines)))


class Questions:
    """What a homework's notebook calls ``lesson``."""

    being_marked: "Questions | None" = None

    def __init__(self, tasks: Sequence[Task]) -> None:
        for number, task in enumerate(tasks, 1):
            task.heading, task.has_solution = f"Question {number}", False
            setattr(self, task.name, task)
        self.score = HomeworkScore(tasks)


class OpenTask(CodingTask):
    """A function with several right answers. Only the grader can judge one that is not ours."""

    def judged(self, function: Function, cases: Sequence[Case] | None = None) -> Judgement:
        found = super().judged(function, cases)
        is_known = found.mistake in [mistake.name for mistake in self.exercise.mistakes]
        if found.status != "wrong" or found.mistake in (BORROWED, "no return") or is_known:
            return found
        any_answer = replace(self.exercise, same=lambda *_: True, mistakes=())
        if (running := judge(any_answer, function, cases)).status != "right":
            return running
        why = (
            "Your function runs, and some of its answers differ from the lecturer's. This question "
            "has several right answers, so yours will be judged after you hand it in. For example:"
        )
        return Judgement("saved", [why, *(text for text in found.told if isinstance(text, Code))])


def pack(facts: list[dict[str, Any]]) -> str:
    """What `open_questions` takes, as one line of text."""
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
        # The answers in a notebook from milcourse 0.3 still have their rounding noise.
        same=same_value if coding.get("is_free_of_noise") else same_to_nine_places,
        author=LECTURER,
    )
    return (OpenTask if coding.get("has_many_answers") else CodingTask)(exercise)


def _table(cases: list[Case], answers: list[Any], names: list[str]) -> Function:
    known = {identity(case): answer for case, answer in zip(cases, answers, strict=True)}

    def look_up(*case: Any) -> Any:
        return known[identity(case)]

    parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in names]
    vars(look_up)["__signature__"] = inspect.Signature(parameters)
    return look_up
