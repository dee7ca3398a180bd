"""Lesson 07's pieces, put together."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from milcourse import instance_bag_distances
from milcourse.bags import Bags, Floats, Indices
from milcourse.lessons.practice.exercises import any_training_set, library_examples
from milcourse.multi.mild import MILD, default_svm
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, on_a_line

Answer = tuple[list[int], list[int]]
# An SVM's scores move by about 0.001 with the order of its examples. No case hangs on that.
_CLEAR = 0.05


def _scores(bags: Bags, y: Indices, prototypes: Floats, new_bags: Bags) -> list[Floats]:
    svm = default_svm("instance").fit(*library_examples(bags, y, prototypes))
    return [svm.decision_function(instance_bag_distances(bag, bags)) for bag in new_bags]


def _judged_by(overall: Callable[..., float], pick: Callable[..., Any]) -> Callable[..., Answer]:
    def judge(bags: Bags, y: Indices, prototypes: Floats, new_bags: Bags) -> Answer:
        scores = _scores(bags, y, prototypes, new_bags)
        return [int(overall(own) > 0) for own in scores], [int(pick(own)) for own in scores]

    return judge


def _any_problem(maker: CaseMaker) -> Case | None:
    bags, y, prototypes = any_training_set(maker)
    case = bags, y, prototypes, maker.bags(maker.count(), prototypes.shape[1])
    margins = [abs(own.max() - np.append(np.sort(own)[:-1], 0)).min() for own in _scores(*case)]
    return case if min(margins) > _CLEAR else None


def _problems() -> Iterator[Case]:
    bags = on_a_line([0, 9], [0, 5], [5, 9], [0, 9, 5], [1, 9])
    yield bags[:3], np.array([0, 1, 1]), np.array([[5.0], [5.0]]), bags[3:]
    yield bags[:3], np.array([0, 1, 1]), np.array([[5.0], [5.0]]), [np.array([[4.0], [5], [2]])]
    for seed in range(4):
        yield CaseMaker(seed, 4).case(_any_problem)


instance_mild = Exercise(
    "practice.instance_mild",
    "instance-level MILD",
    since=2,
    reference=_judged_by(np.max, np.argmax),
    cases=_problems,
    generate=_any_problem,
    n_generated=16,
    library=[MILD],
    hints=[
        "`X, labels = examples(bags, y, prototypes)` is what the SVM is fitted on.",
        "Describe the instances of a new bag `B` as the examples were: by their distances to the "
        "*training* bags, `mc.instance_bag_distances(B, bags)`.",
        "`decision_function` gives those rows their scores. The label is 1 if the `max` is "
        "above 0, and the predicted witness is the `argmax`.",
    ],
    mistakes=[
        Mistake(
            "mean score",
            _judged_by(np.mean, np.argmax),
            "In a mean, the decoys' low scores hide the witness's high score. One instance above "
            "0 is enough.",
        ),
        Mistake(
            "every instance",
            _judged_by(np.min, np.argmax),
            "That needs every instance to score above 0. One is enough.",
        ),
        Mistake(
            "first positive instance",
            _judged_by(np.max, lambda scores: np.argmax(scores > 0)),
            "`predict` only says 1 or 0. To rank the instances, use `decision_function`.",
        ),
        Mistake(
            "swapped",
            lambda *case: _judged_by(np.max, np.argmax)(*case)[::-1],
            "Return the labels first, and then the predicted witnesses.",
        ),
    ],
)
