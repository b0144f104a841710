"""The single NMF models and the simple methods that an ensemble is measured against."""

from functools import partial

import numpy as np

from nmfcore.methods.evidence import Evidence
from nmfcore.methods.method import Parts, baseline, mark
from nmfcore.methods.scores import sentence_scores, term_relevance, word_counting


def _best_model(analysis: Evidence, _sentence: int) -> Parts:
    return Parts({analysis.best_model: 1}, analysis.settings.score)


def _baseline_model(score: str, _analysis: Evidence, _sentence: int) -> Parts:
    return Parts({"baseline": 1}, score)


def _sentence_counts(analysis: Evidence, _sentence: int) -> Parts:
    return Parts(term_weights=analysis.matrix.boolean.sum(axis=1))


@mark(
    "oracle",
    name="best-base",
    label="Best base",
    colour="#E69F00",
    value="score",
    parts=_best_model,
)
def best_base(analysis: Evidence) -> np.ndarray:
    best = analysis.best_model  # refuses a document without references before any fit
    return analysis.scores[best]


@baseline(
    name="nmf-tr",
    label="NMF-TR",
    colour="#D55E00",
    value="NMF-TR score",
    parts=partial(_baseline_model, "tr"),
)
def nmf_tr(analysis: Evidence) -> np.ndarray:
    return term_relevance(analysis.matrix.boolean, [analysis.baseline])[0]


@baseline(
    name="nmf-tp",
    label="NMF-TP",
    colour="#CC6677",
    value="NMF-TP score",
    parts=partial(_baseline_model, "tp"),
)
def nmf_tp(analysis: Evidence) -> np.ndarray:
    return sentence_scores(analysis.matrix.boolean, [analysis.baseline], "tp")[0]


@baseline(colour="#778899", value="1 / position", uses_numerics=False)
def lead(analysis: Evidence) -> np.ndarray:
    return 1 / np.arange(1, len(analysis.document.sentences) + 1)


@baseline(colour="#AAAAAA", value="random number", varies_by_run=True)
def random(analysis: Evidence) -> np.ndarray:
    return analysis.random_scores(1)[0]


@baseline(colour="#A6761D", value="word count", parts=_sentence_counts)
def frequency(analysis: Evidence) -> np.ndarray:
    return word_counting(analysis.matrix.boolean)
