"""The scale experiment, which Stability and Lesson share."""

from collections.abc import Sequence

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.stability import scale
from nmfcore.diagnose.topics.description import describe_topics
from nmfcore.figures.scale import scaled_topic_chart
from nmfcore.support.wording import counted, numbers
from pages.kit import show


def summaries(count: int) -> str:
    return "one summary" if count == 1 else f"{count} different summaries"


def sentences(indices: Sequence[int]) -> str:
    """Such as "sentence 2" or "sentences 1, 3 and 4"."""
    *others, last = indices
    return f"sentences {numbers(others)} and {last + 1}" if others else f"sentence {last + 1}"


def stability_gained(analysis: Analysis) -> str:
    effect = scale.scale_effect(analysis)
    return (
        f"{counted(analysis.size, 'model')} wrote {summaries(effect.fitted.distinct)}; rescaled, "
        f"the same {'model writes' if analysis.size == 1 else 'models write'} "
        f"{summaries(effect.rescaled.distinct)}."
    )


def _times(factor: float) -> str:
    return f"× {factor:g}" if factor >= 1 else f"÷ {1 / factor:g}"


def _outcome(found: scale.ScaledTopic) -> str:
    before, after = found.before, found.after
    summary = f"stays {sentences(before.summary)}"
    if after.summary != before.summary:
        summary = f"was {sentences(before.summary)} and is now {sentences(after.summary)}"
    return (
        f"The summary {summary}. The topic's share of W goes from {before.share:.0%} to "
        f"{after.share:.0%}, yet the largest change in WH is {found.drift:.1g}, and the error was "
        f"{before.error:.4f} and is {after.error:.4f}."
    )


def by_hand(analysis: Analysis, height: int) -> None:
    """A slider that scales one topic of the first model. It starts where the summary changes."""
    fitted, headline = analysis.changed(rescale=False), st.empty()
    usual_topic, usual_factor = scale.telling_topic(fitted)
    labels = {topic.index: topic.label for topic in describe_topics(fitted)}
    left, right = st.columns([2, 3], gap="large")
    topic = left.selectbox(
        "Topic of model 1",
        range(len(labels)),
        usual_topic,
        lambda index: f"Topic {index + 1}: {labels[index]}",
    )
    factor = right.select_slider(
        "Scale its column of W, and its row of H the other way", scale.FACTORS, usual_factor, _times
    )
    with headline:
        show.lead(_outcome(scale.scale_topic(fitted, topic, factor)))
    show.chart(scaled_topic_chart(fitted, topic, factor, height=height))
