"""Instance scores come from raw bags, through every wrapper."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.decomposition import TruncatedSVD
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    TunedThresholdClassifierCV,
)
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import milcourse as mc

TOY = mc.datasets.make_toy_bags(40, 4, random_state=0)
RAW = [bag * [1000, 0.01] - 5 for bag in TOY.bags]  # which is of no use unless it is scaled
PLANTED = np.argmax(TOY.instance_labels, axis=1)[TOY.y == 1]


def scaled(model):
    return make_pipeline(mc.BagScaler(), model)


WRAPPED = {
    "pipeline": scaled,
    "nested": lambda m: make_pipeline("passthrough", make_pipeline(scaled(m))),
    "search": lambda m: GridSearchCV(scaled(m), {"mild__level": ["bag", "instance"]}, cv=2),
    "search inside": lambda m: scaled(GridSearchCV(m, {"level": ["bag"]}, cv=2)),
    "calibrated": lambda m: CalibratedClassifierCV(scaled(m), cv=3),
    "calibrated once": lambda m: scaled(CalibratedClassifierCV(m, cv=3, ensemble=False)),
    "tuned threshold": lambda m: TunedThresholdClassifierCV(scaled(m), cv=2),
    "fixed threshold": lambda m: FixedThresholdClassifier(scaled(m), threshold=0.2),
    "frozen": lambda m: CalibratedClassifierCV(FrozenEstimator(scaled(m).fit(RAW, TOY.y))),
    "one against the rest": lambda m: OneVsRestClassifier(scaled(m)),
}


@pytest.mark.parametrize("wrap", WRAPPED.values(), ids=WRAPPED)
def test_the_planted_rows_are_found_through_a_wrapper(wrap):
    model = wrap(mc.MILD()).fit(RAW, TOY.y)
    assert_array_equal(mc.witnesses(model, iter(RAW))[TOY.y == 1], PLANTED)
    assert np.shape(mc.instance_scores(model, RAW)) == (40, 4)


@pytest.mark.parametrize("name", [name for name in WRAPPED if name != "frozen"])
def test_an_unfitted_wrapper_says_so(name):
    with pytest.raises(NotFittedError):
        mc.witnesses(WRAPPED[name](mc.MILD()), RAW)


def test_with_several_classes_the_scores_speak_for_the_predicted_one():
    y = np.array(["b", "c", "a"] * 4)
    bags = [[[0], [{"a": 5, "b": 10, "c": -5}[label]]] for label in y]
    model = OneVsRestClassifier(mc.MILD()).fit(bags, y)
    queries = [[[0], [0.1], [10]], [[-5], [0]], [[0], [5]]]
    assert model.predict(queries).tolist() == ["b", "c", "a"]
    assert mc.witnesses(model, queries).tolist() == [2, 0, 1]


def test_a_step_that_drops_rows_is_refused():
    thinned = FunctionTransformer(lambda bags: [bag[:2] for bag in bags])
    with pytest.raises(ValueError, match="adds or removes rows"):
        mc.witnesses(make_pipeline(thinned, mc.BagKNN()).fit(RAW, TOY.y), RAW)


def test_a_classifier_that_names_only_witnesses_still_serves():
    class Last:
        def witnesses(self, bags):
            return [len(bag) - 1 for bag in bags]

    assert mc.witnesses(Last(), RAW[:2]).tolist() == [3, 3]


def test_bag_level_mild_is_not_misled_by_prototypes_of_plain_background():
    rng = np.random.RandomState(0)
    y = np.arange(60) % 2
    bags = rng.normal(0, 0.01, size=(60, 20, 2))
    bags[1:50:2, 7] = rng.normal(5, 0.5, size=(25, 2))  # five positive bags have no witness
    model = mc.MILD("bag").fit(bags[10:], y[10:])
    assert np.sum(model.prototype_rows_ != 7) >= 3
    assert model.witnesses(bags[1:10:2]).tolist() == [7] * 5


def test_sparse_bags_go_through_a_transformer_that_makes_them_dense():
    bags = [sparse.csr_array(np.pad(bag, [(0, 0), (0, 30)])) for bag in TOY.bags]
    model = make_pipeline(mc.BagScaler(TruncatedSVD(2, random_state=0)), mc.MILD()).fit(bags, TOY.y)
    assert_array_equal(mc.witnesses(model, bags)[TOY.y == 1], PLANTED)
    assert_array_equal(model.predict(bags), model.predict([bag.toarray() for bag in bags]))
    with pytest.raises(ValueError, match=r"bags\[0\] is a sparse matrix.*TruncatedSVD"):
        mc.BagScaler().fit(bags)
    bags[3].data[2] = np.nan
    with pytest.raises(ValueError, match=r"bags\[3\] has nan at row 1, column 0"):
        model.predict(bags)
