"""Why a sentence scored as it did: what its terms and the topics contribute."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.errors.contest import Side, contender
from nmfcore.diagnose.topics.description import Model, describe_topics, model_of
from nmfcore.factorize import Factorization, stack
from nmfcore.methods.scores import shares, term_weights
from nmfcore.support.validation import InputError

_SINGLE_MODELS = {"nmf-tr": "baseline", "stacking": "stacking"}
_QUANTILES = {"median": 0.5, "quartile": 0.75}
# These count ranks, which have no parts. The mean score breaks their ties.
BY_RANKS = ("voting", "ranking")


@dataclass(frozen=True)
class Part:
    label: str
    value: float


@dataclass(frozen=True)
class Contributions:
    """`terms` and `topics`, largest first, each add up to `score`, unless the score has none."""

    score: float
    terms: tuple[Part, ...] = ()
    topics: tuple[Part, ...] = ()
    pooled: bool = False  # whether the topics are those of several models


@remembered
def contributions(analysis: Analysis, sentence: int, side: Side = "average") -> Contributions:
    """A sentence's score under a method or base model, taken apart."""
    total = len(analysis.document.sentences)
    if not 0 <= sentence < total:
        raise InputError(f"sentence indices run from 0 to {total - 1}")
    chosen = contender(analysis, side)
    score, rows = float(chosen.ranking.values[sentence]), _term_rows(analysis, sentence)
    if chosen.side == "frequency":
        return Contributions(score, _terms(analysis, rows, analysis.matrix.A.sum(axis=1)))
    if chosen.side == "nmf-tp":
        values = shares(analysis.baseline.topic_mass) * analysis.baseline.H[:, sentence]
        return Contributions(score, topics=_topics(analysis, "baseline", values))
    if chosen.side in BY_RANKS:
        return contributions(analysis, sentence, "average")
    mixture = _mixture(analysis, sentence, chosen.side)
    if not mixture:
        return Contributions(score)
    weights = np.sum([w * term_weights(model_of(analysis, m)) for m, w in mixture.items()], axis=0)
    topics = _mixed_topics(analysis, rows, mixture)
    return Contributions(score, _terms(analysis, rows, weights), topics, len(mixture) > 1)


def _term_rows(analysis: Analysis, sentence: int) -> np.ndarray:
    """The rows of A for a sentence's terms."""
    return analysis.matrix.A[:, [sentence]].nonzero()[0]


def _mixture(analysis: Analysis, sentence: int, side: Side) -> dict[Model, float]:
    """The models whose NMF-TR scores make up the sentence's, with their weights."""
    if isinstance(side, int):
        return {side: 1}
    if side == "best-base":
        return {analysis.best_model: 1}
    if side == "average":
        return dict.fromkeys(range(analysis.size), 1 / analysis.size)
    if side in _QUANTILES:
        order = np.argsort(analysis.scores[:, sentence], kind="stable").tolist()
        below, upper = divmod(_QUANTILES[side] * (analysis.size - 1), 1)
        return dict(zip(order[int(below) :], (1 - upper, upper) if upper else (1,), strict=False))
    return {_SINGLE_MODELS[side]: 1} if side in _SINGLE_MODELS else {}


def _topic_values(fit: Factorization, rows: np.ndarray) -> np.ndarray:
    return stack([fit])[:, rows].sum(axis=1) / (fit.topic_mass.sum() or 1)


def _mixed_topics(
    analysis: Analysis, rows: np.ndarray, mixture: dict[Model, float]
) -> tuple[Part, ...]:
    if len(mixture) == 1:
        (model,) = mixture
        return _topics(analysis, model, _topic_values(model_of(analysis, model), rows))
    # Every model numbers its topics differently, so pool them by their strongest sentence.
    pooled = np.zeros(len(analysis.document.sentences))
    for model, weight in mixture.items():
        fit = model_of(analysis, model)
        np.add.at(pooled, fit.H.argmax(axis=1), weight * _topic_values(fit, rows))
    return _parts((f"led by sentence {index + 1}", value) for index, value in enumerate(pooled))


def _topics(analysis: Analysis, model: Model, values: np.ndarray) -> tuple[Part, ...]:
    topics = describe_topics(analysis, model)
    return _parts((f"{topic.index + 1}: {topic.label}", values[topic.index]) for topic in topics)


def _terms(analysis: Analysis, rows: np.ndarray, weights: np.ndarray) -> tuple[Part, ...]:
    return _parts((analysis.matrix.terms[row], weights[row]) for row in rows)


def _parts(values: Iterable[tuple[str, float]]) -> tuple[Part, ...]:
    largest_first = sorted(values, key=lambda part: -part[1])
    return tuple(Part(label, float(value)) for label, value in largest_first if value > 0)
