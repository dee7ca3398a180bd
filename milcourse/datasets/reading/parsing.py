"""The call to pandas that splits a table's lines into cells."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import pandas as pd


def parse_numbers(
    text: str,
    separator: str,
    width: int,
    numeric: Sequence[int],
    skip: int = 0,
    path: Path | None = None,
) -> pd.DataFrame | None:
    """Only the columns ``numeric`` become numbers. None if any of them holds something else.

    ``path`` is a file with just this text, which pandas can read on several cores.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # the types are looked at below
        warnings.simplefilter("error", pd.errors.ParserWarning)  # it would drop cells
        try:
            table = pd.read_csv(
                path or io.BytesIO(text.encode()),
                sep=separator,
                header=skip - 1 if skip else None,  # skiprows would slow down every line
                names=range(width),
                index_col=False,
                dtype=dict.fromkeys(set(range(width)) - set(numeric), object),
                na_filter=False,
                skipinitialspace=" " in text,  # without it, pandas is much faster
            )
        except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
            raise ValueError(
                f"The rows do not all split into {width} cells. Look for a stray quote, or cells "
                f"beyond the last column. ({str(error).strip()})"
            ) from None
    dtypes = table.dtypes.tolist()
    return table if all(dtypes[at].kind in "iuf" for at in numeric) else None
