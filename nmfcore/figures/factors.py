"""Heatmaps of A, W, H and WH."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.topics.description import (
    Model,
    Topic,
    describe_topics,
    match_topics,
    model_of,
)
from nmfcore.figures.style import (
    BELOW,
    DIVERGING,
    WINDOW,
    Spec,
    axis,
    clipped,
    colour_bar,
    figure,
    fixed_margin,
    heatmap,
    labelled_axis,
    plain,
    sentence_axis,
    sentence_hover,
    wrapped,
)
from nmfcore.support.validation import InputError

TOPIC_WINDOW = 30
TERMS = 24
MOST_TERMS = 400
LABEL_ROOM = 215  # pixels, for topic labels


def _height(rows: int) -> int:
    return max(320, min(700, 195 + 16 * rows))


def _heaviest(weights: np.ndarray, count: int, include: int | None = None) -> np.ndarray:
    """The indices of the largest weights, in their original order."""
    weights = weights.astype(float)
    if include is not None:
        weights[include] = np.inf
    return np.sort(np.argsort(-weights, kind="stable")[:count])


def _telling_terms(weights: np.ndarray, count: int, include: int | None = None) -> np.ndarray:
    """Each topic's top term before any other, so that few rows look empty; then the heaviest."""
    priority = weights.sum(axis=0)
    priority[weights.argmax(axis=1)] += priority.max()
    return _staircase(weights, _heaviest(priority, min(count, MOST_TERMS), include))


def _staircase(block: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The columns by their strongest row, so that each row's own columns stand together."""
    part = block[:, columns]
    return columns[np.lexsort((-part.max(axis=0), part.argmax(axis=0)))]


def _topic_rows(analysis: Analysis, topics: Sequence[Topic | None]) -> tuple[list[str], list[str]]:
    """Hover texts and tick labels."""
    hovers, ticks = [], []
    for row, topic in enumerate(topics):
        if topic is None:
            hovers.append(f"No partner in row {row + 1}")
            ticks.append("no partner")
            continue
        text = analysis.document.sentences[topic.sentence]
        about = wrapped(text if topic.is_sentence else ", ".join(topic.terms))
        name = f"Topic {topic.index + 1}, {topic.share:.1%} of W: {plain(topic.label)}"
        hovers.append(f"<b>{name}</b><br>{about}")
        ticks.append(f"T{topic.index + 1} {clipped(topic.label, 20)} · {topic.share:.0%}")
    return hovers, ticks


def _topic_axis(ticks: Sequence[str], **options: Any) -> Spec:
    return labelled_axis("Topic and share of W", ticks, autorange="reversed", **options)


def _rows_of(factor: np.ndarray, topics: Sequence[Topic | None]) -> np.ndarray:
    return np.array([factor[t.index] if t else np.zeros(factor.shape[1]) for t in topics])


def _term_axis(
    analysis: Analysis, terms: np.ndarray, found: int | None = None, **options: Any
) -> tuple[list[str], Spec]:
    names = [plain(analysis.matrix.terms[term]) for term in terms]
    if found is not None:
        at = list(terms).index(found)
        names[at] = f"<b>▸ {names[at]}</b>"
    title = f"Term ({len(terms):,} of {len(analysis.matrix.terms):,})"
    every_label = {"dtick": 1} if len(terms) <= TERMS else {}
    return names, axis(title, type="category", showgrid=False, **every_label, **options)


def _sentence_hovers(analysis: Analysis, indices: Sequence[int]) -> list[str]:
    return [sentence_hover(analysis.document.sentences, index) for index in indices]


def factor_heatmaps(
    analysis: Analysis,
    model: Model = 0,
    first: int = 0,
    terms: int = TERMS,
    term: int | None = None,
) -> go.Figure:
    """Wᵀ beside H, a row for each of 30 topics from row `first`. `term` is a row of A to mark."""
    fit = model_of(analysis, model)
    topics = describe_topics(analysis, model)[first : first + TOPIC_WINDOW]
    hovers, ticks = _topic_rows(analysis, topics)
    weights = _rows_of(fit.W.T, topics)
    shown = _telling_terms(weights, terms, term)
    left = [0, 1 if model == "stacking" else 0.62]
    names, term_axis = _term_axis(analysis, shown, term, domain=left, tickangle=-90, side="top")
    hover = "%{y}<br>Term %{x}: W = %{z:.3f}"
    traces = [
        heatmap(weights[:, shown], names, hovers, hover, colorbar=colour_bar("W", left, **BELOW))
    ]
    layout = {"xaxis": term_axis, "yaxis": _topic_axis(ticks)}
    if model != "stacking":
        loads, right = _rows_of(fit.H, topics), [0.64, 1]
        columns = _heaviest(loads.max(axis=0), WINDOW).tolist()
        texts, bar = _sentence_hovers(analysis, columns), colour_bar("H", right, **BELOW)
        hover = "%{x}<br>H = %{z:.3f}"
        traces.append(heatmap(loads[:, columns], texts, hovers, hover, xaxis="x2", colorbar=bar))
        layout["xaxis2"] = sentence_axis(columns, 8, domain=right, anchor="y", side="top")
    return figure(traces, _height(len(topics)), margin=fixed_margin(LABEL_ROOM, 10, 125), **layout)


def matched_heatmaps(
    analysis: Analysis, left: Model = 0, right: Model = 1, factor: str = "W", first: int = 0
) -> go.Figure:
    """One factor of two models on one colour scale, with matched topics in the same row."""
    if factor == "H" and "stacking" in (left, right):
        raise InputError("Stacking's H ranges over base topics, not sentences: compare W")
    pairs = match_topics(analysis, left, right)[first : first + TOPIC_WINDOW]
    sides = ([pair.first for pair in pairs], [pair.second for pair in pairs])
    fits = (model_of(analysis, left), model_of(analysis, right))
    blocks = [
        _rows_of(fit.W.T if factor == "W" else fit.H, topics)
        for fit, topics in zip(fits, sides, strict=True)
    ]
    both = blocks[0] + blocks[1]
    if factor == "W":
        shown = _telling_terms(both, 14)
        names, x_axis = _term_axis(analysis, shown, tickangle=-90)
    else:
        shown = _heaviest(both.max(axis=0), WINDOW)
        names, x_axis = _sentence_hovers(analysis, shown.tolist()), sentence_axis(shown.tolist(), 8)
    scale = {"zmin": 0, "zmax": float(np.max(blocks)), "colorbar": colour_bar(factor, **BELOW)}
    traces, layout = [], {}
    for suffix, side, domain, topics, block in zip(
        ("", "2"), ("left", "right"), ([0, 0.49], [0.51, 1]), sides, blocks, strict=True
    ):
        hovers, ticks = _topic_rows(analysis, topics)
        place = {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "showscale": not suffix}
        hover = "%{y}<br>%{x}: %{z:.3f}"
        traces.append(heatmap(block[:, shown], names, hovers, hover, **place, **scale))
        layout[f"xaxis{suffix}"] = {
            **x_axis,
            "domain": domain,
            "anchor": f"y{suffix}",
            "side": "top",
        }
        layout[f"yaxis{suffix}"] = _topic_axis(ticks, side=side, anchor=f"x{suffix}")
    return figure(
        traces, _height(len(pairs)), margin=fixed_margin(LABEL_ROOM, LABEL_ROOM, 125), **layout
    )


def _matrix_window(analysis: Analysis, first: int, terms: int) -> tuple[np.ndarray, list[int]]:
    """The most frequent terms of a window of sentences, in the order in which they first occur."""
    A = analysis.matrix.A
    columns = list(range(first, min(first + WINDOW, A.shape[1])))
    block = A[:, columns].toarray().T
    return _staircase(block, _heaviest(block.sum(axis=0), min(terms, MOST_TERMS))), columns


def matrix_heatmap(analysis: Analysis, first: int = 0, terms: int = TERMS) -> go.Figure:
    """A, for 60 sentences from index `first`."""
    rows, columns = _matrix_window(analysis, first, terms)
    names, term_axis = _term_axis(analysis, rows, autorange="reversed")
    block, texts = (
        analysis.matrix.A[rows][:, columns].toarray(),
        _sentence_hovers(analysis, columns),
    )
    trace = heatmap(block, texts, names, "%{x}<br>%{y}: %{z}", zmin=0, zmax=1, showscale=False)
    return figure(
        [trace], _height(len(rows) - 5), xaxis=sentence_axis(columns, side="top"), yaxis=term_axis
    )


def reconstruction_heatmaps(
    analysis: Analysis, model: Model = 0, first: int = 0, terms: int = TERMS
) -> go.Figure:
    """A, WH and their difference, for 60 sentences from index `first`."""
    if model == "stacking":
        raise InputError("Stacking factorizes the stacked topics, not A: choose another model")
    fit, (rows, columns) = model_of(analysis, model), _matrix_window(analysis, first, terms)
    A, product = analysis.matrix.A[rows][:, columns].toarray(), fit.W[rows] @ fit.H[:, columns]
    names, term_axis = _term_axis(analysis, rows, autorange="reversed")
    texts = _sentence_hovers(analysis, columns)
    unit: Spec = {"zmin": 0, "zmax": 1}
    signed = unit | {"zmin": -1, "colorscale": DIVERGING}
    panels = (("A", A, unit), ("WH", product, unit), ("A − WH", A - product, signed))
    traces, layout = [], {"yaxis": term_axis}
    for at, (title, block, scale) in enumerate(panels):
        suffix, domain = str(at + 1) if at else "", [0.34 * at, 0.34 * at + 0.315]
        hover = f"%{{x}}<br>%{{y}}: {title} = %{{z:.2f}}"
        place = {"xaxis": f"x{suffix}", "colorbar": colour_bar(title, domain, **BELOW)}
        traces.append(heatmap(block, texts, names, hover, **place, **scale))
        layout[f"xaxis{suffix}"] = sentence_axis(columns, 7, domain=domain, anchor="y", side="top")
        layout[f"xaxis{suffix}"]["title"]["text"] = f"<b>{title}</b>, by sentence"
    return figure(traces, _height(len(rows) - 3), margin=fixed_margin(140, top=60), **layout)
