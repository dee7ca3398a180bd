"""MATLAB files, in the three layouts that multiple-instance data is shared in."""

import io
import math
import struct
import warnings
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.io import loadmat, whosmat

from milcourse._checks import check_bytes, check_size
from milcourse._wording import counted, listed
from milcourse.datasets.reading.columns import Options, Table, stored_by_bag
from milcourse.datasets.reading.files import ANOTHER_LAYOUT, naming_damage
from milcourse.datasets.reading.header import Kind

# Each instance's bag id, its label if the file has labels, and its features.
Instances = tuple[NDArray[Any], NDArray[Any] | None, NDArray[Any]]

_COPIES = 5  # on the way from the file to the bags
_HEADER_BYTES = 128
_COMPRESSED = 15
# The class of a string, a table or any other object that only MATLAB can read.
_OPAQUE = 17


def read_matlab(path: Path, options: Options, kind: Kind) -> Table:
    """Find the layout from the file's variables."""
    file, objects = _plain_variables(path)
    with naming_damage(path):
        contents = [variable for variable in whosmat(file) if not variable[0].startswith("__")]
    for name, shape, storage in contents:
        if storage != "sparse":
            check_size(f"The variable {name!r}", *shape, copies=_COPIES)
    with naming_damage(path), warnings.catch_warnings():
        warnings.simplefilter("error")  # SciPy only warns of a variable that it cannot read
        for notice in DeprecationWarning, PendingDeprecationWarning, FutureWarning:
            warnings.simplefilter("ignore", notice)  # these are about SciPy, not about the file
        loaded = loadmat(file, spmatrix=False)
    variables = {name: value for name, value in loaded.items() if not name.startswith("__")}
    datasets = [value for value in variables.values() if _has(value, "data", "nlab", "lablist")]
    cells = [value for value in variables.values() if _holds_bags(value)]
    has_enough = "labels" in variables or "label" not in kind.roles
    if {"features", "bag_ids"} <= set(variables) and has_enough:
        ids, labels, features = _from_three_arrays(variables)
    elif len(datasets) == 1:
        ids, labels, features = _from_prtools(datasets[0].flat[0])
    elif len(cells) == 1 and (cells[0].shape[1] == 2 or (has_enough and 1 in cells[0].shape)):
        ids, labels, features = _from_cells(cells[0], variables.get("labels"), kind)
    else:
        held = [f"{name} ({' × '.join(map(str, shape))} {what})" for name, shape, what in contents]
        only_matlab = ""
        if objects:
            only_matlab = (
                " Only MATLAB can read a string, categorical or table variable, or an object of "
                "any other class, so save its contents there as plain arrays."
            )
        raise ValueError(
            f"{path.name!r} holds {listed(held + objects) or 'nothing'}. It should hold features, "
            "labels and bag_ids; or a cell array of bags, with their labels in its second column "
            f"or in labels; or one PRTools data set.{only_matlab} {ANOTHER_LAYOUT} "
            "scipy.io.loadmat loads this kind of file."
        )
    if len(ids) != len(features) or (labels is not None and len(labels) != len(ids)):
        raise ValueError(
            f"There are {len(features)} rows of features, {len(ids)} bag ids and "
            f"{0 if labels is None else len(labels)} labels. Give each row a bag id, and each row "
            "or each bag a label."
        )
    label_column = pd.DataFrame({} if labels is None else {"": labels}, range(len(ids)))
    return stored_by_bag(features, [""] * features.shape[1], ids, label_column)


def _plain_variables(path: Path) -> tuple[io.BytesIO, list[str]]:
    """The file less its opaque objects, with its declared sizes checked; and what those are."""
    content, total = path.read_bytes(), 0
    header, end = content[:_HEADER_BYTES], _HEADER_BYTES
    if header.startswith(b"MATLAB 7.3"):
        raise ValueError(
            f"MATLAB's version 7.3 files are not read. Save it with '-v7'. {ANOTHER_LAYOUT}"
        )
    if not header.endswith((b"\x00\x01IM", b"\x01\x00MI")):  # before version 5, none is packed
        return io.BytesIO(content), []
    order, kept = ">" if header.endswith(b"MI") else "<", [header]
    objects = []
    with naming_damage(path):
        while end < len(content):
            kind, size = struct.unpack_from(order + "II", content, end)
            variable = start = content[end : (end := end + 8 + size)]
            if kind == _COMPRESSED:
                start = zlib.decompressobj().decompress(variable[8:4096], 400)
            _, size, _, _, flags = struct.unpack_from(order + "5I", start[:20].ljust(20))
            if flags % 256 == _OPAQUE:
                objects.append(_describe_object(start[24:400], order))
            else:
                kept.append(variable)
                total += size
    check_bytes(f"Unpacking {path.name!r}", _COPIES * total)
    return io.BytesIO(b"".join(kept)), objects


def _describe_object(content: bytes, order: str) -> str:
    """An opaque object starts with three texts: its name, its system of classes, and its class."""
    texts = []
    for _ in range(3):
        tag, size = struct.unpack_from(order + "II", content)
        start, size = (4, tag >> 16) if tag >> 16 else (8, size)  # a short text shares its tag
        texts.append(content[start : start + size].decode("latin-1"))
        content = content[8 * math.ceil((start + size) / 8) :]
    return f"{texts[0]} (an object of the class {texts[2]})"


def _from_three_arrays(variables: dict[str, Any]) -> Instances:
    ids = _vector(variables["bag_ids"], "bag_ids")
    labels = _vector(variables["labels"], "labels") if "labels" in variables else None
    bags, distinct = pd.factorize(ids, use_na_sentinel=False)
    if labels is not None and len(labels) == len(distinct) < len(ids):
        if not pd.Index(distinct).is_monotonic_increasing:
            raise ValueError(
                "There is one label per bag, but bag_ids is not in order, so it is unclear which "
                "label is whose. Give each row its label."
            )
        labels = labels[bags]
    return ids, labels, _matrix(variables["features"], "features")


def _from_cells(cells: NDArray[Any], labels: Any, kind: Kind) -> Instances:
    """A column of bags beside a column of labels, or bags alone and perhaps ``labels``."""
    if "label" not in kind.roles:
        contents = cells.ravel() if 1 in cells.shape else cells[:, 0]
        labels = [[None]] * len(contents)
    elif labels is not None and 1 in cells.shape:
        contents, labels = cells.ravel(), [[label] for label in _vector(labels, "labels")]
    else:
        contents, labels = cells[:, 0], [_vector(cell, "A bag's label") for cell in cells[:, 1]]
    if len(labels) != len(contents):
        raise ValueError(f"There are {len(contents)} bags but {len(labels)} labels. Give each one.")
    check_size("The bags", sum(bag.shape[0] * bag.shape[-1] for bag in contents), copies=_COPIES)
    bags = [_matrix(bag, f"Bag {number}") for number, bag in enumerate(contents, 1)]
    for number, (bag, own) in enumerate(zip(bags, labels, strict=True), 1):
        if bag.shape[1] != bags[0].shape[1] or len(own) not in (1, len(bag)):
            raise ValueError(
                f"Bag {number} is {bag.shape[0]} × {bag.shape[1]}, with "
                f"{counted(len(own), 'label')}. Give each bag a label, and one row of "
                f"{bags[0].shape[1]} features per instance."
            )
    sizes = [len(bag) for bag in bags]
    by_row = [np.resize(np.asarray(own, object), n) for own, n in zip(labels, sizes, strict=True)]
    return np.repeat(np.arange(len(bags)) + 1, sizes), np.concatenate(by_row), np.vstack(bags)


def _from_prtools(dataset: Any) -> Instances:
    """``nlab`` counts from 1 into ``lablist``, and 0 means unlabelled."""
    if not (_has(dataset, "ident") and _has(dataset["ident"], "milbag")):
        raise ValueError("This PRTools data set has no bag ids (ident.milbag). Add them: genmil.")
    classes, numbers = dataset["lablist"], _matrix(dataset["nlab"], "nlab")
    if classes.dtype == object and classes.ndim == 2 and min(classes.shape) > 1:
        # Several labellings, one per row. The last row says which is in use.
        in_use = _vector(classes[-1, 1], "lablist").tolist()
        at = int(in_use[0]) - 1 if in_use and in_use[0] in range(1, numbers.shape[1] + 1) else 0
        classes, numbers = classes[min(at, len(classes) - 1), 0], numbers[:, at]
    labels = pd.Series(numbers.ravel()).map(dict(enumerate(_vector(classes, "lablist"), 1)))
    ids = _vector(dataset["ident"].flat[0]["milbag"], "milbag")
    return ids, labels.to_numpy(), _matrix(dataset["data"], "data")


def _has(value: Any, *fields: str) -> bool:
    return value.size > 0 and set(fields) <= set(value.dtype.names or ())


def _holds_bags(value: Any) -> bool:
    is_cell_array = value.dtype == object and value.ndim == 2 and value.size > 0
    return is_cell_array and value.flat[0].dtype.kind in "biuf"


def _is_one_value(cell: Any) -> bool:
    return isinstance(cell, np.ndarray) and cell.size == 1 and cell.dtype.kind in "biufU"


def _dense(value: Any, name: str) -> NDArray[Any]:
    if not sparse.issparse(value):
        return np.asarray(value)
    check_size(f"{name}, as a full matrix,", *value.shape, copies=_COPIES)
    value = value.tocsc()
    value.check_format()  # a wrong index would write outside the array
    return value.toarray()


def _matrix(value: Any, name: str) -> NDArray[Any]:
    matrix = _dense(value, name)
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf" or not matrix.size:
        raise ValueError(f"{name} must be a matrix of real numbers, with one row per instance.")
    return matrix


def _vector(value: Any, name: str) -> NDArray[Any]:
    """Numbers, padded text or a cell array of either, as a 1-D array."""
    array = _dense(value, name)
    if array.dtype == object and all(map(_is_one_value, array.flat)):
        array = np.array([cell.item() for cell in array.flat])
    if array.dtype.kind not in "biufU" or array.size != max(array.shape, default=1):
        raise ValueError(f"{name} must be one row or column, of numbers or of text.")
    return array.ravel()
