"""Measures of how far models agree, as functions of plain arrays."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from nmfcore.diagnose.topics.rows import DIGITS, heaviest

T = TypeVar("T")

TOP_TERMS = 10


def evenly(total: int, most: int) -> list[int]:
    """All indices below `total` or, if there are more than `most`, so many evenly spaced."""
    return np.linspace(0, total - 1, min(total, most)).round().astype(int).tolist()


def correlation(first: ArrayLike, second: ArrayLike) -> float | None:
    """Pearson's r; None where one side does not vary."""
    sides = np.array([first, second], float)
    if (np.ptp(sides, axis=1) <= 10.0**-DIGITS * np.abs(sides).max(axis=1)).any():
        return None
    return float(np.corrcoef(sides)[0, 1])


def over_pairs(measure: Callable[[T, T], float], models: Sequence[T]) -> float | None:
    """A measure's mean over all pairs of models; None if there is no pair."""
    values = [measure(*pair) for pair in combinations(models, 2)]
    return float(np.mean(values)) if values else None


def top_terms(W: np.ndarray, top: int = TOP_TERMS) -> csr_array:
    """Topics × terms: 1 for a topic's heaviest terms, ties by term order. Empty topics drop out."""
    topics = [sorted(terms) for terms in heaviest(csr_array(W.T), top) if terms]
    terms = np.array([term for each in topics for term in each], np.int64)
    ends = np.cumsum([0, *map(len, topics)])
    return csr_array((np.ones(len(terms)), terms, ends), (len(topics), len(W)))


def descriptor_difference(first: csr_array, second: csr_array, top: int = TOP_TERMS) -> float:
    """DSD of two models' `top_terms`. Where topic counts differ, r is their mean."""
    topics = (first.shape[0] + second.shape[0]) / 2
    return len(np.setxor1d(first.indices, second.indices)) / (topics * top)


def term_stability(first: csr_array, second: csr_array) -> float:
    """The mean Jaccard overlap of matched topics' `top_terms`. An unmatched topic counts as 0."""
    from scipy.optimize import linear_sum_assignment

    shared = (first @ second.T).toarray()
    jaccard = shared / (np.diff(first.indptr)[:, None] + np.diff(second.indptr) - shared)
    return float(jaccard[linear_sum_assignment(jaccard, maximize=True)].sum() / max(shared.shape))


def strongest_topics(H: np.ndarray) -> np.ndarray:
    """Each sentence's strongest topic once H's rows have unit length.

    A sentence in no topic gets a label of its own, for it has been grouped with nothing.
    """
    norms = np.linalg.norm(H, axis=1, keepdims=True)
    loads = (H / np.where(norms > 0, norms, 1)).round(DIGITS)
    return np.where(loads.any(axis=0), loads.argmax(axis=0), len(H) + np.arange(H.shape[1]))


def _entropy(labels: np.ndarray) -> float:
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return float(-(shares * np.log(shares)).sum())


def mutual_information(first: np.ndarray, second: np.ndarray) -> float:
    """Of two labellings, normalised by the mean of their entropies."""
    apart = _entropy(first) + _entropy(second)
    together = _entropy(first * (second.max() + 1) + second)
    return max(0.0, 2 * (apart - together) / apart) if apart else 1.0


def consensus(labellings: Sequence[np.ndarray]) -> np.ndarray:
    """Sentences × sentences: the share of labellings in which two have the same label."""
    labels = np.array(labellings)
    models, sentences = labels.shape
    groups = (labels + (labels.max() + 1) * np.arange(models)[:, None]).ravel()
    places = (np.tile(np.arange(sentences), models), groups)
    members = csr_array((np.ones(labels.size, np.float32), places))
    return (members @ members.T).toarray() / models


def dispersion(C: np.ndarray) -> float:
    return float(np.mean(4 * (C - 0.5) ** 2, dtype=float))


def cluster(C: np.ndarray) -> tuple[np.ndarray, float | None]:
    """The leaf order of the average-linkage tree of 1 − C, and its cophenetic correlation."""
    from scipy.cluster.hierarchy import cophenet, leaves_list, linkage
    from scipy.spatial.distance import squareform

    if len(C) < 2:
        return np.arange(len(C)), None
    distances = 1 - squareform(C, checks=False).astype(float)
    tree = linkage(distances, "average")
    return leaves_list(tree), correlation(distances, cophenet(tree))


def kendalls_w(ranks: np.ndarray) -> float | None:
    """The concordance of models × sentences of untied ranks; None with only one of either."""
    models, sentences = ranks.shape
    if min(models, sentences) < 2:
        return None
    return float(12 * ranks.mean(axis=0).var() / (sentences**2 - 1))
