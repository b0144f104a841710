"""A table's cells as texts, lists and numbers, however the file spelled them."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from nmfcore import limits
from nmfcore.reading.columns import key
from nmfcore.reading.found import Row, Text
from nmfcore.reading.notes import Notes
from nmfcore.support.validation import InputError

# "007" is a code, and so is a run of digits too long to survive as a number.
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")
_NO_NUMBER = re.compile(r"(?i)|-|nan|n/?a|null|none|-?inf(?:inity)?|#[A-Z/0]+[!?]?")
_OTHER_NUMBER = re.compile(r"[-+]?\d++(?:[.,\s．]\d++)++")  # Such as 1,250 or 0,25.
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")


def columns_of(rows: Sequence[Row]) -> dict[str, list[Any]]:
    """Each column's cells, with None where a row has none. Rows may spell a name differently."""
    columns: dict[str, list[Any]] = {}
    spellings: dict[str, str] = {}
    for number, (_, cells) in enumerate(rows):
        for name, cell in cells.items() if isinstance(cells, dict) else ():
            usual = spellings.setdefault(key(name), name)
            column = name if usual in cells else usual
            if column not in columns:
                _check_cells(len(columns) + 1, len(rows))
                columns[column] = [None] * len(rows)
            columns[column][number] = cell
    return columns


def _check_cells(columns: int, rows: int) -> None:
    if columns * rows > limits.MAX_CELLS:
        raise InputError(
            f"The table has {rows:,} rows and at least {columns:,} columns; "
            f"the limit is {limits.MAX_CELLS:,} cells."
        )


def is_filled(cell: Any) -> bool:
    if isinstance(cell, list):
        return any(map(is_filled, cell))
    return plain(cell).strip() not in ("", "[]")


def plain(cell: Any) -> str:
    """A cell as text. Spreadsheets make 7.0 of 7, and pandas NaN of a missing value."""
    if isinstance(cell, str):
        return cell
    if cell is None or cell != cell:
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def text_of(cell: Any) -> Text:
    """The text or the list of texts in a cell. CSV files hold a list as JSON or Python source."""
    if isinstance(cell, str):
        cell = _parsed(cell)
    if isinstance(cell, dict):
        named = [text for name, text in cell.items() if key(name) in ("text", "summary")]
        cell = named[0] if len(named) == 1 else list(cell.values())
    if not isinstance(cell, list):
        return plain(cell)
    return [text for item in cell for text in _items(item)]


def _items(item: Any) -> list[str]:
    """A list inside a list holds one sentence's tokens, or else a section's sentences."""
    inner = item if isinstance(item, str) else text_of(item)
    if isinstance(inner, str):
        return [inner]
    return inner if any(" " in text for text in inner) else [" ".join(inner)]


def _parsed(source: str) -> Any:
    if not (source.startswith(('["', "['", "[]", "[[")) and source.endswith("]")):
        return source
    with suppress(ValueError, SyntaxError, TypeError, RecursionError):
        if re.fullmatch(r"\[\s+\]", _QUOTED.sub("", source)):  # NumPy writes no commas.
            return [ast.literal_eval(text) for text in _QUOTED.findall(source)]
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            return parse(source)
    return source


def attribute_values(column: str, cells: list[Any], notes: Notes) -> list[Any]:
    """Numbers if all of a column is, or else text. A blank, a list or an object gives None."""
    texts = ["" if isinstance(cell, list | dict | bytes) else plain(cell).strip() for cell in cells]
    distinct = [text for text in dict.fromkeys(texts) if not _NO_NUMBER.fullmatch(text)]
    odd = [text for text in distinct if not _NUMBER.fullmatch(text)]
    if distinct and not odd:
        numbers = map(_NUMBER.fullmatch, texts)
        return [match and (float if match.lastindex else int)(match[0]) for match in numbers]
    if 2 * len(odd) < len(distinct) or (odd and all(map(_OTHER_NUMBER.fullmatch, odd))):
        notes.add(f"The column {column} was kept as text: write “{odd[0][:40]}” as in 1250.5.")
    # A spreadsheet's dates have times.
    return [text.removesuffix(" 00:00:00") or None for text in texts]
