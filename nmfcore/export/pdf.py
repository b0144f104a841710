"""Any figure as a vector PDF whose text is readable at the width of a paper's column."""

import re
from numbers import Real
from os import PathLike
from pathlib import Path

import plotly.graph_objects as go

from nmfcore.figures.style import FONT_SIZE
from nmfcore.support.files import write_whole
from nmfcore.support.validation import InputError

COLUMN_CM = 8.0
TEXT_POINTS = 7.5
_POINTS_IN_A_CM = 72 / 2.54
_POINTS_IN_A_PIXEL = 0.75
_MARGINS = 14.4  # points; Kaleido shrinks the figure to leave these free
_NARROW_PIXELS = 640  # below this, a figure takes the layout that it has for phones
_PIXELS_FOR_A_CHARACTER = 7.5
_COUNT = re.compile(r" \([\d,]+\)$")  # a label keeps its count
_LABEL_SHARE = 0.6  # of the width, at most, for the rows' labels


def write_pdf(figure: go.Figure, path: str | PathLike[str], width: float = COLUMN_CM) -> None:
    """Write a figure as a PDF, to include in a paper at its own size.

    It is drawn by the Chrome, Chromium or Edge on this machine, and nothing is downloaded.

    Parameters
    ----------
    figure : plotly.graph_objects.Figure
        Any figure of `nmfcore.figures`.
    path : path
        The file to write.
    width : float, default 8.0
        In centimetres. At any width, the text has a size of about 7.5 points.

    Returns
    -------
    None
    """
    import kaleido
    from kaleido.errors import BrowserFailedError, ChromeNotFoundError

    if not isinstance(figure, go.Figure):
        raise InputError("write_pdf takes a figure, such as those of nmfcore.figures")
    if not isinstance(width, Real) or not 5 <= width <= 100:
        raise InputError(f"the width must be from 5 to 100 centimetres, not {width!r}")
    points = width * _POINTS_IN_A_CM
    pixels = round((points - _MARGINS) * FONT_SIZE / TEXT_POINTS)
    scale = points / _POINTS_IN_A_PIXEL / pixels
    printed = _for_print(figure, pixels)
    options = {"format": "pdf", "width": pixels, "height": printed.layout.height, "scale": scale}
    try:
        # Kaleido would fetch MathJax from the network, and no figure needs it.
        content = kaleido.calc_fig_sync(printed, opts=options, kopts={"mathjax": False})
    except (ChromeNotFoundError, BrowserFailedError):
        raise InputError(
            "a PDF is drawn by Chrome, Chromium or Edge, and none could be started: "
            "install one, or name it in BROWSER_PATH"
        ) from None
    write_whole(Path(path), content)


def _for_print(figure: go.Figure, pixels: int) -> go.Figure:
    printed = go.Figure(figure.to_dict(), frames=[])
    printed.update_layout(template="plotly_white", font_color="black")
    printed.update_layout(height=printed.layout.height or 400)
    meta = printed.layout.meta
    if pixels < _NARROW_PIXELS and isinstance(meta, dict):
        printed.plotly_relayout(meta.get("narrow", {}))
    longest = int(_LABEL_SHARE * pixels / _PIXELS_FOR_A_CHARACTER)
    for axis in printed.select_yaxes():
        if axis.ticktext is not None:
            axis.ticktext = [_clipped(str(label), longest) for label in axis.ticktext]
    return printed


def _clipped(label: str, longest: int) -> str:
    """A label with markup is left alone, because a cut could fall inside a tag."""
    if len(label) <= longest or "<" in label:
        return label
    count = "".join(_COUNT.findall(label))
    head = label[: longest - 1 - len(count)]
    if head.rfind("&") > head.rfind(";"):
        head = head[: head.rfind("&")]
    return head.rstrip() + "…" + count
