from itertools import count

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

import milcourse as mc
from milcourse.experiments import Comparison, compare, label_noise_study
from tests.experiments.spy import Spy

DATA = mc.datasets.make_toy_bags(40, 3, random_state=0)
SHORT = {"n_splits": 4, "n_repeats": 2, "progress": False}


def spy_on(estimators, study=compare, **options):
    Spy.fits.clear()
    numbers = np.arange(40)
    return study(numbers.reshape(-1, 1, 1), numbers % 2, estimators, **SHORT, **options), Spy.fits


def test_methods_share_their_folds_and_flips_and_only_training_labels_are_flipped():
    result, fits = spy_on({"a": Spy("a"), "b": Spy("b")}, scaler="passthrough", label_noise=0.2)
    assert result["a"].mean == 1
    assert len(fits) == 2 * 8
    for (_, bags, y), (_, other_bags, other_y) in zip(fits[::2], fits[1::2], strict=True):
        assert (bags.tolist(), y.tolist()) == (other_bags.tolist(), other_y.tolist())
        assert np.sum(y != bags % 2) == 6


def test_scaling_is_fitted_on_the_training_bags_alone():
    _, fits = spy_on({"a": Spy()})
    assert all((bags.min(), bags.max()) == pytest.approx((0, 1)) for _, bags, _ in fits)


def test_a_search_sees_no_test_bag():
    grids = {"a": {"name": ["x", "y"]}}
    result, fits = spy_on({"a": Spy()}, grids=grids, inner_splits=3, scaler="passthrough")
    assert result.chosen == {"a": [{"name": "x"}] * 8}
    for fold in range(8):
        *inner, (_, training, _) = fits[7 * fold : 7 * fold + 7]
        assert len(training) == 30
        assert all(set(bags) < set(training) for _, bags, _ in inner)


def test_labels_are_hidden_after_splitting():
    result, fits = spy_on({"a": Spy()}, scaler="passthrough", n_labeled=6)
    assert result["a"].mean == 1
    assert all(sorted(y[~np.isnan(y)]) == [0, 0, 0, 1, 1, 1] for _, _, y in fits)


def test_more_noise_adds_to_the_same_flips():
    study, fits = spy_on(
        {"a": Spy()}, label_noise_study, scaler="passthrough", levels=(0, 0.1, 0.3)
    )
    flipped = [set(bags[y != bags % 2]) for _, bags, y in fits]
    assert list(study) == [0, 0.1, 0.3]
    assert all(set() == flipped[at] < flipped[at + 8] < flipped[at + 16] for at in range(8))


def test_text_labels_are_scored_for_the_positive_class():
    text = np.array(["inactive", "active"])[DATA.y]
    expected = compare(DATA.bags, DATA.y, {"m": mc.BagKNN()}, scoring="f1", **SHORT).scores
    for model, options in (
        (mc.BagKNN(pos_label="active"), {}),
        (mc.BagKNN(), {"pos_label": "active"}),
    ):
        found = compare(DATA.bags, text, {"m": model}, scoring="f1", **SHORT, **options)
        pd.testing.assert_frame_equal(found.scores, expected)


def test_every_default_method_beats_the_baseline_on_easy_bags():
    result = compare(DATA.bags, DATA.y, n_splits=2, n_repeats=1, scoring="roc_auc", progress=False)
    assert result["Majority baseline"].mean == 0.5
    means = result.table["mean"].drop("Majority baseline")
    assert (means.drop("Mean pooling") > 0.7).tolist() == [True] * 8
    assert means["Mean pooling"] > 0.5


def test_the_standard_error_allows_for_shared_training_bags():
    index = pd.MultiIndex.from_product([range(2), range(2)])
    result = Comparison(pd.DataFrame({"a": [0, 0, 1, 1], "b": [1, 1, 2, 2]}, index), {}, "score")
    assert result["a"] == pytest.approx((0.5, np.sqrt(1 / 3 * (1 / 4 + 1))))
    assert result.difference("b", "a") == (1, 0)


def tuned_comparison(**options):
    estimators = {"MILD": mc.MILD(estimator=SVC()), "DD": mc.DiverseDensity(n_starts=2)}
    grids = {"MILD": {"estimator__C": [1, 100]}}
    return compare(DATA.bags, DATA.y, estimators, grids=grids, inner_splits=2, **SHORT, **options)


def test_a_dask_cluster_gives_the_same_as_a_serial_run():
    distributed = pytest.importorskip("distributed", reason="Dask is an optional extra")
    serial = tuned_comparison()
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with (
        distributed.LocalCluster(processes=True, **options) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        spread = tuned_comparison(n_jobs=-1)
        tasks_run = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert [count > 0 for count in tasks_run.values()] == [True, True]
    pd.testing.assert_frame_equal(spread.scores, serial.scores)
    assert spread.chosen == serial.chosen


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"estimators": [mc.MILD()]}, "must be a dict by name"),
        ({"grids": {"n_neighbors": [1]}}, "not one of the estimators"),
        ({"n_splits": 21}, "one class has 20"),
        ({"label_noise": 10}, "from 0 to 1"),
        ({"n_labeled": 39}, "more than a fold's"),
        ({"estimators": {"m": mc.MILD(pos_label=0)}, "pos_label": 1}, "disagree"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        compare(DATA.bags, DATA.y, **options)


def test_a_method_that_fails_is_named_with_its_fold_and_the_others_are_kept():
    class FailsLate(mc.BagKNN):
        fits = count()

        def fit(self, X, y):
            return super().fit(X, y) if next(self.fits) != 9 else 1 / 0

    data, options = mc.datasets.make_toy_bags(random_state=0), {"cv": 10, "progress": False}
    with pytest.warns(
        UserWarning, match=r"'late' failed in fold 9 of repeat 0\. ZeroDivisionError"
    ):
        result = compare(data.bags, data.y, {"late": FailsLate(), "it": mc.BagKNN()}, **options)
    assert result["it"] == compare(data.bags, data.y, {"it": mc.BagKNN()}, **options)["it"]
    assert result.failures["late"] in repr(result) and "late" not in result.scores
    with pytest.raises(ValueError, match=r"'bad' failed in fold 0 .* n_neighbors"):
        compare(data.bags, data.y, {"bad": mc.BagKNN(0)}, **options)
