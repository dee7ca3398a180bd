"""Lesson 04's coding exercises. No two distances in a case are equal, so ties do not arise."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from milcourse import BagKNN, BayesianKNN, CitationKNN, bag_distances
from milcourse.bags import Floats, Indices
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, same_members

# Positions on a line whose differences are all different.
_RULERS = (
    [0, 1, 3],
    [6, 0, 1, 4],
    [4, 0, 11, 1, 9],
    [12, 0, 4, 17, 1, 10],
    [2, 25, 0, 16, 3, 21, 10],
)


def _matrices() -> Iterator[Floats]:
    for ruler in _RULERS:
        yield bag_distances(np.reshape(ruler, (-1, 1, 1)))


def _count_table(D: Floats, y: Indices, k: int) -> Indices:
    return BayesianKNN(k, distance="precomputed").fit(D, y).count_table_


def _labeled_matrices() -> Iterator[tuple[Floats, Indices, int]]:
    rng = np.random.RandomState(0)
    for D in _matrices():
        for k in range(1, min(len(D), 4)):
            yield D, rng.permutation(np.arange(len(D)) <= len(D) / 2) * 1, k


def _table_from(neighbors: Indices, y: Indices, k: int) -> Indices:
    table = np.zeros((k + 1, 2), dtype=int)
    np.add.at(table, (y[neighbors].sum(axis=1), y), 1)
    return table


def _bayes_rule(table: Indices, count: int) -> int:
    # With no bags in the row, the neighbours themselves vote.
    negatives, positives = table[count] if table[count].any() else (len(table) - 1 - count, count)
    return int(positives > negatives)


def _rows_of_tables() -> Iterator[tuple[Indices, int]]:
    tables = (
        [[3, 1], [1, 4]],
        [[5, 0], [2, 2], [1, 3]],
        [[0, 0], [0, 0], [3, 1]],
        [[9, 0], [30, 4], [3, 2], [0, 0]],
        [[0, 1], [1, 2], [0, 0], [1, 20]],
        [[7, 0], [5, 1], [4, 4], [1, 6]],
    )
    for table in tables:
        for count in range(len(table)):
            yield np.array(table), count


def _references(D: Floats, i: int, R: int) -> Indices:
    # Later exercises call this thousands of times: too often to fit an estimator for each.
    order = np.argsort(D[i], kind="stable")
    return order[order != i][:R]


def _citers(D: Floats, i: int, C: int) -> Indices:
    return np.flatnonzero([i in _references(D, j, C) for j in range(len(D))])


def _queries() -> Iterator[tuple[Floats, int, int]]:
    for D in _matrices():
        for size, i in product(range(1, min(len(D), 4)), range(len(D))):
            yield D, i, size


def _vote(references: list[int], citers: list[int], y: Indices) -> int:
    return int(2 * y[references + citers].sum() > len(references + citers))


def _ballots() -> Iterator[tuple[list[int], list[int], Indices]]:
    yield [0], [], np.array([1, 0])
    yield [0], [1], np.array([1, 0])
    yield [0], [1, 2], np.array([0, 1, 1])
    yield [0, 1], [0], np.array([1, 0])
    yield [0, 1], [2], np.array([1, 1, 0])
    yield [], [], np.array([1, 0])
    rng = np.random.RandomState(0)
    for _ in range(12):
        references, citers = (rng.permutation(7)[: rng.randint(1, 5)].tolist() for _ in range(2))
        yield references, citers, rng.randint(2, size=7)


_ITSELF = "A bag is at distance 0 from itself, so it comes first in the sorted order. Skip it."


def _any_labeled_matrix(maker: CaseMaker) -> Case:
    n = maker.count(2)
    return maker.distances(n), maker.both_classes(n), int(maker.randint(1, n))


def _any_row(maker: CaseMaker) -> Case:
    n_rows = maker.count(2)
    return maker.randint(3, size=(n_rows, 2)) * maker.count(), int(maker.randint(n_rows))


def _any_query(maker: CaseMaker) -> Case:
    n = maker.count(2)
    return maker.distances(n), int(maker.randint(n)), int(maker.randint(1, n))


def _any_ballot(maker: CaseMaker) -> Case:
    n = maker.count(2)
    references, citers = (maker.permutation(n)[: maker.randint(n)].tolist() for _ in range(2))
    return references, citers, maker.both_classes(n)


count_table = Exercise(
    "citation.count_table",
    "the count table",
    reference=_count_table,
    cases=_labeled_matrices,
    generate=_any_labeled_matrix,
    library=[BayesianKNN],
    hints=[
        "Start from `np.zeros((k + 1, 2), dtype=int)`, and loop over the bags `i`.",
        "`np.argsort(D[i])` lists the bags from nearest to farthest. The first is `i` itself.",
        "The count is `y[neighbors].sum()`. Add 1 to the table at row `count`, column `y[i]`.",
    ],
    mistakes=[
        Mistake(
            "its own neighbour",
            lambda D, y, k: _table_from(np.argsort(D)[:, :k], y, k),
            f"Each bag is being counted as its own neighbour. {_ITSELF}",
        ),
        Mistake(
            "one neighbour short",
            lambda D, y, k: _table_from(np.argsort(D)[:, 1:k], y, k),
            "That is only k − 1 neighbours. A slice stops before its end: use `[1:k + 1]`.",
        ),
        Mistake(
            "columns swapped",
            lambda D, y, k: _count_table(D, y, k)[:, ::-1],
            "Your columns are swapped. Column 0 is for negative bags, and column 1 for positive.",
        ),
    ],
)

bayes_rule = Exercise(
    "citation.bayes_rule",
    "the Bayesian rule",
    reference=_bayes_rule,
    cases=_rows_of_tables,
    generate=_any_row,
    n_generated=100,
    library=[BayesianKNN],
    hints=[
        "`negatives, positives = table[count]` unpacks the row.",
        "If both are 0, the plain vote is positive when `count` is more than half of k.",
        "The table has k + 1 rows, so k is `len(table) - 1`.",
    ],
    mistakes=[
        Mistake(
            "ties go positive",
            lambda table, count: (
                _bayes_rule(table, count) or 0 < table[count, 0] == table[count, 1]
            ),
            "A tie should be negative. Use `>`, not `>=`.",
        ),
        Mistake(
            "plain vote for a tied row",
            lambda table, count: _bayes_rule(table * (table[:, :1] != table[:, 1:]), count),
            "Only an empty row uses the plain vote. This row is tied, which gives 0.",
        ),
        Mistake(
            "no rule for an empty row",
            lambda table, count: table[count].argmax(),
            "This row is empty, so the table gives no answer. Use the plain vote instead.",
        ),
        Mistake(
            "k one too large",
            lambda table, count: (
                _bayes_rule(table, count) if table[count].any() else 2 * count > len(table)
            ),
            "The counts run from 0 to k, so k is `len(table) - 1`, not `len(table)`.",
        ),
        Mistake(
            "plain vote",
            lambda table, count: 2 * count > len(table) - 1,
            "That is the plain vote of the neighbours. Look at the table's row first.",
        ),
    ],
)

references = Exercise(
    "citation.references",
    "references",
    reference=_references,
    cases=_queries,
    generate=_any_query,
    library=[BagKNN, CitationKNN],
    same=same_members,
    hints=[
        "Row `D[i]` holds the distances from bag `i`. `np.argsort` orders the bags by them.",
        "Drop the first of them, which is bag `i`, and keep the next `R`.",
    ],
    mistakes=[
        Mistake("its own neighbour", lambda D, i, R: np.argsort(D[i])[:R], _ITSELF),
        Mistake(
            "one neighbour short",
            lambda D, i, R: np.argsort(D[i])[1:R],
            "That is one too few. A slice stops before its end: use `[1:R + 1]`.",
        ),
        Mistake(
            "distances for positions",
            lambda D, i, R: np.sort(D[i])[1 : R + 1],
            "Those are the distances. Return the bags' indices: `argsort`, not `sort`.",
        ),
    ],
)

citers = Exercise(
    "citation.citers",
    "citers",
    reference=_citers,
    cases=_queries,
    generate=_any_query,
    library=[CitationKNN],
    same=same_members,
    hints=[
        "Row `i` alone cannot tell you. Look at the nearest bags of each other bag `j`.",
        "Bag `j` cites `i` if `i in nearest(D, j, C)`.",
        "Collect every such `j` from `range(len(D))` in a list.",
    ],
    mistakes=[
        Mistake(
            "references for citers",
            _references,
            "Those are the bags nearest to `i`: its references. Which bags have `i` among their "
            "own nearest?",
        ),
        Mistake(
            "its own citer",
            lambda D, i, C: [i, *_citers(D, i, C)],
            "A bag does not cite itself.",
        ),
        Mistake(
            "mutual neighbours only",
            lambda D, i, C: np.intersect1d(_citers(D, i, C), _references(D, i, C)),
            "A citer does not have to be one of the nearest bags to `i`. Test every bag.",
        ),
    ],
)

vote = Exercise(
    "citation.vote",
    "the vote",
    reference=_vote,
    cases=_ballots,
    generate=_any_ballot,
    library=[CitationKNN],
    hints=[
        "`references + citers` joins the two lists, and keeps a bag that is in both twice.",
        "`y[voters].sum()` counts the positive votes. The rest are negative.",
    ],
    mistakes=[
        Mistake(
            "ties go positive",
            lambda references, citers, y: not _vote(references, citers, 1 - y),
            "A tie should be negative, and so should no votes at all. Use `>`, not `>=`.",
        ),
        Mistake(
            "one vote each",
            lambda references, citers, y: _vote(list({*references, *citers}), [], y),
            "A bag that is both a reference and a citer votes twice. Do not remove duplicates.",
        ),
        Mistake(
            "references only",
            lambda references, citers, y: _vote(references, [], y),
            "The citers vote too.",
        ),
    ],
)
