"""Trials that fit new models: other topic counts, and other starts."""

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.stability import claims, starts, survey
from nmfcore.diagnose.topics.claims import single_sentences
from nmfcore.diagnose.topics.description import SINGLE_SENTENCE
from nmfcore.figures import survey as figures
from nmfcore.figures.stability import concentration_chart
from pages.kit import show, work


def _topic_counts(analysis: Analysis) -> None:
    left, right = st.columns(2)
    with left:
        show.chart(concentration_chart(analysis), "How much of a topic is one sentence")
    show.aside(
        f"A topic is a single sentence if that holds over {SINGLE_SENTENCE:.0%} of the squared "
        "length of its row of H."
    )
    work.afford(analysis, "Surveying the topic counts", survey.survey_seconds(analysis))
    with right:
        show.chart(figures.single_sentence_chart(analysis), "Single sentences by topic count")
    show.heading("Would another number of topics do better?")
    show.claim(claims.topic_count(analysis))
    show.chart(figures.survey_chart(analysis), "Survey of topic counts")
    show.aside(
        f"Each point is the mean of {survey.MODELS} randomly started models. The shuffled matrix "
        "deals the terms by chance. A term keeps its entries, and a sentence its number of terms. "
        "Only the gap between the two curves speaks of themes in the text."
    )


def _starts(analysis: Analysis) -> None:
    show.heading("Does the start matter?")
    work.afford(analysis, "Fitting from every start", starts.starts_seconds(analysis))
    show.claim(claims.start_kinds(analysis))
    show.chart(figures.starts_chart(analysis), "Starts compared")
    show.aside(
        "NNDSVD starts from a randomized SVD. A constant fills W and H, so its topics begin equal, "
        "and its result can turn on rounding. It repeats, but is as arbitrary as a seed."
    )
    show.figures(starts.start_table(analysis))


def trials(analysis: Analysis) -> None:
    show.claim(single_sentences(analysis), lead=True)
    for draw in (_topic_counts, _starts):
        with show.refusals():
            draw(analysis)
