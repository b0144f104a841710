"""What every figure shares: colours that work on light and dark, large type, safe labels.

Traces and layouts are plain nested dicts, for Plotly's validation costs more than the rest of a
click. The tests validate every figure instead.
"""

import html
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nmfcore.methods import METHODS, Method
from nmfcore.support.wording import shortened

Spec = dict[str, Any]

# After Okabe and Ito's colour-blind-safe palette, with a blue that also shows on a dark page.
BLUE = "#2B83C6"
ORANGE = "#E69F00"
GREEN = "#009E73"
RED = "#D55E00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
GREY = "#8A939B"
# The app replaces these two with its theme's text and background colours.
INK = "#30343B"
PAPER = "#FFFFFE"

OUTLINE = {"color": PAPER, "width": 1}  # for a marker that stands on its own colour
FONT_SIZE = 14
FITTING_TEXT = {"mode": "hide", "minsize": 11}  # a bar too short for its number shows none
ROW_HEIGHT = 24
ROW_LABEL_LENGTH = 64
# The most that a chart draws along one axis; longer documents show a window.
WINDOW = 60


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


# Zero is nearly transparent, so the page's own background shows through in either theme.
# The scale rises steeply at first, for one heavy topic would otherwise wash out the rest.
SEQUENTIAL = [[0, faded(BLUE, 0.06)], [0.15, faded(BLUE, 0.45)], [1, faded(BLUE, 1)]]
DIVERGING = [[0, RED], [0.5, faded(GREY, 0.08)], [1, BLUE]]


def colour_of(method: Method | str) -> str:
    """A method's one colour. A name that is not a built-in method's gets grey."""
    if isinstance(method, Method):
        return method.colour
    return METHODS[method].colour if method in METHODS else GREY


def plain(text: str) -> str:
    """A user's text, safe in a label: Plotly would read tags, entities, `%{…}` and `$…$`."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def wrapped(text: str, width: int = 60, lines: int = 8) -> str:
    """A user's text as a hover label."""
    head = text[: width * (lines + 1)]
    return "<br>".join(map(plain, textwrap.wrap(head, width, max_lines=lines, placeholder=" …")))


def clipped(text: str, width: int) -> str:
    return plain(shortened(text, width))


def sentence_hover(sentences: Sequence[str], index: int) -> str:
    return f"<b>Sentence {index + 1}</b><br>{wrapped(sentences[index])}"


def axis(title: str = "", **options: Any) -> Spec:
    font = {"size": FONT_SIZE}
    return {"title": {"text": title, "font": font}, "tickfont": font, "automargin": True, **options}


def _indices(values: Any) -> Any:
    if isinstance(values, Integral):
        return int(values)
    if values is None or isinstance(values, str):
        return values
    return [_indices(value) for value in values]


def selects(
    *,
    rows: tuple[str, Iterable[Any]] | None = None,
    columns: tuple[str, Iterable[Any]] | None = None,
    address: Mapping[str, Any] | None = None,
    **points: Any,
) -> Spec:
    """What a click on a trace's marks selects in the app, as options for that trace.

    `sentence=`, `model=` and `topic=` take an index for each point, or one for all of them. A
    heatmap takes `rows` and `columns`, such as `("sentence", indices)`. `address` holds other
    values for the page's address, in the same way as the points.
    """
    declared: Spec = {"points": {kind: _indices(values) for kind, values in points.items()}}
    if rows:
        declared["rows"] = [rows[0], _indices(rows[1])]
    if columns:
        declared["columns"] = [columns[0], _indices(columns[1])]
    if address:
        declared["address"] = {key: _indices(values) for key, values in address.items()}
    return {"meta": {"selects": declared}}


def rows_axis(labels: Sequence[str], **options: Any) -> Spec:
    """A y axis for y = 0, 1, 2 …, the first on top, with every row labelled."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": list(labels)}
    lines = {"showgrid": False, "zeroline": False}
    return axis(**{"range": [len(labels) - 0.5, -0.5], **ticks, **lines, **options})


def sentence_label(sentences: Sequence[str], index: int, width: int = ROW_LABEL_LENGTH) -> str:
    return clipped(f"{index + 1} {sentences[index]}", width)


def sentence_rows(sentences: Sequence[str], indices: Iterable[int], **options: Any) -> Spec:
    """A `rows_axis` labelled by these sentences' words. A click on a row selects its sentence."""
    shown = _indices(indices)
    labels = [sentence_label(sentences, index) for index in shown]
    return rows_axis(labels, selects=["sentence", shown], **options)


def rows_height(count: int) -> int:
    """The height of a figure with so many labelled rows."""
    return 110 + ROW_HEIGHT * count


def heatmap(z: np.ndarray, x: Sequence[Any], y: Sequence[Any], hover: str, **options: Any) -> Spec:
    return {
        "type": "heatmap",
        "z": np.asarray(z, np.float32),
        "x": list(x),
        "y": list(y),
        "colorscale": SEQUENTIAL,
        "hovertemplate": hover + "<extra></extra>",
        **({"xgap": 1, "ygap": 1} if max(z.shape) <= WINDOW else {}),
        **options,
    }


def colour_bar(title: str, domain: Sequence[float] = (0, 1), **options: Any) -> Spec:
    """A thin horizontal bar above the panel that spans `domain`."""
    return {
        "title": {"text": title, "side": "top", "font": {"size": FONT_SIZE}},
        "orientation": "h",
        "thickness": 8,
        "len": min(domain[1] - domain[0], 0.5),
        "x": sum(domain) / 2,
        "y": 1,
        "yanchor": "bottom",
        "ypad": 4,
        **options,
    }


def scatter(x: Any, y: Any, mode: str = "markers", **options: Any) -> Spec:
    return {"type": "scatter", "x": x, "y": y, "mode": mode, **options}


def bars(values: Iterable[Any], rows: Iterable[Any] | None = None, **options: Any) -> Spec:
    """Horizontal bars, by default in the rows of a `rows_axis` from the top."""
    x = list(values)
    y = list(range(len(x)) if rows is None else rows)
    return {"type": "bar", "orientation": "h", "x": x, "y": y, **options}


def segments(at: Sequence[Any], start: Any, end: Any, **options: Any) -> Spec:
    """Many vertical lines as one trace, which draws far faster than a trace for each."""
    x = [value for position in at for value in (position, position, None)]
    y = [value for pair in zip(start, end, strict=True) for value in (*map(float, pair), None)]
    return scatter(x, y, "lines", hoverinfo="skip", **options)


def rule(value: float, label: str, colour: str = GREY, *, vertical: bool = False) -> Spec:
    """A dashed line across the plot, for the layout's `shapes`; the legend names it."""
    along, across = ("y", "x") if vertical else ("x", "y")
    return {
        "type": "line",
        f"{along}ref": f"{along} domain",
        f"{along}0": 0,
        f"{along}1": 1,
        f"{across}0": value,
        f"{across}1": value,
        "line": {"color": colour, "dash": "dash", "width": 2},
        "name": label,
        "showlegend": bool(label),
    }


def fixed_margin(left: int = 70, right: int = 10, top: int = 36, bottom: int = 70) -> Spec:
    """For figures whose labels are of known size. To fit margins, Plotly draws several times."""
    return {"l": left, "r": right, "t": top, "b": bottom, "autoexpand": False}


def _typed(frame: Spec, traces: Sequence[Spec]) -> Spec:
    """Plotly takes a frame's trace for a scatter unless it says otherwise."""
    places = frame.get("traces", range(len(traces)))
    changes = zip(places, frame.get("data", ()), strict=False)
    return frame | {"data": [{"type": traces[at]["type"], **change} for at, change in changes]}


def figure(
    traces: Sequence[Spec],
    height: int = 400,
    *,
    frames: Sequence[Spec] = (),
    narrow: Spec | None = None,
    **layout: Any,
) -> go.Figure:
    """A figure in the project's style.

    The app draws a player for `frames`. `narrow` holds the changes to the layout that suit a
    phone, such as `{"xaxis.domain": [0, 1]}`.
    """
    font = {"size": FONT_SIZE}
    usual = {
        "height": height,
        "font": font,
        "margin": {"l": 10, "r": 10, "t": 36, "b": 10},
        "hoverlabel": {"align": "left", "font": font},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": font},
    }
    axes = {name: dict(spec) for name, spec in layout.items() if name[1:5] == "axis"}
    rows = {name: spec.pop("selects") for name, spec in axes.items() if "selects" in spec}
    if layout.get("margin", {}).get("autoexpand") is False:  # or the axes would keep asking
        axes = {name: spec | {"automargin": False} for name, spec in axes.items()}
    meta = {"rows": rows, "narrow": narrow or {}}
    spec = {
        "data": list(traces),
        "layout": usual | layout | axes | {"meta": meta},
        "frames": [_typed(frame, traces) for frame in frames],
    }
    return go.Figure(spec, _validate=False)
