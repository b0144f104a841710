"""The matrix A of terms by sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nmfcore.support.validation import InputError
from nmfcore.text import terms_of


@dataclass(frozen=True, eq=False, repr=False)
class TermMatrix:
    """A document's terms by its sentences.

    Attributes
    ----------
    terms : tuple of str
        The rows' terms, sorted.
    A : sparse array
        The matrix that is factorized, under the `weighting` setting.
    boolean : sparse array
        1 where the sentence holds the term. It is `A` under the default weighting.
    """

    terms: tuple[str, ...]
    A: csr_array
    boolean: csr_array

    def __repr__(self) -> str:
        return f"<TermMatrix of {self.A.shape[0]:,} terms by {self.A.shape[1]:,} sentences>"


def term_matrix(
    sentences: Iterable[str],
    language: str = "en",
    *,
    stem: bool = False,
    stop_words: bool = True,
    weighting: str = "boolean",
) -> TermMatrix:
    """Build the matrix of sorted terms by sentences."""
    columns = [terms_of(text, language, stem=stem, stop_words=stop_words) for text in sentences]
    terms = tuple(sorted(set().union(*columns)))
    if not terms:
        cause = "only stop words, numbers or signs" if stop_words else "only numbers or signs"
        raise InputError(f"No terms are left: the document holds {cause}.")
    row_of = {term: row for row, term in enumerate(terms)}
    rows = np.array([row_of[term] for column in columns for term in column], np.int32)
    places = np.arange(len(columns), dtype=np.int32).repeat([len(column) for column in columns])
    counts = csr_array((np.ones(len(rows)), (rows, places)), shape=(len(terms), len(columns)))
    boolean = counts.sign()
    if weighting == "boolean":
        return TermMatrix(terms, boolean, boolean)
    return TermMatrix(terms, counts if weighting == "count" else _tfidf(counts), boolean)


def _tfidf(counts: csr_array) -> csr_array:
    from sklearn.feature_extraction.text import TfidfTransformer

    # scikit-learn takes a document a row, and here each sentence is one.
    return csr_array(TfidfTransformer().fit_transform(counts.T).T)
