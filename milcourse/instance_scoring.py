"""Which instances speak for the positive class, through whatever wraps a classifier."""

from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from milcourse.bags import BagsLike, Floats, Indices, listed_bags


class NoInstanceScoresError(ValueError):
    """The model judges whole bags only."""


def instance_scores(model: Any, bags: BagsLike) -> list[Floats]:
    """For each bag, a score for each row. Higher means more likely positive.

    Each classifier's own ``instance_scores`` says what its scores mean. They are in its own units,
    so compare them within one fitted model only.

    Parameters
    ----------
    model : fitted multiple-instance classifier
        It may be inside pipelines, searches, and scikit-learn's calibrating, threshold and frozen
        wrappers, and in a ``OneVsRestClassifier``. With many classes or several labels, each bag's
        scores are a table with a column for each.
    bags : list of array-like of shape (n_instances, n_features)
        Just as you would give them to ``model.predict``. Any scaling in the model is applied.

    Examples
    --------
    >>> import milcourse as mc
    >>> from sklearn.pipeline import make_pipeline
    >>> model = make_pipeline(mc.BagScaler(), mc.BagKNN(1)).fit([[[0], [8]], [[0]]], [1, 0])
    >>> instance_scores(model, [[[0], [4], [8]]])
    [array([0., 0., 1.])]
    """
    bags = listed_bags(bags)
    scores = _scores(model, bags)
    if [len(own) for own in scores] != [np.shape(bag)[0] for bag in bags]:
        raise ValueError(
            "A step of the model adds or removes rows, so its scores do not belong to the rows of "
            "these bags. Apply that step first, and pass the rest of the model with its result."
        )
    return scores


def witnesses(model: Any, bags: BagsLike) -> Indices:
    """For each bag, the row with the highest of its `instance_scores`; the first, in a tie.

    This is the bag's predicted witness. Every bag has one, even if it is predicted negative. Of
    many classes, it is the witness of the predicted class. Of several labels, each has a column.

    Parameters
    ----------
    model : fitted multiple-instance classifier
        It may be inside pipelines, searches and scikit-learn's other wrappers.
    bags : list of array-like of shape (n_instances, n_features)
        Just as you would give them to ``model.predict``. Any scaling in the model is applied.

    Examples
    --------
    >>> import milcourse as mc
    >>> witnesses(mc.BagKNN(1).fit([[[0], [8]], [[0]]], [1, 0]), [[[0], [4], [8]]])
    array([2])
    """
    return np.array([own.argmax(axis=0) for own in witness_scores(model, bags)])


def witness_scores(model: Any, bags: BagsLike) -> list[Floats]:
    """`instance_scores`, but of many classes, only those for the class that each bag is given."""
    scores = instance_scores(model, bags := listed_bags(bags))
    if scores[0].ndim == 1 or (predicted := model.predict(bags)).ndim == 2:
        return scores
    columns = np.searchsorted(model.classes_, predicted)
    return [own[:, column] for own, column in zip(scores, columns, strict=True)]


def _scores(model: Any, bags: Any) -> list[Floats]:
    if isinstance(model, Pipeline):
        return _scores(model[-1], model[:-1].transform(bags) if len(model) > 1 else bags)
    if isinstance(model, FrozenEstimator):
        return _scores(model.estimator, bags)
    if isinstance(model, FixedThresholdClassifier | TunedThresholdClassifierCV):
        return _scores(getattr(model, "estimator_", model.estimator), bags)
    if hasattr(model, "instance_scores"):
        return model.instance_scores(bags)
    if hasattr(model, "witnesses"):  # someone's own classifier, which names only the best row
        rows = zip(bags, model.witnesses(bags), strict=True)
        return [1.0 * (np.arange(len(bag)) == row) for bag, row in rows]
    if hasattr(model, "fit") and hasattr(model, "predict"):
        check_is_fitted(model)
    if hasattr(model, "best_estimator_"):
        return _scores(model.best_estimator_, bags)
    if isinstance(model, CalibratedClassifierCV):
        members = [_scores(member.estimator, bags) for member in model.calibrated_classifiers_]
        return [np.mean(own, axis=0) for own in zip(*members, strict=True)]
    if isinstance(model, OneVsRestClassifier):
        by_class = [_scores(member, bags) for member in model.estimators_]
        if len(by_class) == 1:  # of two classes, the second is the positive one
            return by_class[0]
        return [np.column_stack(own) for own in zip(*by_class, strict=True)]
    raise NoInstanceScoresError(
        f"{type(model).__name__} has no witnesses or instance scores. Pass a fitted "
        "multiple-instance classifier, or a fitted pipeline or search that ends in one."
    )
