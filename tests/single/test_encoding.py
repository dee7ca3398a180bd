"""What IB1, IB2 and IB3 take as tables and labels, and what they refuse."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import milcourse as mc
from milcourse._files import DATA

FRUIT = pd.DataFrame({"grams": [150, 170, 110, 120], "color": ["red", "green", "yellow", None]})
NAMES = ["apple", "apple", "lemon", "lemon"]


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_frame_of_words_equals_the_numbered_array(dtype):
    data, words = mc.datasets.load_voting(), pd.read_csv(DATA / "voting.csv").astype(dtype)
    labels = words.pop("label")
    on_words = mc.IB2().fit(words, labels)
    on_numbers = mc.IB2(categorical=data.categorical).fit(data.X, data.y)
    np.testing.assert_array_equal(on_words.kept_, on_numbers.kept_)
    np.testing.assert_array_equal(on_words.predict(words), on_numbers.predict(data.X))


@pytest.mark.parametrize("categorical", [None, [1], [-1], ["color"], [False, True], np.array([1])])
def test_ways_to_name_the_categorical_columns(categorical):
    model = mc.IB1(categorical=categorical).fit(FRUIT, NAMES)
    assert model.is_categorical_.tolist() == [False, True]


def test_numbers_are_categories_only_when_asked():
    X, y = [[1], [9]], ["first", "second"]
    assert mc.IB1().fit(X, y).predict([[8]]) == ["second"]
    assert mc.IB1(categorical=[0]).fit(X, y).predict([[8]]) == ["first"]


@pytest.mark.parametrize(
    "X",
    [
        [[0], [None], [10]],
        [[0], [np.nan], [10]],
        pd.DataFrame(pd.array([0, pd.NA, 10], dtype="Int64")),
        np.ma.masked_equal([[0], [-9], [10]], -9),
    ],
)
def test_ways_to_write_a_missing_number(X):
    steps = mc.IB1(scale=False).trace(X, [0, 1, 2])
    assert steps[-1].model.predict_proba([[np.nan]])[0] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("labels", [[0, 1], [-1, 1], [False, True], ["on", "off"], [2.0, 1.0]])
def test_labels_come_back_as_given(labels):
    predicted = mc.IB2().fit([[0], [1]], labels).predict([[0], [1]])
    assert (predicted.tolist(), predicted.dtype) == (labels, np.array(labels).dtype)


def test_a_later_piece_may_bring_an_earlier_and_longer_class():
    model = mc.IB2().partial_fit([[0]], ["z"]).partial_fit([[5]], ["aardvark"])
    assert model.predict([[0], [5]]).tolist() == ["z", "aardvark"]


def test_refitting_forgets_the_columns_and_classes():
    model = mc.IB1().fit(FRUIT, NAMES).fit([[0], [1]], [3, 4])
    assert not hasattr(model, "feature_names_in_")
    assert model.classes_.tolist() == [3, 4]


def test_the_model_shares_no_memory_with_its_input():
    X = np.array([[0.0], [1.0]])
    model = mc.IB1().fit(X, [0, 1])
    X[:] = X[::-1].copy()
    assert model.predict([[0]]) == [0]


@pytest.mark.parametrize(
    ("model", "X", "y", "message"),
    [
        (mc.IB1(), [[0], [1]], [1, 1], "one class only"),
        (mc.IB1(), [[0], [1]], [0, 1, 1], "2 rows but y has 3"),
        (mc.IB1(), [[0], [1]], ["a", None], "label of row 1 is missing"),
        (mc.IB1(), [[0], [1]], [0.5, 1], "Unknown label type"),
        (mc.IB1(), [[0], [1]], np.array(["a", 1], dtype=object), "mixes text and numbers"),
        (mc.IB1(), [0, 1], [0, 1], "Expected 2D array"),
        (mc.IB1(), [[0], [np.inf]], [0, 1], "Row 1 of column 0 is inf"),
        (mc.IB1(), [[-1e200], [0]], [0, 1], "Row 0 of column 0 .* too large"),
        (mc.IB1(), [[1.5], ["?"]], [0, 1], r"1.5 looks like a number but '\?' is text"),
        (mc.IB1(), sparse.eye(2), [0, 1], "sparse"),
        (mc.IB1(), pd.DataFrame({"a": [[1], [2]]}), [0, 1], "column 'a' is not a number"),
        (mc.IB1(), pd.DataFrame({"a": pd.to_datetime([0, 1])}), [0, 1], "not a real number"),
        (mc.IB1(categorical=[]), FRUIT, NAMES, "Row 0 of column 'color' is 'red'"),
        (mc.IB1(categorical=[2]), FRUIT, NAMES, "not one of the 2 columns"),
        (mc.IB1(categorical="color"), FRUIT, NAMES, "must be a list"),
        (mc.IB1(scale="no"), FRUIT, NAMES, "scale must be True or False"),
        (mc.IB3(accept=90), FRUIT, NAMES, "accept must be at least 0.5 and below 1"),
        (mc.IB3(drop=0.25), FRUIT, NAMES, "drop must be at least 0.5"),
    ],
)
def test_bad_input_is_named_and_fits_nothing(model, X, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)
    assert vars(model).keys() == model.get_params().keys()


@pytest.mark.parametrize(
    ("X", "y", "classes", "message"),
    [
        (FRUIT.assign(grams=[1, 2, 3, np.inf], color="pink"), ["fig"] * 4, None, "too large"),
        (FRUIT[["color", "grams"]], NAMES, None, "feature names"),
        (FRUIT, [0, 0, 1, 1], None, "Mix of label input types"),
        (FRUIT, NAMES, ["apple"], "'lemon', which is not in classes"),
    ],
)
def test_a_failed_partial_fit_leaves_the_model_as_it_was(X, y, classes, message):
    model = mc.IB2().fit(FRUIT, NAMES)
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match=message):
        model.partial_fit(X, y, classes)
    assert pickle.dumps(model) == before
