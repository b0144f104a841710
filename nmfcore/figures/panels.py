"""Several small plots in one figure, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from nmfcore.figures.style import FONT_SIZE, Spec, figure, fixed_margin


@dataclass(frozen=True)
class Panel:
    traces: Sequence[Spec]
    x: Spec
    y: Spec
    title: str = ""
    rules: Sequence[Spec] = ()  # made by `style.rule`


def side_by_side(panels: Sequence[Panel], height: int, gap: float = 0.1) -> go.Figure:
    """Panels of equal width. The legend names only what the first one draws."""
    width = (1 - gap * (len(panels) - 1)) / len(panels)
    traces, shapes, titles = [], [], []
    layout: Spec = {}
    for at, panel in enumerate(panels):
        suffix, left = str(at + 1) if at else "", at * (width + gap)
        x, y, later = f"x{suffix}", f"y{suffix}", {"showlegend": False} if at else {}
        traces += [trace | {"xaxis": x, "yaxis": y} | later for trace in panel.traces]
        shapes += [_moved(rule, x, y) | later for rule in panel.rules]
        layout[f"xaxis{suffix}"] = panel.x | {"domain": [left, min(left + width, 1)], "anchor": y}
        layout[f"yaxis{suffix}"] = panel.y | {"anchor": x}
        titles += [_title(panel.title, left)] * bool(panel.title)
    if titles:
        legend = {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"}
        margin = fixed_margin(top=58)
        layout |= {"legend": legend | {"font": {"size": FONT_SIZE}}, "margin": margin}
    return figure(traces, height, shapes=shapes, annotations=titles, **layout)


def _moved(rule: Spec, x: str, y: str) -> Spec:
    if "xref" in rule:
        return rule | {"xref": f"{x} domain", "yref": y}
    return rule | {"xref": x, "yref": f"{y} domain"}


def _title(text: str, left: float) -> Spec:
    place = {"xref": "paper", "yref": "paper", "x": left, "y": 1}
    anchors = {"xanchor": "left", "yanchor": "bottom", "showarrow": False}
    return {"text": f"<b>{text}</b>", "font": {"size": FONT_SIZE + 1}, **place, **anchors}
