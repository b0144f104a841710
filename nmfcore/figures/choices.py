"""Which sentences the good and the bad base summaries hold."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.choices import Choices, choices
from nmfcore.diagnose.ensemble.comparison import random_control
from nmfcore.figures import style
from nmfcore.figures.combiners import quality_axis
from nmfcore.figures.style import BLUE, GREY, ORANGE, Spec, axis, faded, plain, scatter
from nmfcore.methods import MethodLike

SCORES_HEIGHT = 150


def standing_chart(analysis: Analysis, method: MethodLike = "average") -> go.Figure:
    """Draw the sentences that each base model chose, with the models sorted by their score.

    The method and NMF-TR stand among the models, at their own scores.

    Parameters
    ----------
    analysis : Analysis
        Without references, the models are sorted by how many wrote the same summary.
    method : str or callable, default "average"
        A method or an outside system.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    return choice_chart(analysis, [method, "nmf-tr"])


def choice_chart(analysis: Analysis, methods: Sequence[MethodLike]) -> go.Figure:
    found = choices(analysis, methods)
    of_models = np.array([column.method is None for column in found.columns])
    cells = style.heatmap(
        found.held & of_models,
        found.edges.tolist(),
        range(len(found.sentences)),
        "%{y}",
        colorscale=[[0, faded(GREY, 0.1)], [1, ORANGE]],
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=0,
        ygap=3,
    )
    traces = [cells, *_method_cells(found)]
    height = style.rows_height(len(found.sentences))
    rows = style.sentence_rows(analysis.document.sentences, found.sentences)
    across = axis("", range=[0, 1], ticks="", showticklabels=False, showgrid=False, zeroline=False)
    if not analysis.document.references:
        across["title"]["text"] = "Base models, those with the most frequent summary first"
        return style.figure(traces, height, xaxis=across, yaxis=rows, barmode="overlay")
    across["title"]["text"] = "Base models, from the best score to the worst"
    height += SCORES_HEIGHT
    top = 1 - SCORES_HEIGHT / (height - 90)
    return style.figure(
        [*traces, *_scores(analysis, found)],
        height,
        xaxis=across,
        yaxis=rows | {"domain": [0, top - 0.02]},
        yaxis2=quality_axis(analysis, domain=[top, 1], anchor="x"),
        barmode="overlay",
    )


def _method_cells(found: Choices) -> list[Spec]:
    traces = []
    for at, column in enumerate(found.columns):
        if column.method:
            rows = np.flatnonzero(found.held[:, at])
            cells = style.bars(
                [found.edges[at + 1] - found.edges[at]] * len(rows),
                rows.tolist(),
                name=plain(column.label),
                base=[found.edges[at]] * len(rows),
                width=0.9,
                marker={"color": column.method.colour},
                hoverinfo="name",
            )
            traces.append(cells)
    return traces


def _scores(analysis: Analysis, found: Choices) -> list[Spec]:
    scale = analysis.settings.metric.scale
    columns = found.columns
    scores = scatter(
        (found.edges[:-1] + found.edges[1:]) / 2,
        scale * np.array([column.quality for column in columns]),
        name="Scores",
        yaxis="y2",
        showlegend=False,
        marker={
            "color": [column.method.colour if column.method else BLUE for column in columns],
            "size": [14 if column.method else 4 for column in columns],
            "symbol": ["diamond" if column.method else "circle" for column in columns],
            "line": {"width": 0},
            "opacity": 1,
        },
        text=[plain(column.label) for column in columns],
        hovertemplate="%{text}: %{y:.4~g}<extra></extra>",
    )
    random = scale * np.sort(random_control(analysis).scores)[::-1]
    control = scatter(
        np.linspace(0, 1, len(random) + 1),
        [*random, random[-1]],
        "lines",
        name="Distinct random summaries",
        yaxis="y2",
        line={"color": GREY, "dash": "dot", "shape": "hv"},
        hoverinfo="skip",
    )
    return [control, scores]
