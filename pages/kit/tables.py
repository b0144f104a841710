"""Tables. Without room, one with long texts stacks its cells, and any other scrolls."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

import streamlit as st

from nmfcore.analysis import Summary
from nmfcore.diagnose.claims import Claim, score_of

if TYPE_CHECKING:
    import pandas as pd

LONG_TEXT = 30  # characters, past which a column gets room for whole words
NUMBER = re.compile(r"[-+−–\d.,e%]*")  # or a dash for none; some tables come formatted


def _decimals(column: str) -> int:
    return 4 if column.endswith(("score", "percentile")) else 2


def table(frame: "pd.DataFrame", **options: Any) -> Any:
    """A sortable table."""
    formats: dict[str, Any] = {
        name: st.column_config.NumberColumn(format=f"%.{_decimals(name)}f")
        for name in frame.select_dtypes("float").columns
    }
    formats |= options.pop("column_config", {})
    return st.dataframe(frame, hide_index=True, column_config=formats, **options)


def _scrolling(rows: Sequence[str]) -> str:
    return f'<div class="scrolls"><table class="figures">{"".join(rows)}</table></div>'


def _as_html(text: str) -> str:
    """It may break between words, but not inside "ROUGE-1"."""
    return re.sub(r"\b[A-Z]+-\w\b", r'<span class="unbroken">\g<0></span>', escape(text))


def _as_text(column: str, value: Any) -> str:
    if value is None or value != value:
        return "–"
    if isinstance(value, bool):
        return "✓" if value else ""
    if isinstance(value, float):
        sign = "+" if column.startswith("Gain") else ""
        return format(value, f"{sign}z.{_decimals(column)}f")
    return str(value)


def figures(
    frame: "pd.DataFrame",
    selects: Mapping[str, Sequence[Any]] | None = None,
    html: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """A few rows in the page's own type. Columns named "Gain…" show their sign.

    With `selects={"sentence": indices}`, a click on a row selects its sentence. `html` replaces
    the text of some columns by HTML that the caller has escaped, a string for each row.
    """
    html = html or {}

    def look(column: str) -> str:
        if column in html:
            return "left"
        texts = [_as_text(column, value) for value in frame[column]]
        if all(map(NUMBER.fullmatch, texts)):
            return "right"
        return "long" if any(len(text) > LONG_TEXT for text in texts) else "left"

    looks = {column: look(column) for column in frame.columns}

    def cell(column: str, at: int, value: Any) -> str:
        content = html[column][at] if column in html else _as_html(_as_text(column, value))
        return f'<td class="{looks[column]}" data-label="{escape(column)}">{content}</td>'

    heads = (f'<th class="{looks[column]}">{_as_html(column)}</th>' for column in frame.columns)
    rows = [f"<tr>{''.join(heads)}</tr>"]
    for at, record in enumerate(frame.to_dict("records")):
        chosen = {kind: indices[at] for kind, indices in (selects or {}).items()}
        marks = [f' data-{kind}="{index}"' for kind, index in chosen.items() if index is not None]
        cells = [cell(column, at, value) for column, value in record.items()]
        rows.append(f"<tr{''.join(marks)}>{''.join(cells)}</tr>")
    st.html(_scrolling(rows))


def score(summary: Summary) -> str:
    """A summary's value in the leading metric, as the pages write it."""
    return "–" if summary.quality is None else score_of(summary)


def _summary_row(summary: Summary) -> str:
    texts = summary.sentences if len(summary.sentences) == len(summary.indices) else None
    chips = [
        f'<span class="chip" data-sentence="{index}"'
        f' title="{escape(texts[at][:600]) if texts else ""}">{index + 1}</span>'
        for at, index in enumerate(summary.indices)
    ]
    return (
        f"<tr><td>{escape(summary.label)}</td><td>{' '.join(chips) or '–'}</td>"
        f'<td class="right">{summary.words}</td><td class="right">{score(summary)}</td></tr>'
    )


def evidence(claim: Claim) -> str:
    """The HTML of the summaries and the figures behind a claim."""
    parts = []
    if claim.summaries:
        first = claim.summaries[0]
        metric = "Score" if first.quality is None else escape(first.settings.metric_title)
        head = (
            '<tr><th>Summary</th><th>Sentences</th><th class="right">Words</th>'
            f'<th class="right">{metric}</th></tr>'
        )
        parts.append(_scrolling([head, *map(_summary_row, claim.summaries)]))
    if claim.figures:
        row = '<tr><td>{}</td><td class="value">{}</td></tr>'
        pairs = claim.figures.items()
        parts.append(_scrolling([row.format(escape(name), escape(text)) for name, text in pairs]))
    return "".join(parts)
