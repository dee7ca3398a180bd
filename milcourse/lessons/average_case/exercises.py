"""Lesson 08's coding exercises."""

from collections.abc import Callable, Iterator

import numpy as np

from milcourse.bags import Floats, Indices
from milcourse.lessons.average_case import world
from milcourse.lessons.average_case.world import all_points, hamming, m_of_n
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake
from milcourse.theory import finite_space_accuracy


def _concepts() -> Iterator[tuple[Indices, int, int]]:
    yield all_points(2), 1, 1
    yield all_points(2), 2, 2
    yield all_points(3), 1, 2
    yield all_points(4), 2, 3
    yield np.random.RandomState(0).randint(2, size=(12, 7)), 3, 5


def _any_concept(maker: CaseMaker) -> Case:
    X = maker.randint(2, size=(maker.count(), maker.count()))
    n = int(maker.randint(1, X.shape[1] + 1))
    return X, int(maker.randint(1, n + 1)), n


def _any_run(maker: CaseMaker) -> Case:
    width = maker.count() + 1
    train, test = (maker.randint(2, size=(maker.count(), width)) for _ in range(2))
    return train[:, 1:], train[:, 0], test[:, 1:], test[:, 0]


def _any_space(maker: CaseMaker) -> tuple[Indices, Indices]:
    X = maker.permutation(all_points(maker.randint(1, maker.size // 2 + 2)))
    return X, maker.randint(2, size=len(X))


def _any_view(maker: CaseMaker) -> Case:
    X, y = _any_space(maker)
    return maker.pick(*X), X, y


def _any_sizes(maker: CaseMaker) -> Case:
    n_shells = maker.count()
    return maker.multinomial(16, [1 / n_shells] * n_shells) / 16, maker.count() * maker.count()


concept = Exercise(
    "average_case.concept",
    "an m-of-n concept",
    reference=m_of_n,
    cases=_concepts,
    generate=_any_concept,
    hints=[
        "For each row, count the 1s among its first `n` attributes. Compare the count with `m`.",
        "`X[:, :n]` is the relevant columns. Sum them with `axis=1`.",
    ],
    mistakes=[
        Mistake(
            "all attributes",
            lambda X, m, n: X.sum(axis=1) >= m,
            "That counts the irrelevant attributes too. Use only the first `n` columns.",
        ),
        Mistake(
            "more than m",
            lambda X, m, n: m_of_n(X, m + 1, n),
            "That needs more than `m` ones. Exactly `m` is enough.",
        ),
        Mistake(
            "exactly m",
            lambda X, m, n: X[:, :n].sum(axis=1) == m,
            "That needs exactly `m` ones. More than `m` is positive too.",
        ),
        Mistake(
            "rows for columns",
            lambda X, m, n: X[:n].sum(axis=1) >= m,
            "`X[:n]` is the first `n` rows. The first `n` columns are `X[:, :n]`.",
        ),
    ],
)


def _runs() -> Iterator[tuple[Indices, Indices, Indices, Indices]]:
    yield np.array([[0, 0], [1, 1]]), np.array([0, 1]), np.array([[0, 0]]), np.array([0])
    yield np.array([[0, 0], [1, 1]]), np.array([0, 1]), np.array([[1, 0]]), np.array([1])
    yield np.array([[0], [0], [0], [1]]), np.array([0, 0, 1, 1]), np.array([[0]]), np.array([0])
    rng = np.random.RandomState(0)
    for n_train, width in (3, 3), (6, 4), (12, 5):
        X, tests = rng.randint(2, size=(n_train, width)), all_points(width)
        yield X, m_of_n(X, 2, 3), tests, m_of_n(tests, 2, 3)


def _scored_by(credit: Callable[[Indices, int], float]) -> Callable[..., float]:
    """1-NN's accuracy, if ``credit`` scores the labels of the nearest examples."""

    def accuracy(X_train: Indices, y_train: Indices, X_test: Indices, y_test: Indices) -> float:
        rows = zip(hamming(X_test, X_train), y_test, strict=True)
        return float(np.mean([credit(y_train[d == d.min()], truth) for d, truth in rows]))

    return accuracy


one_run = Exercise(
    "average_case.one_run",
    "one run of 1-NN",
    reference=world.one_run,
    cases=_runs,
    generate=_any_run,
    hints=[
        "Take one test point `x` at a time. `d = (X_train != x).sum(axis=1)` is its distances.",
        "`y_train[d == d.min()]` is the labels of all the nearest examples, including all "
        "that tie.",
        "That test point scores the share of those labels that equal its own. Average the scores.",
    ],
    mistakes=[
        Mistake(
            "first of the tied",
            _scored_by(lambda labels, truth: labels[0] == truth),
            "That uses only the first of the nearest examples, as `argmin` does. Use them all.",
        ),
        Mistake(
            "majority of the tied",
            _scored_by(lambda labels, truth: (labels.mean() > 0.5) == truth),
            "That lets the tied examples vote. 1-NN picks one of them at random, so a test point "
            "scores the share of them that are right.",
        ),
        Mistake(
            "share of positives",
            _scored_by(lambda labels, truth: labels.mean()),
            "That is the chance of answering 1. Compare the labels with the test point's own.",
        ),
        Mistake(
            "sum",
            lambda *run: world.one_run(*run) * len(run[3]),
            "That adds up the test points' scores. Take their mean.",
        ),
    ],
)


def _views() -> Iterator[tuple[Indices, Indices, Indices]]:
    for x, m, n in ([1], 1, 1), ([1, 0], 2, 2), ([1, 1, 0], 2, 2), ([0, 1, 0, 1, 1], 2, 3):
        X = all_points(len(x))
        yield np.array(x), X, m_of_n(X, m, n)


def _altered(change: Callable[..., tuple[Floats, Floats]]) -> Callable[..., tuple[Floats, Floats]]:
    return lambda x, X, y: change(*world.shells(x, X, y), len(X))


shells = Exercise(
    "average_case.shells",
    "the shells around a point",
    reference=world.shells,
    cases=_views,
    generate=_any_view,
    hints=[
        "First find every point's distance from `x`: `distances = (x != X).sum(axis=1)`.",
        "For each `d` in `range(len(x) + 1)`, the mask `distances == d` picks out one shell.",
        "The mean of that mask is the shell's size, and the mean of `y[mask]` its positive share.",
    ],
    mistakes=[
        Mistake(
            "counts",
            _altered(lambda size, positive, n: (size * n, positive)),
            "Those sizes are counts. Divide them by the number of points, to make them chances.",
        ),
        Mistake(
            "share of the whole space",
            _altered(lambda size, positive, n: (size, positive * size)),
            "That divides each shell's positives by all the points. Divide by the shell's own.",
        ),
        Mistake(
            "last shell missing",
            _altered(lambda size, positive, n: (size[:-1], positive[:-1])),
            "The farthest shell is missing. Distances run from 0 to `len(x)`, both included.",
        ),
        Mistake(
            "matches",
            _altered(lambda size, positive, n: (size[::-1], positive[::-1])),
            "That counts the attributes that agree. A distance counts those that differ.",
        ),
    ],
)


def _sizes() -> Iterator[tuple[Floats, int]]:
    yield np.array([0.5, 0.5]), 1
    yield np.array([0.5, 0.5]), 2
    yield np.array([0.25, 0.5, 0.25]), 2
    yield np.array([1, 3, 3, 1]) / 8, 3
    yield np.array([0.125, 0.25, 0.5, 0.0625, 0.0625]), 20


nearest_at = Exercise(
    "average_case.nearest_at",
    "where the nearest example lies",
    reference=world.nearest_at,
    cases=_sizes,
    generate=_any_sizes,
    hints=[
        "The chance that one example is at distance `d` or beyond is `size[d:].sum()`.",
        "Raise that to the power `N`, and you have the chance that all of them are.",
        "Subtract the same thing for `d + 1`. Past the end, the slice is empty and its sum is 0.",
    ],
    mistakes=[
        Mistake(
            "at least one there",
            lambda size, N: 1 - (1 - size) ** N,
            "That is the chance of some example at distance d. None may be nearer, either.",
        ),
        Mistake(
            "all there",
            lambda size, N: size**N,
            "That is the chance that every example is at distance d. Take the two powers first, "
            "and subtract afterwards.",
        ),
        Mistake(
            "none nearer",
            lambda size, N: np.cumsum(size[::-1])[::-1] ** N,
            "That is the chance of d or beyond. Subtract the chance of d + 1 or beyond.",
        ),
        Mistake(
            "last shell missing",
            lambda size, N: world.nearest_at(size, N)[:-1],
            "The last shell is missing. Nothing lies beyond it, so subtract 0 there.",
        ),
        Mistake(
            "farthest",
            lambda size, N: world.nearest_at(size[::-1], N)[::-1],
            "That finds the farthest example. Sum the sizes from d outwards, not from 0 to d.",
        ),
    ],
)


def _exact_accuracy(X: Indices, y: Indices, N: int) -> float:
    return float(finite_space_accuracy(N, k=1, distances=hamming(X, X), concept=y))


def _spaces() -> Iterator[tuple[Indices, Indices, int]]:
    for width, m, n, N in (1, 1, 1, 2), (2, 2, 2, 2), (3, 2, 2, 3), (4, 1, 3, 10), (5, 2, 3, 25):
        yield all_points(width), m_of_n(all_points(width), m, n), N


def _positive_answers(X: Indices, y: Indices, N: int) -> Floats:
    views = (world.shells(x, X, y) for x in X)
    return np.array([world.nearest_at(size, N) @ positive for size, positive in views])


exact_accuracy = Exercise(
    "average_case.exact_accuracy",
    "the exact accuracy of 1-NN",
    reference=_exact_accuracy,
    cases=_spaces,
    generate=lambda maker: (*_any_space(maker), maker.count() * maker.count()),
    library=[finite_space_accuracy],
    hints=[
        "Let each row `x` of `X` be the test point in turn: `size, positive = around(x, X, y)`.",
        "Multiply `nearest(size, N)` by `positive`, and sum. That is the chance of answering 1.",
        "If the label of `x` is 0, you are right with 1 minus that chance. Average over all `x`.",
    ],
    mistakes=[
        Mistake(
            "chance of a positive answer",
            lambda X, y, N: _positive_answers(X, y, N).mean(),
            "That is the chance of answering 1, which is the wrong answer at a negative point.",
        ),
        Mistake(
            "error",
            lambda X, y, N: 1 - _exact_accuracy(X, y, N),
            "That is the chance of being wrong. Return the chance of being right.",
        ),
        Mistake(
            "sum",
            lambda X, y, N: len(X) * _exact_accuracy(X, y, N),
            "That adds up the test points' chances. Take their mean.",
        ),
        Mistake(
            "likelier answer",
            lambda X, y, N: np.mean((_positive_answers(X, y, N) > 0.5) == y),
            "That rounds each chance to 0 or 1. A point that 70% of training sets get right "
            "should score 0.7.",
        ),
        Mistake(
            "one example",
            lambda X, y, N: _exact_accuracy(X, y, 1),
            "That is right for one example only. Weight each shell by `nearest(size, N)`, not by "
            "its size.",
        ),
    ],
)
