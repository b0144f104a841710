"""The pair of methods, the scoring and the list of documents that the address names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nmfcore.diagnose.claims import Claim
from nmfcore.metrics import MEASURES
from nmfcore.studies import background
from nmfcore.studies.pair import Pair
from nmfcore.studies.results import Results
from nmfcore.studies.study import Study
from nmfcore.support.cache import lazy
from nmfcore.support.validation import InputError
from nmfcore.workspace.index import Remark
from pages.kit import address, library
from pages.views.study import catalog
from pages.views.study.catalog import Offered

# Gives a control's value from its label, address key, options and default. It may draw it too.
Picker = Callable[[str, str, Mapping[Any, str], Any], Any]
ALL = "all"
THIS_STUDY = "this"
TRUNCATIONS = {"truncated": "Truncated", "whole": "Whole"}


def unseen(_label: str, key: str, options: Mapping[Any, str], default: Any) -> Any:
    return address.choice(key, options, default)


@dataclass(frozen=True)
class View:
    entry: Offered
    study: Study
    method: str
    against: str
    other: Offered | None  # the study that `against` is taken from, if it is another
    scoring: dict[str, Any]  # the keywords of `Study.pair`
    remarks: dict[str, Remark]
    pair: Pair

    @property
    def metric(self) -> str:
        return self.scoring["metric"]

    @property
    def results(self) -> Results:
        against = None if self.other else self.against
        return self.study.results(against, self.scoring["measure"], self.scoring["cut"])

    @property
    def pinned(self) -> dict[str, Any]:
        """Address values that keep this view when the sidebar's combiner changes."""
        return {"study": self.entry.id, "study_method": self.method}

    @lazy
    def _claims(self) -> list[Claim]:
        return self.pair.claims()

    def claims(self, *kinds: str) -> list[Claim]:
        return [claim for claim in self._claims if claim.kind in kinds]


def read(entry: Offered, offered: Mapping[str, Offered], pick: Picker = unseen) -> View:
    study = catalog.opened(entry)
    design = study.design
    labels = {name: design.label(name) for name in design.methods}
    # Until it is chosen here, the method follows the sidebar's combiner.
    named = address.matches(address.get("combiner") or "", labels)
    method = pick("Method", "study_method", labels, named[0] if named else design.leading)

    others = {
        id: each.name
        for id, each in offered.items()
        if id != entry.id and each.has_begun and not background.run_in(each.path)
    }
    places = {THIS_STUDY: "This study"} | others
    other = offered.get(next(iter(address.matches(address.get("study_with") or "", others)), ""))
    other_study = catalog.opened(other) if other else None
    against = _against(method, study, other_study, pick)
    pick("From", "study_with", places, THIS_STUDY)

    scoring = _scoring(study, other_study, (method, against), pick)
    remarks = library.workspace().remarks(entry.id)
    written: dict[str, Any] = {
        "tags": {id: remark.tags for id, remark in remarks.items()},
        "notes": {id: remark.note for id, remark in remarks.items()},
    }
    if other_study:
        pair = study.compare(other_study, method, against, **scoring, **written)
    else:
        pair = study.pair(method, against, **scoring, **written)
    return View(entry, study, method, against, other, scoring, remarks, pair)


def _against(method: str, study: Study, other: Study | None, pick: Picker) -> str:
    design = (other or study).design
    labels = {name: design.label(name) for name in design.methods}
    wanted = [method, design.leading] if other else [design.against, design.leading, *labels]
    usual = next((name for name in wanted if name in labels and (other or name != method)), method)
    return pick("Against", "study_against", labels, usual)


def _scoring(
    study: Study, other: Study | None, names: tuple[str, str], pick: Picker
) -> dict[str, Any]:
    """The keywords of `Study.pair`, among what both studies hold."""
    design = study.design
    other = other or study
    settings = design.settings

    def shared(options: Mapping[Any, str], held: Any, usual: Any) -> tuple[dict[Any, str], Any]:
        common = {value: label for value, label in options.items() if value in held}
        if not common:
            raise InputError("these two studies have no ensemble size in common")
        return common, usual if usual in common else list(common)[-1]

    metrics = {name: metric.label for name, metric in design.metrics.items()}
    metric = pick(
        "Metric", "study_metric", *shared(metrics, other.design.metrics, settings.metric.name)
    )
    measure = None
    cut = None
    if design.metrics[metric].is_rouge:
        measures = {name: name.capitalize() for name in MEASURES if name in study.measures}
        measure = pick(
            "Measure", "study_measure", *shared(measures, other.measures, settings.measure)
        )
        if settings.budget.words:
            usual = "truncated" if settings.cut else "whole"
            cut = pick("Summaries", "study_cut", TRUNCATIONS, usual) == "truncated"

    size = None
    if design.methods[names[0]].needs_ensemble or other.design.methods[names[1]].needs_ensemble:
        ours = design.sizes or other.design.sizes
        sizes = {size: f"{size:,}" for size in ours}
        size = pick("Models", "study_size", *shared(sizes, other.design.sizes or ours, ours[-1]))
    repeats = {run: str(run) for run in range(min(design.runs, other.design.runs))}
    run = pick("Repeat", "study_run", repeats, 0)
    return {"metric": metric, "measure": measure, "cut": cut, "size": size, "run": run}


def groups(pair: Pair) -> dict[str, str]:
    """The lists of documents that there are, by their keys."""
    keys = [*pair.slices().index, *pair.causes().index]
    return {ALL: "All documents"} | {key: pair.name_of(key) for key in keys}


def documents(pair: Pair, group: str, search: str, order: str) -> pd.DataFrame:
    return pair.documents(None if group == ALL else group, search, order)
