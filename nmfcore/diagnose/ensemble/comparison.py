"""Where a summary stands among the base summaries, and how it changes as the ensemble grows."""

from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.ensemble.ranks import mean_overlap
from nmfcore.support.validation import InputError

PAPER_SIZES = (2, 4, 6, 8, 10, 20, 30, 40, 50, 100)
RERUNS = 5


@dataclass(frozen=True, eq=False)
class Standing:
    """One summary's recall, in the setting's `best_metric`, among the base and random summaries."""

    recall: float
    base: np.ndarray
    random: np.ndarray
    best_random: Summary

    @property
    def beats(self) -> int:
        return int((self.base < self.recall).sum())

    @property
    def ties(self) -> int:
        return int((self.base == self.recall).sum())

    @property
    def loses_to(self) -> int:
        return int((self.base > self.recall).sum())


@dataclass(frozen=True, eq=False)
class Growth:
    sizes: tuple[int, ...]
    agreement: np.ndarray  # by size: the mean overlap of the reruns' summaries
    recalls: np.ndarray | None  # sizes × reruns, in `best_metric`; None without references


@remembered
def standing(analysis: Analysis, method: str = "average") -> Standing:
    scorer, metric = analysis.scorer, analysis.settings.best_metric
    random = scorer.values(analysis.random_summaries, metric)
    best_random = analysis.summary_of(analysis.random_summaries[random.argmax()], "best-random")
    recall = float(scorer.values([analysis.indices(method)], metric)[0])
    return Standing(recall, scorer.values(analysis.base_summaries, metric), random, best_random)


@remembered
def growth(analysis: Analysis, method: str = "average", reruns: int = RERUNS) -> Growth:
    """A combiner's summaries at growing sizes, in this run and the runs that follow it."""
    if analysis.settings.diversity == "sweep":
        raise InputError("with every count in [r, 2r] once, the document fixes the ensemble's size")
    sizes = (*(size for size in (1, *PAPER_SIZES, 200, 500) if size < analysis.size), analysis.size)
    by_run = []
    for step in range(reruns):
        rerun = analysis.changed(run=analysis.settings.run + step)
        _ = rerun.raw_fits  # one batch, of which every size is a prefix
        by_run.append([rerun.changed(models=size).indices(method) for size in sizes])
    by_size = list(zip(*by_run, strict=True))
    agreement = np.array([mean_overlap(summaries) for summaries in by_size])
    if not analysis.document.references:
        return Growth(sizes, agreement, None)
    metric = analysis.settings.best_metric
    return Growth(sizes, agreement, np.array([analysis.scorer.values(s, metric) for s in by_size]))
