"""The rows of any table to documents, and JSON and JSON Lines to rows."""

import ast
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from nmfcore.document import Document
from nmfcore.reading.columns import Roles, find_roles, is_text_name, key, require_roles
from nmfcore.reading.files import File, decode, stem_of_name
from nmfcore.reading.found import Entry, Found, Remark, Skipped
from nmfcore.support.validation import InputError
from nmfcore.text import split_sentences
from nmfcore.text.layout import one_line

# Where a row stands ("line 3"), and its cells by column or a sentence on what is wrong with it.
Row = tuple[str, dict[str, Any] | str]

_JSON = json.JSONDecoder(strict=False)  # Lets a string hold a raw tab or line break.
_ROWS_FOR_NAMES = 1_000
_SEVERAL = ("references", "summaries", "abstracts")


@dataclass(frozen=True)
class Options:
    """What the user chose: a language's code, or None to detect it, and a table's columns."""

    language: str | None = None
    columns: Roles = field(default_factory=Roles)


def read_rows(name: str, rows: Iterable[Row], options: Options) -> Iterator[Found]:
    """A document for each row. One without an id is named after the file and its position."""
    rows, stem = iter(rows), stem_of_name(name)
    first = list(islice(rows, _ROWS_FOR_NAMES))
    if not first:
        raise InputError("The table has no rows.")
    yield from _check_columns(name, first, options.columns)
    for number, (place, cells) in enumerate(chain(first, rows), 1):
        try:
            if isinstance(cells, str):
                raise InputError(cells)
            roles = find_roles(tuple(cells), options.columns)
            yield Entry(name, _document(cells, roles, f"{stem}-{number}", options.language))
        except InputError as error:
            yield Skipped(f"{name}, {place}", str(error))


def _check_columns(name: str, rows: list[Row], chosen: Roles) -> Iterator[Remark]:
    names = {
        key(column): column for _, cells in rows if isinstance(cells, dict) for column in cells
    }
    if not names:
        return
    roles = require_roles(tuple(names.values()), chosen)
    unused = [n for n in names.values() if n not in (roles.text, roles.id, roles.title)]
    if unused and not roles.references and chosen.references is None:
        others = one_line(", ".join(unused[:10]))
        yield Remark(
            name,
            f"No column was read as references. If one of {others} holds them, "
            "choose it with --reference-column.",
        )


def _document(
    cells: dict[str, Any], roles: Roles, default_id: str, language: str | None
) -> Document:
    if roles.text is None:
        raise InputError("The row has no text column, or several.")
    return Document.from_text(
        "\n\n".join(_texts(cells[roles.text])),
        [text for column in roles.references or () for text in _references(column, cells[column])],
        id=_plain(cells[roles.id] if roles.id else None).strip() or default_id,
        title=_plain(cells[roles.title] if roles.title else None),
        language=language,
    )


def _plain(value: Any) -> str:
    if value is None or value != value:  # pandas writes NaN for a missing value.
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _texts(value: Any) -> list[str]:
    """The texts in a cell: one, or a list, which CSV files hold as JSON or Python source."""
    if isinstance(value, str) and value.startswith(('["', "['", "[]")) and value.endswith("]"):
        value = _parse_list(value)
    if isinstance(value, dict):
        named = [text for name, text in value.items() if key(name) in ("text", "summary")]
        value = named or list(value.values())
    if not isinstance(value, list):
        return [_plain(value)]
    return ["\n".join(_texts(item)) for item in value]


def _parse_list(source: str) -> Any:
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError):
            return parse(source)
    return source


def _references(column: str, value: Any) -> list[str]:
    """A list under "references" is several; under "summary", single sentences make one."""
    texts = _texts(value)
    if len(texts) < 2 or key(column) in _SEVERAL:
        return texts
    return ["\n".join(texts)] if all(len(split_sentences(t)) <= 1 for t in texts) else texts


def json_rows(file: File, chosen: Roles) -> Iterator[Row]:
    """Rows from one JSON value or from one a line, whatever the file is called."""
    opening = list(islice(filter(str.strip, file.lines()), 2))
    if len(opening) == 2 and opening[0].lstrip().startswith("{") and _is_json(opening[0]):
        return _line_rows(file)
    try:
        values = list(_values(decode(file.read())))
    except json.JSONDecodeError as error:
        if file.suffix != ".json" and any(map(_is_json, islice(file.lines(), 20))):
            return _line_rows(file)
        raise InputError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}): "
            "look there for a comment, a stray comma or a cut."
        ) from error
    items = _items(values[0], chosen) if len(values) == 1 else values
    return ((f"item {number}", _cells(item)) for number, item in enumerate(items, 1))


def _is_json(line: str) -> bool:
    with suppress(ValueError):
        return isinstance(_JSON.decode(line), dict)
    return False


def _line_rows(file: File) -> Iterator[Row]:
    for number, line in enumerate(file.lines(), 1):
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
    has_text = any(is_text_name(name, chosen) for name in value)
    tables = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(tables) == 1 and not any(
        is_text_name(name, chosen) and isinstance(cell, str) for name, cell in value.items()
    ):
        return tables[0]
    if not all(isinstance(cell, dict) for cell in value.values()):
        return [value]
    if has_text:
        labels = dict.fromkeys(label for column in value.values() for label in column)
        return [{name: column.get(label) for name, column in value.items()} for label in labels]
    return [{"id": id, **cells} for id, cells in value.items()]


def _cells(item: Any) -> dict[str, Any] | str:
    if isinstance(item, str):
        return {"text": item}
    if not isinstance(item, dict):
        return "The row is not a JSON object."
    return item
