"""A study's table as CSV, Markdown or LaTeX, each with the signature of its settings."""

import re

from nmfcore.export.spreadsheet import to_csv
from nmfcore.export.study_latex import as_latex
from nmfcore.studies.table import Table


def as_csv(table: Table) -> str:
    return to_csv(table.frame.assign(Signature=table.signature))


def as_markdown(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(map(_escaped, cells)) + " |"

    cells = table.formatted()
    rule = ["---" if is_text else "---:" for is_text in table.text_columns]
    grid = "\n".join(map(line, [list(cells.columns), rule, *cells.to_numpy().tolist()]))
    signature = " ".join(table.signature.replace("`", "'").split())
    return f"### {table.title}\n\n{grid}\n\n{_escaped(table.caption)}\n\n`{signature}`\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<|$&~])", r"\\\1", " ".join(text.split()))


FORMATS = {"csv": as_csv, "md": as_markdown, "tex": as_latex}
