"""The numbers that a figure draws, as a table."""

import html
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from nmfcore.figures.style import Spec


def _as_text(value: Any) -> Any:
    """A label as it reads on the chart."""
    if not isinstance(value, str):
        return value
    return html.unescape(re.sub("<[^>]*>", "", value.replace("<br>", " ")))


def _axis(layout: Spec, trace: Spec, letter: str) -> Spec:
    return layout.get(f"{letter}axis{trace.get(f'{letter}axis', letter)[1:]}", {})


def _along(layout: Spec, trace: Spec, letter: str, places: Any) -> Spec:
    """The column for one axis, named by its title, and one for its labels if it has its own."""
    axis = _axis(layout, trace, letter)
    title = _as_text(axis.get("title", {}).get("text"))
    columns = {f"{letter}: {title}" if title else letter: list(map(_as_text, places))}
    labels = dict(zip(axis.get("tickvals", ()), axis.get("ticktext", ()), strict=False))
    if any(place in labels for place in places):
        columns[f"{letter} label"] = [_as_text(labels.get(place)) for place in places]
    return columns


def _from_one(indices: Any) -> Any:
    if isinstance(indices, list | tuple):
        return pd.Series([_from_one(index) for index in indices], dtype=object)
    return indices + 1 if isinstance(indices, int) else indices


def _cells(layout: Spec, trace: Spec, selects: Spec) -> pd.DataFrame:
    values = np.asarray(trace["z"])
    sides = []
    for letter, side, count in zip("yx", ("rows", "columns"), values.shape, strict=True):
        columns = _along(layout, trace, letter, list(trace.get(letter, range(count)))[:count])
        if side in selects:
            kind, indices = selects[side]
            columns[kind] = _from_one(indices)
        sides.append(pd.DataFrame(columns))
    return sides[0].merge(sides[1], how="cross").assign(value=values.ravel())


def _points(layout: Spec, trace: Spec, selects: Spec) -> pd.DataFrame:
    columns: Spec = {}
    for letter in "xy":
        if trace.get(letter) is not None:
            columns |= _along(layout, trace, letter, list(trace[letter]))
        for key, name in (("array", "error"), ("arrayminus", "error below")):
            if key in trace.get(f"error_{letter}", {}):
                columns[f"{letter} {name}"] = list(trace[f"error_{letter}"][key])
    if np.ndim(trace.get("base", 0)) == 1:
        columns["base"] = list(trace["base"])
    # Without the gaps that part one trace into many lines.
    table = pd.DataFrame({name: pd.Series(values) for name, values in columns.items()})
    table = table.dropna(how="all")
    return table.assign(**{kind: _from_one(at) for kind, at in selects.get("points", {}).items()})


def _traces(figure: go.Figure) -> Iterator[tuple[Spec, Spec]]:
    """Each trace with the columns that name it, once for each frame that changes it."""
    traces = [trace.to_plotly_json() for trace in figure.data]
    names = [_as_text(each.get("name")) or f"{at + 1}" for at, each in enumerate(traces)]
    played = set()
    for frame in figure.frames:
        for at, change in zip(frame.traces or range(len(traces)), frame.data, strict=False):
            played.add(at)
            yield {"frame": frame.name, "series": names[at]}, traces[at] | change.to_plotly_json()
    for at, trace in enumerate(traces):
        if at not in played:
            yield {"series": names[at]}, trace


def chart_table(figure: go.Figure) -> pd.DataFrame:
    """A row for each point, bar or cell. Sentences, models and topics are numbered from 1."""
    layout = figure.layout.to_plotly_json()
    tables = []
    for names, trace in _traces(figure):
        read = _cells if trace["type"] == "heatmap" else _points
        table = read(layout, trace, trace.get("meta", {}).get("selects", {}))
        if not table.empty:
            tables.append(table.assign(**names)[[*names, *table.columns]])
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
