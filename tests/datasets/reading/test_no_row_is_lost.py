"""Every row is an instance, the header, a title, a comment or a blank, or a message names it."""

import re

import numpy as np
import pytest

from tests.datasets.reading.samples import contents, workbook
from tests.marks import no_warnings

TITLES = [["Owl survey"], ["Site", "north wood"], ["Made in May"]]


def damaged(row, n_features, rng):
    at = 2 + rng.randint(n_features)
    return [
        [*row[:at], "", *row[at + 1 :]],  # a gap
        [*row[:at], "n/a", *row[at + 1 :]],
        row[:at],  # cut short
        [*row[:2], *["?"] * n_features],
        [f"#{row[0]}", *row[1:]],
        ["", *row[1:]],
        [*row[: 2 + n_features], "", "stray"],
    ][rng.randint(7)]


def random_table(rng):
    """Rows of cells, the numbers of those that are instances, and the arguments to read them."""
    n_features, has_header, has_notes = rng.randint(1, 4), rng.rand() < 0.7, rng.rand() < 0.5
    classes = [["0", "1"], ["no", "yes"]][rng.randint(2)]
    prefix, share_with_notes = rng.choice(["", "bag"]), float(rng.choice([0.1, 0.9])) * has_notes
    data = [
        [f"{prefix}{at // 2 + 1}", classes[at // 2 % 2], *map(str, rng.rand(n_features).round(2))]
        + ["seen"] * (rng.rand() < share_with_notes or (has_notes and at == 0))
        for at in range(rng.randint(6, 13))
    ]
    for at in set(rng.choice([0, 0, 1, -1], rng.randint(3))):
        data[at] = damaged(data[at], n_features, rng)
    is_named = has_header and rng.rand() < 0.3
    names = ["bag", "label"] if is_named else ["id", "result"]
    rows = [TITLES[at] for at in rng.permutation(3)[: rng.randint(3)]]
    rows += [[*names, *"xyz"[:n_features], *["notes"] * int(has_notes)]] * int(has_header)
    instances = set()
    for row in data:
        rows += [[]] * (rng.rand() < 0.1) + [row]
        instances.add(len(rows))
    options = {} if is_named else {"bag": 0, "label": 1}
    options |= {"drop": [2 + n_features]} if has_notes else {}
    return rows, instances, options | ({"header": bool(has_header)} if rng.rand() < 0.5 else {})


@pytest.mark.parametrize(("name", "n_tables"), [("a.csv", 1500), ("a.xlsx", 150)])
def test_generated_tables(read, name, n_tables):
    rng, outcomes = np.random.RandomState(0), []
    for _ in range(n_tables):
        rows, instances, options = random_table(rng)
        separator = rng.choice([",", ";", "\t"])
        text = "\n".join(separator.join(row) for row in rows)
        try:
            data = read(text if name == "a.csv" else workbook(s=rows), name, **options)
        except ValueError as error:
            assert re.search(r"Row \d+|[Cc]olumn", str(error)), (text, options)
            outcomes.append("refused")
            continue
        assert set(np.concatenate(data.source_rows).tolist()) == instances, (text, options)
        outcomes.append("read")
    assert 0.25 < outcomes.count("read") / n_tables < 0.75


def each_form(rows):
    return [
        ("\n".join(",".join(map(str, row)) for row in rows), "a.csv"),
        (workbook(s=rows), "a.xlsx"),
    ]


@pytest.mark.parametrize("header", [None, True])
def test_a_mostly_empty_last_column(read, header):
    rows = [[at // 3, ["no", "yes"][at // 6], at + 0.5, -at] for at in range(12)]
    rows = [["bag_no", "result", "x", "y", "notes"], [*rows[0], "windy"], *rows[1:]]
    for content, name in each_form(rows):
        data = read(content, name, bag=0, label=1, drop=[4], header=header)
        assert (len(np.vstack(data.bags)), data.feature_names) == (12, ["x", "y"])
    for content, name in each_form(rows[1:]):
        assert len(np.vstack(read(content, name, bag=0, label=1, drop=[4]).bags)) == 12


@pytest.mark.parametrize("header", [None, True])
def test_a_gap_in_the_first_row_is_named(read, header):
    rows = [["id", "res", "x", "y"], [1, "no", 1.5, ""], [2, "no", 2, 3], [3, "yes", 4, 5]]
    for content, name in each_form(rows):
        with pytest.raises(ValueError, match="Row 2 is empty in column 'y'"):
            read(content, name, bag=0, label=1, header=header)


@no_warnings
@pytest.mark.parametrize("units", [["", "", "mm", "kg"], ["-", "-", "mm", "kg"], ["", "", "mm"]])
@pytest.mark.parametrize("names", [["id", "res"], ["bag", "label"]])
def test_a_row_of_units_is_part_of_the_header(read, names, units):
    for content, name in each_form([[*names, "x", "y"], units, ["a", 1, 2, 3], ["b", 0, 4, 5]]):
        data = read(content, name, bag=0, label=1)
        assert data.feature_names == ["x", "y"]
        assert contents(data) == (["a", "b"], [1, 0], [[[2, 3]], [[4, 5]]])


def test_two_rows_that_could_each_be_the_header_are_refused(read):
    with pytest.raises(ValueError, match="Row 2 has 'mm'"):
        read("id,res,x,y\ntext,code,mm,kg\na,1,2,3\nb,0,4,5", bag=0, label=1)


def test_a_header_that_lacks_a_name_does_not_cost_the_first_instance(read):
    with pytest.raises(ValueError, match="Row 2 has 4 cells"):
        read("id,res,x\na,1,2,3\na,1,2,4\nb,0,4,5", bag=0, label=1, header=True)


def test_ditto_marks_do_not_swallow_rows(read):
    text = 'bag,label,x,notes\na,1,2,wet\na,1,3,"\nb,0,4,"\nb,0,5,dry'
    with pytest.raises(ValueError, match="Row 3 opens a quote that runs on to row 4"):
        read(text, drop=["notes"])
