"""The contested sentences' ranks across the combiners, joined by lines."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import gain, points, score_of
from nmfcore.diagnose.ensemble.comparison import summary_by
from nmfcore.diagnose.ensemble.contest import Contest, contest
from nmfcore.figures.combiners import line_colours
from nmfcore.methods import Method
from pages.kit import rows


def _heading(method: Method, column: int, is_usual: bool) -> str:
    label = escape(method.compared_label)
    values = {"combiner": None if is_usual else method.name, "working_window": None}
    colour = escape(method.colour)
    attributes = f'class="column-{column}" style="--colour:{colour}" title="{label}"'
    return rows.setter(f"<span>{label}</span>", method.name, values, attributes)


def _row(analysis: Analysis, found: Contest, at: int, colour: str) -> str:
    """A sentence's words, and its line. The line is drawn in units of a column and a row."""
    sentence = found.sentences[at]
    heights = found.places[:, at] + 0.5
    curves = [f"M0 {heights[0]}H.5"]
    for column, (start, end) in enumerate(pairwise(heights), 1):
        curves.append(f"C{column} {start} {column} {end} {column}.5 {end}")
    path = "".join(curves)
    width, height = found.ranks.shape
    line = rows.svg(f'<path class="reach" d="{path}"/><path d="{path}"/>', width, height)
    marks = []
    for column, method in enumerate(found.combiners):
        rank = found.ranks[column, at]
        is_taken = found.taken[column, at]
        about = f"{method.label}: rank {rank}, {'taken' if is_taken else 'left out'}"
        place = f"left:{rows.at((column + 0.5) / width)};top:{rows.at(heights[column] / height)}"
        look = "taken" if is_taken else ""
        marks.append(f'<i class="{look}" style="{place}" title="{escape(about)}">{rank}</i>')
    look = "row contested" if sentence in found.contested else "row"
    return (
        f'<div class="{look}" data-sentence="{sentence}" style="--colour:{colour}">'
        f'{rows.words(analysis.document, sentence)}<span class="line">{line}{"".join(marks)}</span>'
        "</div>"
    )


def _scores(analysis: Analysis, found: Contest) -> str:
    baseline = summary_by(analysis, "nmf-tr")
    summaries = [summary_by(analysis, method) for method in found.combiners]
    gains = [points(gain(baseline, each), analysis.settings, signed=True) for each in summaries]
    lines = {
        analysis.settings.metric_title: [f"<b>{score_of(each)}</b>" for each in summaries],
        f"Gain over {baseline.label}": gains,
    }
    return "".join(
        f'<div class="scores"><span>{escape(name)}</span>'
        f"{''.join(f'<span>{value}</span>' for value in values)}</div>"
        for name, values in lines.items()
    )


@remembered
def picture(analysis: Analysis, combiners: Sequence[Method]) -> str:
    found = contest(analysis, combiners)
    head = "".join(
        _heading(method, column, method == analysis.combiners[0])
        for column, method in enumerate(found.combiners)
    )
    body = "".join(_row(analysis, found, *each) for each in enumerate(line_colours(found)))
    key = rows.key(
        ("background:var(--orange);border-radius:50%", "Rank, and in that combiner's summary"),
        ("border:1.5px solid #8a939b;border-radius:50%", "Left out"),
        ("", "Click a combiner for its working."),
    )
    return (
        f'{key}<div class="scrolls"><div class="lines" style="--count:{len(found.combiners)}">'
        f'<div class="head"><span>Sentence</span>{head}</div><div class="body">{body}</div>'
        f"{_scores(analysis, found) if analysis.document.references else ''}</div></div>"
    )


def chosen_marks(found: Contest, chosen: Method) -> str:
    """CSS that marks the chosen combiner's column."""
    if chosen not in found.combiners:
        return ""
    column = found.combiners.index(chosen)
    return (
        f'.lines::before{{content:"";--column:{column}}}'
        f".rows .lines .column-{column}{{color:var(--st-text-color);font-weight:700}}"
    )
