"""What the models' scores follow, and whether a better fit writes a better summary."""

from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.measures import correlation
from nmfcore.diagnose.stability.quality import quality_of
from nmfcore.methods.scores import word_counting


@dataclass(frozen=True, eq=False, repr=False)
class Likeness:
    """The ensemble's mean scores beside two scores that need no NMF.

    Attributes
    ----------
    scores, counts, lengths : ndarray
        Each sentence's mean score, its score by word counting, and its number of terms.
    with_counts, with_lengths : float or None
        Pearson's correlations with the mean scores; None where one side does not vary.
    """

    scores: np.ndarray
    counts: np.ndarray
    lengths: np.ndarray
    with_counts: float | None
    with_lengths: float | None

    def __repr__(self) -> str:
        return f"<Likeness: {self.with_counts} with counts, {self.with_lengths} with lengths>"


@dataclass(frozen=True, eq=False, repr=False)
class ErrorAndQuality:
    """Each base model's error beside its summary's quality.

    Attributes
    ----------
    errors, quality : ndarray
        Quality is the leading metric or, without references, the overlap with Average's summary.
    correlation : float or None
        None where one side does not vary.
    at_lowest_error : float
        The quality of the first model with the lowest error.
    """

    errors: np.ndarray
    quality: np.ndarray
    correlation: float | None

    def __repr__(self) -> str:
        return f"<ErrorAndQuality of {len(self.errors):,} models, correlation {self.correlation}>"

    @property
    def at_lowest_error(self) -> float:
        return float(self.quality[self.errors.argmin()])


@remembered
def word_count_likeness(analysis: Analysis) -> Likeness:
    """How near the base models' mean score is to word counting and to sentence length.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    Likeness
    """
    scores = analysis.scores.mean(axis=0)
    counts = word_counting(analysis.matrix.boolean)
    lengths = analysis.matrix.boolean.sum(axis=0)
    correlations = correlation(scores, counts), correlation(scores, lengths)
    return Likeness(scores, counts, lengths, *correlations)


@remembered
def error_and_quality(analysis: Analysis) -> ErrorAndQuality:
    """Whether the base models that fit A better write better summaries.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    ErrorAndQuality
    """
    errors = np.array([fit.error for fit in analysis.sound_fits])
    quality = quality_of(analysis, analysis.base_summaries)
    return ErrorAndQuality(errors, quality, correlation(errors, quality))
