"""What the estimators on bags share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from milcourse._checks import check_positive
from milcourse.bags import (
    BagsLike,
    Floats,
    Indices,
    Mask,
    PackedBags,
    check_same_features,
    encode_labels,
    pack_bags,
)
from milcourse.multi.size import check_memory, check_pairs

# Moves a tied score to the negative side, so that scores agree with `predict`. It is far smaller
# than the gap between two vote shares, and large enough to survive 1 - p.
TIE_NUDGE = 1e-12


def has_rare_class(positive: Mask) -> bool:
    return bool(3 * np.bincount(positive).min() < len(positive))


class BagEstimator(BaseEstimator):
    """Remembers the training bags' features, and holds new bags to them."""

    def set_params(self, **params: Any) -> Self:
        """As in scikit-learn. A part that is None, such as ``estimator``, stands for its default.

        So a search over ``estimator__C`` needs no ``estimator``. That default is made here, from
        the other parameters as they are then.
        """
        nested = {name: value for name, value in params.items() if "__" in name}
        super().set_params(**{name: params[name] for name in params if name not in nested})
        for part in {name.partition("__")[0] for name in nested}:
            if getattr(self, part, ...) is None:
                setattr(self, part, self._default(part))
        return super().set_params(**nested) if nested else self

    def _part(self, part: str) -> Any:
        given = getattr(self, part)
        return self._default(part) if given is None else given

    def _default(self, part: str) -> Any:
        """The estimator that a parameter stands for when it is None."""
        raise ValueError(f"{part} is not an estimator, so {part}__... is not a parameter.")

    def _remember_features(self, bags: PackedBags) -> None:
        self.n_features_in_ = bags.n_features
        self.__dict__.pop("feature_names_in_", None)
        if bags.columns:
            self.feature_names_in_ = np.array(bags.columns, dtype=object)
        self._features = replace(
            bags, instances=np.empty((0, bags.n_features)), starts=bags.starts[:1], groups=None
        )

    def _pack_unlabeled(self, bags: BagsLike) -> PackedBags:
        """For a prediction, or for any step of a transformer."""
        packed = pack_bags(bags, copy=False)
        check_memory(packed, self._extra_bytes(packed), is_learning=False)
        return packed

    def _pack_queries(self, bags: BagsLike) -> PackedBags:
        check_is_fitted(self)
        packed = self._pack_unlabeled(bags)
        check_same_features(packed, "bags", self._features, "training bags")
        return packed

    def _extra_bytes(self, bags: PackedBags) -> float:
        """The memory that work on these bags takes, beyond what every method needs."""
        return 0

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_features")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.three_d_array = True
        return tags


class BagClassifier(ClassifierMixin, BagEstimator):
    """Turns the user's two labels into positive and negative, and back."""

    pos_label: Any
    _takes_any_size = False  # whether its work grows only in proportion to the instances

    def _pack_training(self, bags: BagsLike) -> PackedBags:
        # The methods that take any size keep no training bags, so they need no copy.
        packed = pack_bags(bags, copy=not self._takes_any_size)
        if not self._takes_any_size:
            check_pairs(self, len(packed.instances))
        check_memory(packed, self._extra_bytes(packed))
        return packed

    def _instance_scores(self, bags: PackedBags) -> Floats:
        raise NotImplementedError

    def instance_scores(self, bags: BagsLike) -> list[Floats]:
        """For each bag, a score for each row. Higher means more likely positive.

        The class's description says what they measure. The bags must be scaled as in training:
        `milcourse.instance_scores` takes a whole pipeline, and does that for you.
        """
        queries = self._pack_queries(bags)
        return queries.split(self._instance_scores(queries))

    def witnesses(self, bags: BagsLike) -> Indices:
        """For each bag, the row with the highest instance score; the first, in a tie.

        The bags must be scaled as in training: `milcourse.witnesses` takes a whole pipeline, and
        does that for you.
        """
        return np.array([scores.argmax() for scores in self.instance_scores(bags)])

    def _learn_labels(self, y: ArrayLike, n_bags: int) -> Mask:
        self.classes_, positive, self._positive_column = encode_labels(y, n_bags, self.pos_label)
        self.pos_label_ = self.classes_[self._positive_column]
        return positive

    def _class_weights(self, class_weight: Any, positive: Mask) -> Floats:
        """The weight of a negative bag, and that of a positive one."""
        if class_weight == "auto":
            class_weight = "balanced" if has_rare_class(positive) else None
        if class_weight == "balanced":
            return len(positive) / (2 * np.bincount(positive))
        given = {} if class_weight is None else class_weight
        labels = self._as_labels(np.array([False, True])).tolist()
        if not isinstance(given, Mapping) or any(label not in labels for label in given):
            raise ValueError(
                f"class_weight must be 'auto', 'balanced', None, or a dict of weights for the "
                f"labels {labels}, not {class_weight!r}."
            )
        return np.array([check_positive("A class's weight", given.get(at, 1)) for at in labels])

    def _as_labels(self, positive: Mask) -> NDArray[Any]:
        return self.classes_[np.where(positive, self._positive_column, 1 - self._positive_column)]

    def _as_probabilities(self, positive_share: Floats) -> Floats:
        """Columns in the order of ``classes_``."""
        share = np.where(positive_share == 0.5, 0.5 - TIE_NUDGE, positive_share)
        return np.column_stack([1 - share, share] if self._positive_column else [share, 1 - share])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class ScoringClassifier(BagClassifier):
    """A subclass gives each bag a score, which is above 0 for a positive bag."""

    def _positive_score(self, bags: PackedBags) -> Floats:
        raise NotImplementedError

    def predict(self, X: BagsLike) -> NDArray[Any]:
        """A label for each bag."""
        scores = self._positive_score(self._pack_queries(X))
        return self._as_labels(scores > 0)

    def decision_function(self, X: BagsLike) -> Floats:
        """A score for each bag, above 0 for ``classes_[1]``. A tie is nudged towards negative."""
        scores = self._positive_score(self._pack_queries(X))
        scores = np.where(scores == 0, -TIE_NUDGE, scores)
        return scores if self._positive_column else -scores
