"""Why a summary lost: the checks on the gap, its shares, the content, and a score's parts."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.chance import Check, luck
from nmfcore.diagnose.errors.contest import Contest, Side, contest
from nmfcore.diagnose.errors.loss_tables import place_name
from nmfcore.diagnose.errors.reference_content import ABSENT, COVERED, MISSED, content
from nmfcore.diagnose.errors.score_parts import Part, contributions
from nmfcore.diagnose.errors.shapley import gap_shares
from nmfcore.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    Spec,
    axis,
    clipped,
    colour_of,
    figure,
    sentence_hover,
)
from nmfcore.metrics import ROUGE_METRICS

MOST_BARS = 12
FATE_STYLES = {
    COVERED: ("Covered", BLUE),
    MISSED: ("Missed, though in the document", ORANGE),
    ABSENT: ("Not in the document", GREY),
}


def _bars(values: Sequence[float], rows: Sequence[int], **options: object) -> Spec:
    spec = {"type": "bar", "orientation": "h", "x": list(values), "y": list(rows)}
    return spec | {"textposition": "outside", "cliponaxis": False, **options}


def _row_axis(title: str, labels: Sequence[str], **options: object) -> Spec:
    """Rows by number, so that equal or numeric labels stay apart and stay text."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": list(labels)}
    return axis(
        title, range=[len(labels) - 0.5, -0.5], showgrid=False, zeroline=False, **ticks, **options
    )


def _gap_figure(
    pair: Contest, gaps: np.ndarray, sides: np.ndarray, hovers: list[str], name: str, **layout: Spec
) -> go.Figure:
    """A bar for each gap, in the colour of its side: 0 for the first summary, 1 for the second."""
    colours = [colour_of(str(side.side)) for side in (pair.first, pair.second)]
    if colours[0] == colours[1]:
        colours[1] = BLUE
    traces = [
        _bars(
            (100 * gaps[rows]).tolist(),
            rows.tolist(),
            name=name.format(side.label),
            marker={"color": colours[number]},
            texttemplate="%{x:+.2f}",
            customdata=[hovers[row] for row in rows],
            hovertemplate="%{customdata}<extra></extra>",
        )
        for number, side in enumerate((pair.first, pair.second))
        if len(rows := np.flatnonzero(sides == number))
    ]
    low, high = 100 * gaps.min(initial=0), 100 * gaps.max(initial=0)
    room = 0.12 * (high - low) or 1
    layout["xaxis"] |= {"range": [low - room, high + room], "zeroline": True, "zerolinecolor": GREY}
    return figure(traces, 110 + 26 * len(gaps), barmode="overlay", showlegend=True, **layout)


def check_chart(
    analysis: Analysis,
    first: Side = "average",
    second: Side = "best-base",
    reruns: Sequence[Check] = (),
) -> go.Figure:
    """The gap under every way of measuring it. A real one points the same way in all."""
    pair, found = contest(analysis, first, second), luck(analysis, first, second)
    checks = (found.scored, *found.decisive, *found.other_metrics, *reruns)
    gaps = np.array([check.gap for check in checks])
    hovers = [
        f"<b>{check.name}</b><br>{pair.first.label} {100 * check.first:.2f}<br>"
        f"{pair.second.label} {100 * check.second:.2f}"
        for check in checks
    ]
    axes = {
        "xaxis": axis(f"{pair.second.label} less {pair.first.label} (points of recall)"),
        "yaxis": _row_axis("Check", [check.name for check in checks]),
    }
    return _gap_figure(pair, gaps, (gaps >= 0).astype(int), hovers, "{} ahead", **axes)


def share_chart(
    analysis: Analysis, first: Side = "average", second: Side = "best-base"
) -> go.Figure:
    """The largest Shapley shares of the gap, coloured by the summary that holds the sentence."""
    pair, found = contest(analysis, first, second), gap_shares(analysis, first, second)
    largest = np.argsort(-abs(found.shares), kind="stable")[:MOST_BARS]
    rows = largest[np.argsort(-found.shares[largest], kind="stable")]
    shown, sentences = [found.sentences[row] for row in rows], analysis.document.sentences
    hovers = [
        sentence_hover(sentences, index)
        + "".join(
            f"<br><b>Rank by {s.label}: {place_name(s, index)}</b>"
            for s in (pair.first, pair.second)
        )
        for index in shown
    ]
    metric = ROUGE_METRICS[analysis.settings.best_metric]
    axes = {
        "xaxis": axis(f"Share of {pair.second.label} less {pair.first.label} ({metric} points)"),
        "yaxis": _row_axis("Sentence", [f"{i + 1}. {clipped(sentences[i], 36)}" for i in shown]),
    }
    holders = np.isin(shown, pair.second.indices).astype(int)
    return _gap_figure(pair, found.shares[rows], holders, hovers, "Only in {}", **axes)


def content_chart(analysis: Analysis, summaries: Mapping[str, Sequence[int]]) -> go.Figure:
    """For each named summary, the references' words by their fate."""
    found = [content(analysis, tuple(indices)) for indices in summaries.values()]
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
    rows = _row_axis("Summary", [clipped(name, 30) for name in summaries])
    axes = {"xaxis": axis("The references' words (%)", range=[0, 100]), "yaxis": rows}
    return figure(traces, 110 + 30 * len(found), barmode="relative", **axes)


def _largest(parts: Sequence[Part]) -> Sequence[Part]:
    """At most MOST_BARS parts, which still add up to the score."""
    if len(parts) <= MOST_BARS:
        return parts
    rest = parts[MOST_BARS - 1 :]
    return [*parts[: MOST_BARS - 1], Part(f"{len(rest)} others", sum(part.value for part in rest))]


def contribution_chart(analysis: Analysis, sentence: int, side: Side = "average") -> go.Figure:
    """A sentence's score by term and by topic. Each panel adds up to the score."""
    found = contributions(analysis, sentence, side)
    kinds = {"Term": found.terms, "Topic": found.topics}
    panels = [(kind, _largest(parts)) for kind, parts in kinds.items() if parts]
    domains = [[0, 1]] if len(panels) == 1 else [[0, 0.36], [0.64, 1]]
    traces, layout = [], {}
    for (kind, parts), domain, number in zip(panels, domains, ("", "2"), strict=False):
        values, labels = [part.value for part in parts], [clipped(p.label, 24) for p in parts]
        style = {"marker": {"color": colour_of(str(side))}, "texttemplate": "%{x:.2~r}"}
        place = {"xaxis": f"x{number}", "yaxis": f"y{number}", "hoverinfo": "skip"}
        traces.append(_bars(values, range(len(parts)), **style, **place))
        span = {"domain": domain, "range": [0, 1.3 * max(values)], "nticks": 4}
        layout[f"xaxis{number}"] = axis("Part of the score", anchor=f"y{number}", **span)
        layout[f"yaxis{number}"] = _row_axis(kind, labels, anchor=f"x{number}")
    rows = max((len(parts) for _, parts in panels), default=0)
    margin = {"l": 10, "r": 10, "t": 6, "b": 10}
    return figure(traces, 80 + 21 * rows, showlegend=False, margin=margin, **layout)
