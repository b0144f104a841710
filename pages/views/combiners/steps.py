"""One combiner's working: a row for each sentence in its order, down past the summary's end."""

from html import escape

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble.ranks import rank_histogram
from nmfcore.diagnose.ensemble.working import Working, usual_decimals, working
from nmfcore.methods import Method
from nmfcore.support.functions import label_of
from pages.kit import rows

Plot = tuple[str, list[str]]  # the heading, and the marks of each row


def _mark(place: float) -> str:
    return f'<i class="mark" style="left:{rows.at(place)}"></i>'


def _span(look: str, start: float, end: float) -> str:
    return f'<i class="{look}" style="left:{rows.at(start)};width:{rows.at(end - start)}"></i>'


def _scale(values: np.ndarray) -> tuple[list[float], str]:
    """The lowest and highest of values, as the ends of an axis, and that axis's labels."""
    finite = values[np.isfinite(values)]
    ends = [float(finite.min()), float(finite.max())] if len(finite) else [0.0, 0.0]
    decimals = usual_decimals(np.array(ends))
    labels = "".join(f"<span>{end:z.{decimals}f}</span>" for end in ends)
    return ends, f'<span class="ends">{labels}</span>'


def _over_scores(analysis: Analysis, found: Working, window: slice) -> Plot:
    quartiles = np.percentile(analysis.scores[:, found.order[window]], [0, 25, 50, 75, 100], axis=0)
    values = np.vstack([quartiles, found.values[window]]).T
    ends, labels = _scale(values)
    marks = [
        _span("whisker", lowest, highest)
        + _span("box", lower, upper)
        + _span("median", median, median)
        + _mark(value)
        for lowest, lower, median, upper, highest, value in np.interp(values, ends, [0, 1])
    ]
    return f"Base models' {analysis.settings.score_title}s{labels}", marks


def _over_ranks(analysis: Analysis, found: Working, window: slice) -> Plot:
    histogram = rank_histogram(analysis)
    places = histogram.place(found.values[window])
    marks = [
        rows.rank_bars(histogram, sentence) + _mark(place)
        for sentence, place in zip(found.order[window], places, strict=True)
    ]
    return f"Ranks over the models{rows.rank_ticks(histogram)}", marks


def _as_bars(analysis: Analysis, found: Working, window: slice) -> Plot:
    limits = [0, analysis.size] if found.behind == "counts" else [0]
    ends, labels = _scale(np.append(found.values, limits))
    zero, *places = np.interp([0, *found.values[window]], ends, [0, 1])
    return labels, [_span("bar", min(zero, place), max(zero, place)) for place in places]


PLOTS = {"scores": _over_scores, "ranks": _over_ranks, "counts": _as_bars, "": _as_bars}
KEYS = {
    "scores": [
        ("background:#8a939b66", "Middle half of the base scores, with their median"),
        ("background:#8a939b;height:2px;vertical-align:middle", "Lowest to highest"),
    ],
    "ranks": [
        ("background:var(--orange)", "Models that take it"),
        ("background:#8a939bb3", "Models that leave it out"),
    ],
}


def _row(analysis: Analysis, found: Working, place: int, marks: str) -> str:
    sentence = int(found.order[place])
    is_taken = found.taken[place]
    others = found.tied_with[place]
    tie = f"<small>ties with {others:,} more</small>" if others else ""
    spent = f"{found.spent[place]:,}" if is_taken else "repeat" if place < found.boundary else ""
    cells = [
        f'<span class="place">{place + 1}</span>',
        rows.words(analysis.document, sentence),
        f'<span class="plot">{marks}</span>',
        f'<span class="value">{found.texts[place]}{tie}</span>',
        f'<span class="figure quiet">{analysis.selector.lengths[sentence]}</span>',
        f'<span class="figure">{spent}</span>',
    ]
    look = "row taken" if is_taken else "row"
    row = f'<div class="{look}" data-sentence="{sentence}">{"".join(cells)}</div>'
    is_last = place + 1 == found.boundary
    return f'{row}<div class="boundary">Selection boundary</div>' if is_last else row


@remembered
def picture(analysis: Analysis, method: Method, first: int, end: int) -> str:
    found = working(analysis, method)
    heading, marks = PLOTS[found.behind](analysis, found, slice(first, end))
    body = "".join(_row(analysis, found, *each) for each in enumerate(marks, first))
    value = label_of(method.value)
    head = (
        f'<span>Rank</span><span>Sentence</span><span class="axis">{heading}</span>'
        f'<span class="value">{escape(value)}</span><span class="figure">Words</span>'
        f'<span class="figure">{analysis.settings.budget.unit.capitalize()} so&nbsp;far</span>'
    )
    key = ""
    if found.behind in KEYS:
        diamond = f"background:{method.colour};rotate:45deg;scale:.85"
        key = rows.key((diamond, value), *KEYS[found.behind])
    return (
        f'{key}<div class="steps" style="--colour:{escape(method.colour)}">'
        f'<div class="head">{head}</div><div>{body}</div></div>'
    )
