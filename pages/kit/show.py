"""Drawing. Markdown mangles news text, so all that may hold a user's text is escaped HTML."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

from nmfcore.document import Document
from nmfcore.support.validation import InputError

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

SENTENCES_A_PAGE = 200


class PageEnd(Exception):
    """Ends the page early. Unlike `st.stop`, it lets the app clear up after it."""


@cache
def _style_sheet() -> str:
    return f"<style>{Path(__file__).with_name('style.css').read_text('utf-8')}</style>"


def styles() -> None:
    st.html(_style_sheet())


@contextmanager
def refusals() -> Iterator[None]:
    """Show bad input as a message, in place."""
    try:
        yield
    except InputError as error:
        message = str(error)
        problem(message if message.endswith(".") else f"{message[0].upper()}{message[1:]}.")
    except PageEnd:
        pass


def _paragraph(kind: str, text: str) -> None:
    st.html(f'<p class="{kind}">{escape(text)}</p>')


def question(text: str) -> None:
    """The question that a page answers."""
    st.html(f'<h1 class="question">{escape(text)}</h1>')


def lead(text: str) -> None:
    """The plain, computed sentence that opens a page or a view."""
    _paragraph("lead", text)


def wrote(summaries: Iterable[tuple[int, ...]]) -> str:
    """How much the writers of these summaries disagree, to follow their name."""
    different = len(set(summaries))
    return "wrote one summary" if different == 1 else f"wrote {different} different summaries"


def aside(text: str) -> None:
    _paragraph("aside", text)


def code(text: str) -> None:
    """One click selects it all. `st.code` would first fetch a highlighter."""
    st.html(f'<pre class="code">{escape(text)}</pre>')


def problem(text: str) -> None:
    st.html(f'<p class="problem" role="alert">{escape(text)}</p>')


def views(key: str, views: dict[str, Any], *arguments: Any) -> None:
    """Tabs, of which only the open one is computed and drawn. Its name lives in the URL."""
    tabs = st.tabs(list(views), key=key, on_change="rerun", bind="query-params")
    for tab, draw in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                draw(*arguments)


def chart(figure: "go.Figure", **options: Any) -> Any:
    return st.plotly_chart(figure, config={"displaylogo": False}, **options)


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


def figures(frame: "pd.DataFrame") -> None:
    """A few rows in the page's own large type. Columns named "Gain…" show their sign."""
    numeric = set(frame.select_dtypes("number").columns)

    def cell(tag: str, column: str, value: Any) -> str:
        if isinstance(value, float):
            value = format(value, "+" * column.startswith("Gain") + f"z.{_decimals(column)}f")
        elif isinstance(value, bool):
            value = "✓" * value
        align = "right" if column in numeric else "left"
        return f'<{tag} class="{align}">{escape(str(value))}</{tag}>'

    rows = ["".join(cell("th", column, column) for column in frame.columns)]
    for record in frame.to_dict("records"):
        rows.append("".join(cell("td", column, value) for column, value in record.items()))
    st.html(f'<table class="figures"><tr>{"</tr><tr>".join(rows)}</tr></table>')


def window(what: str, total: int, size: int, key: str) -> int:
    """The index at which a window of `size` starts; a slider if there is more than fits."""
    if total <= size:
        return 0
    starts = [*range(0, total - size, size // 2), total - size]
    return st.select_slider(
        f"{what} shown, of {total:,}",
        starts,
        format_func=lambda start: f"{start + 1}–{start + size}",
        key=f"{key}_{total}",
    )


def sentences(
    document: Document, chosen: Collection[int] = (), shares: Sequence[float] | None = None
) -> None:
    """Numbered sentences, with the `chosen` ones marked or each painted by its share."""
    total, rows = len(document.sentences), []
    first = window("Sentences", total, SENTENCES_A_PAGE, "text_window")
    for index in range(first, min(first + SENTENCES_A_PAGE, total)):
        strength = float(index in chosen) * 0.6 if shares is None else shares[index]
        tag = ("summary" if index in chosen else "") if shares is None else f"{strength:.0%}"
        rows.append(
            f'<div class="sentence" style="background: rgba(230, 159, 0, {0.55 * strength:.3f})">'
            f'<span class="number">{index + 1}</span>'
            f'<span dir="auto">{escape(document.sentences[index])}</span>'
            f'<span class="tag">{tag}</span></div>'
        )
    st.html("".join(rows))
