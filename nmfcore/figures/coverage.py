"""The weights and the steps of `coverage`."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.coverage import greedy_steps, sentence_priors, term_weights
from nmfcore.figures import style
from nmfcore.figures.style import WINDOW, Spec

HEAVIEST = 20
_COLOURS = (style.colour_of("coverage"), style.faded(style.GREY, 0.7))


def _bars(name: str, values: Sequence[float | None], colour: str, **options: Spec) -> Spec:
    hover = f"{name}: <b>%{{x:.2f}}</b><extra></extra>"
    return style.bars(values, name=name, marker={"color": colour}, hovertemplate=hover, **options)


def _split_bars(
    names: tuple[str, str], values: pd.Series, is_first: pd.Series, **options: Spec
) -> list[Spec]:
    """Bars in the method's colour where `is_first`, and grey elsewhere."""
    pairs = list(zip(values.tolist(), is_first.tolist(), strict=True))
    return [
        _bars(name, [value if flag == side else None for value, flag in pairs], colour, **options)
        for name, side, colour in zip(names, (True, False), _COLOURS, strict=True)
    ]


def _chart(traces: list[Spec], rows: Spec, title: str) -> go.Figure:
    height = style.rows_height(len(rows["tickvals"]))
    axes: Spec = {"xaxis": style.axis(title), "yaxis": rows}
    return style.figure(traces, height, barmode="relative", showlegend=True, **axes)


def step_chart(analysis: Analysis, first: int = 0) -> go.Figure:
    """Draw Coverage's greedy steps: the weight that each added, and what was covered already.

    Parameters
    ----------
    analysis : Analysis
    first : int, default 0
        The first of the 60 steps that are drawn.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    steps = greedy_steps(analysis).iloc[first : first + WINDOW]
    indices = (steps["Sentence"] - 1).tolist()
    traces = [
        _bars(name, steps[name].tolist(), colour, **style.selects(sentence=indices))
        for name, colour in zip(("New weight", "Already covered"), _COLOURS, strict=True)
        if name in steps
    ]
    rows = style.sentence_rows(analysis.document.sentences, indices)
    return _chart(traces, rows, "Weight, step by step")


def prior_chart(analysis: Analysis, first: int = 0) -> go.Figure:
    """Draw each sentence's prior: the share of its word pairs that an abstract is expected to use.

    Parameters
    ----------
    analysis : Analysis
    first : int, default 0
        The first of the 60 sentences that are drawn.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    shown = sentence_priors(analysis).iloc[first : first + WINDOW]
    indices = shown.index.tolist()
    names = ("In the summary", "Left out")
    traces = _split_bars(
        names, shown["Prior %"], shown["Chosen"], **style.selects(sentence=indices)
    )
    return _chart(traces, style.sentence_rows(analysis.document.sentences, indices), "Prior (%)")


def weight_chart(analysis: Analysis, pairs: bool = False) -> go.Figure:
    """Draw the content words that Coverage weighs most, and which of them its summary covers.

    Parameters
    ----------
    analysis : Analysis
    pairs : bool, default False
        Pairs of adjacent words instead.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    frame = term_weights(analysis, pairs)
    if not (pairs or frame["Stop word"].all()):
        frame = frame[~frame["Stop word"]]
    shown = frame[:HEAVIEST]
    traces = _split_bars(("Covered", "Not covered"), shown["Chance %"], shown["Covered"])
    labels = [style.clipped(term, 30) for term in shown["Term"]]
    rows = style.rows_axis(labels, title="Pair of stems" if pairs else "Stem")
    return _chart(traces, rows, "Chance of being in an abstract (%)")
