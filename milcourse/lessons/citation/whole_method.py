"""Lesson 04's pieces, put together."""

from collections.abc import Iterator

import numpy as np

from milcourse import CitationKNN
from milcourse.bags import Floats, Indices
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake


def _citation_knn(D: Floats, y: Indices, R: int, C: int) -> Indices:
    return CitationKNN(R, C, distance="precomputed").fit(D, y).predict(None)


def _any_problem(maker: CaseMaker) -> Case:
    n = maker.count(3)
    return maker.distances(n), maker.both_classes(n), *maker.randint(1, min(n, 6), 2).tolist()


def _problems() -> Iterator[Case]:
    line = np.array([0.0, 1, 4, 6])
    yield abs(line[:, None] - line), np.array([1, 1, 0, 0]), 1, 2
    for seed in range(8):
        yield CaseMaker(seed, 4).case(_any_problem)


citation_knn = Exercise(
    "citation.citation_knn",
    "the whole of Citation-KNN",
    since=2,
    reference=_citation_knn,
    cases=_problems,
    generate=_any_problem,
    library=[CitationKNN],
    hints=[
        "Take each bag `i` in turn as the query. Your functions already leave it out.",
        "Its references need `R`, and its citers need `C`. Pass both lists to `decide`, with `y`.",
    ],
    mistakes=[
        Mistake(
            "accuracy",
            lambda D, y, R, C: np.mean(_citation_knn(D, y, R, C) == y),
            "That is the accuracy. Return the predictions, one for each bag.",
        ),
        Mistake(
            "R and C swapped",
            lambda D, y, R, C: _citation_knn(D, y, C, R),
            "`R` and `C` are swapped. `R` is for the references.",
        ),
        Mistake(
            "R for both",
            lambda D, y, R, C: _citation_knn(D, y, R, R),
            "The citers have a setting of their own, `C`.",
        ),
        Mistake(
            "references only",
            lambda D, y, R, C: _citation_knn(D, y, R, 0),
            "That is plain k-NN. The citers vote too.",
        ),
    ],
)
