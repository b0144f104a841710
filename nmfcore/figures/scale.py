"""What scale does to the ranks, and what is left without it."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.ranks import rank_spread
from nmfcore.diagnose.stability import scale
from nmfcore.diagnose.stability.measures import evenly
from nmfcore.figures.panels import Panel, side_by_side
from nmfcore.figures.ranks import cut_off_rule, rank_axis
from nmfcore.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    Spec,
    axis,
    colour_of,
    faded,
    figure,
    scatter,
    segments,
    sentence_axis,
    sentence_hover,
)
from nmfcore.methods.selection import orders_of, ranks_of
from nmfcore.support.wording import counted

LEADERS = 12
MOST_POINTS = 300
SIDES = {False: "As fitted", True: "Rescaled"}


def _hovers(analysis: Analysis, indices: Sequence[int]) -> list[str]:
    return [sentence_hover(analysis.document.sentences, index) for index in indices]


def _spread_panel(analysis: Analysis, shown: list[int], worst: int) -> Panel:
    spread, texts = rank_spread(analysis), _hovers(analysis, shown)
    ends = spread.best[shown], spread.worst[shown]
    line = {"color": faded(BLUE, 0.5), "width": 9}
    medians = scatter(
        texts,
        spread.median[shown],
        name="Median rank",
        marker={"color": BLUE, "size": 10, "symbol": "diamond"},
        customdata=np.column_stack(ends),
        hovertemplate="%{x}<br><b>Rank %{customdata[0]} to %{customdata[1]}</b><extra></extra>",
    )
    distinct = len(set(analysis.base_summaries))
    wrote = "1 summary" if distinct == 1 else f"{distinct} different summaries"
    return Panel(
        [segments(texts, *ends, name="Best to worst rank", line=line), medians],
        sentence_axis(shown, tickangle=0),
        rank_axis(worst),
        f"{SIDES[analysis.settings.rescale]}: {wrote}",
        [cut_off_rule(analysis) | {"name": "Usual cut-off of a summary"}],
    )


def scale_experiment(analysis: Analysis, height: int = 340) -> go.Figure:
    """The leading sentences' ranks over the same models, as fitted and rescaled."""
    sides = [analysis.changed(rescale=on) for on in SIDES]
    shown = sides[0].ranking("average").order[:LEADERS].tolist()
    worst = max(int(rank_spread(side).worst[shown].max()) for side in sides)
    return side_by_side([_spread_panel(side, shown, worst) for side in sides], height)


def score_bars(analysis: Analysis, series: dict[str, np.ndarray], height: int = 300) -> go.Figure:
    """One or two rows of sentence scores, for the leaders. A tick marks a summary's sentences."""
    scores = np.array(list(series.values()))
    summaries = analysis.select(scores)
    best_rank = ranks_of(orders_of(scores)).min(axis=0)
    best_rank[list({*summaries[0]} ^ {*summaries[-1]})] = 0  # what differs is always drawn
    shown = sorted(best_rank.argsort(kind="stable")[:LEADERS].tolist())
    texts, traces = _hovers(analysis, shown), []
    for name, row, summary, colour in zip(series, scores, summaries, (BLUE, ORANGE), strict=False):
        chosen = [index in summary for index in shown]
        traces.append(
            {"type": "bar", "x": texts, "y": row[shown], "name": f"{name} (✓ in its summary)"}
            | {"marker": {"color": colour}, "text": ["✓" * taken for taken in chosen]}
            | {"textposition": "outside", "cliponaxis": False, "constraintext": "none"}
            | {"hovertemplate": f"%{{x}}<br><b>{name}: %{{y:.4f}}</b><extra></extra>"}
        )
    height_axis = axis("NMF-TR score", range=[0, 1.15 * scores.max()])
    axes = {"xaxis": sentence_axis(shown, tickangle=0), "yaxis": height_axis}
    return figure(traces, height, showlegend=True, **axes)


def scaled_topic_chart(
    analysis: Analysis, topic: int, factor: float, model: int = 0, height: int = 300
) -> go.Figure:
    """A model's sentence scores before and after one topic is scaled by hand."""
    found = scale.scale_topic(analysis, topic, factor, model)
    series = {SIDES[False]: found.before.scores, "Scaled by hand": found.after.scores}
    return score_bars(analysis, series, height)


def word_count_chart(analysis: Analysis) -> go.Figure:
    """The ensemble's mean score against word counting and against length, a dot a sentence."""
    found = scale.word_count_likeness(analysis)
    shown = np.argsort(found.scores)[evenly(len(found.scores), MOST_POINTS)].tolist()
    dots: Spec = {
        "marker": {"color": faded(colour_of("average"), 0.75), "size": 10},
        "customdata": _hovers(analysis, shown),
        "hovertemplate": "%{customdata}<br><b>%{x}; mean score %{y:.4f}</b><extra></extra>",
        "showlegend": False,
    }
    panels = [
        Panel(
            [scatter(values[shown], found.scores[shown], **dots)],
            axis(name),
            axis(f"Mean score of {counted(analysis.size, 'model')}"),
            "No correlation can be taken" if likeness is None else f"Correlation {likeness:.3f}",
        )
        for name, values, likeness in (
            ("Word counting", found.counts, found.with_counts),
            ("Sentence length, in terms", found.lengths, found.with_lengths),
        )
    ]
    return side_by_side(panels, 370, gap=0.12)


def error_quality_chart(analysis: Analysis) -> go.Figure:
    """Each model's reconstruction error against its summary's ROUGE, as fitted and rescaled."""
    traces = []
    for on, marker in (
        (False, {"color": GREY, "symbol": "circle-open"}),
        (True, {"color": faded(BLUE, 0.75)}),
    ):
        found = scale.error_and_quality(analysis.changed(rescale=on))
        hover = "Model %{customdata}: error %{x:.4f}, %{y:.2f}%<extra></extra>"
        details = {"customdata": np.arange(1, analysis.size + 1), "hovertemplate": hover}
        style = {"name": SIDES[on], "marker": marker | {"size": 9}}
        traces.append(scatter(found.errors, 100 * found.quality) | style | details)
    quality = axis(f"{scale.quality_name(analysis)} (%)")
    return figure(traces, 330, xaxis=axis("Reconstruction error", nticks=5), yaxis=quality)
