"""Fewer features for every instance, so that a study of slides fits in memory."""

import hashlib
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import gen_batches
from sklearn.utils.extmath import randomized_svd

from milcourse.bags import Floats, Names, check_names, check_width, mean_row

_ROWS_IN_CACHE = 1000


@dataclass(frozen=True, eq=False)
class Projection:
    """An instance's place along the principal ``axes``, and then its distance from them.

    A rare kind of instance has little say in the axes. The last feature still shows it as unusual.
    """

    center: Floats
    axes: Floats
    columns: Names = None  # of the features that it takes, if the files named them

    @classmethod
    def learned(cls, sample: Floats, n_features: int, columns: Names = None) -> Self:
        if n_features >= min(sample.shape):
            raise ValueError(
                f"project={n_features} must be less than the number of features and of instances. "
                "Use a smaller number, or leave it out."
            )
        center = mean_row(sample)
        axes = randomized_svd(sample - center, n_features - 1, random_state=0)[2]
        return cls(center, axes, columns)

    @property
    def names(self) -> list[str]:
        """They differ between projections, so that a model refuses bags from another one."""
        mark = hashlib.sha256(self.axes.tobytes()).hexdigest()[:6]
        return [*(f"axis {at} ({mark})" for at in range(len(self.axes))), f"remainder ({mark})"]

    def apply(self, instances: NDArray[Any], columns: Names = None) -> Floats:
        check_width(instances.shape[1], "A file", len(self.center), "the projection's data")
        check_names(columns, "a file", self.columns, "the projection's data", by_position="")
        precision = np.result_type(instances, np.float32)  # the file's own, which is quicker
        center, axes = self.center.astype(precision), self.axes.T.astype(precision)
        result = np.empty((len(instances), len(self.axes) + 1))
        for part in gen_batches(len(instances), _ROWS_IN_CACHE):
            rows = instances[part] - center
            result[part, :-1] = along = rows @ axes
            rest = np.vecdot(rows, rows) - np.vecdot(along, along)
            result[part, -1] = np.sqrt(np.maximum(rest, 0))
        return result
