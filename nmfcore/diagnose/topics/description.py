"""What a model's topics are, and which of another model's topics they match."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nmfcore.analysis import Analysis, Model, remembered
from nmfcore.factorize import Factorization
from nmfcore.methods.scores import shares
from nmfcore.text import terms_of

# A topic is one sentence when that holds more than this share of its row of H, squared.
SINGLE_SENTENCE = 0.8
# Two topics are the same when their columns of W have at least this cosine.
TWIN = 0.9
TOP_TERMS = 8


@dataclass(frozen=True)
class Topic:
    index: int
    share: float  # of the sum of W
    terms: tuple[str, ...]  # heaviest first
    sentence: int  # its strongest sentence
    concentration: float  # how much of the topic that sentence is, from 0 to 1

    @property
    def is_sentence(self) -> bool:
        return self.concentration > SINGLE_SENTENCE

    @property
    def label(self) -> str:
        """Top terms would suggest a theme where there is only a sentence."""
        if not self.terms:
            return "empty"
        return f"sentence {self.sentence + 1}" if self.is_sentence else ", ".join(self.terms[:3])


@dataclass(frozen=True)
class TopicPair:
    """Matched topics of two models. Where one model has more topics, some have no partner."""

    first: Topic | None
    second: Topic | None
    similarity: float

    @property
    def twins(self) -> bool:
        return self.similarity >= TWIN

    @property
    def share_ratio(self) -> float:
        """The larger share of W over the smaller."""
        low, high = sorted(topic.share if topic else 0.0 for topic in (self.first, self.second))
        return high / low if low else float("inf")


def model_of(analysis: Analysis, model: Model) -> Factorization:
    return analysis.model(model)


def model_name(model: Model) -> str:
    return f"the {model} model" if isinstance(model, str) else f"model {model + 1}"


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    norms = np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix / np.where(norms > 0, norms, 1)


def sentence_shares(fit: Factorization) -> np.ndarray:
    """Topics × sentences: each sentence's share of the squared length of the row of H."""
    return unit_rows(fit.H) ** 2


@remembered
def describe_topics(analysis: Analysis, model: Model = 0) -> tuple[Topic, ...]:
    """A model's topics in the order of their strongest sentences, which makes H a staircase."""
    fit, A = model_of(analysis, model), analysis.matrix.A
    weights = fit.W.T
    if model == "stacking":
        # Its H ranges over base topics, not sentences, so compare W with the sentences' own terms.
        closeness = (unit_rows(weights) @ A) ** 2 / np.maximum(A.sum(axis=0), 1)
    else:
        closeness = sentence_shares(fit)
    topics = (
        Topic(index, float(share), _top_terms(analysis, row), int(near.argmax()), float(near.max()))
        for index, (share, row, near) in enumerate(
            zip(shares(fit.topic_mass), weights, closeness, strict=True)
        )
    )
    return tuple(sorted(topics, key=lambda topic: (not topic.terms, topic.sentence)))


def _top_terms(analysis: Analysis, weights: np.ndarray) -> tuple[str, ...]:
    used = np.flatnonzero(weights)
    heaviest = used[np.argsort(-weights[used], kind="stable")[:TOP_TERMS]]
    return tuple(analysis.matrix.terms[term] for term in heaviest)


def align(first: Factorization, second: Factorization) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The Hungarian matching by the cosine of W's columns: topics, their partners, the cosines."""
    from scipy.optimize import linear_sum_assignment

    left, right = (csr_array(unit_rows(fit.W.T)) for fit in (first, second))
    cosines = (left @ right.T).toarray()
    topics, partners = linear_sum_assignment(cosines, maximize=True)
    return topics, partners, cosines[topics, partners]


@remembered
def match_topics(analysis: Analysis, first: Model = 0, second: Model = 1) -> tuple[TopicPair, ...]:
    """Two models' topics in pairs, in the first model's order."""
    topics, partners, cosines = align(model_of(analysis, first), model_of(analysis, second))
    matches = {
        int(t): (int(p), float(c)) for t, p, c in zip(topics, partners, cosines, strict=True)
    }
    others = {topic.index: topic for topic in describe_topics(analysis, second)}
    pairs = []
    for topic in describe_topics(analysis, first):
        partner, cosine = matches.get(topic.index, (-1, 0.0))
        pairs.append(TopicPair(topic, others.pop(partner, None), cosine))
    return (*pairs, *(TopicPair(None, topic, 0.0) for topic in others.values()))


def find_term(analysis: Analysis, query: str) -> int | None:
    """The row of the term that `query` names, or else of the first term that begins with it."""
    options = {"stem": analysis.settings.stem, "stop_words": False}
    wanted = terms_of(query, analysis.document.language, **options)
    rows = (row for row, term in enumerate(analysis.matrix.terms) if term.startswith(wanted[0]))
    return next(rows, None) if wanted else None


def strongest_topic(analysis: Analysis, model: Model, term: int) -> Topic:
    weights = model_of(analysis, model).W[term]
    return max(describe_topics(analysis, model), key=lambda topic: weights[topic.index])


def explained_share(analysis: Analysis, model: Model) -> float:
    """How much of A's squared length WH reproduces."""
    return 1 - model_of(analysis, model).error ** 2 / analysis.matrix.A.nnz
