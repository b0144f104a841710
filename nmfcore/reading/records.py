"""JSON, JSON Lines, Parquet and tables in memory, as rows."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any

from nmfcore import limits
from nmfcore.reading.columns import Roles, is_text_name
from nmfcore.reading.decoding import TextFile
from nmfcore.reading.files import megabytes
from nmfcore.reading.found import Row, check_rows
from nmfcore.support.validation import InputError

_JSON = json.JSONDecoder(strict=False)  # Lets a string hold a raw tab or line break.


def json_rows(file: TextFile, chosen: Roles) -> Iterator[Row]:
    """Rows from one JSON value or from one a line, whatever the file is called."""
    opening = list(islice(filter(str.strip, file.lines()), 20))
    if len(opening) > 1 and _is_object(opening[0]):
        return _line_rows(file.lines())
    try:
        values = list(_values(file.read()))
    except json.JSONDecodeError as error:
        if any(map(_is_object, opening)) and not opening[0].lstrip().startswith("["):
            return _line_rows(file.lines())
        raise InputError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}): "
            "look there for a comment, a stray comma or a cut."
        ) from error
    return _numbered("item", _items(values[0], chosen) if len(values) == 1 else values)


def _is_object(line: str) -> bool:
    with suppress(ValueError):
        return line.startswith("{") and isinstance(_JSON.decode(line), dict)
    return False


def _line_rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line := line.strip().lstrip("\ufeff").removesuffix(","):
            try:
                yield f"line {number}", _cells(_JSON.decode(line))
            except ValueError:
                yield f"line {number}", "The line is not valid JSON."


def _values(text: str) -> Iterator[Any]:
    position = 0
    while position < len(text):
        if text[position].isspace():
            position += 1
        else:
            value, position = _JSON.raw_decode(text, position)
            yield value


def _items(value: Any, chosen: Roles) -> list[Any]:
    """The rows of a list, of a wrapped list, of a mapping by id or by column, or one row."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    texts = [cell for name, cell in value.items() if is_text_name(name, chosen)]
    tables = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(tables) == 1 and all(text is tables[0] for text in texts):
        return tables[0]
    if not all(isinstance(cell, dict) for cell in value.values()):
        return [value]
    if texts or "id" in value:
        labels = dict.fromkeys(label for column in value.values() for label in column)
        return [{name: column.get(label) for name, column in value.items()} for label in labels]
    return [{"id": id, **cells} for id, cells in value.items()]


def parquet_rows(data: bytes) -> Iterator[Row]:
    return _numbered("row", _parquet_records(data))


def _parquet_records(data: bytes) -> Iterator[dict[str, Any]]:
    """Parquet is compressed, so it is measured as an archive is, before any of it is kept."""
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(BytesIO(data))
    check_rows(file.metadata.num_rows)
    size = 0
    for batch in file.iter_batches(batch_size=16, use_threads=False):
        size += batch.nbytes
        if size > limits.MAX_UNPACKED_BYTES:
            limit = megabytes(limits.MAX_UNPACKED_BYTES)
            raise InputError(f"It unpacks to at least {megabytes(size)}; the limit is {limit}.")
    for batch in file.iter_batches(batch_size=1_000):
        yield from batch.to_pylist()


def memory_rows(table: Any) -> Iterator[Row]:
    """The rows of a DataFrame, an Arrow table, a Hugging Face Dataset or a list of dicts."""
    if hasattr(table, "notna") and hasattr(table, "columns"):
        table = _frame_records(table)
    elif hasattr(table, "to_pylist"):
        table = table.to_pylist()
    return _numbered("row", map(_python_value, table))


def _frame_records(frame: Any) -> list[dict[str, Any]]:
    """A named index is a column, and one of text holds ids."""
    if not frame.columns.is_unique:
        raise InputError("Two columns of the DataFrame have the same name.")
    if frame.index.name is not None and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    elif frame.index.inferred_type == "string" and "id" not in frame.columns:
        frame = frame.reset_index(names="id")
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _python_value(value: Any) -> Any:
    """A value in the types that JSON would give."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return {str(name): _python_value(cell) for name, cell in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    return list(map(_python_value, value)) if isinstance(value, list | tuple) else value


def _numbered(unit: str, items: Iterable[Any]) -> Iterator[Row]:
    return ((f"{unit} {number}", _cells(item)) for number, item in enumerate(items, 1))


def _cells(item: Any) -> dict[str, Any] | str:
    if item is None or isinstance(item, str | list):
        return {"text": item}
    return item if isinstance(item, dict) else "The row has no named fields."
