"""Why a sentence scored as it did: where it ranks, and what its terms and the topics contribute."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, Model, remembered
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.errors.contest import Contender, Side, contender
from nmfcore.diagnose.topics.description import describe_topics
from nmfcore.factorize import Factorization, stack
from nmfcore.methods.method import Parts
from nmfcore.methods.scores import term_weights, topic_weights
from nmfcore.support.validation import check_sentence_index


@dataclass(frozen=True)
class Part:
    label: str
    value: float
    sentence: int | None = None  # for a topic: its strongest sentence, if that names it


@dataclass(frozen=True, repr=False)
class Contributions:
    """A sentence's score, taken apart.

    Attributes
    ----------
    score : float
    terms, topics : tuple of Part
        Each has a `label` and a `value`, the largest first. Each tuple adds up to `score`, or is
        empty if the score has no such parts.
    pooled : bool
        Whether the topics are those of several models, pooled by their strongest sentence.
    of_tie_break : bool
        Whether the method's value has no parts, so that `score` is the one that breaks its ties.
    """

    score: float
    terms: tuple[Part, ...] = ()
    topics: tuple[Part, ...] = ()
    pooled: bool = False
    of_tie_break: bool = False

    def __repr__(self) -> str:
        parts = f"{len(self.terms)} terms, {len(self.topics)} topics"
        return f"<Contributions to {self.score:.4g}: {parts}>"


@remembered
def contributions(analysis: Analysis, sentence: int, side: Side = "average") -> Contributions:
    """Take apart a sentence's score under a method or a base model.

    Parameters
    ----------
    analysis : Analysis
    sentence : int
        From 0.
    side : str, callable or int, default "average"
        A method's name, a function, or a base model's index.

    Returns
    -------
    Contributions
    """
    check_sentence_index(sentence, len(analysis.document.sentences))
    chosen = contender(analysis, side)
    score, parts = _score_and_parts(analysis, chosen, sentence)
    rows = analysis.matrix.boolean[:, [sentence]].nonzero()[0]
    weights = parts.term_weights
    if parts.models and parts.score == "tr":  # the other scores read H, which has no terms
        fits = ((analysis.model(model), weight) for model, weight in parts.models.items())
        weights = np.sum([weight * term_weights(fit) for fit, weight in fits], axis=0)
    terms = (
        () if weights is None else _ranked(Part(analysis.matrix.terms[r], weights[r]) for r in rows)
    )
    topics = _topics(analysis, parts, sentence, rows)
    return Contributions(score, terms, topics, len(parts.models) > 1, parts.of_tie_break)


def _score_and_parts(analysis: Analysis, chosen: Contender, sentence: int) -> tuple[float, Parts]:
    if isinstance(chosen.side, int):
        score = analysis.scores[chosen.side, sentence]
        return float(score), Parts({chosen.side: 1}, analysis.settings.score)
    method = chosen.side
    parts = method.parts(analysis, sentence) if method.parts else Parts()
    values = method.ties(analysis).values if parts.of_tie_break else analysis.ranking(method).values
    assert values is not None
    return float(values[sentence]), parts


def _by_topic(fit: Factorization, score: str, sentence: int, rows: np.ndarray) -> np.ndarray:
    if score == "tr":
        return stack([fit])[:, rows].sum(axis=1) / (fit.topic_mass.sum() or 1)
    return topic_weights(fit, score) * fit.H[:, sentence]


def _topics(analysis: Analysis, parts: Parts, sentence: int, rows: np.ndarray) -> tuple[Part, ...]:
    def values(model: Model) -> np.ndarray:
        return parts.models[model] * _by_topic(analysis.model(model), parts.score, sentence, rows)

    if len(parts.models) == 1:
        (model,) = parts.models
        own = values(model)
        return _ranked(
            Part(
                f"{each.index + 1}: {each.label}",
                own[each.index],
                each.sentence if each.is_sentence else None,
            )
            for each in describe_topics(analysis, model)
        )
    # Every model numbers its topics differently, so pool them by their strongest sentence.
    pooled = np.zeros(len(analysis.document.sentences))
    for model in parts.models:
        np.add.at(pooled, analysis.model(model).H.argmax(axis=1), values(model))
    return _ranked(Part(f"sentence {at + 1}", value, at) for at, value in enumerate(pooled))


def _ranked(parts: Iterable[Part]) -> tuple[Part, ...]:
    positive = (
        Part(part.label, float(part.value), part.sentence) for part in parts if part.value > 0
    )
    return tuple(sorted(positive, key=lambda part: -part.value))


def parts_claim(analysis: Analysis, sentence: int, side: Side) -> Claim:
    """What the chart of a sentence's contributions shows, or why there is none."""
    found = contributions(analysis, sentence, side)
    chosen = contender(analysis, side)
    if not (found.terms or found.topics):
        return Claim("no parts", f"{chosen.label} gives this sentence no parts by term or topic.")
    score = f"{found.score:.4g}"
    both = "The terms, like the topics," if found.terms and found.topics else ""
    what = both or ("The terms" if found.terms else "The topics")
    text = f"{what} add up to {score}."
    if found.of_tie_break:
        text = f"{chosen.label}'s own values have no parts. {text} That score breaks its ties."
    if found.pooled:
        text += " Topics are pooled over the models by their strongest sentence."
    return Claim("parts", text, figures={"Sum of the parts": score})
