"""An ensemble's topics: how narrow they are, how often they recur, what they group."""

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.agreement import consensus_matrix
from nmfcore.diagnose.stability.measures import evenly
from nmfcore.diagnose.topics.description import SINGLE_SENTENCE, topic_words
from nmfcore.diagnose.topics.themes import recurring_topics, topic_concentration
from nmfcore.figures import style
from nmfcore.figures.panels import LEGEND
from nmfcore.figures.style import BLUE, GREY, axis, selects
from nmfcore.support.wording import counted

BINS = 20
RECURRING_ROWS = 12
CONSENSUS_WINDOW = 30


@remembered
def concentration_chart(analysis: Analysis) -> go.Figure:
    """The base models' topics, by how much of each is its strongest sentence.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    plotly.graph_objects.Figure
    """
    values = topic_concentration(analysis).values
    counts, edges = np.histogram(np.minimum(100 * values, 100), BINS, (0, 100))
    bars = {
        "type": "bar",
        "x": (edges[:-1] + edges[1:]) / 2,
        "y": 100 * counts / max(len(values), 1),
        "marker": {"color": BLUE},
        "hovertemplate": "%{y:.1f}% of the topics<extra></extra>",
        "showlegend": False,
    }
    line = style.rule(100 * SINGLE_SENTENCE, "Single sentences lie beyond", vertical=True)
    parts = axis("Strongest sentence's part %", range=[0, 100])
    return style.figure(
        [bars], 340, shapes=[line], showlegend=True, xaxis=parts, yaxis=axis("Topics %")
    )


@remembered
def recurrence_chart(analysis: Analysis) -> go.Figure:
    """The share of the base models that found each topic.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    plotly.graph_objects.Figure
        The topics that every model found share one row. Of more than 12 others, it draws an
        even sample.
    """
    found = recurring_topics(analysis)
    unstable = found.topics[found.in_every_model :]
    shown = [unstable[at] for at in evenly(len(unstable), RECURRING_ROWS)]
    labels = [style.plain(topic_words(analysis, each.topic)) for each in shown]
    hover = "%{y}<br><b>%{x:.0f}%</b><extra></extra>"
    traces = []
    if found.in_every_model:
        labels.insert(0, f"{counted(found.in_every_model, 'topic')} found by every model")
        traces.append(style.bars([100], name="Always", marker={"color": GREY}, hovertemplate=hover))
    sample = f" ({len(shown)} of {len(unstable):,} topics)" if len(shown) < len(unstable) else ""
    if shown:
        sometimes = style.bars(
            [100 * len(each.models) / found.models for each in shown],
            range(len(labels) - len(shown), len(labels)),
            name=f"Sometimes{sample}",
            marker={"color": BLUE},
            hovertemplate=hover,
        )
        finders = [each.models[0] for each in shown]
        topics = [each.topic.index for each in shown]
        traces.append(sometimes | selects(model=finders, topic=topics))
    return style.figure(
        traces,
        style.rows_height(len(labels)),
        barmode="overlay",
        legend=LEGEND,
        xaxis=axis("Models that found it %", range=[0, 100]),
        yaxis=style.rows_axis(labels),
    )


@remembered
def consensus_heatmap(analysis: Analysis, first: int = 0) -> go.Figure:
    """The consensus matrix, with the sentences in the order of its tree.

    Parameters
    ----------
    analysis : Analysis
    first : int, default 0
        The place in that order of the first of up to 30 sentences to draw.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    found = consensus_matrix(analysis)
    shown = found.order[first : first + CONSENSUS_WINDOW].tolist()
    places = range(len(shown))
    trace = style.heatmap(
        100 * found.matrix[np.ix_(shown, shown)],
        places,
        places,
        "%{y}<br>and sentence %{x}<br><b>Together in %{z:.0f}% of the models</b>",
        zmin=0,
        zmax=100,
        colorbar=style.colour_bar("Together, % of models", len=0.9),
    )
    numbers = {"tickvals": list(places), "ticktext": [str(index + 1) for index in shown]}
    lines = {"showgrid": False, "zeroline": False, "tickangle": -90, "tickfont": {"size": 12}}
    return style.figure(
        [trace],
        style.rows_height(len(shown)) + 30,
        narrow={"xaxis.showticklabels": False},
        xaxis=axis("The same sentences", **numbers, **lines),
        yaxis=style.sentence_rows(analysis.document.sentences, shown),
    )
