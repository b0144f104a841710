"""Sentence ranks and summaries across the base models."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.ranks import (
    chosen_by,
    distinct_summaries,
    rank_spread,
    reference_hits,
    sentence_orders,
)
from nmfcore.figures import style
from nmfcore.figures.style import BLUE, GREY, INK, ORANGE, Spec, axis, faded, scatter
from nmfcore.support.validation import InputError, check_count, check_sentence_index
from nmfcore.support.wording import numbers

ROWS = 40
LOGARITHMIC_FROM = 60  # ranks, past which the few that decide a summary would crowd together
Values = Sequence[float] | np.ndarray


def _rank_axis(worst: float, across: bool = False) -> Spec:
    """Rank 1 is on top or, drawn `across`, on the left."""
    step = 1 if worst <= 6 else 5 if worst <= 30 else 10
    ticks = [1, *range(step, int(worst) + 1, step)]
    scale = "linear"
    ends = [worst + 0.7, 0.3 - worst / 50]
    if worst > LOGARITHMIC_FROM:
        ticks = [1, 3, 10, 30, 100, 300, 1000, 3000]
        scale = "log"
        ends = [np.log10(worst) + 0.05, -0.08]
    ends = ends[::-1] if across else ends
    return axis("Rank (1 is best)", type=scale, range=ends, tickvals=ticks, zeroline=False)


def _boundary_rule(analysis: Analysis, vertical: bool = False) -> Spec:
    boundary = rank_spread(analysis).boundary
    return style.rule(boundary + 0.5, "Usual selection boundary", ORANGE, vertical=vertical)


def spans(starts: Values, ends: Values, name: str, line: Spec) -> Spec:
    """A horizontal line in each row."""
    upright = style.segments(range(len(starts)), starts, ends, name=name, line=line)
    return upright | {"x": upright["y"], "y": upright["x"]}


def _window(analysis: Analysis, by_rank: bool, first: int) -> list[int]:
    order = sentence_orders(analysis)["score" if by_rank else "position"]
    if check_count("first", first, 0) >= len(order):
        raise InputError(f"first must be less than the number of sentences, {len(order)}")
    return list(order[first : first + ROWS])


def rank_spread_chart(analysis: Analysis, by_rank: bool = True, first: int = 0) -> go.Figure:
    """Draw each sentence's ranks over the models, how often it is chosen, and its reference hits.

    Parameters
    ----------
    analysis : Analysis
    by_rank : bool, default True
        Whether the sentences stand in the order of their mean score, or in document order.
    first : int, default 0
        The place in that order, from 0, at which the 40 sentences drawn begin.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    return spread_of(analysis, _window(analysis, by_rank, first))


def spread_of(analysis: Analysis, shown: list[int]) -> go.Figure:
    spread = rank_spread(analysis)
    best = spread.best[shown]
    worst = spread.worst[shown]
    middle = (spread.lower_quartile[shown], spread.upper_quartile[shown])
    medians = scatter(
        spread.median[shown],
        list(range(len(shown))),
        name="Median",
        marker={"color": INK, "size": 9, "symbol": "diamond"},
        customdata=np.column_stack([best, worst]),
        hovertemplate="Median rank %{x}, from %{customdata[0]} to %{customdata[1]}<extra></extra>",
    )
    traces = [
        spans(best, worst, "Best to worst", {"color": GREY, "width": 1.5}),
        spans(*middle, "Middle half", {"color": faded(GREY, 0.6), "width": 10}),
        medians,
        _bars(100 * spread.chosen[shown], "Chosen (%)", ORANGE, "x2"),
    ]
    small = {"anchor": "y", "nticks": 3, "tickangle": 0}
    layout: Spec = {
        "xaxis": _rank_axis(max(worst.max(), spread.boundary), True) | {"domain": [0, 0.58]},
        "xaxis2": axis("Chosen (%)", domain=[0.63, 0.79], range=[0, 100], **small),
        "yaxis": style.sentence_rows(analysis.document.sentences, shown),
    }
    if analysis.document.references:
        traces.append(_bars(reference_hits(analysis)[shown], "Reference hits", BLUE, "x3"))
        layout["xaxis3"] = axis("Hits", domain=[0.86, 1], **small)
    shapes = [_boundary_rule(analysis, vertical=True)]
    return style.figure(traces, style.rows_height(len(shown)) + 20, shapes=shapes, **layout)


def _bars(values: np.ndarray, name: str, colour: str, xaxis: str) -> Spec:
    look = {"marker": {"color": colour}, "hovertemplate": f"{name}: %{{x:.4~g}}<extra></extra>"}
    return style.bars(values.tolist(), name=name, xaxis=xaxis, showlegend=False, **look)


def rank_heatmap(analysis: Analysis, by_rank: bool = True, first: int = 0) -> go.Figure:
    """Draw every model's rank for each sentence. A cell is orange if the model takes it.

    Parameters
    ----------
    analysis : Analysis
    by_rank : bool, default True
        Whether the sentences stand in the order of their mean score, or in document order.
    first : int, default 0
        The place in that order, from 0, at which the 40 sentences drawn begin.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    return heatmap_of(analysis, _window(analysis, by_rank, first))


def heatmap_of(analysis: Analysis, shown: list[int]) -> go.Figure:
    ranks = analysis.ranks[:, shown].T
    models = range(1, analysis.size + 1)
    # The scale is these rows' own, and a few very late ranks must not flatten it.
    best = int(ranks.min())
    last = max(int(np.percentile(ranks, 95)), best + 1)
    shades = style.heatmap(
        ranks,
        models,
        range(len(shown)),
        "%{y}<br><b>Rank %{z} in model %{x}</b>",
        name="Rank",
        colorscale=[[0, faded(BLUE, 0.85)], [1, faded(BLUE, 0.1)]],
        zmin=best,
        zmax=last,
        colorbar=style.colour_bar("Rank; orange is taken", tickvals=[best, last], tickangle=0),
        **style.selects(rows=("sentence", shown), columns=("model", range(analysis.size))),
    )
    shades |= {"z": ranks.astype(np.int16), "ygap": 2}
    taken = {key: shades[key] for key in ("type", "x", "y", "xgap", "ygap") if key in shades} | {
        "name": "Taken",
        "z": chosen_by(analysis)[:, shown].T.astype(np.uint8),
        "colorscale": [[0, faded(ORANGE, 0)], [1, ORANGE]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "hoverinfo": "skip",
    }
    return style.figure(
        [shades, taken],
        style.rows_height(len(shown)) + 30,
        xaxis=_model_axis(analysis),
        yaxis=style.sentence_rows(analysis.document.sentences, shown),
        margin={"l": 10, "r": 10, "t": 70, "b": 55},
    )


def _model_axis(analysis: Analysis) -> Spec:
    whole_numbers = {"dtick": 1} if analysis.size < 10 else {}
    return axis("Model", showgrid=False, zeroline=False, **whole_numbers)


def sentence_path(analysis: Analysis, sentence: int = 0) -> go.Figure:
    """Draw one sentence's rank in every model, and whether that model takes it.

    Parameters
    ----------
    analysis : Analysis
    sentence : int, default 0
        Its index, from 0.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    check_sentence_index(sentence, len(analysis.document.sentences))
    ranks = analysis.ranks[:, sentence]
    taken = chosen_by(analysis)[:, sentence]
    size = 9 if analysis.size <= 200 else 5
    traces = [
        scatter(
            models + 1,
            ranks[models],
            name=name,
            marker=marker | {"size": size},
            customdata=analysis.scores[models, sentence],
            hovertemplate="Model %{x}: rank %{y}, score %{customdata:.4g}<extra></extra>",
            **style.selects(model=models.tolist()),
        )
        for name, models, marker in (
            ("In its summary", np.flatnonzero(taken), {"color": ORANGE}),
            ("Left out", np.flatnonzero(~taken), {"color": GREY, "symbol": "circle-open"}),
        )
    ]
    ranks_axis = _rank_axis(max(ranks.max(), rank_spread(analysis).boundary + 1))
    shapes = [_boundary_rule(analysis)]
    padding = 0.5 + analysis.size / 100
    models_axis = _model_axis(analysis) | {"range": [1 - padding, analysis.size + padding]}
    return style.figure(traces, 270, xaxis=models_axis, yaxis=ranks_axis, shapes=shapes)


def summary_counts(analysis: Analysis) -> go.Figure:
    """Draw how many models wrote each distinct summary.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    plotly.graph_objects.Figure
    """
    found = distinct_summaries(analysis)
    bars = {
        "type": "bar",
        "name": "Models",
        "x": np.arange(1, len(found) + 1),
        "y": [len(summary.models) for summary in found],
        "customdata": [numbers(summary.indices) for summary in found],
        "hovertemplate": "Sentences %{customdata}<br>Written by %{y}<extra></extra>",
        "marker": {"color": BLUE, "line": {"width": 0}},
        **style.selects(model=[summary.models[0] for summary in found]),
    }
    summaries = axis("Summary, most frequent first", type="category", nticks=12, tickangle=0)
    models = axis("Models", **({"dtick": 1} if len(found[0].models) < 6 else {}))
    return style.figure([bars], 230, xaxis=summaries, yaxis=models)
