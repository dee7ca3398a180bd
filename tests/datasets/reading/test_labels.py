"""Labels and groups: in a sheet, in several columns, or not there at all."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import milcourse as mc
from tests.datasets.reading.samples import (
    BAGS,
    CSV,
    FEATURES,
    FILES,
    RELATIONAL_HEADER,
    cells,
    contents,
    mat,
    workbook,
)
from tests.marks import no_warnings

pytestmark = no_warnings

ROWS = "bag,x,y\na,0.5,12\na,1.25,-3\nb,2.5,4\n"
TWO_LABELS = "bag,wren,x,y,thrush\na,1,0.5,12,1\na,1,1.25,-3,1\nb,0,2.5,4,1\n"
NO_CLASS = RELATIONAL_HEADER.replace("@attribute class{0,1}\n", "")
BIRDS = NO_CLASS.replace("@data", "@attribute wren {0,1}\n@attribute thrush {0,1}\n@data")
BIRDS += "a,'0.5,12\\n1.25,-3',1,1\nb,'2.5,4',0,1\n"


@pytest.mark.parametrize(
    ("content", "name", "options"),
    [
        (ROWS, "a.csv", {}),
        (ROWS.partition("\n")[2], "a.csv", {"bag": 0}),
        (CSV.replace(",1,", ",?,").replace(",0,", ",,"), "a.csv", {}),
        (workbook(s=[row.split(",") for row in ROWS.split()]), "a.xlsx", {}),
        (NO_CLASS + "a,'0.5,12\\n1.25,-3'\nb,'2.5,4'", "a.arff", {}),
        (mat(features=FEATURES, bag_ids=[1, 1, 2]), "a.mat", {}),
        (mat(bags=cells([*map(np.array, BAGS)])), "a.mat", {}),
        *((FILES[name], name, {}) for name in FILES if name != "saved.csv"),
    ],
    ids=lambda _: "",
)
def test_a_table_with_no_labels(read, content, name, options):
    data = read(content, name, labeled=False, **options)
    assert (data.y, [bag.tolist() for bag in data.bags]) == (None, BAGS)


def test_a_table_that_lacks_its_labels_is_told_both_ways_on(read):
    with pytest.raises(ValueError, match=r"No column is headed label.* labels=.* labeled=False"):
        read(ROWS)


@pytest.mark.parametrize(
    ("rows", "sheet", "options"),
    [
        (ROWS, "bag,label\nb,0\na,1", {}),
        (ROWS, "b 0\na 1", {}),
        (ROWS, "Survey\n# a note\nname;heard\nb;0\na;1", {}),
        (ROWS, "name,age,heard\nb,5,0\na,6,1", {"label": 2}),
        (ROWS.replace("bag", "clip"), "age,heard,clip\n5,0,b\n6,1,a", {"bag": 0, "label": "heard"}),
        (CSV.replace("b,0", "b,1"), "bag,label\nb,0\na,1", {}),
    ],
)
def test_a_tables_labels_in_a_sheet(read, tmp_path, rows, sheet, options):
    (tmp_path / "sheet.csv").write_text(sheet)
    assert contents(read(rows, labels="sheet.csv", **options)) == (["a", "b"], [1, 0], BAGS)


def test_a_sheet_must_fit_its_table(read):
    with pytest.raises(ValueError, match=r"1 label with no bag: 'c'\. 1 bag with no label: 'b'"):
        read(ROWS, labels=pd.DataFrame({"bag": ["a", "c"], "label": [1, 0]}))


def test_a_tables_group_may_be_in_either_file(read):
    sheet = pd.DataFrame({"bag": ["b", "a"], "label": [0, 1], "group": ["q", "p"]})
    rows = "bag,site,x\na,7,0.5\nb,8,2.5"
    assert read(rows, labels=sheet, drop="site").groups.tolist() == ["p", "q"]
    assert read(rows, labels=sheet, group="site").groups.tolist() == ["7", "8"]
    for options, message in ({}, "group='site'"), ({"group": "farm"}, "'farm', given for group="):
        with pytest.raises(ValueError, match=message):
            read(rows, labels=sheet, **options)


@pytest.fixture(params=["table", "arrays", "csv files", "pictures"])
def with_sheet(request, tmp_path):
    """Reads the bags a, b and c, from each kind of source."""
    if request.param == "table":
        rows = pd.DataFrame({"bag": list("abc"), "x": [5, 6, 7]})
        return lambda sheet, **options: mc.datasets.read_bags(rows, labels=sheet, **options)
    for name in "abc":
        if request.param == "arrays":
            np.save(tmp_path / name, [[5]])
        elif request.param == "csv files":
            (tmp_path / f"{name}.csv").write_text("x\n5")
        else:
            Image.new("L", (4, 4)).save(tmp_path / f"{name}.png")
    reader, more = mc.datasets.read_bags, {"progress": False}
    if request.param == "pictures":
        reader, more["patch"] = mc.datasets.read_image_bags, 4
    return lambda sheet, **options: reader(tmp_path, labels=sheet, **more, **options)


@pytest.mark.parametrize("name", ["patient", "case_id"])
@pytest.mark.parametrize("patients", [[7, 7, 9], ["p", "P", "q"]])
def test_a_sheets_patients_are_not_passed_over(with_sheet, name, patients):
    sheet = pd.DataFrame({"bag": list("abc"), name: patients, "label": [1, 1, 0]})
    with pytest.raises(ValueError, match=f"group='{name}'.* drop="):
        with_sheet(sheet)
    assert len(set(with_sheet(sheet, group=name).groups)) == 2
    assert with_sheet(sheet, drop=name).groups is None
    assert with_sheet(sheet.assign(**{name: [1, 2, 3]})).groups is None  # no two bags share one
    with pytest.raises(ValueError, match="'typo', given for drop="):
        with_sheet(sheet, drop=[name, "typo"])


def test_several_labels_in_a_sheet(with_sheet):
    sheet = pd.DataFrame({"file": list("abc"), "wren": [1, 0, 0], "thrush": [1, 1, 0]})
    data = with_sheet(sheet, label=["thrush", "wren"])
    assert (data.y.tolist(), data.label_names) == ([[1, 1], [1, 0], [0, 0]], ["thrush", "wren"])


@pytest.mark.parametrize(
    ("content", "name", "options"),
    [
        (TWO_LABELS, "a.csv", {"label": ["wren", "thrush"]}),
        (TWO_LABELS, "a.csv", {"label": np.array([1, -1])}),
        (BIRDS, "a.arff", {}),
    ],
)
def test_several_labels(read, content, name, options):
    assert contents(data := read(content, name, **options)) == (["a", "b"], [[1, 1], [0, 1]], BAGS)
    assert data.label_names == ["wren", "thrush"]
    assert data.summary().facts["Labels"] == "2 for each bag: 'wren', 'thrush'"
    assert data.summary().warnings == []
    assert len(data.witness_table(mc.BagKNN(1).fit(data.bags, data.y[:, 0]))) == 2


def test_a_relational_files_other_labels_are_no_features(read):
    assert contents(read(BIRDS, "a.arff", label="wren")) == (["a", "b"], [1, 0], BAGS)
    with pytest.raises(ValueError, match="names its own bags and labels"):
        read(BIRDS, "a.arff", label="x")


def test_a_relational_files_patients_are_no_labels(read):
    text = BIRDS.replace("thrush", "patient") + "c,'3,4',1,2"
    with pytest.raises(ValueError, match="group='patient'"):
        read(text, "a.arff")
    data = read(text, "a.arff", group="patient")
    assert (data.y.tolist(), data.groups.tolist()) == ([1, 0, 1], ["1", "1", "2"])


def test_a_copy_of_any_label_is_refused(read):
    with pytest.raises(ValueError, match="'x' is a copy of the label"):
        read("bag,a,b,x\np,0,1,1\nq,0,0,0", label=["a", "b"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": []}, "label= is empty"),
        ({"label": ["label", 1]}, "names a column twice"),
        ({"bag": [0]}, "bag= takes one column"),
        ({"label": 1, "labeled": False}, "leave out labels= and label="),
        ({"labels": ["wren"]}, "For columns of labels, pass label="),
    ],
)
def test_arguments_that_make_no_sense_are_named(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(CSV, **options)
