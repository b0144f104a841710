"""A study's results as long frames, one observation a row. ROUGE is in percent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from nmfcore.diagnose.claims import SCORE_DECIMALS
from nmfcore.methods import MethodLike
from nmfcore.metrics import Metric
from nmfcore.settings import Settings
from nmfcore.studies import significance
from nmfcore.studies.columns import score_column
from nmfcore.studies.design import Design
from nmfcore.studies.totals import System, Totals, system_of
from nmfcore.support.cache import lazy
from nmfcore.support.validation import InputError, check_choice

if TYPE_CHECKING:
    from nmfcore.studies.study import Study


def scoring(study: "Study", measure: str | None, cut: bool | None) -> Settings:
    """The study's settings with another measure or truncation, where one is given."""
    given = {"measure": measure, "cut": cut}
    settings = study.design.settings.changed(**{k: v for k, v in given.items() if v is not None})
    if settings.measure not in study.measures:
        raise InputError("this study has format 1, which stored only recall")
    return settings


def metric_in(design: Design, name: object) -> Metric:
    """One of a study's metrics, given by name or as a function; by default, the leading one."""
    if name is None:
        return design.settings.metric
    given = name if isinstance(name, str) else design.plugins.metric(name).name  # type: ignore[arg-type]
    return design.metrics[check_choice("the metric", given, design.metrics)]


@dataclass(frozen=True, repr=False)
class Results:
    """Every method of a study against one of them, under one measure and truncation.

    A gain is over the documents that both sides have, each averaged over the repeats first.

    Attributes
    ----------
    study : Study
    against : str
    settings : Settings
        The study's, with the chosen measure and truncation.
    """

    study: "Study"
    against: str
    settings: Settings

    @classmethod
    def of(
        cls, study: "Study", against: MethodLike | None, measure: str | None, cut: bool | None
    ) -> "Results":
        rival = study.design.against if against is None else study.design.name_of(against)
        return cls(study, rival, scoring(study, measure, cut))

    def __repr__(self) -> str:
        return f"<Results {self.signature}>"

    @property
    def design(self) -> Design:
        return self.study.design

    @property
    def count(self) -> int:
        return len(self.study.finished)

    @property
    def totals(self) -> Totals:
        return self.study.totals(self.settings.measure)

    @property
    def signature(self) -> str:
        rival = self.design.signature(self.settings, self.against)
        return f"documents:{self.count}|{rival}"

    @lazy
    def leading(self) -> str:
        """The first method that has scores, apart from the one that it is tested against."""
        design = self.design
        others = (name for name in design.methods if name != self.against)
        scored = (name for name in others if not np.isnan(self.scores(name, "rouge1")).all())
        return next(scored, design.first_but(self.against))

    def title(self, metric: str | None = None) -> str:
        """A metric's name for people, such as "ROUGE-1 recall"."""
        return metric_in(self.design, metric).title(self.settings.measure)

    def column(self, metric: Metric) -> str:
        return score_column(metric, self.settings.measure, self.settings.cut)

    def scores(self, method: str, metric: str | None = None, size: int = 0) -> np.ndarray:
        """Each document's score, in the order of their ids, with NaN where there is none."""
        chosen = metric_in(self.design, metric)
        system = system_of(self.design, method, size=size)
        return chosen.scale * self.totals.values(system, self.column(chosen))

    def _gains(self, system: System, column: str) -> np.ndarray:
        rival = system_of(self.design, self.against, *system[:2])
        totals = self.totals
        return (totals.values(system, column) - totals.values(rival, column)).round(SCORE_DECIMALS)

    def _remember(self, name: str, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        return self.study.cache.remember((name, self.against, self.settings.measure), compute)

    def _of_this_scoring(self, found: pd.DataFrame) -> pd.DataFrame:
        """The rows of this truncation, with a `metric` in place of their `column`."""
        names = {self.column(metric): name for name, metric in self.design.metrics.items()}
        rows = found[found["column"].isin(names)]
        return rows.assign(metric=rows["column"].map(names)).drop(columns="column")

    def _columns(self) -> dict[str, Metric]:
        """The columns of both truncations, which share the work."""
        measure = self.settings.measure
        metrics = self.design.metrics.values()
        return {score_column(m, measure, cut): m for cut in (True, False) for m in metrics}

    def systems(self, experiment: str | None = None, size: int | None = None) -> pd.DataFrame:
        """Mean scores and gains.

        Parameters
        ----------
        experiment : {"baseline", "fixed", "drawn", "sweep"}, optional
            By default, the baselines and systems, and the largest ensemble of "fixed".
        size : int, optional
            By default, every size.

        Returns
        -------
        DataFrame
            By `method`, `metric` and `size`: the `score` over its `documents`, and the `gain` over
            the `shared` ones, with the `margin` of its 95% interval.
        """
        every = self._of_this_scoring(self._remember("systems", self._systems))
        if experiment is None:
            return every[self._is_main(every)]
        chosen = every[every["experiment"] == experiment]
        return chosen if size is None else chosen[chosen["size"] == size]

    def _is_main(self, rows: pd.DataFrame) -> pd.Series:
        largest = (rows["experiment"] == "fixed") & (rows["size"] == self.design.largest)
        return largest | (rows["experiment"] == "baseline")

    def _systems(self) -> pd.DataFrame:
        rows = []
        for system in self.totals.systems:
            for column, metric in self._columns().items():
                score, _, documents = moments(self.totals.values(system, column))
                gain, variance, shared = moments(self._gains(system, column))
                gain = round(gain, SCORE_DECIMALS)
                scaled = [metric.scale * score, metric.scale * gain, metric.scale**2 * variance]
                rows.append([*system, column, documents, shared, *scaled])
        names = ["experiment", "size", "method", "column", "documents", "shared", "score", "gain"]
        found = pd.DataFrame(rows, columns=[*names, "variance"])
        return found.assign(margin=significance.margin(found.pop("variance"), found["shared"]))

    def percentile(self, method: str, size: int) -> float:
        """A combiner's mean percentile among the base summaries, under the study's own scoring."""
        return moments(self.totals.values(("fixed", size, method), "percentile"))[0]

    def outcomes(self) -> pd.DataFrame:
        """By metric, size, method and run: wins, ties and losses against the best base summary."""
        return self._of_this_scoring(_by_column(self.totals.outcomes))

    def starts(self) -> pd.DataFrame:
        """By experiment and start, the documents where it is best `alone`, `tied` or `failed`."""
        return self._of_this_scoring(_by_column(self.totals.starts))

    def tests(self) -> pd.DataFrame:
        """Test every method's gain, with the combiners at the largest size.

        Returns
        -------
        DataFrame
            `systems()` with the p-values `bootstrap` (for combiners), `permutation` and `holm`,
            and a `verdict`.
        """
        ps = self._of_this_scoring(self._remember("tests", self._ps))
        tested = self.systems().merge(ps, on=["method", "metric"])
        families = tested.dropna(subset="permutation").groupby("experiment")["permutation"]
        tested["holm"] = families.transform(significance.holm)
        is_significant = tested["holm"] < significance.LEVEL
        verdicts = map(significance.verdict, tested["gain"], is_significant, tested["shared"])
        return tested.assign(verdict=list(verdicts))

    def _ps(self) -> pd.DataFrame:
        """Gains over the same documents share one set of resamples, which is most of the cost."""
        design = self.design
        names = [name for name in (*design.combiners, *design.baselines) if name != self.against]
        tested = [(name, column) for name in names for column in self._columns()]
        gains = [self._gains(system_of(design, name), column) for name, column in tested]
        groups: dict[bytes, list[int]] = {}
        for place, values in enumerate(gains):
            groups.setdefault(np.isnan(values).tobytes(), []).append(place)
        bootstrap = np.full(len(tested), np.nan)
        permutation = bootstrap.copy()
        seed = design.settings.seed
        for places in groups.values():
            shared = np.column_stack([gains[at] for at in places])[~np.isnan(gains[places[0]])]
            if not len(shared):
                continue
            samples = significance.permutations_for(len(shared))
            permutation[places] = significance.permutation_ps(shared, samples, seed)
            if (combines := np.array([tested[at][0] in design.combiners for at in places])).any():
                samples = significance.samples_for(len(shared))
                ours = np.ascontiguousarray(shared[:, combines])
                bootstrap[np.array(places)[combines]] = significance.bootstrap_ps(
                    ours, samples, seed
                )
        found = pd.DataFrame(tested, columns=["method", "column"])
        return found.assign(bootstrap=bootstrap, permutation=permutation)


def moments(values: np.ndarray) -> tuple[float, float, int]:
    """The mean, the variance and the count of the values that are not NaN."""
    present = values[~np.isnan(values)]
    if not len(present):
        return np.nan, np.nan, 0
    return float(present.mean()), float(present.var()), len(present)


def _by_column(counts: pd.DataFrame) -> pd.DataFrame:
    """Columns of (quantity, column) as a column for each quantity."""
    by_column = counts.swaplevel(axis=1)
    parts = {name: by_column[name] for name in by_column.columns.unique(0)}
    return pd.concat(parts, names=["column"]).astype(int).reset_index()
