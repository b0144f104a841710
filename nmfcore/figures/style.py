"""What every figure shares: colours that work on light and dark, large type, safe labels.

Traces and layouts are plain nested dicts, for Plotly's validation costs more than the rest of a
click. The tests validate every figure instead.
"""

import html
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nmfcore.methods import METHODS

Spec = dict[str, Any]

BLUE, ORANGE, GREY = "#2B83C6", "#E69F00", "#8A939B"
OUTLINE = {"color": "white", "width": 1}  # for a marker that stands on its own colour
FONT_SIZE = 14
# The most that a chart draws along one axis; longer documents show a window.
WINDOW = 60


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


# Zero is nearly transparent, so the page's own background shows through in either theme.
# The scale rises steeply at first, for one heavy topic would otherwise wash out the rest.
SEQUENTIAL = [[0, faded(BLUE, 0.06)], [0.15, faded(BLUE, 0.45)], [1, faded(BLUE, 1)]]
DIVERGING = [[0, "#D55E00"], [0.5, faded(GREY, 0.08)], [1, BLUE]]


def colour_of(method: str) -> str:
    return METHODS[method].colour if method in METHODS else GREY


def plain(text: str) -> str:
    """A user's text, safe in a label: Plotly would read tags, entities, `%{…}` and `$…$`."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def wrapped(text: str, width: int = 60, lines: int = 8) -> str:
    """A user's text as a hover label."""
    head = text[: width * (lines + 1)]
    return "<br>".join(map(plain, textwrap.wrap(head, width, max_lines=lines, placeholder=" …")))


def clipped(text: str, width: int) -> str:
    return plain(text if len(text) <= width else text[: width - 1].rstrip() + "…")


def sentence_hover(sentences: Sequence[str], index: int) -> str:
    return f"<b>Sentence {index + 1}</b><br>{wrapped(sentences[index])}"


def axis(title: str = "", **options: Any) -> Spec:
    font = {"size": FONT_SIZE}
    return {"title": {"text": title, "font": font}, "tickfont": font, "automargin": True, **options}


def labelled_axis(title: str, labels: Sequence[str], most: int = 40, **options: Any) -> Spec:
    """A category axis that shows short `labels`, at most `most`, but hovers its full values."""
    shown = range(0, len(labels), -(-len(labels) // most))
    # Plotly hovers a tick's text where the tick is exactly on the category, so sit just off it.
    ticks = {"tickvals": [at + 0.04 for at in shown], "ticktext": [labels[at] for at in shown]}
    return axis(title, type="category", showgrid=False, **ticks, **options)


def sentence_axis(indices: Sequence[int], most: int = 30, **options: Any) -> Spec:
    """The axis for values made by `sentence_hover`, showing only the numbers."""
    return labelled_axis("Sentence", [str(index + 1) for index in indices], most, **options)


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


BELOW: Spec = {"y": 0, "yanchor": "top"}


def colour_bar(title: str, domain: Sequence[float] = (0, 1), **options: Any) -> Spec:
    """A thin horizontal bar above the panel that spans `domain`; `**BELOW` moves it."""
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


def figure(traces: Sequence[Spec], height: int = 400, **layout: Any) -> go.Figure:
    usual = {
        "height": height,
        "font": {"size": FONT_SIZE},
        "margin": {"l": 10, "r": 10, "t": 36, "b": 10},
        "hoverlabel": {"align": "left", "font": {"size": FONT_SIZE}},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "font": {"size": FONT_SIZE},
        },
    }
    if layout.get("margin", {}).get("autoexpand") is False:  # or the axes would keep asking
        layout |= {k: v | {"automargin": False} for k, v in layout.items() if k[1:5] == "axis"}
    return go.Figure({"data": list(traces), "layout": usual | layout}, _validate=False)
