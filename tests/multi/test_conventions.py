"""What every multiple-instance classifier promises."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import estimator_checks

import milcourse as mc

MODELS = [
    mc.BagKNN(2),
    mc.BayesianKNN(),
    mc.CitationKNN(),
    mc.MILD("instance"),
    mc.MILD("bag"),
    mc.MILD("instance", make_pipeline(StandardScaler(), LogisticRegression())),
    mc.MILD("bag", DecisionTreeClassifier(random_state=0)),
    mc.MILDCoTraining(),
    mc.DiverseDensity(n_starts=8, random_state=0),
    mc.MILES(),
    mc.BagForest(30, random_state=0),
    mc.PooledClassifier("max"),
    mc.PooledClassifier("mean", estimator=SVC(C=10, gamma=5)),
    mc.PooledClassifier("minmax", estimator=LogisticRegression()),
    mc.SetKernelSVM(),
    mc.MISVM("instance"),
    mc.MISVM("bag"),
    mc.AttentionMIL(n_steps=100, random_state=0),
]


@pytest.fixture(params=MODELS, ids=repr)
def model(request):
    return clone(request.param)


def easy_problem(seed, n_bags=18):
    """Each positive bag has one instance near (9, 9), at a random row."""
    rng = np.random.RandomState(seed)
    y = np.arange(n_bags) % 2
    bags = [rng.uniform(0, 6, size=(rng.randint(1, 4), 2)) for _ in y]
    rows = np.array([rng.randint(len(bag)) for bag in bags])
    for at in np.flatnonzero(y):
        bags[at][rows[at]] = rng.normal(9, 0.05, size=2)
    return bags, y, rows


BAGS, Y, _ = easy_problem(0)
QUERIES, QUERY_Y, QUERY_ROWS = easy_problem(1, 30)


def scores(model, bags):
    names = [name for name in ("predict_proba", "decision_function") if hasattr(model, name)]
    return np.column_stack([getattr(model, name)(bags) for name in names])


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_estimator_cloneable,
        estimator_checks.check_estimator_repr,
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_set_params,
    ],
)
def test_scikit_learns_checks_that_need_no_table(model, check):
    check(type(model).__name__, model)


def test_it_learns_and_finds_the_witnesses(model):
    pipeline = make_pipeline(mc.BagScaler(), model).fit(BAGS, Y)
    assert pipeline.score(QUERIES, QUERY_Y) >= 0.75
    witnesses = pipeline[-1].witnesses(pipeline[:-1].transform(QUERIES))
    assert [own.argmax() for own in mc.instance_scores(pipeline, QUERIES)] == witnesses.tolist()
    # Mean pooling and mi-SVM let a positive bag's ordinary rows speak for the class too.
    is_blurred = (
        model.get_params().get("pooling") == "mean" or repr(model) == "MISVM(level='instance')"
    )
    assert np.sum((witnesses != QUERY_ROWS)[QUERY_Y == 1]) <= is_blurred


def test_it_works_in_searches_and_survives_pickling(model):
    assert is_classifier(model)
    assert cross_val_score(model, BAGS, Y, cv=3, scoring="roc_auc").mean() > 0.7
    grid = {"bagscaler": [mc.BagScaler(), "passthrough"]}
    search = GridSearchCV(make_pipeline(mc.BagScaler(), model), grid, cv=2, error_score="raise")
    search.fit(BAGS, Y)
    assert_array_equal(scores(pickle.loads(pickle.dumps(search)), QUERIES), scores(search, QUERIES))


@pytest.mark.parametrize(
    ("negative", "positive", "pos_label"),
    [
        (-1, 1, None),
        (False, True, None),
        (0.5, 2.5, None),
        ("inactive", "active", "active"),
        (1, 0, 0),
    ],
)
def test_any_coding_of_labels_gives_the_same_decisions(model, negative, positive, pos_label):
    plain = clone(model).fit(BAGS, Y)
    decisions = plain.predict(QUERIES)
    model.set_params(pos_label=pos_label).fit(BAGS, [positive if y else negative for y in Y])
    predicted = model.predict(QUERIES)
    assert_array_equal(model.witnesses(QUERIES), plain.witnesses(QUERIES))
    assert repr(predicted.tolist()) == repr([positive if y else negative for y in decisions])
    if hasattr(model, "predict_proba"):
        shares = model.predict_proba(QUERIES)
        assert_allclose(shares.sum(axis=1), 1)
        assert_array_equal(model.classes_[shares.argmax(axis=1)], predicted)
    if hasattr(model, "decision_function"):
        assert_array_equal(model.classes_[(model.decision_function(QUERIES) > 0) * 1], predicted)


@pytest.mark.parametrize("pos_label", [0, 1])
def test_identical_bags_give_scores_that_agree_with_the_prediction(model, pos_label):
    bags = np.ones((6, 2, 3))
    model.set_params(pos_label=pos_label).fit(bags, [0, 1] * 3)
    last_score = scores(model, bags)[:, -1]
    boundary = 0 if hasattr(model, "decision_function") else 0.5
    assert np.isfinite(last_score).all()
    assert_array_equal(model.predict(bags), last_score > boundary)


def test_one_row_bags_and_one_positive_bag(model):
    bags, y = np.reshape([0, 1, 2, 3, 4, 50], (-1, 1, 1)), [0, 0, 0, 0, 0, 1]
    model.fit(bags, y)
    assert model.predict([[[2.2]]]).tolist() == [0]
    assert np.isfinite(scores(model, bags)).all()
    assert model.witnesses([[[1], [50]]]).tolist() == [1]


def test_a_prediction_ignores_the_rest_of_its_batch(model):
    model.fit(BAGS, Y)
    alone = np.vstack([scores(model, [query]) for query in QUERIES])
    assert_allclose(alone, scores(model, QUERIES), rtol=1e-12, atol=1e-12)
    alone = np.concatenate([model.instance_scores([query])[0] for query in QUERIES])
    assert_allclose(alone, np.concatenate(model.instance_scores(QUERIES)), rtol=1e-12, atol=1e-12)


def test_a_constant_column_changes_nothing(model):
    def widened(bags):
        return [np.column_stack([bag, np.full(len(bag), 7)]) for bag in bags]

    pipeline = make_pipeline(mc.BagScaler(), model)
    expected = pipeline.fit(BAGS, Y).predict(QUERIES)
    assert_array_equal(pipeline.fit(widened(BAGS), Y).predict(widened(QUERIES)), expected)


@pytest.mark.parametrize("constant", [2024, 1.2e18 + 256])
def test_nor_does_a_large_one_with_no_scaler(model, constant):
    def widened(bags, value):
        return [np.column_stack([bag, np.full(len(bag), value)]) for bag in bags]

    if isinstance(getattr(model, "estimator", None), LogisticRegression):
        model.set_params(estimator=None)  # a classifier of one's own sees the rows as they are
    found = [
        clone(model).fit(widened(BAGS, value), Y).predict(widened(QUERIES, value))
        for value in (0, constant)
    ]
    assert_array_equal(*found)


@pytest.mark.parametrize("unit", [1e-160, 1e-170, 1e-300])
def test_a_tiny_scale_changes_nothing_or_is_refused(model, unit):
    tiny = [bag * unit for bag in BAGS]
    if isinstance(model, mc.BagForest):
        assert_array_equal(model.fit(tiny, Y).predict(tiny), Y)
        return
    with pytest.raises(ValueError, match="The scale is too small"):
        model.fit(tiny, Y)


def test_it_neither_changes_nor_keeps_the_users_arrays(model):
    bags, y = [bag.copy() for bag in BAGS], Y.copy()
    before = scores(model.fit(bags, y), QUERIES)
    assert_array_equal(np.vstack(bags), np.vstack(BAGS))
    for array in [*bags, y]:
        array[:] = 0
    assert_array_equal(scores(model, QUERIES), before)


def test_named_columns_must_keep_their_order(model):
    frames = [pd.DataFrame(bag, columns=["a", "b"]) for bag in BAGS]
    model.fit(frames, pd.Series(Y, index=range(100, 100 + len(Y))))
    assert_array_equal(model.predict(frames), model.predict(BAGS))
    with pytest.raises(ValueError, match="Column 0 is 'b'"):
        model.predict([frame[["b", "a"]] for frame in frames])


@pytest.mark.parametrize(
    ("bad_bag", "message"),
    [
        (np.empty((0, 2)), r"bags\[3\] is empty"),
        ([[1, 2, 3]], r"bags\[3\] has 3 features, but bags\[0\] has 2"),
        ([[1, 2], [3, np.nan]], r"bags\[3\] has nan at row 1, column 1"),
        ([[np.inf, 2]], r"bags\[3\] has inf at row 0, column 0"),
        ([[1e200, 2]], "would overflow: rescale"),
        ([[1, "red"]], "'red' at row 0, column 1"),
        ([1, 2], "must be 2-D"),
        ([[1, 2], [3]], "rows of unequal length"),
    ],
)
def test_a_bad_bag_is_named(model, bad_bag, message):
    bags = [*BAGS[:3], bad_bag, *BAGS[4:]]
    with pytest.raises(ValueError, match=message):
        model.fit(bags, Y)
    with pytest.raises(ValueError, match=message):
        model.fit(BAGS, Y).predict(bags)


@pytest.mark.parametrize(
    ("bags", "y", "message"),
    [
        (np.zeros((18, 2)), Y, "one 2-D table, but a list of bags is needed"),
        ([], [], "no bags"),
        (BAGS, np.ones(18), "one class only"),
        (BAGS, np.arange(18) % 3, "3 classes"),
        (BAGS, Y[1:], "there are 18 bags"),
        (BAGS, np.array(["musk", "non-musk"])[Y], "pos_label"),
        (BAGS, [np.nan] * 18, "missing"),
    ],
)
def test_bad_training_data_is_named(model, bags, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(bags, y)


@pytest.mark.parametrize("method", ["predict", "witnesses", "instance_scores"])
def test_queries_need_a_fitted_model_and_its_features(model, method):
    with pytest.raises(NotFittedError):
        getattr(model, method)(BAGS)
    with pytest.raises(ValueError, match="1 features, but the training bags have 2"):
        getattr(model.fit(BAGS, Y), method)([[[1]]])


def test_votes_give_probabilities_and_svms_only_scores():
    assert [hasattr(m, "predict_proba") for m in MODELS[:5]] == [True] * 3 + [False] * 2
    assert [hasattr(m, "decision_function") for m in MODELS[:5]] == [False] * 3 + [True] * 2
