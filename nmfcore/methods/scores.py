"""How a factorization scores sentences."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from nmfcore.factorize import Factorization


def shares(mass: np.ndarray) -> np.ndarray:
    total = mass.sum()
    return mass / total if total > 0 else mass


def term_weights(fit: Factorization) -> np.ndarray:
    """Each term's row sum in W, over the sum of W."""
    return shares(fit.weigh_terms(np.ones(fit.topics)))


def term_relevance(boolean: csr_array, fits: Sequence[Factorization]) -> np.ndarray:
    """NMF-TR, models × sentences: the sum of a sentence's terms' weights."""
    weights = np.column_stack([term_weights(fit) for fit in fits])
    return np.ascontiguousarray((boolean.T @ weights).T)


def topic_weights(fit: Factorization, score: str) -> np.ndarray:
    """Each topic's share of W for NMF-TP ("tp"), or of H for GRS ("grs"; Lee et al. 2009)."""
    return shares(fit.topic_mass if score == "tp" else fit.topic_norms(1))


def sentence_scores(boolean: csr_array, fits: Sequence[Factorization], score: str) -> np.ndarray:
    """Models × sentences, under a value of the `score` setting."""
    if score == "tr":
        return term_relevance(boolean, fits)
    return np.array([fit.weigh_sentences(topic_weights(fit, score)) for fit in fits])


def word_counting(boolean: csr_array) -> np.ndarray:
    """The sum, over a sentence's terms, of the number of sentences that hold the term."""
    return boolean.T @ boolean.sum(axis=1)
