"""What scale does to the ranks, and what is left without it."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability import correlations, scale
from nmfcore.diagnose.stability.measures import evenly
from nmfcore.diagnose.stability.quality import quality_scale, quality_title
from nmfcore.diagnose.topics.reconstruction import error_title
from nmfcore.figures import style
from nmfcore.figures.panels import LEGEND, Panel, side_by_side
from nmfcore.figures.style import BLUE, GREEN, Spec, axis, faded, scatter, selects
from nmfcore.methods.selection import orders_of, ranks_of
from nmfcore.support.wording import counted

LEADERS = 10
MOST_POINTS = 300
PAIR_COLOURS = (BLUE, GREEN)  # as fitted and rescaled, or any two things side by side
PAIR_ROW_HEIGHT = 34


def _spread_traces(side: Analysis, shown: list[int], offset: float, colour: str) -> list[Spec]:
    ranks = side.ranks[:, shown]
    best = ranks.min(axis=0)
    worst = ranks.max(axis=0)
    distinct = counted(len(set(side.base_summaries)), "summary", "summaries")
    bars = style.bars(
        (worst - best + 1).tolist(),
        (np.arange(len(shown)) + offset).tolist(),
        name=f"{scale.SIDES[side.settings.rescale]}: {distinct}",
        # A rank is a whole place, so that a sentence that never moves still shows.
        base=best - 0.5,
        width=0.36,
        marker={"color": faded(colour, 0.75), "cornerradius": 4},
        customdata=np.column_stack([best, worst, np.median(ranks, axis=0)]),
        hovertemplate="Rank %{customdata[0]} to %{customdata[1]}, median %{customdata[2]}"
        "<extra></extra>",
    )
    dot = {"color": style.PAPER, "size": 7, "line": {"color": colour, "width": 2}}
    medians = scatter(np.median(ranks, axis=0), bars["y"], marker=dot, name="Median rank")
    return [bars, medians | {"showlegend": False, "hoverinfo": "skip"}]


@remembered
def scale_experiment(analysis: Analysis, height: int | None = None) -> go.Figure:
    """The leading sentences' ranks over the same models, as fitted and rescaled.

    Parameters
    ----------
    analysis : Analysis
    height : int, optional
        In pixels.

    Returns
    -------
    plotly.graph_objects.Figure
        A bar runs from a sentence's best rank to its worst, with a dot at the median.
    """
    fitted, rescaled = scale.both_sides(analysis)
    shown = fitted.ranking("average").order[:LEADERS].tolist()
    worst = max(int(side.ranks[:, shown].max()) for side in (fitted, rescaled))
    usual = np.bincount([len(summary) for summary in fitted.base_summaries]).argmax()
    step = -(-worst // 8)
    return style.figure(
        _spread_traces(fitted, shown, -0.19, BLUE) + _spread_traces(rescaled, shown, 0.19, GREEN),
        height or 110 + PAIR_ROW_HEIGHT * len(shown),
        barmode="overlay",
        shapes=[style.rule(usual + 0.5, "Usual selection boundary", style.ORANGE, vertical=True)],
        xaxis=axis("Rank (a dot is the median)", range=[0.3, worst + 0.7], tick0=1, dtick=step),
        yaxis=style.sentence_rows(analysis.document.sentences, shown),
        margin={"l": 10, "r": 10, "t": 88, "b": 10},  # for a legend of three lines
        narrow={"xaxis.dtick": 2 * step},
    )


def score_bars(
    analysis: Analysis,
    series: Mapping[str, np.ndarray],
    height: int | None = None,
    most: int = LEADERS,
) -> go.Figure:
    """One or two sets of sentence scores, for the leaders. A tick marks a summary's sentences."""
    scores = np.array(list(series.values()))
    summaries = analysis.select(scores)
    best_rank = ranks_of(orders_of(scores)).min(axis=0)
    best_rank[list({*summaries[0]} ^ {*summaries[-1]})] = 0  # what differs is drawn first
    shown = sorted(best_rank.argsort(kind="stable")[:most].tolist())
    traces = [
        style.bars(
            row[shown].tolist(),
            name=name,
            marker={"color": [colour if at in summary else faded(colour, 0.35) for at in shown]},
            text=["✓" if index in summary else "" for index in shown],
            textposition="outside",
            constraintext="none",
            cliponaxis=False,
            hovertemplate=f"%{{y}}<br><b>{name}: %{{x:.4f}}</b><extra></extra>",
            showlegend=False,
        )
        for name, row, summary, colour in zip(series, scores, summaries, PAIR_COLOURS, strict=False)
    ]
    # The legend would otherwise take its colour from whichever bar comes first.
    keys = [
        scatter([None], [None], name=name, marker={"color": colour, "symbol": "square", "size": 13})
        for name, colour in zip(series, PAIR_COLOURS, strict=False)
    ]
    title = f"{analysis.settings.score_title} (✓ is taken)"
    return style.figure(
        traces + keys,
        height or 110 + PAIR_ROW_HEIGHT * len(shown),
        showlegend=True,
        legend=LEGEND,
        xaxis=axis(title, range=[0, 1.1 * scores.max() or 1]),
        yaxis=style.sentence_rows(analysis.document.sentences, shown),
    )


def scaled_topic_chart(
    analysis: Analysis,
    topic: int,
    factor: float,
    model: int = 0,
    height: int | None = None,
    most: int = LEADERS,
) -> go.Figure:
    """A model's sentence scores before and after one topic is scaled by hand.

    Parameters
    ----------
    analysis, topic, factor, model
        As in `diagnose.scale_topic`.
    height : int, optional
        In pixels.
    most : int, default 10
        How many sentences to draw.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    found = scale.scale_topic(analysis, topic, factor, model)
    series = {"As fitted": found.before.scores, "Scaled by hand": found.after.scores}
    return score_bars(analysis, series, height, most)


def word_count_panels(analysis: Analysis) -> list[Panel]:
    found = correlations.word_count_likeness(analysis)
    shown = np.argsort(found.scores)[evenly(len(found.scores), MOST_POINTS)].tolist()
    dots: Spec = {
        "marker": {"color": faded(style.colour_of("average"), 0.75), "size": 10},
        "customdata": [style.sentence_hover(analysis.document.sentences, at) for at in shown],
        "hovertemplate": "%{customdata}<br><b>%{x}; mean score %{y:.4f}</b><extra></extra>",
        "showlegend": False,
        **selects(sentence=shown),
    }
    return [
        Panel([scatter(values[shown], found.scores[shown], **dots)], axis(name), axis("Mean score"))
        for name, values in (
            ("Word counting", found.counts),
            ("Sentence length, in terms", found.lengths),
        )
    ]


@remembered
def word_count_chart(analysis: Analysis) -> go.Figure:
    """The base models' mean score against word counting, and against length.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    plotly.graph_objects.Figure
        A dot for each sentence or, of more than 300, for an even sample by score.
    """
    return side_by_side(word_count_panels(analysis), 320, gap=0.14)


@remembered
def error_quality_chart(analysis: Analysis) -> go.Figure:
    """Each base model's error against its summary's quality, as fitted and rescaled.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    plotly.graph_objects.Figure
    """
    traces = []
    for side, colour in zip(scale.both_sides(analysis), PAIR_COLOURS, strict=True):
        found = correlations.error_and_quality(side)
        symbol = "diamond" if side.settings.rescale else "circle-open"
        dots = scatter(
            found.errors,
            quality_scale(analysis) * found.quality,
            name=scale.SIDES[side.settings.rescale],
            marker={"color": faded(colour, 0.8), "symbol": symbol, "size": 9},
            customdata=np.arange(1, analysis.size + 1),
            hovertemplate="Model %{customdata}: error %{x:.4f}, quality %{y:.2f}<extra></extra>",
        )
        traces.append(dots | selects(model=range(analysis.size)))
    errors = axis(error_title(analysis.settings), nticks=5)
    quality = axis(style.plain(quality_title(analysis)))
    return style.figure(traces, 330, xaxis=errors, yaxis=quality)
