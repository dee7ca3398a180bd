"""Distances that are shared, or never measured, change no result."""

import tracemalloc

import numpy as np
import pytest
from joblib import parallel_config
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import GridSearchCV

import milcourse as mc
from milcourse import distances, sharing
from milcourse.experiments import compare
from milcourse.kernels import pairwise
from milcourse.multi import neighbors, rbf
from tests.awkward import gridded_problem, random_bags

RNG = np.random.RandomState(0)
BAGS, Y = random_bags(RNG, "low rank", RNG.randint(1, 9, 30), 5), np.arange(30) % 2
METHODS = {
    "k": mc.BagKNN(),
    "bayes": mc.BayesianKNN(distance="average"),
    "citation": mc.CitationKNN(),
    "bag": mc.MILD("bag"),
    "instance": mc.MILD(),
    "miles": mc.MILES(),
}


@pytest.fixture
def measured(monkeypatch):
    """Collects the number of pairs of instances in each call of the kernels."""
    calls, matrix = [], pairwise.bag_matrix

    def counted(bags, others, *rest, **options):
        calls.append(len(bags[0]) * len((others or bags)[0]))
        return matrix(bags, others, *rest, **options)

    for module in pairwise, distances:
        monkeypatch.setattr(module, "bag_matrix", counted)
    monkeypatch.setattr(sharing, "_LEAST_WORK", 0)
    return calls


@pytest.mark.parametrize("limit", ["4", "0.0001"], ids=["roomy", "forgetful"])
def test_any_subsets_in_any_order_get_their_own_distances(limit, monkeypatch):
    rng, bags = np.random.RandomState(1), [*BAGS, BAGS[0], BAGS[1] + 1e-12]
    picks = [[[bags[at] for at in rng.randint(32, size=9)] for _ in "ab"] for _ in range(20)]

    def answers():
        for a, b in picks:
            yield mc.bag_distances(a)
            yield mc.instance_bag_distances(a[0], b)
            yield from (mc.bag_distances(a, b, kind="ranked", rank=rank) for rank in (1, 2))

    expected = list(answers())
    monkeypatch.setattr(sharing, "_LEAST_WORK", 0)
    monkeypatch.setenv("MILCOURSE_MAX_GB", limit)
    with mc.shared_distances():
        for found, own in zip(answers(), expected, strict=True):
            assert_array_equal(found, own)
            found[:] = -1  # the caller's to change
        assert sharing._store.get()._bytes <= float(limit) * 1e8


@pytest.mark.parametrize("scaler", [None, "passthrough"])
@pytest.mark.parametrize("n_jobs", [None, 2])
def test_a_comparison_is_the_same_with_sharing(scaler, n_jobs, monkeypatch):
    options = {"scaler": scaler, "n_splits": 3, "n_repeats": 2, "scoring": "roc_auc"}
    expected = compare(BAGS, Y, METHODS, progress=False, **options)
    monkeypatch.setattr(sharing, "_LEAST_WORK", 0)
    with parallel_config("threading"):
        found = compare(BAGS, Y, METHODS, progress=False, n_jobs=n_jobs, **options)
    assert_array_equal(found.scores, expected.scores)


def test_unscaled_folds_measure_each_pair_at_most_once(measured):
    methods = {name: METHODS[name] for name in ("k", "citation")}
    compare(BAGS, Y, methods, scaler="passthrough", n_splits=5, n_repeats=3, progress=False)
    assert 0 < sum(measured) <= sum(map(len, BAGS)) ** 2


@pytest.mark.parametrize("level", ["bag", "instance"])
def test_a_search_over_c_measures_as_much_as_one_value(level, measured):
    totals = []
    for values in [1], [1, 10, 100, 1000]:
        grid = {"estimator__C": values}
        measured.clear()
        with mc.shared_distances():
            GridSearchCV(mc.MILD(level), grid, cv=3).fit(BAGS, Y)
        compare(BAGS, Y, {"m": mc.MILD(level)}, grids={"m": grid}, cv=2, progress=False)
        totals.append(sum(measured))
    assert totals[0] == totals[1] > 0


@pytest.mark.parametrize("values", ["low rank", "exactly low rank", "ordinary", "all equal"])
@pytest.mark.parametrize("model", [mc.BagKNN(), mc.BayesianKNN(), mc.CitationKNN(2, 4)], ids=repr)
def test_votes_from_the_nearest_few_equal_votes_from_the_matrix(model, values, monkeypatch):
    rng = np.random.RandomState(0)
    bags = random_bags(rng, values, rng.randint(1, 60, 60), 24)
    matrix, y = mc.bag_distances(bags), rng.permutation(40) % 2
    plain = type(model)(**model.get_params() | {"distance": "precomputed"}).fit(matrix[:40, :40], y)
    for module in pairwise, distances:
        monkeypatch.setattr(module, "LEAST_WORK_FOR_BOUNDS", 0)
    model.fit(bags[:40], y)
    for name in "predict_proba", "neighbors", "counts", "references", "citers":
        for ours, theirs in ((bags[40:], matrix[40:, :40]), (None, None)) * hasattr(model, name):
            found, expected = getattr(model, name)(ours), getattr(plain, name)(theirs)
            assert [row.tolist() for row in found] == [row.tolist() for row in expected]


def test_far_bags_are_not_measured(monkeypatch):
    monkeypatch.setattr(distances, "LEAST_WORK_FOR_BOUNDS", 0)
    bags = mc.bags.pack_bags(random_bags(np.random.RandomState(0), "low rank", [40] * 40, 24))
    found = distances.minimal_distances_to_nearest(bags, bags, 2, 0, None)
    apart = mc.bags.pack_bags([bag + at for at, bag in enumerate(bags.split(bags.instances))])
    assert (found >= mc.bag_distances(bags)).all()
    assert np.isinf(distances.minimal_distances_to_nearest(apart, apart, 2, 0, None)).mean() > 0.5


@pytest.mark.parametrize("model", [mc.BagKNN(), mc.BayesianKNN(), mc.CitationKNN()], ids=repr)
def test_votes_do_not_depend_on_the_blocks(model, monkeypatch):
    bags, y = gridded_problem(np.random.RandomState(0), 30)
    expected = model.fit(bags, y).predict_proba(None), model.predict_proba(bags)
    monkeypatch.setattr(neighbors, "_BLOCK", 100)
    assert_array_equal(
        (model.fit(bags, y).predict_proba(None), model.predict_proba(bags)), expected
    )


@pytest.mark.parametrize("model", [mc.BagKNN(), mc.BayesianKNN(), mc.CitationKNN()], ids=repr)
def test_votes_need_less_than_two_matrices_even_if_every_distance_ties(model):
    bags, y = np.zeros((2000, 1, 1)), np.arange(2000) % 2
    model.set_params(n_jobs=1).fit(bags[:9], y[:9])
    tracemalloc.start()
    model.fit(bags, y).predict(None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * 8 * 2000**2


def test_mild_refuses_before_it_measures(measured, monkeypatch):
    monkeypatch.setenv("MILCOURSE_MAX_GB", "0.00001")
    with pytest.raises(ValueError, match="over the limit"):
        mc.MILD().fit(BAGS, np.arange(30) < 2)
    assert not measured


@pytest.mark.parametrize("offset", [0, 1e7])
def test_the_svms_product_leaves_signs_and_winners_to_the_svm(offset, monkeypatch):
    bags = [np.vstack([bag, bag]) + offset for bag in BAGS]  # so that the best rows tie
    model = mc.MILD().fit(bags, Y)
    plain = [model.estimator_.decision_function(rows) for rows in model.instance_features(bags)]
    monkeypatch.setattr(rbf, "_LEAST_WORK", 0)
    rough, error = rbf.rough_decisions(
        model.estimator_, np.vstack(model.instance_features(bags)), model._scale_gamma
    )
    assert 0 < np.abs(rough - np.concatenate(plain)).max() < error < 1e-6
    assert_array_equal(model.decision_function(bags), [own.max() for own in plain])
    assert_array_equal(model.witnesses(bags), [own.argmax() for own in plain])
    assert_allclose(np.concatenate(model.instance_scores(bags)), np.concatenate(plain), atol=1e-9)
