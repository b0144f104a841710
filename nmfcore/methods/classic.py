"""TextRank, LexRank and LSA, each on stemmed terms."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from nmfcore.methods.evidence import Evidence
from nmfcore.methods.method import baseline
from nmfcore.text.languages import ENGLISH, stem_of

DAMPING = 0.85
LEXRANK_THRESHOLD = 0.1
LSA_DIMENSIONS = 10
_BLOCK = 256  # sentences whose similarities are worked out at once
_LARGEST_DENSE_SVD = 300
# Boolean matrices often land exactly on a cut-off, where rounding error must not pick the side.
_MARGIN = 1 + 1e-9
_SAYING = ("said", "say", "says")


@baseline(label="TextRank", colour="#AA4499", value="PageRank")
def textrank(analysis: Evidence) -> np.ndarray:
    """Mihalcea and Tarau (2004): links weigh shared terms over the sum of log lengths."""
    rows = csr_array(_terms(analysis).T)
    logs = np.log(np.maximum(analysis.selector.lengths, 1))

    def weigh(shared: np.ndarray, block: slice) -> np.ndarray:
        lengths = logs[block, None] + logs
        return shared / np.where(lengths > 0, lengths, 1)

    return _rounded(pagerank(_graph(rows, weigh)))


@baseline(label="LexRank", colour="#6677CC", value="PageRank")
def lexrank(analysis: Evidence) -> np.ndarray:
    """Erkan and Radev (2004): sentences are linked if their idf-weighted cosine is high enough."""
    A = _terms(analysis)
    rows = csr_array(A.T * np.log1p(A.shape[1] / A.sum(axis=1)))
    norms = np.sqrt((rows**2).sum(axis=1))

    def weigh(products: np.ndarray, block: slice) -> np.ndarray:
        return products > _MARGIN * LEXRANK_THRESHOLD * norms[block, None] * norms

    return _rounded(pagerank(_graph(rows, weigh)))


@baseline(label="LSA", colour="#BBAA55", value="latent length")
def lsa(analysis: Evidence) -> np.ndarray:
    """Steinberger and Ježek (2004): a sentence's length in the strongest latent dimensions."""
    strengths, directions = _strongest_dimensions(_terms(analysis), LSA_DIMENSIONS + 1)
    # Equal dimensions can be turned into each other, so they stay or go together.
    first_left_out = strengths.min() if len(strengths) > LSA_DIMENSIONS else 0
    kept = (_MARGIN * strengths >= strengths.max() / 2) & (strengths > _MARGIN * first_left_out)
    return _rounded(np.linalg.norm(strengths[kept, None] * directions[kept], axis=0))


def pagerank(links: np.ndarray) -> np.ndarray:
    """The stationary distribution of a damped walk on symmetric links."""
    size = len(links)
    degrees = links.sum(axis=1, dtype=float)
    ranks = np.full(size, 1 / size)
    for _ in range(100):  # the error shrinks by DAMPING or more each time
        outflow = np.divide(ranks, degrees, out=np.zeros(size), where=degrees > 0)
        passed = DAMPING * (links @ outflow)
        previous = ranks
        ranks = passed + (1 - passed.sum()) / size
        if np.abs(ranks - previous).sum() < 1e-8:
            break
    return ranks


def _terms(analysis: Evidence) -> csr_array:
    """The stemmed matrix, less the verb that would link every attribution to every other."""
    matrix = analysis.changed(stem=True).matrix
    saying = {stem_of(word, ENGLISH) for word in _SAYING}
    kept = np.flatnonzero([term not in saying for term in matrix.terms])
    dropping = analysis.settings.stop_words and analysis.document.language == ENGLISH
    return matrix.boolean[kept] if dropping and len(kept) else matrix.boolean


def _graph(rows: csr_array, weigh: Callable[[np.ndarray, slice], np.ndarray]) -> np.ndarray:
    """Sentences × sentences: the rows' weighed dot products, with no link to oneself."""
    size = rows.shape[0]
    columns = csr_array(rows.T)
    links = np.empty((size, size))
    for start in range(0, size, _BLOCK):
        block = slice(start, start + _BLOCK)
        links[block] = weigh((rows[block] @ columns).toarray(), block)
    np.fill_diagonal(links, 0)
    return links


def _strongest_dimensions(A: csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest singular values, and their right singular vectors as rows."""
    if min(A.shape) <= _LARGEST_DENSE_SVD:
        _, strengths, directions = np.linalg.svd(A.toarray(), full_matrices=False)
        return strengths[:count], directions[:count]
    from scipy.sparse.linalg import svds

    start = np.random.default_rng(0).random(min(A.shape))
    return svds(A, count, v0=start)[1:]


def _rounded(values: np.ndarray) -> np.ndarray:
    # Rounded, so that equal sentences tie and go by position, not by rounding error.
    return values.round(10)
