"""One method against another over a corpus: slices, causes and single documents."""

from collections.abc import Mapping, Sequence
from math import ceil

import plotly.graph_objects as go

from nmfcore.figures import style
from nmfcore.figures.style import BLUE, GREY, RED, Spec, axis, figure, plain, scatter
from nmfcore.studies.causes import CAUSE_OF
from nmfcore.studies.pair import Pair
from nmfcore.studies.significance import BETTER, WORSE
from nmfcore.support.validation import InputError

MOST_POINTS = 2_000
LABEL_LENGTH = 40

Address = Mapping[str, str] | None


def _checked(pair: Pair) -> Pair:
    if not isinstance(pair, Pair):
        raise InputError("this figure takes a pair: use study.pair(method, against)")
    return pair


def _short(text: str) -> str:
    return style.clipped(text, LABEL_LENGTH)


def _opens(key: str, values: Sequence[str], also: Address) -> Spec:
    """What a click on each mark writes to the app's address."""
    constant = {name: [value] * len(values) for name, value in (also or {}).items()}
    return style.selects(address={key: list(values), **constant})


def _grouped_rows(groups: Sequence[str], labels: Sequence[str]) -> tuple[list[int], list[str]]:
    """Each label's row, and the text of every row: each group has a heading above it."""
    places = []
    rows: list[str] = []
    for number, (group, label) in enumerate(zip(groups, labels, strict=True)):
        if number == 0 or group != groups[number - 1]:
            rows.append(f"<b>{_short(group)}</b>")
        places.append(len(rows))
        rows.append(label)
    return places, rows


def gain_by_slice(pair: Pair, key: str = "study_list", also: Address = None) -> go.Figure:
    """Draw the gain on each slice, with its count and its corrected interval.

    Parameters
    ----------
    pair : Pair
        From `study.pair` or `study.compare`.
    key, also : optional
        For the app: the address key that a click gives the slice, and more values to set.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    table = _checked(pair).slices()
    counts = zip(table["Slice"], table["Documents"], strict=True)
    labels = [f"{_short(name)} ({count:,})" for name, count in counts]
    places, rows = _grouped_rows(table["Slice by"].tolist(), labels)
    table = table.assign(row=places, label=labels)
    verdicts = table["Verdict"]
    kinds = [
        ("Worse", RED, verdicts == WORSE),
        ("Better", BLUE, verdicts == BETTER),
        ("Not clear", GREY, ~verdicts.isin([BETTER, WORSE])),
    ]
    traces = []
    for name, colour, chosen in kinds:
        if len(part := table[chosen]):
            margins = (part["To"] - part["Gain"]).tolist()
            traces.append(
                scatter(
                    part["Gain"].tolist(),
                    part["row"].tolist(),
                    name=name,
                    marker={"color": colour, "size": 11},
                    error_x={"type": "data", "array": margins, "width": 0, "color": colour},
                    text=part["label"].tolist(),
                    hovertemplate="%{text}: %{x:+.3~f}<extra></extra>",
                    **_opens(key, part.index.tolist(), also),
                )
            )
    title = f"{_short(pair.first.label)} minus {_short(pair.second.label)}"
    overall = [style.rule(pair.gain, "All documents", vertical=True)] if pair.count else []
    return figure(
        traces,
        style.rows_height(len(rows)) + 20,
        xaxis=axis(
            f"{title}<br>{plain(pair.metric_title)}", zerolinecolor=GREY, rangemode="tozero"
        ),
        yaxis=style.rows_axis(rows),
        shapes=overall,
        showlegend=True,
    )


def cause_counts(pair: Pair, key: str = "study_list", also: Address = None) -> go.Figure:
    """Draw how many documents have each verdict and cause, after `pair.diagnose`.

    Parameters
    ----------
    pair : Pair
    key, also : optional
        For the app: the address key that a click gives the cause, and more values to set.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    table = _checked(pair).causes()
    if table.empty:
        raise InputError("no causes are counted yet: call pair.diagnose(corpus) first")
    counts = zip(table["Name"], table["Documents"], strict=True)
    labels = [f"{_short(name)} ({count:,})" for name, count in counts]
    places, rows = _grouped_rows(table["Kind"].tolist(), labels)
    colours = {CAUSE_OF["lost"]: RED, CAUSE_OF["won"]: BLUE}
    bars = style.bars(
        table["Documents"].tolist(),
        places,
        marker={"color": [colours.get(kind, GREY) for kind in table["Kind"]]},
        hovertemplate="%{y}<extra></extra>",
        **_opens(key, table.index.tolist(), also),
    )
    layout: Spec = {"xaxis": axis("Documents"), "yaxis": style.rows_axis(rows)}
    return figure([bars], style.rows_height(len(rows)), showlegend=False, **layout)


def document_scatter(pair: Pair, key: str = "study_doc", also: Address = None) -> go.Figure:
    """Draw each document's two scores. Of a huge corpus, an evenly spaced sample is drawn.

    Parameters
    ----------
    pair : Pair
    key, also : optional
        For the app: the address key that a click gives the document's id, and more values to set.

    Returns
    -------
    plotly.graph_objects.Figure
    """
    shown = _checked(pair).scores.iloc[:: ceil(pair.count / MOST_POINTS) or 1]
    entries = pair.first.study.documents
    ids = shown.index.tolist()
    sample = f"{len(shown):,} of {pair.count:,} documents"
    points = scatter(
        shown["second"].tolist(),
        shown["first"].tolist(),
        name=sample if len(shown) < pair.count else "A document",
        text=[f"<b>{_short(id)}</b><br>{style.clipped(entries[id].title, 60)}" for id in ids],
        hovertemplate="%{text}<br>%{y:.4~g} against %{x:.4~g}<extra></extra>",
        marker={"color": BLUE, "size": 9 if len(shown) < 200 else 6, "opacity": 0.6},
        **_opens(key, ids, also),
    )
    ends = [shown.min().min(), shown.max().max()]
    line = {"color": GREY, "dash": "dash"}
    equal = scatter(ends, ends, "lines", line=line, name="Equal", hoverinfo="skip")
    metric = plain(pair.metric_title)
    return figure(
        [points, equal],
        380,
        xaxis=axis(f"{_short(pair.second.label)}<br>{metric}"),
        yaxis=axis(f"{_short(pair.first.label)}<br>{metric}"),
        showlegend=True,
    )
