"""Several small plots in one figure: side by side, or one above the other on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from nmfcore.figures.style import FONT_SIZE, Spec, figure, fixed_margin

STACKED_GAP = 100  # pixels, for one panel's x axis and the next one's title
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"}


@dataclass(frozen=True)
class Panel:
    traces: Sequence[Spec]
    x: Spec
    y: Spec
    title: str = ""
    rules: Sequence[Spec] = ()  # made by `style.rule`


def _suffix(at: int) -> str:
    return str(at + 1) if at else ""


def side_by_side(panels: Sequence[Panel], height: int, gap: float = 0.1) -> go.Figure:
    """Panels of equal width. The legend names only what the first one draws."""
    width = (1 - gap * (len(panels) - 1)) / len(panels)
    traces: list[Spec] = []
    layout: Spec = {"shapes": [], "annotations": []}
    for at, panel in enumerate(panels):
        x = f"x{_suffix(at)}"
        y = f"y{_suffix(at)}"
        left = at * (width + gap)
        later = {"showlegend": False} if at else {}
        traces += [trace | {"xaxis": x, "yaxis": y} | later for trace in panel.traces]
        layout["shapes"] += [_moved(rule, x, y) | later for rule in panel.rules]
        domain = [left, min(left + width, 1)]
        layout[f"xaxis{_suffix(at)}"] = panel.x | {"domain": domain, "anchor": y}
        layout[f"yaxis{_suffix(at)}"] = panel.y | {"anchor": x}
        if panel.title:
            layout["annotations"].append(_title(panel.title, x, y))
    if layout["annotations"]:
        layout["legend"] = LEGEND | {"font": {"size": FONT_SIZE}}
        layout["margin"] = fixed_margin(top=58)
        if any("ticktext" in panel.y for panel in panels):  # labels of unknown width
            layout["margin"]["autoexpand"] = True
    return figure(traces, height, narrow=_stacked(len(panels), height), **layout)


def _stacked(count: int, height: int) -> Spec:
    each = max(height - 130, 120)
    total = count * each + (count - 1) * STACKED_GAP
    changes: Spec = {"height": total + 160, "margin.t": 90}
    for at in range(count):
        top = 1 - at * (each + STACKED_GAP) / total
        changes[f"xaxis{_suffix(at)}.domain"] = [0, 1]
        changes[f"yaxis{_suffix(at)}.domain"] = [max(top - each / total, 0), top]
        changes[f"yaxis{_suffix(at)}.showticklabels"] = True
    return changes


def _moved(rule: Spec, x: str, y: str) -> Spec:
    if "xref" in rule:
        return rule | {"xref": f"{x} domain", "yref": y}
    return rule | {"xref": x, "yref": f"{y} domain"}


def _title(text: str, x: str, y: str) -> Spec:
    place = {"xref": f"{x} domain", "yref": f"{y} domain", "x": 0, "y": 1}
    anchors = {"xanchor": "left", "yanchor": "bottom", "showarrow": False}
    return {"text": f"<b>{text}</b>", "font": {"size": FONT_SIZE + 1}, **place, **anchors}
