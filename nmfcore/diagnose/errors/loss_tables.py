"""The error analysis as pandas tables, numbered from 1 and with ROUGE as a percentage."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.contest import Contender, Side, contest
from nmfcore.diagnose.errors.reference_content import content, shape
from nmfcore.diagnose.errors.shapley import gap_shares
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.support.wording import numbers


def place_name(side: Contender, index: int) -> str:
    """A sentence's rank, and how close that is to the cut-off."""
    place = int(side.places[index])
    usual = f"{'in' if place < 0 else 'out'} by {abs(place)}"
    skipped = place < 0 and index not in side.indices
    near = "a repeat" if skipped else {-1: "last in", 1: "first out"}.get(place, usual)
    return f"{side.ranking.ranks[index]} ({near})".replace(" ", "\N{NO-BREAK SPACE}")


def difference_table(
    analysis: Analysis, first: Side = "average", second: Side = "best-base"
) -> pd.DataFrame:
    """The sentences that only one summary holds. The shares add up to second less first."""
    pair, found = contest(analysis, first, second), gap_shares(analysis, first, second)
    sides, indices = (pair.first, pair.second), found.sentences
    columns = {
        "Sentence": [index + 1 for index in indices],
        "Only in": [sides[index in pair.second.indices].label for index in indices],
        "Share": 100 * found.shares,
        **{f"Rank by {side.label}": [place_name(side, i) for i in indices] for side in sides},
        "Text": [analysis.document.sentences[index] for index in indices],
    }
    return pd.DataFrame(columns)


def shape_table(analysis: Analysis, summaries: Mapping[str, Sequence[int]]) -> pd.DataFrame:
    """A row for each named choice of sentences: its recalls, if there are references, and shape."""
    rows = []
    for name, indices in summaries.items():
        found, rouge = shape(analysis, indices), analysis.summary_of(indices).rouge
        rows.append(
            {"Summary": name, "Sentences": numbers(indices)}
            | {
                ROUGE_METRICS[m]: 100 * recall
                for m, recall in (rouge.values() if rouge else {}).items()
            }
            | {"Words": found.words, "Overshoot": found.overshoot}
            | {"Position %": round(100 * found.position)}
            | {"Repeated terms %": round(100 * found.redundancy)}
        )
    return pd.DataFrame(rows)


def holder_table(analysis: Analysis, indices: Iterable[int]) -> pd.DataFrame:
    """The sentences that hold reference words which the summary lacks, the richest first."""
    held: dict[int, list[str]] = {}
    uses = np.zeros(len(analysis.document.sentences), int)
    for word in content(analysis, tuple(indices)).missed:
        for index in word.sentences:
            held.setdefault(index, []).append(word.text)
            uses[index] += word.hits
    rows = (
        (index + 1, uses[index], ", ".join(held[index]), analysis.document.sentences[index])
        for index in sorted(held, key=lambda index: (-uses[index], index))
    )
    return pd.DataFrame(rows, columns=["Sentence", "Uses in references", "Missed words", "Text"])


def toggle_gains(analysis: Analysis, chosen: Iterable[int], sentences: Iterable[int]) -> np.ndarray:
    """The change in recall if each of `sentences`, alone, were put in or taken out."""
    held = set(chosen)
    summaries = [list(held), *(list(held ^ {index}) for index in sentences)]
    recalls = analysis.scorer.values(summaries, analysis.settings.best_metric)
    return recalls[1:] - recalls[0]
