"""`compare` with several labels and with a quantity."""

import numpy as np
import pytest
from scipy.stats import t
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score, roc_auc_score
from sklearn.pipeline import make_pipeline

import milcourse as mc
from milcourse.experiments import compare
from tests.marks import no_warnings
from tests.multi.test_ensemble import HAS, planted

pytestmark = no_warnings
BAGS, COUNTS = planted(HAS, 0), HAS.sum(axis=1)
RIDGE = {"ridge": make_pipeline(mc.BagPooler(), Ridge())}
QUICK = {"cv": 3, "progress": False}


def test_several_labels_are_scored_by_the_mean_over_the_labels():
    result = compare(BAGS, HAS[:, :2], **QUICK)
    assert list(result.scores) == ["Majority baseline", "Mean pooling", "Forest", "Ensemble"]
    assert result["Majority baseline"].mean == result.by("roc_auc")["Majority baseline"].mean == 0.5
    assert result["Ensemble"].mean > 0.9
    own = result.predictions.query("method == 'Mean pooling' and fold == 0")
    expected = roc_auc_score(HAS[own.bag, :2], own[["score 0", "score 1"]])
    assert result.by("roc_auc").scores["Mean pooling"][0, 0] == pytest.approx(expected)


@pytest.mark.parametrize(
    "options",
    [{"y": COUNTS, "scoring": "r2"}, {"y": COUNTS + 0.5}, {"y": COUNTS, "estimators": RIDGE}],
)
def test_a_quantity_is_known_by_its_score_its_values_or_its_models(options):
    result = compare(BAGS[:45], **options | {"y": options["y"][:45]}, **QUICK)
    assert result["Mean baseline"].mean <= 0 and result.table.iloc[-1, 0] > 0.5
    own = result.predictions.query("method == 'Mean baseline' and fold == 1")
    assert result.scores.iloc[1, 0] == pytest.approx(r2_score(own.label, own.prediction))


@pytest.mark.parametrize("groups", [None, np.arange(90) // 6])
@pytest.mark.parametrize(
    ("y", "model", "grid", "best"),
    [
        (COUNTS, RIDGE["ridge"], {"ridge__alpha": [1e6, 0.1]}, {"ridge__alpha": 0.1}),
        (HAS, mc.PooledClassifier("max", threshold=0), {"threshold": [99, 0]}, {"threshold": 0}),
    ],
)
def test_searches_and_groups_work_with_both(y, model, grid, best, groups):
    result = compare(
        BAGS, y, {"m": model}, grids={"m": grid}, groups=groups, inner_splits=2, **QUICK
    )
    assert result.chosen["m"] == [best] * 3
    if groups is not None:
        assert result.predictions.groupby("group").fold.nunique().max() == 1


@pytest.mark.parametrize(
    ("y", "options", "words"),
    [
        (COUNTS, {"estimators": RIDGE | {"forest": mc.BagForest()}}, "Compare one kind"),
        (COUNTS, {"estimators": RIDGE, "scoring": "accuracy"}, "is for classes"),
        (np.r_[COUNTS[1:], np.nan], {"scoring": "r2"}, r"y\[89\] is nan"),
        (HAS * [1, 0, 1], {"estimators": {"m": mc.BagForest()}}, r"labels \[1\] are the same"),
        (HAS, {"label_noise": 0.1}, "one class for each bag"),
        (HAS, {"pos_label": 1}, "only for two classes"),
    ],
)
def test_bad_input_is_named(y, options, words):
    with pytest.raises(ValueError, match=words):
        compare(BAGS, y, **options, **QUICK)


def test_the_interval_is_students():
    estimate = compare(BAGS, COUNTS, RIDGE, **QUICK)["ridge"]
    assert estimate.interval(0.9) == pytest.approx(t.interval(0.9, 2, *estimate))
    with pytest.raises(ValueError, match="between 0 and 1"):
        estimate.interval(95)
