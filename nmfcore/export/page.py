"""One HTML file that needs no network, from headings, paragraphs, tables and figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from html import escape
from numbers import Integral, Real
from typing import Any, TypeAlias

import pandas as pd
import plotly.graph_objects as go
import plotly.io as pio
from plotly.offline import get_plotlyjs

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2127; background: white;
       max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem }
p, td { overflow-wrap: break-word }
.note { color: #5a636b; font-size: 0.85rem }
.table { overflow-x: auto }
table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums }
th, td { padding: 0.2rem 0.6rem; border-bottom: 1px solid #dde1e4; text-align: left }
td.number { text-align: right; white-space: nowrap }
"""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Note:
    """Small print, such as the signature under a table."""

    text: str


Block: TypeAlias = Heading | Note | str | pd.DataFrame | go.Figure


def html_page(title: str, blocks: Iterable[Block]) -> str:
    """A string is a paragraph. All text is escaped; a frame's index shows only if it is named."""
    parts = list(blocks)
    has_figures = any(isinstance(part, go.Figure) for part in parts)
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>",
            f"<script>{get_plotlyjs()}</script>" if has_figures else "",
            f"</head>\n<body>\n<h1>{escape(title)}</h1>",
            *(_render(part, number) for number, part in enumerate(parts)),
            "</body>\n</html>\n",
        ]
    )


def _render(block: Block, number: int) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Note):
        return f'<p class="note">{escape(block.text)}</p>'
    if isinstance(block, pd.DataFrame):
        return _table(block)
    if isinstance(block, go.Figure):
        return _figure(block, f"figure-{number}")
    return f"<p>{escape(block)}</p>"


@cache
def _template() -> dict[str, Any]:
    return pio.templates["plotly_white"].to_plotly_json()


def _figure(figure: go.Figure, id: str) -> str:
    spec = figure.to_dict()
    spec["layout"]["template"] = _template()
    options = {"div_id": id, "config": {"displaylogo": False}, "validate": False}
    return pio.to_html(spec, full_html=False, include_plotlyjs=False, **options)


def _table(frame: pd.DataFrame) -> str:
    table = frame.reset_index() if any(frame.index.names) else frame
    head = "".join(f"<th>{escape(str(name))}</th>" for name in table.columns)
    rows = (f"<tr>{''.join(map(_cell, row))}</tr>" for row in table.itertuples(index=False))
    return "\n".join([f'<div class="table"><table><tr>{head}</tr>', *rows, "</table></div>"])


def _cell(value: object) -> str:
    if pd.isna(value) is True:
        return "<td></td>"
    if isinstance(value, Real):
        shown = str(value) if isinstance(value, Integral) else f"{float(value):.6g}"
        return f'<td class="number">{shown}</td>'
    return f"<td>{escape(str(value))}</td>"
