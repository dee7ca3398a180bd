"""One small data set in every format, and helpers for comparing what is read."""

import io
import struct
import zipfile
import zlib

import numpy as np
from openpyxl import Workbook
from scipy import sparse
from scipy.io import savemat
from scipy.io.matlab import MatlabObject

BAGS = [[[0.5, 12.0], [1.25, -3.0]], [[2.5, 4.0]]]
ROWS = [["a", 1, 0.5, 12], ["a", 1, 1.25, -3], ["b", 0, 2.5, 4]]
HEADER = ["bag", "label", "x", "y"]
FEATURES = np.vstack(BAGS)
CSV = "bag,label,x,y\na,1,0.5,12\na,1,1.25,-3\nb,0,2.5,4\n"
RELATIONAL_HEADER = """% a comment
@RELATION 'two bags'
@attribute id {a,b}
@attribute bag relational
  @attribute x numeric
  @attribute 'y' real
@end bag
@attribute class{0,1}
@data
"""
RELATIONAL = RELATIONAL_HEADER + "a,'0.5,12\\n1.25,-3',1\nb,\"2.5,4\",0\n"
FLAT = (
    "@relation r\n@attribute Bag string\n@attribute Class {0,1}\n@attribute x numeric\n"
    "@attribute y numeric\n@data\n" + CSV.partition("\n")[2]
)


def contents(data):
    return data.bag_ids, data.y.tolist(), [bag.tolist() for bag in data.bags]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def mat(compress=True, **variables):
    savemat(file := io.BytesIO(), variables, do_compression=compress)
    return file.getvalue()


def cells(*rows):
    array = np.empty((len(rows), len(rows[0])), dtype=object)
    for i, j in np.ndindex(array.shape):
        array[i, j] = rows[i][j]
    return array


def prtools(nlab=(2, 2, 1), features=FEATURES):
    names = np.array(["negative", "positive"])
    fields = {
        "data": features,
        "lablist": cells([names, 0.5, [], "crisp"], ["millab", 1, 0, []]),
        "nlab": np.array(nlab)[:, None],
        "ident": {"milbag": np.array(["a  ", "a  ", "bcd"])},
    }
    record = np.array([[tuple(fields.values())]], dtype=[(name, object) for name in fields])
    return MatlabObject(record, "prdataset")


def three_arrays(**changes):
    labels = sparse.csc_matrix([[1.0, 1.0, -1.0]])
    arrays = {"features": sparse.csc_matrix(FEATURES), "labels": labels, "bag_ids": [1, 1, 2]}
    return mat(**{**arrays, **changes})


FILES = {
    "table.csv": CSV.encode(),
    "wide.txt": CSV.replace(",", "\t").encode("utf-8-sig"),
    "saved.csv": b'Title\r\n# note\r\n"bag";label;x\r\n"a;\xc3\xa9";1;0,5;\r\n\r\nb;0;2,25\r\n',
    "relational.arff": RELATIONAL.encode(),
    "flat.arff": FLAT.encode(),
    "book.xlsx": workbook(data=[HEADER, *ROWS]),
    "arrays.mat": three_arrays(),
    "cells.mat": mat(False, data=cells([np.array(BAGS[0]), 1], [np.array(BAGS[1]), 0])),
    "prtools.mat": mat(x=prtools()),
}


def rezipped(content, old, new):
    """A workbook with some text replaced in all of its parts."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as book,
        zipfile.ZipFile(file := io.BytesIO(), "w") as out,
    ):
        for name in book.namelist():
            out.writestr(name, book.read(name).replace(old, new))
    return file.getvalue()


def opaque(name, kind, compress):
    """A variable as MATLAB saves a string or a table: a reference to an object kept elsewhere."""

    def element(code, content):
        return struct.pack("<II", code, len(content)) + content + bytes(-len(content) % 8)

    reference = mat(False, x=np.uint32([[0xDD000000], [2], [1], [1], [1], [1]]))[128:]
    texts = b"".join(element(1, text) for text in (name, b"MCOS", kind))
    variable = element(14, element(6, struct.pack("<II", 17, 0)) + texts + reference)
    packed = zlib.compress(variable)
    return struct.pack("<II", 15, len(packed)) + packed if compress else variable
