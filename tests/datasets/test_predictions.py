"""`prediction_table`, on a file with no labels."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import Ridge
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline

import milcourse as mc
from tests.multi.test_ensemble import CLASS, HAS, planted

BAGS = planted(HAS, 0)


@pytest.fixture
def new(tmp_path):
    table = pd.DataFrame(np.vstack(BAGS), columns=list("abc")).assign(bag=np.arange(360) // 4)
    table.to_csv(tmp_path / "new.csv", index=False)
    return mc.datasets.read_bags(tmp_path / "new.csv", labeled=False)


def test_the_probability_is_of_the_positive_class_and_the_row_is_the_files(new):
    model = make_pipeline(mc.BagScaler(), mc.BagForest(pos_label="ill", random_state=0))
    table = new.prediction_table(model.fit(BAGS, np.where(HAS[:, 1], "ill", "well")))
    assert list(table) == ["bag", "prediction", "probability", "source_row"]
    assert_array_equal(table.probability > 0.5, table.prediction == "ill")
    assert_array_equal(table.source_row[HAS[:, 1]], 3 + 4 * np.flatnonzero(HAS[:, 1]))


def test_of_many_classes_it_is_the_predicted_ones(new):
    model = OneVsRestClassifier(mc.BagForest(random_state=0)).fit(BAGS, CLASS * 10)
    assert_array_equal(
        new.prediction_table(model).probability, model.predict_proba(new.bags).max(1)
    )


def test_each_of_several_labels_has_its_columns(new):
    model = OneVsRestClassifier(mc.MISVM()).fit(BAGS, HAS[:, :2])
    table = new.prediction_table(model, label_names=["wren", "jay"])
    assert list(table)[1:] == [
        "wren prediction",
        "wren source_row",
        "jay prediction",
        "jay source_row",
    ]
    assert_array_equal(table["jay prediction"], model.predict(new.bags)[:, 1])
    with pytest.raises(ValueError, match="has 2 labels"):
        new.prediction_table(model, label_names=["wren"])
    with pytest.raises(ValueError, match="several labels"):
        new.witness_table(model)


def test_a_regressor_has_only_its_prediction(new):
    model = make_pipeline(mc.BagPooler(), Ridge()).fit(BAGS, HAS.sum(axis=1))
    assert list(new.prediction_table(model)) == ["bag", "prediction"]
