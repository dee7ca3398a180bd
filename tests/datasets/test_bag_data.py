"""The summary, the table of witnesses and its export."""

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import milcourse as mc


def bag_data(bags, y, names=("x", "y")):
    ids = [str(at) for at in range(len(bags))]
    return mc.datasets.BagData([np.array(b, float) for b in bags], np.array(y), ids, list(names))


def test_the_summary_warns_when_most_bags_share_a_row():
    bags = [[[0, 0], [1, 2]], [[-0.0, 0], [3, 4]], [[0, 0]], [[5, 6]]]
    summary = bag_data(bags, [0, 1, 0, 1]).summary()
    (warning,) = summary.warnings
    assert "3 of the 4 bags" in warning and "minimal" in warning and "average" in warning
    assert "3 of the 4 bags" in repr(summary) and "3 of the 4 bags" in summary._repr_html_()


def test_half_is_not_enough_and_a_repeat_within_a_bag_does_not_count():
    bags = [[[0, 0]], [[0, 0]], [[1, 1], [1, 1]], [[5, 6]]]
    summary = bag_data(bags, [0, 1, 0, 1]).summary()
    assert (summary.facts["Sharing a row"], summary.warnings) == ("2 bags (50%)", [])


def test_the_summary_warns_unless_there_are_two_classes():
    assert "1 distinct label," in bag_data([[[0, 0]], [[1, 1]]], [1, 1]).summary().warnings[0]


def test_names_and_labels_stay_text_in_html():
    data = bag_data([[[0, 0]], [[1, 9]]], ["<b>", "$a$"], ["<i>x", "y"])
    html = data.summary()._repr_html_()
    assert "&lt;b&gt;" in html and "&lt;i&gt;x" in html
    assert "<i>" not in html and "$a$" not in html


@pytest.fixture
def planted():
    """In each positive bag, the witness is the row with x = 1000."""
    rows = [(f"{n:03}", n % 2, x, n) for x in (0, 1) for n in range(8)]
    rows += [(f"{n:03}", 1, 1000, n) for n in range(1, 8, 2)]
    return mc.datasets.read_bags(pd.DataFrame(rows, columns=["bag", "label", "x", "row"]))


@pytest.mark.parametrize("wrapping", ["bare", "pipeline", "search"])
def test_witnesses_by_id_and_row_in_the_users_units(planted, wrapping):
    model = mc.BagKNN(1, distance="maximal")
    if wrapping != "bare":
        model = make_pipeline(mc.BagScaler(), model)
    if wrapping == "search":
        model = GridSearchCV(model, {"bagknn__n_neighbors": [1, 2]}, cv=2)
    table = planted.witness_table(model.fit(planted.bags, planted.y))
    assert list(table) == [
        "bag",
        "label",
        "predicted",
        "score",
        "row",
        "source_row",
        "x",
        "row (feature)",
    ]
    assert table.pop("score").tolist() == [
        own.max() for own in mc.instance_scores(model, planted.bags)
    ]
    assert table.iloc[3].tolist() == ["003", 1, 1, 2, 17, 1000, 3]
    assert table["predicted"].tolist() == planted.y.tolist()
    assert "mathjax_ignore" in table.head()._repr_html_()


def test_a_model_without_witnesses_is_refused(planted):
    with pytest.raises(ValueError, match="BagScaler has no witnesses"):
        planted.witness_table(mc.BagScaler())


def test_exported_text_stays_text(tmp_path):
    ids = ["007", "=1+1", "+1", "@a", "#N/A", "1-2", "Zoë"]
    table = pd.DataFrame({"=bag": [*ids, "\x1b"], "x": [*range(7), np.nan]})
    mc.datasets.save_table(table, tmp_path / "a.xlsx")
    texts, numbers = load_workbook(tmp_path / "a.xlsx").active.columns
    assert [cell.value for cell in texts] == ["=bag", *ids, "\\x1b"]
    assert {cell.data_type for cell in texts} == {"s"}
    assert [cell.value for cell in numbers] == ["x", *range(7), None]


def test_what_a_cell_cannot_hold_becomes_text(tmp_path):
    table = pd.DataFrame({"id": ["a\ufffe", "\ud800", 10**17 + 1, np.inf, (1, 2)]}, dtype=object)
    mc.datasets.save_table(table, tmp_path / "a.xlsx")
    found = [cell.value for cell in next(load_workbook(tmp_path / "a.xlsx").active.columns)]
    assert found == ["id", "a\\ufffe", "\\ud800", "100000000000000001", "inf", "(1, 2)"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pd.DataFrame({"note": ["a" * 40_000]}), "40,000 characters"),
        (pd.DataFrame(np.zeros((1, 16_385))), "16,385 columns"),
        (pd.DataFrame(np.zeros((2**20, 1))), "1,048,576 rows"),
    ],
)
def test_a_table_that_would_be_cut_is_refused(tmp_path, table, message):
    with pytest.raises(ValueError, match=message):
        mc.datasets.save_table(table, tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


def test_csv_is_refused_because_it_cannot_keep_text_safe(tmp_path):
    with pytest.raises(ValueError, match=r"\.xlsx"):
        mc.datasets.save_table(pd.DataFrame({"bag": ["=1"]}), tmp_path / "a.csv")
