"""The one entry point, which picks a reader by the kind of source."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from milcourse._checks import check_choice, check_count
from milcourse.datasets.bag_data import BagData
from milcourse.datasets.projection import Projection
from milcourse.datasets.reading.bag_files import read_folder
from milcourse.datasets.reading.columns import Column, Options, as_columns, one_or_several
from milcourse.datasets.reading.grouping import read_rows


def read_bags(
    source: str | os.PathLike[str] | pd.DataFrame,
    *,
    labels: str | os.PathLike[str] | pd.DataFrame | None = None,
    labeled: bool = True,
    bag: Column | None = None,
    label: Column | Iterable[Column] | None = None,
    group: Column | None = None,
    drop: Column | Iterable[Column] = (),
    pos_label: Any = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    project: int | Projection | None = None,
    progress: bool = True,
) -> BagData:
    """Read bags from a table with one row per instance, or from a folder with one file per bag.

    Bag ids stay text. Bags keep their order of first appearance, and their rows need not be
    adjacent. Labels that are all numbers become numbers. Every other column is a feature.

    Parameters
    ----------
    source : path or DataFrame
        A ``.csv``, ``.tsv``, ``.tab``, ``.txt``, ``.data``, ``.dat``, ``.xlsx``, ``.arff`` or
        ``.mat`` file. Or a folder of ``.npy``, ``.npz``, ``.h5`` or ``.csv`` files, each with a
        row per instance. In ``.npz`` and ``.h5`` files, ``features`` is that table, and ``coords``
        may hold an x and a y for each row. Nothing is ever unpickled.
    labels : path or DataFrame, optional
        A CSV or Excel sheet with a row for each bag: its id, its labels and perhaps its group.
        For a folder, the id is a file's name, with or without its ending. The sheet may lie in the
        folder, and sets the bags' order.
    labeled : bool
        Pass False for a table with no labels. Then ``y`` is None, and a column headed ``label`` or
        ``class`` is left out. A folder with no sheet has no labels in any case.
    bag, label : str or int, optional
        The columns of the bag ids and the labels, by name or by position from 0 (-1 is the last).
        By default, those headed ``bag`` or ``bag_id``, and ``label`` or ``class``, in any letter
        case. Relational ARFF and MATLAB files say for themselves. If ``label`` is a list, ``y`` has
        a column for each. With a sheet, ``label`` is the sheet's, and for a folder ``bag`` is too.
        In a sheet, two columns with other headings are the id and then the label.
    group : str or int, optional
        The column of the bags' groups, such as patients, for `compare`. It is not a feature. By
        default it is the one headed ``group``, if there is one. It may be in the sheet.
    drop : list of str or int
        Columns to leave out. A name may be the sheet's, but a position is not. In relational ARFF
        and MATLAB files, positions count features only.
    pos_label : optional
        The label that a bag gets if any of its rows has it. It matters only where a bag's rows
        disagree. By default it is the largest of their numbers, or the word ``"positive"``.
    header : bool, optional
        Whether a text file or a sheet has a row of column names. Needed only if that is unclear.
        It speaks of ``labels`` only beside a folder of arrays.
    decimal : {".", ","}, optional
        The decimal mark. Needed only if that is unclear, as with ``1,234``.
    sheet : str, optional
        The name of the sheet, in a workbook that holds several tables.
    encoding : str, optional
        Needed for text that is not UTF-8, such as "cp1252" or "utf-16".
    project : int or Projection, optional
        For a folder that is too large to hold: keep this many features of every instance. They are
        its principal components, found in a sample of the files with no labels, and last the length
        of what those leave out. For new bags, pass the ``projection`` of the training data.
    progress : bool
        Whether to show a progress bar for a folder.

    Returns
    -------
    BagData

    Raises
    ------
    ValueError
        If the file is damaged or ambiguous, if a cell is empty or a feature is not a finite number,
        if a feature copies the label or names a row or a patient, or if the data would take more
        than ``MILCOURSE_MAX_GB`` gigabytes (8 by default).

    Warns
    -----
    UserWarning
        If labels differ within a bag, two bag ids are nearly the same, or a folder holds something
        that was not read.

    Examples
    --------
    >>> table = pd.DataFrame({"Bag": ["007", "7", "007"], "Class": [1, 0, 1], "x": [2, 3, 5]})
    >>> data = read_bags(table)
    >>> data.bag_ids, data.y.tolist(), data.bags[0].tolist()
    (['007', '7'], [1, 0], [[2.0], [5.0]])
    """
    if decimal is not None:
        check_choice("decimal", decimal, (".", ","))
    if header is not None and not isinstance(header, bool):
        raise ValueError(f"header must be True or False, not {header!r}.")
    if not isinstance(labeled, bool):
        raise ValueError(f"labeled must be True or False, not {labeled!r}.")
    if not labeled and not (labels is None and label is None):
        raise ValueError(
            "labeled=False says that there are no labels, so leave out labels= and label=. To "
            "ignore a column of labels, add it to drop=[...]."
        )
    if project is not None and not isinstance(project, Projection):
        project = check_count("project", project, least=2)
    chosen = bag, one_or_several(label), group, as_columns(drop)
    options = Options(*chosen, pos_label, header, decimal, sheet, encoding)
    if not isinstance(source, str | os.PathLike | pd.DataFrame):
        raise ValueError(
            f"source must be a path or a DataFrame, not {type(source).__name__}. Bags that you "
            "have already loaded need no reader: pass them straight to fit or compare."
        )
    found = source if isinstance(source, pd.DataFrame) else Path(source).expanduser()
    try:
        if isinstance(found, Path) and found.is_dir():
            return read_folder(found, labels, options, project, progress)
        if project is not None:
            raise ValueError("project= is for a folder. For a table, use BagScaler(PCA(64)).")
        data, doubts = read_rows(found, labels, labeled, options)
    except MemoryError:
        raise ValueError(
            "The data does not fit in this computer's memory. Read less of it at a time."
        ) from None
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=2)
    return data
