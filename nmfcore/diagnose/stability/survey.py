"""A survey of the topic count, with a shuffled matrix as the control."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble.ranks import mean_overlap
from nmfcore.diagnose.stability import measures
from nmfcore.diagnose.stability.agreement import paired_fits
from nmfcore.diagnose.stability.scale import quality_of
from nmfcore.diagnose.topics.themes import Concentration
from nmfcore.factorize import Factorization, estimate_seconds, topic_count

MODELS = 10  # for each count, and as many again for the control
COUNTS = 8
SWAPS_A_CELL = 10


@dataclass(frozen=True)
class FitQuality:
    """Means over the models of one matrix and one topic count."""

    error: float  # as a share of A's length
    stability: float  # ATS
    single_sentences: float

    @classmethod
    def of(cls, A: csr_array, fits: Sequence[Factorization]) -> "FitQuality":
        terms = [measures.top_terms(fit.W) for fit in paired_fits(fits)]
        return cls(
            float(np.mean([fit.error for fit in fits]) / np.sqrt(A.nnz)),
            measures.over_pairs(measures.term_stability, terms) or 0.0,
            Concentration.of(fits).single_sentences,
        )


@dataclass(frozen=True)
class SurveyPoint:
    topics: int
    document: FitQuality
    shuffled: FitQuality
    overlap: float  # between the base summaries
    recall: float | None  # their mean, in `best_metric`; None without references


@dataclass(frozen=True)
class Survey:
    points: tuple[SurveyPoint, ...]
    formula: int  # the paper's r, which is among the points

    def at(self, topics: int) -> SurveyPoint:
        return next(point for point in self.points if point.topics == topics)


def shuffled(A: csr_array, seed: int = 0) -> csr_array:
    """A Boolean matrix with A's row and column sums, in which terms meet by chance."""
    terms, sentences = (side.tolist() for side in A.nonzero())
    cells = set(zip(terms, sentences, strict=True))
    swaps = np.random.default_rng(seed).integers(len(cells), size=(SWAPS_A_CELL * len(cells), 2))
    for i, j in swaps.tolist():
        crossed = {(terms[i], sentences[j]), (terms[j], sentences[i])}
        if cells.isdisjoint(crossed):
            cells ^= crossed | {(terms[i], sentences[i]), (terms[j], sentences[j])}
            sentences[i], sentences[j] = sentences[j], sentences[i]
    return csr_array((np.ones(len(terms)), (terms, sentences)), A.shape)


def surveyed_counts(analysis: Analysis) -> list[int]:
    """Counts from 1 to twice the formula's in about equal ratios, with it and the one in use."""
    formula = topic_count(analysis.matrix.A)
    spread = np.geomspace(1, min(2 * formula, *analysis.matrix.A.shape), COUNTS)
    return sorted({*spread.round().astype(int).tolist(), formula, analysis.topics})


def survey_seconds(analysis: Analysis) -> float:
    counts = surveyed_counts(analysis) * 2 * MODELS
    return estimate_seconds(analysis.matrix.A, counts, len(counts))


def as_part(analysis: Analysis, before: int, total: int) -> Analysis:
    """An analysis whose fits report as part of a job of `total` fits, `before` of them done."""
    if (progress := analysis.progress) is None:
        return analysis
    return analysis.replaced(progress=lambda done, _: progress(before + done, total))


def _point(analysis: Analysis, control: csr_array, before: int, total: int) -> SurveyPoint:
    real = as_part(analysis, before, total)
    fits, summaries = real.raw_fits, real.base_summaries
    seeds = [fit.seed for fit in fits]
    controls = as_part(analysis, before + MODELS, total).fit(control, real.topics, seeds)
    qualities = FitQuality.of(real.matrix.A, fits), FitQuality.of(control, controls)
    recall = float(quality_of(real, summaries).mean()) if real.document.references else None
    return SurveyPoint(real.topics, *qualities, mean_overlap(summaries), recall)


@remembered
def survey_topics(analysis: Analysis) -> Survey:
    """Error, stability and ROUGE of randomly started models, for a range of topic counts."""
    counts, control = surveyed_counts(analysis), shuffled(analysis.matrix.A, analysis.settings.seed)
    small = analysis.changed(models=MODELS, diversity="fixed", start="random")
    points = (
        _point(small.changed(topics=count), control, 2 * MODELS * at, 2 * MODELS * len(counts))
        for at, count in enumerate(counts)
    )
    return Survey(tuple(points), topic_count(analysis.matrix.A))
