"""How combiners reach their order, and how the results compare."""

import numpy as np
import plotly.graph_objects as go

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.comparison import growth, standing
from nmfcore.figures.ranks import rank_axis
from nmfcore.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    OUTLINE,
    Spec,
    axis,
    colour_of,
    faded,
    figure,
    fixed_margin,
    heatmap,
    labelled_axis,
    rule,
    scatter,
    segments,
    sentence_axis,
    sentence_hover,
)
from nmfcore.methods import COMBINERS, METHODS
from nmfcore.metrics import ROUGE_METRICS

LEADERS = 20


def _recall_title(analysis: Analysis) -> str:
    return f"{ROUGE_METRICS[analysis.settings.best_metric]} recall (%)"


def _score_boxes(scores: np.ndarray) -> Spec:
    """Models × sentences as a box for each sentence, with whiskers out to the extremes."""
    names = ("lowerfence", "q1", "median", "q3", "upperfence")
    return {
        "type": "box",
        "name": "Base scores",
        "x": np.arange(scores.shape[1]),
        **dict(zip(names, np.percentile(scores, [0, 25, 50, 75, 100], axis=0), strict=True)),
        "line": {"color": GREY, "width": 1.5},
        "fillcolor": faded(GREY, 0.2),
        "hoverinfo": "skip",
    }


def _votes(ranks: np.ndarray) -> Spec:
    """Models × sentences as the number of models that give each sentence each rank."""
    places = range(1, min(ranks.max(), 2 * LEADERS) + 1)
    votes = np.array([(ranks == place).sum(axis=0) for place in places])
    hover = "Rank %{y} in %{z} models"
    return heatmap(votes, range(ranks.shape[1]), places, hover, showscale=False, xgap=8)


def combiner_working(analysis: Analysis, combiner: str = "average") -> go.Figure:
    """The leading sentences in consensus order: the base models' verdicts and the combiner's."""
    method, ranking = analysis.method(combiner), analysis.ranking(combiner)
    chosen = analysis.indices(combiner)
    shown = ranking.order[:LEADERS].tolist()
    places, tied = np.arange(len(shown)), ranking.tied_with[shown]
    ties = [f"<br>Tied with {count} more" if count else "" for count in tied]
    texts = [sentence_hover(analysis.document.sentences, index) for index in shown]
    verdicts = scatter(
        places,
        ranking.values[shown],
        "markers+text",
        name=f"{method.label}: {method.value}",
        marker={"color": method.colour, "size": 14, "symbol": "diamond", "line": OUTLINE},
        text=["tie" if count else "" for count in tied],
        textposition="bottom center",
        cliponaxis=False,
        customdata=[text + tie for text, tie in zip(texts, ties, strict=True)],
        hovertemplate=f"%{{customdata}}<br><b>{method.value}: %{{y:.4~g}}</b><extra></extra>",
    )
    if method.name == "ranking":
        stems = segments(places.tolist(), 0 * places, verdicts["y"], showlegend=False)
        base, values = stems | {"line": {"color": GREY}}, axis("Models with it in their top k")
    elif method.name == "voting":
        base = _votes(analysis.ranks[:, shown])
        values = rank_axis(max(len(base["y"]), verdicts["y"].max())) | {"showgrid": False}
        values["title"]["text"] = "Rank; deeper blue is more models"
    else:
        base, values = _score_boxes(analysis.scores[:, shown]), axis("NMF-TR score")
    last = int(ranking.ranks[list(chosen)].max())
    cut = [rule(last - 0.5, "The summary ends", ORANGE, vertical=True)] if last <= LEADERS else []
    ticks = {"tickvals": places, "ticktext": [str(index + 1) for index in shown], "zeroline": False}
    order = axis("Sentence, in consensus order", **ticks)
    layout = {"xaxis": order, "yaxis": values, "shapes": cut, "margin": fixed_margin(top=56)}
    return figure([base, verdicts], 360, showlegend=True, **layout)


def combiner_grid(analysis: Analysis) -> go.Figure:
    """Every combiner's rank for the sentences that any of them ranks highly."""
    ranks = np.array([analysis.ranking(name).ranks for name in COMBINERS])
    shown = np.lexsort((ranks.mean(axis=0), ranks.min(axis=0)))[:LEADERS].tolist()
    chosen = np.array([np.isin(shown, analysis.indices(name)) for name in COMBINERS])
    labels = [METHODS[name].label for name in COMBINERS]
    trace = heatmap(
        chosen,
        [sentence_hover(analysis.document.sentences, index) for index in shown],
        labels,
        "%{x}<br><b>Rank %{text} by %{y}</b>",
        text=ranks[:, shown].tolist(),
        texttemplate="%{text}",
        colorscale=[[0, "#E4EEF6"], [1, ORANGE]],
        zmin=0,
        zmax=1,
        showscale=False,
    )
    combiners = labelled_axis("Combiner", labels, autorange="reversed")
    margin = {"l": 10, "r": 10, "t": 10, "b": 10}
    return figure([trace], 250, xaxis=sentence_axis(shown), yaxis=combiners, margin=margin)


def growth_chart(analysis: Analysis, combiner: str = "average") -> go.Figure:
    """Agreement between reruns and, given references, their ROUGE, as the ensemble grows."""
    found, method = growth(analysis, combiner), analysis.method(combiner)
    sizes = [str(size) for size in found.sizes]
    style = {"line": {"color": method.colour, "width": 3}, "marker": {"size": 8}}
    traces = [scatter(sizes, 100 * found.agreement, "lines+markers", name=method.label, **style)]
    size_axis = axis("Ensemble size", type="category", tickangle=0)
    layout = {"xaxis": size_axis, "yaxis": axis("Overlap between reruns (%)", range=[0, 104])}
    if found.recalls is None:
        return figure(traces, 400, **layout)
    recalls, right = 100 * found.recalls, {"xaxis": "x2", "yaxis": "y2"}
    band = {"name": "Lowest to highest rerun", "line": {"color": faded(GREY, 0.5), "width": 8}}
    baseline = 100 * standing(analysis, "nmf-tr").recall
    traces += [
        segments(sizes, recalls.min(axis=1), recalls.max(axis=1), **band, **right),
        scatter(sizes, recalls.mean(axis=1), "lines+markers", **style, **right)
        | {"name": "Mean", "showlegend": False},
    ]
    layout["xaxis"] = size_axis | {"domain": [0, 0.45]}
    layout["xaxis2"] = size_axis | {"domain": [0.55, 1], "anchor": "y2"}
    layout["yaxis2"] = axis(_recall_title(analysis), anchor="x2")
    line = rule(baseline, "NMF-TR", colour_of("nmf-tr")) | {"xref": "x2 domain", "yref": "y2"}
    return figure(traces, 400, shapes=[line], **layout)


def standing_chart(analysis: Analysis, method: str = "average") -> go.Figure:
    """A method among all base summaries and as many random ones."""
    found = standing(analysis, method)
    traces = [
        {"type": "histogram", "x": 100 * recalls, "name": name, "marker": {"color": colour}}
        | {"bingroup": "recall", "nbinsx": 30}
        for name, recalls, colour in (
            ("Random summaries", found.random, faded(GREY, 0.45)),
            ("Base summaries", found.base, faded(BLUE, 0.45)),
        )
    ]
    marks = [
        rule(
            100 * standing(analysis, name).recall,
            METHODS[name].label,
            colour_of(name),
            vertical=True,
        )
        for name in dict.fromkeys([analysis.method(method).name, "nmf-tr", "best-base"])
    ]
    marks[0]["line"] |= {"dash": "solid", "width": 6}  # it often coincides with another
    axes = {"xaxis": axis(_recall_title(analysis)), "yaxis": axis("Summaries")}
    return figure(traces, 300, barmode="overlay", shapes=marks, **axes)
