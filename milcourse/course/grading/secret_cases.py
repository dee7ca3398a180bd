"""Marking a lecturer's homework. A kernel gets the secret inputs, but never their answers."""

from functools import cached_property
from typing import Any

from nbformat import NotebookNode

from milcourse.course.grading.verdict import INHERITED, Verdict, as_verdict, paragraphs
from milcourse.course.grading.writings import question_texts
from milcourse.course.homework.cells import make_homework
from milcourse.course.homework.key import Key, Known
from milcourse.course.homework.mutating import Findings, keep_what_exposes_mutants
from milcourse.course.homework.review import check_key
from milcourse.course.homework.source_file import Homework
from milcourse.course.time_limit import interrupted_after
from milcourse.homework.plain_data import Other, from_plain, to_plain
from milcourse.homework.questions import LECTURER, LETTERS, Question
from milcourse.homework.tasks import open_questions, pack
from milcourse.teaching.exercises.attempt import attempt, quietly
from milcourse.teaching.exercises.common_mistakes import difference
from milcourse.teaching.exercises.comparison import as_data
from milcourse.teaching.exercises.judging import CHANGED, SMALLEST, changed_advice
from milcourse.teaching.exercises.writing import answers_as_text
from milcourse.teaching.messages import Code
from milcourse.teaching.task import Task

_MOST_CHARACTERS = 20_000
_SECONDS_TO_ACCEPT = 60


class SecretCases:
    """A ``seed`` other than 0 adds cases. With ``is_strict``, every weak question is refused."""

    def __init__(self, homework: Homework, seed: int = 0, *, is_strict: bool = False) -> None:
        self.homework = homework
        self.questions = {question.name: question for question in homework.questions}
        self.keys: dict[str, Key] = {}
        self.findings: dict[str, Findings] = {}
        for (name, _, coding, _, _), line in zip(
            homework.questions, homework.statements, strict=True
        ):
            if coding:
                with homework.naming_line(line), quietly():
                    key = self.keys[name] = Key(homework, name, coding, seed, is_strict=is_strict)
                    if is_strict or not key.visible:
                        check_key(key)
                    self.findings[name] = keep_what_exposes_mutants(homework, key)
        self._cases = {name: key.cases for name, key in self.keys.items()}
        self.packed = pack([self._public(question) for question in homework.questions])
        self.score = open_questions(self.packed).score
        for task in self.score.tasks:
            task.points = self.questions[task.name].points
        self.written = [task for task in self.score.tasks if self.questions[task.name].is_written]

    @cached_property
    def blank_notebook(self) -> NotebookNode:
        return make_homework(self.homework, self.packed, is_solved=False)

    @cached_property
    def texts(self) -> dict[str, str]:
        return question_texts(self.blank_notebook)

    @cached_property
    def for_kernel(self) -> dict[str, Any]:
        inputs = {name: [known.case for known in own] for name, own in self._cases.items()}
        return {"questions": self.packed, "inputs": to_plain(inputs)}

    def verdicts(self, reports: dict[str, Any]) -> dict[str, Verdict]:
        """Whatever the kernel reported, a mark needs the right evidence."""
        by_name = {task.name: self._verdict(task, reports[task.id]) for task in self.score.tasks}
        failed = [name for name in self.keys if by_name[name].status != "right"]
        for name in failed:
            calls = _part(reports[f"homework.{name}"], "calls")
            called = [
                own for own in failed if own != name and isinstance(calls, list) and own in calls
            ]
            if called and by_name[name].status != "not attempted":
                why = f"Mend `{called[0]}` first. This function calls it, and it is not right yet."
                told = [(why, False), *by_name[name].told]
                by_name[name] = by_name[name]._replace(mistake=INHERITED, told=told)
        return {task.id: by_name[task.name] for task in self.score.tasks}

    def _public(self, question: Question) -> dict[str, Any]:
        """All that the students get of a question."""
        facts: dict[str, Any] = {"name": question.name, "n_choices": len(question.choices)}
        if key := self.keys.get(question.name):
            facts["cases"], facts["answers"] = map(list, zip(*key.visible, strict=True))
            facts["mistakes"] = [
                (m.name, m.advice, [as_data(attempt(m.function, c).answer) for c in facts["cases"]])
                for m in key.coding.mistakes
            ]
            facts |= {"parameters": key.parameters, "hints": key.coding.hints}
            facts |= {"is_free_of_noise": True, "has_many_answers": bool(key.coding.accept)}
        return facts

    def _verdict(self, task: Task, report: Any) -> Verdict:
        question, reported = self.questions[task.name], as_verdict(report)
        evidence = _part(report, "evidence")
        if question.choices:
            return self._of_choice(question, reported, evidence)
        if question.is_written:
            if reported.status in ("right", "saved"):
                return Verdict("saved", told=[(str(evidence)[:_MOST_CHARACTERS], True)])
            return reported
        if not isinstance(evidence, list):
            return Verdict("crashed") if reported.status in ("right", "saved") else reported
        key, cases = self.keys[task.name], self._cases[task.name]
        for at, known in enumerate(cases):
            if failure := _failure(
                key, known, evidence[at] if at < len(evidence) else None, reported
            ):
                return failure
        return Verdict("right", told=[(f"It is right on all {len(cases)} cases.", False)])

    def _of_choice(self, question: Question, reported: Verdict, letter: Any) -> Verdict:
        choices = dict(zip(LETTERS, question.choices, strict=False))
        is_chosen = reported.status == "saved" and isinstance(letter, str) and letter in choices
        if is_chosen and letter == question.letter:
            return Verdict("right")
        told = [Code(self.texts.get(question.name, ""))] if self.texts.get(question.name) else []
        chose = f"You chose {letter}) {choices[letter]}" if is_chosen else "No choice was found."
        right = f"The right choice is {question.letter}) {choices[question.letter]}"
        if not is_chosen:
            status = "crashed" if reported.status in ("right", "saved") else reported.status
            return Verdict(status, told=[*reported.told, *paragraphs([*told, chose, right])])
        return Verdict("wrong", f"choice {letter}", paragraphs([*told, chose, right]))


def _part(report: Any, name: str) -> Any:
    return report.get(name) if isinstance(report, dict) else None


def _failure(key: Key, known: Known, outcome: Any, reported: Verdict) -> Verdict | None:
    """``outcome`` is what the kernel says that the student's function did with this case."""
    if (answer := _part(outcome, "answer")) is not None:
        (got,), is_right = _decoded(answer), False
        if key.coding.accept:
            with interrupted_after(_SECONDS_TO_ACCEPT):
                is_right = key.accepts(got, known)
        else:
            is_right = key.accepts(got, known)
        if is_right and _part(outcome, "changed") is None:
            return None
    shown = key.shown(known.case)
    smallest = [SMALLEST, Code(shown)]
    if answer is None:
        crash = as_verdict({"status": "crashed", "told": _part(outcome, "error")})
        expected = Code(answers_as_text(known.answer))
        return Verdict("crashed", "", [*crash.told, *paragraphs([*smallest, expected])], shown)
    if is_right:
        name = outcome["changed"] if outcome["changed"] in key.parameters else key.parameters[0]
        return Verdict("wrong", CHANGED, paragraphs([changed_advice(name), *smallest]), shown)
    advice = {mistake.name: mistake.advice for mistake in key.coding.mistakes}
    mistake, why = difference(got, known.answer, LECTURER)
    if reported.mistake in advice:
        mistake, why = reported.mistake, advice[reported.mistake]
    elif key.coding.accept:
        mistake, why = None, "Several answers are right here, but yours is not one of them."
    told = [why, *smallest, Code(answers_as_text(known.answer, got))]
    return Verdict("wrong", mistake or "", paragraphs(told), shown)


def _decoded(answer: Any) -> tuple[Any]:
    try:
        (value,) = from_plain(answer)
    except (TypeError, ValueError, LookupError, MemoryError, RecursionError, OverflowError):
        value = Other("something that cannot be read")
    return (value,)
