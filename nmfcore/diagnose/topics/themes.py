"""Whether an ensemble's topics are themes or single sentences, and whether they recur."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.agreement import FEWEST_MODELS, read_models
from nmfcore.diagnose.topics.description import (
    SINGLE_SENTENCE,
    TWIN,
    Topic,
    describe_topics,
    sentence_shares,
    unit_rows,
)
from nmfcore.factorize import Factorization

MOST_MATCHED = 100  # models
MATCHED_TOPICS = 3_000  # over all those models


@dataclass(frozen=True, eq=False)
class Concentration:
    """For every topic of some models, how much of it is its strongest sentence."""

    values: np.ndarray
    models: int

    @classmethod
    def of(cls, fits: Iterable[Factorization]) -> "Concentration":
        by_model = [sentence_shares(fit).max(axis=1) for fit in fits]
        values = np.concatenate(by_model)
        return cls(values[values > 0], len(by_model))

    @property
    def single_sentences(self) -> float:
        """The share of the topics, empty ones aside, that are one sentence."""
        return float((self.values > SINGLE_SENTENCE).mean())


@dataclass(frozen=True)
class RecurringTopic:
    topic: Topic  # as the first model that has it found it
    models: tuple[int, ...]


@dataclass(frozen=True)
class Recurrence:
    topics: tuple[RecurringTopic, ...]  # the most frequent first
    models: int  # how many base models were matched

    @property
    def in_every_model(self) -> int:
        return sum(len(topic.models) == self.models for topic in self.topics)


@remembered
def topic_concentration(analysis: Analysis) -> Concentration:
    fits = analysis.changed(rescale=False).sound_fits
    return Concentration.of(fits[model] for model in read_models(analysis))


def group_twins(models: Iterable[np.ndarray]) -> list[list[tuple[int, int]]]:
    """Group the columns of several W as (model, topic), each group a twin of its first member."""
    groups: list[list[tuple[int, int]]] = []
    firsts: np.ndarray | None = None
    for model, W in enumerate(models):
        topics = unit_rows(W.T)
        twins: dict[int, int] = {} if firsts is None else _twins(topics, firsts)
        for topic, group in twins.items():
            groups[group].append((model, topic))
        new = [topic for topic in np.flatnonzero(W.any(axis=0)).tolist() if topic not in twins]
        groups += [[(model, topic)] for topic in new]
        firsts = topics[new] if firsts is None else np.vstack([firsts, topics[new]])
    return groups


def _twins(topics: np.ndarray, others: np.ndarray) -> dict[int, int]:
    from scipy.optimize import linear_sum_assignment

    cosines = topics @ others.T
    cosines[cosines < TWIN] = 0
    pairs = zip(*linear_sum_assignment(cosines, maximize=True), strict=True)
    return {int(topic): int(other) for topic, other in pairs if cosines[topic, other]}


@remembered
def recurring_topics(analysis: Analysis) -> Recurrence:
    """Every different topic that the models found, and which of them found it."""
    most = min(MOST_MATCHED, max(FEWEST_MODELS, MATCHED_TOPICS // analysis.topics))
    fitted, models = analysis.changed(rescale=False), read_models(analysis, most)
    groups = group_twins(fitted.sound_fits[model].W for model in models)
    described = {
        (at, topic.index): topic
        for at in {group[0][0] for group in groups}
        for topic in describe_topics(fitted, models[at])
    }
    found = [
        RecurringTopic(described[group[0]], tuple(models[at] for at, _ in group))
        for group in groups
    ]
    found.sort(key=lambda each: (-len(each.models), each.topic.sentence))
    return Recurrence(tuple(found), len(models))
