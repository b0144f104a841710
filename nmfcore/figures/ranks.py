"""Sentence ranks and summaries across the base models."""

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.ranks import distinct_summaries, rank_spread
from nmfcore.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    OUTLINE,
    WINDOW,
    Spec,
    axis,
    colour_bar,
    faded,
    figure,
    fixed_margin,
    heatmap,
    rule,
    scatter,
    segments,
    sentence_axis,
    sentence_hover,
)


def shown_sentences(analysis: Analysis, by_rank: bool, first: int) -> tuple[list[int], list[str]]:
    """A window of sentences, by mean score or by position, and their hover texts."""
    sentences = analysis.document.sentences
    order = analysis.ranking("average").order.tolist() if by_rank else range(len(sentences))
    indices = list(order[first : first + WINDOW])
    return indices, [sentence_hover(sentences, index) for index in indices]


def rank_axis(worst: float) -> Spec:
    ticks = [1, *range(step := max(1, 5 * round(worst / 30)), int(worst) + 1, step)]
    return axis("Rank (1 is best)", range=[worst + 0.7, 0.3 - worst / 50], tickvals=ticks)


def cut_off_rule(analysis: Analysis) -> Spec:
    cut_off = rank_spread(analysis).cut_off
    return rule(cut_off + 0.5, f"Usual cut-off: {cut_off}", ORANGE)


def rank_spread_chart(analysis: Analysis, by_rank: bool = True, first: int = 0) -> go.Figure:
    """Each sentence's best, median and worst rank."""
    spread, (shown, texts) = rank_spread(analysis), shown_sentences(analysis, by_rank, first)
    best, worst = spread.best[shown], spread.worst[shown]
    middle = (spread.lower_quartile[shown], spread.upper_quartile[shown])
    hover = (
        "%{x}<br><b>Median rank %{y}, from %{customdata[0]} to %{customdata[1]}; "
        "chosen by %{customdata[2]:.0%}</b><extra></extra>"
    )
    traces = [
        segments(texts, best, worst, name="Best to worst", line={"color": GREY, "width": 2}),
        segments(texts, *middle, name="Middle half", line={"color": faded(BLUE, 0.6), "width": 9}),
        scatter(
            texts,
            spread.median[shown],
            name="Median",
            marker={"color": BLUE, "size": 11, "symbol": "diamond", "line": OUTLINE},
            customdata=np.column_stack([best, worst, spread.chosen[shown]]),
            hovertemplate=hover,
        ),
    ]
    axes = {"xaxis": sentence_axis(shown), "yaxis": rank_axis(worst.max())}
    return figure(traces, 400, shapes=[cut_off_rule(analysis)], margin=fixed_margin(), **axes)


def rank_heatmap(analysis: Analysis, by_rank: bool = True, first: int = 0) -> go.Figure:
    """Models by sentences. Ranks within the usual cut-off are orange."""
    shown, texts = shown_sentences(analysis, by_rank, first)
    ranks, cut_off = analysis.ranks[:, shown], rank_spread(analysis).cut_off
    top = min(max(int(ranks.max()), cut_off + 1), 20 * cut_off) + 0.5
    edge = cut_off / (top - 0.5)
    scale = [[0, ORANGE], [edge, ORANGE], [edge, BLUE], [1, faded(BLUE, 0.06)]]
    trace = heatmap(
        ranks,
        texts,
        range(1, analysis.size + 1),
        "%{x}<br><b>Rank %{z} in model %{y}</b>",
        colorscale=scale,
        zmin=0.5,
        zmax=top,
        colorbar=colour_bar(f"Rank; orange is within the usual cut-off of {cut_off}"),
    )
    models = axis("Model", autorange="reversed", showgrid=False, tickformat="d")
    return figure([trace], 430, xaxis=sentence_axis(shown), yaxis=models)


def sentence_path(analysis: Analysis, sentence: int = 0) -> go.Figure:
    """One sentence's rank in every model."""
    ranks, models = analysis.ranks[:, sentence], np.arange(1, analysis.size + 1)
    chosen = np.array([sentence in summary for summary in analysis.base_summaries])
    line = {"color": faded(GREY, 0.35), "width": 1}
    traces = [scatter(models, ranks, "lines", line=line, hoverinfo="skip", showlegend=False)]
    for name, mask, marker in (
        ("In that model's summary", chosen, {"color": ORANGE, "size": 10}),
        ("Left out", ~chosen, {"color": BLUE, "size": 8, "symbol": "circle-open"}),
    ):
        hover = "Model %{x}: rank %{y}, score %{customdata:.4f}<extra></extra>"
        details = {"customdata": analysis.scores[mask, sentence], "hovertemplate": hover}
        traces.append(scatter(models[mask], ranks[mask], name=name, marker=marker, **details))
    ranks_axis = rank_axis(max(ranks.max(), rank_spread(analysis).cut_off + 1))
    return figure(
        traces, 340, xaxis=axis("Model"), yaxis=ranks_axis, shapes=[cut_off_rule(analysis)]
    )


def summary_counts(analysis: Analysis) -> go.Figure:
    """How many models wrote each distinct summary."""
    found = distinct_summaries(analysis)
    bars = {
        "type": "bar",
        "x": np.arange(1, len(found) + 1),
        "y": [len(summary.models) for summary in found],
        "customdata": [", ".join(str(index + 1) for index in s.indices) for s in found],
        "hovertemplate": "Sentences %{customdata}<br>Written by %{y}<extra></extra>",
        "marker": {"color": BLUE},
    }
    summaries = axis("Distinct summary, most frequent first", type="category", nticks=20)
    return figure([bars], 260, xaxis=summaries, yaxis=axis("Models"))
