"""What a comparison predicts: a class, several labels or a quantity. Each has its own defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import is_regressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import balanced_accuracy_score, check_scoring, make_scorer, roc_auc_score
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.utils import get_tags

from milcourse.bags import ONLY_CLASSES, Floats, Indices, distinct_labels, encode_labels
from milcourse.experiments import defaults
from milcourse.experiments.answers import Answers
from milcourse.experiments.scorers import is_for_quantities, scores_by_name
from milcourse.experiments.scores import BASELINE
from milcourse.labels import as_label_columns, as_quantities, has_label_columns, is_quantity


@dataclass(frozen=True)
class Target:
    """``y`` is as the models get it. ``classes`` are the user's, by number, if there are any."""

    y: NDArray[Any]
    classes: list[Any]

    default_scoring: ClassVar[tuple[str, ...]] = "balanced_accuracy", "roc_auc"
    inner_folds: ClassVar[Any] = KFold

    def default_estimators(self) -> dict[str, Any]:
        raise NotImplementedError

    def baseline(self) -> dict[str, Any]:
        # Fitted once: of even classes, the larger in a training set is the smaller in its test set.
        return {BASELINE: FrozenEstimator(DummyClassifier().fit(self.y, self.y))}

    def scorer(self, name: str, score: Any) -> Any:
        if is_for_quantities(score):
            raise ValueError(f"The score {name!r} is for predicting quantities. {ONLY_CLASSES}")
        return check_scoring(DummyClassifier(), score)

    def strata(self, y: NDArray[Any]) -> Indices:
        """What each fold should have a fair share of."""
        return np.zeros(len(y), dtype=np.intp)

    def needs_one_against_rest(self, estimator: Any) -> bool:
        return False

    def answers(self, model: Any, bags: Any) -> Answers:
        raise NotImplementedError

    def columns(self, y: NDArray[Any], said: Answers) -> dict[str, Any]:
        """The table of predictions, for bags with these true values."""
        raise NotImplementedError


class Classes(Target):
    """Of two classes, the positive one is 1."""

    inner_folds = StratifiedKFold

    def default_estimators(self) -> dict[str, Any]:
        return defaults.default_estimators()

    def scorer(self, name: str, score: Any) -> Any:
        if score == "roc_auc" and len(self.classes) > 2:
            return make_scorer(_mean_auc, response_method=("decision_function", "predict_proba"))
        return super().scorer(name, score)

    def strata(self, y: NDArray[Any]) -> Indices:
        return y

    def needs_one_against_rest(self, estimator: Any) -> bool:
        tags = get_tags(estimator).classifier_tags
        return len(self.classes) > 2 and tags is not None and not tags.multi_class

    def answers(self, model: Any, bags: Any) -> Answers:
        return Answers.of(model, bags, len(self.classes))

    def columns(self, y: NDArray[Any], said: Answers) -> dict[str, Any]:
        classes = np.array(self.classes)
        scored_class = 1 if len(classes) == 2 else said.predictions
        return {
            "label": classes[y],
            "prediction": classes[said.predictions],
            "score": said.scores[np.arange(len(y)), scored_class],
        }


class Labels(Target):
    """A column of 0 and 1 for each label."""

    def default_estimators(self) -> dict[str, Any]:
        return defaults.for_several_labels()

    def scorer(self, name: str, score: Any) -> Any:
        if score == "balanced_accuracy":
            return lambda model, bags, y: _by_label(balanced_accuracy_score, y, model.predict(bags))
        if score == "roc_auc":
            return lambda model, bags, y: _by_label(roc_auc_score, y, _label_scores(model, bags))
        return super().scorer(name, score)

    def needs_one_against_rest(self, estimator: Any) -> bool:
        tags = get_tags(estimator).classifier_tags
        return tags is not None and not tags.multi_label

    def answers(self, model: Any, bags: Any) -> Answers:
        return Answers(model.predict(bags), _label_scores(model, bags), None)

    def columns(self, y: NDArray[Any], said: Answers) -> dict[str, Any]:
        tables = {"label": y, "prediction": said.predictions, "score": said.scores}
        return {
            f"{name} {at}": table[:, at]
            for at in range(y.shape[1])
            for name, table in tables.items()
        }


class Quantity(Target):
    default_scoring = "r2", "neg_mean_absolute_error"

    def default_estimators(self) -> dict[str, Any]:
        return defaults.for_a_quantity()

    def baseline(self) -> dict[str, Any]:
        return {"Mean baseline": DummyRegressor()}

    def scorer(self, name: str, score: Any) -> Any:
        if isinstance(score, str) and not is_for_quantities(score):
            raise ValueError(f"The score {name!r} is for classes. For a quantity, try 'r2'.")
        return check_scoring(DummyRegressor(), score)

    def answers(self, model: Any, bags: Any) -> Answers:
        return Answers(predictions := model.predict(bags), predictions[:, None], None)

    def columns(self, y: NDArray[Any], said: Answers) -> dict[str, Any]:
        return {"label": y, "prediction": said.predictions}


def target_of(
    y: ArrayLike,
    n_bags: int,
    estimators: Mapping[str, Any] | None,
    scoring: Any,
    pos_labels: set[Any],
) -> Target:
    """The estimators say whether ``y`` is a quantity. Without them the scores do, or its values."""
    if estimators:
        wants_quantity = any(map(is_regressor, estimators.values()))
        if wants_quantity and not all(map(is_regressor, estimators.values())):
            raise ValueError("Some estimators are regressors, and some not. Compare one kind.")
    elif scoring is not None:
        wants_quantity = any(map(is_for_quantities, scores_by_name(scoring).values()))
    else:
        wants_quantity = not has_label_columns(y) and is_quantity(y, n_bags)
    if not wants_quantity and not has_label_columns(y):
        return _classes(y, n_bags, pos_labels)
    if pos_labels:
        raise ValueError("pos_label is only for two classes. Leave it out.")
    if wants_quantity:
        return Quantity(as_quantities(y, n_bags), [])
    return Labels(as_label_columns(y, n_bags).astype(np.intp), [])


def _classes(y: ArrayLike, n_bags: int, pos_labels: set[Any]) -> Classes:
    if len(pos_labels) > 1:
        raise ValueError(
            f"The pos_labels disagree: {sorted(map(repr, pos_labels))}. Give just one."
        )
    labels, classes = distinct_labels(y, n_bags)
    if len(classes) <= 2:
        _, positive, position = encode_labels(y, n_bags, next(iter(pos_labels), None))
        return Classes(positive.astype(np.intp), classes[[1 - position, position]].tolist())
    if pos_labels:
        raise ValueError(
            f"y has {len(classes)} classes, so none is the positive one. Leave out pos_label, or "
            f"pass y == {pos_labels.pop()!r}."
        )
    return Classes(np.searchsorted(classes, labels), classes.tolist())


def _mean_auc(labels: Indices, scores: Floats) -> float:
    """Of each class against the rest. scikit-learn's own needs probabilities, which SVMs lack."""
    return roc_auc_score(np.eye(scores.shape[1])[labels], scores)


def _label_scores(model: Any, bags: Any) -> Floats:
    has_scores = hasattr(model, "decision_function")
    found = model.decision_function(bags) if has_scores else model.predict_proba(bags)
    # scikit-learn's forests give a table for each label, whose last column is for 1.
    return np.column_stack([own[:, -1] for own in found]) if isinstance(found, list) else found


def _by_label(metric: Any, y: Indices, said: NDArray[Any]) -> float:
    """The mean over the labels that some of these bags have and some lack."""
    scores = [metric(y[:, at], said[:, at]) for at in np.flatnonzero(np.ptp(y, axis=0))]
    return float(np.mean(scores)) if scores else np.nan
