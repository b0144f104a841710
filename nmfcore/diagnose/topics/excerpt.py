"""The part of several models' W and H that fits on a screen, with their topics aligned."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nmfcore.analysis import Analysis, Model, remembered
from nmfcore.diagnose.topics.description import describe_topics, has_sentences
from nmfcore.diagnose.topics.matching import NO_TOPIC, Alignment, align
from nmfcore.diagnose.topics.rows import (
    batches,
    first_rows,
    sentence_rows,
    term_rows,
    unit_rows,
)
from nmfcore.factorize import Factorization
from nmfcore.support.validation import InputError

TOPIC_WINDOW = 24
SENTENCES = 32
FEWEST_TERMS = 15
MOST_TERMS = 120
TYPICAL_MODELS = 20  # the first so many models decide which terms and sentences are shown

Rows = Callable[[Sequence[Factorization]], csr_array]


@dataclass(frozen=True, eq=False)
class Excerpt:
    models: tuple[Model, ...]
    aligned: Alignment  # of only the places that are shown
    terms: tuple[int, ...]
    sentences: tuple[int, ...]
    W: np.ndarray  # models × terms × places
    H: np.ndarray  # models × sentences × places; zeros for a model that has no H over sentences


def _placed(fits: Sequence[Factorization], topics: np.ndarray, rows: Rows) -> csr_array:
    """A row for each model and place. It is empty where the model has no topic."""
    stacked = rows(fits)
    held = np.flatnonzero(topics != NO_TOPIC)
    sources = (topics + first_rows(fits)[:-1, None]).ravel()[held]
    picker = csr_array((np.ones(len(held)), (held, sources)), (topics.size, stacked.shape[0]))
    return picker @ stacked


def _typical(fits: Sequence[Factorization], topics: np.ndarray, rows: Rows) -> np.ndarray:
    """Places × columns: the usual direction of each place's topics, which no scale changes.

    The first model counts as much as the others together.
    """
    first, *others = (
        unit_rows(_placed(fits[at : at + 1], topics[at : at + 1], rows))
        for at in range(min(len(fits), TYPICAL_MODELS))
    )
    return sum((other / len(others) for other in others), first).toarray().round(6)


def _distinctive(typical: np.ndarray) -> np.ndarray:
    """Less for a term that many topics share, since all a sentence's terms weigh about the same."""
    totals = typical.sum(axis=0)
    return typical**2 / np.where(totals > 0, totals, 1)


def _telling(typical: np.ndarray, own: np.ndarray, count: int, include: int | None) -> np.ndarray:
    """Each place's first column by `own`, so that none looks empty; then the heaviest of all."""
    priority = typical.sum(axis=0)
    priority[own.argmax(axis=1)[typical.any(axis=1)]] += priority.max()
    if include is not None:
        priority[include] = np.inf
    return np.sort(np.argsort(-priority, kind="stable")[:count])


def staircase(block: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The columns by their strongest row, so that each row's own columns stand together."""
    part = block[:, columns]
    return columns[np.lexsort((-part.max(axis=0), part.argmax(axis=0)))]


def _values(
    fits: Sequence[Factorization], topics: np.ndarray, rows: Rows, columns: np.ndarray
) -> np.ndarray:
    parts = [
        _placed(fits[batch], topics[batch], rows)[:, columns].toarray().astype(np.float32)
        for batch in batches(len(fits), fits[0])
    ]
    return np.concatenate(parts).reshape(*topics.shape, len(columns)).transpose(0, 2, 1)


@remembered
def excerpt(
    analysis: Analysis,
    models: Sequence[Model],
    first: int = 0,
    terms: int | None = None,
    term: int | None = None,
    sentence: int | None = None,
    topics: int = TOPIC_WINDOW,
    sentences: int = SENTENCES,
) -> Excerpt:
    """So many topics from place `first`, with their main terms and sentences.

    `term` and `sentence` are always among those. By default there are as many terms as sentences.
    """
    aligned = align(analysis, models).only(slice(first, first + topics))
    if first < 0 or not aligned.places:
        raise InputError(f"there is no topic in place {first}")
    fits = [analysis.model(model) for model in models]

    shown = np.empty(0, int)
    H = np.zeros((len(fits), 0, aligned.places), np.float32)
    if usual := [at for at, model in enumerate(models) if has_sentences(model)]:
        own = ([fits[at] for at in usual], aligned.topics[usual], sentence_rows)
        loads = _typical(*own)
        shown = _telling(loads, loads, sentences, sentence)
        H = np.zeros((len(fits), len(shown), aligned.places), np.float32)
        H[usual] = _values(*own, shown)

    typical = _typical(fits, aligned.topics, term_rows)
    count = min(terms or max(len(shown) or sentences, FEWEST_TERMS), MOST_TERMS)
    rows = staircase(typical, _telling(typical, _distinctive(typical), count, term))
    W = _values(fits, aligned.topics, term_rows, rows)
    return Excerpt(tuple(models), aligned, tuple(rows.tolist()), tuple(shown.tolist()), W, H)


def home_place(analysis: Analysis, model: Model, sentence: int) -> int | None:
    """The first place of a topic that has this among its main sentences."""
    topics = enumerate(describe_topics(analysis, model))
    ranked = [
        (each.sentences.index(sentence), at) for at, each in topics if sentence in each.sentences
    ]
    return min(ranked)[1] if ranked else None


def full_strength(values: np.ndarray) -> float:
    """The value that gets the full colour. A few far heavier topics would wash out the rest."""
    peaks = values.max(axis=1, initial=0)
    return float(np.percentile(peaks[peaks > 0], 90)) if peaks.any() else 1.0
