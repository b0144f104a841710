"""Summaries and references side by side, with their words marked and their sentences selectable."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import score_of
from nmfcore.figures.style import GREY
from nmfcore.rouge import MarkedWord


def _marked(word: MarkedWord) -> str:
    text = escape(word.text)
    if not word.counted:
        return f'<span class="cut">{text}</span>'
    return f"<mark>{text}</mark>" if word.matched else text


def _words(words: Iterable[MarkedWord]) -> str:
    return "".join(_marked(word) + escape(word.space) for word in words)


def card(title: str, body: str, colour: str = GREY) -> str:
    """A card's HTML. The title is text, and the body is HTML."""
    border = f"border-top-color: {escape(colour)}"
    return f'<div class="card" style="{border}"><h3>{escape(title)}</h3>{body}</div>'


def row(cards: Iterable[str]) -> str:
    """Cards side by side, or one below the other on a narrow screen."""
    return f'<div class="cards">{"".join(cards)}</div>'


def colour_of(analysis: Analysis, summary: Summary) -> str:
    method = analysis.methods.get(summary.method)
    return method.colour if method else GREY


def facts(summary: Summary) -> str:
    """A summary's score, if it has one, and its length, as HTML."""
    words = f"{summary.words:,} words"
    if summary.quality is None:
        return words
    return f"<b>{score_of(summary)}</b> {escape(summary.settings.metric_title)} · {words}"


def _origins(analysis: Analysis, summary: Summary) -> Sequence[Sequence[int]]:
    """For each line of a summary, the document's sentences that hold it word for word."""
    method = analysis.methods.get(summary.method)
    if method and method.kind == "system":
        sources = analysis.sources(method.name)
        if sources.text == summary.sentences:  # a system may well be named "oracle" or "yours"
            return sources.origins
    return [(index,) for index in summary.indices]


def _paragraph(text: str, origins: Sequence[int], shared: set[int]) -> str:
    if not origins:
        return f'<p dir="auto">{text}</p>'
    style = "shared" if shared.issuperset(origins) else "differs"
    badges = " ".join(f'<span class="badge">{index + 1}</span>' for index in origins)
    return f'<p class="{style}" dir="auto" data-sentence="{origins[0]}">{badges} {text}</p>'


@remembered
def _marked_lines(analysis: Analysis, sentences: tuple[str, ...]) -> list[str]:
    if not analysis.document.references:
        return list(map(escape, sentences))
    return list(map(_words, analysis.scorer.mark_summary(sentences)))


def summary_card(analysis: Analysis, summary: Summary, shared: set[int], footer: str = "") -> str:
    """A summary's card. Sentences that are not in `shared` get a bar, and `footer` is HTML."""
    texts = _marked_lines(analysis, summary.sentences)
    lines = zip(texts, _origins(analysis, summary), strict=True)
    paragraphs = "".join(_paragraph(text, origins, shared) for text, origins in lines)
    body = f"<p>{facts(summary)}</p><div>{paragraphs}</div>{footer}"
    return card(summary.label, body, colour_of(analysis, summary))


def shared_sentences(shown: Sequence[Summary]) -> set[int]:
    return set.intersection(*(set(summary.indices) for summary in shown))


def legend(analysis: Analysis, several: bool = True) -> str:
    """A line of HTML on how to read the marks."""
    parts = ["An orange bar marks a sentence that not all of these have."] if several else []
    if analysis.document.references:
        parts.append("<mark>Highlighted</mark> content words are in a reference.")
        if analysis.settings.cut_at:
            parts.append('<span class="cut">Grey</span> words are truncated: ROUGE skips them.')
    return f'<p class="aside">{" ".join(parts)}</p>'


def summaries(analysis: Analysis, shown: Sequence[Summary]) -> None:
    """Draw a card for each summary, and the legend."""
    shared = shared_sentences(shown)
    cards = row(summary_card(analysis, summary, shared) for summary in shown)
    st.html(cards + legend(analysis, len(shown) > 1))


def references(analysis: Analysis, against: Summary) -> None:
    """Draw a card for each reference, with the words that `against` matches highlighted."""
    cards = []
    for number in range(len(analysis.document.references)):
        lines = analysis.scorer.mark_reference(number, against.sentences)
        title = f"Reference {number + 1}, marked against {against.label}"
        cards.append(card(title, f'<p dir="auto">{" ".join(map(_words, lines))}</p>'))
    st.html(row(cards))
