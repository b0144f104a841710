"""The plain way: scikit-learn for each fit, rouge-score for each distinct summary.

It shares only the matrix A with nmfcore, so the tests use it as an independent check too.
"""

import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from scipy.stats import mode
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from nmfcore import Document
from nmfcore.matrix import term_matrix

WORDS = 100
ROUGE_METRICS = ["rouge1", "rouge2", "rougeLsum"]
Indices = tuple[int, ...]


@dataclass(frozen=True)
class Plain:
    base: list[Indices]
    summaries: dict[str, Indices]  # of NMF-TR and the six combiners
    recalls: dict[Indices, np.ndarray]  # of each distinct summary: references × ROUGE_METRICS


def plain_way(document: Document, seeds: Iterable[int] = range(30)) -> Plain:
    """One document, one ensemble with a model for each seed, ROUGE cut at 100 words."""
    A = term_matrix(document.sentences, document.language).A.toarray()
    r = min(math.ceil(A.size / A.sum()), *A.shape)
    factors = [_fit(A, r, "random", seed)[0] for seed in seeds]
    scores = np.array([_term_relevance(A, W) for W in factors])
    base = [_select(document, row) for row in scores]
    ranks = (-scores).argsort(axis=1, kind="stable").argsort(axis=1)
    stacked = _fit(np.vstack([W.T for W in factors]), r, "nndsvd", 0)[1].T
    combined = {
        "average": scores.mean(axis=0),
        "median": np.median(scores, axis=0),
        "quartile": np.percentile(scores, 75, axis=0),
        "voting": -mode(ranks, axis=0).mode,
        "ranking": np.bincount(np.concatenate(base), minlength=A.shape[1]),
        "stacking": _term_relevance(A, stacked),
    }
    summaries = {name: _select(document, v, combined["average"]) for name, v in combined.items()}
    summaries["nmf-tr"] = _select(document, _term_relevance(A, _fit(A, r, "nndsvd", 0)[0]))
    return Plain(base, summaries, _score(document, {*base, *summaries.values()}))


def _fit(A: np.ndarray, topics: int, start: str, seed: int) -> tuple[np.ndarray, np.ndarray]:
    model = NMF(topics, init=start, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit_transform(A), model.components_


def _term_relevance(A: np.ndarray, W: np.ndarray) -> np.ndarray:
    return A.T @ (W.sum(axis=1) / W.sum())


def _select(document: Document, scores: np.ndarray, ties: np.ndarray | None = None) -> Indices:
    taken: dict[tuple[str, ...], int] = {}
    for index in np.lexsort((-scores,) if ties is None else (-ties, -scores)):
        if sum(map(len, taken)) < WORDS:
            taken.setdefault(tuple(document.sentences[index].lower().split()), int(index))
    return tuple(sorted(taken.values()))


def _cut(lines: Sequence[str]) -> str:
    kept = []
    left = WORDS
    for words in map(str.split, lines):
        kept.append(" ".join(words[:left]))
        left = max(0, left - len(words))
    return "\n".join(filter(None, kept))


def _score(document: Document, summaries: Iterable[Indices]) -> dict[Indices, np.ndarray]:
    scorer = RougeScorer(ROUGE_METRICS, use_stemmer=True)
    references = [_cut(text.split("\n")) for text in document.references]
    recalls = {}
    for summary in summaries:
        text = _cut([document.sentences[index] for index in summary])
        scores = [scorer.score(reference, text) for reference in references]
        recalls[summary] = np.array([[each[m].recall for m in ROUGE_METRICS] for each in scores])
    return recalls
