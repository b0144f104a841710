"""Drawing. Markdown mangles news text, so all that may hold a user's text is escaped HTML."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nmfcore.diagnose.claims import Claim
from nmfcore.document import Document
from nmfcore.support.wording import percent, shortened
from pages.kit import address
from pages.kit.charts import chart, chart_downloads
from pages.kit.notices import PageEnd, note, problem, refusals
from pages.kit.tables import evidence, figures, table

__all__ = ["PageEnd", "chart", "chart_downloads", "figures", "note", "problem", "refusals", "table"]

SENTENCES_A_PAGE = 200
CHIP_LENGTH = 48


@cache
def _style_sheet(path: Path) -> str:
    return f"<style>{path.read_text('utf-8')}</style>"


def css(path: Path) -> None:
    """Add a style sheet to this page."""
    st.html(_style_sheet(path))


def _text(tag: str, look: str, text: str) -> None:
    st.html(f'<{tag} class="{look}" dir="auto">{escape(text)}</{tag}>')


def question(text: str) -> None:
    """The question that a page answers."""
    _text("h1", "question", text)


def heading(text: str) -> None:
    _text("h2", "heading", text)


def lead(text: str) -> None:
    """The plain, computed sentence that opens a page or a view."""
    _text("p", "lead", text)


def aside(text: str) -> None:
    _text("p", "aside", text)


def code(text: str) -> None:
    """One click selects it all. `st.code` would first fetch a highlighter."""
    _text("pre", "code", text)


def claim_html(found: Claim, lead: bool = False) -> str:
    title = f"<b>{escape(found.title)}.</b> " if found.title else ""
    words = f'<p class="{"lead" if lead else ""}">{title}{escape(found.text)}</p>'
    if proof := evidence(found):
        words += f"<details><summary>Evidence</summary>{proof}</details>"
    return f'<div class="claim">{words}</div>'


def claim(found: Claim, lead: bool = False) -> None:
    """A computed sentence, with the summaries and the figures that it was made from."""
    st.html(claim_html(found, lead))


class Tile(NamedTuple):
    label: str
    value: str
    caption: str
    colour: str | None = None
    unit: str = ""


def tiles(items: Iterable[tuple[Any, ...]]) -> None:
    """Big numbers in a row. Each item is a `Tile`, or a tuple of its fields."""

    def html(tile: Tile) -> str:
        key = f'<i style="background: {escape(tile.colour)}"></i>' if tile.colour else ""
        return (
            f'<div class="tile"><strong>{key}{escape(tile.label)}</strong>'
            f"<span><b>{escape(tile.value)}</b> {escape(tile.unit)}</span>"
            f"<small>{escape(tile.caption)}</small></div>"
        )

    st.html(f'<div class="tiles">{"".join(html(Tile(*item)) for item in items)}</div>')


def beside(key: str = "") -> tuple[DeltaGenerator, DeltaGenerator]:
    """A wide column for a chart and a narrow one for what is selected. `key` is for a second."""
    main, side = st.columns([5, 2])
    return main.container(key=f"beside_main{key}"), side.container(key=f"beside_side{key}")


def sentence_chip(document: Document, index: int) -> str:
    """The HTML of a sentence's number and first words, which a click selects."""
    text = document.sentences[index]
    return (
        f'<span class="chip" data-sentence="{index}" title="{escape(text[:600])}">'
        f"<b>{index + 1}</b> {escape(shortened(text, CHIP_LENGTH))}</span>"
    )


def window(what: str, total: int, size: int, key: str) -> int:
    """The index at which a window of `size` starts; a slider if there is more than fits.

    The last may be shorter. A window on the "Sentences" opens at the selected one.
    """
    if total <= size:
        return 0
    # Windows don't overlap, so a click on what one shows never moves it.
    labels = {at + 1: f"{at + 1}–{min(at + size, total)}" for at in range(0, total, size)}
    selected = address.get("sentence") or ""
    wanted = int(selected[:9]) if what == "Sentences" and selected.isdecimal() else 1
    usual = (wanted - 1) // size * size if 1 <= wanted <= total else 0
    first = address.choice(key, labels, usual + 1)
    bound = address.control(key, first, lambda new: {key: new})
    label = f"{what} shown, of {total:,}"
    return st.select_slider(label, list(labels), format_func=labels.__getitem__, **bound) - 1


def sentence_html(
    document: Document, index: int, is_chosen: bool = False, share: float | None = None
) -> str:
    """One numbered sentence, with the share of the models that chose it if that is given."""
    after = '<span class="tag">summary</span>' if is_chosen else ""
    if share is not None:
        text = percent(share)
        bar = f'<i style="--share: {text}"></i><small>{text}</small>'
        after = f'<span class="{"share" if share else "share none"}">{bar}</span>'
    return (
        f'<div class="{"sentence chosen" if is_chosen else "sentence"}" data-sentence="{index}">'
        f'<span class="number">{index + 1}</span>'
        f'<span dir="auto">{escape(document.sentences[index])}</span>{after}</div>'
    )


def sentences(
    document: Document, chosen: Collection[int] = (), shares: Sequence[float] | None = None
) -> None:
    """Numbered sentences, with the `chosen` ones marked and a bar for each of the `shares`."""
    total = len(document.sentences)
    first = window("Sentences", total, SENTENCES_A_PAGE, "text_window")
    rows = (
        sentence_html(document, index, index in chosen, None if shares is None else shares[index])
        for index in range(first, min(first + SENTENCES_A_PAGE, total))
    )
    st.html(f'<div class="sentences">{"".join(rows)}</div>')
