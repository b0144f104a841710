"""Pictures with a row for each sentence: its words on the left, and its marks beside them.

They are HTML, so that the words wrap and a click redraws nothing. browser/rows.js shows them.
"""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np
import streamlit as st

from nmfcore.diagnose.ensemble.ranks import RankHistogram
from nmfcore.document import Document
from pages.kit import address, assets, show

BRIEF = 260  # characters, more than a row's two lines show
LOWEST_BAR = 8  # percent of a histogram's height, so that a single model shows
ROUND_RANKS = (5, 10, 20, 30, 50, 100, 300, 1000, 3000)
TICK_GAP = 0.2  # of the axis


def styles(view: Path) -> None:
    """Add the shared style sheet, and the one beside a view's file."""
    show.css(Path(__file__).with_suffix(".css"))
    show.css(view.with_name("style.css"))


def draw(name: str, html: str, css: str = "") -> None:
    """`css` is for what follows the selection, so that `html` need not."""
    assets.mount("rows", f"rows_{name.replace(' ', '_')}", {"name": name, "html": html, "css": css})


def words(document: Document, index: int, is_whole: bool = False) -> str:
    """The cell with a sentence's number and text."""
    text = document.sentences[index]
    if not is_whole and len(text) > BRIEF:
        text = f"{text[:BRIEF]}…"
    look = "words whole" if is_whole else "words"
    return f'<span class="{look}"><b>{index + 1}</b><span dir="auto">{escape(text)}</span></span>'


def setter(content: str, name: str, values: dict[str, str | None], attributes: str = "") -> str:
    """A button that writes `values` into the address. `name` keeps the focus on it."""
    written = escape(json.dumps(values))
    return f'<button name="{escape(name)}" data-set="{written}" {attributes}>{content}</button>'


def pressed(is_pressed: bool) -> str:
    return f'aria-pressed="{str(is_pressed).lower()}"'


def at(place: float) -> str:
    """A place from 0 to 1, for CSS."""
    return f"{100 * place:.4g}%"


def svg(content: str, width: float = 100, height: float = 100) -> str:
    """Shapes that stretch to fill their cell."""
    box = f'viewBox="0 0 {width:g} {height:g}" preserveAspectRatio="none"'
    return f'<svg {box} aria-hidden="true">{content}</svg>'


def rank_ticks(histogram: RankHistogram) -> str:
    """The labels for `rank_bars`: round ranks, as many as have room."""
    places = {1: float(histogram.place(1))}
    for rank in ROUND_RANKS:
        place = float(histogram.place(rank))
        if rank < histogram.edges[-1] and place - max(places.values()) >= TICK_GAP:
            places[rank] = place
    labels = (f'<i style="left:{at(place)}">{rank}</i>' for rank, place in places.items())
    return f'<span class="rank-ticks">{"".join(labels)}</span>'


def rank_bars(histogram: RankHistogram, sentence: int) -> str:
    """A sentence's ranks over the models, scaled to the most frequent."""
    taken = histogram.taken[sentence]
    counts = taken + histogram.left_out[sentence]
    heights = np.maximum(100 * counts / counts.max(), LOWEST_BAR)

    def path(look: str, tops: np.ndarray, filled: np.ndarray) -> str:
        steps = (f"M{place}.5 100v-{tops[place]:.0f}" for place in np.flatnonzero(filled))
        return f'<path class="{look}" d="{"".join(steps)}"/>'

    orange = np.maximum(heights * taken / np.maximum(counts, 1), LOWEST_BAR / 2)
    return svg(path("all", heights, counts) + path("taken", orange, taken), len(counts))


def page(key: str, order: Sequence[int], size: int, selected: int | None) -> slice:
    """The rows to draw, with links to the others. They open at the selected sentence."""
    total = len(order)
    if total <= size:
        return slice(0, total)
    starts = range(0, total, size)
    home = 0 if selected is None else list(order).index(selected) // size * size
    first = address.choice(key, [start + 1 for start in starts], home + 1) - 1
    targets = {"First": 0, "Previous": first - size, "Next": first + size, "Last": starts[-1]}
    if selected is not None and home != first:
        targets["Selected sentence"] = home
    links = (
        address.link(label, None, False, **{key: start + 1})
        if start in starts and start != first
        else f"<span>{label}</span>"
        for label, start in targets.items()
    )
    end = min(first + size, total)
    st.html(f'<p class="pager">Rows {first + 1:,}–{end:,} of {total:,} {" ".join(links)}</p>')
    return slice(first, end)


def key(*entries: tuple[str, str]) -> str:
    """A legend. Each entry is a swatch's CSS and what it means; a hint has no CSS."""
    items = (
        f'<span><i style="{escape(swatch)}"></i>{escape(text)}</span>'
        if swatch
        else f"<span>{escape(text)}</span>"
        for swatch, text in entries
    )
    return f'<p class="key">{"".join(items)}</p>'


def chips(document: Document, indices: Sequence[int]) -> str:
    """Sentence numbers for a table's cell. Each shows its words under the pointer, and selects."""
    return " ".join(
        f'<span class="chip" data-sentence="{index}" '
        f'title="{escape(document.sentences[index][:BRIEF])}">{index + 1}</span>'
        for index in indices
    )
