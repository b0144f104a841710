"""One document's rows. Every summary in them is made by `Analysis`, as on any page."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from nmfcore.analysis import Analysis
from nmfcore.document import Document
from nmfcore.methods import systems
from nmfcore.methods.selection import Indices
from nmfcore.studies.design import Design
from nmfcore.studies.facts import facts_of
from nmfcore.studies.marking import Marker
from nmfcore.studies.roster import BASE_MAX, BASE_MEAN, BEST_BASE, FAIR_RANDOM_MAX, RANDOM_MAX
from nmfcore.support.cache import Cache
from nmfcore.support.progress import Progress
from nmfcore.text import words_of

Row = dict[str, Any]

CACHE_BYTES = 20_000_000  # room for what runs share; a run's own models go when it ends


def measure(
    document: Document, design: Design, threads: int = 1, progress: Progress | None = None
) -> tuple[list[Row], dict[str, str]]:
    """A document's rows, and a message for each user's function that failed on it."""
    marker = Marker(document, design)
    outside = list(_systems(document, design, marker))
    rows = [row | _baseline(run) for run in range(design.runs) for row in outside]
    if len(design.methods) > len(design.systems):
        analysis = Analysis(
            document, design.settings_at(), Cache(CACHE_BYTES), progress, threads, design.plugins
        )
        rows += _methods(analysis, design, marker)
    shared = {"document": document.id, **facts_of(document)}
    # A function that failed once has no results here, so that every mean is over all the runs.
    shared |= dict.fromkeys(marker.failed_columns())
    kept = (row for row in rows if f"method {row['method']}" not in marker.faults)
    return [row | shared for row in kept], marker.faults


def _baseline(run: int) -> Row:
    return {"experiment": "baseline", "size": 0, "run": run}


def _systems(document: Document, design: Design, marker: Marker) -> Iterator[Row]:
    """A system that has no output for this document has no row."""
    outputs = [output for output in document.outputs if output.system in design.systems]
    if not outputs:
        return
    texts = [systems.text_of(document, output.system) for output in outputs]
    lengths = [len(words_of(" ".join(text))) for text in texts]
    scores = marker.text_scores(texts, max(lengths))
    for output, words, values in zip(outputs, lengths, scores, strict=True):
        summary = None if output.indices is None else _written(sorted(set(output.indices)))
        yield _scored(output.system, values, marker) | {"summary": summary, "words": words}


def _methods(analysis: Analysis, design: Design, marker: Marker) -> Iterator[Row]:
    for diversity in design.diversities:  # refuse a document past the limits before any fit
        _ = analysis.changed(diversity=diversity).topic_counts
    baselines = [name for name in design.baselines if name not in design.systems]
    for run in range(design.runs):
        if analysis.progress:  # where nothing is fitted, this is the only chance to stop
            analysis.progress(run, design.runs)
        rerun = analysis.changed(run=run) if run else analysis
        summaries = _summaries(rerun, baselines, design, marker)
        for row in _rows(summaries, rerun, marker):
            yield row | _baseline(run)
        for diversity in design.diversities:
            for row in _ensembles(analysis.changed(run=run, diversity=diversity), design, marker):
                yield row | {"experiment": diversity, "run": run}
    yield from _single_starts(analysis, design.constants, marker)


def _summaries(
    analysis: Analysis, names: Sequence[str], design: Design, marker: Marker
) -> dict[str, Indices]:
    found = {
        name: marker.attempt(f"method {name}", partial(analysis.indices, design.methods[name]))
        for name in names
    }
    return {name: summary for name, summary in found.items() if summary is not None}


def _rows(summaries: Mapping[str, Indices], analysis: Analysis, marker: Marker) -> Iterator[Row]:
    scores = marker.scores(list(summaries.values()))
    for (method, summary), values in zip(summaries.items(), scores, strict=True):
        words = analysis.selector.words(summary)
        yield _scored(method, values, marker) | {"summary": _written(summary), "words": words}


def _ensembles(largest: Analysis, design: Design, marker: Marker) -> Iterator[Row]:
    """The largest ensemble is fitted once, and the others are its prefixes."""
    base = marker.scores(largest.base_summaries)
    distinct_random = marker.scores(largest.random_summaries)
    random = marker.scores(largest.select(largest.random_scores(largest.size)))
    for size in design.sizes if largest.settings.diversity == "fixed" else [largest.size]:
        ensemble = largest if size == largest.size else largest.changed(models=size)
        distinct = len(set(largest.base_summaries[:size]))
        shared = {"size": size, "distinct": distinct, "empty_models": ensemble.empty_models}
        leading = base[:size, marker.leading]
        summaries = _summaries(ensemble, design.combiners, design, marker)
        if not np.isnan(leading).any():
            summaries[BEST_BASE] = largest.base_summaries[leading.argmax()]
        for row in _rows(summaries, ensemble, marker):
            yield row | shared | _standing(row[marker.columns[marker.leading]], leading)
        yield _scored(BASE_MAX, base[:size].max(axis=0), marker) | shared
        yield _scored(BASE_MEAN, base[:size].mean(axis=0), marker) | shared
        yield _scored(FAIR_RANDOM_MAX, distinct_random[:distinct].max(axis=0), marker) | shared
        yield _scored(RANDOM_MAX, random[:size].max(axis=0), marker) | shared


def _standing(score: float, base: np.ndarray) -> Row:
    """Ties are exact, because each ROUGE score is one division of whole numbers."""
    if np.isnan(score) or np.isnan(base).any():
        return {}
    beats = int((base < score).sum())
    ties = int((base == score).sum())
    counts = {"beats": beats, "ties": ties, "loses_to": len(base) - beats - ties}
    return counts | {"percentile": 100 * (beats + ties / 2) / len(base)}


def _single_starts(analysis: Analysis, constants: Sequence[float], marker: Marker) -> Iterator[Row]:
    """Figure 1: one model from each constant, and as a control one from as many random starts."""
    for number, constant in enumerate(constants):
        fixed = _single(analysis.changed(models=1, start=constant), marker)
        yield fixed | {"experiment": "constant", "start": constant}
        yield _single(analysis.changed(models=1, run=number), marker) | {"experiment": "control"}


def _single(model: Analysis, marker: Marker) -> Row:
    """A failed fit has a row with no scores."""
    row = {"method": "average", "size": 1, "run": model.settings.run}
    if model.raw_fits[0].failed:
        return row
    return row | next(_rows({"average": model.indices("average")}, model, marker))


def _written(summary: Sequence[int]) -> str:
    return " ".join(map(str, summary))


def _scored(method: str, scores: np.ndarray, marker: Marker) -> Row:
    return {"method": method, **dict(zip(marker.columns, scores.tolist(), strict=True))}
