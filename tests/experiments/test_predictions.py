"""A comparison keeps its predictions, scores them soundly, and can be exported."""

import time

import joblib
import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, f1_score, make_scorer, r2_score, roc_auc_score
from sklearn.model_selection import (
    LeaveOneGroupOut,
    LeaveOneOut,
    RepeatedStratifiedKFold,
    cross_validate,
)
from sklearn.pipeline import make_pipeline

import milcourse as mc
from milcourse.experiments import compare, running
from milcourse.experiments.folds import GroupFolds
from tests.experiments.spy import Spy

TOY = mc.datasets.make_toy_bags(40, 3, random_state=0)
METHODS = {"k-NN": mc.BagKNN(), "Pooling": mc.PooledClassifier()}
SHORT = {"n_splits": 4, "n_repeats": 2, "progress": False}


def test_the_predictions_give_the_table():
    text = np.array(["well", "ill"])[TOY.y]
    result = compare(TOY.bags, text, METHODS, pos_label="ill", **SHORT)
    found = result.predictions
    assert list(found) == ["method", "repeat", "fold", "bag", "label", "prediction", "score"]
    assert found["bag"].tolist() == list(range(40)) * 6
    assert found["label"].tolist() == text.tolist() * 6
    for (method, *fold), own in found.groupby(["method", "repeat", "fold"]):
        expected = [
            balanced_accuracy_score(own["label"], own["prediction"]),
            roc_auc_score(own["label"] == "ill", own["score"]),
        ]
        tables = result.scores, result.by("roc_auc").scores
        assert [table.loc[tuple(fold), method] for table in tables] == pytest.approx(expected)


def test_any_score_is_the_one_that_cross_validate_gives():
    model = mc.PooledClassifier(estimator=LogisticRegression())
    cv = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0)
    scoring = {name: name for name in ("f1", "average_precision", "neg_log_loss")}
    scoring["own"] = lambda fitted, bags, y: (
        mc.witnesses(fitted, bags).mean() if hasattr(fitted, "steps") else 0
    )
    result = compare(TOY.bags, TOY.y, {"m": model}, cv=cv, scoring=scoring, progress=False)
    pipeline = make_pipeline(mc.BagScaler(), model)
    expected = cross_validate(pipeline, TOY.bags, TOY.y, cv=cv, scoring=scoring)
    for name in scoring:
        assert result.by(name).scores["m"].tolist() == pytest.approx(expected[f"test_{name}"])
    assert "2 × 3 folds" in repr(result)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cv", [LeaveOneOut(), LeaveOneGroupOut()])
def test_folds_of_one_class_are_scored_together(cv):
    y = np.arange(12) // 6
    bags, groups = (9 * y + np.arange(12) / 10).reshape(-1, 1, 1), np.arange(12) // 2
    options = {"scoring": ["f1", "recall", "roc_auc", "balanced_accuracy"], "progress": False}
    groups = groups if isinstance(cv, LeaveOneGroupOut) else None
    table = compare(bags, y, {"m": mc.BagKNN(1)}, cv=cv, groups=groups, **options).table
    assert table.loc["m"].tolist() == [1, 0] * 4
    assert table.loc["Majority baseline"].tolist()[4:] == [0.5, 0, 0.5, 0]


def test_the_error_of_such_a_score_is_near_that_of_whole_folds():
    options = {"scoring": ["f1", "balanced_accuracy", "accuracy"], "progress": False}
    result = compare(TOY.bags, TOY.y, METHODS, cv=LeaveOneOut(), **options)
    own = result.predictions.query("method == 'Pooling'")
    assert result["Pooling"].mean == pytest.approx(f1_score(own["label"], own["prediction"]))
    # With even classes these are one score, found by the jackknife and fold by fold.
    together, by_fold = (result.by(name)["Pooling"] for name in ("balanced_accuracy", "accuracy"))
    assert together == pytest.approx(by_fold, rel=0.05)


@pytest.mark.parametrize(
    "patients", [[[0], [0], [1], [1], [2], [2], [0, 2], [0, 2]], [[0, 1], [0, 2], [1, 3], [2, 3]]]
)
def test_every_training_set_has_every_class(patients):
    y = np.concatenate(patients)
    groups = np.repeat(np.arange(len(patients)), [*map(len, patients)])
    assert all(set(y[train]) == set(y) for train, _ in GroupFolds(2, 0, 20).split(y, y, groups))


@pytest.mark.parametrize(
    "options",
    [
        {"y": np.linspace(0, 1, 40)},
        {"y": np.arange(40) + 100},
        {"y": np.arange(40) % 4, "scoring": "r2"},
        {"scoring": ["accuracy", "neg_mean_absolute_error"]},
        {"scoring": make_scorer(r2_score)},
    ],
)
def test_quantities_are_refused_for_classifiers(options):
    with pytest.raises(ValueError, match="These methods classify"):
        compare(**{"bags": TOY.bags, "y": TOY.y, "estimators": METHODS, **options})


def test_metadata_routing_changes_nothing():
    options = {"grids": {"k-NN": {"n_neighbors": [1, 3]}}, "groups": np.arange(40) // 2, **SHORT}
    expected = compare(TOY.bags, TOY.y, METHODS, inner_splits=2, **options)
    with sklearn.config_context(enable_metadata_routing=True):
        found = compare(TOY.bags, TOY.y, METHODS, inner_splits=2, **options)
    pd.testing.assert_frame_equal(found.predictions, expected.predictions)


def test_the_bar_moves_while_workers_have_folds_left(monkeypatch):
    n_shown, n_shown_at_each_fit = [0], []

    def bar(items, *_, **__):
        for item in items:
            n_shown[0] += 1
            yield item

    class Slow(Spy):
        def fit(self, X, y):
            # The first fits wait for nothing. The later ones wait for the bar, within reason.
            for _ in range(100 * (len(n_shown_at_each_fit) >= 3)):
                time.sleep(0 if n_shown[0] else 0.02)
            n_shown_at_each_fit.append(n_shown[0])
            return super().fit(X, y)

    monkeypatch.setattr(running, "progress_bar", bar)
    numbers, methods = np.arange(40), {"k-NN": mc.BagKNN(), "slow": Slow()}
    with joblib.parallel_config(backend="threading"):
        compare(numbers.reshape(-1, 1, 1), numbers % 2, methods, scaler="passthrough", n_jobs=2)
    assert n_shown_at_each_fit[5] > 0


@pytest.mark.parametrize("scoring", ["accuracy", ["accuracy", "roc_auc"]])
def test_the_table_is_exported_whole(tmp_path, scoring):
    result = compare(TOY.bags, TOY.y, {"[1] a_b & 5%": mc.BagKNN()}, scoring=scoring, **SHORT)
    mc.datasets.save_table(result.table, tmp_path / "a.xlsx")
    saved = pd.read_excel(tmp_path / "a.xlsx", index_col="method")
    assert saved.index.tolist() == ["Majority baseline", "[1] a_b & 5%"]
    assert saved.to_numpy() == pytest.approx(result.table.to_numpy())
    assert saved.columns[-1] in ("standard_error", "roc_auc standard_error")
    mean, error = result["[1] a_b & 5%"]
    assert rf"{{}}[1] a\_b \& 5\% & ${mean:.3f} \pm {error:.3f}$" in result.to_latex()
    assert "roc_auc" not in result.to_latex()
