"""Lesson 10's MI-SVM: one round, and then the whole."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.svm import SVC

from milcourse import MISVM
from milcourse.bags import Bags, Floats, Indices
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, on_a_line

MOST_ROUNDS = 10
# An SVM's scores move by about 0.001 with the order of its examples. No case hangs on that.
_CLEAR = 0.02


def fit_svm(positives: Any, negatives: Any) -> SVC:
    """The SVM of `MISVM`, fitted on two tables of instances. Above 0 is the positives' side."""
    rows = np.vstack([positives, negatives])
    labels = np.repeat([1, 0], [len(positives), len(negatives)])
    return SVC(C=3, gamma=1 / (np.var(negatives, axis=0).sum() or 1)).fit(rows, labels)


def _picked_by(pick: Callable[[Floats], Any]) -> Callable[[Floats, Bags, Floats], Floats]:
    def one_round(stand_ins: Floats, positive_bags: Bags, negatives: Floats) -> Floats:
        svm = fit_svm(stand_ins, negatives)
        return np.array([bag[pick(svm.decision_function(bag))] for bag in positive_bags])

    return one_round


def _sides(bags: Bags, y: Indices) -> tuple[Bags, Floats]:
    positives, negatives = ([bags[at] for at in np.flatnonzero(y == label)] for label in (1, 0))
    return positives, np.vstack(negatives)


def rounds(bags: Bags, y: Indices, start: Any = np.mean) -> list[Floats]:
    """The stand-ins at the start, and after each round that changes them."""
    positive_bags, negatives = _sides(bags, y)
    found = [np.array([start(bag, axis=0) for bag in positive_bags])]
    for _ in range(MOST_ROUNDS):
        following = _picked_by(np.argmax)(found[-1], positive_bags, negatives)
        if np.array_equal(following, found[-1]):
            break
        found.append(following)
    return found


def _learner(start: Any = np.mean, last: int = -1, overall: Any = np.max) -> Callable[..., Any]:
    def learn(bags: Bags, y: Indices, new_bags: Bags) -> tuple[Floats, list[int]]:
        stand_ins = rounds(bags, y, start)[: last + 1 or None][-1]
        svm = fit_svm(stand_ins, _sides(bags, y)[1])
        return stand_ins, [int(overall(svm.decision_function(bag)) > 0) for bag in new_bags]

    return learn


def _has_clear_winners(svm: SVC, bags: Bags) -> bool:
    ranked = (np.sort(svm.decision_function(np.unique(bag, axis=0))) for bag in bags)
    return all(len(scores) == 1 or scores[-1] - scores[-2] > _CLEAR for scores in ranked)


def _any_training_set(maker: CaseMaker) -> tuple[Bags, Indices]:
    n = maker.count(3)
    return maker.bags(n, maker.randint(1, 3)), maker.both_classes(n)


def _any_round(maker: CaseMaker) -> Case | None:
    positive_bags, negatives = _sides(*_any_training_set(maker))
    stand_ins = np.array([maker.pick(bag.mean(axis=0), bag[0]) for bag in positive_bags], float)
    is_clear = _has_clear_winners(fit_svm(stand_ins, negatives), positive_bags)
    return (stand_ins, positive_bags, negatives) if is_clear else None


def _any_problem(maker: CaseMaker) -> Case | None:
    bags, y = _any_training_set(maker)
    (positive_bags, negatives), new_bags = _sides(bags, y), maker.bags(2, bags[0].shape[1])
    svms = [fit_svm(stand_ins, negatives) for stand_ins in rounds(bags, y)]
    is_clear = all(_has_clear_winners(svm, positive_bags) for svm in svms) and all(
        abs(svms[-1].decision_function(bag).max()) > _CLEAR for bag in new_bags
    )
    return (bags, y, new_bags) if is_clear else None


def _some_rounds() -> Iterator[Case]:
    yield np.array([[3.0], [7]]), on_a_line([1, 5], [6, 8]), np.array([[0.0], [1], [8], [9]])
    yield from (CaseMaker(seed, 4).case(_any_round) for seed in range(3))


def _slow_to_settle(maker: CaseMaker) -> Case | None:
    case = _any_problem(maker)
    return case if case and len(rounds(*case[:2])) > 2 else None


def _problems() -> Iterator[Case]:
    bags = on_a_line([1, 5], [6, 8], [0, 8], [1, 9])
    yield bags, np.array([1, 1, 0, 0]), on_a_line([0, 5.5, 9], [1, 8])
    yield from (CaseMaker(seed, 5).case(_slow_to_settle) for seed in range(2))


one_round = Exercise(
    "rivals.one_round",
    "a round of MI-SVM",
    reference=_picked_by(np.argmax),
    cases=_some_rounds,
    generate=_any_round,
    n_generated=16,
    library=[MISVM],
    hints=[
        "Fit the SVM once, before you look at any bag.",
        "`svm.decision_function(B)` has a score for each row of `B`. Its `argmax` is a row's "
        "number, and `B[number]` is the row.",
    ],
    mistakes=[
        Mistake(
            "lowest score",
            _picked_by(np.argmin),
            "That is the instance that looks most negative. Pass the stand-ins to `fit_svm` "
            "first, and take the highest score.",
        ),
        Mistake(
            "first positive instance",
            _picked_by(lambda scores: np.argmax(scores > 0)),
            "`predict` only says 1 or 0. To rank the instances, use `decision_function`.",
        ),
        Mistake(
            "row numbers",
            lambda old, bags, negatives: [
                fit_svm(old, negatives).decision_function(bag).argmax() for bag in bags
            ],
            "Those are the rows' numbers. Return the rows themselves.",
        ),
    ],
)

mi_svm = Exercise(
    "rivals.mi_svm",
    "MI-SVM",
    reference=_learner(),
    cases=_problems,
    generate=_any_problem,
    n_generated=12,
    library=[MISVM],
    hints=[
        "First split the bags: a list of the positive ones, and `np.vstack` of all the negative "
        "ones. The first stand-ins are the positive bags' means.",
        "In a loop, replace the stand-ins by `next_round(stand_ins, positive_bags, negatives)`.",
        "After the loop, fit the SVM once more. A new bag is positive if its highest score is "
        "above 0.",
    ],
    mistakes=[
        Mistake(
            "one round only",
            _learner(last=1),
            "New stand-ins give a new SVM, which may prefer other instances. Repeat the round.",
        ),
        Mistake(
            "mean score",
            _learner(overall=np.mean),
            "In a mean, the many decoys hide the witness. Use the highest score in the bag.",
        ),
        Mistake(
            "first instance",
            _learner(start=lambda bag, axis: bag[0]),
            "Start from each bag's mean. Its first row is most likely a decoy.",
        ),
    ],
)
