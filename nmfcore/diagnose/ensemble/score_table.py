"""Summaries and their scores, side by side."""

import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.claims import difference
from nmfcore.diagnose.ensemble.comparison import summary_by
from nmfcore.diagnose.ensemble.ranks import overlap
from nmfcore.diagnose.ensemble.tables import unused_name
from nmfcore.methods import Method, MethodLike
from nmfcore.metrics import MEASURES, ROUGE_METRICS, Metric
from nmfcore.support.functions import attempt_each
from nmfcore.support.validation import check_choice
from nmfcore.support.wording import numbers

Row = Summary | MethodLike


def summary_table(
    analysis: Analysis, summaries: Sequence[Row] | None = None, measure: str | None = None
) -> pd.DataFrame:
    """Score summaries, and give their gains over NMF-TR.

    A user's method or metric that fails is left out, with a warning.

    Parameters
    ----------
    analysis : Analysis
    summaries : sequence of Summary, str or callable, optional
        Summaries, or the methods and systems that write them. By default, every combiner.
    measure : {"recall", "precision", "f"}, optional
        By default, the analysis's.

    Returns
    -------
    DataFrame
        A row for each summary. Without references, it has the overlap with NMF-TR's.
    """
    table, problems = scored_table(analysis, summaries or analysis.combiners, measure)
    for problem in problems:
        warnings.warn(problem, stacklevel=2)
    return table


def scored_table(
    analysis: Analysis, rows: Sequence[Row], measure: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """`summary_table`, and a message for each user's function that failed."""
    measure = check_choice("measure", measure or analysis.settings.measure, MEASURES)
    baseline = summary_by(analysis, "nmf-tr")
    found, problems = attempt_each(range(len(rows)), lambda at: _resolved(analysis, rows[at]))
    summaries = [summary for summary, _ in found.values()]
    columns: dict[str, Any] = {
        "Method": [_name(summary, method) for summary, method in found.values()],
        "Sentences": [numbers(summary.indices) for summary in summaries],
        "Words": [summary.words for summary in summaries],
    }
    if baseline.rouge is None:
        overlaps = [100 * overlap(summary.indices, baseline.indices) for summary in summaries]
        return pd.DataFrame(columns | {"Overlap with NMF-TR %": overlaps}), problems
    *rouges, usual = (_rouge(summary, measure) for summary in (*summaries, baseline))
    gains = {}
    for name, label in ROUGE_METRICS.items():
        columns[label] = [100 * rouge[name] for rouge in rouges]
        gains[f"Gain R{label[-2:]}"] = _gains(columns[label], 100 * usual[name])
    judge = partial(_judged, analysis, [*summaries, baseline])
    own, failed = attempt_each(analysis.own_metrics, judge)
    for metric, (*values, reference) in own.items():
        label = unused_name(metric.label, columns)
        columns[label] = values
        if metric == analysis.settings.metric:
            gains[f"Gain in {label}"] = _gains(values, reference)
    return pd.DataFrame(columns | gains), problems + failed


def _resolved(analysis: Analysis, row: Row) -> tuple[Summary, Method | None]:
    if isinstance(row, Summary):
        return row, analysis.methods.get(row.method)
    return summary_by(analysis, row), analysis.method(row)


def _name(summary: Summary, method: Method | None) -> str:
    if method and method.trained_on:
        return method.compared_label
    return summary.label if summary.is_extract else f"{summary.label} (not an extract)"


def _rouge(summary: Summary, measure: str) -> dict[str, float]:
    if summary.rouge is None:
        return dict.fromkeys(ROUGE_METRICS, float("nan"))
    return summary.rouge.values(measure)


def _judged(analysis: Analysis, summaries: list[Summary], metric: Metric) -> list[float]:
    return [metric.scale * analysis.evaluate(summary, metric) for summary in summaries]


def _gains(values: list[float], reference: float) -> list[float]:
    return [difference(reference, value) for value in values]
