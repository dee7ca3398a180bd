"""The manual's table of sizes, and what changes when there are many bags."""

import re
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import roc_auc_score

import milcourse as mc
from milcourse.experiments import compare
from milcourse.multi import misvm, pooling, size
from milcourse.multi.landmark_svm import LandmarkSVM


def tiny_bags(n_bags, seed=0, size=4, width=3):
    bags, y = np.random.RandomState(seed).normal(size=(n_bags, size, width)), np.arange(n_bags) % 2
    bags[y == 1, 0] += 3
    return bags, y


def test_the_manuals_table_has_the_limits_that_compare_uses():
    manual = (Path(__file__).parents[2] / "docs" / "reference.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (`.*`) \|.*\| ([\d,]+) bags(?:, ([\d,]+) instances)?", manual)
    stated = {
        name.replace('"', ""): (int(bags.replace(",", "")), float(most.replace(",", "") or "inf"))
        for names, bags, most in rows
        for name in re.findall("`(.*?)`", names)
    }
    assert stated == size.SUITED_SIZES


def test_compare_leaves_out_a_default_that_does_not_suit_and_says_so(monkeypatch):
    for name, (most_bags, most_instances) in size.SUITED_SIZES.items():
        limits = (most_bags, 100) if name == "MILES" else (29, most_instances)
        monkeypatch.setitem(size.SUITED_SIZES, name, limits)
    options = {"cv": 2, "progress": False}
    result = compare(*tiny_bags(30), grids={"k-NN on bags": {"n_neighbors": [1]}}, **options)
    assert list(result.scores)[1:] == ["k-NN on bags", "Mean pooling", "Forest", "Ensemble"]
    assert "too slow on so much data: Bayesian-KNN; Citation-KNN; MILD, bag" in repr(result)
    assert "MILES" in result.left_out
    assert not compare(*tiny_bags(30), {"mine": mc.MILES()}, **options).left_out


def test_with_every_row_as_a_landmark_the_quick_svm_is_kernel_ridge_regression():
    X = np.random.RandomState(0).normal(size=(40, 6))
    y = 1 * (X[:, 0] * X[:, 1] > 0)
    svm = LandmarkSVM().fit(X, y)
    ridge = KernelRidge(1 / svm.C, kernel="rbf", gamma=svm.gamma_).fit(
        X, 2 * y - 1 - svm.intercept_
    )
    assert_allclose(svm.decision_function(X), ridge.predict(X) + svm.intercept_, atol=1e-7)
    assert np.mean(svm.decision_function(X) - (2 * y - 1)) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("kind", [mc.PooledClassifier, mc.MISVM])
def test_with_many_bags_a_model_still_learns_and_the_order_does_not_matter(kind, monkeypatch):
    monkeypatch.setattr(pooling, "_MANY_BAGS", 150)
    monkeypatch.setattr(misvm, "_MOST_BAGS_PER_CLASS", 30)
    (bags, y), (new, truth) = tiny_bags(200), tiny_bags(200, seed=1)
    model, backwards = kind().fit(bags, y), kind().fit(bags[::-1], y[::-1])
    assert_allclose(model.decision_function(new), backwards.decision_function(new))
    assert roc_auc_score(truth, model.decision_function(new)) > 0.85
    if kind is mc.MISVM:
        labels = np.array(model.instance_labels_)
        assert labels.sum(axis=1).tolist() == y.tolist()
        assert labels[y == 1, 0].mean() > 0.9
    else:
        assert isinstance(model.estimator_, LandmarkSVM)


@pytest.mark.parametrize("how", ["mean", "max", "minmax"])
def test_poolings_quick_instance_scores_are_the_falls_in_the_bags_score(how):
    bags, y = tiny_bags(300, width=9)
    bags = [bag.round()[: 1 + at % 4] for at, bag in enumerate(bags)]
    bags[3][1:3] = bags[3][0]
    model = mc.PooledClassifier(how, threshold=0).fit(bags, y)
    for bag, scores in list(zip(bags, model.instance_scores(bags), strict=True))[:24]:
        rest = [np.delete(bag, row, axis=0) for row in range(len(bag))]
        without = model.decision_function(rest) if len(bag) > 1 else 0
        assert_allclose(scores, model.decision_function([bag]) - without, atol=1e-10)


@pytest.mark.parametrize("shape", [(40_000, 8, 1), (8, 40_000, 1)], ids=["many", "large"])
@pytest.mark.parametrize(
    "model", [mc.AttentionMIL(n_steps=20, threshold=0), mc.PooledClassifier(threshold=0)], ids=repr
)
def test_narrow_data_stays_within_the_memory_limit(model, shape, monkeypatch):
    monkeypatch.setenv("MILCOURSE_MAX_GB", "0.15")
    bags, y = tiny_bags(shape[0], size=shape[1], width=shape[2])
    model.fit(bags[:8, :8], y[:8])  # so that compiling is not counted
    tracemalloc.start()
    try:
        model.fit(bags, y).instance_scores(bags)
        assert tracemalloc.get_traced_memory()[1] < 0.15e9
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("model", "shape"),
    [
        (mc.AttentionMIL(n_steps=5, threshold=0), (2, 200_000, 2)),
        (mc.PooledClassifier(threshold=0), (20_000, 20, 30)),
        (mc.CitationKNN(), (100, 5, 3000)),
        (mc.MISVM(threshold=0), (100, 5, 3000)),
        (mc.SetKernelSVM(threshold=0), (100, 5, 3000)),
    ],
    ids=repr,
)
def test_a_limit_below_the_real_peak_refuses_to_score_many_bags(model, shape, monkeypatch):
    bags, y = tiny_bags(shape[0], size=shape[1], width=shape[2])
    model.fit(bags[:8, :8], y[:8]).instance_scores(bags[:8, :200])  # compiling is not counted
    tracemalloc.start()
    try:
        model.instance_scores(list(bags))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    monkeypatch.setenv("MILCOURSE_MAX_GB", str(peak / 1e9))
    with pytest.raises(ValueError, match="over the limit"):
        model.instance_scores(list(bags))


def test_the_ensemble_names_a_label_with_too_few_bags_as_it_was_given():
    with pytest.raises(ValueError, match=r"Too few bags have the labels \[1\]"):
        mc.BagEnsemble().fit(*tiny_bags(4))
