"""Lesson 02's pieces, put together."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from milcourse import IB3
from milcourse.bags import Floats, Indices
from milcourse.lessons.instance_based.exercises import judge_record
from milcourse.lessons.instance_based.figures import case_figure
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, has_ties


def _learn(X: Floats, y: Indices, slip: str = "") -> list[list[int]]:
    """IB3, or IB3 with the slip of that name."""
    store = [[0, 0, 0]]
    for i in range(1, len(X)):
        distances, counts = cdist(X[[i]], X)[0], np.bincount(y[: i + 1])
        is_skipped = False
        trusted = [
            row
            for row, right, tried in store
            if tried and judge_record(right, tried, counts[y[row]], i + 1) == "accept"
        ]
        if slip == "trusts every instance":
            trusted = [row for row, _, _ in store]
        used = min(trusted, key=distances.item) if trusted else store[0][0]
        survivors = []
        for row, right, tried in store:
            is_scored = {
                "scores only the one used": row == used,
                "scores every instance": True,
                "strictly nearer": distances[row] < distances[used],
            }.get(slip, distances[row] <= distances[used])
            is_scored, is_skipped = is_scored and not is_skipped, False
            if is_scored:
                right, tried = right + int(y[row] == y[i]), tried + 1
            if is_scored or (tried and slip == "drops the unscored"):
                is_poor = judge_record(right, tried, counts[y[row]], i + 1) == "drop"
                if is_poor and slip != "never drops":
                    is_skipped = slip == "removes in mid-loop"
                    continue
            survivors.append([row, right, tried])
        store = survivors
        if y[used] != y[i] or slip == "stores everything":
            store.append([i, 0, 0])
    return store


def _ib3(X: Floats, y: Indices) -> list[list[int]]:
    return _learn(X, y)


def _any_stream(maker: CaseMaker) -> Case | None:
    n = maker.size * maker.count() + 1
    X = maker.randint(-500, 500, (n, maker.randint(1, 4))) / maker.pick(1, 4)
    y = np.where(maker.rand(n) < 0.15, maker.classes(n), X[:, 0] > 0)
    is_tied = any(has_ties(cdist(X[[i]], X[:i])) for i in range(1, n))
    return None if is_tied else (X, y)


def _streams() -> Iterator[Case]:
    yield np.array([[0.0], [1.0]]), np.array([0, 0])
    yield np.array([[0.0], [4.0]]), np.array([0, 1])
    yield np.array([[0.0], [4.0], [3.0], [1.0]]), np.array([0, 1, 1, 0])
    for seed in range(6):
        yield CaseMaker(seed, 6).case(_any_stream)


_ADVICE = {
    "trusts every instance": "The guess comes from the nearest *acceptable* instance. Until there "
    "is one, it comes from the oldest stored instance.",
    "scores only the one used": "Update the record of every instance that is at least as near as "
    "the one used.",
    "scores every instance": "Do not update an instance that is farther away than the one used.",
    "strictly nearer": "Update the instance that was used too. Test `<=`, not `<`.",
    "never drops": 'After you update a record, remove it if `standing` returns "drop".',
    "drops the unscored": "Drop an instance only just after you update its record.",
    "removes in mid-loop": "Removing from a list in a loop over it skips the next record. Loop "
    "over a copy, `list(store)`.",
    "stores everything": "Store an example only if the guess was wrong.",
}

ib3 = Exercise(
    "instance_based.ib3",
    "the whole of IB3",
    since=2,
    reference=_ib3,
    cases=_streams,
    generate=_any_stream,
    n_generated=24,
    library=[IB3],
    hints=[
        "Start with `store = [[0, 0, 0]]`. For each later row `i`, first find its distance to "
        'every row, and list the stored rows whose `standing(record, y[: i + 1])` is "accept".',
        "The row that is used is the nearest of those, or `store[0][0]` if there are none.",
        "Loop over a copy, `list(store)`, because a loop skips items if you remove from its list. "
        "Add 1 to `record[2]`, and add 1 to `record[1]` for a success. Then call `standing` again.",
        "Last, if the row that was used has another class than row `i`, append `[i, 0, 0]`.",
    ],
    mistakes=[Mistake(slip, partial(_learn, slip=slip), text) for slip, text in _ADVICE.items()],
    draw=case_figure,
)
