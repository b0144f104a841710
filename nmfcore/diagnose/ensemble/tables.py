"""An analysis as pandas tables, with sentences, topics and models numbered from 1."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.ensemble.ranks import distinct_summaries, overlap, rank_spread
from nmfcore.diagnose.topics.description import Model, Topic, describe_topics, match_topics
from nmfcore.methods import COMBINERS, METHODS
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.support.wording import numbers


def sentence_table(analysis: Analysis) -> pd.DataFrame:
    """A row for each sentence: its length, its scores and ranks over the models, its hits."""
    spread, sentences = rank_spread(analysis), analysis.document.sentences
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
        columns["Reference hits"] = analysis.scorer.sentence_hits()
    return pd.DataFrame({**columns, "Text": sentences})


def distinct_table(analysis: Analysis) -> pd.DataFrame:
    found = distinct_summaries(analysis)
    firsts = np.array([summary.models[0] for summary in found])
    columns = {
        "Summary": np.arange(1, len(found) + 1),
        "Models": [len(summary.models) for summary in found],
        "Sentences": [numbers(summary.indices) for summary in found],
        "Words": [analysis.selector.words(summary.indices) for summary in found],
        "First model": firsts + 1,
    }
    if analysis.document.references:
        columns |= zip(
            ROUGE_METRICS.values(),
            100 * analysis.scorer.tally(analysis.base_summaries).recall[firsts].T,
            strict=True,
        )
    return pd.DataFrame(columns)


def working_table(analysis: Analysis, combiner: str = "average") -> pd.DataFrame:
    """From base scores to consensus rank, best sentence first."""
    ranking, chosen = analysis.ranking(combiner), analysis.indices(combiner)
    indices = np.arange(len(ranking.order))
    columns = {
        "Rank": ranking.ranks,
        "Sentence": indices + 1,
        "Lowest score": analysis.scores.min(axis=0),
        "Highest score": analysis.scores.max(axis=0),
        "Mean score": analysis.scores.mean(axis=0),
        analysis.method(combiner).value.capitalize(): ranking.values,
        "Tied with": ranking.tied_with,
        "Words": analysis.selector.lengths,
        "In summary": np.isin(indices, chosen),
        "Text": analysis.document.sentences,
    }
    return pd.DataFrame(columns).iloc[ranking.order].reset_index(drop=True)


def summary_table(
    analysis: Analysis, summaries: Sequence[Summary] | None = None, measure: str = "recall"
) -> pd.DataFrame:
    """Summaries (by default the six combiners') with their `recall`, `precision` or `f`."""
    summaries = summaries or [analysis.summary(name) for name in COMBINERS]
    baseline = analysis.summary("nmf-tr")
    return pd.DataFrame([_summary_row(summary, baseline, measure) for summary in summaries])


def summary_label(summary: Summary) -> str:
    method = METHODS.get(summary.method)
    return method.label if method else summary.method.replace("-", " ").capitalize()


def _summary_row(summary: Summary, baseline: Summary, measure: str) -> dict[str, Any]:
    row = {
        "Method": summary_label(summary),
        "Sentences": numbers(summary.indices),
        "Words": summary.words,
    }
    if summary.rouge is None or baseline.rouge is None:
        return {**row, "Overlap with NMF-TR %": 100 * overlap(summary.indices, baseline.indices)}
    for metric, label in ROUGE_METRICS.items():
        row[label] = 100 * getattr(summary.rouge[metric], measure)
    for metric, label in ROUGE_METRICS.items():
        gain = getattr(summary.rouge[metric], measure) - getattr(baseline.rouge[metric], measure)
        row[f"Gain R{label[-2:]}"] = 100 * gain
    return row


def topic_table(analysis: Analysis, model: Model = 0) -> pd.DataFrame:
    rows = (
        {
            "Topic": topic.index + 1,
            "Label": topic.label,
            "Share of W %": 100 * topic.share,
            "Strongest sentence": topic.sentence + 1,
            "Its part of the topic %": 100 * topic.concentration,
            "Top terms": ", ".join(topic.terms),
        }
        for topic in describe_topics(analysis, model)
    )
    return pd.DataFrame(rows)


def pair_table(analysis: Analysis, first: Model = 0, second: Model = 1) -> pd.DataFrame:
    """Matched topics, the least alike first."""
    rows = (
        {
            "Left topic": _named(pair.first),
            "Right topic": _named(pair.second),
            "Cosine": pair.similarity,
            "Left share %": 100 * pair.first.share if pair.first else None,
            "Right share %": 100 * pair.second.share if pair.second else None,
            "Top terms left only": "" if pair.twins else _terms_only_in(pair.first, pair.second),
            "Top terms right only": "" if pair.twins else _terms_only_in(pair.second, pair.first),
        }
        for pair in sorted(match_topics(analysis, first, second), key=lambda pair: pair.similarity)
    )
    return pd.DataFrame(rows)


def _named(topic: Topic | None) -> str:
    return f"{topic.index + 1}: {topic.label}" if topic else "no partner"


def _terms_only_in(topic: Topic | None, other: Topic | None) -> str:
    shared = other.terms if other else ()
    return ", ".join(term for term in (topic.terms if topic else ()) if term not in shared)
