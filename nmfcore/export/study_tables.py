"""A study's table as CSV, Markdown or LaTeX, each with the signature of its settings."""

import re
from numbers import Integral

import pandas as pd

from nmfcore.export.spreadsheet import to_csv
from nmfcore.studies.tables import Table

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}\allowbreak{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
_GAINS = ("Gain", "95% ", "Size ", "The paper's gain")


def _cell(value: object, column: str) -> str:
    if isinstance(value, str | Integral):
        return str(value)
    if pd.isna(value):
        return "-"
    if column.endswith(" p"):
        return f"{value:.2g}"
    return format(value, "+z.3f" if column.startswith(_GAINS) else ".2f")


def formatted(table: Table) -> pd.DataFrame:
    """The table's cells as text: gains with a sign and three decimals, as in the paper."""
    columns = table.frame.items()
    return pd.DataFrame({name: [_cell(v, name) for v in values] for name, values in columns})


def _is_text(table: Table) -> list[bool]:
    return [isinstance(value, str) for value in table.frame.iloc[0]]


def as_csv(table: Table) -> str:
    return to_csv(table.frame.assign(Signature=table.signature))


def as_markdown(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(re.sub(r"([\\`*_\[\]<|$&])", r"\\\1", c) for c in cells) + " |"

    cells = formatted(table)
    rule = ["---" if text else "---:" for text in _is_text(table)]
    grid = "\n".join(map(line, [list(cells.columns), rule, *cells.to_numpy().tolist()]))
    return f"### {table.title}\n\n{grid}\n\n{table.caption}\n\n`{table.signature}`\n"


def as_latex(table: Table) -> str:
    """A `table` environment that needs no package."""

    def safe(text: str) -> str:
        return text.translate(str.maketrans(_LATEX))

    def line(cells: list[str]) -> str:
        return " & ".join(map(safe, cells)) + r" \\"

    cells = formatted(table)
    alignment = "".join("l" if text else "r" for text in _is_text(table))
    lines = [
        r"\begin{table}\centering\footnotesize",
        rf"\caption{{{safe(table.title)}. {safe(table.caption)}}}",
        rf"\begin{{tabular}}{{{alignment}}}\hline",
        line(list(cells.columns)) + r" \hline",
        *map(line, cells.to_numpy().tolist()),
        r"\hline\end{tabular}",
        rf"\par\texttt{{{safe(table.signature)}}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


FORMATS = {"csv": as_csv, "md": as_markdown, "tex": as_latex}
