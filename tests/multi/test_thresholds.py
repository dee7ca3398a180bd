"""Held-out folds, thresholds and probabilities depend on the bags, and not on their order."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import milcourse as mc
from milcourse.bags import in_group, pack_bags
from milcourse.multi.attention_warm_up import WarmUp
from milcourse.multi.held_out import held_out_folds

RNG = np.random.RandomState(0)
Y = (np.arange(60) % 5 == 0) * 1
BAGS = RNG.normal(size=(60, 4, 3)) + 0.7 * Y[:, None, None]
QUERIES = RNG.normal(0.3, 1, size=(200, 4, 3))


@pytest.mark.parametrize(
    "model",
    [
        *(mc.MILD(), mc.MILD("bag"), mc.MILD("bag", n_prototypes=4), mc.MILES()),
        *(mc.PooledClassifier(), mc.SetKernelSVM(), mc.MISVM(), mc.MISVM("instance")),
        mc.AttentionMIL(random_state=0),
    ],
    ids=repr,
)
def test_any_order_of_the_bags_gives_one_model(model):
    first = make_pipeline(mc.BagScaler(), clone(model)).fit(BAGS, Y)
    for seed in range(4):
        order = np.random.RandomState(seed).permutation(60)
        other = clone(first).fit(BAGS[order], Y[order])
        assert_allclose(*(m.decision_function(QUERIES) for m in (first, other)), atol=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_a_held_out_fold_has_whole_groups_and_all_copies_of_a_bag(seed):
    rng = np.random.RandomState(seed)
    originals = rng.randint(60, size=70)
    groups = [None if at % 4 == 0 else f"p{at // 6}" for at in originals]
    bags = [
        in_group(rng.permutation(BAGS[at]), own) for at, own in zip(originals, groups, strict=True)
    ]
    folds = held_out_folds(pack_bags(bags), positive := Y[originals] == 1)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(70))
    for train, test in folds:
        assert not set(originals[train]) & set(originals[test])
        assert {groups[at] for at in train} & {groups[at] for at in test} <= {None}
        assert set(positive[test]) == {False, True}


def test_a_class_in_one_group_keeps_the_threshold_at_zero():
    bags = [
        in_group(bag, "ill" if label else at)
        for at, (bag, label) in enumerate(zip(BAGS, Y, strict=True))
    ]
    assert held_out_folds(pack_bags(bags), Y == 1) == []
    assert mc.MILD().fit(bags, Y).threshold_ == 0


@pytest.mark.parametrize(
    ("estimator", "threshold"),
    [(LogisticRegression(), -2), (RandomForestClassifier(20, random_state=0), -0.55)],
)
def test_probabilities_are_in_the_order_of_the_scores(estimator, threshold):
    model = mc.PooledClassifier(estimator=estimator, threshold=threshold).fit(BAGS, Y)
    scores, shares = model.decision_function(QUERIES), model.predict_proba(QUERIES)[:, 1]
    assert_array_equal(
        *(np.unique(own.round(9), return_inverse=True)[1] for own in (scores, shares))
    )
    assert_array_equal(shares > 0.5, model.predict(QUERIES))


def test_class_weights_reach_a_pipeline_under_metadata_routing():
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    model = mc.PooledClassifier(estimator=pipeline, class_weight="balanced")
    expected = clone(model).fit(BAGS, Y).decision_function(QUERIES)
    with config_context(enable_metadata_routing=True):
        assert_array_equal(model.fit(BAGS, Y).decision_function(QUERIES), expected)


def test_a_tool_that_recodes_the_labels_is_explained():
    model, y = mc.MILD(pos_label="cancer"), np.array(["well", "cancer"])[Y]
    with pytest.raises(ValueError, match=r"recode the labels as 0 and 1\. Pass them y == 'cancer'"):
        cross_val_predict(model, list(BAGS), y, method="decision_function")
    with pytest.raises(ValueError, match="recode the labels"):
        VotingClassifier([("m", model)]).fit(list(BAGS), y)


def test_an_mi_svm_that_does_not_settle_warns_once_at_the_users_line():
    with warnings.catch_warnings(record=True, action="always") as caught:
        make_pipeline(mc.BagScaler(), mc.MISVM(init="mean", max_iter=1)).fit(BAGS, Y)
    assert [(own.category, own.filename) for own in caught] == [(ConvergenceWarning, __file__)]


def test_the_papers_attention_sees_whole_bags(monkeypatch):
    monkeypatch.setattr(WarmUp, "batch", None)
    model = mc.AttentionMIL(init="random", threshold=0, n_steps=200, random_state=0).fit(BAGS, Y)
    assert roc_auc_score(Y, model.decision_function(BAGS)) > 0.9
    with pytest.raises(TypeError):
        model.set_params(init="witnesses").fit(BAGS, Y)
