"""Features keep their names from a file to a model, and are scaled whatever their units."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler

import milcourse as mc
from tests.estimators import CLASSES, answers, make
from tests.marks import no_warnings

pytestmark = no_warnings

TABLE = pd.DataFrame(
    {"bag": list("abcdef"), "label": [1, 0] * 3, "pitch": [9, 2, 8, 3, 9, 1], "length": [2, 9] * 3}
).assign(length=lambda table: table.length + np.arange(6) / 10)
TRAIN = mc.datasets.read_bags(TABLE)
SWAPPED = mc.datasets.read_bags(TABLE[["bag", "label", "length", "pitch"]])
RENAMED = mc.datasets.read_bags(TABLE.rename(columns={"length": "seconds"}))
ON_BAGS = [kind for kind in CLASSES if kind.__module__.startswith("milcourse.multi")]


@pytest.mark.parametrize("kind", ON_BAGS)
def test_another_order_is_refused_and_so_are_other_names(kind):
    model = pickle.loads(pickle.dumps(make(kind).fit(TRAIN.bags, TRAIN.y)))
    assert model.feature_names_in_.tolist() == ["pitch", "length"]
    with pytest.raises(ValueError, match="Column 0 is 'length' in the bags, but 'pitch'"):
        answers(model, SWAPPED.bags)
    with pytest.raises(ValueError, match="Column 1 is 'seconds'"):
        answers(model, RENAMED.bags)
    assert answers(model, [np.asarray(bag) for bag in RENAMED.bags]) == answers(model, TRAIN.bags)


@pytest.mark.parametrize(
    "use",
    [
        lambda model: model.predict(SWAPPED.bags),
        lambda model: SWAPPED.witness_table(model),
        lambda model: model.predict(SWAPPED.bags[1:3]),
        lambda model: model.predict(SWAPPED.bags.copy() + SWAPPED.bags),
        lambda model: model.predict(pickle.loads(pickle.dumps(SWAPPED.bags))),
        lambda model: model.best_estimator_[-1].predict(mc.BagScaler().fit_transform(SWAPPED.bags)),
        lambda _: mc.bag_distances(TRAIN.bags, SWAPPED.bags),
        lambda model: model.predict(TRAIN.bags + SWAPPED.bags),
        lambda model: model.predict([SWAPPED.bags[at] for at in (3, 0)]),
        lambda model: model.predict([bag[:1].copy() for bag in copy.deepcopy(SWAPPED.bags)]),
        lambda _: (
            mc.BagKNN().fit(*train_test_split(TRAIN.bags, TRAIN.y)[::2]).predict(SWAPPED.bags)
        ),
    ],
)
def test_the_names_survive_ordinary_use(use):
    pipeline = make_pipeline(mc.BagScaler(), mc.BagKNN())
    search = GridSearchCV(pipeline, {"bagknn__n_neighbors": [1]}, cv=2).fit(TRAIN.bags, TRAIN.y)
    with pytest.raises(ValueError, match="same order"):
        use(search)


def test_bags_stay_a_list_of_arrays():
    assert isinstance(TRAIN.bags, list)
    assert repr(TRAIN.bags) == repr([np.asarray(bag) for bag in TRAIN.bags])
    bag = TRAIN.bags[0]
    assert {type(made) for made in (bag + 1, bag[0], bag[:, ::-1], bag.mean(axis=0))} == {
        np.ndarray
    }
    assert type(bag.sum()) is np.float64


def test_columns_that_were_put_right_by_hand_are_accepted():
    model = mc.BagKNN(1).fit(TRAIN.bags, TRAIN.y)
    assert model.predict([bag[:, ::-1] for bag in SWAPPED.bags]).tolist() == TRAIN.y.tolist()


@pytest.mark.parametrize("features", [None, lambda patch: patch.mean(axis=(0, 1))])
def test_patches_of_another_size_are_refused(tmp_path, features):
    for at in range(2):
        Image.new("RGB", (60, 60), (200 * at, 0, 0)).save(tmp_path / f"{at}.png")
    large, small = (
        mc.datasets.read_image_bags(tmp_path, patch=side, features=features, progress=False).bags
        for side in (60, 30)
    )
    model = make_pipeline(mc.BagScaler(), mc.BagKNN(1)).fit([large[1], large[0]], [1, 0])
    with pytest.raises(ValueError, match="30 pixels wide in the bags, but 60 in the training"):
        model.predict(small)


def test_new_features_do_not_take_the_old_names():
    components = mc.BagScaler(PCA()).fit_transform(TRAIN.bags)
    assert not hasattr(mc.BagKNN().fit(components, TRAIN.y), "feature_names_in_")


@pytest.mark.parametrize("unit", [1e-19, 1e-100])
@pytest.mark.parametrize(
    "scaler", [None, MinMaxScaler((-1, 1)), MaxAbsScaler(), RobustScaler(), StandardScaler()]
)
def test_a_tiny_unit_changes_nothing(scaler, unit):
    bags = np.random.RandomState(0).uniform(2, 5, size=(6, 4, 2))
    fitted = mc.BagScaler(scaler).fit(tiny := bags * [unit, 1])
    assert_allclose(fitted.transform(tiny), mc.BagScaler(scaler).fit_transform(bags), atol=1e-12)
    assert_allclose(fitted.inverse_transform(fitted.transform(tiny)), tiny)


def test_rounding_error_is_not_taken_for_a_tiny_feature():
    assert np.ptp(mc.BagScaler().fit_transform([[[0.3]], [[0.1 + 0.2]]])) < 1e-15


@pytest.mark.parametrize(
    ("model", "name", "value"),
    [
        (mc.MILD(), "estimator__C", 3),
        (mc.MILDCoTraining(), "bag_estimator__C", 3),
        (mc.MILDCoTraining(), "instance_estimator__gamma", 3),
        (make_pipeline(mc.BagScaler(), mc.BagKNN(1)), "bagscaler__scaler__clip", True),
    ],
)
def test_a_default_part_can_be_searched(model, name, value):
    search = GridSearchCV(model, {name: [value]}, cv=2, error_score="raise")
    assert search.fit(TRAIN.bags, TRAIN.y).best_estimator_.get_params()[name] == value


def test_the_default_svm_of_a_search_suits_the_level_that_is_set_with_it():
    at_once = mc.MILD().set_params(estimator__gamma=3, level="bag")
    assert at_once.estimator.C == 10
    assert mc.MILD().set_params(estimator__C=100).set_params(level="bag").estimator.C == 100


def test_an_svm_that_was_given_keeps_its_c():
    fitted = mc.MILD().fit(TRAIN.bags, TRAIN.y)
    assert mc.MILD("bag", clone(fitted.estimator_)).set_params(n_jobs=1).estimator.C == 100
