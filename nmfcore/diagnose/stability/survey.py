"""A survey of the topic count, with a shuffled matrix as the control."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble.ranks import mean_overlap
from nmfcore.diagnose.stability import measures
from nmfcore.diagnose.stability.agreement import paired_fits
from nmfcore.diagnose.topics.reconstruction import is_squared_error, is_usable, length_of
from nmfcore.diagnose.topics.themes import Concentration
from nmfcore.factorize import Factorization, topic_count

MODELS = 10  # for each count, and as many again for the control
COUNTS = 8
SWAPS_A_CELL = 10


@dataclass(frozen=True)
class FitQuality:
    """Means over the models of one matrix and one topic count. Empty models leave a None."""

    error: float  # as a share of A's length; under the KL loss, the error itself
    stability: float | None  # ATS
    single_sentences: float | None

    @classmethod
    def of(cls, analysis: Analysis, fits: Sequence[Factorization]) -> "FitQuality":
        unit = length_of(analysis.matrix.A) if is_squared_error(analysis.settings) else 1
        terms = [measures.top_terms(fit.W) for fit in paired_fits(fits)]
        return cls(
            float(np.mean([fit.error for fit in fits]) / unit),
            measures.over_pairs(measures.term_stability, terms),
            Concentration.of(fits).single_sentences,
        )


@dataclass(frozen=True)
class SurveyPoint:
    topics: int
    document: FitQuality
    shuffled: FitQuality
    overlap: float | None  # between the base summaries; None if sparsity empties a model
    quality: float | None  # their mean in the leading metric; None without references too


@dataclass(frozen=True, repr=False)
class Survey:
    """Models of a document and of a shuffled matrix, at several topic counts.

    Attributes
    ----------
    points : tuple of SurveyPoint
        Each has `.topics`, the summaries' `.overlap` and mean `.quality`, and `.document` and
        `.shuffled`, both with `.error`, `.stability` (ATS) and `.single_sentences`.
    formula : int
        The paper's r. `at(formula)` is its point.
    """

    points: tuple[SurveyPoint, ...]
    formula: int

    def __repr__(self) -> str:
        return f"<Survey of the topic counts {[point.topics for point in self.points]}>"

    def at(self, topics: int) -> SurveyPoint:
        return next(point for point in self.points if point.topics == topics)


def shuffled(A: csr_array, seed: int = 0) -> csr_array:
    """A with its terms dealt by chance. A term keeps its entries, a sentence its term count."""
    entries = A.tocoo()
    terms = entries.row.tolist()
    sentences = entries.col.tolist()
    cells = set(zip(terms, sentences, strict=True))
    swaps = np.random.default_rng(seed).integers(len(cells), size=(SWAPS_A_CELL * len(cells), 2))
    for i, j in swaps.tolist():
        crossed = {(terms[i], sentences[j]), (terms[j], sentences[i])}
        if cells.isdisjoint(crossed):
            cells ^= crossed | {(terms[i], sentences[i]), (terms[j], sentences[j])}
            sentences[i], sentences[j] = sentences[j], sentences[i]
    return csr_array((entries.data, (terms, sentences)), A.shape)


def surveyed_counts(analysis: Analysis) -> list[int]:
    """Counts from 1 to twice the formula's in about equal ratios, with it and the one in use."""
    formula = topic_count(analysis.matrix.boolean)
    spread = np.geomspace(1, min(2 * formula, *analysis.matrix.A.shape), COUNTS)
    return sorted({*spread.round().astype(int).tolist(), formula, analysis.topics})


def _trial(analysis: Analysis, topics: int) -> Analysis:
    whole = analysis.replaced(limit=None)
    return whole.changed(models=MODELS, diversity="fixed", start="random", topics=topics)


def survey_seconds(analysis: Analysis) -> float:
    counts = surveyed_counts(analysis)
    return sum(_trial(analysis, count).estimate_seconds(2 * MODELS) for count in counts)


def as_part(analysis: Analysis, before: int, total: int) -> Analysis:
    """An analysis whose fits report as part of a job of `total` fits, `before` of them done."""
    if (progress := analysis.progress) is None:
        return analysis
    return analysis.replaced(progress=lambda done, _: progress(before + done, total))


def _point(analysis: Analysis, control: csr_array, before: int, total: int) -> SurveyPoint:
    real = as_part(analysis, before, total)
    seeds = [fit.seed for fit in real.raw_fits]
    controls = as_part(analysis, before + MODELS, total).fit(control, real.topics, seeds)
    qualities = FitQuality.of(real, real.raw_fits), FitQuality.of(real, controls)
    if not all(map(is_usable, real.raw_fits)):
        return SurveyPoint(real.topics, *qualities, None, None)
    quality = float(real.base_quality.mean()) if real.document.references else None
    return SurveyPoint(real.topics, *qualities, mean_overlap(real.base_summaries), quality)


@remembered
def survey_topics(analysis: Analysis) -> Survey:
    """Error, stability and quality for a range of topic counts. It fits about 180 models.

    Parameters
    ----------
    analysis : Analysis
        Its `models`, `diversity` and `start` are ignored: each count gets 10 random starts.

    Returns
    -------
    Survey
    """
    counts = surveyed_counts(analysis)
    control = shuffled(analysis.matrix.A, analysis.settings.seed)
    total = 2 * MODELS * len(counts)
    points = (
        _point(_trial(analysis, count), control, 2 * MODELS * at, total)
        for at, count in enumerate(counts)
    )
    return Survey(tuple(points), topic_count(analysis.matrix.boolean))
