"""The working behind the lesson: a fit step by step, a score term by term, and luck."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.measures import strongest_topics
from nmfcore.diagnose.topics.description import Topic, describe_topics, model_of
from nmfcore.factorize import Factorization
from nmfcore.methods.scores import term_weights

STOPS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)


@dataclass(frozen=True)
class WorkedScore:
    """A model's best sentence, and the sums behind its NMF-TR score."""

    sentence: int
    weights: dict[str, float]  # of its terms, the heaviest first
    row: tuple[float, ...]  # the heaviest term's row of W, largest first and less zeros
    total: float  # the sum of W

    @property
    def score(self) -> float:
        return sum(self.weights.values())


def commonest_terms(analysis: Analysis) -> tuple[list[str], int]:
    """The terms that most sentences hold, and how many hold each."""
    counts = analysis.matrix.A.sum(axis=1)
    rows = np.flatnonzero(counts == counts.max())
    return [analysis.matrix.terms[row] for row in rows], int(counts.max())


@remembered
def convergence(analysis: Analysis, model: int = 0) -> tuple[Factorization, ...]:
    """A base model, not rescaled, after 1, 2, 3, … iterations in growing steps, to its last."""
    last = model_of(analysis.changed(rescale=False), model)
    again = (analysis.matrix.A, last.topics, [last.seed])
    stops = [stop for stop in STOPS if stop < last.iterations]
    early = (analysis.fit(*again, start=analysis.settings.start, max_iter=k)[0] for k in stops)
    return (*early, last)


def largest_groups(analysis: Analysis, model: int = 0) -> list[tuple[Topic, list[int]]]:
    """A model's topics with the sentences whose strongest topic each is, the largest first."""
    fitted = analysis.changed(rescale=False)
    labels = strongest_topics(model_of(fitted, model).H)
    topics = describe_topics(fitted, model)
    groups = [(topic, np.flatnonzero(labels == topic.index).tolist()) for topic in topics]
    return sorted((group for group in groups if group[1]), key=lambda group: -len(group[1]))


@remembered
def worked_score(analysis: Analysis, model: int = 0) -> WorkedScore:
    fit, sentence = model_of(analysis, model), int(analysis.ranks[model].argmin())
    weights, held = term_weights(fit), analysis.matrix.A[:, [sentence]].nonzero()[0]
    held = held[np.argsort(-weights[held], kind="stable")]
    row = np.sort(fit.W[held[0]])[::-1]
    named = {analysis.matrix.terms[term]: float(weights[term]) for term in held}
    return WorkedScore(sentence, named, tuple(row[row > 0].tolist()), float(fit.topic_mass.sum()))


def first_dissenter(analysis: Analysis) -> int | None:
    """The first base model whose summary is not the first model's."""
    summaries = analysis.base_summaries
    return next((model for model, own in enumerate(summaries) if own != summaries[0]), None)


def expected_best(values: ArrayLike) -> np.ndarray:
    """For k from 1 to all of them, the mean of the largest of k values, over every choice of k."""
    ordered = np.sort(values)[::-1]
    size, below = len(ordered), np.arange(len(ordered))[::-1]
    # The chance that each value is the largest of k is C(below, k - 1) / C(size, k).
    chances, means = np.full(size, 1 / size), []
    for k in range(1, size + 1):
        means.append(chances @ ordered)
        chances *= np.maximum(below - k + 1, 0) * (k + 1) / (k * max(size - k, 1))
    return np.array(means)
