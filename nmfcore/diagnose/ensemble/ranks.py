"""How the sentences' ranks and the summaries move from model to model."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.support.wording import counted

MOST_BINS = 40


@dataclass(frozen=True, eq=False, repr=False)
class RankSpread:
    """The sentences' ranks over the base models. Each array has a value for each sentence.

    Attributes
    ----------
    best, lower_quartile, median, upper_quartile, worst : ndarray
        Ranks, from 1.
    best_model, worst_model : ndarray
        The first model that gives the sentence its best rank, and its worst.
    chosen : ndarray
        The share of base summaries that hold the sentence.
    boundary : int
        The most frequent selection boundary: the rank of the last sentence that a model takes.
    """

    best: np.ndarray
    lower_quartile: np.ndarray
    median: np.ndarray
    upper_quartile: np.ndarray
    worst: np.ndarray
    best_model: np.ndarray
    worst_model: np.ndarray
    chosen: np.ndarray
    boundary: int

    def __repr__(self) -> str:
        return f"<RankSpread of {counted(len(self.best), 'sentence')}>"


@dataclass(frozen=True, repr=False)
class DistinctSummary:
    """A summary that one or more base models wrote.

    Attributes
    ----------
    indices : tuple of int
        Its sentences, from 0.
    models : tuple of int
        The base models that wrote it, from 0.
    """

    indices: tuple[int, ...]
    models: tuple[int, ...]

    def __repr__(self) -> str:
        return f"<DistinctSummary {self.indices} by {counted(len(self.models), 'model')}>"


@dataclass(frozen=True, eq=False)
class RankHistogram:
    """How many models give each sentence each rank. A long document's late ranks share bins."""

    edges: np.ndarray  # each bin's first rank, and then the rank after the last
    taken: np.ndarray  # sentences × bins: the models that rank it there and take it
    left_out: np.ndarray

    def place(self, ranks: np.ndarray | float) -> np.ndarray:
        """Where ranks stand along bins of equal width, from 0 to 1."""
        places = np.linspace(0, 1, len(self.edges))
        return np.interp(np.asarray(ranks), self.edges - 0.5, places)


@remembered
def chosen_by(analysis: Analysis) -> np.ndarray:
    """Models × sentences: whether the model's summary holds the sentence."""
    chosen = np.zeros(analysis.ranks.shape, bool)
    for model, summary in enumerate(analysis.base_summaries):
        chosen[model, list(summary)] = True
    return chosen


@remembered
def boundaries(analysis: Analysis) -> np.ndarray:
    """Each model's selection boundary. A skipped repeat makes it more than the summary's length."""
    return np.where(chosen_by(analysis), analysis.ranks, 0).max(axis=1)


@remembered
def rank_spread(analysis: Analysis) -> RankSpread:
    """Sum up each sentence's ranks over the base models.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    RankSpread
    """
    ranks = analysis.ranks
    lower, median, upper = np.percentile(ranks, [25, 50, 75], axis=0)
    return RankSpread(
        best=ranks.min(axis=0),
        lower_quartile=lower,
        median=median,
        upper_quartile=upper,
        worst=ranks.max(axis=0),
        best_model=ranks.argmin(axis=0),
        worst_model=ranks.argmax(axis=0),
        chosen=chosen_by(analysis).mean(axis=0),
        boundary=int(np.bincount(boundaries(analysis)).argmax()),
    )


@remembered
def rank_histogram(analysis: Analysis) -> RankHistogram:
    sentences = analysis.ranks.shape[1]
    edges = np.arange(1, sentences + 2)
    if sentences > MOST_BINS:
        edges = np.unique(np.geomspace(1, sentences + 1, MOST_BINS + 1).round().astype(int))
    bins = len(edges) - 1
    bin_of_rank = np.repeat(np.arange(bins), np.diff(edges))
    cells = bin_of_rank[analysis.ranks - 1] + bins * np.arange(sentences)

    def count(where: np.ndarray) -> np.ndarray:
        return np.bincount(cells[where], minlength=sentences * bins).reshape(sentences, bins)

    return RankHistogram(edges, count(chosen_by(analysis)), count(~chosen_by(analysis)))


@remembered
def reference_hits(analysis: Analysis) -> np.ndarray:
    return analysis.scorer.sentence_hits()


@remembered
def sentence_orders(analysis: Analysis) -> dict[str, tuple[int, ...]]:
    """The ways to sort the sentences, by name. Equal ones stand in the order of mean score."""
    spread = rank_spread(analysis)
    mean_scores = analysis.scores.mean(axis=0)
    keys = {
        "score": -mean_scores,
        "position": np.arange(len(mean_scores)),
        "range": spread.best - spread.worst,
        "best": spread.best,
        "median": spread.median,
        "worst": -spread.worst,
        "chosen": -spread.chosen,
        "words": -np.array(analysis.selector.lengths),
    }
    if analysis.document.references:
        keys["hits"] = -reference_hits(analysis)
    return {name: tuple(np.lexsort((-mean_scores, key)).tolist()) for name, key in keys.items()}


def widest_movers(analysis: Analysis) -> list[int]:
    """The sentences with the widest range of ranks; none if no rank changes."""
    spread = rank_spread(analysis)
    ranges = spread.worst - spread.best
    return np.flatnonzero((ranges == ranges.max()) & (ranges > 0)).tolist()


def most_contested(analysis: Analysis) -> int:
    """The sentence that is nearest to being in half of the base summaries."""
    distance = abs(rank_spread(analysis).chosen - 0.5)
    return int(np.lexsort((-analysis.scores.mean(axis=0), distance))[0])


@remembered
def distinct_summaries(analysis: Analysis) -> tuple[DistinctSummary, ...]:
    """Group the base models by the summary that they wrote.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    tuple of DistinctSummary
        The most frequent first.
    """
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
