"""Random, NNDSVD and constant starts compared on one document."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.stability.scale import quality_name, quality_of
from nmfcore.diagnose.stability.survey import as_part
from nmfcore.methods.scores import term_relevance
from nmfcore.settings import CONSTANTS

SEEDS = 10
# A constant start stays dense, so it costs about so many random ones.
_CONSTANT_COST = 4


@dataclass(frozen=True, eq=False)
class Start:
    """The fits from one start. The sequences leave out those that failed."""

    start: str | float
    failed: int
    errors: np.ndarray
    iterations: np.ndarray
    summaries: tuple[tuple[int, ...], ...]
    quality: np.ndarray  # recall or, without references, overlap with Average's summary

    @property
    def label(self) -> str:
        if isinstance(self.start, str):
            return "Random" if self.start == "random" else self.start.upper()
        return f"All {self.start:g}"


def starts_seconds(analysis: Analysis) -> float:
    return analysis.estimate_seconds(2 * SEEDS + _CONSTANT_COST * len(CONSTANTS))


def _from_start(analysis: Analysis, trial: Analysis) -> Start:
    fits = [fit for fit in trial.fits if not fit.failed]
    summaries = trial.select(term_relevance(trial.matrix.A, fits)) if fits else ()
    return Start(
        trial.settings.start,
        trial.size - len(fits),
        np.array([fit.error for fit in fits]),
        np.array([fit.iterations for fit in fits]),
        summaries,
        quality_of(analysis, summaries) if fits else np.empty(0),
    )


@remembered
def compare_starts(analysis: Analysis) -> tuple[Start, ...]:
    """Ten seeds each of the random and NNDSVD starts, then each constant once."""
    sizes: dict[str | float, int] = {"random": SEEDS, "nndsvd": SEEDS}
    sizes |= dict.fromkeys(CONSTANTS, 1)
    found, done = [], 0
    for start, models in sizes.items():
        trial = analysis.changed(start=start, models=models, diversity="fixed")
        found.append(_from_start(analysis, as_part(trial, done, sum(sizes.values()))))
        done += models
    return tuple(found)


def start_table(analysis: Analysis) -> pd.DataFrame:
    """A row for each start, with the mean error and quality of its fits."""
    rows = (
        {
            "Start": start.label,
            "Fits": len(start.errors) + start.failed,
            "Failed": start.failed,
            "Distinct summaries": len(set(start.summaries)),
            "Error": pd.Series(start.errors).mean(),
            "Most iterations": int(start.iterations.max(initial=0)),
            f"{quality_name(analysis)} %": 100 * pd.Series(start.quality).mean(),
        }
        for start in compare_starts(analysis)
    )
    return pd.DataFrame(rows)
