"""Comparisons with groups, with folds of one's own, with several scores and several classes."""

import pickle
from itertools import chain

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    LeaveOneGroupOut,
    StratifiedShuffleSplit,
    train_test_split,
)
from sklearn.multiclass import OneVsRestClassifier

import milcourse as mc
from milcourse.experiments import compare
from milcourse.experiments.folds import GroupFolds
from milcourse.multi import threshold
from tests.experiments.spy import Spy

QUIET = {"progress": False}
SHORT = {"n_splits": 4, "n_repeats": 2, **QUIET}
TOY = mc.datasets.make_toy_bags(40, 3, random_state=0)


def patients(n_each, seed=0):
    """Each patient has a look of their own, and a label that has nothing to do with it."""
    rng = np.random.RandomState(seed)
    looks, groups = rng.normal(size=(40, 1, 5)), np.repeat(np.arange(40), n_each)
    return looks[groups] + rng.normal(0, 0.01, (len(groups), 2, 5)), groups % 2, groups


def test_a_useless_method_looks_perfect_until_the_groups_are_given():
    (bags, y, groups), methods = patients(5), {"m": mc.BagKNN(1)}
    assert compare(bags, y, methods, **SHORT)["m"].mean == 1
    grouped = compare(bags, y, methods, groups=[f"p{g}" for g in groups], **SHORT)
    assert abs(grouped["m"].mean - 0.5) < 2 * grouped["m"].standard_error
    assert "2 × 4 folds of 40 groups" in repr(grouped)


def test_more_bags_of_the_same_patients_do_not_shrink_the_error():
    errors = [
        compare(bags, y, {"m": mc.BagKNN(1)}, groups=groups, scaler="passthrough", **SHORT)["m"][1]
        for bags, y, groups in (patients(1), patients(10))
    ]
    assert errors[1] == pytest.approx(errors[0], rel=0.15)


def test_no_fit_sees_part_of_a_group_not_even_in_a_search():
    Spy.fits.clear()
    numbers, grids = np.arange(60), {"a": {"name": ["x", "y"]}}
    options = {"groups": numbers // 3, "grids": grids, "inner_splits": 3, "scaler": "passthrough"}
    compare(numbers.reshape(-1, 1, 1), numbers % 2, {"a": Spy()}, **options, **SHORT)
    assert len(Spy.fits) == 8 * 7
    assert all(set(np.unique(bags // 3, return_counts=True)[1]) == {3} for _, bags, _ in Spy.fits)


@pytest.mark.parametrize("seed", range(20))
def test_every_fold_has_both_classes_and_repeats_differ(seed):
    rng = np.random.RandomState(seed)
    groups = np.repeat(np.arange(12), rng.permutation(12) + 2)
    kinds = rng.permutation([0] * 8 + [1] * 2 + [2] * 2)[groups]  # negative, positive, mixed
    y = np.where(kinds == 2, np.arange(len(groups)) % 2, kinds)
    tests = [test for _, test in GroupFolds(4, seed, 2).split(y, y, groups)]
    assert all(set(y[test]) == {0, 1} for test in tests)
    assert sorted(np.concatenate(tests[:4])) == list(range(len(y)))
    assert len({tuple(test) for test in tests}) > 4


@pytest.mark.parametrize(("cv", "n_folds"), [(GroupKFold(5), 5), (LeaveOneGroupOut(), 40), (4, 4)])
def test_folds_of_ones_own(cv, n_folds):
    bags, y, groups = patients(2)
    result = compare(
        bags, y, {"m": mc.BagKNN(1)}, groups=groups, cv=cv, scoring="accuracy", **QUIET
    )
    variance = result.scores["m"].var() * (1 / n_folds + 1 / (n_folds - 1))
    assert result["m"].standard_error == pytest.approx(np.sqrt(variance))


def test_the_error_of_random_splits_goes_by_their_sizes():
    cv = StratifiedShuffleSplit(6, test_size=0.5, random_state=0)
    result = compare(TOY.bags, TOY.y, {"m": mc.BagKNN(1)}, cv=cv, **QUIET)
    assert result["m"][1] == pytest.approx(np.sqrt(result.scores["m"].var() * (1 / 6 + 1)))


def test_several_scores_equal_one_comparison_for_each():
    methods, names = {"m": mc.BagKNN()}, ["roc_auc", "accuracy"]
    both = compare(TOY.bags, TOY.y, methods, scoring=names, **SHORT)
    for name in names:
        alone = compare(TOY.bags, TOY.y, methods, scoring=name, **SHORT)
        pd.testing.assert_frame_equal(both.table[name], alone.table)
        assert repr(both.by(name)) == repr(alone)
    assert both["m"] == both.by("roc_auc")["m"]
    assert f"{both['m']}  {both.by('accuracy')['m']}" in repr(both)


def test_several_classes_go_one_against_the_rest():
    y = np.array(["b", "c", "a"] * 8)
    bags = [[[0], [{"a": 5, "b": 10, "c": -5}[label] + at / 50]] for at, label in enumerate(y)]
    methods = {"bare": mc.MILD(), "wrapped": OneVsRestClassifier(mc.MILD())}
    grids = {"bare": {"level": ["bag"]}, "wrapped": {"estimator__level": ["bag"]}}
    result = compare(bags, y, methods, grids=grids, inner_splits=2, **SHORT)
    assert result.table.xs("mean", axis=1, level=1).values.T.tolist() == [
        pytest.approx([1 / 3, 1, 1]),
        pytest.approx([0.5, 1, 1]),
    ]
    assert result.chosen["bare"][0] == {"level": "bag"}


def test_class_weights_go_by_the_users_labels():
    def scores(y, weights):
        methods = {"m": mc.PooledClassifier(class_weight=weights), "g": mc.SetKernelSVM()}
        grids = {"g": {"class_weight": [weights]}}
        result = compare(
            TOY.bags, y, methods, grids=grids, inner_splits=2, scoring="recall", **SHORT
        )
        assert result.chosen["g"][0] == {"class_weight": weights}
        return result.scores

    pd.testing.assert_frame_equal(scores(TOY.y + 1, {1: 0.01}), scores(TOY.y, {0: 0.01}))


def test_sparse_bags_are_compared_behind_a_transformer():
    options = {"estimators": {"m": mc.MILD()}, "scaler": TruncatedSVD(2), **SHORT}
    wide = [np.pad(bag, [(0, 0), (0, 9)]) for bag in TOY.bags]
    found = compare([*map(sparse.csr_matrix, wide)], TOY.y, **options)
    assert found["m"] == compare(wide, TOY.y, **options)["m"]


def test_a_search_of_ones_own_is_warned_of():
    bags, y, groups = patients(2)
    methods = {"m": GridSearchCV(mc.BagKNN(), {"n_neighbors": [1]}, cv=2)}
    with pytest.warns(UserWarning, match="'m' makes folds of its own"):
        compare(bags, y, methods, groups=groups, cv=2, **QUIET)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": range(39)}, "there are 40 bags"),
        ({"groups": [None, *range(39)]}, r"groups\[0\] is missing"),
        (
            {"groups": np.arange(40) % 4},
            "needs that many groups of each class, but one class has 4",
        ),
        ({"groups": ["p", "q"] * 20, "cv": KFold()}, "puts group 'p' on both sides"),
        ({"cv": [([0, 1], [1, 2])]}, "puts bag 1 on both sides"),
        ({"cv": []}, "no folds"),
        ({"y": np.arange(40) % 3, "pos_label": 1}, "3 classes, so none is the positive one"),
        ({"scoring": []}, "scoring is empty"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        compare(**{"bags": TOY.bags, "y": TOY.y, **options})


def read_with_patients():
    bags, y, groups = patients(5)
    table = pd.DataFrame(np.vstack(bags)).add_prefix("x")
    facts = {"bag": range(len(y)), "label": y, "patient": groups}
    table = table.assign(**{name: np.repeat(own, 2) for name, own in facts.items()})
    return mc.datasets.read_bags(table, group="patient")


@pytest.mark.parametrize(
    "use",
    [
        lambda bags: bags,
        lambda bags: [bag[:1].copy() for bag in pickle.loads(pickle.dumps(bags))],
        lambda bags: mc.BagScaler(PCA(3)).fit_transform(mc.BagScaler().fit_transform(bags)),
        lambda bags: [np.tanh(bag[:, 1:] / 2).astype("f4") @ np.eye(4) for bag in bags],
        lambda bags: list(chain(*train_test_split(bags, shuffle=False))),
    ],
)
def test_the_groups_that_were_read_are_kept_with_no_argument(use):
    data = read_with_patients()
    result = compare(use(data.bags), data.y, {"m": mc.BagKNN(1)}, **SHORT)
    assert result["m"].mean < 0.7 and "folds of 40 groups" in repr(result)
    assert set(result.predictions["group"]) == set(data.groups)


def test_those_groups_are_ignored_only_on_purpose():
    data, methods = read_with_patients(), {"m": mc.BagKNN(1)}
    assert compare(data.bags, data.y, methods, groups=False, **SHORT)["m"].mean == 1
    with pytest.raises(ValueError, match=r"on both sides.*groups=False"):
        compare(data.bags, data.y, methods, cv=KFold(3), **QUIET)


@pytest.mark.parametrize("scaler", [None, "passthrough", TruncatedSVD(2)])
def test_the_groups_reach_the_folds_inside_an_estimator(scaler, monkeypatch):
    seen = []
    monkeypatch.setattr(threshold, "held_out_folds", lambda bags, _: seen.append(bags.groups))
    bags, y, groups = patients(2)
    bags = list(map(sparse.csr_array, bags)) if isinstance(scaler, TruncatedSVD) else bags
    options = {"grids": {"m": {"pooling": ["max"]}}, "inner_splits": 2, "scaler": scaler, "cv": 2}
    compare(bags, y, {"m": mc.PooledClassifier()}, groups=groups, **options, **QUIET)
    assert len(seen) == 6 and all(len(set(own)) == len(own) / 2 for own in seen)


def test_copies_of_a_bag_stay_in_one_fold():
    rng, originals = np.random.RandomState(0), np.r_[:60, :18]
    bags, y = rng.normal(size=(60, 4, 3))[originals], originals % 2
    result = compare(bags, y, {"m": mc.BagKNN(1)}, **SHORT)
    assert "2 × 4 folds, with 18 repeated bags kept together" in repr(result)
    tested = result.predictions.assign(original=lambda rows: originals[rows.bag])
    assert (tested.groupby(["repeat", "original"]).fold.nunique() == 1).all()
    with pytest.warns(UserWarning, match="copies of a bag on both sides"):
        assert "on both sides" in repr(compare(bags, y, {"m": mc.BagKNN(1)}, cv=KFold(), **QUIET))
