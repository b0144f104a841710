"""Charts, drawn by browser/chart.js: Streamlit's own can neither select a cell nor play."""

import re
from collections.abc import Callable
from secrets import token_hex
from typing import TYPE_CHECKING, Any

import streamlit as st

from pages.kit import assets, current

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

BuildFigure = Callable[[], "go.Figure"]
BuildTable = Callable[[], "pd.DataFrame"]


def _as_json(figure: "go.Figure") -> str:
    """The figure without its template, since the browser follows the page's theme."""
    from plotly.io.json import to_json_plotly

    # A figure that is kept between runs is not changed, so its JSON is kept with it.
    if not hasattr(figure, "_as_drawn"):
        spec = figure.to_dict()
        spec["layout"].pop("template", None)
        figure._as_drawn = to_json_plotly(spec)
    return figure._as_drawn


def _as_csv(build: BuildFigure, data: BuildTable | None, signature: str) -> str:
    from nmfcore.export.chart import chart_table
    from nmfcore.export.spreadsheet import csv_file

    return csv_file(data() if data else chart_table(build()), signature).decode()


def _mount(
    build: BuildFigure, name: str, data: BuildTable | None, signature: str | None, is_drawn: bool
) -> None:
    slug = re.sub(r"[\W_]+", "-", name).strip("-").lower()
    key = f"chart_{slug}"
    is_unfinished = signature is None and current.unfinished()
    content: dict[str, Any] = {"name": name, "file": slug, "unfinished": is_unfinished}
    if signature is None:
        chosen = current.choice()
        signature = f"document:{chosen.document.id}|{chosen.settings.signature}"
    if is_drawn:
        content["figure"] = _as_json(build())
    if (format := st.session_state.pop(f"wanted_{key}", None)) and not is_unfinished:
        file = _as_csv(build, data, signature) if format == "csv" else _as_json(build())
        content["answer"] = {"id": token_hex(4), "format": format, "content": file}

    def note_request() -> None:
        st.session_state[f"wanted_{key}"] = st.session_state[key].get("wanted")

    assets.mount("chart", key, content, on_wanted_change=note_request)


def chart(
    figure: "go.Figure",
    name: str,
    data: BuildTable | None = None,
    signature: str | None = None,
) -> None:
    """Draw a figure, with downloads of it and of its data.

    `name` is a few words that are unique on the page. `data` replaces the table that is read
    from the traces. The table records `signature`: by default, the open document and settings.
    """
    _mount(lambda: figure, name, data, signature, is_drawn=True)


def chart_downloads(
    build: BuildFigure, name: str, data: BuildTable | None = None, signature: str | None = None
) -> None:
    """Only the downloads of `chart`, for a picture that the page draws in another way."""
    _mount(build, name, data, signature, is_drawn=False)
