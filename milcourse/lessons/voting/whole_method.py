"""Lesson 05's pieces, put together."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist

from milcourse import VotingSubclassifiers
from milcourse.bags import Floats, Indices, Mask
from milcourse.lessons.voting.steps import emphasize, group_labels
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, has_ties

Groups = list[list[int]]
# A group's hard rows and their share, from the true labels and the labels of the earlier groups.
Job = Callable[..., tuple[Mask, float]]

_JOBS: list[Job] = [
    lambda y: (y != y, 0.5),
    lambda y, first: (first != y, 0.5),
    lambda y, first, second: (first != second, 0.99),
]


def _grow(
    jobs: list[Job], X: Floats, y: Indices, starts: Groups, pool: list[int], n_steps: int
) -> tuple[Groups, bool]:
    """The groups, and whether two candidates ever tied for the best."""
    groups: Groups = []
    is_tied = False
    for job, group in zip(jobs, starts, strict=True):
        weights = emphasize(*job(y, *(group_labels(X, y, earlier) for earlier in groups)))
        for _ in range(n_steps):
            candidates = [row for row in pool if row not in group]
            errors = [weights @ (group_labels(X, y, [*group, c]) != y) for c in candidates]
            is_tied |= has_ties(errors, among=2)
            group = [*group, candidates[np.argmin(errors)]]
        groups.append(group)
    return groups, is_tied


def _three_groups(X: Floats, y: Indices, starts: Groups, pool: list[int], n_steps: int) -> Groups:
    return _grow(_JOBS, X, y, starts, pool, n_steps)[0]


def _with_job(at: int, job: Job) -> Callable[..., Groups]:
    return lambda *case: _grow([*_JOBS[:at], job, *_JOBS[at + 1 :]], *case)[0]


def _any_problem(maker: CaseMaker) -> Case | None:
    n, n_steps = 3 * maker.size + 5, int(maker.randint(1, 3))
    X = maker.randint(-99, 100, (n, 2)) / maker.pick(1, 4)
    y = maker.permutation(n) % maker.pick(2, 3)
    rows = maker.permutation(n).tolist()
    starts = [maker.permutation(rows[4:])[: maker.randint(1, 3)].tolist() for _ in range(3)]
    case = X, y, starts, rows[:4], n_steps
    return None if has_ties(cdist(X, X)) or _grow(_JOBS, *case)[1] else case


three_groups = Exercise(
    "voting.three_groups",
    "the three groups",
    since=2,
    reference=_three_groups,
    cases=lambda: (CaseMaker(seed, 1 + seed // 2).case(_any_problem) for seed in range(16)),
    generate=_any_problem,
    n_generated=24,
    library=[VotingSubclassifiers],
    hints=[
        "Write an inner function `grow(group, weights)`. It adds `best(...)` to a copy of the "
        "group, `n_steps` times, each time from the rows of `pool` that are not in the group yet.",
        "For G₁ no row is hard. For G₂ the hard rows are `ask(X, y, G1) != y`, with a share "
        "of 0.5.",
        "For G₃ the hard rows are `ask(X, y, G1) != ask(X, y, G2)`, with a share of 0.99.",
    ],
    mistakes=[
        Mistake(
            "G₂ like G₁",
            _with_job(1, lambda y, first: (y != y, 0.5)),
            "G₂ was grown with equal weights. Its hard rows are the errors of the finished G₁.",
        ),
        Mistake(
            "G₂ with 99%",
            _with_job(1, lambda y, first: (first != y, 0.99)),
            "The hard rows of G₂ get half of the weight. Only those of G₃ get 99%.",
        ),
        Mistake(
            "G₃ with a half",
            _with_job(2, lambda y, first, second: (first != second, 0.5)),
            "The hard rows of G₃ get 99% of the weight.",
        ),
        Mistake(
            "two classes only",
            _with_job(2, lambda y, first, second: ((first != y) != (second != y), 0.99)),
            "With three classes, G₁ and G₂ can both be wrong and still disagree. Compare their "
            "labels, not their errors.",
        ),
        Mistake(
            "G₃ on the errors of G₂",
            _with_job(2, lambda y, first, second: (second != y, 0.99)),
            "G₃ is asked only where G₁ and G₂ disagree, so those are its hard rows.",
        ),
    ],
)
