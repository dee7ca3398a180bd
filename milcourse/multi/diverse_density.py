"""Diverse Density: one point that is near every positive bag, and far from all negative ones."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from milcourse._checks import check_count
from milcourse._docs import documented
from milcourse._fitting import all_or_nothing
from milcourse.bags import BagsLike, Floats, PackedBags, check_scale, mean_row
from milcourse.distances import instance_bag_distances
from milcourse.kernels.density import Place, Problem, climb
from milcourse.kernels.threads import Stop, run_tasks
from milcourse.multi.base import TIE_NUDGE, ScoringClassifier
from milcourse.sweep import threshold_sweep


@documented
class DiverseDensity(ScoringClassifier):
    """Climb to the point and feature scales of greatest diverse density.

    The objective, `log_diverse_density`, is Maron and Lozano-Pérez's (1998). The search is ours:
    L-BFGS from random instances of positive bags, with s² = 2 / (the sum of the features'
    variances) at first. A bag is positive if its least scaled distance to the point is within the
    threshold that labels the most training bags rightly. An instance's score is that threshold
    less its own scaled distance.

    With many features the climb is sensitive to rounding, so computers can reach different peaks.

    Parameters
    ----------
    n_starts : int
        How many climbs to make. The highest peak is kept.
    max_iter : int
        The most L-BFGS steps from each start.
    $pos_label
    random_state : int, RandomState or None
        Chooses the starts.

    Attributes
    ----------
    concept_, scales_ : ndarray of shape (n_features,)
        The point t, and each feature's scale s.
    threshold_ : float
    log_density_ : float
        The objective at the best point found.

    See Also
    --------
    MILD : Finds the witnesses by their distances to the bags.
    MILES : Lets a sparse SVM choose among all instances.

    References
    ----------
    Maron and Lozano-Pérez (1998). A framework for multiple-instance learning. Advances in Neural
    Information Processing Systems 10.

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5.2]], [[0]], [[9]], [[0], [9]]]
    >>> DiverseDensity(random_state=0).fit(bags, [1, 1, 0, 0, 0]).concept_.round(1)
    array([5.1])
    """

    def __init__(
        self,
        n_starts: int = 10,
        max_iter: int = 200,
        pos_label: Any = None,
        random_state: Any = None,
    ) -> None:
        self.n_starts = n_starts
        self.max_iter = max_iter
        self.pos_label = pos_label
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike) -> Self:
        """Find the concept of the bags ``X``."""
        n_starts = check_count("n_starts", self.n_starts)
        max_iter = check_count("max_iter", self.max_iter)
        bags = self._pack_training(X)
        check_scale(bags)
        positive = self._learn_labels(y, len(bags))

        # In these units every scale starts at 1, and the data's own units make no difference.
        center, unit = mean_row(bags.instances), bags.spread / np.sqrt(2)
        rows = bags.instances - center
        rows /= unit
        problem = Problem(rows, rows.T.copy(), bags.starts, positive)
        candidates = np.flatnonzero(positive[bags.owners])
        starts = check_random_state(self.random_state).permutation(candidates)[:n_starts]
        best = _highest_peak(rows[starts], problem, max_iter)
        t, s = np.split(best.parameters, 2)
        self.concept_, self.scales_ = center + unit * t, np.abs(s) / unit
        self.log_density_ = -best.loss
        self.threshold_ = float(threshold_sweep([self._to_bags(bags)], positive).threshold[0])
        self._remember_features(bags)
        return self

    def _instance_scores(self, bags: PackedBags) -> Floats:
        return self.threshold_ - self._to_instances(bags)

    def _to_instances(self, bags: PackedBags) -> Floats:
        scaled = ((some.instances - self.concept_) * self.scales_ for _, some in bags.blocks())
        origin = [[np.zeros(bags.n_features)]]
        return np.concatenate([instance_bag_distances(rows, origin)[:, 0] for rows in scaled])

    def _to_bags(self, bags: PackedBags) -> Floats:
        return np.minimum.reduceat(self._to_instances(bags), bags.starts[:-1])

    def _positive_score(self, bags: PackedBags) -> Floats:
        margins = self.threshold_ - self._to_bags(bags)
        return margins + TIE_NUDGE * (margins >= 0)  # the threshold itself is within


def _highest_peak(points: Floats, problem: Problem, max_iter: int) -> Place:
    """Climb from each point. Of equally high peaks, the first is kept."""
    peaks: dict[int, Place] = {}

    def work_on(at: int, stop: Stop) -> None:
        start = np.concatenate([points[at], np.ones_like(points[at])])
        peaks[at] = climb(start, problem, max_iter, stop)

    n_rows, width = problem.rows.shape
    work = len(points) * max_iter * n_rows * (6 * width + 200)  # the 200 is for an exp and a log
    run_tasks(work_on, range(len(points)), work=work, n_jobs=None, label="Starts")
    return peaks[min(sorted(peaks), key=lambda at: peaks[at].loss)]
