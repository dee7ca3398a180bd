"""Lesson 06's pieces, put together."""

from collections.abc import Iterator

import numpy as np

from milcourse import MILD
from milcourse.bags import Bags, Floats, Indices
from milcourse.datasets import BagData, make_digit_bags
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, on_a_line


def mystery_bags() -> BagData:
    """200 bags of five images. Which digit makes a bag positive is for the student to find."""
    return make_digit_bags(200, 5, digit=4, random_state=0)


def _bag_mild(bags: Bags, y: Indices, new_bags: Bags) -> tuple[Floats, Indices]:
    model = MILD("bag", threshold=0).fit(bags, y)
    return model.prototypes_, model.predict(new_bags)


def _any_problem(maker: CaseMaker) -> Case | None:
    n, width = maker.count(3), maker.width()
    bags, y = maker.bags(n, width), maker.both_classes(n)
    new_bags = maker.bags(maker.count(), width)
    scores = MILD("bag", threshold=0).fit(bags, y).decision_function(new_bags)
    # An SVM's scores are exact to about 0.001, so none may be close to its boundary.
    return (bags, y, new_bags) if np.abs(scores).min() > 0.05 else None


def _problems() -> Iterator[Case]:
    bags = on_a_line([0], [0, 5], [9, 5], [9], [6], [1])
    yield bags[:4], np.array([0, 1, 1, 0]), bags[4:]
    for seed in range(4):
        yield CaseMaker(seed, 4).case(_any_problem)


bag_mild = Exercise(
    "mild.bag_mild",
    "the whole of bag-level MILD",
    since=2,
    reference=_bag_mild,
    cases=_problems,
    generate=_any_problem,
    n_generated=16,
    library=[MILD],
    hints=[
        "`choose(bags, y)` gives one row number for each *positive* bag. Pair them with those "
        "bags, and collect the instances in an array.",
        "`mc.instance_bag_distances(chosen, bags)` has a row for each prototype. The SVM needs a "
        "row for each bag, so transpose it with `.T`.",
        "Fit the SVM on that table and `y`. Then make the same table for `new_bags`, and predict.",
    ],
    mistakes=[
        Mistake(
            "row numbers for prototypes",
            lambda bags, y, new_bags: (
                MILD("bag", threshold=0).fit(bags, y).prototype_rows_,
                _bag_mild(bags, y, new_bags)[1],
            ),
            "Those are the prototypes' row numbers. Return the instances themselves.",
        ),
        Mistake(
            "the training bags",
            lambda bags, y, _: _bag_mild(bags, y, bags),
            "Those labels are for the training bags. Predict for `new_bags`.",
        ),
        Mistake(
            "swapped",
            lambda *case: _bag_mild(*case)[::-1],
            "Return the prototypes first, and then the labels.",
        ),
    ],
)
