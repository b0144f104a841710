"""A study's results over a corpus, for every method at once."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from nmfcore.figures import style
from nmfcore.figures.style import BLUE, GREY, ORANGE, RED, Spec, axis, faded, figure, plain, scatter
from nmfcore.studies import Study
from nmfcore.studies.results import Results, metric_in
from nmfcore.studies.roster import PUBLISHED_RANKING, variant
from nmfcore.support.validation import InputError

LABEL_LENGTH = 32
MOST_SIZES_ACROSS = 6  # in a heatmap; the numbers of more would not fit a column of a paper
# Its ends are translucent, so that the text of either theme can be read on them.
BEHIND_NUMBERS = [[0, faded(RED, 0.6)], [0.5, faded(GREY, 0.08)], [1, faded(BLUE, 0.6)]]


def _chosen(given: Study | Results, metric: str | None) -> tuple[Results, str]:
    if not isinstance(given, Study | Results):
        raise InputError("this figure takes a study, or its results()")
    results = given.results() if isinstance(given, Study) else given
    return results, metric_in(results.design, metric).name


def _of_combiners(given: Study | Results, metric: str | None) -> tuple[Results, str]:
    results, name = _chosen(given, metric)
    if not results.design.combiners:
        raise InputError("this figure shows combiners, and the study ran none")
    return results, name


def _label(results: Results, method: str) -> str:
    return style.clipped(results.design.label(method), LABEL_LENGTH)


def _gain_title(results: Results, metric: str) -> str:
    return f"Gain over {_label(results, results.against)}<br>in {plain(results.title(metric))}"


def _by_size(results: Results, metric: str, values: str) -> pd.DataFrame:
    found = results.systems("fixed")
    grid = found[found["metric"] == metric].pivot(index="method", columns="size", values=values)
    return grid.loc[list(results.design.combiners)]


def _size_axis(sizes: Sequence[int]) -> Spec:
    ticks = {"tickvals": list(range(len(sizes))), "ticktext": [str(size) for size in sizes]}
    return axis("Models in the ensemble", showgrid=False, zeroline=False, **ticks)


def gain_by_method(study: Study | Results, metric: str | None = None) -> go.Figure:
    """Draw each method's gain, with its 95% interval. Combiners have the largest size.

    Parameters
    ----------
    study : Study or Results
        `study.results(...)` chooses another rival, measure or truncation.
    metric : str, optional
        By default, the study's leading metric.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    results, metric = _chosen(study, metric)
    design = results.design
    names = [name for name in (*design.combiners, *design.baselines) if name != results.against]
    found = results.systems()
    rows = found[found["metric"] == metric].set_index("method").loc[names]
    rows = rows.sort_values("gain", ascending=False, kind="stable")
    labels = [_label(results, name) for name in rows.index]
    points = scatter(
        rows["gain"].tolist(),
        list(range(len(rows))),
        error_x={"type": "data", "array": rows["margin"].tolist(), "width": 0, "color": GREY},
        marker={"color": [design.methods[name].colour for name in rows.index], "size": 10},
        text=[f"{label}, {n:,} documents" for label, n in zip(labels, rows["shared"], strict=True)],
        hovertemplate="%{text}: %{x:+.3~f}<extra></extra>",
        showlegend=False,
    )
    return figure(
        [points],
        style.rows_height(len(rows)) + 20,
        xaxis=axis(f"{_gain_title(results, metric)}, with 95% interval"),
        yaxis=style.rows_axis(labels),
        shapes=[style.rule(0, "", vertical=True)],
    )


def gain_heatmap(study: Study | Results, metric: str | None = None) -> go.Figure:
    """Draw each combiner's gain at each size, as in the paper's Tables 2 and 3.

    Parameters
    ----------
    study : Study or Results
    metric : str, optional
        By default, the study's leading metric.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    results, metric = _of_combiners(study, metric)
    gains = _by_size(results, metric, "gain")
    # The published Ranking loses so much that on its scale every other cell would be blank.
    usual = gains.drop(PUBLISHED_RANKING, errors="ignore").abs().fillna(0).to_numpy()
    reach = float(usual.max(initial=results.design.metrics[metric].scale / 100))
    margins = _by_size(results, metric, "margin")
    methods = [_label(results, method) for method in gains.index]
    sizes = [str(size) for size in gains.columns]
    across = _size_axis(gains.columns)
    down = style.rows_axis(methods)
    if len(sizes) > MOST_SIZES_ACROSS:
        gains = gains.T
        margins = margins.T
        across = axis(tickvals=list(range(len(methods))), ticktext=methods, tickangle=-40)
        down = style.rows_axis(sizes, title="Models in the ensemble")
    rows = list(range(gains.shape[0]))
    places = list(range(gains.shape[1]))
    cells = style.heatmap(
        gains.to_numpy(),
        places,
        rows,
        "%{y}, %{x}: %{z:+.2f} ± %{customdata:.2f}",
        customdata=margins.to_numpy().tolist(),
        colorscale=BEHIND_NUMBERS,
        zmin=-reach,
        zmax=reach,
        colorbar=style.colour_bar(_gain_title(results, metric)),
    )
    # A heatmap picks its own text colour, and picks black on a dark theme's translucent cells.
    numbers = scatter(
        places * len(rows),
        [row for row in rows for _ in places],
        "text",
        text=["" if np.isnan(gain) else f"{gain:+z.2f}" for gain in gains.to_numpy().ravel()],
        hoverinfo="skip",
        showlegend=False,
    )
    across |= {"range": [-0.5, len(places) - 0.5], "showgrid": False, "zeroline": False}
    return figure([cells, numbers], 190 + 30 * len(rows), xaxis=across, yaxis=down)


def gain_by_size(
    study: Study | Results, metric: str | None = None, methods: Sequence[str] | None = None
) -> go.Figure:
    """Draw the combiners' gain against the ensemble's size, with 95% intervals.

    Parameters
    ----------
    study : Study or Results
    metric : str, optional
        By default, the study's leading metric.
    methods : list of str, optional
        By default, every combiner.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    results, metric = _of_combiners(study, metric)
    design = results.design
    gains = _by_size(results, metric, "gain")
    margins = _by_size(results, metric, "margin")
    shown = list(design.combiners if methods is None else map(design.name_of, methods))
    if others := [name for name in shown if name not in design.combiners]:
        raise InputError(f"{others[0]} is not a combiner, so it has no size")
    traces = [
        scatter(
            (np.arange(gains.shape[1]) + 0.07 * (place - (len(shown) - 1) / 2)).tolist(),
            gains.loc[method].tolist(),
            "lines+markers",
            name=_label(results, method),
            line={
                "color": design.methods[method].colour,
                "dash": "dot" if variant(method)[1] else "solid",
            },
            error_y={"type": "data", "array": margins.loc[method].tolist(), "width": 0},
            text=[str(size) for size in gains.columns],
            hovertemplate="%{text} models: %{y:+.2f}",
        )
        for place, method in enumerate(shown)
    ]
    rival = design.methods[results.against]
    return figure(
        traces,
        xaxis=_size_axis(gains.columns),
        yaxis=axis(_gain_title(results, metric)),
        shapes=[style.rule(0, _label(results, rival.name), rival.colour)],
    )


def _stacked(counts: pd.DataFrame, kinds: dict[str, tuple[str, str]], title: str) -> go.Figure:
    """A bar for each row, under its index. `kinds` gives each column's name and colour."""
    look: Spec = {"texttemplate": "%{x}", "textposition": "inside", "textangle": 0}
    bars = [
        style.bars(counts[kind].tolist(), name=name, marker={"color": colour}, **look)
        for kind, (name, colour) in kinds.items()
    ]
    layout: Spec = {"xaxis": axis(title), "yaxis": style.rows_axis(list(counts.index))}
    layout["uniformtext"] = style.FITTING_TEXT
    chart = figure(bars, style.rows_height(len(counts)) + 40, barmode="stack", **layout)
    chart.layout.legend.traceorder = "normal"
    return chart


def wins_and_losses(
    study: Study | Results, metric: str | None = None, size: int | None = None
) -> go.Figure:
    """Draw how often each combiner beats the best base summary, as in the paper's Table 6.

    Parameters
    ----------
    study : Study or Results
    metric : str, optional
        By default, the study's leading metric.
    size : int, optional
        By default, the largest.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    results, metric = _of_combiners(study, metric)
    design = results.design
    if size is not None and size not in design.sizes:
        raise InputError(f"the study's sizes are {', '.join(map(str, design.sizes))}, not {size!r}")
    found = results.outcomes()
    found = found[(found["metric"] == metric) & (found["size"] == (size or design.largest))]
    kinds = {"wins": ("Wins", BLUE), "ties": ("Ties", GREY), "losses": ("Losses", ORANGE)}
    counts = found.groupby("method")[list(kinds)].mean().loc[list(design.combiners)].round(1)
    title = f"Documents, against the best base<br>summary by {plain(results.title(metric))}"
    return _stacked(counts.rename(index=lambda name: _label(results, name)), kinds, title)


def winning_starts(study: Study | Results) -> go.Figure:
    """Draw how often each constant start is best, as in the paper's Figure 1, beside random ones.

    Parameters
    ----------
    study : Study or Results
        One of the paper's design, which has the constant starts.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    results, _ = _chosen(study, None)
    if not results.design.constants:
        raise InputError("this figure shows constant starts, and the study ran none")
    found = results.starts()
    names = [
        f"Constant {start:g}" if experiment == "constant" else f"Random, repeat {start:g}"
        for experiment, start in zip(found["experiment"], found["start"], strict=True)
    ]
    kinds = {"alone": ("Best alone", BLUE), "tied": ("Tied", GREY), "failed": ("Failed", ORANGE)}
    return _stacked(found.set_axis(names), kinds, f"Documents, by {results.title('rougeL')}")
