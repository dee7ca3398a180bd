"""BagKNN, Bayesian-KNN and Citation-KNN."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import milcourse as mc
from tests import naive
from tests.awkward import gridded_problem

METHODS = [
    *[(mc.BagKNN, naive.bag_knn, (k,)) for k in (1, 2, 5)],
    *[(mc.BayesianKNN, naive.bayesian_knn, (k,)) for k in (1, 2, 4)],
    *[(mc.CitationKNN, naive.citation_knn, rc) for rc in [(0, 1), (1, 0), (2, 4), (3, 7)]],
]
each_method = pytest.mark.parametrize(("method", "twin", "settings"), METHODS)


def one_point_bags(*places):
    return np.reshape(places, (-1, 1, 1))


@each_method
def test_predictions_equal_the_twin_in_any_training_order(method, twin, settings):
    rng = np.random.RandomState(0)
    for _ in range(6):
        (bags, y), (queries, _) = gridded_problem(rng, 9), gridded_problem(rng, 6)
        model = method(*settings).fit(bags, y)
        assert_array_equal(model.predict(queries), [twin(q, bags, y, *settings) for q in queries])
        backwards = method(*settings).fit(bags[::-1], y[::-1])
        assert_array_equal(backwards.predict_proba(queries), model.predict_proba(queries))


@each_method
def test_leave_one_out_equals_refitting_even_with_one_class_left(method, twin, settings):
    rng = np.random.RandomState(1)
    for trial in range(8):
        bags, y = gridded_problem(rng, 8)
        y = y if trial else np.eye(8, dtype=int)[0]
        expected = [
            twin(bag, *naive.without(at, bags, y), *settings) for at, bag in enumerate(bags)
        ]
        assert_array_equal(method(*settings).fit(bags, y).predict(None), expected)


@pytest.mark.parametrize("method", [mc.BagKNN, mc.BayesianKNN, mc.CitationKNN])
@pytest.mark.parametrize("kind", ["minimal", "maximal", "ranked", "average"])
def test_precomputed_distances_give_the_same_in_folds(method, kind):
    bags, y = gridded_problem(np.random.RandomState(2), 24)
    matrix = mc.bag_distances(bags, kind=kind, rank=2)
    assert_array_equal(
        cross_val_predict(method(distance="precomputed"), matrix, y, method="predict_proba"),
        cross_val_predict(method(distance=kind, rank=2), bags, y, method="predict_proba"),
    )


@cache
def musk(name, kind):
    data = getattr(mc.datasets, f"load_{name}")()
    return mc.bag_distances(mc.BagScaler().fit_transform(data.bags), kind=kind), data.y


K = range(1, 6)


@pytest.mark.parametrize(
    ("models", "kind", "musk1", "musk2"),
    [
        ([mc.BagKNN(k) for k in K], "minimal", "77 83 75 79 73", "77 84 79 86 82"),
        ([mc.BagKNN(k) for k in K], "maximal", "75 79 73 76 67", "82 82 75 78 70"),
        ([mc.BayesianKNN(k) for k in K], "minimal", "77 83 83 78 81", "77 84 74 86 79"),
        (
            [mc.CitationKNN(R, R + 2) for R in range(11)],
            "minimal",
            "78 80 84 85 79 79 74 75 75 75 76",
            "83 77 88 84 85 84 83 78 76 77 75",
        ),
    ],
)
def test_bags_right_on_musk(models, kind, musk1, musk2):
    """Wang and Zucker published 83 and 84 for Bayesian-KNN, and 85 and 88 for Citation-KNN."""
    for name, expected in ("musk1", musk1), ("musk2", musk2):
        matrix, y = musk(name, kind)
        fitted = [
            clone(model).set_params(distance="precomputed").fit(matrix, y) for model in models
        ]
        assert " ".join(str(np.sum(model.predict(None) == y)) for model in fitted) == expected


def test_the_minority_wins_on_musk1():
    model = mc.BayesianKNN(3, distance="precomputed").fit(*musk("musk1", "minimal"))
    assert model.count_table_.tolist() == [[21, 0], [9, 2], [13, 5], [2, 40]]


def test_scaling_changes_the_nearest_bag():
    bags, query = [[[0, 0]], [[1, 1000]]], [[[0, 600]]]
    assert mc.BagKNN(1).fit(bags, [0, 1]).predict(query) == [1]
    assert make_pipeline(mc.BagScaler(), mc.BagKNN(1)).fit(bags, [0, 1]).predict(query) == [0]


def test_any_scaler_is_fitted_on_all_instances_and_can_be_undone():
    bags = [[[0], [2]], [[4], [6]]]
    scaler = mc.BagScaler(StandardScaler()).fit(bags)
    assert_allclose(scaler.transform(bags), (np.array(bags) - 3) / np.sqrt(5))
    assert_allclose(scaler.inverse_transform(scaler.transform(bags)), bags, atol=1e-12)


def test_a_one_sided_vote_still_has_a_useful_score():
    model = mc.BagKNN(3).fit(one_point_bags(*range(8), 100), [0] * 8 + [1])
    assert model.predict(one_point_bags(100, 3)).tolist() == [0, 0]
    assert model.predict_proba(one_point_bags(100, 3))[:, 1].tolist() == [1 / 3, 0]


def test_a_huge_offset_cancels_nothing():
    assert mc.BagKNN(1).fit(one_point_bags(1e9, 1e9 + 3), [0, 1]).predict([[[1e9 + 2]]]) == [1]


def test_a_duplicate_is_left_out_by_index():
    assert mc.BagKNN(1).fit(one_point_bags(0, 0, 5), [1, 0, 0]).predict(None).tolist() == [0, 1, 0]


@pytest.mark.parametrize("order", [1, -1])
def test_a_tie_is_negative_in_either_order(order):
    assert mc.BagKNN(1).fit(one_point_bags(-1, 1)[::order], [1, 0][::order]).predict([[[0]]]) == [0]


def test_queries_do_not_cite_each_other():
    model = mc.CitationKNN(2, 2).fit(one_point_bags(0, 1, 10, 11), [1, 1, 0, 0])
    assert model.predict(one_point_bags(3))[0] == model.predict(one_point_bags(3, 3.1))[0] == 1


@pytest.mark.parametrize(
    ("model", "X", "message"),
    [
        (mc.BagKNN(4), one_point_bags(0, 1, 2), "n_neighbors=4 is too many for 3"),
        (mc.BayesianKNN(3), one_point_bags(0, 1, 2), "Use at most 2"),
        (mc.BagKNN(3), one_point_bags(0, 1, 2), "With one bag left out"),
        (mc.CitationKNN(0, 0), one_point_bags(0, 1, 2), "both 0"),
        (mc.BagKNN(1.5), one_point_bags(0, 1, 2), "whole number"),
        (mc.BagKNN(1, "precomputed"), np.ones((3, 2)), "must be square"),
        (mc.BagKNN(1, "precomputed"), -np.eye(3), "row 0, column 0 is -1"),
        (mc.BagKNN(1, "precomputed"), one_point_bags(0, 1, 2), "2-D matrix of distances"),
    ],
)
def test_bad_settings_are_named(model, X, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, [0, 1, 1]).predict(None)
