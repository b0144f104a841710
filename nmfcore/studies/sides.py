"""One side of a pair: a method in a study."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import pandas as pd

from nmfcore.metrics import Metric
from nmfcore.settings import Settings
from nmfcore.studies.columns import score_column
from nmfcore.studies.results import metric_in, scoring
from nmfcore.studies.roster import BASE_MAX, version_of
from nmfcore.studies.totals import system_of
from nmfcore.support.validation import InputError, check_count

if TYPE_CHECKING:
    from nmfcore.studies.study import Study

_FACT_COLUMNS = {
    "document_words": "Words",
    "compression": "Compression",
    "reference_position": "Reference position",
    "extractiveness": "Extractiveness",
}


@dataclass(frozen=True, repr=False)
class Side:
    study: "Study"
    method: str
    label: str
    size: int  # of the study's ensemble; 0 if it has none
    run: int | None  # None for the mean of all runs

    @classmethod
    def of(cls, study: "Study", method: str, size: int | None, run: int | None) -> "Side":
        design = study.design
        if size and design.sizes and size not in design.sizes:
            sizes = ", ".join(map(str, design.sizes))
            raise InputError(f"the study's sizes are {sizes}, not {size!r}")
        if run is not None and check_count("run", run, 0) >= design.runs:
            raise InputError(f"the study's repeats run from 0 to {design.runs - 1}, not {run}")
        chosen = size if size and design.sizes else design.largest
        return cls(study, method, design.label(method), chosen, run)

    def __repr__(self) -> str:
        return f"<Side {self.method}>"

    @property
    def needs_ensemble(self) -> bool:
        return self.study.design.methods[self.method].needs_ensemble

    def named(self, place: str) -> "Side":
        return replace(self, label=f"{self.label} {place}")

    def scores(self, metric: Metric, settings: Settings) -> pd.Series:
        """By document, leaving out those for which it has none."""
        totals = self.study.totals(settings.measure, self.run)
        system = system_of(self.study.design, self.method, size=self.size)
        values = totals.values(system, score_column(metric, settings.measure, settings.cut))
        return pd.Series(values, totals.ids).dropna()

    def facts(self, measure: str) -> pd.DataFrame:
        """By document, the numbers to slice by that the study holds."""
        totals = self.study.totals(measure, self.run)
        found = totals.facts.rename(columns=_FACT_COLUMNS)
        if self.size:
            found["Distinct summaries"] = totals.values(("fixed", self.size, BASE_MAX), "distinct")
        return found.dropna(axis=1, how="all")

    def differences(self, other: "Side") -> list[str]:
        theirs = other._conditions()
        ours = self._conditions().items()
        return [
            f"{name} ({value} against {theirs[name]})"
            for name, value in ours
            if theirs.get(name, value) != value
        ]

    def _conditions(self) -> dict[str, object]:
        """What its summaries and their scores depend on, apart from the method's name."""
        design = self.study.design
        settings = vars(design.settings).copy()
        for name in ("cut", "measure", "best_metric"):  # a pair scores both sides alike
            del settings[name]
        settings["models"] = self.size if self.needs_ensemble else None
        settings["repeats"] = design.runs if self.run is None else 1
        settings["the function's version"] = version_of(design.methods[self.method]) or None
        environment = self.study.environment
        if not design.uses_numerics:  # it did not record the kind of CPU in as much detail
            environment.pop("cpu", None)
        return settings | {"format": self.study.format} | environment


def require_same_scoring(settings: Settings, other: "Study") -> None:
    theirs = scoring(other, settings.measure, settings.cut)
    metric = settings.metric
    if metric_in(other.design, metric.name).fingerprint != metric.fingerprint:
        raise InputError(f"the two studies ran different versions of {metric.name}")
    if metric.is_rouge and theirs.cut_at != settings.cut_at:
        raise InputError(
            "the two studies truncate at different budgets, so compare them on whole summaries"
        )
