"""The scale experiment: WH does not fix the scale of a topic, yet NMF-TR reads W alone."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble.ranks import overlap, rank_spread
from nmfcore.diagnose.stability.measures import correlation
from nmfcore.diagnose.topics.description import model_of
from nmfcore.factorize import Factorization
from nmfcore.methods.scores import shares, term_relevance, word_counting
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.support.validation import InputError

FACTORS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16)


@dataclass(frozen=True)
class Outcome:
    """What an ensemble's models wrote. Recalls are in `best_metric`; None without references."""

    distinct: int
    rank_range: float  # worst rank less best, averaged over the sentences
    base_recall: float | None  # the base summaries' mean
    average_recall: float | None  # the Average combiner's


@dataclass(frozen=True)
class ScaleEffect:
    fitted: Outcome
    rescaled: Outcome


@dataclass(frozen=True, eq=False)
class Reading:
    """One model's verdict. Its error is measured afresh from W and H."""

    scores: np.ndarray
    summary: tuple[int, ...]
    share: float  # the scaled topic's share of W
    error: float


@dataclass(frozen=True)
class ScaledTopic:
    before: Reading
    after: Reading
    drift: float  # the largest change in a cell of WH


@dataclass(frozen=True, eq=False)
class Likeness:
    """The ensemble's mean scores beside two that need no NMF. A correlation may be None."""

    scores: np.ndarray
    counts: np.ndarray
    lengths: np.ndarray  # in terms
    with_counts: float | None
    with_lengths: float | None


@dataclass(frozen=True, eq=False)
class ErrorAndQuality:
    """By model. Quality is recall or, without references, overlap with Average's summary."""

    errors: np.ndarray
    quality: np.ndarray
    correlation: float | None

    @property
    def at_lowest_error(self) -> float:
        return float(self.quality[self.errors.argmin()])


def quality_of(analysis: Analysis, summaries: tuple[tuple[int, ...], ...]) -> np.ndarray:
    """Recall in `best_metric` or, without references, the overlap with Average's summary."""
    if analysis.document.references:
        return analysis.scorer.values(summaries, analysis.settings.best_metric)
    average = analysis.indices("average")
    return np.array([overlap(summary, average) for summary in summaries])


def quality_name(analysis: Analysis) -> str:
    if analysis.document.references:
        return f"{ROUGE_METRICS[analysis.settings.best_metric]} recall"
    return "Overlap with Average"


def _outcome(analysis: Analysis) -> Outcome:
    spread, summaries = rank_spread(analysis), analysis.base_summaries
    moves = (len(set(summaries)), float((spread.worst - spread.best).mean()))
    if not analysis.document.references:
        return Outcome(*moves, None, None)
    recalls = quality_of(analysis, (*summaries, analysis.indices("average")))
    return Outcome(*moves, float(recalls[:-1].mean()), float(recalls[-1]))


@remembered
def scale_effect(analysis: Analysis) -> ScaleEffect:
    """The same fitted models, scored as the solver left them and with unit rows of H."""
    return ScaleEffect(*(_outcome(analysis.changed(rescale=on)) for on in (False, True)))


def _read(analysis: Analysis, fit: Factorization, topic: int) -> tuple[Reading, csr_array]:
    A, product = analysis.matrix.A, csr_array(fit.W) @ csr_array(fit.H)
    scores, error = term_relevance(A, [fit]), float(np.linalg.norm((A - product).data))
    share = float(shares(fit.topic_mass)[topic])
    return Reading(scores[0], analysis.select(scores)[0], share, error), product


@remembered
def scale_topic(analysis: Analysis, topic: int, factor: float, model: int = 0) -> ScaledTopic:
    """Multiply one column of a fitted model's W by `factor`, and divide that row of H by it."""
    fit = model_of(analysis.changed(rescale=False), model)
    if not 0 <= topic < fit.topics:
        raise InputError(f"the topics of this model run from 0 to {fit.topics - 1}, not {topic!r}")
    scaled = fit.scaled(np.where(np.arange(fit.topics) == topic, factor, 1))
    before, product = _read(analysis, fit, topic)
    after, scaled_product = _read(analysis, scaled, topic)
    return ScaledTopic(before, after, float(abs(product - scaled_product).max()))


@remembered
def telling_topic(analysis: Analysis, model: int = 0) -> tuple[int, float]:
    """The topic and the least of `FACTORS` above 1 that change the summary, if any does."""
    fitted = analysis.changed(rescale=False)
    parts = (analysis.matrix.A.T @ model_of(fitted, model).W).T
    whole = parts.sum(axis=0)
    for factor in (factor for factor in FACTORS if factor > 1):
        for topic, summary in enumerate(analysis.select(whole + (factor - 1) * parts)):
            if summary != fitted.base_summaries[model]:
                return topic, factor
    return 0, FACTORS[-1]


@remembered
def word_count_likeness(analysis: Analysis) -> Likeness:
    A, scores = analysis.matrix.A, analysis.scores.mean(axis=0)
    plain = word_counting(A), A.sum(axis=0)
    return Likeness(scores, *plain, *(correlation(scores, other) for other in plain))


@remembered
def error_and_quality(analysis: Analysis) -> ErrorAndQuality:
    """Whether the models that fit A better write better summaries."""
    errors = np.array([fit.error for fit in analysis.raw_fits])
    quality = quality_of(analysis, analysis.base_summaries)
    return ErrorAndQuality(errors, quality, correlation(errors, quality))
