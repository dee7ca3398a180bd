"""What `compare` makes of each estimator: scaled, seeded, tuned, and with labels by number."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import Pipeline

from milcourse.experiments.targets import Target
from milcourse.multi.base import BagClassifier
from milcourse.multi.scaler import BagScaler


def parameters_named(estimator: Any, name: str) -> dict[str, Any]:
    return {k: v for k, v in estimator.get_params().items() if k.rpartition("__")[2] == name}


class _OneVsRest(OneVsRestClassifier):
    """scikit-learn's stand-in for a constant label fails on bags, and does not say why."""

    def fit(self, X: Any, y: Any) -> Any:
        if y.ndim == 2 and len(constant := np.flatnonzero(np.ptp(y, axis=0) == 0)):
            raise ValueError(
                f"The labels {constant.tolist()} are the same for all the training bags. Leave "
                "them out, or use BagEnsemble."
            )
        return super().fit(X, y)


class Entrant:
    """``model`` takes raw bags and the ``y`` of the ``target``."""

    def __init__(self, estimator: Any, scaler: Any, target: Target, seed: int) -> None:
        self._classes, self._prefix = target.classes, "model__"
        if target.needs_one_against_rest(estimator):
            estimator, self._prefix = _OneVsRest(estimator), "model__estimator__"
        scaling = "passthrough" if scaler == "passthrough" else BagScaler(scaler)
        self.model = model = Pipeline([("scaler", scaling), ("model", clone(estimator))])
        unseeded = [k for k, v in parameters_named(model, "random_state").items() if v is None]
        weights = parameters_named(model, "class_weight")
        model.set_params(
            **dict.fromkeys(parameters_named(model, "pos_label")),
            **dict.fromkeys(unseeded, seed),
            **{name: self._numbered(name, value) for name, value in weights.items()},
        )

    def tune(self, grid: Any, **options: Any) -> None:
        """Search ``grid`` inside each fit. ``options`` go to ``GridSearchCV``."""
        self._settings = list(ParameterGrid(grid))
        named = [{self._prefix + k: v for k, v in each.items()} for each in self._settings]
        candidates = [{k: [self._numbered(k, v)] for k, v in each.items()} for each in named]
        self.model = GridSearchCV(self.model, candidates, error_score="raise", **options)

    def settings(self, index: int) -> dict[str, Any]:
        """The search's candidate of that index, as the user wrote it."""
        return dict(self._settings[index])

    def _numbered(self, name: str, value: Any) -> Any:
        """A bag classifier's weights are by the user's labels, which it will not be shown."""
        owner, _, last = name.rpartition("__")
        is_ours = isinstance(self.model.get_params().get(owner), BagClassifier)
        if not (is_ours and last == "class_weight" and isinstance(value, Mapping)):
            return value
        if len(self._classes) != 2 or not set(value) <= set(self._classes):
            raise ValueError(
                f"class_weight={value!r} does not fit the classes {self._classes}. A dict is for "
                "two classes, by label. 'balanced' suits any number."
            )
        return {self._classes.index(label): weight for label, weight in value.items()}
