"""A table's other columns as the documents' attributes: numbers where all of a column is."""

import re
import unicodedata
from typing import Any

from nmfcore.reading.cells import plain
from nmfcore.reading.notes import Notes
from nmfcore.text.layout import one_line

Values = list[str | float | None]

# "007" is a code, and so is a run of digits too long to survive as a number.
_WHOLE = r"[-+]?(?:0|[1-9]\d{0,14})"
_PLAIN = re.compile(rf"{_WHOLE}(?:\.\d+)?(?:[eE][-+]?\d{{1,2}})?")
# Other spellings, by their decimal mark.
_GROUPED = {
    ".": re.compile(rf"(?:{_WHOLE}|[-+]?[1-9]\d{{0,2}}(?:[, ]\d{{3}}){{1,4}})(?:\.\d+)?"),
    ",": re.compile(rf"(?:{_WHOLE}|[-+]?[1-9]\d{{0,2}}(?:[. ]\d{{3}}){{1,4}})(?:,\d+)?"),
}
_NO_NUMBER = re.compile(r"(?i)|-|nan|n/?a|null|none|-?inf(?:inity)?|#[A-Z/0]+[!?]?")
_LONGEST_NUMBER = 40
_MOST_FIELDS = 20  # An object with more is data of its own, such as word counts.
_LONGEST_LIST = 200  # Characters.


def attribute_columns(table: str, columns: dict[str, list[Any]], notes: Notes) -> dict[str, Values]:
    """Each row's value by attribute, None where it has none. An object gives one for each field."""
    flat = {}
    for name, cells in columns.items():
        fields = {field for cell in cells if isinstance(cell, dict) for field in cell}
        if 0 < len(fields) <= _MOST_FIELDS:
            objects = [cell if isinstance(cell, dict) else {} for cell in cells]
            flat |= {f"{name}.{field}": [each.get(field) for each in objects] for field in fields}
        else:
            flat[name] = cells
    return {one_line(name): _values(table, name, flat[name], notes) for name in sorted(flat)}


def _values(table: str, name: str, cells: list[Any], notes: Notes) -> Values:
    texts = list(map(_text, cells))
    spelled = [unicodedata.normalize("NFKC", text[:_LONGEST_NUMBER]) for text in texts]
    figures = {text for text in spelled if not _NO_NUMBER.fullmatch(text)}
    readings = _readings(figures)
    if figures and readings and readings[0] == readings[-1]:
        return [readings[0].get(text) for text in spelled]
    odd = sorted(text for text in figures if not _PLAIN.fullmatch(text))
    if odd and (readings or 2 * len(odd) < len(figures)):
        cause = "could be two different numbers" if readings else "is not a plain number"
        notes.add(f"{table}: The column {name} was kept as text, because “{odd[0]}” {cause}.")
    return [text or None for text in texts]


def _readings(figures: set[str]) -> list[dict[str, float]]:
    """The numbers that the texts stand for, under each spelling that fits all of them."""
    if all(map(_PLAIN.fullmatch, figures)):
        return [{text: _number(text, ".") for text in figures}]
    marks = [mark for mark, pattern in _GROUPED.items() if all(map(pattern.fullmatch, figures))]
    return [{text: _number(text, mark) for text in figures} for mark in marks]


def _number(text: str, decimal_mark: str) -> float:
    whole, mark, fraction = text.partition(decimal_mark)
    digits = re.sub("[., ]", "", whole)
    if mark:
        return float(f"{digits}.{fraction}")
    return float(digits) if "e" in digits.lower() else int(digits)


def _text(cell: Any) -> str:
    """Lists of labels are joined. Longer or deeper structures are no use as attributes."""
    if isinstance(cell, list) and all(isinstance(item, str) for item in cell):
        return ", ".join(cell) if sum(map(len, cell)) <= _LONGEST_LIST else ""
    if isinstance(cell, list | dict | bytes):
        return ""
    return plain(cell).strip().removesuffix(" 00:00:00")  # A spreadsheet's dates have times.
