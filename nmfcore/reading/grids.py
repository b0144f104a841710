"""CSV, TSV and XLSX files to rows, wherever their header stands."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain, islice
from typing import Any

from nmfcore.reading.columns import Roles, is_text_name, is_usual_name
from nmfcore.reading.decoding import TextFile
from nmfcore.reading.found import Row
from nmfcore.support.validation import InputError
from nmfcore.text.layout import one_line

Line = tuple[str, list[Any]]  # Where it stands, and its cells.

_SEPARATORS = ",;\t|"
_LINES_FOR_HEADER = 50
_LONGEST_NAME = 6  # Words.


def csv_rows(file: TextFile, chosen: Roles) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)  # The default is shorter than a long article.
    opening = [line[:100_000] for line in islice(file.lines(any_end=True), 20 * _LINES_FOR_HEADER)]
    separator = max(_SEPARATORS, key=lambda separator: _fit(opening, separator, chosen))
    # Many programs write tab-separated files with no quoting, so that a quote is just a quote.
    quoted = separator != "\t" or _is_well_quoted(file.lines(any_end=True))
    return _rows(_csv_lines(file.lines(any_end=True), separator, quoted), chosen, delimited=True)


def starts_with_header(text: str, chosen: Roles) -> bool:
    """Whether a text is a table under another name: Excel saves tab-separated files as .txt."""
    cells = re.split(f"[{_SEPARATORS}]", re.split("[\r\n]", text.lstrip(), maxsplit=1)[0])
    named = all(re.fullmatch(r' ?"?[\w -]*"?', cell) and _could_be_name(cell) for cell in cells)
    return len(cells) > 1 and named and _usual_names(cells, chosen) > 2


def _csv_lines(lines: Iterable[str], separator: str, quoted: bool = True) -> Iterator[Line]:
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    start = 1
    try:
        for cells in reader:
            yield f"line {start}", cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"A quotation mark from line {start} on is unclosed or stray.") from error


def _is_well_quoted(lines: Iterable[str]) -> bool:
    try:
        return all(_csv_lines(lines, "\t"))
    except InputError:
        return False


def _fit(opening: list[str], separator: str, chosen: Roles) -> tuple[int, bool, int]:
    """How well a separator suits: by the usual names it brings out, then by even rows."""
    parsed = csv.reader(opening, delimiter=separator, skipinitialspace=True)
    grid = list(islice(filter(_filled, parsed), _LINES_FOR_HEADER))
    if not grid:
        return 0, False, 0
    at = _header_position(grid, chosen)
    width = len(grid[at])
    even = sum(len(cells) == width for cells in grid[at:]) >= 0.9 * len(grid[at:])
    return _usual_names(grid[at], chosen), even, width


def xlsx_sheets(data: bytes, chosen: Roles) -> Iterator[tuple[str, Iterator[Row]]]:
    """The name and rows of each visible sheet."""
    from openpyxl import load_workbook

    workbook = load_workbook(BytesIO(data), read_only=True, data_only=True)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs declare them wrongly.
            yield sheet.title, _rows(_sheet_lines(sheet), chosen, delimited=False)


def _sheet_lines(sheet: Any) -> Iterator[Line]:
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        # Excel spells a carriage return in a cell as _x000D_.
        cells = [re.sub("_x000[Dd]_\n?", "\n", c) if isinstance(c, str) else c for c in cells]
        yield f"{sheet.title} row {number}", cells


def _rows(lines: Iterable[Line], chosen: Roles, delimited: bool) -> Iterator[Row]:
    filled = (line for line in lines if _filled(line[1]))
    opening = list(islice(filled, _LINES_FOR_HEADER))
    if not opening:
        return
    at = _header_position([cells for _, cells in opening], chosen)
    header = opening[at][1]
    headed = _usual_names(header, chosen) or all(map(_could_be_name, header))
    names = _names(header if headed else [None] * len(header))
    body = opening[at + bool(headed) :]
    used = [any(_filled(cells[n : n + 1]) for _, cells in opening[at:]) for n in range(len(names))]
    for place, cells in chain(body, filled):
        if delimited and _filled(cells[len(names) :]):
            yield place, "The row has more cells than the header: is a separator unquoted?"
        elif not (headed and cells == header):
            row = zip(names, cells, used, strict=False)
            yield place, {name: cell for name, cell, is_used in row if is_used}


def _filled(cells: Iterable[Any]) -> int:
    return sum(cell is not None and bool(str(cell).strip()) for cell in cells)


def _usual_names(cells: list[Any], chosen: Roles) -> int:
    """How many cells are usual column names, the text's counting double."""
    names = [cell for cell in cells if isinstance(cell, str) and _could_be_name(cell)]
    return sum(is_usual_name(name, chosen) + is_text_name(name, chosen) for name in names)


def _could_be_name(cell: Any) -> bool:
    text = str(cell).strip()
    return len(text) < 100 and len(text.split()) <= _LONGEST_NAME and not re.search(r" .*\.$", text)


def _header_position(grid: list[list[Any]], chosen: Roles) -> int:
    """The row richest in usual names, or else the first as full as the table's rows are."""
    scores = [
        _usual_names(cells, chosen) if all(map(_could_be_name, cells)) else 0 for cells in grid
    ]
    if max(scores) > 1:
        return scores.index(max(scores))
    widths = Counter(map(_filled, grid))
    usual = max(widths, key=lambda width: (widths[width], width))
    return next(at for at, cells in enumerate(grid) if _filled(cells) >= min(usual, 2))


def _names(header: list[Any]) -> list[str]:
    names: list[str] = []
    seen: Counter[str] = Counter()
    for number, cell in enumerate(header, 1):
        name = one_line("" if cell is None else str(cell)) or f"column {number}"
        seen[name.lower()] += 1
        names.append(name if seen[name.lower()] == 1 else f"{name} ({seen[name.lower()]})")
    return names
