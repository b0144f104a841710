"""Why a method scored a sentence as it did. For Coverage, the whole selection."""

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.contest import Contender, Contest, contender
from nmfcore.diagnose.errors.coverage_claims import choice_claim
from nmfcore.diagnose.errors.placing import placing, takes_steps
from nmfcore.diagnose.errors.score_parts import contributions, parts_claim
from nmfcore.figures import losses
from pages.kit import address, selected, session, show
from pages.views.errors import coverage, evidence


def _explained(analysis: Analysis, pair: Contest) -> Contender:
    """Either side, or Coverage, whose working is on no other page."""
    extra = analysis.method("coverage")
    sides = {"first": pair.first.side, "second": pair.second.side, extra.name: extra}
    options = {"first": pair.first.label, "second": pair.second.label, extra.name: extra.label}
    if extra in (pair.first.side, pair.second.side) and address.get("scored_by") != extra.name:
        del options[extra.name]
    return contender(analysis, sides[address.segments("Scored by", "scored_by", options)])


def _sentence(analysis: Analysis, pair: Contest) -> int:
    """The selected sentence, or else the first in which the summaries differ."""
    index = session.selection().sentence
    index = next(iter(pair.differing), 0) if index is None else index
    sentences = analysis.document.sentences
    only = {at: side.label for side in pair.sides for at in side.indices if at in pair.differing}

    def name(at: int) -> str:
        tag = f"(only in {only[at]}) " if at in only else ""
        return f"{at + 1}. {tag}{sentences[at][:110]}"

    labels = {at: name(at) for at in range(len(sentences))}
    return address.picker("Sentence", "sentence", labels, index, lambda new: {"sentence": new})


def draw(analysis: Analysis, pair: Contest) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="score_choices"):
        side = _explained(analysis, pair)
        index = _sentence(analysis, pair)
    main, beside = show.beside()
    with beside:
        selected.panel(analysis, "sentence", sentence=index)
    with main:
        show.claim(placing(analysis, index, side.side), lead=True)
        if side.ranking:
            found = contributions(analysis, index, side.side)
            show.aside(parts_claim(analysis, index, side.side).text)
            if found.terms or found.topics:
                chart = losses.contribution_chart(analysis, index, side.side)
                show.chart(chart, "Parts of the score")
        if takes_steps(side):
            evidence.claims(analysis, [choice_claim(analysis)])
    if takes_steps(side):
        coverage.draw(analysis)
