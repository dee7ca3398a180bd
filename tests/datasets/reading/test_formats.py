"""ARFF, MATLAB and Excel."""

import io
import warnings

import numpy as np
import pytest
from openpyxl import load_workbook
from scipy.io import loadmat

from tests.datasets.reading.samples import (
    BAGS,
    FEATURES,
    FILES,
    FLAT,
    HEADER,
    RELATIONAL,
    RELATIONAL_HEADER,
    ROWS,
    cells,
    contents,
    mat,
    opaque,
    prtools,
    rezipped,
    three_arrays,
    workbook,
)
from tests.marks import no_warnings

pytestmark = no_warnings

FIRST, SECOND = map(np.array, BAGS)


@pytest.mark.parametrize(
    ("name", "ids", "y"),
    [
        ("relational.arff", ["a", "b"], [1, 0]),
        ("flat.arff", ["a", "b"], [1, 0]),
        ("book.xlsx", ["a", "b"], [1, 0]),
        ("arrays.mat", ["1", "2"], [1, -1]),
        ("cells.mat", ["1", "2"], [1, 0]),
        ("prtools.mat", ["a", "bcd"], ["positive", "negative"]),
    ],
)
def test_each_format_needs_no_arguments(read, name, ids, y):
    assert contents(read(FILES[name], name)) == (ids, y, BAGS)


def test_a_deprecation_in_scipy_is_not_taken_for_damage(read, monkeypatch):
    def newer_loadmat(*args, **options):
        warnings.warn("A default will change.", DeprecationWarning, stacklevel=2)
        return loadmat(*args, **options)

    monkeypatch.setattr("milcourse.datasets.reading.matlab.loadmat", newer_loadmat)
    assert contents(read(FILES["arrays.mat"], "a.mat")) == (["1", "2"], [1, -1], BAGS)


def test_a_relational_line_with_stray_commas_and_a_weight(read):
    data = read(RELATIONAL_HEADER + "a,'1,2,\\n3,4,',1,{2}", "a.arff")
    assert contents(data) == (["a"], [1], [[[1, 2], [3, 4]]])
    assert data.feature_names == ["x", "y"]


def test_arff_ids_may_be_quoted_and_not_ascii(read):
    text = RELATIONAL_HEADER + "'Zoë\\'s, 5%','1,2',1 % a note\n007,'3,4',0"
    assert read(text, "a.arff").bag_ids == ["Zoë's, 5%", "007"]


def test_dropping_from_a_relational_file_counts_features_only(read):
    assert read(RELATIONAL, "a.arff", drop=[0]).feature_names == ["y"]


def test_a_cell_array_whose_last_feature_is_the_label(read):
    leaky = [np.insert(FIRST, 2, 1, axis=1), 1], [np.insert(SECOND, 2, 0, axis=1), 0]
    with pytest.raises(ValueError, match=r"column 2 .* copy of the label"):
        read(mat(data=cells(*leaky)), "a.mat")
    assert contents(read(mat(data=cells(*leaky)), "a.mat", drop=[-1]))[2] == BAGS


@pytest.mark.parametrize(
    "content",
    [
        mat(bags=cells([FIRST, SECOND]), labels=[1, 0]),
        mat(features=FEATURES, bag_ids=[1, 1, 2], labels=[1, 0]),
    ],
    ids=["cells", "arrays"],
)
def test_matlab_files_with_one_label_per_bag(read, content):
    assert contents(read(content, "a.mat")) == (["1", "2"], [1, 0], BAGS)


def test_prtools_with_instance_labels_and_narrow_integers(read):
    with pytest.warns(UserWarning, match="Labels differ"):
        data = read(mat(x=prtools((1, 2, 1), np.int16([[-30000], [1], [30000]]))), "a.mat")
    assert data.y.tolist() == ["positive", "negative"]
    assert data.bags[1][0, 0] - data.bags[0][0, 0] == 60000


def test_a_sheet_as_people_make_it(read):
    rows = [["Trial", 3], [], [None, *HEADER], [None, "007", 1, "0,5", 2], ["# by hand"]]
    data = read(workbook(notes=[["Read me"]], data=[*rows, [None, 7, 0, 1.5, 3]]), "a.XLSX")
    assert contents(data) == (["007", "7"], [1, 0], [[[0.5, 2]], [[1.5, 3]]])
    assert np.concatenate(data.source_rows).tolist() == [4, 6]


def test_a_workbook_with_two_tables_needs_a_choice(read):
    content = workbook(train=[HEADER, *ROWS], test=[HEADER, ROWS[2]])
    with pytest.raises(ValueError, match=r"'train', 'test'.*sheet="):
        read(content, "a.xlsx")
    assert read(content, "a.xlsx", sheet="test").bag_ids == ["b"]


REFUSALS = [
    ("a.arff", RELATIONAL.replace("1.25", "?"), r"Row 2 of bag 'a' has '\?'.* column 'x'"),
    ("a.arff", RELATIONAL.replace("1.25", ""), "Row 2 of the bag on line 10 has 1 value"),
    ("a.arff", RELATIONAL.replace("b,", "a,"), "Lines 10 and 11 both hold a bag 'a'"),
    ("a.arff", RELATIONAL.replace("2.5,4", ""), "line 11 is empty"),
    ("a.arff", FLAT.replace("b,0", "b,?"), "Row 9 has no label"),
    ("a.arff", FLAT + "{0 c, 2 5}", "sparse"),
    ("a.mat", mat(X=FEATURES, note="hello"), r"holds X \(3 × 2 double\), note"),
    ("a.mat", mat(B=cells([FIRST], [SECOND]), y=[1, 0]), r"B \(2 × 1 cell\), y .* load the file"),
    (
        "a.mat",
        mat(False)
        + opaque(b"x", b"prdataset", True)
        + mat(False, x=np.uint8([1]))[128:].replace(b"\1\0\1\0x", b"\1\0\0\0\0"),
        r"holds x \(an object of the class prdataset\)\. .* load the file yourself",
    ),
    ("a.mat", three_arrays(bag_ids=[1, 2]), "3 rows of features, 2 bag ids"),
    ("a.mat", three_arrays(bag_ids=[2, 2, 1], labels=[1, 0]), "unclear which label"),
    ("a.mat", mat(data=cells([FIRST, 1], [SECOND.T, 0])), "Bag 2 is 2 × 1"),
    ("a.mat", mat(x=prtools((2, 2, 0))), "bag 'bcd' has no label"),
    ("a.mat", b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM", "-v7"),
    ("a.xlsx", workbook(s=[HEADER, ["a", 1, None, 2]]), "Row 2 is empty in column 'x'"),
    ("a.csv.gz", b"\x1f\x8b", "Unpack it"),
]


@pytest.mark.parametrize(("name", "content", "message"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_a_refusal_names_its_cause(read, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, name)


@pytest.mark.parametrize("compress", [False, True])
def test_matlabs_strings_and_tables_are_passed_over(read, compress):
    extras = opaque(b"note", b"string", compress) + opaque(b"facts", b"table", compress)
    good = FILES["arrays.mat"]
    for content in good + extras, good[:128] + extras + good[128:]:
        assert contents(read(content, "a.mat")) == (["1", "2"], [1, -1], BAGS)
    with pytest.raises(ValueError, match="Only MATLAB can read a string, categorical or table"):
        read(mat(features=FEATURES) + extras, "a.mat")


@pytest.mark.parametrize(
    "row", [["c", 1, 2, "=C4*2"], ["c", 1, "=1", "=2"], ["=A2", "=B2", "=1", "=2"]]
)
def test_a_formula_with_no_stored_value_is_named(read, row):
    with pytest.raises(ValueError, match="Row 5 has a formula whose value is not stored"):
        read(workbook(s=[HEADER, *ROWS, row]), "a.xlsx")


def test_a_formula_is_read_from_its_stored_value_and_may_be_dropped_without_one(read):
    content = workbook(s=[HEADER, ["a", 1, 2, "=C2*2"]])
    assert read(content, "a.xlsx", drop=["y"]).bags[0].tolist() == [[2]]
    stored = rezipped(content, b"</f><v />", b"</f><v>4</v>")
    stored = rezipped(stored, b"</f><v></v>", b"</f><v>4</v>")  # as lxml writes it
    assert read(stored, "a.xlsx").bags[0].tolist() == [[2, 4]]


def test_a_strict_open_xml_workbook_is_named(read):
    usual = b"schemas.openxmlformats.org/officeDocument/2006"
    strict = rezipped(FILES["book.xlsx"], usual, b"purl.oclc.org/ooxml/officeDocument")
    with pytest.raises(ValueError, match="Strict Open XML"):
        read(strict, "a.xlsx")


def test_an_id_is_read_as_its_cell_shows_it(read):
    book = load_workbook(io.BytesIO(workbook(s=[HEADER, [7, 1, 2, 3], ["7", 0, 4, 5]])))
    book["s"]["A2"].number_format = book["s"]["C2"].number_format = "000"
    book.save(file := io.BytesIO())
    assert contents(read(file.getvalue(), "a.xlsx")) == (["007", "7"], [1, 0], [[[2, 3]], [[4, 5]]])
