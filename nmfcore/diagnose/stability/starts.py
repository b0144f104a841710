"""Random, NNDSVD and constant starts compared on one document."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.quality import quality_of, quality_scale, quality_title
from nmfcore.diagnose.stability.survey import as_part
from nmfcore.diagnose.topics.reconstruction import is_usable
from nmfcore.settings import CONSTANTS

SEEDS = 10
# A constant start stays dense, so it costs about so many random ones.
_CONSTANT_COST = 4


@dataclass(frozen=True, eq=False)
class Start:
    """The fits from one start. The sequences leave out those that overflowed or are empty."""

    start: str | float
    failed: int
    errors: np.ndarray
    iterations: np.ndarray
    summaries: tuple[tuple[int, ...], ...]

    @property
    def label(self) -> str:
        if isinstance(self.start, str):
            return "Random" if self.start == "random" else self.start.upper()
        return f"All {self.start:g}"


def starts_seconds(analysis: Analysis) -> float:
    return analysis.estimate_seconds(2 * SEEDS + _CONSTANT_COST * len(CONSTANTS))


def _from_start(trial: Analysis) -> Start:
    fits = [fit for fit in trial.fits if is_usable(fit)]
    summaries = trial.select(trial.scores_of(fits)) if fits else ()
    return Start(
        trial.settings.start,
        trial.size - len(fits),
        np.array([fit.error for fit in fits]),
        np.array([fit.iterations for fit in fits]),
        summaries,
    )


@remembered
def compare_starts(analysis: Analysis) -> tuple[Start, ...]:
    """Ten seeds each of the random and NNDSVD starts, then each constant once."""
    sizes: dict[str | float, int] = {"random": SEEDS, "nndsvd": SEEDS}
    sizes |= dict.fromkeys(CONSTANTS, 1)
    found = []
    done = 0
    for start, models in sizes.items():
        trial = analysis.replaced(limit=None).changed(start=start, models=models, diversity="fixed")
        found.append(_from_start(as_part(trial, done, sum(sizes.values()))))
        done += models
    return tuple(found)


def shown_quality(analysis: Analysis, start: Start) -> np.ndarray:
    """The quality of each of a start's summaries, as pages show it."""
    if not start.summaries:
        return np.empty(0)
    return quality_scale(analysis) * quality_of(analysis, start.summaries)


def start_table(analysis: Analysis) -> pd.DataFrame:
    """Random, NNDSVD and constant starts compared. It fits 28 models.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    DataFrame
        A row for each start, with the mean error and quality of the fits that did not fail.
    """
    rows = (
        {
            "Start": start.label,
            "Fits": len(start.errors) + start.failed,
            "Failed": start.failed,
            "Distinct summaries": len(set(start.summaries)),
            "Error": pd.Series(start.errors).mean(),
            "Most iterations": int(start.iterations.max(initial=0)),
            quality_title(analysis): pd.Series(shown_quality(analysis, start)).mean(),
        }
        for start in compare_starts(analysis)
    )
    return pd.DataFrame(rows)
