"""Summaries and references side by side, with their words marked."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.ensemble.tables import summary_label
from nmfcore.figures.style import GREY, colour_of
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.rouge import MarkedWord


def _words(words: Iterable[MarkedWord]) -> str:
    def marked(word: MarkedWord) -> str:
        if not word.counted:
            return f'<span class="cut">{escape(word.text)}</span>'
        return f"<mark>{escape(word.text)}</mark>" if word.matched else escape(word.text)

    return " ".join(map(marked, words))


def _card(title: str, colour: str, body: str) -> str:
    return f'<div class="card" style="border-top-color: {colour}"><h3>{title}</h3>{body}</div>'


def _summary_card(analysis: Analysis, summary: Summary, shared: set[int]) -> str:
    title, facts = summary_label(summary), f"{summary.words} words"
    texts = list(map(escape, summary.sentences))
    if summary.rouge:
        metric = analysis.settings.best_metric
        facts = f"<b>{ROUGE_METRICS[metric]} {100 * summary.rouge[metric].recall:.2f}</b> · {facts}"
        texts = list(map(_words, analysis.scorer.mark_summary(summary.sentences)))
    paragraphs = (
        f'<p class="{"shared" if index in shared else "differs"}" dir="auto">'
        f'<span class="badge">{index + 1}</span> {text}</p>'
        for index, text in zip(summary.indices, texts, strict=True)
    )
    return _card(title, colour_of(summary.method), f"<p>{facts}</p>{''.join(paragraphs)}")


def summaries(analysis: Analysis, shown: Sequence[Summary]) -> None:
    """A card for each summary, and a line on how to read the marks."""
    shared = set.intersection(*(set(summary.indices) for summary in shown))
    cards = "".join(_summary_card(analysis, summary, shared) for summary in shown)
    key = ["An orange bar marks a sentence that not all of these have."] * (len(shown) > 1)
    if analysis.document.references:
        key.append("<mark>Highlighted</mark> content words are in a reference.")
        if analysis.settings.cut_at:
            key.append('<span class="cut">Grey</span> words are past the cut and don\'t count.')
    st.html(f'<div class="cards">{cards}</div><p class="aside">{" ".join(key)}</p>')


def references(analysis: Analysis, against: Summary) -> None:
    """A card for each reference, with the words that `against` matches highlighted."""
    cards = []
    for number in range(len(analysis.document.references)):
        lines = analysis.scorer.mark_reference(number, against.sentences)
        title = f"Reference {number + 1}, marked against {summary_label(against)}"
        cards.append(_card(title, GREY, f'<p dir="auto">{" ".join(map(_words, lines))}</p>'))
    st.html(f'<div class="cards">{"".join(cards)}</div>')
