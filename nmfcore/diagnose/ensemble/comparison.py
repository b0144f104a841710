"""Where a summary stands among the base summaries, and how it changes as the ensemble grows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import SCORE_DECIMALS, quality_of
from nmfcore.diagnose.ensemble.ranks import mean_overlap
from nmfcore.methods import MethodLike
from nmfcore.support.validation import InputError, check_count

PAPER_SIZES = (2, 4, 6, 8, 10, 20, 30, 40, 50, 100)
RERUNS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Standing:
    """One summary among the base summaries and the random control, in the leading metric.

    Attributes
    ----------
    quality : float
        The summary's score.
    base : ndarray
        Each base summary's score.
    random : ndarray
        The scores of as many distinct random summaries as the models wrote.
    best_random : Summary
    beats, ties, loses_to : int
        How many base summaries score lower, the same and higher.
    """

    quality: float
    base: np.ndarray
    random: np.ndarray
    best_random: Summary

    def __repr__(self) -> str:
        return f"<Standing: beats {self.beats}, ties {self.ties}, loses to {self.loses_to}>"

    @property
    def _gaps(self) -> np.ndarray:
        return (self.quality - self.base).round(SCORE_DECIMALS)

    @property
    def beats(self) -> int:
        return int((self._gaps > 0).sum())

    @property
    def ties(self) -> int:
        return int((self._gaps == 0).sum())

    @property
    def loses_to(self) -> int:
        return int((self._gaps < 0).sum())


@dataclass(frozen=True, eq=False, repr=False)
class Growth:
    """A method's summaries in several repeats, as the ensemble grows.

    Attributes
    ----------
    sizes : tuple of int
    agreement : ndarray
        For each size, the mean Jaccard overlap of two repeats' summaries.
    qualities : ndarray of shape (sizes, repeats), or None
        The summaries' scores in the leading metric. None without references.
    """

    sizes: tuple[int, ...]
    agreement: np.ndarray
    qualities: np.ndarray | None

    def __repr__(self) -> str:
        return f"<Growth over the sizes {self.sizes}>"


@remembered
def summary_by(analysis: Analysis, method: MethodLike) -> Summary:
    return analysis.summary(method)


class RandomControl(NamedTuple):
    scores: np.ndarray
    best: Summary


@remembered
def random_control(analysis: Analysis) -> RandomControl:
    """As many distinct random summaries as the models wrote, scored."""
    scores = analysis.quality(analysis.random_summaries)
    best = analysis.random_summaries[scores.argmax()]
    return RandomControl(scores, analysis.summary_of(best, "best-random"))


def standing(analysis: Analysis, method: MethodLike = "average") -> Standing:
    """Place a method's summary among the base summaries and the random control.

    Parameters
    ----------
    analysis : Analysis
        Its document needs references.
    method : str or callable, default "average"
        A method or an outside system.

    Returns
    -------
    Standing
    """
    quality = quality_of(summary_by(analysis, method))
    return Standing(quality, analysis.base_quality, *random_control(analysis))


@remembered
def growth(analysis: Analysis, method: MethodLike = "average", reruns: int = RERUNS) -> Growth:
    """Follow a combiner through growing ensembles, in this repeat and those after it.

    Parameters
    ----------
    analysis : Analysis
    method : str or callable, default "average"
    reruns : int, default 5
        The number of repeats. Each but the first fits an ensemble.

    Returns
    -------
    Growth
    """
    check_count("reruns", reruns, 1)
    if analysis.settings.diversity == "sweep":
        raise InputError("with every count in [r, 2r] once, the document fixes the ensemble's size")
    sizes = (*(size for size in (1, *PAPER_SIZES, 200, 500) if size < analysis.size), analysis.size)
    by_repeat = []
    for step in range(reruns):
        repeat = analysis.changed(run=analysis.settings.run + step)
        _ = repeat.raw_fits  # one batch, of which every size is a prefix
        by_repeat.append([repeat.changed(models=size).indices(method) for size in sizes])
    by_size = list(zip(*by_repeat, strict=True))
    agreement = np.array([mean_overlap(summaries) for summaries in by_size])
    if not analysis.document.references:
        return Growth(sizes, agreement, None)
    if analysis.method(method).kind == "system":  # its text is scored as given
        quality = quality_of(summary_by(analysis, method))
        return Growth(sizes, agreement, np.full((len(sizes), reruns), quality))
    return Growth(sizes, agreement, np.array([analysis.quality(each) for each in by_size]))
