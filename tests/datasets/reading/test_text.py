import numpy as np
import pytest

import milcourse as mc
from milcourse._files import DATA
from tests.datasets.reading.samples import BAGS, CSV, contents
from tests.marks import no_warnings

pytestmark = no_warnings

BODY = CSV.partition("\n")[2]
EXPECTED = (["a", "b"], [1, 0], BAGS)
FORMS = {
    "clean": CSV,
    "capitals": CSV.replace("bag,label", "BAG_ID,Class"),
    "aligned with spaces": "  " + CSV.replace(",", "    "),
    "spaces around cells": CSV.replace(",", " , "),
    "a tab after each comma": CSV.replace(",", ",\t"),
    "spaces and decimal commas": CSV.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'bag,label,x,y\na,1,"0,5",12\na,1,"1,25",-3\nb,0,"2,5",4',
    "some rows end in a comma": CSV.replace("12\n", "12,\n"),
    "a quoted empty cell at the end": CSV.replace("-3\n", '-3,""\n'),
    "empty rows": CSV.replace("\n", "\n\n,,,\n  \n"),
    "comments": '# 3 rows, 2 bags, 5" wide\n' + CSV.replace("\nb,", "\n% next\n# c,1,0,0\nb,"),
    "a comment that speaks of the header": "# bag,label,width,height\n" + CSV,
    "a hash above the rows' numbers": "#,bag,label,x,y\n1,a,1,0.5,12\n2,a,1,1.25,-3\n3,b,0,2.5,4",
    "a title with numbers": "Trial 3 of 12,,,\nRows,3\n\n" + CSV,
    "a title as wide as the table": "Trial 3 of 12\n" + CSV.replace(",", " "),
    "Excel's separator line": "sep=;\n" + CSV.replace(",", ";"),
    "a line break in a name": CSV.replace(",x,", ',"x\n\n#(mm)",'),
    "pandas' index": ",bag,label,x,y\n0,a,1,0.5,12\n1,a,1,1.25,-3\n2,b,0,2.5,4\n",
    "an empty first column": "".join(f",{line}\n" for line in CSV.splitlines()),
    "labels that end in a dot": CSV.replace(",1,", ",1.,").replace(",0,", ",0.,"),
    "a typographic minus": CSV.replace("-", "−"),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them(read, form):
    data = read(FORMS[form])
    assert contents(data) == EXPECTED
    assert data.y.dtype == np.int64


@pytest.mark.parametrize("above", ["", "My bags\n\n", "Run 3\n", "id,kind,x,y\n"])
def test_columns_by_position(read, above):
    assert contents(read(above + BODY, bag=0, label=-3)) == EXPECTED


@pytest.mark.parametrize(
    "above",
    [
        "% Column1: Bag ID\n% Column2: Bag class label\n",
        "# Each bag has a label\n",
        "#Each bag has a label\n",
        "Each bag has a label\n",
        "label bag x y z\n",
        "#text\n",
        "#Made in 2009\n",
    ],
)
def test_positions_win_over_whatever_stands_above_the_rows(read, above):
    data = read(above + "1 1 5 6 7\n1 1 8 9 3\n2 0 4 4 2\n", "a.txt", bag=0, label=1)
    assert contents(data) == (["1", "2"], [1, 0], [[[5, 6, 7], [8, 9, 3]], [[4, 4, 2]]])


def test_the_uci_form(read):
    data = read("M-1,1_1+1,42,-198,1.\nN-2,2_1+1,4,5,0.\n", "m.data", bag=0, label=-1, drop=[1])
    assert contents(data) == (["M-1", "N-2"], [1, 0], [[[42, -198]], [[4, 5]]])
    assert data.feature_names == ["column 2", "column 3"]


def test_ids_stay_text(read):
    ids = ["007", "7", "NA", "7.0", "1e3", "True", "=1+1", '5" disk']
    assert read("bag,label,x\n" + "".join(f"{bag},1,2\n" for bag in ids)).bag_ids == ids


def test_ids_may_all_start_with_a_hash(read):
    assert read("bag,label,x\n#1,1,5\n#2,0,6\n").bag_ids == ["#1", "#2"]


def test_numbers_inside_ids_do_not_make_spaces_the_separator(read):
    assert read("run 1 2\t1\t5\nrun 1 3\t0\t6\n", bag=0, label=1).bag_ids == ["run 1 2", "run 1 3"]


def test_source_rows_count_every_line(read):
    data = read('Title\n\nbag,label,x\n"a\nb",1,5\n# note\nc,0,6\n"a\nb",1,7\n')
    assert [rows.tolist() for rows in data.source_rows] == [[4, 8], [7]]


def test_a_decimal_comma_far_down_the_file(read):
    data = read("bag\tlabel\tx\n" + "a\t1\t2\n" * 500 + "a\t1\t2,5\n")
    assert data.bags[0][-2:].tolist() == [[2], [2.5]]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CSV.replace("1.25", ""), {}, "Row 3 is empty in column 'x'"),
        (CSV.replace(",-3", ""), {}, "Row 3 is empty in column 'y'"),
        (CSV.replace("1.25", "n/a"), {}, "Row 3 has 'n/a'.* column 'x'"),
        (CSV.replace("1.25", "inf"), {}, "Row 3 has 'inf'"),
        (CSV.replace("1.25", "1_2"), {}, "Row 3 has '1_2'"),
        (CSV.replace("-3", '"1,300"'), {}, "Row 3 has '1,300'.*thousands"),
        (CSV.replace("-3", "1,300"), {}, "Row 3 has 5 cells"),
        (CSV.replace("b,0", ",0"), {}, "Row 4 has no bag id"),
        (CSV.replace("b,0", "b,NA"), {}, "Row 4 has no label"),
        (CSV.replace("b,0", "b,#REF!"), {}, "Row 4 has no label, only '#REF!'"),
        (CSV.replace("b,0", '"b,0'), {}, "Row 4 opens a quote"),
        (CSV.replace("b,0", "#2,0"), {}, "Row 4 could be a comment"),
        (CSV + "Total,2,4.25,13", {}, "Row 5, 'Total', looks like a row of totals"),
        ("c,1,2,3\n" + CSV, {}, "Row 1 looks like data"),
        ("c,1\n" + BODY, {"bag": 0, "label": 1}, "Row 1 is empty in column 2"),
        ("a,yes,?\na,yes,1\nb,no,2", {"bag": 0, "label": 1}, "Row 1 could be a header"),
        (CSV.replace("bag", "id"), {}, "bag=.* 0: 'id', 1: 'label', 2: 'x', 3: 'y'"),
        (CSV.replace("x", "class"), {}, "More than one column is headed label or class"),
        (CSV.replace(",x,", ",,"), {}, r"Column 2 .* no name.* drop=\[2\]"),
        (BODY, {}, "no header.* 0 to 3"),
        ("# " + CSV, {}, "starts with # or % is never the header"),
        (CSV, {"drop": ["z"]}, "'z', given for drop=, is not a column"),
        (CSV, {"bag": 1}, "both column 1"),
        (CSV, {"drop": ["x", "y"]}, "No column is left"),
        (CSV, {"encoding": "klingon"}, "encoding='klingon'"),
        (CSV.encode("utf-16-le"), {}, "encoding="),
        ("bag,label,x\n", {}, "No rows of data"),
        ("", {}, "is empty"),
    ],
)
def test_a_refusal_names_its_cause(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


@pytest.mark.parametrize("mark", ",.")
def test_a_mark_that_may_separate_thousands_needs_a_word_from_the_user(read, mark):
    text = f"bag;label;x\na;1;1{mark}234\n"
    with pytest.raises(ValueError, match=f"Row 2 .* pass decimal='{mark}'"):
        read(text)
    assert read(text, decimal=mark).bags[0].item() == 1.234
    assert read(text + f"a;1;0{mark}5").bags[0][0, 0] == 1.234


@pytest.mark.parametrize("names", ["0,1,2,3", "id,kind,400,410"])
def test_a_header_of_numbers_needs_a_word_from_the_user(read, names):
    with pytest.raises(ValueError, match="header=True"):
        read(f"{names}\n{BODY}", bag=0, label=1)
    assert contents(read(f"{names}\n{BODY}", bag=0, label=1, header=True)) == EXPECTED
    assert len(read(f"{names}\n{BODY}", bag=0, label=1, header=False).bags) == 3


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_an_encoding_is_never_guessed(read, encoding):
    content = "bag,label,x\nкот,1,2".encode(encoding)
    with pytest.raises(ValueError, match=f"encoding=.*'{encoding}'"):
        read(content)
    assert read(content, encoding=encoding).bag_ids == ["кот"]


@pytest.mark.parametrize("types", ["string\t0 1\tcontinuous\tcontinuous\ts", "d\td\tc\tc\ts"])
def test_oranges_types_and_roles(read, types):
    rows = BODY.replace(",", "\t").replace("\n", "\tseen\n")
    text = f"bag\till\tx\ty\tnote\n{types}\nmeta\tclass\t\t\tignore\n{rows}"
    assert contents(read(text, "a.tab")) == EXPECTED


def test_a_bundled_file_reads_as_its_loader_does():
    data = mc.datasets.read_bags(DATA / "musk1.csv")
    assert contents(data) == contents(mc.datasets.load_musk1())


def test_a_long_file_keeps_its_ids_and_row_numbers(read):
    data = read("bag,label,x\r\n" + "Zoë,1,0.5\r\n007,0,2\r\n007,0,3\r\n" * 40_000)
    assert data.bag_ids == ["Zoë", "007"]
    assert [bag.sum() for bag in data.bags] == [20_000, 200_000]
    assert data.source_rows[1][-1] == 120_001


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_that_pandas_reads_in_pieces_keeps_its_ids_and_row_numbers(read, line_end):
    header = "bag,label," + ",".join(f"x{at}" for at in range(100))
    rows = [f"{n // 4:05},{n // 4 % 2},{n}" + ",0.125" * 99 for n in range(12_000)]  # 7 MB
    data = read(line_end.join([header, *rows]))
    assert data.bag_ids == [f"{n:05}" for n in range(3000)]
    assert [row[0] for bag in data.bags for row in bag] == list(range(12_000))
    rows[-2] = rows[-2].removesuffix("0.125")
    with pytest.raises(ValueError, match="Row 12000 is empty in column 'x99'"):
        read(line_end.join([header, *rows]))


def test_a_long_file_with_ids_in_several_scripts_reads_whole(read):
    ids = [f"{word} {number}" for number in range(10_000) for word in ("bag", "сумка", "袋")]
    data = read("bag,label,x\n" + "".join(f"{id},{at % 2},{at}\n" for at, id in enumerate(ids)))
    assert data.bag_ids == ids
    assert np.vstack(data.bags).ravel().tolist() == list(range(len(ids)))
