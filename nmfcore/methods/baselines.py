"""The single NMF models and the simple methods that an ensemble is measured against."""

import numpy as np

from nmfcore.methods.evidence import Evidence
from nmfcore.methods.scores import term_relevance, topic_relevance, word_counting
from nmfcore.methods.selection import Ranking


def nmf_tr(evidence: Evidence) -> Ranking:
    return Ranking.by(term_relevance(evidence.matrix.A, [evidence.baseline])[0])


def nmf_tp(evidence: Evidence) -> Ranking:
    return Ranking.by(topic_relevance(evidence.baseline))


def best_base(evidence: Evidence) -> Ranking:
    best = evidence.best_model
    return Ranking.by(evidence.scores[best])


def lead(evidence: Evidence) -> Ranking:
    return Ranking.by(1 / np.arange(1, len(evidence.document.sentences) + 1))


def random(evidence: Evidence) -> Ranking:
    return Ranking.by(evidence.random_scores(1)[0])


def frequency(evidence: Evidence) -> Ranking:
    return Ranking.by(word_counting(evidence.matrix.A))
