"""Why a sentence scored as it did."""

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.contest import Contender, Contest
from nmfcore.diagnose.errors.loss_tables import place_name
from nmfcore.diagnose.errors.score_parts import BY_RANKS, contributions
from nmfcore.figures import losses
from nmfcore.methods import METHODS
from pages.kit import show


def pick_side(pair: Contest, label: str) -> Contender:
    sides = {side.label: side for side in (pair.first, pair.second)}
    return sides[st.radio(label, list(sides), horizontal=True, label_visibility="collapsed")]


def _pick_sentence(analysis: Analysis, pair: Contest) -> int:
    sentences = analysis.document.sentences
    only = {i: side.label for side in (pair.first, pair.second) for i in side.indices}
    tags = {index: f"(only in {only[index]}) " for index in pair.differing}
    return st.selectbox(
        "Sentence",
        list(dict.fromkeys([*pair.differing, *range(len(sentences))])),
        format_func=lambda index: f"{index + 1}. {tags.get(index, '')}{sentences[index][:110]}",
        label_visibility="collapsed",
    )


def draw(analysis: Analysis, pair: Contest) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        side, index = pick_side(pair, "Scored by"), _pick_sentence(analysis, pair)
    found = contributions(analysis, index, side.side)
    rank = f"{side.label} ranks sentence {index + 1} at {place_name(side, index)}"
    by_ranks = side.side in BY_RANKS
    needed = (analysis.ranking("average") if by_ranks else side.ranking).values[side.last_in]
    kind = "mean score" if by_ranks else "score"
    show.aside(f"{rank}. Its {kind} is {found.score:.4g}; the last one in has {needed:.4g}.")
    if found.terms or found.topics:
        show.chart(losses.contribution_chart(analysis, index, side.side))
        show.aside(
            "Each panel adds up to the score. "
            + "Topics are pooled over the models by their strongest sentence. " * found.pooled
            + f"{side.label} counts ranks, which have no parts; these make the base scores. "
            * by_ranks
        )
    elif found.score:
        value = METHODS[str(side.side)].value
        where = " The Coverage tab shows its working." * (side.side == "coverage")
        show.aside(f"{side.label} orders by {value}, which has no parts in W and H.{where}")
    show.aside(f"Sentence {index + 1}: {analysis.document.sentences[index]}")
