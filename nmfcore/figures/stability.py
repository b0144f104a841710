"""An ensemble's topics: how narrow they are, how often they recur, what they group."""

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.stability.agreement import consensus_matrix
from nmfcore.diagnose.stability.measures import evenly
from nmfcore.diagnose.topics.description import SINGLE_SENTENCE
from nmfcore.diagnose.topics.themes import RecurringTopic, recurring_topics, topic_concentration
from nmfcore.figures.style import (
    BLUE,
    ORANGE,
    WINDOW,
    axis,
    colour_bar,
    figure,
    heatmap,
    labelled_axis,
    plain,
    rule,
    sentence_axis,
    sentence_hover,
    wrapped,
)

BINS = 20


def concentration_chart(analysis: Analysis) -> go.Figure:
    """All models' topics by how much of each is its strongest sentence."""
    values = topic_concentration(analysis).values
    counts, edges = np.histogram(np.minimum(100 * values, 100), BINS, (0, 100))
    bars = {
        "type": "bar",
        "x": (edges[:-1] + edges[1:]) / 2,
        "y": 100 * counts / len(values),
        "marker": {"color": BLUE},
        "hovertemplate": "%{y:.1f}% of the topics<extra></extra>",
        "showlegend": False,
    }
    line = rule(100 * SINGLE_SENTENCE, "Single sentences lie beyond", ORANGE, vertical=True)
    axes = {"xaxis": axis("Strongest sentence's part of the topic (%)", range=[0, 100])}
    return figure([bars], 340, shapes=[line], showlegend=True, yaxis=axis("Topics (%)"), **axes)


def _about(analysis: Analysis, found: RecurringTopic, place: int) -> str:
    topic = found.topic
    text = analysis.document.sentences[topic.sentence]
    about = wrapped(text if topic.is_sentence else ", ".join(topic.terms))
    return f"<b>{place + 1}. {plain(topic.label)}</b><br>{about}"


def recurrence_chart(analysis: Analysis) -> go.Figure:
    """The share of models that found each topic or, of many topics, an even sample."""
    found = recurring_topics(analysis)
    shown = {place: found.topics[place] for place in evenly(len(found.topics), WINDOW)}
    texts = [_about(analysis, topic, place) for place, topic in shown.items()]
    shares = np.array([100 * len(topic.models) / found.models for topic in shown.values()])
    single = np.array([topic.topic.is_sentence for topic in shown.values()])
    traces = [
        {"type": "bar", "x": texts, "y": np.where(mask, shares, np.nan), "name": name}
        | {"marker": {"color": colour}}
        | {"hovertemplate": "%{x}<br><b>In %{y:.0f}% of the models</b><extra></extra>"}
        for name, mask, colour in (("One sentence", single, BLUE), ("Several", ~single, ORANGE))
    ]
    places = [str(place + 1) for place in shown]
    sample = f" ({len(shown)} of {len(found.topics):,})" * (len(shown) < len(found.topics))
    topics = labelled_axis(f"Topic{sample}, most frequent first", places, 8, tickangle=0)
    models = axis("Models that found it (%)", range=[0, 100])
    return figure(traces, 330, barmode="overlay", xaxis=topics, yaxis=models)


def consensus_heatmap(analysis: Analysis, first: int = 0) -> go.Figure:
    """The consensus matrix in clustered order, for 60 sentences from place `first`."""
    found = consensus_matrix(analysis)
    shown = found.order[first : first + WINDOW].tolist()
    texts = [sentence_hover(analysis.document.sentences, index) for index in shown]
    trace = heatmap(
        100 * found.matrix[np.ix_(shown, shown)],
        texts,
        texts,
        "%{x}<br>%{y}<br><b>Together in %{z:.0f}% of the models</b>",
        zmin=0,
        zmax=100,
        colorbar=colour_bar("Models in which two sentences have the same strongest topic (%)"),
    )
    rows = sentence_axis(shown, 15, autorange="reversed")
    return figure([trace], 380, xaxis=sentence_axis(shown, 20, tickangle=0), yaxis=rows)
