"""A study's results over a corpus."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from nmfcore.figures import style
from nmfcore.figures.style import BLUE, GREY, ORANGE, Spec, axis, figure, plain, scatter
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.studies.design import PUBLISHED_RANKING, label_of, variant
from nmfcore.studies.results import Results

MOST_POINTS = 2_000
# What a scatter of documents can have along x: a column of `Results.documents`, and its title.
ALONG = {
    "lead": "Lead's recall",
    "best": "The best base summary's recall",
    "nmf-tr": "NMF-TR's recall",
    "distinct": "Distinct base summaries",
    "sentences": "Sentences",
}
_RECALLS = ("lead", "best", "nmf-tr")


def _label(method: str) -> str:
    return plain(label_of(method))


def _by_size(results: Results, metric: str, values: str) -> pd.DataFrame:
    found = results.systems("fixed")
    grid = found[found["metric"] == metric].pivot(index="method", columns="size", values=values)
    return grid.loc[list(results.study.design.combiners)]


def _size_axis(sizes: Sequence[int]) -> Spec:
    ticks = {"tickvals": list(range(len(sizes))), "ticktext": [str(size) for size in sizes]}
    return axis("Models in the ensemble", showgrid=False, zeroline=False, **ticks)


def gain_heatmap(results: Results, metric: str = "rouge1") -> go.Figure:
    """Tables 2 and 3: each combiner's gain over NMF-TR at each size."""
    gains = _by_size(results, metric, "gain")
    # The published Ranking loses so much that on its scale every other cell would be blank.
    reach = max(float(gains.drop(PUBLISHED_RANKING).abs().to_numpy().max()), 1.0)
    methods, places = [_label(method) for method in gains.index], list(range(gains.shape[1]))
    cells = style.heatmap(
        gains.to_numpy(),
        places,
        methods,
        "%{y}, %{x} models: %{z:+.2f} ± %{customdata:.2f}",
        customdata=_by_size(results, metric, "margin").to_numpy().tolist(),
        colorscale=style.DIVERGING,
        zmin=-reach,
        zmax=reach,
        colorbar=style.colour_bar(f"{ROUGE_METRICS[metric]} gain over NMF-TR"),
    )
    # A heatmap picks its own text colour, and picks black on a dark theme's translucent cells.
    numbers = scatter(
        places * len(methods),
        [method for method in methods for _ in places],
        "text",
        text=[f"{gain:+z.2f}" for gain in gains.to_numpy().ravel()],
        hoverinfo="skip",
        showlegend=False,
    )
    sizes = _size_axis(gains.columns) | {"range": [-0.5, len(places) - 0.5]}
    rows = axis("Combiner", type="category", range=[len(methods) - 0.5, -0.5], showgrid=False)
    return figure([cells, numbers], 380, xaxis=sizes, yaxis=rows)


def gain_by_size(
    results: Results, metric: str = "rouge1", methods: Sequence[str] | None = None
) -> go.Figure:
    """Gain over NMF-TR against size, with 95% intervals over documents."""
    gains, margins = (_by_size(results, metric, values) for values in ("gain", "margin"))
    shown = list(gains.index if methods is None else methods)
    traces = [
        scatter(
            (np.arange(gains.shape[1]) + 0.07 * (place - (len(shown) - 1) / 2)).tolist(),
            gains.loc[method].tolist(),
            "lines+markers",
            name=_label(method),
            line={
                "color": style.colour_of(variant(method)[0]),
                "dash": "dot" if variant(method)[1] else "solid",
            },
            error_y={"type": "data", "array": margins.loc[method].tolist(), "width": 0},
            text=[str(size) for size in gains.columns],
            hovertemplate="%{text} models: %{y:+.2f}",
        )
        for place, method in enumerate(shown)
    ]
    return figure(
        traces,
        xaxis=_size_axis(gains.columns),
        yaxis=axis(f"{ROUGE_METRICS[metric]} gain, with 95% interval"),
        shapes=[style.rule(0, "NMF-TR", style.colour_of("nmf-tr"))],
    )


def _bar(name: str, colour: str, x: Sequence[object], y: Sequence[object], **more: object) -> Spec:
    return {"type": "bar", "name": name, "x": x, "y": y, "marker": {"color": colour}, **more}


def _stacked(bars: Sequence[Spec], **layout: Spec) -> go.Figure:
    chart = figure(bars, 310, barmode="stack", **layout)
    chart.layout.legend.traceorder = "normal"
    return chart


def wins_and_losses(results: Results, metric: str = "rouge1", size: int | None = None) -> go.Figure:
    """Table 6: documents on which each combiner beats, ties with or loses to the best base."""
    design, found = results.study.design, results.outcomes()
    found = found[(found["metric"] == metric) & (found["size"] == (size or design.largest))]
    colours = {"wins": BLUE, "ties": GREY, "losses": ORANGE}
    counts = found.groupby("method")[list(colours)].mean().loc[list(design.combiners)].round(1)
    labels = [_label(method) for method in counts.index]
    look = {"orientation": "h", "texttemplate": "%{x}", "textposition": "inside", "textangle": 0}
    return _stacked(
        [
            _bar(name.title(), c, counts[name].tolist(), labels, **look)
            for name, c in colours.items()
        ],
        xaxis=axis(f"Documents, against the best base summary by {ROUGE_METRICS[metric]}"),
        yaxis=axis("Combiner", type="category", autorange="reversed"),
    )


def winning_starts(results: Results) -> go.Figure:
    """Figure 1: on how many documents each constant start is best, beside a random control."""
    found = results.starts()
    groups = found["experiment"].map({"constant": "Constant", "control": "Control: random"})
    names = [
        f"{start:g}" if experiment == "constant" else f"run {start:g}"
        for experiment, start in zip(found["experiment"], found["start"], strict=True)
    ]
    kinds = {"alone": ("Best alone", BLUE), "tied": ("Tied for best", GREY)}
    kinds |= {"failed": ("Failed", ORANGE)}
    return _stacked(
        [_bar(*look, [groups.tolist(), names], found[k].tolist()) for k, look in kinds.items()],
        xaxis=axis("Start of the one model", type="multicategory"),
        yaxis=axis("Documents, by ROUGE-L"),
    )


def document_scatter(
    documents: pd.DataFrame, method: str, metric: str, along: str = "lead"
) -> go.Figure:
    """A point for each row of `Results.documents`; for a huge corpus, evenly spaced rows.

    A point's `customdata` is its row's place in `documents`.
    """
    places = range(0, len(documents), -(-len(documents) // MOST_POINTS))
    shown = documents.iloc[list(places)]
    points = scatter(
        shown[along].tolist(),
        shown["recall"].tolist(),
        customdata=list(places),
        text=[
            f"<b>{style.clipped(id, 60)}</b><br>{style.clipped(title, 60)}"
            for id, title in shown["title"].items()
        ],
        hovertemplate="%{text}<br>%{y:.2f}, at %{x:.4~g}<extra></extra>",
        marker={"color": style.colour_of(variant(method)[0]), "size": 10, "opacity": 0.65},
        showlegend=False,
    )
    traces = [points]
    if along in _RECALLS:
        both = shown[[along, "recall"]].to_numpy()
        ends, line = [both.min(), both.max()], {"color": GREY, "dash": "dash"}
        traces.append(scatter(ends, ends, "lines", line=line, name="Equal", hoverinfo="skip"))
    recall = axis(f"{_label(method)}: {ROUGE_METRICS[metric]} recall")
    return figure(traces, 320, xaxis=axis(ALONG[along]), yaxis=recall, showlegend=True)
