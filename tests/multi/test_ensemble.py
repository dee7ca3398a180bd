"""`BagEnsemble` on two classes, many classes and several labels."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.multiclass import OneVsRestClassifier

import milcourse as mc
from milcourse.bags import in_group
from tests.marks import no_warnings

pytestmark = no_warnings


def planted(has, seed, distance=5):
    """Row k of a bag stands out in feature k, if the bag has label k."""
    bags = np.random.RandomState(seed).normal(size=(len(has), 4, 3))
    for label, column in enumerate(np.transpose(has)):
        bags[:, label, label] += distance * column
    return list(bags)


def fitted(bags, y, **options):
    return mc.BagEnsemble(random_state=0, **options).fit(bags, y)


HAS = np.random.RandomState(0).rand(90, 3) < 0.4
CLASS = np.arange(90) % 3


def test_several_labels_have_a_witness_each():
    new = planted(HAS, 1)
    for model in mc.BagEnsemble(random_state=0), OneVsRestClassifier(mc.BagForest(random_state=0)):
        model.fit(planted(HAS, 0), HAS)
        assert np.mean(model.predict(new) == HAS) > 0.9
        assert np.shape(mc.instance_scores(model, new)) == (90, 4, 3)
        assert np.mean((mc.witnesses(model, new) == [0, 1, 2])[HAS]) > 0.95


def test_labels_that_cannot_be_learnt_do_not_stop_the_others():
    y, bags = np.c_[HAS[:, 0], np.arange(90) < 2, np.zeros(90), np.ones(90)], planted(HAS, 0)
    with pytest.warns(UserWarning, match=r"the labels \[1, 2, 3\]"):
        model = fitted(bags, y)
    assert_allclose(model.predict_proba(bags)[:, 1:], [[2 / 90, 0, 1]] * 90)
    assert_array_equal(model.predict(bags)[:, 1:], [[0, 0, 1]] * 90)
    assert np.mean(model.predict(bags)[:, 0] == y[:, 0]) > 0.9
    assert not np.vstack(model.instance_scores(bags)).argmax(axis=1).any()


def test_many_classes_come_back_by_name():
    names, has = np.array(["wren", "owl", "jay"])[CLASS], np.eye(3)[CLASS]
    model, new = fitted(planted(has, 0), names), planted(has, 1)
    assert model.score(new, names) > 0.95
    assert_allclose(model.predict_proba(new).sum(axis=1), 1)
    assert np.mean(model.witnesses(new) == CLASS) > 0.95
    assert list(model.weights_.index) == ["jay", "owl", "wren"]
    assert_allclose(model.weights_.sum(axis=1), 1)


def test_the_positive_class_may_be_the_first():
    names, new = np.where(HAS[:, 0], "ill", "well"), planted(HAS[:, :1], 1)
    model = fitted(planted(HAS[:, :1], 0), names, pos_label="ill")
    assert roc_auc_score(HAS[:, 0], model.predict_proba(new)[:, 0]) > 0.98
    assert np.mean(model.witnesses(new)[HAS[:, 0]] == 0) > 0.95


def test_a_rare_class_has_true_probabilities_and_either_aim():
    known, y = (np.arange(n_bags) % 12 == 0 for n_bags in (600, 4800))
    old, new = planted(known[:, None], 0, distance=3), planted(y[:, None], 1, distance=3)
    fair, plain = fitted(old, known), fitted(old, known, threshold=0.5)
    assert fair.predict_proba(new)[:, 1].mean() == pytest.approx(y.mean(), abs=0.02)
    assert plain.score(new, y) > fair.score(new, y)
    balanced = [balanced_accuracy_score(y, model.predict(new)) for model in (fair, plain)]
    assert balanced[0] > balanced[1]


def test_patients_who_look_alike_do_not_make_it_sure():
    rng = np.random.RandomState(0)
    bags = np.repeat(rng.normal(size=(2, 30, 1, 8)), 4, axis=1) + rng.normal(
        0, 0.05, (2, 120, 3, 8)
    )
    patients, y = np.arange(120) // 4, np.arange(120) // 4 % 2

    def sureness(old):
        return np.abs(fitted(old, y).predict_proba(bags[1])[:, 1] - 0.5).mean()

    assert sureness(list(map(in_group, bags[0], patients))) < 0.15 < sureness(bags[0])


def test_threads_order_units_and_batches_change_nothing():
    old, new, y = planted(HAS, 0, 2), planted(HAS, 1, 2), HAS[:, 0]
    model = fitted(old, y, n_jobs=1)
    expected = model.predict_proba(new)
    assert_array_equal(fitted(old, y, n_jobs=2).predict_proba(new), expected)
    assert_allclose(fitted(old[::-1], y[::-1]).predict_proba(new), expected, atol=1e-7)
    assert_allclose(model.predict_proba(new[5:6]), expected[5:6])
    units = [1, 1024, 1 / 1024]
    assert_allclose(
        fitted(np.multiply(old, units), y).predict_proba(np.multiply(new, units)), expected
    )


def test_bags_with_nothing_in_them_get_about_the_share():
    bags = [np.zeros((size, 2)) for size in range(1, 13)]
    assert_allclose(fitted(bags, np.arange(12) < 4).predict_proba(bags)[:, 1], 1 / 3, atol=0.05)


@pytest.mark.parametrize(
    ("y", "options", "words"),
    [
        (np.r_[CLASS[2:], 7, 7], {}, r"Too few bags have the labels \[7\]"),
        (np.zeros((90, 2)), {}, "Too few bags"),
        (np.c_[HAS, np.full(90, np.nan)], {}, "nan at row 0, column 3"),
        (HAS[:80], {}, "80 rows, but there are 90 bags"),
        (CLASS, {"pos_label": 1}, "only for two classes"),
        (CLASS, {"threshold": 0}, "between 0 and 1"),
        (np.arange(90) / 7, {}, "cannot predict a quantity"),
    ],
)
def test_bad_input_is_named(y, options, words):
    with pytest.raises(ValueError, match=words):
        fitted(planted(HAS, 0), y, **options)
