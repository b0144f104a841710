"""One story from top to bottom: scale, what remains without it, and word counting."""

from html import escape
from pathlib import Path

import streamlit as st

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability import scale
from nmfcore.diagnose.stability import story as claims
from nmfcore.diagnose.topics import claims as topic_claims
from nmfcore.diagnose.topics.description import topic_words, topics_by_index
from nmfcore.diagnose.topics.matching import TWIN
from nmfcore.diagnose.topics.tables import recurrence_table
from nmfcore.figures import scale as figures
from nmfcore.figures.stability import recurrence_chart
from pages.kit import address, selected, session, show

_scaled_chart = remembered(figures.scaled_topic_chart)


def _chapter(number: int, title: str) -> None:
    st.html(f'<h2 class="chapter"><span>{number}</span>{escape(title)}</h2>')


def _scale(analysis: Analysis) -> None:
    show.claim(claims.variety(analysis), lead=True)
    show.chart(figures.scale_experiment(analysis), "Ranks as fitted and rescaled")
    watch = address.link("Watch it in W and H", "Factors", factors_view=None)
    st.html(f'<p class="why"><b>Why?</b> {escape(claims.scale_reason(analysis))} {watch}</p>')
    show.claim(claims.rank_movement(analysis))
    show.claim(claims.quality_change(analysis))


def _by_hand(analysis: Analysis) -> None:
    fitted = analysis.changed(rescale=False)
    chosen = session.selection()
    model = chosen.model or 0
    show.heading(f"Try it on model {model + 1}, as fitted")
    usual_topic, usual_factor = scale.telling_topic(fitted, model)
    labels = {
        topic.index + 1: f"{topic.index + 1}. {topic_words(fitted, topic)}"
        for topic in topics_by_index(fitted, model)
    }
    # Rescaling drops empty topics, and then the selected one has another number as fitted.
    is_same = chosen.any_model in (model, None) and analysis.model(model).topics == len(labels)
    if chosen.topic is not None and is_same:
        usual_topic = chosen.topic
    left, right = st.columns(2, gap="medium")
    with left:
        topic = address.select("Topic to scale", "scaled_topic", labels, usual_topic + 1) - 1
    with right:
        factors = {factor: scale.factor_label(factor) for factor in scale.FACTORS}
        factor = address.slider(
            "Its column of W (H goes the other way)", "factor", factors, usual_factor
        )
    show.claim(claims.scaled_by_hand(fitted, topic, factor, model))
    show.chart(_scaled_chart(fitted, topic, factor, model, most=8), "One topic scaled by hand")


def _remains(analysis: Analysis) -> None:
    show.claim(topic_claims.recurrence(analysis), lead=True)
    show.chart(recurrence_chart(analysis), "Recurring topics", lambda: recurrence_table(analysis))
    show.claim(topic_claims.single_sentences(analysis))
    show.aside(
        f"Two topics are the same if their columns of W have a cosine of {TWIN} or more. One "
        "sentence can stand for several topics that differ in their other terms."
    )


def _counting(analysis: Analysis) -> None:
    show.claim(claims.word_counting(analysis), lead=True)
    show.chart(figures.word_count_chart(analysis), "Scores against word counting")
    total = len(analysis.document.sentences)
    dots = "Each dot is a sentence."
    if total > figures.MOST_POINTS:
        dots = f"The dots are {figures.MOST_POINTS} sentences, evenly spread by score."
    show.aside(f"{dots} {claims.counting_reason(analysis)}")


CHAPTERS = {
    "How much of it is scale?": (_scale, _by_hand),
    "What remains without scale?": (_remains,),
    "How near is the score to word counting?": (_counting,),
}


def story(analysis: Analysis) -> None:
    show.css(Path(__file__).with_suffix(".css"))
    _ = analysis.sound_fits  # one refusal for the page, not one for each part
    main, side = show.beside()
    with main:
        for number, (title, parts) in enumerate(CHAPTERS.items(), 1):
            _chapter(number, title)
            for draw in parts:
                with show.refusals():
                    draw(analysis)
    with side, show.refusals():
        leader = int(analysis.ranking("average").order[0])
        selected.panel(analysis, "sentence", "topic", "model", sentence=leader)
