"""The weights and the steps of `coverage`."""

import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.coverage import greedy_steps, sentence_priors, term_weights
from nmfcore.figures.style import (
    GREY,
    WINDOW,
    Spec,
    axis,
    clipped,
    colour_of,
    faded,
    figure,
    labelled_axis,
    plain,
    sentence_axis,
    sentence_hover,
)

HEAVIEST = 30
_HEIGHT = 280
_COLOURS = (colour_of("coverage"), faded(GREY, 0.7))


def _bars(name: str, x: list[str], y: list[float | None], colour: str) -> Spec:
    hover = "%{x}<br><b>%{y:.2f}</b><extra></extra>"
    return {"type": "bar", "name": name, "x": x, "y": y, "marker": {"color": colour}} | {
        "hovertemplate": hover
    }


def _split_bars(names: tuple[str, str], x: list[str], y: list[float], on: list[bool]) -> list[Spec]:
    """Bars in the method's colour where `on`, and grey elsewhere."""
    return [
        _bars(name, x, [v if flag == side else None for v, flag in zip(y, on, strict=True)], colour)
        for name, side, colour in zip(names, (True, False), _COLOURS, strict=True)
    ]


def _chart(traces: list[Spec], xaxis: Spec, title: str) -> go.Figure:
    return figure(traces, _HEIGHT, barmode="stack", showlegend=True, xaxis=xaxis, yaxis=axis(title))


def _hovers(analysis: Analysis, indices: list[int]) -> list[str]:
    return [sentence_hover(analysis.document.sentences, index) for index in indices]


def step_chart(analysis: Analysis, first: int = 0) -> go.Figure:
    """For each greedy step, the weight that was new and the weight that was not."""
    steps = greedy_steps(analysis).iloc[first : first + WINDOW]
    indices = (steps["Sentence"] - 1).tolist()
    traces = [
        _bars(name, _hovers(analysis, indices), steps[name].tolist(), colour)
        for name, colour in zip(("New weight", "Already covered"), _COLOURS, strict=True)
    ]
    labels = [str(index + 1) for index in indices]
    return _chart(traces, labelled_axis("Sentence, in the order taken", labels), "Weight")


def prior_chart(analysis: Analysis, first: int = 0) -> go.Figure:
    """Each sentence's prior: the share of its word pairs that an abstract is expected to use."""
    shown = sentence_priors(analysis).iloc[first : first + WINDOW]
    indices, priors = shown.index.tolist(), shown["Prior %"].tolist()
    names = ("In the summary", "Left out")
    traces = _split_bars(names, _hovers(analysis, indices), priors, shown["Chosen"].tolist())
    return _chart(traces, sentence_axis(indices), "Prior (%)")


def weight_chart(analysis: Analysis, pairs: bool = False) -> go.Figure:
    """The heaviest content words, or pairs, and which of them the summary covers."""
    frame = term_weights(analysis, pairs)
    shown = (frame if pairs or frame["Stop word"].all() else frame[~frame["Stop word"]])[:HEAVIEST]
    terms, chances = [plain(term) for term in shown["Term"]], shown["Chance %"].tolist()
    traces = _split_bars(("Covered", "Not covered"), terms, chances, shown["Covered"].tolist())
    labels = [clipped(term, 16) for term in shown["Term"]] or [""]
    title = "Pair of stems" if pairs else "Stem of a content word"
    return _chart(traces, labelled_axis(title, labels, tickangle=-40), "Chance (%)")
