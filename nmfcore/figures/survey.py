"""The survey of topic counts, and the starts compared."""

from collections.abc import Iterable

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.quality import quality_scale, quality_title
from nmfcore.diagnose.stability.starts import compare_starts, shown_quality
from nmfcore.diagnose.stability.survey import Survey, survey_topics
from nmfcore.diagnose.topics.reconstruction import error_title, is_squared_error
from nmfcore.figures.panels import LEGEND, Panel, side_by_side
from nmfcore.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    Spec,
    axis,
    faded,
    figure,
    plain,
    rule,
    scatter,
)

LINES = {"Document": {"color": BLUE, "width": 3}, "Shuffled": {"color": GREY, "dash": "dot"}}
PERCENT = [-3, 103]


def _curve(
    survey: Survey, values: Iterable[float | None], unit: int, name: str = "Document"
) -> Spec:
    return scatter(
        [point.topics for point in survey.points],
        unit * np.array(list(values), float),
        "lines+markers",
        name=name,
        line=LINES[name],
        hovertemplate="%{x} topics: %{y:.2f}",
    )


def _panel(survey: Survey, curves: list[Spec], title: str, **options: object) -> Panel:
    most = survey.points[-1].topics
    ticks = [tick for tick in (1, 3, 10, 30, 100, 300, 1000, 3000) if tick <= most]
    counts = axis("Topics", type="log", tickvals=ticks if most > 20 else [*ticks, most])
    formula = rule(survey.formula, f"Formula: r = {survey.formula}", ORANGE, vertical=True)
    return Panel(curves, counts | {"tickangle": 0}, axis(title, **options), rules=[formula])


def _with_control(survey: Survey, field: str, title: str, unit: int = 100) -> Panel:
    sides = {
        "Document": [point.document for point in survey.points],
        "Shuffled": [point.shuffled for point in survey.points],
    }
    curves = [
        _curve(survey, (getattr(each, field) for each in side), unit, name)
        for name, side in sides.items()
    ]
    return _panel(survey, curves, title, range=PERCENT if unit == 100 else None)


@remembered
def single_sentence_chart(analysis: Analysis) -> go.Figure:
    """The share of topics that are one sentence, by topic count, from `diagnose.survey_topics`.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    plotly.graph_objects.Figure
    """
    panel = _with_control(survey_topics(analysis), "single_sentences", "Single-sentence topics %")
    return figure(
        panel.traces, 340, xaxis=panel.x, yaxis=panel.y, shapes=panel.rules, legend=LEGEND
    )


@remembered
def survey_chart(analysis: Analysis) -> go.Figure:
    """Error, stability and quality by topic count, from `diagnose.survey_topics`.

    Parameters
    ----------
    analysis : Analysis
        Without references, the overlap of the summaries stands in for quality.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    survey = survey_topics(analysis)
    if is_squared_error(analysis.settings):
        error = _with_control(survey, "error", "Error, % of A's length")
    else:
        error = _with_control(survey, "error", error_title(analysis.settings), 1)
    if analysis.document.references:
        curve = _curve(survey, (each.quality for each in survey.points), quality_scale(analysis))
        quality = _panel(survey, [curve], plain(quality_title(analysis)))
    else:
        curve = _curve(survey, (each.overlap for each in survey.points), 100)
        quality = _panel(survey, [curve], "Overlap of base summaries %")
    stability = _with_control(survey, "stability", "Topic stability, ATS %")
    return side_by_side([error, stability, quality], 340)


@remembered
def starts_chart(analysis: Analysis) -> go.Figure:
    """The error and the quality of every fit behind `diagnose.start_table`, by its start.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    plotly.graph_objects.Figure
    """
    starts = compare_starts(analysis)
    labels = [start.label for start in starts]
    rows = [start.label for start in starts for _ in start.errors]
    dots: Spec = {"marker": {"color": faded(BLUE, 0.6), "size": 12}, "showlegend": False}
    dots |= {"hovertemplate": "%{y}: %{x:.2f}<extra></extra>"}
    order: Spec = {
        "categoryorder": "array",
        "categoryarray": labels,
        "range": [len(labels) - 0.5, -0.5],
    }
    by_start = axis(type="category", dtick=1, **order)
    panels = [
        Panel([scatter(np.concatenate(values), rows, **dots)], axis(title), by_start)
        for title, values in (
            (error_title(analysis.settings), [start.errors for start in starts]),
            (plain(quality_title(analysis)), [shown_quality(analysis, each) for each in starts]),
        )
    ]
    return side_by_side(panels, 340, gap=0.14)
