"""The real data of Aha, Kibler and Albert's table. ``data/README.md`` gives sources and licence."""

import numpy as np
import pandas as pd

from milcourse._files import DATA
from milcourse.datasets.row_data import RowData


def load_voting() -> RowData:
    """How 435 members of the US Congress voted in 1984: 1 for, 0 against, NaN for neither.

    The class is "democrat" or "republican".

    Examples
    --------
    >>> load_voting()
    RowData(435 rows, 16 features)
    """
    return _load("voting.csv")


def load_tumor() -> RowData:
    """Categorical findings on 339 cancer patients. The class is the site of the primary tumour.

    There are 21 classes, three of them with one patient only. The rows are sorted by class.

    Examples
    --------
    >>> load_tumor()
    RowData(339 rows, 17 features)
    """
    return _load("tumor.csv")


def load_cleveland() -> RowData:
    """303 patients in Cleveland, of whom 139 have heart disease (label 1).

    All the attributes count as numeric. Six values are missing.

    Examples
    --------
    >>> load_cleveland()
    RowData(303 rows, 13 features)
    """
    return _load("cleveland.csv")


def load_hungarian() -> RowData:
    """294 patients in Budapest, of whom 106 have heart disease (label 1).

    The attributes are those of `load_cleveland`, but a fifth of the values are missing. The rows
    are sorted by class.

    Examples
    --------
    >>> load_hungarian()
    RowData(294 rows, 13 features)
    """
    return _load("hungarian.csv")


def _load(name: str) -> RowData:
    table = pd.read_csv(DATA / name)
    y = np.array(table.pop("label").tolist())
    text = table.select_dtypes(exclude="number").columns
    for column in text:
        codes = pd.factorize(table[column], sort=True)[0]
        table[column] = np.where(codes < 0, np.nan, codes)
    return RowData(
        X=np.array(table, dtype=np.float64, order="C"),
        y=y,
        categorical=table.columns.get_indexer(text).tolist() or None,
        feature_names=list(table.columns),
    )
