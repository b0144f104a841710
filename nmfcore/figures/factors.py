"""Heatmaps of A, W, H and WH, with the sentences down the page."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis, Model
from nmfcore.diagnose.topics.description import has_sentences, model_label
from nmfcore.diagnose.topics.excerpt import Excerpt, excerpt, full_strength, staircase
from nmfcore.diagnose.topics.matching import NO_TOPIC
from nmfcore.figures import style
from nmfcore.figures.panels import Panel, side_by_side
from nmfcore.figures.style import Spec, heatmap, plain, selects
from nmfcore.support.validation import InputError, check_choice, check_sentence_index

SENTENCE_WINDOW = style.WINDOW
PRODUCT_WINDOW = 30
TERMS = 24
PRODUCT_TERMS = 12
MOST_TERMS = 400
SMALL = {"size": 12}


def _factor_panel(analysis: Analysis, part: Excerpt, at: int, factor: str, **rows: Any) -> Panel:
    """One factor of one of an excerpt's models, with a column for each topic."""
    if factor == "W":
        values = part.W
        y_axis = style.rows_axis([plain(analysis.matrix.terms[term]) for term in part.terms])
    else:
        values = part.H
        sentences = analysis.document.sentences
        y_axis = style.rows_axis([style.sentence_label(sentences, at, 32) for at in part.sentences])
    labels = ["–" if topic == NO_TOPIC else str(topic + 1) for topic in part.aligned.topics[at]]
    places = range(len(labels))
    x_axis = style.axis("Topic", tickvals=list(places), ticktext=labels, tickfont={"size": 10})
    cells = heatmap(
        values[at],
        places,
        range(values.shape[1]),
        f"%{{y}}<br>Topic %{{x}}: {factor} = %{{z:.3f}}",
        zmin=0,
        zmax=full_strength(values),
        showscale=False,
    )
    lines = {"showgrid": False, "zeroline": False, "tickangle": -90}
    return Panel(
        [cells], x_axis | lines, y_axis | rows, f"{factor} of {model_label(part.models[at])}"
    )


def _height(part: Excerpt) -> int:
    return style.rows_height(max(len(part.terms), len(part.sentences))) + 30


def excerpt_heatmaps(analysis: Analysis, part: Excerpt, at: int = 0) -> go.Figure:
    panels = [_factor_panel(analysis, part, at, "W")]
    if has_sentences(part.models[at]):
        panels.append(_factor_panel(analysis, part, at, "H", side="right"))
    return side_by_side(panels, _height(part), gap=0.04)


def factor_heatmaps(
    analysis: Analysis,
    model: Model = 0,
    first: int = 0,
    terms: int | None = None,
    term: int | None = None,
) -> go.Figure:
    """A model's W beside its H, with a column for each of up to 24 topics.

    Parameters
    ----------
    analysis : Analysis
    model : int or {"baseline", "stacking"}, default 0
    first : int, default 0
        The first topic to draw, in the order of `describe_topics`.
    terms : int, optional
        How many of the heaviest terms to draw. By default, as many as there are sentences drawn.
    term : int, optional
        A row of A that is always drawn.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    return excerpt_heatmaps(analysis, excerpt(analysis, (model,), first, terms, term))


def paired_heatmaps(analysis: Analysis, part: Excerpt, factor: str = "W") -> go.Figure:
    panels = [
        _factor_panel(analysis, part, 0, factor),
        _factor_panel(analysis, part, 1, factor, showticklabels=False),
    ]
    return side_by_side(panels, _height(part), gap=0.04)


def matched_heatmaps(
    analysis: Analysis, left: Model = 0, right: Model = 1, factor: str = "W", first: int = 0
) -> go.Figure:
    """One factor of two models on one colour scale, with paired topics in the same column.

    Parameters
    ----------
    analysis : Analysis
    left, right : int or {"baseline", "stacking"}, default 0 and 1
    factor : {"W", "H"}, default "W"
    first : int, default 0
        The first of up to 24 pairs to draw, in the order of `match_topics`.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    factor = check_choice("the factor", factor, ("W", "H"))
    if factor == "H" and not (has_sentences(left) and has_sentences(right)):
        raise InputError("Stacking's H ranges over base topics, not sentences: compare W")
    return paired_heatmaps(analysis, excerpt(analysis, (left, right), first), factor)


def matrix_window(
    analysis: Analysis, first: int, sentences: int, terms: int
) -> tuple[np.ndarray, list[int]]:
    """The most frequent terms of a window of sentences, in the order in which they first occur."""
    held = analysis.matrix.boolean
    check_sentence_index(first, held.shape[1])
    columns = list(range(first, min(first + sentences, held.shape[1])))
    block = held[:, columns].toarray().T
    commonest = np.argsort(-block.sum(axis=0), kind="stable")[: min(terms, MOST_TERMS)]
    return staircase(block, np.sort(commonest)), columns


def _term_axis(analysis: Analysis, terms: Sequence[Any], **options: Any) -> Spec:
    title = f"Term ({len(terms):,} of {len(analysis.matrix.terms):,})"
    every_label = {"dtick": 1} if len(terms) <= TERMS else {}
    return style.axis(
        title, type="category", showgrid=False, tickangle=-90, **every_label, **options
    )


def _cells(name: str, block: np.ndarray, terms: list[str], shown: list[int], **scale: Any) -> Spec:
    """Terms × sentences, turned so that the sentences are the rows."""
    hover = f"%{{y}}<br>%{{x}}: {name} = %{{z:.3~f}}"
    options = scale | selects(rows=("sentence", shown))
    return heatmap(block.T, terms, range(len(shown)), hover, name=name, **options)


def matrix_heatmap(analysis: Analysis, first: int = 0, terms: int = TERMS) -> go.Figure:
    """The matrix A, with a row for each of up to 60 sentences.

    Parameters
    ----------
    analysis : Analysis
    first : int, default 0
        The index of the first sentence to draw.
    terms : int, default 24
        How many of those sentences' most frequent terms to draw.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    rows, shown = matrix_window(analysis, first, SENTENCE_WINDOW, terms)
    names = [plain(analysis.matrix.terms[term]) for term in rows]
    block = analysis.matrix.A[rows][:, shown].toarray()
    cells = _cells("A", block, names, shown, zmin=0, zmax=block.max() or 1, showscale=False)
    return style.figure(
        [cells],
        style.rows_height(len(shown)) + 30,
        xaxis=_term_axis(analysis, names, side="top"),
        yaxis=style.sentence_rows(analysis.document.sentences, shown),
    )


def reconstruction_heatmaps(
    analysis: Analysis, model: Model = 0, first: int = 0, terms: int = PRODUCT_TERMS
) -> go.Figure:
    """A, WH and their difference, with a row for each of up to 30 sentences.

    Parameters
    ----------
    analysis : Analysis
    model : int or "baseline", default 0
    first : int, default 0
        The index of the first sentence to draw.
    terms : int, default 12
        How many of those sentences' most frequent terms to draw.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    if not has_sentences(model):
        raise InputError("Stacking factorizes the stacked topics, not A: choose another model")
    fit = analysis.model(model)
    rows, shown = matrix_window(analysis, first, PRODUCT_WINDOW, terms)
    names = [plain(analysis.matrix.terms[term]) for term in rows]
    A = analysis.matrix.A[rows][:, shown].toarray()
    product = fit.W[rows] @ fit.H[:, shown]
    unit: Spec = {"zmin": 0, "zmax": A.max() or 1, "showscale": False}
    signed = unit | {"zmin": -unit["zmax"], "colorscale": style.DIVERGING}
    labels = [style.sentence_label(analysis.document.sentences, index, 38) for index in shown]
    panels = [
        Panel(
            [_cells(title, block, names, shown, **scale)],
            _term_axis(analysis, names, tickfont=SMALL) | {"title": {"text": ""}},
            style.rows_axis(labels, showticklabels=False),
            title,
        )
        for title, block, scale in (
            ("A", A, unit),
            ("WH", product, unit),
            ("A − WH", A - product, signed),
        )
    ]
    panels[0].y.update(showticklabels=True, selects=["sentence", shown])
    return side_by_side(panels, style.rows_height(len(shown)) + 70, gap=0.025)
