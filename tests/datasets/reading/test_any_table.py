"""Random tables, in every form that the manual allows, read back as the same bags."""

import csv
import io

import numpy as np

from tests.marks import no_warnings

IDS = ["007", "7", "NA", "Zoë", "€5", "a b", "x,y", "p;q", 'say "hi"', "$1$", "Œuf", "1.5"]
COMMENTS = [
    *("# a note", "#text", "#", "%%%%", "  # set in", '# 5" wide', "#Each bag has a label"),
    *("% Column1: Bag ID", "% Column2: Bag class label", "# Each bag has a label"),
    *("# bag,label,x", "#bag;label;x;y", "% 7 1 2.5 3 4", "# 7,1,2.5,3,4", "#\t7\t1\t2\t3"),
]
SHORT_TITLES = ["Results", "Owl survey"]
# Above a header that names the columns, a title may be anything but a row of data.
ANY_TITLES = [*SHORT_TITLES, "Trial 3 of 12 in the north wood", "Rows,3", "Site;north wood;;"]


def random_table(rng):
    """A file's content, the arguments that read it, and its ids, labels and bags."""

    def pick(*options):
        return options[rng.randint(len(options))]

    ids = rng.permutation(IDS)[: rng.randint(2, 6)].tolist()
    classes, has_labels = pick((0, 1), (-1, 1), ("no", "yes")), pick(True, True, False)
    y = [classes[at % 2] for at in range(len(ids))]
    owners = [*range(len(ids)), *rng.randint(len(ids), size=rng.randint(4))]
    values = rng.normal(0, 100, (len(owners), rng.randint(2, 6))).round(pick(1, 2, 5))
    mark, label_at = pick(".", ","), pick(1, 1, 1 + values.shape[1])

    def laid_out(bag, label, features):
        row = [bag, *features]
        return row[:label_at] + [label] * has_labels + row[label_at:]

    rows = [
        laid_out(ids[owner], y[owner], (str(value).replace(".", mark) for value in row))
        for owner, row in zip(owners, values, strict=True)
    ]
    heads = pick(None, ("Bag", "Class"), ("bag_id", "label"), ("recording", "heard"))
    by_name = bool(heads) and pick(True, False)
    options = {"bag": 0, "label": label_at}
    if by_name:
        options = {"bag": "recording", "label": "heard"} if "heard" in heads else {}
    if not has_labels:
        options = {**options, "label": None, "labeled": False}
    if heads:
        features = pick("größe {}", "x{}", "{}0" if by_name else "f{}")
        rows.insert(0, laid_out(*heads, map(features.format, range(4, 4 + values.shape[1]))))
    # With no labels, a word above a column of numbers may be a name, and the reader would ask.
    is_in_doubt = not (heads or has_labels) and set(ids[1:]) <= {"007", "7", "1.5"}
    options |= {"header": bool(heads)} if is_in_doubt or rng.rand() < 0.3 else {}

    separator, quoting = pick(",", ";", "\t", " "), pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    titles = ANY_TITLES if by_name else SHORT_TITLES[: 1 if separator == " " else 2]
    lines, ending = [pick(*titles) for _ in range(rng.randint(3))], pick("", separator)
    for row in rows:
        csv.writer(line := io.StringIO(), delimiter=separator, quoting=quoting).writerow(row)
        lines.append(line.getvalue().removesuffix("\r\n") + ending)
    for _ in range(rng.randint(5)):
        lines.insert(pick(0, rng.randint(len(lines) + 1)), pick("", *COMMENTS))
    encoding = pick("utf-8", "utf-8-sig", "utf-16", "cp1252")
    options |= {} if encoding.startswith("utf-8") else {"encoding": encoding}
    bags = [values[np.equal(owners, at)].tolist() for at in range(len(ids))]
    content = pick("\n", "\r\n", "\r").join([*lines, *pick([], [""])]).encode(encoding)
    return content, options, (ids, y if has_labels else None, bags)


@no_warnings
def test_random_tables_read_back(read):
    rng = np.random.RandomState(0)
    for _ in range(600):
        content, options, expected = random_table(rng)
        data = read(content, **options)
        y = None if data.y is None else data.y.tolist()
        assert (data.bag_ids, y, [bag.tolist() for bag in data.bags]) == expected, content
