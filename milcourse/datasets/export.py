"""Writing a table that a spreadsheet will show as it is."""

import os
from pathlib import Path
from typing import Any

import pandas as pd


def save_table(table: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Write a table, less its index, to an ``.xlsx`` file in which text stays text.

    A spreadsheet that opens a CSV file turns the id ``007`` into 7, and runs ``=1+1`` as a formula.
    ``DataFrame.to_excel`` writes that as a formula too. Here, both stay as they are. Control
    characters, which a workbook cannot hold, are written as escapes such as ``\\x1b``.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_table(pd.DataFrame({"bag": ["007", "=1+1"]}), f"{folder}/bags.xlsx")
    ...     pd.read_excel(f"{folder}/bags.xlsx", dtype=str)["bag"].tolist()
    ['007', '=1+1']
    """
    from openpyxl import Workbook  # here, to keep `import milcourse` quick
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    if Path(path).suffix.lower() != ".xlsx":
        raise ValueError(
            f"{Path(path).name!r} must end in .xlsx, since CSV cannot mark an id as text. For a "
            "file that only programs will read, use table.to_csv(path, index=False)."
        )

    def as_cell(value: Any) -> Any:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = ILLEGAL_CHARACTERS_RE.sub(lambda found: f"\\x{ord(found[0]):02x}", value)
        cell = WriteOnlyCell(sheet, text)
        cell.data_type, cell.number_format = "s", "@"  # the format keeps it text after an edit
        return cell

    with Path(path).expanduser().open("wb") as file:
        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet("table")
        for row in [table.columns, *table.itertuples(index=False, name=None)]:
            sheet.append([as_cell(value) for value in row])
        workbook.save(file)
