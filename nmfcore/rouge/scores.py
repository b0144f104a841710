"""ROUGE results: raw counts for many summaries, and the scores of one."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Score:
    """One metric, each value from 0 to 1."""

    recall: float
    precision: float

    @property
    def f(self) -> float:
        total = self.recall + self.precision
        return 2 * self.recall * self.precision / total if total else 0.0


@dataclass(frozen=True)
class Rouge:
    rouge1: Score
    rouge2: Score
    rougeL: Score

    def __getitem__(self, metric: str) -> Score:
        return vars(self)[metric]

    @property
    def recalls(self) -> dict[str, float]:
        return {metric: score.recall for metric, score in vars(self).items()}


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
    def recall_by_reference(self) -> np.ndarray:
        return self.hits / np.maximum(self.reference_sizes, 1)

    @property
    def precision(self) -> np.ndarray:
        return self.hits.sum(axis=1) / np.maximum(self.summary_sizes * self.hits.shape[1], 1)

    def rouge(self, summary: int) -> Rouge:
        pairs = zip(self.recall[summary].tolist(), self.precision[summary].tolist(), strict=True)
        return Rouge(*(Score(*pair) for pair in pairs))
