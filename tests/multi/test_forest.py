"""The forest on bags, beside its plain twin."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import roc_auc_score

import milcourse as mc
from tests.multi import naive_forest


def gridded_bags(rng, n_bags):
    """Few values and a constant feature, so that ties and equal bags are common."""
    return [rng.randint(3, size=(rng.randint(1, 7), 4)) * [1.0, 0, 0.1, 5] for _ in range(n_bags)]


@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_its_twin(seed):
    rng = np.random.RandomState(seed)
    bags, queries = gridded_bags(rng, 20), gridded_bags(rng, 10)
    bags[1], y = bags[0], (np.arange(20) % 3 == 0) * 1
    model = mc.BagForest(3, n_questions=4, random_state=seed).fit(bags, y)
    seeds = np.random.RandomState(seed).randint(2**31 - 1, size=3)
    roots = [naive_forest.grow(bags, y, 2, 4, own) for own in seeds]
    for bag in [*queries, bags[0]]:
        shares, credits = zip(*(naive_forest.descend(root, bag) for root in roots), strict=True)
        weighted = np.array([1 - np.mean(shares), np.mean(shares)]) / np.bincount(y)
        assert_allclose(model.predict_proba([bag])[0], weighted / weighted.sum(), atol=1e-9)
        assert_allclose(model.instance_scores([bag])[0], np.mean(credits, axis=0), atol=1e-12)


def test_neither_threads_nor_scaling_change_it():
    musk = mc.datasets.load_musk2()

    def found(bags, n_jobs):
        model = mc.BagForest(20, n_jobs=n_jobs, random_state=0).fit(bags[::2], musk.y[::2])
        return np.concatenate([model.predict_proba(bags)[:, 1], *model.instance_scores(bags)])

    expected = found(musk.bags, 1)
    assert_array_equal(found(musk.bags, 3), expected)
    assert_array_equal(found(mc.BagScaler().fit_transform(musk.bags), 1), expected)


def test_it_finds_one_witness_in_a_thousand():
    rng = np.random.RandomState(0)
    bags, y = rng.normal(size=(60, 1000, 9)), np.arange(60) % 2
    bags[y == 1, 7, 0] += 6
    model = mc.BagForest(random_state=0).fit(bags[:40], y[:40])
    assert roc_auc_score(y[40:], model.predict_proba(bags[40:])[:, 1]) > 0.95
    assert np.mean(model.witnesses(bags[41::2]) == 7) >= 0.9


def test_it_counts():
    """Every bag has both values, so only their shares differ."""
    counts = np.arange(1, 20)
    bags = [np.repeat([[0.0], [1.0]], [n, 20 - n], axis=0) for n in counts]
    model = mc.BagForest(random_state=0).fit(bags, counts > 12)
    assert model.predict([[[0]] * 3 + [[1]], [[0], [1]]]).tolist() == [True, False]


@pytest.mark.parametrize("name", ["n_estimators", "max_features", "n_questions", "n_jobs"])
def test_a_bad_setting_is_named(name):
    with pytest.raises(ValueError, match=name):
        mc.BagForest(**{name: 0}).fit([[[0]], [[1]]], [0, 1])
