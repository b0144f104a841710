"""How the sentences' ranks and the summaries move from model to model."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from nmfcore.analysis import Analysis, remembered


@dataclass(frozen=True, eq=False)
class RankSpread:
    """Each array has one value for each sentence, over the base models."""

    best: np.ndarray
    lower_quartile: np.ndarray
    median: np.ndarray
    upper_quartile: np.ndarray
    worst: np.ndarray
    chosen: np.ndarray  # the share of base summaries that hold the sentence
    cut_off: int  # the usual number of sentences in a base summary


@dataclass(frozen=True)
class DistinctSummary:
    indices: tuple[int, ...]
    models: tuple[int, ...]  # the base models that wrote it


@remembered
def rank_spread(analysis: Analysis) -> RankSpread:
    best, low, median, high, worst = np.percentile(analysis.ranks, [0, 25, 50, 75, 100], axis=0)
    chosen = analysis.selector.counts(analysis.base_summaries) / analysis.size
    cut_off = int(np.bincount([len(summary) for summary in analysis.base_summaries]).argmax())
    return RankSpread(best.astype(int), low, median, high, worst.astype(int), chosen, cut_off)


def distinct_summaries(analysis: Analysis) -> tuple[DistinctSummary, ...]:
    """The different base summaries, the most frequent first."""
    writers: dict[tuple[int, ...], list[int]] = {}
    for model, summary in enumerate(analysis.base_summaries):
        writers.setdefault(summary, []).append(model)
    found = (DistinctSummary(summary, tuple(models)) for summary, models in writers.items())
    return tuple(sorted(found, key=lambda summary: -len(summary.models)))


def overlap(first: Sequence[int], second: Sequence[int]) -> float:
    """The Jaccard overlap of two summaries' sentences."""
    either = len({*first, *second})
    return len(set(first) & set(second)) / either if either else 1.0


def mean_overlap(summaries: Sequence[Sequence[int]]) -> float:
    """The mean overlap over all pairs of summaries; 1 if there is no pair."""
    overlaps = [overlap(*pair) for pair in combinations(summaries, 2)]
    return sum(overlaps) / len(overlaps) if overlaps else 1.0
