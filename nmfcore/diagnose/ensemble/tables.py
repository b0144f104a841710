"""An analysis as pandas tables, with sentences and models numbered from 1."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.choices import choices
from nmfcore.diagnose.ensemble.contest import contest
from nmfcore.diagnose.ensemble.ranks import (
    chosen_by,
    distinct_summaries,
    rank_spread,
    reference_hits,
)
from nmfcore.methods import MethodLike
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.support.functions import label_of
from nmfcore.support.wording import numbers


def sentence_table(analysis: Analysis) -> pd.DataFrame:
    """List each sentence's length, its scores and ranks over the models, and its reference hits.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    DataFrame
        A row for each sentence, in document order.
    """
    spread = rank_spread(analysis)
    sentences = analysis.document.sentences
    columns = {
        "Sentence": np.arange(1, len(sentences) + 1),
        "Words": analysis.selector.lengths,
        "Mean score": analysis.scores.mean(axis=0),
        "Best rank": spread.best,
        "Median rank": spread.median,
        "Worst rank": spread.worst,
        "Rank range": spread.worst - spread.best,
        "Chosen %": 100 * spread.chosen,
    }
    if analysis.document.references:
        columns["Reference hits"] = reference_hits(analysis)
    return pd.DataFrame({**columns, "Text": sentences})


def distinct_table(analysis: Analysis) -> pd.DataFrame:
    """A row for each distinct base summary, the most frequent first."""
    found = distinct_summaries(analysis)
    columns = {
        "Summary": np.arange(1, len(found) + 1),
        "Models": [len(summary.models) for summary in found],
        "First model": [summary.models[0] + 1 for summary in found],
        "Sentences": [numbers(summary.indices) for summary in found],
        "Words": [analysis.selector.words(summary.indices) for summary in found],
    }
    if analysis.document.references:
        summaries = [summary.indices for summary in found]
        rouge = 100 * analysis.scorer.tally(summaries).values(analysis.settings.measure)
        columns |= zip(ROUGE_METRICS.values(), rouge.T, strict=True)
        metric = analysis.settings.metric
        if not metric.is_rouge:
            columns[unused_name(metric.label, columns)] = metric.scale * analysis.quality(summaries)
    return pd.DataFrame(columns)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """A user's name for a column, which must not replace one of ours."""
    return f"{name} (own)" if name in taken else name


def working_table(analysis: Analysis, combiner: MethodLike = "average") -> pd.DataFrame:
    """Follow a combiner from the base scores to its order of the sentences.

    Parameters
    ----------
    analysis : Analysis
    combiner : str or callable, default "average"

    Returns
    -------
    DataFrame
        A row for each sentence, the best first.
    """
    ranking = analysis.ranking(combiner)
    indices = np.arange(len(ranking.order))
    before = {
        "Rank": ranking.ranks,
        "Sentence": indices + 1,
        "Lowest score": analysis.scores.min(axis=0),
        "Highest score": analysis.scores.max(axis=0),
        "Mean score": analysis.scores.mean(axis=0),
    }
    after = {
        "Tied with": ranking.tied_with,
        "Words": analysis.selector.lengths,
        "In summary": np.isin(indices, analysis.indices(combiner)),
        "Text": analysis.document.sentences,
    }
    name = label_of(analysis.method(combiner).value)
    if not np.array_equal(before.get(name, ()), ranking.values):
        before[unused_name(name, before | after)] = ranking.values
    return pd.DataFrame(before | after).iloc[ranking.order].reset_index(drop=True)


def contest_table(analysis: Analysis, combiners: Sequence[MethodLike]) -> pd.DataFrame:
    """A row for each combiner and sentence: its rank, and whether it is taken."""
    sentences = analysis.document.sentences
    columns = ["Rank", "Sentence", "In summary"]
    tables = [
        working_table(analysis, method)[columns].assign(Combiner=method.label)
        for method in contest(analysis, combiners).combiners
    ]
    table = pd.concat(tables, ignore_index=True)[["Combiner", *columns]]
    return table.assign(Text=[sentences[number - 1] for number in table["Sentence"]])


def choice_table(analysis: Analysis, methods: Sequence[MethodLike]) -> pd.DataFrame:
    """A row for each base model's and method's summary, with its sentences and its score."""
    columns = choices(analysis, methods).columns
    table: dict[str, Any] = {
        "Summary by": [column.label for column in columns],
        "Sentences": [numbers(column.indices) for column in columns],
    }
    if analysis.document.references:
        scores = analysis.settings.metric.scale * np.array([column.quality for column in columns])
        table[unused_name(analysis.settings.metric_title, table)] = scores
    return pd.DataFrame(table)


def path_table(analysis: Analysis, sentence: int) -> pd.DataFrame:
    """A row for each model: how it scores and ranks one sentence."""
    columns = {
        "Model": np.arange(1, analysis.size + 1),
        "Sentence": sentence + 1,
        "Score": analysis.scores[:, sentence],
        "Rank": analysis.ranks[:, sentence],
        "In summary": chosen_by(analysis)[:, sentence],
    }
    return pd.DataFrame(columns)
