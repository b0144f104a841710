"""What the tables need of a study's rows, gathered a batch of documents at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute

from nmfcore.studies.columns import rouge_column, score_column
from nmfcore.studies.design import Design
from nmfcore.studies.facts import FACTS
from nmfcore.studies.roster import BASE_MAX, YARDSTICKS

System = tuple[str, int, str]  # experiment, size and method; the size is 0 where it varies
OUTCOMES = ("wins", "ties", "losses")
_KEYS = ("document", "experiment", "method", "size", "run", "start")
_SINGLE_MODELS = ("constant", "control")


@dataclass(frozen=True, eq=False)
class Totals:
    """A study's rows under one measure. A score that is missing is NaN."""

    ids: pd.Index  # sorted, so that no result depends on the order of the corpus
    systems: dict[System, int]
    columns: dict[str, int]
    means: np.ndarray  # documents × systems × columns, averaged over the runs
    facts: pd.DataFrame  # by document
    # Against the best base summary: documents by (size, method, run) and (outcome, column).
    outcomes: pd.DataFrame
    # By experiment and start, on ROUGE-L: documents by (alone | tied | failed, column).
    starts: pd.DataFrame

    def values(self, system: System, column: str) -> np.ndarray:
        return self.means[:, self.systems[system], self.columns[column]]


def system_of(design: Design, name: str, experiment: str = "fixed", size: int = 0) -> System:
    """Where a method's scores stand, beside those of an ensemble (by default, the largest)."""
    if name in design.baselines:
        return "baseline", 0, name
    # The `best-base` row was picked by one metric, and this one is picked for each.
    row = BASE_MAX if name in design.methods and design.methods[name].needs_references else name
    if experiment == "baseline":
        experiment = "fixed"
    return experiment, 0 if experiment == "sweep" else size or design.largest, row


def columns_for(design: Design, measure: str) -> list[str]:
    """The columns that `add_up` reads."""
    return [*_KEYS, *_averaged_columns(design, measure), *FACTS]


def _averaged_columns(design: Design, measure: str) -> list[str]:
    metrics = design.metrics.values()
    scores = (score_column(metric, measure, cut) for cut in (True, False) for metric in metrics)
    return [*dict.fromkeys(scores), "percentile", "distinct", "empty_models"]


def _systems(design: Design) -> dict[System, int]:
    found = [system_of(design, name) for name in design.baselines]
    for diversity in design.diversities:
        for size in design.sizes if diversity == "fixed" else [0]:
            names = (*design.combiners, *YARDSTICKS)
            found += [system_of(design, name, diversity, size) for name in names]
    return {system: place for place, system in enumerate(found)}


def add_up(batches: Iterable[pa.Table], ids: Sequence[str], design: Design, measure: str) -> Totals:
    """Each batch holds whole documents."""
    systems = _systems(design)
    columns = _averaged_columns(design, measure)
    index = pd.Index(sorted(ids), name="document")
    known = pa.array(index, pa.string())
    means = np.full((len(ids), len(systems), len(columns)), np.nan)
    facts = np.full((len(ids), len(FACTS)), np.nan)
    outcomes = []
    starts = []
    for batch in batches:
        documents = _codes(batch["document"], known)
        places = _places(batch, systems)
        kept = (documents >= 0) & (places >= 0)
        present, rows = np.unique(documents[kept], return_inverse=True)
        runs, repeats = np.unique(batch["run"].to_numpy()[kept], return_inverse=True)
        scores = np.full((len(present), len(systems), len(runs), len(columns)), np.nan)
        scores[rows, places[kept], repeats] = _numbers(batch, columns)[kept]
        facts[documents[kept]] = _numbers(batch, FACTS)[kept]
        if len(present):
            means[present] = scores.mean(axis=2)
        if len(present) and design.combiners:
            outcomes.append(_outcomes(scores, runs, systems, columns, design))
        if design.constants:
            starts.append(_starts(batch, measure))
    places_of = {column: place for place, column in enumerate(columns)}
    frame = pd.DataFrame(facts, index, FACTS)
    return Totals(index, systems, places_of, means, frame, _summed(outcomes), _summed(starts))


def _codes(column: pa.ChunkedArray, values: Sequence[object]) -> np.ndarray:
    """Each cell's place among the values, or -1."""
    return compute.index_in(column, pa.array(values, column.type)).fill_null(-1).to_numpy()


def _places(batch: pa.Table, systems: dict[System, int]) -> np.ndarray:
    """Each row's place among the systems, or -1."""
    experiments, sizes, methods = (list(dict.fromkeys(part)) for part in zip(*systems, strict=True))
    # Each axis has a last place more, which the code -1 reaches.
    lookup = np.full((len(experiments) + 1, len(sizes) + 1, len(methods) + 1), -1)
    for (experiment, size, method), place in systems.items():
        at = slice(None) if size == 0 else sizes.index(size)
        lookup[experiments.index(experiment), at, methods.index(method)] = place
    return lookup[
        _codes(batch["experiment"], experiments),
        _codes(batch["size"], sizes),
        _codes(batch["method"], methods),
    ]


def _numbers(batch: pa.Table, columns: Sequence[str]) -> np.ndarray:
    """Rows × columns. Format 1 lacks some columns."""
    absent = np.full(len(batch), np.nan)
    found = [batch[name].to_numpy() if name in batch.column_names else absent for name in columns]
    return np.column_stack(found).astype(float)


def _outcomes(
    scores: np.ndarray,
    runs: np.ndarray,
    systems: dict[System, int],
    columns: list[str],
    design: Design,
) -> pd.DataFrame:
    ensembles = [(size, name) for size in design.sizes for name in design.combiners]
    ours = scores[:, [systems["fixed", size, name] for size, name in ensembles]]
    best = scores[:, [systems["fixed", size, BASE_MAX] for size, _ in ensembles]]
    counts = [found.sum(axis=0) for found in (ours > best, ours == best, ours < best)]
    rows = [(size, name, int(run)) for size, name in ensembles for run in runs]
    return pd.DataFrame(
        np.concatenate(counts, axis=-1).reshape(len(rows), -1),
        pd.MultiIndex.from_tuples(rows, names=["size", "method", "run"]),
        pd.MultiIndex.from_product([OUTCOMES, columns]),
    )


def _starts(batch: pa.Table, measure: str) -> pd.DataFrame:
    rows = batch.filter(compute.field("experiment").isin(_SINGLE_MODELS)).to_pandas()
    rows = rows.assign(start=np.where(rows["experiment"] == "constant", rows["start"], rows["run"]))
    contest = ["document", "experiment"]
    columns = [rouge_column("rougeL", measure, cut) for cut in (True, False)]
    scores = rows.set_index([*contest, "start"])[columns]
    best = scores == scores.groupby(contest).transform("max")
    shared = best.groupby(contest).transform("sum") > 1
    counts = {"alone": best & ~shared, "tied": best & shared, "failed": scores.isna()}
    return pd.concat(counts, axis=1).groupby(["experiment", "start"]).sum()


def _summed(counts: list[pd.DataFrame]) -> pd.DataFrame:
    if not counts:
        return pd.DataFrame()
    return pd.concat(counts).groupby(counts[0].index.names).sum()
