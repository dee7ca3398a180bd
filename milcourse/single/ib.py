"""IB1, IB2 and IB3: the instance-based learners of Aha, Kibler and Albert (1991)."""

import copy
import sys
import warnings
from numbers import Real
from typing import Any

import numpy as np
from scipy.special import ndtri
from sklearn.utils import check_random_state

from milcourse._checks import check_count
from milcourse._docs import documented
from milcourse.bags import Floats, Indices
from milcourse.kernels.instance_based import (
    Decision,
    Store,
    acceptable,
    learn_ib2,
    learn_ib3,
    wilson,
)
from milcourse.single.incremental import IncrementalClassifier


@documented
class IB1(IncrementalClassifier):
    """Store every example, and predict the class of the nearest (Aha, Kibler & Albert 1991).

    The distance is the root of a sum over attributes. A numeric attribute adds its squared
    difference, or nothing if it was constant in training. A categorical one adds 0 if the values
    are equal, and 1 otherwise. A missing value (NaN or None) is as far away as possible: it matches
    no category, it counts as the end of a numeric range that is farther from the other value, and
    two missing numbers differ by the whole range.

    Equally near instances vote. Of classes with equal votes, the one with the earliest voter wins.
    The paper leaves ties and the exact rule for missing values open, so those are reconstructions.

    Parameters
    ----------
    $attributes

    Attributes
    ----------
    $stored

    See Also
    --------
    IB2 : Stores only the examples that it gets wrong.
    IB3 : Also drops the examples that predict badly.

    References
    ----------
    Aha, Kibler and Albert (1991). Instance-based learning algorithms. Machine Learning 6, 37–66.

    Examples
    --------
    >>> X = [[150, "red"], [170, "green"], [110, "yellow"], [120, None]]
    >>> IB1().fit(X, ["apple", "apple", "lemon", "lemon"]).predict([[130, "red"]]).tolist()
    ['apple']
    """

    def _run(self, rows: Floats, labels: Indices, store: Store, size: int) -> tuple[int, Decision]:
        return learn_ib2(rows, labels, store, size, self._attributes, self.class_count_, True)

    def _rows_per_call(self, n_stored: int) -> int:
        return sys.maxsize  # it only copies them


@documented
class IB2(IncrementalClassifier):
    """Store an example only if those stored so far misclassify it (Aha, Kibler & Albert 1991).

    The result depends on the order of the rows, so shuffle data that is sorted. Wrongly labelled
    examples are nearly always stored: for noisy data, use `IB3`.

    The distance and tie rule are those of `IB1`.

    Parameters
    ----------
    $attributes

    Attributes
    ----------
    $stored

    See Also
    --------
    IB1 : Stores every example.
    IB3 : Also drops the examples that predict badly.

    References
    ----------
    Aha, Kibler and Albert (1991). Instance-based learning algorithms. Machine Learning 6, 37–66.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [10], [11], [12], [13]], [0, 0, 0, 1, 1, 1, 1]
    >>> IB2().fit(X, y).kept_
    array([0, 3])
    >>> step = IB2().trace(X, y)[3]
    >>> step.used, step.guess, step.stored
    (0, 0, True)
    """

    def _run(self, rows: Floats, labels: Indices, store: Store, size: int) -> tuple[int, Decision]:
        return learn_ib2(rows, labels, store, size, self._attributes, self.class_count_, False)


@documented
class IB3(IncrementalClassifier):
    """IB2 that trusts only the instances with a good record (Aha, Kibler & Albert 1991).

    The nearest *acceptable* instance classifies each example, or a random stored one if none is
    acceptable. The example is stored if that was wrong. Every earlier instance at least as near as
    the one used gains an attempt, and a success if its class is the example's. Those of them that
    are now *poor* are dropped. The result depends on the order of the rows, so shuffle sorted data.

    Only acceptable instances predict. If there are none, all the stored ones do, with a warning.
    The distance and tie rule are those of `IB1`. The paper leaves some details open. One-sided
    limits, a starting record of 0 of 0, and not scoring an instance against itself are this
    library's choices, made to reproduce the paper's table.

    Parameters
    ----------
    $attributes
    accept : float, from 0.5 to below 1
        An instance is acceptable if, at this confidence, the lower `wilson_limits` of its accuracy
        is above the upper limit of its class's frequency.
    drop : float, from 0.5 to below 1
        It is poor if, at this confidence, the upper limit of its accuracy is below the lower limit
        of that frequency.
    random_state : int, RandomState or None
        Decides which instance classifies an example while none is acceptable.

    Attributes
    ----------
    $stored
    stored_ : ndarray of shape (n_stored,)
        All the rows in memory: the acceptable ones, and those whose record is still unclear.
    successes_, attempts_, acceptable_ : ndarray of shape (n_stored,)
        The record of each, and whether it is acceptable.

    See Also
    --------
    IB2 : Stores only the examples that it gets wrong.
    VotingSubclassifiers : Three tiny groups of examples that vote.

    References
    ----------
    Aha, Kibler and Albert (1991). Instance-based learning algorithms. Machine Learning 6, 37–66.

    Examples
    --------
    >>> import milcourse as mc
    >>> noisy = mc.datasets.make_plane(250, random_state=0, noise=0.1)
    >>> model = IB3(random_state=0).fit(noisy.X, noisy.y)
    >>> len(model.kept_), len(model.stored_), len(IB2().fit(noisy.X, noisy.y).kept_)
    (24, 38, 85)
    """

    def __init__(
        self,
        scale: bool = True,
        categorical: Any = None,
        accept: float = 0.90,
        drop: float = 0.75,
        random_state: Any = None,
    ) -> None:
        super().__init__(scale, categorical)
        self.accept = accept
        self.drop = drop
        self.random_state = random_state

    def _start(self, table: Any) -> None:
        super()._start(table)
        self._z = _z_score("accept", self.accept), _z_score("drop", self.drop)
        # A stream of its own, so that what happens between two pieces cannot change the draws.
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        self._rng = np.random.RandomState(seed)

    def _run(self, rows: Floats, labels: Indices, store: Store, size: int) -> tuple[int, Decision]:
        self._rng = copy.deepcopy(self._rng)
        draws = self._rng.uniform(size=len(rows))
        return learn_ib3(
            rows, labels, store, size, self._attributes, self.class_count_, self._z, draws
        )

    def _select(self) -> Store:
        store = self._store
        self.stored_ = store.rows.copy()
        self.successes_, self.attempts_ = store.successes.copy(), store.attempts.copy()
        self.acceptable_ = acceptable(store, self.class_count_, self._z[0])
        return store.take(self.acceptable_) if self.acceptable_.any() else store

    def _warn_of_doubts(self) -> None:
        if not self.acceptable_.any():
            warnings.warn(
                "No stored instance is acceptable yet, so all of them will predict. Give IB3 more "
                "examples, in a random order, or lower `accept`.",
                stacklevel=4,
            )


def wilson_limits(successes: int, attempts: int, confidence: float = 0.90) -> tuple[float, float]:
    """Wilson's lower and upper limits on a rate of success, as `IB3` uses them.

    Each is one-sided: the true rate is above the lower limit with about this ``confidence``, and
    below the upper limit with the same. With no attempts the limits are 0 and 1.

    Examples
    --------
    >>> [round(limit, 3) for limit in wilson_limits(9, 10)]
    [0.718, 0.97]
    """
    successes = check_count("successes", successes, least=0)
    attempts = check_count("attempts", attempts, least=successes)
    return wilson(successes, attempts, _z_score("confidence", confidence))


def _z_score(name: str, confidence: object) -> float:
    if not isinstance(confidence, Real) or not 0.5 <= float(confidence) < 1:
        raise ValueError(f"{name} must be at least 0.5 and below 1, not {confidence!r}.")
    return float(ndtri(float(confidence)))
