"""Marking a lecturer's homework. A kernel gets the secret inputs, but never their answers."""

from typing import Any

from milcourse.course.grading.verdict import Verdict
from milcourse.course.homework.source_file import Homework, check_solution
from milcourse.homework.plain_data import from_plain, to_plain
from milcourse.homework.tasks import open_questions, packed
from milcourse.teaching import Case
from milcourse.teaching.exercises.helpers import in_form_of
from milcourse.teaching.task import Task

_FIRST_SECRET_SEED = 100_000
_MOST_CHARACTERS = 20_000


class SecretCases:
    def __init__(self, homework: Homework) -> None:
        self.homework, self._packed = homework, packed(homework.questions)
        self._questions = {question.name: question for question in homework.questions}
        self._cases: dict[str, list[Case]] = {}
        self.score = open_questions(self._packed).score
        for task in self.score.tasks:
            task.points = self._questions[task.name].points
        is_written = {q.name: not (q.exercise or q.choices) for q in homework.questions}
        self.written = [task for task in self.score.tasks if is_written[task.name]]

    def draw(self, seed: int) -> None:
        homework, first_seed = self.homework, _FIRST_SECRET_SEED + 100 * seed
        for question, statement in zip(homework.questions, homework.statements, strict=True):
            if exercise := question.exercise:
                with homework.naming_line(statement):
                    cases = exercise.chosen_cases + exercise.random_cases(first_seed)
                    check_solution(exercise, cases)
                self._cases[question.name] = cases

    @property
    def for_kernel(self) -> dict[str, Any]:
        return {"questions": self._packed, "inputs": to_plain(self._cases)}

    def verdict(self, task: Task, reported: Verdict, evidence: Any) -> Verdict:
        """Whatever the kernel reported, a mark needs the right evidence."""
        question = self._questions[task.name]
        if reported.status not in ("right", "saved"):
            return reported
        if question.choices:
            if evidence == question.letter:
                return Verdict("right")
            return Verdict("wrong", mistake=f"choice {evidence!s:.1}")
        if not (exercise := question.exercise):
            return Verdict("saved", told=[(str(evidence)[:_MOST_CHARACTERS], True)])
        expected = [*map(exercise.expected, self._cases[task.name])]
        try:
            pairs = zip(from_plain(evidence), expected, strict=True)
            n_wrong = sum(not exercise.same(in_form_of(right, got), right) for got, right in pairs)
        except (TypeError, ValueError, LookupError, MemoryError):
            n_wrong = len(expected)
        if not n_wrong:
            return Verdict("right", told=[(f"It is right on all {len(expected)} cases.", False)])
        why = (
            f"It passes the visible cases, but fails {n_wrong} of the {len(expected)} for marking."
        )
        return Verdict("wrong", "fails on secret cases", [(why, False)])
