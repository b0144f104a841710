"""The six ways from many models' scores to one order. Ties go by mean score, then position."""

import numpy as np

from nmfcore.methods.evidence import Evidence
from nmfcore.methods.scores import term_relevance
from nmfcore.methods.selection import Ranking


def _consensus(evidence: Evidence, values: np.ndarray) -> Ranking:
    return Ranking.by(values, evidence.scores.mean(axis=0))


def average(evidence: Evidence) -> Ranking:
    return Ranking.by(evidence.scores.mean(axis=0))


def median(evidence: Evidence) -> Ranking:
    return _consensus(evidence, np.median(evidence.scores, axis=0))


def quartile(evidence: Evidence) -> Ranking:
    return _consensus(evidence, np.percentile(evidence.scores, 75, axis=0))


def modal_ranks(ranks: np.ndarray) -> np.ndarray:
    """Each sentence's most frequent rank; of equally frequent ranks, the best."""
    ordered = np.sort(ranks, axis=0)
    rows = np.arange(len(ordered))[:, None]
    run_starts = np.where(np.diff(ordered, axis=0, prepend=0) != 0, rows, 0)
    run_lengths = rows - np.maximum.accumulate(run_starts, axis=0)
    return ordered[run_lengths.argmax(axis=0), np.arange(ordered.shape[1])]


def voting(evidence: Evidence) -> Ranking:
    modes = modal_ranks(evidence.ranks)
    return Ranking(modes, _consensus(evidence, -modes).order)


def ranking(evidence: Evidence) -> Ranking:
    if evidence.settings.ranking_k == "topics":
        counts = (evidence.ranks <= evidence.topics).sum(axis=0)
    else:
        counts = evidence.selector.counts(evidence.base_summaries)
    match evidence.settings.tie_order:
        case "shuffle":
            return Ranking.by(counts, evidence.random_scores(1, purpose=1)[0])
        case "earlier":
            return Ranking.by(counts)
        case "later":
            return Ranking.by(counts, np.arange(len(counts)))
    return _consensus(evidence, counts)


def stacking(evidence: Evidence) -> Ranking:
    return _consensus(evidence, term_relevance(evidence.matrix.A, [evidence.stacked])[0])
