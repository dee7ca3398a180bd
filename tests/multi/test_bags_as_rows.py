"""`BagPooler` and `BagEmbedding`, against plain loops."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

import milcourse as mc
from milcourse.bags import named
from milcourse.multi.members import ridge

RNG = np.random.RandomState(0)
BAGS = [RNG.normal(size=(size, 3)) for size in [1, 2500, *RNG.randint(1, 9, 30)]]
POOLS = {"mean": np.mean, "min": np.min, "max": np.max, "std": np.std, "sum": np.sum}


@pytest.mark.parametrize("width", [1, 200])  # the wider bags are pooled in another way
def test_the_poolers_statistics_are_numpys(width):
    bags = [np.tile(bag, width) + 1e6 for bag in BAGS]
    expected = [[*np.hstack([f(bag, axis=0) for f in POOLS.values()]), len(bag)] for bag in bags]
    assert_allclose(mc.BagPooler([*POOLS, "size"]).fit_transform(bags), expected, atol=1e-8)


def test_the_columns_have_names():
    bags = [named(bag, ["a", "b", "c"]) for bag in BAGS]
    table = mc.BagPooler(["max", "size"]).set_output(transform="pandas").fit_transform(bags)
    assert list(table) == ["a max", "b max", "c max", "size"]
    table = mc.BagEmbedding(2).set_output(transform="pandas").fit_transform(bags)
    assert list(table)[1:3] == ["landmark 1 max", "landmark 0 root_mean"]


@pytest.mark.parametrize("kind", [mc.BagPooler, mc.BagEmbedding])
@pytest.mark.parametrize(("given", "words"), [([], "is empty"), (["mode"], "not 'mode'")])
def test_unknown_statistics_are_refused(kind, given, words):
    with pytest.raises(ValueError, match=words):
        kind(statistics=given).fit(BAGS)


@pytest.mark.parametrize("offset", [0, 1e6])
def test_the_embedding_is_its_definition_also_for_a_bag_that_spans_blocks(offset):
    bags = [bag + offset for bag in BAGS]
    model = mc.BagEmbedding(statistics=["max", "mean", "root_mean", "sum"], random_state=0).fit(
        bags
    )
    squares = [cdist(bag, model.landmarks_, "sqeuclidean") for bag in bags]
    similar = [np.exp(-own / model.squared_widths_) for own in squares]
    expected = [np.r_[s.max(0), s.mean(0), np.sqrt(s.mean(0)), s.sum(0)] for s in similar]
    assert_allclose(model.transform(bags), expected, atol=1e-9)
    assert np.mean(np.vstack(squares) < model.squared_widths_) == pytest.approx(0.1, abs=0.01)
    assert len(np.unique(model.landmarks_, axis=0)) == 1000
    assert_array_equal(model.landmarks_, model.fit(bags[::-1]).landmarks_)


def test_copies_do_not_make_a_width_of_zero():
    bags = [np.r_[np.zeros((9, 1)), [[value]]] for value in range(1, 21)]
    assert mc.BagEmbedding().fit(bags).squared_widths_.min() >= 1
    assert_array_equal(mc.BagEmbedding().fit_transform([[[5]], [[5]]]), np.ones((2, 4)))


def test_a_regressor_counts_instances():
    bags = list(RNG.rand(200, 8, 1))
    counts = np.array([(bag > 0.6).sum() for bag in bags])
    model = make_pipeline(mc.BagEmbedding(50, statistics="sum", random_state=0), Ridge())
    assert model.fit(bags[:150], counts[:150]).score(bags[150:], counts[150:]) > 0.8


@pytest.mark.parametrize("width", [5, 50])
def test_the_ensembles_ridge_is_scikit_learns(width):
    rows, positive = RNG.normal(3, size=(20, width)), np.arange(20) < 6
    weights, intercepts = ridge(rows, positive, np.array([0.1, 2]))
    theirs = Ridge(2 * width).fit(rows, positive)
    assert_allclose([*weights[:, 1], intercepts[1]], [*theirs.coef_, theirs.intercept_])
