"""How good a summary is or, where there are no references, how near it is to Average's."""

from collections.abc import Sequence

import numpy as np

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import points
from nmfcore.diagnose.ensemble.ranks import overlap
from nmfcore.methods.selection import Indices


def quality_of(analysis: Analysis, summaries: Sequence[Indices]) -> np.ndarray:
    if analysis.document.references:
        return analysis.quality(summaries)
    average = analysis.indices("average")
    return np.array([overlap(summary, average) for summary in summaries])


def quality_name(analysis: Analysis) -> str:
    return (
        analysis.settings.metric_title if analysis.document.references else "Overlap with Average"
    )


def quality_scale(analysis: Analysis) -> int:
    return analysis.settings.metric.scale if analysis.document.references else 100


def quality_title(analysis: Analysis) -> str:
    """For an axis or a column."""
    return quality_name(analysis) + (" %" if quality_scale(analysis) == 100 else "")


def quality_text(analysis: Analysis, value: float) -> str:
    return points(value, analysis.settings) if analysis.document.references else f"{value:.1%}"
