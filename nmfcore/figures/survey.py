"""The survey of topic counts, and the starts compared."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.stability.scale import quality_name
from nmfcore.diagnose.stability.starts import compare_starts
from nmfcore.diagnose.stability.survey import Survey, survey_topics
from nmfcore.figures.panels import Panel, side_by_side
from nmfcore.figures.style import BLUE, GREY, ORANGE, Spec, axis, faded, rule, scatter

_LINES = {"Document": {"color": BLUE, "width": 3}, "Shuffled": {"color": GREY, "dash": "dot"}}


def _curve(survey: Survey, shares: Sequence[float | None], name: str = "Document") -> Spec:
    counts, hover = [point.topics for point in survey.points], "%{x} topics: %{y:.1f}%"
    style = {"name": name, "line": _LINES[name], "hovertemplate": hover}
    return scatter(counts, 100 * np.array(shares), "lines+markers", **style)


def _panel(survey: Survey, curves: list[Spec], title: str, **options: object) -> Panel:
    most = survey.points[-1].topics
    ticks = [tick for tick in (1, 3, 10, 30, 100, 300, 1000, 3000) if tick <= most]
    counts = axis("Topics", type="log", tickvals=ticks if most > 20 else [*ticks, most])
    formula = rule(survey.formula, f"Formula: r = {survey.formula}", ORANGE, vertical=True)
    return Panel(curves, counts | {"tickangle": 0}, axis(title, **options), rules=[formula])


def _with_control(survey: Survey, field: str, title: str) -> Panel:
    curves = [
        _curve(survey, [getattr(getattr(p, name.lower()), field) for p in survey.points], name)
        for name in _LINES
    ]
    return _panel(survey, curves, title, range=[-3, 103])


def single_sentence_chart(analysis: Analysis) -> go.Figure:
    """The share of topics that are one sentence, by topic count."""
    title = "Single-sentence topics (%)"
    return side_by_side([_with_control(survey_topics(analysis), "single_sentences", title)], 340)


def survey_chart(analysis: Analysis) -> go.Figure:
    """Error, stability and ROUGE (or, without references, summary overlap) by topic count."""
    survey = survey_topics(analysis)
    if analysis.document.references:
        title, shares = quality_name(analysis), [point.recall for point in survey.points]
    else:
        title, shares = "Overlap of base summaries", [point.overlap for point in survey.points]
    panels = [
        _with_control(survey, "error", "Error, of A's length (%)"),
        _with_control(survey, "stability", "Topic stability, ATS (%)"),
        _panel(survey, [_curve(survey, shares)], f"{title} (%)"),
    ]
    return side_by_side(panels, 360)


def starts_chart(analysis: Analysis) -> go.Figure:
    """Every fit's error and ROUGE, by its start."""
    starts = compare_starts(analysis)
    labels = [start.label for start in starts]
    x = [start.label for start in starts for _ in start.errors]
    dots: Spec = {"marker": {"color": faded(BLUE, 0.6), "size": 12}, "showlegend": False}
    dots |= {"hovertemplate": "%{x}: %{y:.2f}<extra></extra>"}
    by_start = axis("Start", type="category", categoryorder="array", categoryarray=labels)
    panels = [
        Panel([scatter(x, np.concatenate(values), **dots)], by_start, axis(title))
        for title, values in (
            ("Reconstruction error", [start.errors for start in starts]),
            (f"{quality_name(analysis)} (%)", [100 * start.quality for start in starts]),
        )
    ]
    return side_by_side(panels, 300)
