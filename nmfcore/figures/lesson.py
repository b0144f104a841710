"""The lesson's figures: A, a factorization in the making, and the luck in picking the best."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.lesson.working import convergence, drawn_groups, expected_best
from nmfcore.diagnose.stability.quality import quality_title
from nmfcore.diagnose.topics.reconstruction import error_title
from nmfcore.factorize import Factorization
from nmfcore.figures import style
from nmfcore.figures.factors import matrix_window
from nmfcore.figures.panels import LEGEND
from nmfcore.figures.style import BLUE, GREY, ORANGE, Spec, axis, heatmap, plain, scatter
from nmfcore.methods import MethodLike

TERMS = 15
SENTENCES = 8
PROJECTED_FONT = 20
NO_LINES = {"showgrid": False, "zeroline": False}


def _enlarged(spec: Any) -> Any:
    if isinstance(spec, list | tuple):
        return [_enlarged(each) for each in spec]
    if not isinstance(spec, dict):
        return spec
    return {
        key: value | {"size": PROJECTED_FONT} if key.endswith("font") else _enlarged(value)
        for key, value in spec.items()
    }


def projected(figure: go.Figure, height: int) -> go.Figure:
    """A copy with labels that the back of a lecture hall can read. Its marks select nothing."""
    spec = figure.to_dict()
    spec["layout"].pop("template", None)
    spec["layout"] = _enlarged(spec["layout"]) | {"height": height}
    spec["layout"]["meta"]["rows"] = {}
    spec["layout"]["legend"]["font"] = {"size": PROJECTED_FONT}
    for trace in spec["data"]:
        trace.pop("meta", None)
    return go.Figure(spec, _validate=False)


def _numbered(title: str, indices: Any, **options: Any) -> Spec:
    ticks = {"tickvals": list(range(len(indices))), "ticktext": [str(at + 1) for at in indices]}
    return axis(title, tickangle=0, **ticks, **NO_LINES, **options)


def _term_rows(analysis: Analysis, terms: np.ndarray, **options: Any) -> Spec:
    return style.rows_axis([plain(analysis.matrix.terms[term]) for term in terms], **options)


def _cells(z: np.ndarray, name: str, **options: Any) -> Spec:
    hover = f"%{{y}}, %{{x}}: {name} = %{{z:.2f}}"
    places = range(z.shape[1]), range(z.shape[0])
    return heatmap(z, *places, hover, name=name, zmin=0, showscale=False, **options)


def matrix_chart(analysis: Analysis) -> go.Figure:
    """A as it is defined, with a row for each term: all of a short text, or a corner."""
    terms, sentences = matrix_window(analysis, 0, SENTENCES, TERMS)
    block = analysis.matrix.A[terms][:, sentences].toarray()
    return style.figure(
        [_cells(block, "A", zmax=block.max() or 1)],
        xaxis=_numbered("Sentence", sentences, side="top"),
        yaxis=_term_rows(analysis, terms),
    )


def _corner(analysis: Analysis, model: int) -> tuple[np.ndarray, list[int], np.ndarray]:
    """The terms, topics and sentences to draw: those that weigh most in the finished model."""
    last = convergence(analysis, model)[-1]
    topics = sorted(topic.index for topic, _ in drawn_groups(analysis, model))
    H = last.H[topics]
    weights = last.W[:, topics] * H.sum(axis=1)
    terms = np.argsort(-weights.sum(axis=1), kind="stable")[:TERMS]
    terms = terms[weights[terms].argmax(axis=1).argsort(kind="stable")]
    loads = (H * last.topic_mass[topics, None]).sum(axis=0)
    return terms, topics, np.sort(np.argsort(-loads, kind="stable")[:SENTENCES])


def convergence_chart(
    analysis: Analysis, step: int = -1, model: int = 0, plays: bool = False
) -> go.Figure:
    """W, H and WH at one step of `diagnose.convergence`, beside the error of every step.

    Parameters
    ----------
    analysis : Analysis
        Of a large model, it draws only the largest topics, with their terms and sentences.
    step : int, default -1
        An index into `diagnose.convergence`.
    model : int, default 0
        The base model's index.
    plays : bool, default False
        Whether the figure has a frame for every step.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    fits = convergence(analysis, model)
    terms, topics, sentences = _corner(analysis, model)
    largest = analysis.matrix.A[terms][:, sentences].max() or 1
    on_curve = {"xaxis": "x3", "yaxis": "y3", "hovertemplate": "%{x}: %{y:.3f}<extra></extra>"}

    def traces(fit: Factorization) -> list[Spec]:
        W = fit.W[terms]
        H = fit.H[:, sentences]
        return [
            _cells(W[:, topics], "W"),
            _cells(H[topics], "H", xaxis="x2", yaxis="y2"),
            _cells(W @ H, "WH", xaxis="x2", zmax=largest),
            scatter(
                [fit.iterations], [fit.error], marker={"color": ORANGE, "size": 18}, **on_curve
            ),
        ]

    points = [fit.iterations for fit in fits], [fit.error for fit in fits]
    curve = scatter(*points, "lines+markers", line={"color": BLUE}, zorder=-1, **on_curve)
    frames = [{"name": f"Iteration {fit.iterations}", "data": traces(fit)} for fit in fits]
    # W stands to the left of WH and H above it, as in a matrix product done by hand.
    split = len(terms) / (len(terms) + len(topics) + 0.5)
    above = [1 - split * len(topics) / len(terms), 1]
    names = [f"H, topic {topic + 1}" for topic in topics]
    curve_below = {
        "height": 720,
        "xaxis.domain": [0, 0.22],
        "xaxis.title.text": "W",
        "xaxis2.domain": [0.26, 1],
        "xaxis3.domain": [0, 1],
        "yaxis.domain": [0.36, 0.36 + 0.64 * split],
        "yaxis2.domain": [0.36 + 0.64 * above[0], 1],
        "yaxis3.domain": [0, 0.24],
    }
    stops = {"type": "log", "tickvals": [1, 3, 10, 30, 100], "tickangle": 0}
    return style.figure(
        [*traces(fits[step]), curve],
        420,
        frames=frames if plays else (),
        narrow=curve_below,
        showlegend=False,
        margin={"l": 10, "r": 10, "t": 4, "b": 10},
        xaxis=_numbered("W, by topic", topics, domain=[0, 0.14]),
        yaxis=_term_rows(analysis, terms, domain=[0, split]),
        xaxis2=_numbered("WH, by sentence", sentences, domain=[0.17, 0.6]),
        yaxis2=style.rows_axis(names, domain=above, anchor="x2"),
        xaxis3=axis("Iteration", domain=[0.73, 1], anchor="y3", **stops),
        yaxis3=axis(error_title(analysis.settings), anchor="x3"),
    )


def best_of_chart(analysis: Analysis, method: MethodLike = "average") -> go.Figure:
    """The expected score of the best of k different summaries, of the models and at random.

    Parameters
    ----------
    analysis : Analysis
        Its document needs references. There are as many random summaries as the models wrote.
    method : str or callable, default "average"
        The method whose score is drawn as a line.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    unit = analysis.settings.metric.scale
    traces = []
    for name, summaries, colour in (
        ("Best of the models'", set(analysis.base_summaries), style.colour_of("best-base")),
        ("Best at random", analysis.random_summaries, GREY),
    ):
        expected = unit * expected_best(analysis.quality(summaries))
        look = {"line": {"color": colour, "width": 3}, "marker": {"size": 7}}
        hover = "Best of %{x}: %{y:.2f}<extra></extra>"
        counts = np.arange(1, len(expected) + 1)
        traces.append(
            scatter(counts, expected, "lines+markers", name=name, hovertemplate=hover, **look)
        )
    chosen = analysis.method(method)
    score = unit * (analysis.summary(chosen).quality or 0)
    ticks = {"type": "log", "tickvals": [1, 2, 3, 5, 10, 30, 100, 300, 1000]}
    return style.figure(
        traces,
        360,
        shapes=[style.rule(score, plain(chosen.label), chosen.colour)],
        legend=LEGEND,
        xaxis=axis("Different summaries to pick from", **ticks),
        yaxis=axis(plain(quality_title(analysis))),
    )
