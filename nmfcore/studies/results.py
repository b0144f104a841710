"""A study's results as long frames, one observation a row. Scores and gains are percentages."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nmfcore.metrics import ROUGE_METRICS
from nmfcore.studies import significance
from nmfcore.studies.design import BASE_MAX
from nmfcore.studies.rows import score_column
from nmfcore.studies.study import Study
from nmfcore.studies.totals import EXACT_DIGITS

MIN_DOCUMENTS = 20  # for a verdict in words
LEVEL = 0.05
MOST_DRAWS, FEWEST_SAMPLES = 10**9, 10_000  # a huge corpus gets fewer than a million samples
PERMUTATIONS = 100_000
BETTER, WORSE, UNCLEAR, TOO_FEW = "better", "worse", "no clear difference", "too few documents"


@dataclass(frozen=True)
class Results:
    """A study under one scoring: summaries and references cut at the word budget, or whole."""

    study: Study
    cut: bool

    @property
    def count(self) -> int:
        return len(self.study.finished)

    @property
    def samples(self) -> int:
        return max(FEWEST_SAMPLES, min(significance.SAMPLES, MOST_DRAWS // self.count))

    @property
    def permutations(self) -> int:
        return min(PERMUTATIONS, self.samples)

    @property
    def signature(self) -> str:
        return self.study.signature(self.cut)

    def _by_metric(self, sums: pd.DataFrame) -> pd.DataFrame:
        """Columns of (quantity, score) as a column for each quantity and a row for each metric."""
        by_score = sums.swaplevel(axis=1)
        scores = {metric: score_column(metric, self.cut) for metric in ROUGE_METRICS}
        parts = {metric: by_score[score] for metric, score in scores.items() if score in by_score}
        return pd.concat(parts, names=["metric"])

    def _remember(self, name: str, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        return self.study.cache.remember((name, self.cut), compute)

    def systems(self, experiment: str, size: int | None = None) -> pd.DataFrame:
        """By metric, size and method: recall, gain over NMF-TR, and its interval's `margin`."""
        every = self._remember("systems", self._systems)
        chosen = every[every["experiment"] == experiment]
        return chosen if size is None else chosen[chosen["size"] == size]

    def _systems(self) -> pd.DataFrame:
        totals = self.study.totals.systems
        means = self._by_metric(totals) / self.count
        variance = (means["square"] - means["gain"] ** 2).clip(lower=0)
        found = {
            "recall": 100 * means["recall"],
            "gain": 100 * means["gain"].round(EXACT_DIGITS),
            "margin": 100 * significance.margin(variance, self.count),
        }
        return pd.DataFrame(found).reset_index()

    def percentiles(self) -> pd.Series:
        """By size and method, the mean percentile among the base summaries."""
        return self.study.totals.systems.loc["fixed"][("standing", "percentile")] / self.count

    def outcomes(self) -> pd.DataFrame:
        """By metric, size, method and run: wins, ties and losses against the best base summary."""
        counts = self._by_metric(self.study.totals.outcomes).astype(int).reset_index()
        return counts[counts["method"].isin(self.study.design.combiners)]

    def starts(self) -> pd.DataFrame:
        """By experiment and start, the documents where it is best `alone`, `tied` or `failed`."""
        return self._by_metric(self.study.totals.starts).astype(int).reset_index()

    def tests(self) -> pd.DataFrame:
        """By metric and method, the tests against NMF-TR. Combiners have the largest size."""
        every = self.study.cache.remember("tests", self._ps)
        design = self.study.design
        tested = pd.concat([self.systems("fixed", design.largest), self.systems("baseline")])
        tested = tested.assign(score=[score_column(m, self.cut) for m in tested["metric"]])
        tested = tested.merge(every[every["method"] != "nmf-tr"], on=["score", "method"])
        tested["holm"] = tested.groupby("experiment")["permutation"].transform(significance.holm)
        tested["verdict"] = list(map(self._verdict, tested["gain"], tested["holm"]))
        return tested.drop(columns="score")

    def _ps(self) -> pd.DataFrame:
        """Every system and score shares one set of resamples, which is most of the cost."""
        design = self.study.design
        # Sorted, so that p does not depend on the order in which the corpus was read.
        gains = self.study.totals.gains.sort_index().rename_axis(columns=["score", "method"])
        combiners = gains.loc[:, gains.columns.isin(design.combiners, level="method")]

        def test(ps: Callable[..., np.ndarray], frame: pd.DataFrame, samples: int) -> pd.Series:
            found = ps(np.ascontiguousarray(frame), samples, design.settings.seed)
            return pd.Series(found, frame.columns)

        ps = {
            "bootstrap": test(significance.bootstrap_ps, combiners, self.samples),
            "permutation": test(significance.permutation_ps, gains, self.permutations),
        }
        return pd.DataFrame(ps).reset_index()

    def _verdict(self, gain: float, p: float) -> str:
        if self.count < MIN_DOCUMENTS:
            return TOO_FEW
        return UNCLEAR if p >= LEVEL else BETTER if gain > 0 else WORSE

    def documents(self, method: str, metric: str, size: int, run: int) -> pd.DataFrame:
        """By document: one run's recall of a method and of what it is measured against."""
        rows = self.study.rows_of(size, run).set_index(["method", "document"])
        names = {"recall": method, "nmf-tr": "nmf-tr", "lead": "lead", "best": BASE_MAX}
        scores = 100 * rows[score_column(metric, self.cut)]
        found = pd.DataFrame({name: scores[system] for name, system in names.items()})
        entries = [self.study.documents[id] for id in found.index]
        return found.assign(
            distinct=rows["distinct"][method].astype(np.int64),
            sentences=[entry.sentences for entry in entries],
            title=[entry.title for entry in entries],
        )
