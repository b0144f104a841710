"""The summary, the scores that the paper compares, and the whole text."""

from html import escape
from textwrap import shorten
from typing import Any

import streamlit as st

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose import overview
from nmfcore.diagnose.ensemble.ranks import most_contested, rank_spread
from nmfcore.support.wording import counted
from nmfcore.text import words_of
from pages.kit import address, selected, session, show, tables

RIVALS = {"nmf-tr": "One model with a fixed start", "best-base": "Picked with the references"}


def _title(analysis: Analysis) -> None:
    document = analysis.document
    name = shorten(document.title, 110, placeholder=" …").rstrip(".") or document.id
    words = sum(len(words_of(sentence)) for sentence in document.sentences)
    facts = (
        f"{counted(len(document.sentences), 'sentence')} · {counted(words, 'word')} · "
        f"{counted(len(document.references), 'reference')}"
    )
    st.html(
        f'<div class="titled"><h2 class="heading" dir="auto">{escape(name)}</h2>'
        f'<p class="aside">{facts}</p></div>'
    )


def _scores(analysis: Analysis, summary: Summary) -> None:
    models = counted(analysis.size, "model")
    metric = analysis.settings.metric_title
    roles = {summary.method: f"The ensemble of {models}", **RIVALS}
    tiles = []
    for name, role in roles.items():
        method = analysis.method(name)
        if summary.quality is None:
            tiles.append(show.Tile(method.label, "–", role, method.colour, "no reference"))
        else:
            score = tables.score(analysis.summary(method))
            tiles.append(show.Tile(method.label, score, role, method.colour, metric))
    different = len(set(analysis.base_summaries))
    unit = "summary" if different == 1 else "different summaries"
    show.tiles([*tiles, ("Disagreement", f"{different:,}", f"From {models}", None, unit)])


def _summary(analysis: Analysis, summary: Summary) -> None:
    shares = rank_spread(analysis).chosen
    rows = "".join(
        show.sentence_html(analysis.document, index, share=shares[index])
        for index in summary.indices
    )
    onward = [address.link("Who chose each sentence?", "Ranks")]
    if summary.quality is None:
        form: dict[str, Any] = {"document_view": "Add your own", "adding": "references"}
        onward.append(address.link("Add a reference to score it", **form))
    else:
        onward.append(address.link("Why this score?", "Errors"))
    st.html(
        f'<section class="the-summary"><header><h3>{escape(summary.label)}\'s summary</h3>'
        f"<span>{counted(summary.words, 'word')}</span><span>Models that chose it</span></header>"
        f"<div>{rows}</div><footer>{''.join(onward)}</footer></section>"
    )


def _references(analysis: Analysis) -> None:
    for number, reference in enumerate(analysis.document.references, 1):
        show.heading(f"Reference {number}")
        st.html(f'<p class="reference" dir="auto">{escape(reference)}</p>')


def draw(whole: Analysis) -> None:
    _title(whole)
    top = st.container()
    main, side = show.beside()
    analysis = whole
    summary = None
    # The text shows whatever stands in the way of a summary.
    with top, show.refusals():
        if whole.matrix.A.shape[1] == 1:
            show.lead("One sentence is its own summary, so there is nothing to compare.")
        else:
            analysis = session.fitted(whole)
            summary = analysis.summary(session.choice().combiner)
    with main:
        if summary:
            _summary(analysis, summary)
            show.claim(overview.disagreement(analysis, summary.method))
            show.heading("The whole text")
            shares = rank_spread(analysis).chosen
            show.sentences(analysis.document, summary.indices, shares.tolist())
        else:
            show.sentences(analysis.document)
        _references(analysis)
    if summary:
        with side, show.refusals():
            contested = most_contested(analysis)
            selected.panel(analysis, "sentence", "model", "topic", sentence=contested)
        # Last, for on a long document NMF-TR's own fit takes a while.
        with top, show.refusals():
            _scores(analysis, summary)
