"""What a summary covers of the references, what it misses, and the ceiling."""

from html import escape

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors import loss_tables
from nmfcore.diagnose.errors.causes import points
from nmfcore.diagnose.errors.ceiling import oracle
from nmfcore.diagnose.errors.contest import Contest
from nmfcore.diagnose.errors.reference_content import ReferenceWord, content
from nmfcore.figures import losses
from nmfcore.figures.style import GREY, faded
from nmfcore.metrics import ROUGE_METRICS
from pages.kit import show
from pages.views.errors.score_parts import pick_side

HOLDERS = 5
# Underlines too, so that the marks don't rest on colour alone.
_LINES = {"covered": "none", "missed": "underline", "absent": "line-through"}


def _mark(text: str, fate: str) -> str:
    colour = faded(losses.FATE_STYLES[fate][1], 0.3)
    style = f"background: {colour}; text-decoration: {_LINES[fate]}"
    return f'<mark style="{style}">{escape(text)}</mark>'


def _word(word: ReferenceWord) -> str:
    if word.fate:
        return _mark(word.text, word.fate)
    return escape(word.text) if word.counted else f'<span class="cut">{escape(word.text)}</span>'


def _references(analysis: Analysis, indices: tuple[int, ...]) -> None:
    cards = "".join(
        f'<div class="card" style="border-top-color: {GREY}"><h3>Reference {number}</h3>'
        f'<p dir="auto">{" ".join(map(_word, words))}</p></div>'
        for number, words in enumerate(content(analysis, indices).references, 1)
    )
    key = " · ".join(_mark(name, fate) for fate, (name, _) in losses.FATE_STYLES.items())
    st.html(f'<p class="aside">{key}</p><div class="cards">{cards}</div>')


def _ceiling(analysis: Analysis, pair: Contest) -> dict[str, tuple[int, ...]]:
    with show.refusals():
        found = oracle(analysis, pair.first.side, pair.second.side)
        score = f"{points(found.recall)} {ROUGE_METRICS[analysis.settings.best_metric]}"
        show.aside(
            f"No summary of this budget can score above {score}: the oracle is exact."
            if found.exact
            else f"The oracle reaches {score}. It is greedy here, so the ceiling may be higher."
        )
        return {found.label: found.summary.indices}
    return {}


def draw(analysis: Analysis, pair: Contest) -> None:
    shown = {side.label: side.indices for side in (pair.first, pair.second)}
    shown |= _ceiling(analysis, pair)
    show.chart(losses.content_chart(analysis, shown))
    show.figures(loss_tables.shape_table(analysis, shown))
    show.aside(
        "Covered is ROUGE-1 recall. Position runs from the first sentence, 0, to the last, 100."
    )
    side = pick_side(pair, "Mark the references against")
    _references(analysis, side.indices)
    holders = loss_tables.holder_table(analysis, side.indices)
    if len(holders):
        show.lead(f"The sentences that hold the words {side.label} missed, the richest first.")
        show.figures(holders[:HOLDERS])
    if len(holders) > HOLDERS:
        with st.expander(f"The other {len(holders) - HOLDERS:,}"):
            show.table(holders[HOLDERS:])
