"""ROUGE results: raw counts for many summaries, and the scores of one."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Score:
    """One metric, each value from 0 to 1."""

    recall: float
    precision: float
    f: float


@dataclass(frozen=True)
class Rouge:
    rouge1: Score
    rouge2: Score
    rougeL: Score

    def __getitem__(self, metric: str) -> Score:
        return vars(self)[metric]

    def values(self, measure: str = "recall") -> dict[str, float]:
        """The three metrics' `recall`, `precision` or `f`, by name."""
        return {metric: getattr(score, measure) for metric, score in vars(self).items()}


@dataclass(frozen=True, eq=False)
class Tally:
    """Counts for many summaries. The last axis is always ROUGE-1, ROUGE-2, ROUGE-L."""

    hits: np.ndarray  # summaries × references × 3
    reference_sizes: np.ndarray  # references × 3
    summary_sizes: np.ndarray  # summaries × 3

    @property
    def recall(self) -> np.ndarray:
        """Summaries × 3, with the references pooled as by Perl ROUGE's `-f A`."""
        return self.hits.sum(axis=1) / np.maximum(self.reference_sizes.sum(axis=0), 1)

    @property
    def precision(self) -> np.ndarray:
        return self.hits.sum(axis=1) / np.maximum(self.summary_sizes * self.hits.shape[1], 1)

    @property
    def f(self) -> np.ndarray:
        """The harmonic mean of the two, in one division, so that equal values tie exactly."""
        sizes = self.reference_sizes.sum(axis=0) + self.summary_sizes * self.hits.shape[1]
        return 2 * self.hits.sum(axis=1) / np.maximum(sizes, 1)

    def values(self, measure: str) -> np.ndarray:
        """Summaries × 3: `recall`, `precision` or `f`."""
        return getattr(self, measure)

    def by_reference(self, measure: str) -> np.ndarray:
        """Summaries × references × 3: against each reference alone."""
        alone = (
            Tally(self.hits[:, [number]], self.reference_sizes[[number]], self.summary_sizes)
            for number in range(len(self.reference_sizes))
        )
        return np.stack([tally.values(measure) for tally in alone], axis=1)

    def rouge(self, summary: int) -> Rouge:
        measures = np.array([self.recall[summary], self.precision[summary], self.f[summary]])
        return Rouge(*(Score(*values) for values in measures.T.tolist()))
