"""Lesson 02's coding exercises."""

import math
from collections.abc import Callable, Collection, Iterator
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import ndtr

from milcourse import IB1, IB2, wilson_limits
from milcourse.bags import Floats, Indices
from milcourse.lessons.instance_based.figures import case_figure
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, same_members

Limits = tuple[float, float]

# As the lesson prints them.
Z_ACCEPT, Z_DROP = 1.2816, 0.6745

_EARLIEST = "Two rows are equally near here. Take the earlier: in a loop, test `<`, not `<=`."


def _ib1(X: Floats, y: Indices) -> list[int]:
    # Not the library's IB1, whose equally near rows vote.
    return [int(y[row]) for row in _nearest_earlier(X)]


def _ib2(X: Floats, y: Indices) -> list[int]:
    return _ib2_unless(X, y, lambda i, place, kept: y[kept[place]] == y[i])


def _wilson(successes: int, attempts: int, z: float) -> Limits:
    return wilson_limits(successes, attempts, ndtr(z))


def judge_record(successes: int, attempts: int, in_class: int, seen: int) -> str:
    """IB3's verdict on a record, when ``in_class`` of ``seen`` examples were of its class."""
    return _judged(partial(_wilson, successes, attempts), partial(_wilson, in_class, seen))


def _judged(
    accuracy: Callable[[float], Limits],
    frequency: Callable[[float], Limits],
    z: Limits = (Z_ACCEPT, Z_DROP),
) -> str:
    if accuracy(z[0])[0] > frequency(z[0])[1]:
        return "accept"
    return "drop" if accuracy(z[1])[1] < frequency(z[1])[0] else "wait"


def _streams() -> Iterator[tuple[Floats, Indices]]:
    """Examples in order of arrival."""
    yield np.array([[0.0], [4.0]]), np.array([0, 1])
    yield np.array([[0.0], [4.0], [3.0]]), np.array([0, 1, 1])
    yield np.array([[0.0], [4.0], [2.0]]), np.array([0, 1, 1])
    yield np.array([[0.0], [3.0], [9.0], [5.0], [4.5]]), np.array([1, 1, 0, 1, 0])
    yield np.array([[0.0, 0.0], [3.0, 5.0], [0.0, 4.0], [5.0, 1.0]]), np.array([0, 1, 0, 1])
    rng = np.random.RandomState(0)
    for n, n_features, n_classes in (8, 2, 2), (20, 2, 2), (25, 3, 3), (30, 5, 3):
        X = rng.uniform(0, 10, (n, n_features)).round(2)
        yield X, rng.randint(n_classes, size=n)


def _nearest_earlier(X: Floats, metric: str = "euclidean") -> Indices:
    return np.array([cdist(X[[i]], X[:i], metric).argmin() for i in range(1, len(X))])


def _latest_nearest(row: Floats, earlier: Floats) -> int:
    return len(earlier) - 1 - cdist([row], earlier[::-1]).argmin()


def _ib2_unless(X: Floats, y: Indices, right: Callable[[int, int, list[int]], bool]) -> list[int]:
    """IB2, with another test of (the row, its nearest one's place in the list, the list)."""
    kept = [0]
    for i in range(1, len(X)):
        if not right(i, int(cdist(X[[i]], X[kept]).argmin()), kept):
            kept.append(i)
    return kept


def _records() -> Iterator[tuple[int, int, float]]:
    yield from [(1, 2, 1.0), (3, 4, 2.0), (1, 1, 1.0), (0, 3, 1.0)]
    yield from [(9, 10, Z_ACCEPT), (2, 10, Z_DROP), (300, 400, 1.96)]


def _wilson_without(successes: int, n: int, z: float, *, part: str) -> Limits:
    low, high = _wilson(successes, n, z)
    shrink, middle, margin = 1 + z * z / n, (low + high) / 2, (high - low) / 2
    if part == "divisor":
        return low * shrink, high * shrink
    if part == "root":
        margin = (margin * shrink) ** 2 / z / shrink
    elif part == "square":
        margin = z * math.sqrt(successes / n * (1 - successes / n) / n + z * z / (4 * n)) / shrink
    else:
        margin /= z
    return middle - margin, middle + margin


def _without_brackets(successes: int, n: int, z: float, *, around: Collection[str]) -> Limits:
    p = successes / n
    middle = p + (z**2 / 2 * n if "2n" in around else z**2 / (2 * n))
    extra = z**2 / 4 * n**2 if "4n²" in around else z**2 / (4 * n**2)
    margin = z * math.sqrt(p * (1 - p) / n + extra)
    divisor = 1 + z**2 / n
    if "the divisor" in around:
        return (middle - margin) / 1 + z**2 / n, (middle + margin) / 1 + z**2 / n
    if "the numerator" in around:
        return middle - margin / divisor, middle + margin / divisor
    return (middle - margin) / divisor, (middle + margin) / divisor


def _trials() -> Iterator[tuple[int, int, int, int]]:
    yield from [(9, 10, 50, 100), (6, 10, 50, 100), (2, 10, 50, 100), (1, 1, 50, 100)]
    yield from [(3, 10, 50, 100), (7, 10, 50, 100), (4, 10, 10, 100), (6, 10, 90, 100)]
    yield from [(5, 5, 3, 5), (1, 5, 2, 5), (40, 50, 120, 200), (10, 50, 40, 200)]


def _verdict_with(z: Limits) -> Callable[..., str]:
    return lambda s, n, c, seen: _judged(partial(_wilson, s, n), partial(_wilson, c, seen), z)


def _exactly(share: float) -> Callable[[float], Limits]:
    return lambda z: (share, share)


def _any_stream(maker: CaseMaker) -> Case:
    n = maker.count() + maker.count(0)
    return maker.numbers(n, maker.width()), maker.classes(n)


def _any_record(maker: CaseMaker) -> tuple[int, int]:
    attempts = maker.count() * maker.count()
    return int(maker.randint(attempts + 1)), attempts


def _any_trial(maker: CaseMaker) -> Case:
    successes, attempts = _any_record(maker)
    seen = attempts * maker.count() + 1
    return successes, attempts, int(maker.randint(1, seen + 1)), seen


ib1 = Exercise(
    "instance_based.ib1",
    "IB1's guesses",
    reference=_ib1,
    cases=_streams,
    generate=_any_stream,
    library=[IB1],
    hints=[
        "When row `i` arrives, IB1 has stored exactly the rows before it: `X[:i]`.",
        "`np.linalg.norm(X[:i] - X[i], axis=1)` gives the distances to those rows.",
        "The guess is `y` at the `argmin` of the distances. Collect one for each `i` from 1 on.",
    ],
    mistakes=[
        Mistake(
            "its own neighbour",
            lambda X, y: y[1:],
            "Every guess is right, because each row finds itself. Guess first, then store: "
            "search `X[:i]` only.",
        ),
        Mistake(
            "sees the future",
            lambda X, y: y[(cdist(X, X) + np.diag(np.full(len(X), np.inf))).argmin(axis=1)][1:],
            "That searches later rows too, which have not arrived yet. Search `X[:i]` only.",
        ),
        Mistake(
            "rows for classes",
            lambda X, y: _nearest_earlier(X),
            "Those are the nearest rows' numbers. Look up their classes in `y`.",
        ),
        Mistake(
            "latest in a tie",
            lambda X, y: [y[_latest_nearest(X[i], X[:i])] for i in range(1, len(X))],
            _EARLIEST,
        ),
        Mistake(
            "city-block distance",
            lambda X, y: y[_nearest_earlier(X, "cityblock")],
            "That adds up the absolute differences. The Euclidean distance adds their squares.",
        ),
        Mistake(
            "no axis",
            lambda X, y: np.full(len(y) - 1, y[0]),
            "Every guess is the class of row 0. Is `axis=1` missing from your distances?",
        ),
    ],
    draw=case_figure,
)

ib2 = Exercise(
    "instance_based.ib2",
    "IB2",
    reference=_ib2,
    cases=_streams,
    generate=_any_stream,
    library=[IB2],
    same=same_members,
    hints=[
        "Start with `kept = [0]`. For each later row, search `X[kept]` instead of `X[:i]`.",
        "`argmin` now gives a place in `kept`, not a row number. `kept[place]` is the row.",
        "Append `i` when that row's class differs from `y[i]`.",
    ],
    mistakes=[
        Mistake("first row missing", lambda X, y: _ib2(X, y)[1:], "Row 0 is always stored."),
        Mistake(
            "searches forgotten rows",
            lambda X, y: [0, *np.flatnonzero(_ib1(X, y) != y[1:]) + 1],
            "Those are IB1's mistakes. IB2 has forgotten the other rows, so search the kept ones.",
        ),
        Mistake(
            "place for row",
            lambda X, y: _ib2_unless(X, y, lambda i, place, kept: y[place] == y[i]),
            "`argmin` gives a place in your list of kept rows, not a row of `y`. Look up which row "
            "is at that place first.",
        ),
        Mistake(
            "latest in a tie",
            lambda X, y: _ib2_unless(
                X, y, lambda i, _, kept: y[kept[_latest_nearest(X[i], X[kept])]] == y[i]
            ),
            _EARLIEST,
        ),
        Mistake(
            "stores when right",
            lambda X, y: _ib2_unless(X, y, lambda i, place, kept: y[kept[place]] != y[i]),
            "That stores the rows that were classified rightly. Store the mistakes.",
        ),
    ],
    draw=case_figure,
)

wilson = Exercise(
    "instance_based.wilson",
    "Wilson's limits",
    reference=_wilson,
    cases=_records,
    generate=lambda maker: (*_any_record(maker), maker.pick(Z_ACCEPT, Z_DROP, 1, 1.96, 3)),
    library=[wilson_limits],
    hints=[
        "Name the pieces: `p`, the middle (before the ±), the margin (after it), and the divisor.",
        "Be careful with brackets: z²/2n is `z**2 / (2 * n)`, and z²/4n² is `z**2 / (4 * n**2)`.",
        "Return `(middle - margin) / divisor, (middle + margin) / divisor`.",
    ],
    mistakes=[
        Mistake(
            "upper first", lambda s, n, z: _wilson(s, n, z)[::-1], "Return the lower limit first."
        ),
        Mistake(
            "no brackets",
            partial(_without_brackets, around=["2n", "4n²"]),
            "`z**2 / 2 * n` multiplies by n. Put brackets round each whole denominator.",
        ),
        *(
            Mistake(
                f"no brackets round {part}",
                partial(_without_brackets, around=[part]),
                f"The brackets round {part} are missing. `/` takes only the term on either side.",
            )
            for part in ("2n", "4n²", "the numerator", "the divisor")
        ),
        Mistake(
            "no divisor",
            partial(_wilson_without, part="divisor"),
            "Divide each limit by 1 + z²/n.",
        ),
        Mistake(
            "no square root",
            partial(_wilson_without, part="root"),
            "The square root is missing from the margin.",
        ),
        Mistake(
            "n not squared",
            partial(_wilson_without, part="square"),
            "Under the root, z² is divided by 4n², not by 4n.",
        ),
        Mistake(
            "no z in the margin",
            partial(_wilson_without, part="z"),
            "Multiply the square root by z.",
        ),
    ],
)

verdict = Exercise(
    "instance_based.verdict",
    "accept, wait or drop",
    reference=judge_record,
    cases=_trials,
    generate=_any_trial,
    n_generated=200,
    hints=[
        "Each test needs two intervals with the same z: one for the record, one for the class.",
        "The class's interval is `limits(in_class, seen, z)`. `[0]` is its lower limit, `[1]` its "
        "upper.",
        "Accept if the record's `[0]` is above the class's `[1]`. With the other z, drop if the "
        "record's `[1]` is below the class's `[0]`.",
    ],
    mistakes=[
        Mistake(
            "strict z for both",
            _verdict_with((Z_ACCEPT, Z_ACCEPT)),
            "Dropping has its own, smaller z. Calculate new limits for that test.",
        ),
        Mistake(
            "lenient z for both",
            _verdict_with((Z_DROP, Z_DROP)),
            "Accepting has its own, larger z. Calculate new limits for that test.",
        ),
        Mistake(
            "z swapped",
            _verdict_with((Z_DROP, Z_ACCEPT)),
            "The two values of z are swapped. Accepting takes the larger.",
        ),
        Mistake(
            "no limits on the frequency",
            lambda s, n, c, seen: _judged(partial(_wilson, s, n), _exactly(c / seen)),
            "The class's frequency is uncertain too. Compare with its limits, not with "
            "`in_class / seen`.",
        ),
        Mistake(
            "against a coin",
            lambda s, n, c, seen: _judged(partial(_wilson, s, n), _exactly(0.5)),
            "That compares the record with 50%. Use the limits of its class's frequency.",
        ),
    ],
)
