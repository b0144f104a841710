"""One document's results as tables, and a table as CSV or JSON.

Sentences, topics and models are numbered from 1, and ROUGE is a percentage.
"""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, Model, Summary
from nmfcore.diagnose.claims import column_name
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.errors.contest import contender
from nmfcore.export.spreadsheet import csv_file
from nmfcore.metrics import METRICS
from nmfcore.support.functions import FunctionError
from nmfcore.support.validation import check_choice
from nmfcore.support.wording import numbers

FORMATS = {"csv": "text/csv", "json": "application/json"}


def sentence_scores(analysis: Analysis) -> pd.DataFrame:
    """Tabulate every sentence's score and rank in every base model.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    DataFrame
        A row for each sentence.
    """
    models = range(1, analysis.size + 1)
    scores = pd.DataFrame(analysis.scores.T, columns=[f"Score in model {n}" for n in models])
    ranks = pd.DataFrame(analysis.ranks.T, columns=[f"Rank in model {n}" for n in models])
    return pd.concat([tables.sentence_table(analysis), scores, ranks], axis=1)


def _by_topic(labels: dict[str, Any], values: np.ndarray) -> pd.DataFrame:
    frame = pd.DataFrame(values, columns=[f"Topic {n + 1}" for n in range(values.shape[1])])
    return pd.concat([pd.DataFrame(labels), frame], axis=1)


def w_table(analysis: Analysis, model: Model = 0) -> pd.DataFrame:
    """Tabulate a model's W.

    Parameters
    ----------
    analysis : Analysis
    model : int, "baseline" or "stacking", default 0

    Returns
    -------
    DataFrame
        A row for each term, and a column for each topic.
    """
    return _by_topic({"Term": analysis.matrix.terms}, analysis.model(model).W)


def h_table(analysis: Analysis, model: Model = 0) -> pd.DataFrame:
    """Tabulate a model's H.

    Parameters
    ----------
    analysis : Analysis
    model : int, "baseline" or "stacking", default 0

    Returns
    -------
    DataFrame
        A row for each topic, and a column for each sentence. Stacking's H is transposed, with a row
        for each topic of each base model: as columns, those can be too many for a spreadsheet.
    """
    H = analysis.model(model).H
    if model == "stacking":
        counts = [fit.topics for fit in analysis.fits]
        models = np.arange(1, len(counts) + 1).repeat(counts)
        topics = np.concatenate([np.arange(1, count + 1) for count in counts])
        return _by_topic({"Model": models, "Base topic": topics}, H.T)
    frame = pd.DataFrame(H, columns=[f"Sentence {n + 1}" for n in range(H.shape[1])])
    return pd.concat([pd.DataFrame({"Topic": np.arange(1, len(H) + 1)}), frame], axis=1)


def _row(analysis: Analysis, summary: Summary) -> dict[str, Any]:
    row: dict[str, Any] = {"Sentences": numbers(summary.indices), "Words": summary.words}
    notes = (
        [] if summary.is_extract else ["Not an extract: these are the sentences that it copied."]
    )
    if summary.rouge:
        measure = analysis.settings.measure
        for name, value in summary.rouge.values(measure).items():
            row[column_name(METRICS[name], measure)] = 100 * value
        for metric in analysis.own_metrics:
            column = tables.unused_name(metric.label, [*row, "Summary", "Text", "Note"])
            try:
                row[column] = metric.scale * analysis.evaluate(summary, metric)
            except FunctionError as error:
                row[column] = None
                notes.append(f"{error}.")
    method = analysis.methods.get(summary.method)
    if method and method.trained_on:
        notes.append(f"Supervised: trained on {method.trained_on}.")
    return {"Summary": summary.label, **row, "Text": summary.text, "Note": " ".join(notes)}


def method_table(analysis: Analysis) -> pd.DataFrame:
    """A row for every method and system. One that fails has its message in the note."""
    rows = []
    for method in analysis.methods.values():
        if analysis.document.references or not method.needs_references:
            try:
                rows.append(_row(analysis, analysis.summary(method)))
            except FunctionError as error:
                rows.append({"Summary": method.label, "Note": f"{error}."})
    return pd.DataFrame(rows).astype({"Words": "Int64"})


def summary_texts(analysis: Analysis, summaries: Sequence[Summary] | None = None) -> pd.DataFrame:
    """Tabulate summaries with their scores and their text.

    Parameters
    ----------
    analysis : Analysis
    summaries : sequence of Summary, optional
        By default, every method's and system's, then every base model's.

    Returns
    -------
    DataFrame
        "Note" says if a method is supervised, is not an extract, or failed.
    """
    if summaries is not None:
        return pd.DataFrame(_row(analysis, summary) for summary in summaries)
    base = [contender(analysis, model).summary for model in range(analysis.size)]
    return pd.concat([method_table(analysis), summary_texts(analysis, base)], ignore_index=True)


def table_file(analysis: Analysis, frame: pd.DataFrame, format: str = "csv") -> bytes:
    """Write a table as a file that records the document's id and the settings.

    Parameters
    ----------
    analysis : Analysis
    frame : DataFrame
    format : {"csv", "json"}, default "csv"
        CSV is UTF-8 that Excel recognizes, with a last column "Settings". JSON has the keys `id`,
        `settings`, `columns` and `rows`.

    Returns
    -------
    bytes
    """
    if check_choice("the format", format, FORMATS) == "csv":
        return csv_file(frame, f"document:{analysis.document.id}|{analysis.settings.signature}")
    if frame.isna().any(axis=None):  # JSON has no NaN
        frame = frame.astype(object).where(frame.notna(), None)
    about = {"id": analysis.document.id, "settings": analysis.settings.as_dict()}
    # Rows as lists: naming every cell would make a long document's W four times the size.
    table = {"columns": list(frame.columns), "rows": list(frame.itertuples(False, None))}
    return json.dumps(about | table, ensure_ascii=False, default=np.generic.item).encode()
