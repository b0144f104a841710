"""A study's table for pdfLaTeX. It needs only booktabs, and fits a text block 16 cm wide.

A table that is too wide goes on below in panels, and one that is too long in further floats.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from nmfcore.studies.table import Table

WIDTH = 455  # points, which are 16 cm
GAP = 6  # points between columns
NARROW_GAP = 4  # where that keeps a table in one piece
MOST_LINES = 52  # in one float
TEXT_LENGTH = 30  # characters on a line of a cell
TEXT_WIDTH = 140  # points
HEADING_LENGTH = 11

Cell = list[str]  # its lines
Row = list[Cell]

_COMMANDS = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*`"},
    **{"ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}"},
    **{"æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}"},
    **{"“": "{``}", "”": "''", '"': "''", "‘": "{`}", "’": "'", "–": "{--}", "—": "{---}"},
    **{"±": r"$\pm$", "×": r"$\times$", "−": "$-$", "…": r"\ldots{}", "-": "-{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENTS = dict(zip(_MARKS, "`'^~=u.\"rHvc", strict=True))
_PAPERS_NUMBER = re.compile(r"(Tables? \d(?: and \d)?|Figure \d)\. (.*)")


def as_latex(table: Table) -> str:
    cells = table.formatted().replace(r"^-(\d+\.\d+)$", r"−\1", regex=True)
    is_text = table.text_columns
    heading = [_wrapped(name, HEADING_LENGTH) for name in cells.columns]
    rows = [[_wrapped(cell, TEXT_LENGTH) for cell in row] for row in cells.to_numpy().tolist()]
    gap = GAP
    panels = list(_panels([heading, *rows], is_text, gap))
    if len(panels) > len(narrow := list(_panels([heading, *rows], is_text, NARROW_GAP))):
        gap = NARROW_GAP
        panels = narrow
    blocks = [
        ([[row[column] for column in panel] for row in (heading, *page)], panel)
        for panel in panels
        for page in _pages(rows)
    ]
    floats: list[list[str]] = []
    used = MOST_LINES
    for block, panel in blocks:
        lines = sum(max(map(len, row)) for row in block)
        if used + lines > MOST_LINES:
            floats.append([])
            used = 0
        used += lines + 2
        floats[-1].append(_tabular(block, [is_text[column] for column in panel]))
    return "% Needs \\usepackage{booktabs}.\n" + "".join(
        _float(table, tabulars, gap, is_first=number == 0) for number, tabulars in enumerate(floats)
    )


def _float(table: Table, tabulars: list[str], gap: int, is_first: bool) -> str:
    # LaTeX numbers the table itself, so the paper's number moves behind the title.
    title = _PAPERS_NUMBER.sub(r"\2 (as in the paper's \1)", table.title)
    if is_first:
        caption = rf"\caption{{{_prose(title)}.}}\label{{tab:{table.name}}}"
        signature = r"\textbar\allowbreak{}".join(map(_prose, table.signature.split("|")))
        notes = [rf"\par\smallskip\raggedright {_prose(table.caption)}\par {signature}\par"]
    else:
        caption = rf"{{\tablename~\ref{{tab:{table.name}}}, continued.\par}}"
        notes = []
    lines = [
        r"\begin{table}[htbp]\centering",
        caption,
        rf"\smallskip\fontsize{{8}}{{10}}\selectfont\setlength{{\tabcolsep}}{{{gap / 2:g}pt}}",
        "\\par\\medskip\n".join(tabulars),
        *notes,
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _tabular(block: list[Row], is_text: list[bool]) -> str:
    sides = ["l" if text else "r" for text in is_text]

    def line(row: Row, anchor: str) -> str:
        return " & ".join(_cell(*each, anchor) for each in zip(row, sides, strict=True)) + r" \\"

    lines = [
        rf"\begin{{tabular}}{{@{{}}{''.join(sides)}@{{}}}}",
        r"\toprule",
        line(block[0], "b"),
        r"\midrule",
        *(line(row, "t") for row in block[1:]),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines)


def _cell(lines: Cell, side: str, anchor: str) -> str:
    written = r"\\".join(map(_escaped, lines))
    if len(lines) == 1:
        return written
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{written}\end{{tabular}}"


def _panels(rows: list[Row], is_text: list[bool], gap: int) -> Iterator[list[int]]:
    """Groups of columns that fit the page. Each begins with the one or two that name a row."""
    widths = [
        gap + max(_width(line) for cell in column for line in cell)
        for column in zip(*rows, strict=True)
    ]
    names = [0, 1] if all(is_text[:2]) and len(widths) > 2 else [0]
    panel = list(names)
    for column in range(len(names), len(widths)):
        if panel != names and sum(widths[each] for each in (*panel, column)) > WIDTH + gap:
            yield panel
            panel = list(names)
        panel.append(column)
    yield panel


def _pages(rows: list[Row]) -> Iterator[list[Row]]:
    page: list[Row] = []
    for row in rows:
        if page and sum(max(map(len, each)) for each in (*page, row)) > MOST_LINES:
            yield page
            page = []
        page.append(row)
    yield page


def _wrapped(text: str, length: int) -> Cell:
    printable = _printable(text)
    while True:
        lines = textwrap.wrap(printable, length, max_lines=8, placeholder="…") or [""]
        if max(map(_width, lines)) <= TEXT_WIDTH:
            return lines
        length -= 2


def _width(text: str) -> float:
    """At least what Computer Modern takes at 8 points."""
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    widths: Sequence[tuple[str, float]] = (
        (".,:;il", 2.4),
        (" -'()[]|!", 3.4),
        ("0123456789aceforstzgI", 4.3),
        ("+<>−±×=&", 6.7),
        ("MW—…ÆŒ", 10),
    )
    usual = 4.8 if character.isascii() and character.islower() and character not in "mw" else 7.2
    return next((width for group, width in widths if character in group), usual)


def _printable(text: str) -> str:
    """A character that pdfLaTeX's usual fonts lack is written as its code point."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(each if _command(each) else f"<U+{ord(each):04X}>" for each in line)


def _command(character: str) -> str:
    """Empty if there is none."""
    if character in _COMMANDS or (character.isascii() and character.isprintable()):
        return _COMMANDS.get(character, character)
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{letter}}}"
    return ""


def _escaped(text: str) -> str:
    return re.sub(r"-\{\}(?!-)", "-", "".join(map(_command, text)))


def _prose(text: str) -> str:
    """A very long word may break anywhere."""
    words = (textwrap.wrap(word, TEXT_LENGTH) for word in _printable(text).split())
    return " ".join(r"\allowbreak{}".join(map(_escaped, pieces)) for pieces in words)
