"""Tables that a spreadsheet can open safely."""

import csv
from typing import Any

import pandas as pd
from pandas.api.types import is_numeric_dtype

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def to_csv(frame: pd.DataFrame) -> str:
    """CSV in which numbers stay numbers, and text that could be a formula follows an apostrophe.

    The index is written only if it has a name.
    """
    table = frame.reset_index() if any(frame.index.names) else frame.copy()
    for position, dtype in enumerate(table.dtypes):
        if not is_numeric_dtype(dtype):
            table.isetitem(position, table.iloc[:, position].astype(object).map(_inert))
    # Quoting all text keeps a semicolon or a tab in it from starting a cell of its own.
    return table.rename(columns=_inert).to_csv(
        index=False, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC
    )


def csv_file(frame: pd.DataFrame, signature: str) -> bytes:
    """`to_csv` as a file that Excel reads as UTF-8, with a last column that records the settings.

    A column, unlike a comment line, needs no option in any reader and survives sorting and joining.
    """
    recorded = frame.copy(deep=False)
    recorded.insert(len(frame.columns), "Settings", signature, allow_duplicates=True)
    return to_csv(recorded).encode("utf-8-sig")


def _inert(cell: Any) -> Any:
    risky = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
