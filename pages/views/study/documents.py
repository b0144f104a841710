"""The list of a study's documents: by slice or cause, searched, sorted and exported."""

from functools import partial
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from nmfcore.export.study import list_csv
from nmfcore.figures import study_pair as figures
from nmfcore.studies.listing import ORDERS
from nmfcore.support.wording import counted, shortened
from pages.kit import address, downloads, show
from pages.kit.tables import LONG_TEXT
from pages.views.study import view as views
from pages.views.study.opening import Opener, opener
from pages.views.study.view import View

ROWS_A_PAGE = 50
TITLE_CHARACTERS = 70
NOTE_CHARACTERS = 120


def draw(view: View) -> None:
    pair = view.pair
    with st.container(horizontal=True, vertical_alignment="bottom", key="study_filters"):
        group = _control("Show", "study_list", views.groups(pair), 340)
        order = _control("Order", "study_order", {o: o for o in pair.orders}, 240)
        search = address.get("study_search") or ""
        bound = address.control("study_search", search, lambda new: _changed("study_search", new))
        st.text_input("Search", placeholder="Ids, titles, tags and notes", width=220, **bound)
        frame = views.documents(pair, group, search, order)
        export = partial(list_csv, pair, frame)
        downloads.button("Export this list", "documents.csv", export, needs_ensemble=False)
    if frame.empty:
        show.note("No document is in this list.")
        return
    links = opener(view)
    _table(view, links, frame)
    _scatter(view, links)


def _changed(key: str, value: str | None) -> dict[str, Any]:
    """Another list starts at its top."""
    return {key: value or None, "study_page": None}


def _control(label: str, key: str, options: dict[str, str], width: int) -> str:
    def write(new: str) -> dict[str, Any]:
        return _changed(key, None if new == next(iter(options)) else new)

    return address.picker(label, key, options, address.choice(key, options), write, width=width)


def _table(view: View, links: Opener, frame: pd.DataFrame) -> None:
    pages = -(-len(frame) // ROWS_A_PAGE)
    wanted = address.get("study_page") or ""
    page = min(max(int(wanted[:9]), 1), pages) if wanted.isdecimal() else 1
    start = (page - 1) * ROWS_A_PAGE
    shown = frame[start : start + ROWS_A_PAGE]

    count = counted(len(frame), "document")
    parts = [f"{start + 1:,} to {start + len(shown):,} of {count}." if pages > 1 else f"{count}."]
    if page > 1:
        parts.append(address.link("Earlier rows", study_page=page - 1 if page > 2 else None))
    if page < pages:
        parts.append(address.link("Later rows", study_page=page + 1))
    refusals = [reason for id in shown["Document"] if (reason := links.refusal(id))]
    if len(refusals) < len(shown):
        parts.append("Open one to see why it won or lost, and to tag it.")
    st.html(f'<p class="aside">{" ".join(parts)}</p>')
    if refusals:
        show.note(f"{counted(len(refusals), 'row')} here cannot be opened. {refusals[0]}")
    if view.other:
        show.aside(f"A row opens this study's side. To see the other, open {view.other.name}.")
    st.html(_rows_html(view, links, shown, start))


def _rows_html(view: View, links: Opener, rows: pd.DataFrame, start: int = 0) -> str:
    """`start` is the first row's place in the list."""
    pair = view.pair
    texts = [name for name in ("Verdict", "Causes", "Tags", "Note") if rows[name].any()]
    numbers = {
        "Gain": ("Gain", "+z.2f"),
        "Score": (pair.first.label, "z.2f"),
        "Other score": (pair.second.label, "z.2f"),
    }
    sorted_by = ORDERS[address.choice("study_order", pair.orders)][0]
    for name in dict.fromkeys([sorted_by, "Sentences"]):
        if name not in numbers and pd.api.types.is_numeric_dtype(rows[name]):
            numbers[name] = (name, ",.4g")
    head = [f'<th class="right">{escape(title)}</th>' for title, _ in numbers.values()]
    head += [f"<th>{name}</th>" for name in texts]
    lines = [f"<tr><th>Document</th>{''.join(head)}</tr>"]
    for at, row in enumerate(rows.to_dict("records")):
        id = row["Document"]
        name = escape(id)
        title = row["Title"]
        if not links.refusal(id):
            title = title or links.corpus[id].sentences[0]
            values: dict[str, Any] = view.pinned | links.values(id) | {"study_row": start + at + 1}
            name = address.link(id, "Errors", **values)
        title = escape(shortened(title, TITLE_CHARACTERS))
        cells = [f'<td class="name">{name}<small>{title}</small></td>']
        for column, (label, form) in numbers.items():
            text = "–" if pd.isna(row[column]) else format(row[column], form)
            cells.append(f'<td class="right" data-label="{escape(label)}">{text}</td>')
        for column in texts:
            look = "words long" if len(row[column]) > LONG_TEXT else "words"
            text = escape(shortened(row[column], NOTE_CHARACTERS))
            cells.append(f'<td class="{look}" data-label="{column}">{text}</td>')
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return f'<div class="scrolls"><table class="figures listed">{"".join(lines)}</table></div>'


def _scatter(view: View, links: Opener) -> None:
    show.heading("Every document's two scores")
    chart = figures.document_scatter(view.pair, key="study_doc")
    show.chart(chart, "Scores by document", signature=view.pair.signature)
    id = address.get("study_doc") or ""
    if id not in view.pair.gains.index:
        show.aside("Click a point to see its document.")
        return
    if reason := links.refusal(id):
        show.note(reason)
    every = view.pair.documents()
    st.html(_rows_html(view, links, every[every["Document"] == id]))
