"""What capitals and punctuation say about each token."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from nmfcore.methods.coverage.terms import Terms

_OPENING_QUOTES = ('"', "`", "'", "“", "‘", "„", "«", "»")
_CLOSING_QUOTES = ('"', "'", "”", "’", "“", "»", "«")
_LONGEST_QUOTATION = 3  # sentences; a quotation mark is often never closed
_LONGEST_ATTRIBUTION = 8  # tokens


@dataclass(frozen=True, eq=False)
class Marks:
    """One Boolean for each token."""

    capital: np.ndarray  # other than at the start of a sentence
    bracket: np.ndarray
    quoted: np.ndarray
    attribution: np.ndarray  # in a short clause with a reporting verb
    after_mark: np.ndarray  # punctuation parts it from the token before

    @classmethod
    def of(cls, terms: Terms) -> "Marks":
        shapes = np.array([_shape(piece) for piece in terms.pieces], bool)
        capital, bracket, opens, closes, pause, mark = shapes.T
        at = terms.piece
        return cls(
            capital[at] & (terms.place > 0),
            bracket[at],
            _quoted(terms, opens, closes)[at],
            _attributions(terms, pause),
            np.roll(mark[at], 1) & (np.roll(at, 1) != at),
        )


@lru_cache(maxsize=100_000)
def _shape(piece: str) -> tuple[bool, ...]:
    return (
        piece.lstrip("([" + "".join(_OPENING_QUOTES))[:1].isupper(),
        any(bracket in piece for bracket in "()[]"),
        piece.lstrip("([").startswith(_OPENING_QUOTES),
        piece.rstrip(".,;:)]?!").endswith(_CLOSING_QUOTES) and piece != "«",  # French spaces it off
        piece.rstrip(")" + "".join(_CLOSING_QUOTES)).endswith(tuple(",;:-–—")),
        not piece[-1].isalnum(),
    )


def _quoted(terms: Terms, opens: np.ndarray, closes: np.ndarray) -> np.ndarray:
    """By piece: whether a quotation has opened lately and not closed since."""
    pieces = np.arange(len(opens))
    opened = np.maximum.accumulate(np.where(opens, pieces, -1))
    closed = np.append(-1, np.maximum.accumulate(np.where(closes, pieces, -1))[:-1])
    sentence = np.arange(len(terms.lengths)).repeat(terms.lengths)
    return (opened > closed) & (sentence - sentence[opened] < _LONGEST_QUOTATION)


def _attributions(terms: Terms, pause: np.ndarray) -> np.ndarray:
    begins = np.roll(pause, 1)
    begins[terms.starts[terms.lengths > 0]] = True
    clause = begins.cumsum()[terms.piece]
    reports = np.bincount(clause, terms.of_class("reporting")[terms.word]) > 0
    return (reports & (np.bincount(clause) <= _LONGEST_ATTRIBUTION))[clause]
