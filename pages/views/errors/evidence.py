"""A claim beside the summaries that prove it, each one click from What if."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.claims import Claim, score_of
from pages.kit import address, cards

MOST_LINES = 7
MOST_CHARACTERS = 220


def what_if_link(summary: Summary) -> str:
    """A link that ticks a summary's sentences. Only an extract has any."""
    if not summary.is_extract or summary.quality is None:
        return ""
    ticks = list(summary.indices)
    link = address.link("Try in What if", errors_view="What if", what_if_sentences=ticks)
    return f'<span class="to-what-if">{link}</span>'


def headline(claim: Claim, verdict: str) -> None:
    tag = f'<span class="verdict {claim.kind.replace(" ", "-")}">{escape(verdict)}</span>'
    st.html(f'<div class="outcome">{tag}<p class="lead">{escape(claim.text)}</p></div>')


def _line(analysis: Analysis, index: int, is_shared: bool) -> str:
    text = escape(analysis.document.sentences[index][:MOST_CHARACTERS])
    look = "line shared" if is_shared else "line own"
    return f'<p class="{look}" data-sentence="{index}" dir="auto"><b>{index + 1}</b> {text}</p>'


def _lines(analysis: Analysis, summary: Summary, shared: set[int]) -> str:
    if not summary.is_extract:
        return f'<p class="text" dir="auto">{escape(summary.text[: 3 * MOST_CHARACTERS])}</p>'
    shown = sorted(sorted(summary.indices, key=shared.__contains__)[:MOST_LINES])
    lines = "".join(_line(analysis, index, index in shared) for index in shown)
    if more := len(summary.indices) - len(shown):
        lines += f'<p class="more">and {more:,} more</p>'
    return lines


def _brief(analysis: Analysis, summary: Summary, lines: str) -> str:
    colour = escape(cards.colour_of(analysis, summary))
    score = "" if summary.quality is None else f"<b>{score_of(summary)}</b>"
    return (
        f'<div class="brief-card" style="border-top-color: {colour}">'
        f"<header><span>{escape(summary.label)}</span>{score}</header>"
        f"<div>{lines}</div>"
        f"<footer><span>{summary.words:,} words</span>{what_if_link(summary)}</footer></div>"
    )


def _figures(claim: Claim) -> str:
    pairs = claim.figures.items()
    items = (f"<div><dt>{escape(name)}</dt><dd>{escape(text)}</dd></div>" for name, text in pairs)
    return f"<dl>{''.join(items)}</dl>" if claim.figures else ""


def _proof(analysis: Analysis, summaries: Sequence[Summary], is_repeat: bool) -> str:
    shared = cards.shared_sentences(summaries) if summaries else set()
    return "".join(
        _brief(analysis, summary, "" if is_repeat else _lines(analysis, summary, shared))
        for summary in summaries
    )


def claims(analysis: Analysis, found: Iterable[Claim | None]) -> None:
    """Summaries that stand just above are not spelt out again."""
    rows = []
    above: Sequence[Summary] = ()
    for claim in filter(None, found):
        proof = _proof(analysis, claim.summaries, claim.summaries == above)
        above = claim.summaries
        title = f"<h3>{escape(claim.title)}</h3>" if claim.title else ""
        rows.append(
            f'<section class="finding" data-kind="{escape(claim.kind)}"><div class="words">{title}'
            f"<p>{escape(claim.text)}</p>{_figures(claim)}</div>"
            f'<div class="proof">{proof}</div></section>'
        )
    if rows:
        st.html(f'<div class="claim-list">{"".join(rows)}</div>')
