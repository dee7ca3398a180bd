"""Weka's ARFF files, flat or relational.

SciPy's reader is not used: it refuses bag ids that are strings or not ASCII, and names no line.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from milcourse._wording import counted, listed
from milcourse.datasets.reading.cells import as_text, check_cells
from milcourse.datasets.reading.columns import Options, Table, stored_by_bag
from milcourse.datasets.reading.files import ANOTHER_LAYOUT, decoded
from milcourse.datasets.reading.header import Kind

# As in Weka, commas and spaces both separate values, and % starts a comment.
_TOKEN = re.compile(r"""(['"])((?:\\.|(?!\1).)*+)\1?|%.*|(\{?[^\s,%{]+|\{)""")
_WEIGHT = re.compile(r"\{[\d.eE+-]+\}")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def read_arff(path: Path, options: Options, kind: Kind) -> Table:
    """A relational file has a line per bag: its id, its quoted rows and its labels."""
    content = decoded(path, options.encoding)
    check_cells(content.count("\n"))
    lines = enumerate(content.split("\n"), 1)
    names, inner_names, relation = read_header(lines)
    records, n_cells = {}, 0
    for number, line in lines:
        if line.lstrip().startswith("{"):
            raise ValueError(
                f"Line {number} is in ARFF's sparse form, which is not supported. Convert the file "
                f"with Weka's filter SparseToNonSparse. {ANOTHER_LAYOUT}"
            )
        if values := _values(line):
            if len(values) == len(names) + 1 and _WEIGHT.fullmatch(values[-1]):
                values.pop()
            records[number] = _checked(values, names, f"Line {number}")
            check_cells(n_cells := n_cells + len(values))
    if not records:
        raise ValueError("There is nothing after @data. Is the file cut short?")
    if relation is None:
        return Table(names=names, cells=pd.DataFrame(records.values(), list(records), dtype=object))
    if relation != 1 or not inner_names:
        raise ValueError(
            "A relational file needs the bag id, then the bag, and then its labels. This one has "
            f"{listed([repr(name) for name in names])}. {ANOTHER_LAYOUT}"
        )
    ids, labels, instances = [], [], []
    first_lines: dict[str, int] = {}
    for number, (bag, text, *own_labels) in records.items():
        rows = [values for line in text.splitlines() if (values := _values(line))]
        if not rows:
            raise ValueError(f"The bag on line {number} is empty. Remove that line.")
        if first_lines.setdefault(bag, number) != number:
            raise ValueError(
                f"Lines {first_lines[bag]} and {number} both hold a bag {bag!r}. Give each bag "
                "its own id, or join the two."
            )
        for at, values in enumerate(rows, 1):
            instances.append(_checked(values, inner_names, f"Row {at} of the bag on line {number}"))
        ids += [bag] * len(rows)
        labels += [own_labels] * len(rows)
        check_cells(len(instances) * (len(inner_names) + len(own_labels)))
    features = pd.DataFrame(instances, dtype=object)
    return stored_by_bag(features, inner_names, ids, pd.DataFrame(labels, None, names[2:], object))


def read_header(lines: Iterator[tuple[int, str]]) -> tuple[list[str], list[str], int | None]:
    """The attributes, those inside the relational one, and its position. Stops after ``@data``."""
    names: list[str] = []
    inner_names: list[str] = []
    current, relation = names, None
    for number, line in lines:
        match [as_text(value) for value in _values(line)]:
            case []:
                pass
            case [keyword, name, kind, *_] if keyword.lower() == "@attribute":
                current.append(name)
                if kind.lower() == "relational":
                    current, relation = inner_names, len(names) - 1
            case [keyword, *_] if keyword.lower() in ("@relation", "@end"):
                current = names
            case [keyword] if keyword.lower() == "@data":
                return names, inner_names, relation
            case _:
                raise ValueError(
                    f"Line {number} should be @relation, @attribute with a name and a type, @end "
                    f"or @data, but starts {line[:40]!r}. Mend it, or start it with % as a comment."
                )
    raise ValueError("There is no @data line, so this file is cut short or is not ARFF.")


def _values(line: str) -> list[str]:
    return [
        re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), quoted)
        if quote
        else bare
        for quote, quoted, bare in _TOKEN.findall(line)
        if quote or bare
    ]


def _checked(values: list[str], names: list[str], place: str) -> list[str]:
    if len(values) != len(names):
        raise ValueError(
            f"{place} has {counted(len(values), 'value')}, but the header declares {len(names)}. "
            "Look for a missing value or quote, or a file that is cut short."
        )
    return values
