"""The error analysis as pandas tables, numbered from 1 and with ROUGE as a percentage."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.claims import points, score_of
from nmfcore.diagnose.errors import measuring
from nmfcore.diagnose.errors.contest import Contest, Side, contest
from nmfcore.diagnose.errors.placing import place_name
from nmfcore.diagnose.errors.reference_content import content, shape
from nmfcore.diagnose.errors.shapley import gap_shares
from nmfcore.diagnose.errors.trial import toggle_gains
from nmfcore.support.wording import percent


def difference_table(
    analysis: Analysis, first: Side = "average", second: Side = "best-base"
) -> pd.DataFrame:
    """The sentences that only one summary holds, by index."""
    pair = contest(analysis, first, second)
    found = gap_shares(analysis, first, second)
    indices = found.sentences

    def written(values: np.ndarray) -> list[str]:
        return ["" if np.isnan(v) else points(v, analysis.settings, signed=True) for v in values]

    columns = {
        "Sentence": [index + 1 for index in indices],
        "Text": [analysis.document.sentences[index] for index in indices],
        "Only in": [pair.sides[index in pair.second.indices].label for index in indices],
        "Share": written(found.shares),
        "Alone": written(toggle_gains(analysis, pair.first.indices, indices)),
    }
    for side in pair.sides:
        if side.ranking:
            columns[f"Rank by {side.label}"] = [place_name(side, index) for index in indices]
    return pd.DataFrame(columns, index=list(indices))


def difference_caption(pair: Contest) -> str:
    text = (
        f"A share is a mean. “Alone” is the effect of putting only that sentence into "
        f"{pair.first.label}'s summary, or taking it out."
    )
    if any(side.ranking for side in pair.sides):
        text += " Beside a rank stands its distance from the selection boundary."
    return text


def measure_table(analysis: Analysis, summaries: Sequence[Summary]) -> pd.DataFrame:
    """A column for each summary, and a row for every way in which a claim measures one."""
    settings = analysis.settings
    texts = [summary.sentences for summary in summaries]
    scores = measuring.on_each_reference(analysis, texts)
    if len(scores) > 2:  # with two, each is the other's rest
        scores |= measuring.without_each_reference(analysis, texts)
    scores |= measuring.with_truncation_switched(analysis, texts)
    scores |= measuring.in_other_measures(analysis, texts)
    scores |= measuring.in_other_metrics(analysis, texts)
    shapes = [shape(analysis, each.indices) if each.is_extract else None for each in summaries]
    rows = [
        [settings.metric_title, *map(score_of, summaries)],
        *([name, *(points(v, settings) for v in values)] for name, values in scores.items()),
        ["Words", *(f"{summary.words:,}" for summary in summaries)],
        ["Position", *(percent(each.position) if each else "" for each in shapes)],
        ["Repeated terms", *(percent(each.redundancy) if each else "" for each in shapes)],
    ]
    if limit := settings.budget.words:
        rows.append(["Overshoot", *(f"{max(each.words - limit, 0):,}" for each in summaries)])
    return pd.DataFrame(rows, columns=["", *(summary.label for summary in summaries)])


def holder_table(analysis: Analysis, summary: Summary) -> pd.DataFrame:
    """The sentences that hold reference words which the summary lacks, the richest first."""
    held: dict[int, list[str]] = {}
    uses = np.zeros(len(analysis.document.sentences), int)
    for word in content(analysis, summary).missed:
        for index in word.sentences:
            held.setdefault(index, []).append(word.text)
            uses[index] += word.hits
    order = sorted(held, key=lambda index: (-uses[index], index))
    columns = {
        "Sentence": [index + 1 for index in order],
        "Text": [analysis.document.sentences[index] for index in order],
        "Missed words": [", ".join(held[index]) for index in order],
        "Uses in references": uses[order],
    }
    return pd.DataFrame(columns, index=order)
