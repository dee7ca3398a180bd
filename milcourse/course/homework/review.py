"""What the build refuses in a coding question, and what it tells the lecturer about one."""

from collections.abc import Iterator

import numpy as np

from milcourse._wording import counted
from milcourse.course.homework.key import Key, Known, in_the_form_of
from milcourse.course.homework.mutating import Findings
from milcourse.course.homework.nudging import map_numbers, numbers_in
from milcourse.course.time_limit import interrupted_after
from milcourse.teaching import Case
from milcourse.teaching.exercises.attempt import attempt
from milcourse.teaching.exercises.cases import size_of
from milcourse.teaching.exercises.comparison import as_data, same_value

_ABOUT_TIES = (
    'Use kind="stable", and say in the question that the first wins a tie. Or let accept= judge '
    "the answers, or draw inputs with no ties."
)


def check_key(key: Key) -> None:
    name, coding = key.name, key.coding
    if not key.visible:
        reason = f"ties decide them all. {_ABOUT_TIES}" if key.left_out["sort"] else "all give nan."
        raise ValueError(f"no case of {name} can be used, because {reason.removesuffix('.')}")
    if all(known.answer is None for known in key.cases):
        raise ValueError(f"{name} always returns None. Is a return missing?")
    for case, answer in key.visible:
        if not same_value(attempt(coding.solution, case).answer, answer):
            raise ValueError(
                f"{name} must return the same answer every time. If it draws at random, give it a "
                f"seed as an argument. It did not for:\n{key.shown(case)}"
            )
    for case, answer in key.cases if coding.accept else ():
        tried = attempt(coding.accept or bool, (in_the_form_of(answer, answer), *case))
        if tried.error or np.ndim(tried.answer) or not tried.answer:
            error = tried.error or ValueError(f"accept= must give True for {name}'s own answer")
            error.add_note(f"The arguments were:\n{key.shown(case)}")
            raise error
    for mistake in coding.mistakes:
        if not key.first_failure(mistake.function, key.visible):
            raise ValueError(
                f"the mistake {mistake.name!r} is right on every visible case. Add one to cases= "
                "that shows it"
            )


def advice(key: Key, found: Findings) -> Iterator[str]:
    """Sentences about the question, each with an input where one helps."""

    def smallest(cases: list[Case]) -> str:
        return key.shown(min(cases, key=size_of))

    if cases := key.left_out["sort"]:
        yield (
            f"ties decide the answer, and NumPy's sort breaks them differently on each processor. "
            f"So {counted(len(cases), 'case')} will not be used. {_ABOUT_TIES} One of them is:\n"
            f"{smallest(cases)}"
        )
    tied = [] if key.coding.accept else [k.case for k in key.cases if key.ties.decide(*k)]
    if tied:
        yield (
            f"ties decide the answer in {counted(len(tied), 'case')}. Say in the question which "
            f"one wins, or let accept= judge the answers. One of them is:\n{smallest(tied)}"
        )
    if cases := key.left_out["nan"]:
        yield (
            f"the solution gives nan in {counted(len(cases), 'case')}, which will not be used. If "
            f"nan is the right answer, add this one to cases=:\n{smallest(cases)}"
        )
    for mutant, known in found.at_edges:
        yield (
            f"only an edge case shows that this line is wrong:\n{mutant.line}\nThat case is now "
            f"checked, so make sure that the question settles it:\n{key.shown(known.case)}"
        )
    others = _beyond_the_inputs(key) if found.survivors else []
    for mutant in found.survivors:
        with interrupted_after(found.seconds):
            if known := key.first_failure(mutant.function, others):  # type: ignore[assignment]
                yield (
                    f"the checks accept a wrong answer, with this line:\n{mutant.line}\ninputs= "
                    "never gives an input like the next. If the question allows it, and says what "
                    f"happens, add it to cases=:\n{key.shown(known.case)}"
                )
    n_given = max(len(known.case) for known in key.cases)
    for name in key.parameters[n_given:]:
        yield f"no case gives {name}, so a function that ignores it would pass. Vary it in inputs=."
    if not key.secret:
        yield "inputs= gives so few cases that a table of the visible ones would pass."
    if not key.first_failure(lambda *_: key.visible[0].answer, key.cases):
        yield "one answer is right for every case, so a constant would pass."


def summary(key: Key, found: Findings) -> str:
    return (
        f"the {len(key.visible)} visible and {len(key.secret)} secret cases refuse "
        f"{found.n_mutants - len(found.survivors)} of {counted(found.n_mutants, 'mutant')}."
    )


def _beyond_the_inputs(key: Key) -> list[Known]:
    """Cases with ties, round numbers or other signs. Only the lecturer knows if they are fair."""
    rng, answered = np.random.RandomState(0), []
    some = [known.case for known in key.cases[:: 1 + len(key.cases) // 50]]
    cases = [map_numbers(np.round, case) for case in some]
    cases += [map_numbers(lambda v: v * rng.choice([-1, 1], v.shape), case) for case in some]
    with interrupted_after(20):
        for case in key.left_out["tie"] + cases:
            tried = attempt(key.coding.solution, case)
            if not tried.error and np.isfinite(numbers_in(answer := as_data(tried.answer))).all():
                answered.append(Known(case, answer))
    return answered
