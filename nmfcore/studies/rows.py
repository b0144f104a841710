"""One document's rows. Every summary in them is made by `Analysis`, as on any page."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from nmfcore.analysis import Analysis
from nmfcore.document import Document
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.studies.design import BASE_MAX, BASE_MEAN, RANDOM_MAX, Design, variant
from nmfcore.support.cache import Cache
from nmfcore.support.progress import Progress

Indices = tuple[int, ...]
Row = dict[str, Any]

CACHE_BYTES = 20_000_000  # room for what runs share; a run's own models go when it ends


def score_column(metric: str, cut: bool) -> str:
    return metric if cut else f"{metric}_whole"


SCORES = [score_column(metric, cut) for cut in (True, False) for metric in ROUGE_METRICS]
SCHEMA = pa.schema(
    {
        **dict.fromkeys(("document", "experiment", "method"), pa.string()),
        **dict.fromkeys(("size", "run"), pa.int32()),
        **dict.fromkeys(SCORES, pa.float64()),
        "summary": pa.string(),
        **dict.fromkeys(("words", "distinct", "beats", "ties", "loses_to"), pa.int32()),
        **dict.fromkeys(("percentile", "start"), pa.float64()),
    }
)


class _Marker:
    """Scores each distinct summary of a document once, cut and whole."""

    def __init__(self, analysis: Analysis) -> None:
        self._scorers = [analysis.changed(cut=cut).scorer for cut in (True, False)]
        self._selector = analysis.selector
        self._recalls: dict[Indices, list[float]] = {}
        settings = analysis.settings
        self.headline = SCORES.index(score_column(settings.best_metric, settings.cut))

    def recalls(self, summaries: Sequence[Indices]) -> np.ndarray:
        """Summaries × SCORES."""
        if new := [summary for summary in set(summaries) if summary not in self._recalls]:
            found = np.hstack([scorer.tally(new).recall for scorer in self._scorers])
            self._recalls.update(zip(new, found.tolist(), strict=True))
        return np.array([self._recalls[summary] for summary in summaries])

    def rows(self, summaries: dict[str, Indices]) -> Iterator[Row]:
        recalls = self.recalls(list(summaries.values()))
        for (method, summary), scores in zip(summaries.items(), recalls, strict=True):
            text, words = " ".join(map(str, summary)), self._selector.words(summary)
            yield _scored(method, scores) | {"summary": text, "words": words}


def measure(
    document: Document, design: Design, threads: int = 1, progress: Progress | None = None
) -> pa.Table:
    settings = design.settings.changed(models=design.largest)
    analysis = Analysis(document, settings, Cache(CACHE_BYTES), progress, threads)
    marker = _Marker(analysis)
    for diversity in design.diversities:  # refuse a document past the limits before any fit
        _ = analysis.changed(diversity=diversity).topic_counts
    rows = [row for run in range(design.runs) for row in _run(analysis, run, design, marker)]
    rows += _single_starts(analysis, design.constants, marker)
    return pa.Table.from_pylist([row | {"document": document.id} for row in rows], SCHEMA)


def _run(analysis: Analysis, run: int, design: Design, marker: _Marker) -> Iterator[Row]:
    rerun = analysis.changed(run=run)
    for row in marker.rows({method: rerun.indices(method) for method in design.baselines}):
        yield row | {"experiment": "baseline", "size": 0, "run": run}
    for diversity in design.diversities:
        for row in _ensembles(analysis.changed(run=run, diversity=diversity), design, marker):
            yield row | {"experiment": diversity, "run": run}


def _ensembles(largest: Analysis, design: Design, marker: _Marker) -> Iterator[Row]:
    """The largest ensemble is fitted once, and the others are its prefixes."""
    base, random = marker.recalls(largest.base_summaries), marker.recalls(largest.random_summaries)
    for size in design.sizes if largest.settings.diversity == "fixed" else [largest.size]:
        ensemble = largest if size == largest.size else largest.changed(models=size)
        shared = {"size": size, "distinct": len(set(largest.base_summaries[:size]))}
        headline = base[:size, marker.headline]
        summaries = {method: _combine(ensemble, method) for method in design.combiners}
        summaries["best-base"] = largest.base_summaries[headline.argmax()]
        for row in marker.rows(summaries):
            yield row | shared | _standing(row[SCORES[marker.headline]], headline)
        yield _scored(BASE_MAX, base[:size].max(axis=0)) | shared
        yield _scored(BASE_MEAN, base[:size].mean(axis=0)) | shared
        yield _scored(RANDOM_MAX, random[:size].max(axis=0)) | shared


def _combine(ensemble: Analysis, method: str) -> Indices:
    name, changes = variant(method)
    return (ensemble.changed(**changes) if changes else ensemble).indices(name)


def _standing(recall: float, base: np.ndarray) -> Row:
    """Exact: one document's recalls are whole numbers of hits over one denominator."""
    beats, ties = int((base < recall).sum()), int((base == recall).sum())
    counts = {"beats": beats, "ties": ties, "loses_to": len(base) - beats - ties}
    return counts | {"percentile": 100 * (beats + ties / 2) / len(base)}


def _single_starts(
    analysis: Analysis, constants: Sequence[float], marker: _Marker
) -> Iterator[Row]:
    """Figure 1: one model from each constant, and as a control one from as many random starts."""
    for number, constant in enumerate(constants):
        fixed = _single(analysis.changed(models=1, start=constant), marker)
        yield fixed | {"experiment": "constant", "start": constant}
        yield _single(analysis.changed(models=1, run=number), marker) | {"experiment": "control"}


def _single(model: Analysis, marker: _Marker) -> Row:
    """A failed fit has a row with no scores."""
    row = {"method": "average", "size": 1, "run": model.settings.run}
    if model.raw_fits[0].failed:
        return row
    return row | next(marker.rows({"average": model.indices("average")}))


def _scored(method: str, scores: np.ndarray) -> Row:
    return {"method": method, **dict(zip(SCORES, scores.tolist(), strict=True))}
