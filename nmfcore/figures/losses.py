"""Why a summary lost: the checks on the gap, its shares, the content, and a score's parts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.claims import points
from nmfcore.diagnose.errors.chance import Check, luck
from nmfcore.diagnose.errors.contest import Contender, Contest, Side, contender, contest
from nmfcore.diagnose.errors.placing import place_name
from nmfcore.diagnose.errors.reference_content import ABSENT, COVERED, MISSED, content
from nmfcore.diagnose.errors.score_parts import Part, contributions
from nmfcore.diagnose.errors.shapley import gap_shares
from nmfcore.figures import style
from nmfcore.figures.style import Spec, clipped, plain
from nmfcore.metrics import MEASURES

MOST_BARS = 12
LABEL_LENGTH = 30
NEGLIGIBLE = 0.01  # of the largest part of a score
FATE_STYLES = {
    COVERED: ("Covered", style.BLUE),
    MISSED: ("Missed, though in the document", style.ORANGE),
    ABSENT: ("Not in the document", style.GREY),
}


def _bars(values: Iterable[float], rows: Iterable[int], **options: Any) -> Spec:
    look = {"width": 0.8, "textposition": "outside", "cliponaxis": False}
    return style.bars(values, rows, **look | options)


def _colour(side: Contender) -> str:
    return side.method.colour if side.method else style.GREY


def _gap_figure(
    analysis: Analysis,
    pair: Contest,
    gaps: np.ndarray,
    sides: np.ndarray,
    hovers: Sequence[str],
    legend: str,
    rows: Spec,
    sentences: Sequence[int] = (),
) -> go.Figure:
    """A bar for each gap, in the colour of its side: 0 for the first summary, 1 for the second."""
    settings = analysis.settings
    colours = [_colour(side) for side in pair.sides]
    if colours[0] == colours[1]:
        colours[1] = style.BLUE
    scaled = settings.metric.scale * gaps
    traces = []
    for number, side in enumerate(pair.sides):
        if own := np.flatnonzero(sides == number).tolist():
            selects = style.selects(sentence=[sentences[row] for row in own]) if sentences else {}
            options = {
                "name": legend.format(clipped(side.label, LABEL_LENGTH)),
                "marker": {"color": colours[number]},
                "text": [points(gaps[row], settings, signed=True) for row in own],
                "customdata": [hovers[row] for row in own],
                "hovertemplate": "%{customdata}<extra></extra>",
            }
            traces.append(_bars(scaled[own].tolist(), own, **options, **selects))
    low = scaled.min(initial=0)
    high = scaled.max(initial=0)

    def span(share: float) -> list[float]:
        room = share * (high - low) or 1  # for the numbers beside the bars
        return [low - room if low < 0 else 0, high + room]

    first, second = (clipped(side.label, LABEL_LENGTH) for side in pair.sides)
    # The checks are in several ROUGE metrics, and name their own.
    is_mixed = settings.metric.is_rouge and not sentences
    unit = f"points of {MEASURES[settings.measure]}" if is_mixed else settings.metric_title
    title = f"{second} minus {first}<br>({plain(unit)})"
    across = style.axis(title, range=span(0.3), zeroline=True, zerolinecolor=style.GREY)
    height = style.rows_height(len(gaps)) + 20
    layout: Spec = {"barmode": "overlay", "showlegend": True, "xaxis": across, "yaxis": rows}
    return style.figure(traces, height, narrow={"xaxis.range": span(0.5)}, **layout)


def check_chart(
    analysis: Analysis,
    first: Side = "average",
    second: Side = "best-base",
    reruns: Sequence[Check] = (),
) -> go.Figure:
    """Draw the gap between two summaries under every way of measuring it.

    Parameters
    ----------
    analysis : Analysis
    first, second : str, callable or int
        A method's or a system's name, a function, or a base model's index.
    reruns : sequence of Check, optional
        More checks, from `nmfcore.diagnose.reruns`.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    pair = contest(analysis, first, second)
    found = luck(analysis, first, second)
    pooled = filter(None, (found.held_out, found.other_cut))
    checks = (found.scored, *found.by_reference, *pooled, *found.other_metrics, *reruns)
    gaps = np.array([check.gap for check in checks])
    hovers = [
        f"<b>{check.name}</b><br>{plain(pair.first.label)} {points(check.first, analysis.settings)}"
        f"<br>{plain(pair.second.label)} {points(check.second, analysis.settings)}"
        for check in checks
    ]
    rows = style.rows_axis([check.name for check in checks])
    # A check without a gap has no bar, and must not bring its side into the legend.
    sides = np.where(gaps == 0, gaps.sum() >= 0, gaps > 0)
    return _gap_figure(analysis, pair, gaps, sides, hovers, "{} ahead", rows)


def share_chart(
    analysis: Analysis, first: Side = "average", second: Side = "best-base"
) -> go.Figure:
    """Draw the largest Shapley shares of a gap, coloured by the summary that holds the sentence.

    Parameters
    ----------
    analysis : Analysis
    first, second : str, callable or int
        A method's or a system's name, a function, or a base model's index.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    pair = contest(analysis, first, second)
    found = gap_shares(analysis, first, second)
    largest = np.argsort(-abs(found.shares), kind="stable")[:MOST_BARS]
    order = largest[np.argsort(-found.shares[largest], kind="stable")]
    shown = [found.sentences[at] for at in order]
    sentences = analysis.document.sentences

    def hover(index: int) -> str:
        places = (f"<b>{plain(side.label)}: {place_name(side, index)}</b>" for side in pair.sides)
        return "<br>".join([style.sentence_hover(sentences, index), *places])

    holders = np.isin(shown, pair.second.indices)
    rows = style.sentence_rows(sentences, shown)
    hovers = list(map(hover, shown))
    return _gap_figure(
        analysis, pair, found.shares[order], holders, hovers, "Only in {}", rows, shown
    )


def content_chart(
    analysis: Analysis, summaries: Mapping[str, Summary | Sequence[int]]
) -> go.Figure:
    """Draw the shares of the references' words that summaries cover, miss and could not have.

    Parameters
    ----------
    analysis : Analysis
    summaries : mapping
        From a name to sentence indices, or to a `Summary`.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    found = [content(analysis, summary) for summary in summaries.values()]
    traces = [
        _bars(
            [100 * each.shares[fate] for each in found],
            range(len(found)),
            name=name,
            marker={"color": colour},
            texttemplate="%{x:.1f}",
            textposition="inside",
            insidetextfont={"color": "black"},
            textangle=0,
            hovertemplate=f"{name}: %{{x:.2f}}%<extra></extra>",
        )
        for fate, (name, colour) in FATE_STYLES.items()
    ]
    rows = style.rows_axis([clipped(name, LABEL_LENGTH) for name in summaries])
    axes: Spec = {"xaxis": style.axis("The references' words (%)", range=[0, 100]), "yaxis": rows}
    height = 110 + 30 * len(found)
    layout: Spec = {"barmode": "relative", "uniformtext": style.FITTING_TEXT, **axes}
    return style.figure(traces, height, narrow={"height": height + 50}, **layout)


def _largest(parts: Sequence[Part]) -> Sequence[Part]:
    """At most MOST_BARS parts, which still add up to the score. Those too small to see are one."""
    visible = sum(part.value >= NEGLIGIBLE * parts[0].value for part in parts)
    kept = min(visible, MOST_BARS - 1)
    rest = parts[kept:]
    if len(rest) < 2:
        return parts
    return [*parts[:kept], Part(f"{len(rest)} others", sum(part.value for part in rest))]


def contribution_chart(analysis: Analysis, sentence: int, side: Side = "average") -> go.Figure:
    """Draw a sentence's score by term and, below that, by topic. Each set adds up to the score.

    Parameters
    ----------
    analysis : Analysis
    sentence : int
        From 0.
    side : str, callable or int, default "average"
        A method's name, a function, or a base model's index.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    found = contributions(analysis, sentence, side)
    kinds = (
        ("By term", found.terms, _colour(contender(analysis, side))),
        ("By topic", found.topics, style.GREY),
    )
    traces = []
    labels: list[str] = []
    for name, parts, colour in kinds:
        if not (shown := _largest(parts)):
            continue
        labels += [""] if labels else []
        rows = range(len(labels), len(labels) + len(shown))
        labels += [_part_label(analysis, part) for part in shown]
        least = NEGLIGIBLE * parts[0].value
        options = {
            "name": name,
            "marker": {"color": colour},
            "texttemplate": ["%{x:.2~g}" if part.value >= least else "≈ 0" for part in shown],
            "hovertemplate": "%{x:.4~g}<extra></extra>",
        }
        selects = style.selects(sentence=[part.sentence for part in shown])
        traces.append(_bars([part.value for part in shown], rows, **options, **selects))
    most = max((value for trace in traces for value in trace["x"]), default=1)
    across = style.axis("Part of the score", range=[0, 1.45 * most], nticks=4, exponentformat="e")
    layout: Spec = {"showlegend": True, "barmode": "overlay", "xaxis": across}
    return style.figure(traces, 110 + 20 * len(labels), yaxis=style.rows_axis(labels), **layout)


def _part_label(analysis: Analysis, part: Part) -> str:
    if part.sentence is None:
        return clipped(part.label, 44)
    return style.sentence_label(analysis.document.sentences, part.sentence, 44)
