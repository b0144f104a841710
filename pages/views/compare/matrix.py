"""Sentences × base models, with the chosen cells filled and the models sorted by score."""

from collections.abc import Sequence
from html import escape

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import points
from nmfcore.diagnose.ensemble.choices import Choices, Column, choices, score_differences
from nmfcore.diagnose.ensemble.comparison import random_control
from nmfcore.diagnose.ensemble.ranks import rank_spread
from nmfcore.methods import Method
from nmfcore.support.wording import counted, percent
from pages.kit import rows

LOWEST_BAR = 6  # percent of the scores' height


def _titled(analysis: Analysis, column: Column) -> str:
    if column.quality is None:
        return column.label
    return f"{column.label}: {points(column.quality, analysis.settings)}"


def _methods(found: Choices) -> list[tuple[int, Method]]:
    return [(at, column.method) for at, column in enumerate(found.columns) if column.method]


def _flags(analysis: Analysis, found: Choices) -> str:
    """Each method's name, on a line of its own, with a pole down to its column."""
    middles = (found.edges[:-1] + found.edges[1:]) / 2
    placed = _methods(found)[::-1]  # names point left, so no pole crosses one
    flags = []
    for at, method in placed:
        style = f"--colour:{escape(method.colour)};--at:{rows.at(middles[at])}"
        name = escape(_titled(analysis, found.columns[at]))
        flags.append(f'<i style="{style}">{name}</i>')
    return f'<span class="flags">{"".join(flags)}</span>'


def _steps(edges: np.ndarray, heights: np.ndarray) -> str:
    """A line with a step for each column, as a path. Level columns share one."""
    ends = np.flatnonzero(np.diff(heights, append=np.inf))
    return "".join(f"V{100 - heights[at]:.4g}H{100 * edges[at + 1]:.4g}" for at in ends)


def _scores(analysis: Analysis, found: Choices) -> str:
    quality = np.array([column.quality for column in found.columns])
    random = np.sort(random_control(analysis).scores)[::-1]
    ends = [min(quality.min(), random.min()), max(quality.max(), random.max())]
    heights = np.interp(quality, ends, [LOWEST_BAR, 100])
    shapes = [f'<path class="area" d="M0 100{_steps(found.edges, heights)}V100"/>']
    for at, method in _methods(found):
        outline = _steps(found.edges[at : at + 2], heights[at : at + 1])
        start = f"M{100 * found.edges[at]:.4g} 100"
        shapes.append(f'<path fill="{escape(method.colour)}" d="{start}{outline}V100"/>')
    control = np.interp(random, ends, [LOWEST_BAR, 100])
    line = _steps(np.linspace(0, 1, len(random) + 1), control)
    shapes.append(f'<path class="random" d="M0 {100 - control[0]:.4g}{line}"/>')
    lowest, highest = (points(end, analysis.settings) for end in ends)
    title = escape(analysis.settings.metric_title)
    return (
        f'<span class="scale"><span>{highest}</span><b>{title}</b><span>{lowest}</span></span>'
        f'<span class="profile">{rows.svg("".join(shapes))}</span>'
    )


def _cells(found: Choices, held: np.ndarray) -> str:
    def run(start: int, end: int) -> str:
        return f"M{100 * found.edges[start]:.4g} 50H{100 * found.edges[end]:.4g}"

    of_models = held.copy()
    paths = []
    for at, method in _methods(found):
        of_models[at] = False
        if held[at]:
            paths.append(f'<path stroke="{escape(method.colour)}" d="{run(at, at + 1)}"/>')
    runs = np.flatnonzero(np.diff(of_models, prepend=False, append=False)).reshape(-1, 2)
    paths.append(f'<path class="held" d="{"".join(run(*each) for each in runs)}"/>')
    return f'<span class="cells">{rows.svg("".join(paths))}</span>'


def _difference(analysis: Analysis, sentence: int) -> str:
    if not analysis.document.references:
        return ""
    value = score_differences(analysis)[sentence]
    text = "–" if np.isnan(value) else points(value, analysis.settings, signed=True)
    return f'<span class="figure">{text}</span>'


def _row(analysis: Analysis, found: Choices, sentence: int, held: np.ndarray) -> str:
    share = percent(rank_spread(analysis).chosen[sentence])
    return (
        f'<div class="row" data-sentence="{sentence}">{rows.words(analysis.document, sentence)}'
        f'{_cells(found, held)}<span class="figure quiet share">{share}</span>'
        f"{_difference(analysis, sentence)}</div>"
    )


def _strips(analysis: Analysis, found: Choices) -> str:
    """A strip over each column, which selects its model."""
    widths = np.diff(found.edges)
    strips = []
    for column, width in zip(found.columns, widths, strict=True):
        title = escape(_titled(analysis, column))
        if column.method:
            style = f"--colour:{escape(column.method.colour)};width:{rows.at(width)}"
            strips.append(f'<b style="{style}"></b>')
        else:
            strips.append(f'<i data-model="{column.model}" title="{title}"></i>')
    return f'<div class="over"><span class="columns">{"".join(strips)}</span></div>'


def _head(analysis: Analysis, found: Choices) -> str:
    models = counted(analysis.size, "base model")
    chosen = '<span class="figure share">Chosen</span>'
    if not analysis.document.references:
        order = f'<span class="order">{models}, frequent summaries first</span>'
        return f'<div class="head"><span>Sentence</span>{order}{chosen}</div>'
    order = f'<span class="order">{models}, best to worst</span>'
    about = "The mean score of the base summaries with it, minus that of the others"
    difference = f'<span class="figure" title="{about}">With − without</span>'
    return (
        f'<div class="head scores">{_scores(analysis, found)}</div>'
        f'<div class="head"><span>Sentence</span>{order}{chosen}{difference}</div>'
    )


@remembered
def picture(analysis: Analysis, methods: Sequence[Method], including: Sequence[int]) -> str:
    found = choices(analysis, methods, including)
    key = [("background:var(--orange)", "In that model's summary")]
    if analysis.document.references:
        key.append(("background:#2b83c670", "Its score"))
        key.append(("border-top:2px dotted;height:.3rem", "Random control, best to worst"))
    sentences = zip(found.sentences, found.held, strict=True)
    body = "".join(_row(analysis, found, *each) for each in sentences)
    stack = f"{_head(analysis, found)}<div>{body}</div>{_strips(analysis, found)}"
    look = "matrix" if analysis.document.references else "matrix unscored"
    rare = f"The models also chose {counted(found.rare, 'more sentence')}, listed in the CSV file."
    return (
        f'{rows.key(*key)}<div class="{look}"><div class="head top">{_flags(analysis, found)}</div>'
        f'<div class="stack">{stack}</div></div>{rows.key(("", rare)) if found.rare else ""}'
    )
