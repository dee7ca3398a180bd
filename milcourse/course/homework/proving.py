"""Proving a homework by the students' route: both its notebooks are run and marked."""

from nbformat import NotebookNode

from milcourse.course.grading.marking import Run, Settings, homework_submission, rerun_together
from milcourse.course.grading.sandbox import Sandbox
from milcourse.course.grading.secret_cases import SecretCases

_ONLY_THE_NOTEBOOK = (
    "Students get only the notebook: none of your files, and no private cell. Move what it needs "
    "into a cell that they see, or between the solution's markers."
)


_MAY_VARY = (
    "Its answers must be the same in every run. Look for the order of a set, for random numbers, "
    "and for a name that a private cell or a later cell changes."
)


def prove(secrets: SecretCases, blank: NotebookNode, solved: NotebookNode) -> None:
    """Refuse the homework unless the one earns nothing, and the other all that a program marks."""
    sandbox: Sandbox | None = Sandbox(secrets.homework.path)
    sandbox = None if sandbox and sandbox.why_unusable() else sandbox  # the code is the lecturer's
    submissions = [homework_submission(notebook, list, secrets) for notebook in (blank, solved)]
    (blank_run, of_blank), (solved_run, of_solved) = rerun_together(
        submissions, Settings(0, every_cell=True), sandbox
    )

    _check_that_it_runs(solved_run, "solved")
    for task in secrets.score.tasks:
        verdict = of_solved.verdicts[task.id]
        if verdict.status != "right" and task not in secrets.written:
            told = "\n".join(text for text, _ in verdict.told)
            why = _ONLY_THE_NOTEBOOK if verdict.status == "crashed" else _MAY_VARY
            raise ValueError(f"The solved notebook would get 0 for {task.name}.\n{told}\n{why}")
    # After a blank has stopped a cell, later cells may fail for lack of its results.
    if not (blank_run.errors and blank_run.errors[0].startswith("NotImplementedError")):
        _check_that_it_runs(blank_run, "students'")
    for task in secrets.score.tasks:
        if of_blank.verdicts[task.id].status in ("right", "saved"):
            raise ValueError(
                f"The students' notebook would pass {task.name} untouched. Put more of its "
                "solution between the markers, or add cases that need that part."
            )


def _check_that_it_runs(run: Run, which: str) -> None:
    if faults := run.errors + run.notes:
        raise ValueError(f"The {which} notebook does not run.\n{faults[0]}\n{_ONLY_THE_NOTEBOOK}")
