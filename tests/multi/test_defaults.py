"""With no options, the methods hold up on rare classes, large bags and word counts."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import milcourse as mc
from milcourse.bags import pack_bags
from milcourse.multi.held_out import held_out_folds
from milcourse.multi.threshold import fair_threshold

WITH_A_THRESHOLD = [
    mc.PooledClassifier(),
    mc.SetKernelSVM(),
    mc.MISVM(),
    mc.AttentionMIL(n_steps=200, random_state=0),
    mc.MILES(),
    mc.MILD("bag"),
    mc.MILD("instance"),
]


def rare_class(seed, n_bags):
    """One bag in 16 is positive, and the classes overlap."""
    rng, y = np.random.RandomState(seed), (np.arange(n_bags) % 16 == 0) * 1
    return rng.normal(size=(n_bags, 2, 3)) + 0.8 * y[:, None, None], y


@pytest.mark.parametrize("model", [*WITH_A_THRESHOLD, mc.BagForest(random_state=0)], ids=repr)
def test_a_rare_class_is_found(model):
    model, (queries, truth) = clone(model), rare_class(1, 1600)
    found = make_pipeline(mc.BagScaler(), model).fit(*rare_class(0, 400)).predict(queries)
    assert balanced_accuracy_score(truth, found) > 0.65  # a class that is never found gives 0.5


@pytest.mark.parametrize("model", WITH_A_THRESHOLD, ids=repr)
def test_a_threshold_only_shifts_the_scores(model):
    bags, y = rare_class(0, 160)
    learnt, plain, given = (
        clone(model).set_params(threshold=value).fit(bags, y) for value in ("auto", 0, -0.5)
    )
    for other in learnt, given:
        shifted = plain.decision_function(bags) - other.threshold_
        assert_allclose(other.decision_function(bags), shifted, atol=1e-9)
    assert given.threshold_ == -0.5


@pytest.mark.parametrize(
    "options",
    [
        {"class_weight": {1: 2}},
        {"estimator__class_weight": {1: 2}},
        {"estimator": LogisticRegression()},
    ],
)
def test_the_users_costs_and_probabilities_are_not_undone(options):
    assert mc.PooledClassifier().fit(*rare_class(0, 400)).threshold_ < 0
    assert mc.PooledClassifier().set_params(**options).fit(*rare_class(0, 400)).threshold_ == 0


def test_zero_stays_unless_another_threshold_is_clearly_better():
    positive, scores = np.arange(20) >= 10, np.arange(20.0)
    assert fair_threshold(scores - 10.5, positive) == 0  # one bag would gain
    assert fair_threshold(scores - 16.5, positive) == -7
    assert fair_threshold(np.full(20, -1.0), positive) == 0


@pytest.mark.parametrize("n_positive", [3, 5, 15, 16, 44])
def test_every_fold_of_the_threshold_has_both_classes(n_positive):
    positive = np.arange(60) < n_positive
    tests = [
        test for _, test in held_out_folds(pack_bags(np.arange(60).reshape(-1, 1, 1)), positive)
    ]
    assert sorted(np.concatenate(tests)) == list(range(60))
    assert all(set(positive[test]) == {False, True} for test in tests)


def few_witnesses(seed):
    """Three rows in 150 are witnesses, and each bag has an offset that says nothing."""
    rng, y = np.random.RandomState(seed), np.arange(60) % 2
    bags = rng.normal(size=(60, 150, 24)) + rng.normal(0, 0.3, (60, 1, 24))
    bags[y == 1, :3] = rng.normal(1.4 * (-1) ** np.arange(24), 0.5, (30, 3, 24))
    return bags, y


@pytest.mark.parametrize(
    ("model", "finds_them"),
    [
        (mc.MISVM(), True),
        (mc.MISVM(init="mean", threshold=0), False),
        *[(mc.AttentionMIL(n_steps=300, random_state=seed), True) for seed in range(3)],
    ],
    ids=repr,
)
def test_a_few_witnesses_in_large_bags(model, finds_them):
    model, (bags, y) = clone(model).fit(*few_witnesses(0)), few_witnesses(1)
    is_witness = y[:, None] * (np.arange(150) < 3)
    auc = roc_auc_score(is_witness.ravel(), np.concatenate(model.instance_scores(bags)))
    assert (auc > 0.95 and model.score(bags, y) > 0.9) == finds_them


RNG = np.random.RandomState(0)
WORDS = RNG.poisson(2 / np.arange(1, 201), (300, 200))
FADING = RNG.normal(size=(300, 100)) / np.arange(1, 101)
ONE_UNIT = {
    "word counts": WORDS,
    "rarely active units": np.maximum(FADING - 0.5 / np.arange(1, 101), 0),
    "vectors of length 1": FADING / np.linalg.norm(FADING, axis=1, keepdims=True),
}
OWN_UNITS = {
    "measurements": FADING,
    "categories and an income": np.c_[np.eye(40)[RNG.randint(40, size=300)], 1e4 * WORDS[:, 5]],
    "measurements and a year": np.c_[FADING, np.full(300, 2024)],
    "Musk": np.vstack(mc.datasets.load_musk1().bags),
}


@pytest.mark.parametrize("name", ONE_UNIT)
def test_features_of_one_unit_keep_their_proportions(name):
    ranges = np.ptp(ONE_UNIT[name], axis=0)
    scaled = np.ptp(mc.BagScaler().fit_transform([ONE_UNIT[name]])[0], axis=0)
    factors = scaled[ranges > 0] / ranges[ranges > 0]
    assert np.mean(np.isclose(factors, factors.max())) >= 0.97


def test_a_column_of_lengths_does_not_drown_the_words():
    scaled = mc.BagScaler().fit_transform([np.c_[WORDS, 1000 * WORDS.sum(axis=1)]])[0]
    assert scaled[:, 0].max() == pytest.approx(1) == scaled[:, -1].max()


@pytest.mark.parametrize("name", OWN_UNITS)
def test_other_features_are_scaled_one_by_one(name):
    found = mc.BagScaler().fit_transform([OWN_UNITS[name]])[0]
    assert_array_equal(found, MinMaxScaler().fit_transform(OWN_UNITS[name]))
