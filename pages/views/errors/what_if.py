"""Tick sentences in and out, and ROUGE follows."""

from html import escape

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors import loss_tables
from nmfcore.diagnose.errors.contest import Contest
from nmfcore.metrics import ROUGE_METRICS
from pages.kit import cards, show

ROWS = 20


def _ticked(analysis: Analysis, pair: Contest) -> set[int]:
    """The visitor's sentences. They outlive the tab, and start again with another summary."""
    start = (analysis.document.digest, pair.first.indices)
    if st.session_state.get("what_if", (None,))[0] != start:
        st.session_state["what_if"] = (start, set(pair.first.indices))
    return st.session_state["what_if"][1]


def _flip(ticked: set[int], index: int) -> None:
    if st.session_state[f"what_if_{index}"]:
        ticked.add(index)
    else:
        ticked.discard(index)


def _replace(ticked: set[int], indices: tuple[int, ...]) -> None:
    ticked.clear()
    ticked.update(indices)


def _outcome(analysis: Analysis, pair: Contest, ticked: set[int]) -> str:
    metric, budget = analysis.settings.best_metric, analysis.settings.budget
    recall = analysis.scorer.score(sorted(ticked))[metric].recall
    gains = {side.label: recall - side.recall for side in (pair.first, pair.second)}
    against = ", ".join(f"{100 * gain:+z.2f} on {label}" for label, gain in gains.items())
    words = analysis.selector.words(ticked)
    note = ""
    if analysis.settings.cut_at and words > budget.size:
        note = f", of which the first {budget.size} count"
    elif (words if budget.words else len(ticked)) > budget.size:
        note = f", past the budget of {budget}"
    return (
        f"Yours scores {100 * recall:.2f} {ROUGE_METRICS[metric]}: {against}. {words} words{note}."
    )


def _row(analysis: Analysis, pair: Contest, ticked: set[int], index: int, gain: float) -> None:
    holders = dict.fromkeys(s.label for s in (pair.first, pair.second) if index in s.indices)
    key, text = f"what_if_{index}", escape(analysis.document.sentences[index])
    st.session_state[key] = index in ticked
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.checkbox(str(index + 1), key=key, on_change=_flip, args=(ticked, index), width=62)
        st.html(
            f'<div class="sentence"><span class="number" style="min-width: 3rem">'
            f'{100 * gain:+z.2f}</span><span dir="auto">{text}'
            f'</span><span class="tag">{"<br>".join(holders)}</span></div>'
        )


def draw(analysis: Analysis, pair: Contest) -> None:
    ticked, total = _ticked(analysis, pair), len(analysis.document.sentences)
    show.lead(_outcome(analysis, pair, ticked))
    with st.container(horizontal=True, vertical_alignment="center"):
        show.aside("In bold: what a click would change. Scroll for the other sentences.")
        for label, indices in {s.label: s.indices for s in (pair.first, pair.second)}.items():
            st.button(f"Start from {label}", on_click=_replace, args=(ticked, indices))
    # The two summaries' sentences come first: they are the ones most often swapped.
    order = list(
        dict.fromkeys([*sorted({*pair.first.indices, *pair.second.indices}), *range(total)])
    )
    rows = st.container(height=340)
    first = show.window("Rows", total, ROWS, "what_if_window")
    with rows:
        shown = order[first : first + ROWS]
        for index, gain in zip(
            shown, loss_tables.toggle_gains(analysis, ticked, shown), strict=True
        ):
            _row(analysis, pair, ticked, index, gain)
    yours = analysis.summary_of(list(ticked), "yours")
    summaries = {"Yours": yours.indices} | {s.label: s.indices for s in (pair.first, pair.second)}
    show.figures(loss_tables.shape_table(analysis, summaries))
    cards.summaries(analysis, [yours])
