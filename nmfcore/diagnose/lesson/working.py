"""The working behind the lesson: a fit step by step, a score part by part, and luck."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.measures import strongest_topics
from nmfcore.diagnose.topics.description import Topic, topics_by_index
from nmfcore.diagnose.topics.rows import live_loads
from nmfcore.factorize import Factorization
from nmfcore.methods.scores import term_weights, topic_weights

STOPS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)
DRAWN_TOPICS = 3
FEWEST_DECIMALS = 3
MOST_DECIMALS = 9


@dataclass(frozen=True)
class WorkedScore:
    """A model's best sentence, and the parts that add up to its score."""

    sentence: int
    parts: dict[str, float]  # its terms under NMF-TR, and otherwise the topics; the largest first
    # Under NMF-TR only:
    row: tuple[float, ...]  # the first term's row of W, the largest first and without zeros
    total: float  # the sum of W


def commonest_terms(analysis: Analysis) -> tuple[list[str], int]:
    """The terms that most sentences hold, and how many hold each."""
    counts = analysis.matrix.boolean.sum(axis=1)
    rows = np.flatnonzero(counts == counts.max())
    return [analysis.matrix.terms[row] for row in rows], int(counts.max())


@remembered
def convergence(analysis: Analysis, model: int = 0) -> tuple[Factorization, ...]:
    """A base model, as fitted, at growing numbers of iterations. Each is a new fit.

    Parameters
    ----------
    analysis : Analysis
    model : int, default 0
        The base model's index.

    Returns
    -------
    tuple of Factorization
        After 1, 2, 3 and more iterations. The last is the finished model.
    """
    last = analysis.changed(rescale=False).model(model)
    again = (analysis.matrix.A, last.topics, [last.seed])
    stops = [stop for stop in STOPS if stop < last.iterations]
    early = (analysis.fit(*again, start=analysis.settings.start, max_iter=k)[0] for k in stops)
    return (*early, last)


@remembered
def drawn_groups(analysis: Analysis, model: int = 0) -> list[tuple[Topic, list[int]]]:
    """The topics that the lesson draws, each with the sentences whose strongest topic it is.

    They are those with the most sentences, and the largest comes first.
    """
    fitted = analysis.changed(rescale=False)
    labels = strongest_topics(live_loads(fitted.model(model)))
    groups = [
        (topic, np.flatnonzero(labels == topic.index).tolist())
        for topic in topics_by_index(fitted, model)
    ]
    return sorted(groups, key=lambda group: (-len(group[1]), group[1]))[:DRAWN_TOPICS]


@remembered
def worked_score(analysis: Analysis, model: int = 0) -> WorkedScore:
    fit = analysis.model(model)
    sentence = int(analysis.ranks[model].argmin())
    score = analysis.settings.score
    if score == "tr":
        values = term_weights(fit) * analysis.matrix.boolean[:, [sentence]].toarray().ravel()
        names = list(analysis.matrix.terms)
    else:
        values = topic_weights(fit, score) * fit.H[:, sentence]
        names = [f"topic {index + 1}" for index in range(fit.topics)]
    order = np.argsort(-values, kind="stable")[: np.count_nonzero(values)]
    parts = {names[at]: float(values[at]) for at in order}
    row = np.sort(fit.W[order[0]])[::-1] if score == "tr" and parts else np.empty(0)
    return WorkedScore(sentence, parts, tuple(row[row > 0].tolist()), float(fit.topic_mass.sum()))


def decimals_that_add_up(parts: Sequence[float]) -> int:
    """The fewest decimals at which the rounded parts add up to the rounded total."""
    for decimals in range(FEWEST_DECIMALS, MOST_DECIMALS):
        added = sum(round(part, decimals) for part in parts)
        if round(added, decimals) == round(sum(parts), decimals) > 0:
            return decimals
    return MOST_DECIMALS


def first_dissenter(analysis: Analysis) -> int | None:
    """The first base model whose summary is not the first model's."""
    summaries = analysis.base_summaries
    return next((model for model, own in enumerate(summaries) if own != summaries[0]), None)


def expected_best(values: ArrayLike) -> np.ndarray:
    """For k from 1 to all of them, the mean of the largest of k values, over every choice of k."""
    ordered = np.sort(values)[::-1]
    size = len(ordered)
    below = np.arange(size)[::-1]
    # The chance that each value is the largest of k is C(below, k - 1) / C(size, k).
    chances = np.full(size, 1 / size)
    means = []
    for k in range(1, size + 1):
        means.append(chances @ ordered)
        chances *= np.maximum(below - k + 1, 0) * (k + 1) / (k * max(size - k, 1))
    return np.array(means)
