"""All that is needed to open what earlier releases pickled. `milcourse` installs it on import."""

import sys
from typing import Any

from sklearn.base import BaseEstimator

from milcourse.bags import Floats, named
from milcourse.datasets import BagData
from milcourse.multi.attention import AttentionMIL
from milcourse.multi.mild import MILD
from milcourse.multi.misvm import MISVM
from milcourse.multi.range_scaler import RangeScaler
from milcourse.multi.reduction import ReducingClassifier
from milcourse.multi.threshold import ThresholdClassifier

# Attributes that are newer than some pickles, with the values that leave such a model as it was.
_ADDED: dict[type, dict[str, Any]] = {
    ThresholdClassifier: {"threshold": 0.0, "threshold_": 0.0},
    ReducingClassifier: {"origin_": 0.0, "_scale_gamma": 0.0},
    MILD: {"n_prototypes": None},
    MISVM: {"init": "mean"},
    AttentionMIL: {"init": "witnesses"},
    RangeScaler: {"wild_features_": []},
}


class _NamedBags(list[Floats]):
    """In 0.2 the list held the features' names. This hands them to its bags."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        self[:] = [named(bag, state["columns"]) for bag in self]


# Classes that pickles still ask for.
_REMOVED = {
    ("milcourse.bags", "NamedBags"): _NamedBags,
    ("milcourse.multi.mild", "_LevelsC"): float,
}


def _restore_estimator(estimator: Any, state: dict[str, Any]) -> None:
    is_fitted = "n_features_in_" in state
    added = {
        name: value
        for kind, values in _ADDED.items()
        for name, value in values.items()
        if isinstance(estimator, kind) and (is_fitted or name == name.strip("_"))
    }
    BaseEstimator.__setstate__(estimator, added | state)


def _restore_data(data: BagData, state: dict[str, Any]) -> None:
    """Before 0.4 the groups were beside the bags, and not in them."""
    vars(data).update(state)
    data.__post_init__()


def install() -> None:
    for (module, name), stand_in in _REMOVED.items():
        vars(sys.modules[module])[name] = stand_in
    for kind in ThresholdClassifier, RangeScaler:
        kind.__setstate__ = _restore_estimator
    BagData.__setstate__ = _restore_data  # type: ignore[attr-defined]
