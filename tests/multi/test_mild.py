import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVC

import milcourse as mc
from milcourse.bags import pack_bags
from tests import naive
from tests.awkward import gridded_problem
from tests.marks import no_warnings


@pytest.mark.parametrize("level", ["instance", "bag"])
def test_the_shared_instance_is_the_prototype_even_at_threshold_zero(level):
    bags, y = [[[0], [5]], [[9], [5]], [[0]], [[9]], [[0], [9]]], [1, 1, 0, 0, 0]
    model = mc.MILD(level).fit(bags, y)
    chosen = model.prototype_candidates_
    assert (model.prototype_bags_.tolist(), model.prototype_rows_.tolist()) == ([0, 1], [1, 1])
    assert model.precisions_[chosen].tolist() == [1, 1]
    assert model.thresholds_[chosen].tolist() == model.sigmas_[chosen].tolist() == [0, 0]
    assert model.predict(bags).tolist() == y


@pytest.mark.parametrize("seed", range(5))
def test_its_working_follows_the_definitions(seed):
    rng = np.random.RandomState(seed)
    (bags, y), (queries, _) = gridded_problem(rng, 12), gridded_problem(rng, 4)
    model = mc.MILD().fit(bags, y)
    places = [(at, row) for at in np.flatnonzero(y) for row in range(len(bags[at]))]
    swept = {
        (at, row): naive.best_threshold([naive.to_bag(bags[at][row], bag) for bag in bags], y)
        for at, row in places
    }
    assert list(zip(model.candidate_bags_, model.candidate_rows_, strict=True)) == places
    assert_array_equal(np.transpose([model.precisions_, model.thresholds_]), list(swept.values()))
    assert_allclose(mc.threshold_from_sigma(model.sigmas_), model.thresholds_)
    prototypes = [
        bags[at][max(range(len(bags[at])), key=lambda row: swept[at, row][0])]
        for at in np.flatnonzero(y)
    ]
    assert_array_equal(model.prototypes_, prototypes)
    assert_array_equal(
        model.bag_features(queries), [[naive.to_bag(t, q) for t in prototypes] for q in queries]
    )
    for query, features in zip(queries, model.instance_features(queries), strict=True):
        assert_array_equal(features, [[naive.to_bag(t, bag) for bag in bags] for t in query])


def test_the_instance_level_is_an_svm_on_prototypes_and_negative_instances():
    rng = np.random.RandomState(0)
    (bags, y), (queries, _) = gridded_problem(rng, 15), gridded_problem(rng, 6)
    model = mc.MILD("instance").fit(bags, y)
    order = pack_bags(bags).order_by_content(y)  # where the solver stops depends on it
    prototypes = dict(zip(model.prototype_bags_, model.prototypes_, strict=True))
    positives, negatives = order[y[order] == 1], order[y[order] == 0]
    examples = np.vstack([*map(prototypes.get, positives), *(bags[at] for at in negatives)])
    svm = SVC(C=100).fit(
        mc.instance_bag_distances(examples, bags), np.arange(len(examples)) < y.sum()
    )
    expected = [svm.decision_function(mc.instance_bag_distances(q, bags)).max() for q in queries]
    assert_allclose(model.decision_function(queries), expected)


def test_prototypes_of_toy_bags_are_true_positives():
    found = []
    for seed in range(30):
        data = mc.datasets.make_toy_bags(40, 10, radius=0.05, random_state=seed)
        model = mc.MILD("bag").fit(data.bags, data.y)
        found += np.array(data.instance_labels)[
            model.prototype_bags_, model.prototype_rows_
        ].tolist()
    assert np.mean(found) >= 0.95


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (mc.MILD("both"), "level must be"),
        (mc.MILD("bag", LinearRegression()), "a scikit-learn classifier"),
    ],
)
def test_bad_settings_are_named(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit([[[0]], [[1]]], [0, 1])


def test_a_bag_is_as_likely_as_its_likeliest_instance_and_even_at_the_threshold():
    bags, _ = gridded_problem(np.random.RandomState(0), 6)
    likeliest = [mc.instance_probability([1, 0], bag, 1.7).max() for bag in bags]
    assert_array_equal(mc.bag_probability([1, 0], bags, 1.7), likeliest)
    assert mc.bag_probability([0], [[[2]]], mc.sigma_from_threshold(2)) == pytest.approx(0.5)


@no_warnings
@pytest.mark.parametrize("sigma", [0, 1e-300])
def test_a_bump_of_no_width_holds_only_its_center(sigma):
    assert mc.instance_probability([1], [[1], [2]], sigma).tolist() == [1, 0]


@pytest.mark.parametrize("sigma", [-1, np.nan, "wide", [1, 2]])
def test_a_bad_width_is_named(sigma):
    with pytest.raises(ValueError, match="sigma must be"):
        mc.instance_probability([1], [[1]], sigma)


@pytest.mark.parametrize("level", ["bag", "instance"])
def test_only_the_best_prototypes_are_trusted(level):
    data = mc.datasets.make_toy_bags(radius=0.2, random_state=0)
    every, best = (mc.MILD(level, n_prototypes=n).fit(data.bags, data.y) for n in (None, 3))
    precisions = [sorted(m.precisions_[m.prototype_candidates_]) for m in (every, best)]
    assert precisions[1] == precisions[0][-3:] != precisions[0][:3]
    places = zip(best.prototype_bags_, best.prototype_rows_, strict=True)
    assert_array_equal(best.prototypes_, [data.bags[bag][row] for bag, row in places])
    assert best.bag_features(data.bags).shape == (len(data.bags), 3)
    with pytest.raises(ValueError, match="n_prototypes must be a whole number"):
        mc.MILD(level, n_prototypes=0).fit(data.bags, data.y)
