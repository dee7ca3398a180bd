"""Labels, warnings and DataFrames."""

import io

import numpy as np
import pandas as pd
import pytest

import milcourse as mc
from tests.datasets.reading.samples import contents
from tests.marks import no_warnings

pytestmark = no_warnings


def from_columns(bag, label, pos_label=None, **features):
    table = pd.DataFrame({"bag": list(bag), "label": label, **features})
    return mc.datasets.read_bags(table, pos_label=pos_label)


def test_labels_that_differ_make_a_positive_bag_and_a_warning():
    with pytest.warns(UserWarning, match="Labels differ within 1 bag.*'b'") as caught:
        data = from_columns("bab", [0, 0, 1], x=[5, 6, 7])
    assert contents(data) == (["b", "a"], [1, 0], [[[5], [7]], [[6]]])
    assert [warning.filename for warning in caught] == [__file__]


def test_text_labels_that_differ_need_the_positive_one_named():
    with pytest.raises(ValueError, match="pos_label="):
        from_columns("bab", ["inert", "inert", "active"], x=[5, 6, 7])
    with pytest.warns(UserWarning, match="Labels differ"):
        data = from_columns("bab", ["inert", "inert", "active"], "active", x=[5, 6, 7])
    assert data.y.tolist() == ["active", "inert"]


@pytest.mark.parametrize("classes", [(0, 1), (-1, 1), (False, True), ("no", "yes"), (0.5, 1.5)])
def test_labels_come_back_as_given_and_a_copy_in_any_coding_is_refused(classes):
    positive = np.arange(12) % 2
    labels = [classes[at] for at in positive]
    with pytest.raises(ValueError, match=r"column 'leak' is a copy.* add 'leak' to drop"):
        from_columns(range(12), labels, x=range(12), leak=positive)
    data = from_columns(range(12), labels, x=range(12), constant=1)
    assert [(label, type(label)) for label in data.y.tolist()] == [(c, type(c)) for c in labels]


def test_a_feature_that_only_resembles_the_label_draws_no_warning():
    data = from_columns(range(12), [0, 1] * 6, x=[0, 1] * 5 + [0, 0])
    assert data.feature_names == ["x"]


def test_a_dataframe_of_mixed_types_is_read_and_left_alone():
    table = pd.DataFrame(
        {
            "id": [7.0, 8.0],
            "kind": pd.Categorical(["1", "0"]),
            0: pd.array([3, 4], dtype="Int64"),
            "flag": [False, True],
            "text": ["0.5", "2"],
        }
    )
    before = table.copy()
    data = mc.datasets.read_bags(table, bag="ID", label="kind")
    assert contents(data) == (["7", "8"], [1, 0], [[[3, 0, 0.5]], [[4, 1, 2]]])
    assert data.feature_names == ["0", "flag", "text"]
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize("column", [[1, np.nan], pd.array([1, None], dtype="Int64"), ["1", None]])
def test_a_missing_value_in_a_dataframe_is_reported(column):
    with pytest.raises(ValueError, match="Row 1 is empty in column 'x'"):
        from_columns("ab", [0, 1], x=column)


def test_other_sources_are_refused(tmp_path):
    with pytest.raises(ValueError, match="path or a DataFrame"):
        mc.datasets.read_bags(np.zeros((2, 3)))
    with pytest.raises(FileNotFoundError):
        mc.datasets.read_bags(tmp_path / "absent.csv")


@pytest.mark.parametrize("other", ["ASH", "Ａｓｈ", "Ash."])
def test_ids_that_are_nearly_the_same_are_two_bags_and_a_warning(other):
    with pytest.warns(UserWarning, match=f"'Ash' and '{other}'"):
        assert from_columns(["Ash", other], [0, 1], x=[5, 6]).bag_ids == ["Ash", other]


def test_groups_that_are_nearly_the_same_are_one():
    data = from_columns("abcd", [0, 1, 0, 1], group=["p01", "p2", "P01", "p2."], x=[5, 6, 7, 8])
    assert (data.groups.tolist(), data.feature_names) == (["p01", "p2", "p01", "p2"], ["x"])


@pytest.mark.parametrize("name", ["Patient", "subject_no", "PatientID", "scan id"])
@pytest.mark.parametrize("patients", [[7, 7, 7, 7, 9, 9], list("ppppqq")])
def test_a_patient_is_no_feature(name, patients):
    with pytest.raises(ValueError, match=f"group='{name}'.* drop="):
        from_columns("aabbcc", [0, 0, 1, 1, 0, 0], x=np.arange(6) / 2, **{name: patients})


@pytest.mark.parametrize("name", ["patient age", "acid", "Mach number"])
def test_a_measurement_of_a_whole_bag_is_one(name):
    assert from_columns("aabb", [0, 0, 1, 1], **{name: [7, 7, 9, 9]}).feature_names == [name]


@pytest.mark.parametrize("name", ["index", "ID", "row no.", "instance_id"])
def test_a_rows_number_is_no_feature(name):
    with pytest.raises(ValueError, match="seems to number the rows"):
        from_columns("aabb", [0, 0, 1, 1], x=0.5, **{name: [3, 4, 8, 9]})


def test_an_index_that_went_through_pandas_twice_is_left_out():
    table = pd.DataFrame({"bag": list("abcd"), "label": [1, 0, 1, 0], "x": 0.5}).sort_values(
        "label"
    )
    for _ in range(2):
        table = pd.read_csv(io.StringIO(table.to_csv()))
        assert mc.datasets.read_bags(table).feature_names == ["x"]


def test_a_missing_id_in_a_dataframe_is_reported():
    with pytest.raises(ValueError, match="Row 1 has no bag id"):
        from_columns(["a", None, "b"], [0, 1, 1], x=[5, 6, 7])
