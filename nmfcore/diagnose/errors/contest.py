"""Two summaries set against each other. Every gap is the second's recall less the first's."""

from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.methods import Ranking
from nmfcore.support.validation import InputError

Side = str | int  # a method's name, or a base model's index


@dataclass(frozen=True, eq=False)
class Contender:
    side: Side
    label: str
    summary: Summary
    ranking: Ranking

    @property
    def indices(self) -> tuple[int, ...]:
        return self.summary.indices

    @property
    def recall(self) -> float:
        """In the setting's `best_metric`."""
        if self.summary.rouge is None:
            raise InputError("a summary wins or loses against references, and there are none")
        return self.summary.rouge[self.summary.settings.best_metric].recall

    @property
    def last_in(self) -> int:
        """The summary's lowest-ranked sentence."""
        return max(self.indices, key=self.ranking.ranks.__getitem__)

    @property
    def places(self) -> np.ndarray:
        """Each sentence's distance from the cut-off: -1 is the last one in, 1 the first out."""
        ranks = self.ranking.ranks
        behind = ranks - ranks[self.last_in]
        return np.where(behind > 0, behind, behind - 1)


@dataclass(frozen=True, eq=False)
class Contest:
    first: Contender
    second: Contender

    @property
    def gap(self) -> float:
        return self.second.recall - self.first.recall

    @property
    def loser(self) -> Contender:
        """The first, if they are level."""
        return self.first if self.gap >= 0 else self.second

    @property
    def winner(self) -> Contender:
        return self.second if self.gap >= 0 else self.first

    @property
    def differing(self) -> tuple[int, ...]:
        """The sentences that only one of the two holds."""
        return tuple(sorted(set(self.first.indices) ^ set(self.second.indices)))


@remembered
def contender(analysis: Analysis, side: Side = "average") -> Contender:
    if isinstance(side, str):
        method = analysis.method(side)
        return Contender(method.name, method.label, analysis.summary(side), analysis.ranking(side))
    if not 0 <= side < analysis.size:
        raise InputError(f"a base model is 0 to {analysis.size - 1}, not {side!r}")
    summary = analysis.summary_of(analysis.base_summaries[side], f"model {side + 1}")
    return Contender(int(side), f"Model {side + 1}", summary, Ranking.by(analysis.scores[side]))


def contest(analysis: Analysis, first: Side = "average", second: Side = "best-base") -> Contest:
    return Contest(contender(analysis, first), contender(analysis, second))
