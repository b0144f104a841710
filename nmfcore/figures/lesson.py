"""A factorization in the making, and the luck in picking the best of many."""

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.comparison import standing
from nmfcore.diagnose.lesson import convergence, expected_best
from nmfcore.diagnose.stability.scale import quality_name
from nmfcore.factorize import Factorization
from nmfcore.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    Spec,
    axis,
    colour_of,
    figure,
    heatmap,
    labelled_axis,
    plain,
    rule,
    scatter,
    sentence_axis,
    sentence_hover,
)

TERMS, SENTENCES, TOPICS = 15, 20, 5


def _corner(analysis: Analysis, last: Factorization) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The terms, topics and sentences to draw: those that weigh most in the finished model."""
    W, H = last.W, last.H
    topics = np.sort(np.argsort(-W.sum(axis=0) * H.sum(axis=1), kind="stable")[:TOPICS])
    weights = W[:, topics] * H[topics].sum(axis=1)
    terms = np.argsort(-weights.sum(axis=1), kind="stable")[:TERMS]
    terms = terms[weights[terms].argmax(axis=1).argsort(kind="stable")]
    held = analysis.matrix.A[terms].sum(axis=0)
    return terms, topics, np.sort(np.argsort(-held, kind="stable")[:SENTENCES])


def _error_curve(fits: tuple[Factorization, ...], fit: Factorization) -> list[Spec]:
    place = {"xaxis": "x3", "yaxis": "y3", "hovertemplate": "%{x}: %{y:.3f}<extra></extra>"}
    points = [each.iterations for each in fits], [each.error for each in fits]
    return [
        scatter(*points, "lines+markers", line={"color": BLUE}, **place),
        scatter([fit.iterations], [fit.error], marker={"color": ORANGE, "size": 16}, **place),
    ]


def _factor_maps(analysis: Analysis, fit: Factorization, last: Factorization) -> tuple[list, Spec]:
    """W to the left of WH and H above it, as in a matrix product done by hand."""
    terms, topics, sentences = _corner(analysis, last)
    names, labels = [plain(analysis.matrix.terms[t]) for t in terms], [f"T{t + 1}" for t in topics]
    texts = [sentence_hover(analysis.document.sentences, index) for index in sentences]
    W, H, scale = fit.W[terms], fit.H[:, sentences], {"zmin": 0, "showscale": False}
    traces = [
        heatmap(W[:, topics], labels, names, "%{y} in %{x}: W = %{z:.2f}", **scale),
        heatmap(H[topics], texts, labels, "%{x}<br>%{y}: H = %{z:.2f}", xaxis="x2", yaxis="y2")
        | scale,
        heatmap(W @ H, texts, names, "%{x}<br>%{y}: WH = %{z:.2f}", xaxis="x2", zmax=1, **scale),
    ]
    split, small = 0.94 - 0.045 * len(topics), {"tickfont": {"size": 13}, "autorange": "reversed"}
    columns = sentence_axis(sentences.tolist(), 10, domain=[0.19, 0.62], tickangle=0)
    return traces, {
        "xaxis": labelled_axis("W, by topic", labels, domain=[0, 0.16], tickangle=0),
        "yaxis": axis(type="category", domain=[0, split], dtick=1, showgrid=False) | small,
        "xaxis2": columns | {"title": axis("WH, by sentence")["title"]},
        "yaxis2": axis("H", type="category", domain=[split + 0.03, 1], anchor="x2", dtick=1)
        | {"showgrid": False, **small},
    }


def convergence_chart(analysis: Analysis, step: int = -1, model: int = 0) -> go.Figure:
    """W, H and WH at one step of `convergence`, beside the error of every step."""
    fits = convergence(analysis, model)
    traces, layout = _factor_maps(analysis, fits[step], fits[-1])
    ticks = {"type": "log", "tickvals": [1, 2, 5, 10, 20, 50, 100, 200], "tickangle": 0}
    layout["xaxis3"] = axis("Iteration", domain=[0.73, 1], anchor="y3", **ticks)
    layout["yaxis3"] = axis("Error ‖A − WH‖", anchor="x3")
    options = {"showlegend": False, "margin": {"l": 10, "r": 10, "t": 4, "b": 10}}
    return figure([*traces, *_error_curve(fits, fits[step])], 350, **layout, **options)


def best_of_chart(analysis: Analysis, method: str = "average") -> go.Figure:
    """The expected ROUGE of the best of k base summaries, and of k random ones."""
    found, sizes = standing(analysis, method), np.arange(1, analysis.size + 1)
    hover = "Best of %{x}: %{y:.2f}<extra></extra>"
    traces = [
        scatter(sizes, 100 * expected_best(recalls), "lines+markers", name=name)
        | {"line": {"color": colour, "width": 3}, "marker": {"size": 4}, "hovertemplate": hover}
        for name, recalls, colour in (
            ("Best base", found.base, colour_of("best-base")),
            ("Best random", found.random, GREY),
        )
    ]
    ticks = {"type": "log", "tickvals": [1, 3, 10, 30, 100, 300, 1000]}
    axes = {"xaxis": axis("Summaries to pick from", **ticks)}
    axes["yaxis"] = axis(f"{quality_name(analysis)} (%)")
    line = rule(100 * found.recall, "Ensemble", colour_of(method))
    return figure(traces, 360, shapes=[line], **axes)
