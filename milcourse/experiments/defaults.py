"""The methods that `compare` tries unless it is given others."""

from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor, VotingRegressor
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from milcourse.multi.bayesian_knn import BayesianKNN
from milcourse.multi.citation_knn import CitationKNN
from milcourse.multi.embedding import BagEmbedding
from milcourse.multi.ensemble import BagEnsemble
from milcourse.multi.forest import BagForest
from milcourse.multi.knn import BagKNN
from milcourse.multi.mild import MILD
from milcourse.multi.miles import MILES
from milcourse.multi.pooler import BagPooler
from milcourse.multi.pooling import PooledClassifier


def default_estimators() -> dict[str, Any]:
    """What `compare` tries on classes: the quicker methods, with their defaults."""
    return {
        "k-NN on bags": BagKNN(),
        "Bayesian-KNN": BayesianKNN(),
        "Citation-KNN": CitationKNN(),
        "MILD, bag level": MILD("bag"),
        "MILD, instance level": MILD("instance"),
        "MILES": MILES(),
        **for_several_labels(),
    }


def for_several_labels() -> dict[str, Any]:
    return {"Mean pooling": PooledClassifier(), "Forest": BagForest(), "Ensemble": BagEnsemble()}


def for_a_quantity() -> dict[str, Any]:
    embedding = BagEmbedding(statistics=("max", "mean", "sum"))
    ridge = make_pipeline(embedding, StandardScaler(), RidgeCV(np.logspace(0, 6, 13)))
    trees = make_pipeline(BagPooler(), ExtraTreesRegressor())
    both = VotingRegressor([("ridge", ridge), ("trees", trees)])
    return {"Pooling and trees": trees, "Embedding and ridge": ridge, "Mean of both": both}
