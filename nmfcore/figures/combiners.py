"""How the combiners reach their orders, where those differ, and how they settle."""

import warnings
from collections.abc import Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import quality_of
from nmfcore.diagnose.ensemble.comparison import growth, summary_by
from nmfcore.diagnose.ensemble.contest import Contest, contest
from nmfcore.diagnose.ensemble.working import Working, working
from nmfcore.figures import style
from nmfcore.figures.panels import Panel, side_by_side
from nmfcore.figures.ranks import spans
from nmfcore.figures.style import GREY, INK, ORANGE, PAPER, Spec, axis, faded, plain, scatter
from nmfcore.methods import MethodLike
from nmfcore.support.functions import label_of

LEADERS = 20
LINE_COLOURS = (style.BLUE, style.GREEN, style.PURPLE, style.RED, style.SKY)


def quality_axis(analysis: Analysis, **options: object) -> Spec:
    unit = " (%)" if analysis.settings.metric.percent else ""
    return axis(plain(analysis.settings.metric_title) + unit, **options)


def _behind(analysis: Analysis, found: Working, rows: slice) -> list[Spec]:
    """The base models' verdicts, where they have the unit of the method's values."""
    if found.behind not in ("scores", "ranks"):
        return []
    verdicts = getattr(analysis, found.behind)[:, found.order[rows]]
    lowest, lower, upper, highest = np.percentile(verdicts, [0, 25, 75, 100], axis=0)
    return [
        spans(lowest, highest, f"All base {found.behind}", {"color": GREY, "width": 1.5}),
        spans(lower, upper, "Middle half", {"color": faded(GREY, 0.5), "width": 10}),
    ]


def combiner_working(analysis: Analysis, combiner: MethodLike = "average") -> go.Figure:
    """Draw a combiner's 20 leading sentences: its values, over the base models' verdicts.

    Parameters
    ----------
    analysis : Analysis
    combiner : str or callable, default "average"

    Returns
    -------
    plotly.graph_objects.Figure
    """
    return working_of(analysis, combiner, slice(0, LEADERS))


def working_of(analysis: Analysis, combiner: MethodLike, rows: slice) -> go.Figure:
    found = working(analysis, combiner)
    method = found.method
    shown = found.order[rows].tolist()
    ties = [" (tie)" if count else "" for count in found.tied_with[rows]]
    texts = [text + tie for text, tie in zip(found.texts[rows], ties, strict=True)]
    values = scatter(
        found.values[rows],
        list(range(len(shown))),
        name=plain(method.label),
        marker={"color": method.colour, "size": 13, "symbol": "diamond", "line": style.OUTLINE},
        text=texts,
        zorder=1,
        hovertemplate="%{text}<extra></extra>",
    )
    # The values stand as labels of a second axis, which needs a trace of its own.
    anchor = scatter([None], [0], yaxis="y2", showlegend=False)
    end = found.boundary - rows.start
    shapes = [style.rule(end - 0.5, "Selection boundary", ORANGE)] if 0 < end <= len(shown) else []
    return style.figure(
        [values, *_behind(analysis, found, rows), anchor],
        style.rows_height(len(shown)),
        xaxis=axis(plain(label_of(method.value)), zeroline=False),
        yaxis=style.sentence_rows(analysis.document.sentences, shown),
        yaxis2=style.rows_axis(texts, overlaying="y", side="right", ticklabelstandoff=8),
        shapes=shapes,
    )


def line_colours(found: Contest) -> list[str]:
    """For each sentence drawn: grey if the combiners agree on it."""
    colours = cycle(LINE_COLOURS)
    return [next(colours) if index in found.contested else GREY for index in found.sentences]


def combiner_grid(analysis: Analysis, combiners: Sequence[MethodLike] | None = None) -> go.Figure:
    """Draw the contested sentences' ranks across the combiners, joined by lines.

    A user's combiner that fails is left out, with a warning.

    Parameters
    ----------
    analysis : Analysis
    combiners : sequence of str or callable, optional
        By default, the built-in combiners and those of the plug-ins.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    found = contest(analysis, combiners)
    for problem in found.problems:
        warnings.warn(problem, stacklevel=2)
    columns = list(range(len(found.combiners)))
    lines = [
        scatter(
            columns,
            found.places[:, at],
            "lines+markers+text",
            name=f"Sentence {found.sentences[at] + 1}",
            line={"color": colour, "width": 1.5 if colour == GREY else 3},
            marker={
                "size": 26,
                "color": [ORANGE if taken else PAPER for taken in found.taken[:, at]],
                "line": {"color": colour, "width": 2},
            },
            text=found.ranks[:, at].astype(str).tolist(),
            textfont={"size": 12, "color": INK},
            hovertemplate="Rank %{text}",
        )
        for at, colour in enumerate(line_colours(found))
    ]
    labels = [plain(method.compared_label) for method in found.combiners]
    title = "Each combiner's rank; orange is in its summary"
    across = axis(title, tickvals=columns, ticktext=labels, zeroline=False)
    down = style.sentence_rows(analysis.document.sentences, found.sentences)
    return style.figure(lines, 110 + 36 * len(lines), xaxis=across, yaxis=down, showlegend=False)


def growth_chart(analysis: Analysis, combiner: MethodLike = "average") -> go.Figure:
    """Draw how well five repeats agree and, given references, score, as the ensemble grows.

    Parameters
    ----------
    analysis : Analysis
    combiner : str or callable, default "average"

    Returns
    -------
    plotly.graph_objects.Figure
    """
    found = growth(analysis, combiner)
    method = analysis.method(combiner)
    sizes = [str(size) for size in found.sizes]
    look = {
        "name": plain(method.label),
        "line": {"color": method.colour, "width": 3},
        "marker": {"size": 8},
        "hovertemplate": "%{y:.4~g} at size %{x}<extra></extra>",
    }
    size_axis = axis("Ensemble size", type="category", tickangle=0)
    overlaps = scatter(sizes, 100 * found.agreement, "lines+markers", **look)
    overlap_axis = axis("Overlap (%)", range=[0, 104])
    panels = [Panel([overlaps], size_axis, overlap_axis, "Two repeats' summaries")]
    if found.qualities is not None:
        scale = analysis.settings.metric.scale
        scores = scale * found.qualities
        band = {"name": "Lowest to highest", "line": {"color": faded(GREY, 0.5), "width": 8}}
        traces = [
            style.segments(sizes, scores.min(axis=1), scores.max(axis=1), **band),
            scatter(sizes, scores.mean(axis=1), "lines+markers", **look),
        ]
        baseline = analysis.method("nmf-tr")
        level = scale * quality_of(summary_by(analysis, baseline))
        rules = [style.rule(level, baseline.label, baseline.colour)]
        title = f"Mean and range (dashed: {baseline.label})"
        panels.append(Panel(traces, size_axis, quality_axis(analysis), title, rules))
    return side_by_side(panels, 400, gap=0.12)
