"""Whether an ensemble's topics are themes or single sentences, and whether they recur."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.agreement import FEWEST_MODELS, read_models
from nmfcore.diagnose.topics.description import SINGLE_SENTENCE, Topic, topics_by_index
from nmfcore.diagnose.topics.matching import TWIN
from nmfcore.diagnose.topics.rows import (
    DIGITS,
    live_term_rows,
    row_maxima,
    sentence_rows,
    unit_rows,
)
from nmfcore.factorize import Factorization

MOST_MATCHED = 100  # models
MATCHED_TOPICS = 3_000  # over all those models


@dataclass(frozen=True, eq=False, repr=False)
class Concentration:
    """How much of each topic of some models is its strongest sentence.

    Attributes
    ----------
    values : ndarray
        For each topic that is not empty, that sentence's share of the squared length of its row.
    models : int
        How many models were read.
    single_sentences : float or None
        The share of those topics in which it is over 80%. None if every topic is empty.
    """

    values: np.ndarray
    models: int

    def __repr__(self) -> str:
        return f"<Concentration of {len(self.values):,} topics in {self.models:,} models>"

    @classmethod
    def of(cls, fits: Iterable[Factorization]) -> "Concentration":
        models = list(fits)
        values = row_maxima(unit_rows(sentence_rows(models))) ** 2
        has_terms = np.concatenate([fit.topic_mass > 0 for fit in models])
        return cls(values[(values > 0) & has_terms].round(DIGITS), len(models))

    @property
    def single_sentences(self) -> float | None:
        return float((self.values > SINGLE_SENTENCE).mean()) if len(self.values) else None


@dataclass(frozen=True)
class RecurringTopic:
    topic: Topic  # as the first model that has it found it
    models: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Recurrence:
    """Every different topic that some base models found.

    Attributes
    ----------
    topics : tuple of RecurringTopic
        Each has `.topic`, as the first model to find it did, and `.models`, the indices of all
        that found it. The most frequent comes first.
    models : int
        How many base models were read.
    in_every_model : int
        How many of the topics all of those found.
    """

    topics: tuple[RecurringTopic, ...]
    models: int

    def __repr__(self) -> str:
        return f"<Recurrence of {len(self.topics):,} topics in {self.models:,} models>"

    @property
    def in_every_model(self) -> int:
        return sum(len(topic.models) == self.models for topic in self.topics)


@remembered
def topic_concentration(analysis: Analysis) -> Concentration:
    """How far the base models' topics are single sentences.

    Parameters
    ----------
    analysis : Analysis
        Of a long document, an even sample of the models is read.

    Returns
    -------
    Concentration
    """
    fits = analysis.changed(rescale=False).sound_fits
    return Concentration.of(fits[model] for model in read_models(analysis))


def group_twins(models: Iterable[csr_array]) -> list[list[tuple[int, int]]]:
    """Group several models' topics (rows) as (model, topic). All match the first of their group."""
    groups: list[list[tuple[int, int]]] = []
    firsts: csr_array | None = None
    for model, weights in enumerate(models):
        topics = unit_rows(weights)
        twins: dict[int, int] = {} if firsts is None else _twins(topics, firsts)
        for topic, group in twins.items():
            groups[group].append((model, topic))
        filled = np.flatnonzero(np.diff(topics.indptr)).tolist()
        if new := [topic for topic in filled if topic not in twins]:
            groups += [[(model, topic)] for topic in new]
            firsts = topics[new] if firsts is None else vstack([firsts, topics[new]], "csr")
    return groups


def _twins(topics: csr_array, others: csr_array) -> dict[int, int]:
    from scipy.optimize import linear_sum_assignment

    cosines = (topics @ others.T).toarray()
    cosines[cosines < TWIN] = 0
    pairs = zip(*linear_sum_assignment(cosines, maximize=True), strict=True)
    return {int(topic): int(other) for topic, other in pairs if cosines[topic, other]}


@remembered
def recurring_topics(analysis: Analysis) -> Recurrence:
    """Every different topic that the base models found, and which of them found it.

    Parameters
    ----------
    analysis : Analysis
        An even sample of at most 100 models is read, and fewer of a long document.

    Returns
    -------
    Recurrence
    """
    most = min(MOST_MATCHED, max(FEWEST_MODELS, MATCHED_TOPICS // analysis.topics))
    models = read_models(analysis, most)
    groups = group_twins(live_term_rows([analysis.model(model)]) for model in models)
    described = {at: topics_by_index(analysis, models[at]) for at in {g[0][0] for g in groups}}
    found = []
    for group in groups:
        at, index = group[0]
        finders = tuple(models[each] for each, _ in group)
        found.append(RecurringTopic(described[at][index], finders))
    found.sort(key=lambda each: (-len(each.models), each.topic.sentences))
    return Recurrence(tuple(found), len(models))
