"""Topics as tables for people, numbered from 1."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis
from nmfcore.diagnose.topics.description import Topic, model_label, topic_words
from nmfcore.diagnose.topics.excerpt import Excerpt
from nmfcore.diagnose.topics.matching import TopicPair
from nmfcore.diagnose.topics.themes import recurring_topics
from nmfcore.support.wording import shortened


def topic_table(analysis: Analysis, topics: Iterable[Topic]) -> pd.DataFrame:
    rows = []
    for topic in topics:
        index = topic.sentence
        strongest = "" if index is None else f"{index + 1} {analysis.document.sentences[index]}"
        rows.append(
            {
                "Topic": topic.index + 1,
                "Share of W %": 100 * topic.share,
                "Strongest sentence": shortened(strongest, 70),
                "Its part of the topic %": 100 * topic.concentration,
                "Top terms": ", ".join(topic.terms),
            }
        )
    return pd.DataFrame(rows)


def pair_table(analysis: Analysis, pairs: Iterable[TopicPair]) -> pd.DataFrame:
    def named(topic: Topic | None) -> str:
        return f"{topic.index + 1}. {topic_words(analysis, topic, 40)}" if topic else "no partner"

    rows = (
        {
            "First model's topic": named(pair.first),
            "Second model's topic": named(pair.second),
            "Cosine": pair.similarity,
            "First share %": 100 * pair.first.share if pair.first else 0.0,
            "Second share %": 100 * pair.second.share if pair.second else 0.0,
            "Top terms in only the first": "" if pair.twins else _only_in(pair.first, pair.second),
            "In only the second": "" if pair.twins else _only_in(pair.second, pair.first),
        }
        for pair in pairs
    )
    return pd.DataFrame(rows)


def _only_in(topic: Topic | None, other: Topic | None) -> str:
    shared = other.terms if other else ()
    return ", ".join(term for term in (topic.terms if topic else ()) if term not in shared)


def excerpt_table(analysis: Analysis, part: Excerpt, shown: Iterable[int]) -> pd.DataFrame:
    """The cells that are not zero, of the models at these places in an excerpt."""
    names = {
        "W": [analysis.matrix.terms[term] for term in part.terms],
        "H": [f"{at + 1} {analysis.document.sentences[at]}" for at in part.sentences],
    }
    rows = [
        (
            model_label(part.models[at]),
            factor,
            part.aligned.topics[at, place] + 1,
            names[factor][row],
            value,
        )
        for at in shown
        for factor, values in (("W", part.W[at]), ("H", part.H[at]))
        for (row, place), value in np.ndenumerate(values)
        if value
    ]
    return pd.DataFrame(rows, columns=["Model", "Factor", "Topic", "Term or sentence", "Value"])


def recurrence_table(analysis: Analysis) -> pd.DataFrame:
    found = recurring_topics(analysis)
    rows = (
        {
            "Topic": topic_words(analysis, each.topic),
            "Top terms": ", ".join(each.topic.terms),
            "First model": each.models[0] + 1,
            "Models that found it %": 100 * len(each.models) / found.models,
        }
        for each in found.topics
    )
    return pd.DataFrame(rows)
