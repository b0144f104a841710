"""What the document alone tells about each of its sentences, words and word pairs."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nmfcore.methods.coverage.marks import Marks
from nmfcore.methods.coverage.terms import Terms, repeat_numbers
from nmfcore.methods.evidence import Evidence
from nmfcore.settings import Budget
from nmfcore.text import rouge_tokens
from nmfcore.text.languages import ENGLISH

# Columns by "ingredient: feature". Those of the ingredient "base" cannot be switched off.
Columns = dict[str, np.ndarray | float]

NMF_MODELS = 8
_USUAL_SENTENCE = 25  # words, as are the next two
_OPENING = 60
_USUAL_DOCUMENT = 700
_DEPTH = "position: log depth"  # of a sentence, or of a word's or a pair's first use
FITTED_BUDGETS = (50, 100)  # the models know budgets in this range; others count as its ends


@dataclass(frozen=True, eq=False)
class Features:
    terms: Terms
    consensus: np.ndarray  # by word: its row sum in the mean of WH
    sentences: Columns
    words: Columns
    pairs: Columns

    @classmethod
    def of(cls, analysis: Evidence, topics: int | None) -> "Features":
        """`topics` is the NMF models' count; with None, plain counts stand in for them."""
        terms = Terms.of(analysis.document)
        title = analysis.document.title
        if not terms.content.any():
            _ = analysis.matrix  # refuses a document without terms, as for any other method
        marks = Marks.of(terms)
        brevity = _brevity(analysis.settings.budget)
        consensus = _consensus(analysis, terms, topics)
        trust = _trust(terms)
        base: Columns = {
            "base: constant": 1.0,
            "base: log document length": np.log(len(terms.pieces) / _USUAL_DOCUMENT),
            "base: short budget": brevity,
        }
        tables = (
            _sentence_columns(terms, marks, title, brevity),
            _word_columns(terms, marks, title, consensus),
            _pair_columns(terms, marks, title),
        )
        return cls(terms, consensus, *(base | own | _trusting(own, trust) for own in tables))


def _trust(terms: Terms) -> dict[str, float]:
    """Signs that the document puts its gist first. Zero is no evidence either way."""
    opening = terms.starts < _OPENING
    central = np.average(_centrality(terms)[opening], weights=terms.lengths[opening])
    dated = terms.of_class("day")[terms.word[terms.sentence < 2]].any()
    return {
        "central opening": float(np.clip(central, -1.5, 1.5)),
        "dated opening": float(dated) - 0.5 if terms.language == ENGLISH else 0.0,
    }


def _trusting(columns: Columns, trust: dict[str, float]) -> Columns:
    """Features by which each sign steepens or flattens the fall with depth."""
    levels: Columns = {f"base: {sign}": value for sign, value in trust.items()}
    return levels | {f"trust: log depth, {sign}": trust[sign] * columns[_DEPTH] for sign in trust}


def _brevity(budget: Budget) -> float:
    words = budget.words or budget.size * _USUAL_SENTENCE
    shortest, longest = FITTED_BUDGETS
    return float(np.log(longest / min(max(words, shortest), longest)))


def _consensus(analysis: Evidence, terms: Terms, topics: int | None) -> np.ndarray:
    """WH·1 does not depend on how a model shares the scale between W and H."""
    weights = terms.A.sum(axis=1)
    rows = np.flatnonzero(terms.content)
    if topics and len(rows):
        A = terms.A[rows]
        seeds = np.random.SeedSequence(analysis.settings.seed).generate_state(NMF_MODELS)
        # The parameters were fitted to such models, whatever the base models are.
        plain = {"solver": "cd", "loss": "frobenius", "sparsity": 0.0}
        fits = analysis.fit(A, min(topics, *A.shape), seeds.tolist(), **plain)
        weights[rows] = np.mean([fit.weigh_terms(fit.topic_norms(1)) for fit in fits], axis=0)
    return weights


def _depth(words_before: np.ndarray) -> np.ndarray:
    return np.log1p(words_before / _USUAL_SENTENCE)


def _recurrence(terms: Terms) -> np.ndarray:
    """By word: the log of the number of sentences that hold it; zero for a stop word."""
    return np.log(np.maximum(terms.A.sum(axis=1), 1))


def _sizes(terms: Terms) -> np.ndarray:
    """By sentence: its content words, and two more, which keep a fragment from looking dense."""
    return terms.A.sum(axis=0) + 2


def _centrality(terms: Terms) -> np.ndarray:
    """By sentence: its words' mean recurrence, in standard deviations from the document's."""
    central = terms.A.T @ _recurrence(terms) / _sizes(terms)
    return (central - central.mean()) / (central.std() + 0.05)


def _first(ids: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each id, the value at its first occurrence."""
    return values[np.unique(ids, return_index=True)[1]]


def _numbers(terms: Terms) -> np.ndarray:
    return np.array([stem[0].isdigit() for stem in terms.stems], bool)


def _sentence_columns(terms: Terms, marks: Marks, title: str, brevity: float) -> Columns:
    mean = terms.by_sentence
    word = terms.word
    recurrence = _recurrence(terms)
    size = _sizes(terms)
    brought_in = recurrence[word] * (repeat_numbers(word) == 0)
    questions = ["?" in piece for piece in terms.pieces]
    return {
        _DEPTH: _depth(terms.starts),
        "position: log depth, short budget": _depth(terms.starts) * brevity,
        "position: share of the text before": terms.starts / len(terms.pieces),
        "quotations: holds a quotation": mean(marks.quoted) > 0,
        "quotations: first or second person": mean(terms.of_class("personal")[word]) > 0,
        "quotations: reporting verb": mean(terms.of_class("reporting")[word]) > 0,
        "quotations: brackets": mean(marks.bracket),
        "centrality: recurring words": _centrality(terms),
        "centrality: brings them in": np.bincount(terms.sentence, brought_in, len(size)) / size,
        "title: share of title words": terms.A.T @ terms.found_in(title) / size,
        "form: log length": np.log(np.clip(terms.lengths, 1, 100)),
        "form: capitals": mean(marks.capital),
        "form: numbers": mean(_numbers(terms)[word]),
        "form: question": mean(np.array(questions)[terms.piece]) > 0,
        "form: dangling opening": mean(terms.of_class("dangling")[word] & (terms.place == 0)) > 0,
    }


def _word_columns(terms: Terms, marks: Marks, title: str, consensus: np.ndarray) -> Columns:
    mean = terms.by_word
    content = terms.content
    log_count = np.log(terms.counts)
    recurrence = _recurrence(terms)
    correction = np.log((consensus + 0.5) / (terms.A.sum(axis=1) + 0.5))
    padded = np.pad(recurrence[terms.word], 4)
    around = np.convolve(padded, np.array([1, 1, 1, 0, 1, 1, 1]) / 6, "same")[4:-4]
    return {
        "base: stop word": ~content,
        "base: article or preposition": terms.of_class("link"),
        "counts: log count": log_count * content,
        "counts: log count, stop word": log_count * ~content,
        "counts: log sentences": recurrence,
        "nmf: log consensus over count": correction - correction.mean(),
        _DEPTH: _depth(_first(terms.word, terms.piece)) * content,
        "quotations: quoted": mean(marks.quoted),
        "quotations: in brackets": mean(marks.bracket),
        "quotations: in an attribution": mean(marks.attribution),
        "quotations: first or second person": terms.of_class("personal"),
        "quotations: reporting verb": terms.of_class("reporting"),
        "centrality: recurring neighbours": mean(around),
        "title: in the title": terms.found_in(title) & content,
        "form: recurring name": mean(marks.capital) * log_count * content,
        "form: number": _numbers(terms),
    }


def _pair_columns(terms: Terms, marks: Marks, title: str) -> Columns:
    mean = terms.by_pair
    first, second, ids = terms.pairs
    counts = np.bincount(ids)
    stems = terms.stems
    in_title = set(pairwise(rouge_tokens(title, terms.language)))
    titled = [(stems[a], stems[b]) in in_title for a, b in zip(first, second, strict=True)]
    commoner = np.maximum(terms.counts[first], terms.counts[second])

    def either(flags: np.ndarray) -> np.ndarray:
        return flags[first] | flags[second]

    return {
        "base: two stop words": ~either(terms.content),
        "base: no stop word": ~either(~terms.content),
        "base: article or preposition": either(terms.of_class("link")),
        "counts: log count": np.log(counts),
        "counts: occurs once": counts == 1,
        "counts: log count of the commoner word": np.log(commoner),
        _DEPTH: _depth(_first(ids, terms.piece[terms.pair_ends])),
        "quotations: in brackets": mean(marks.bracket | np.roll(marks.bracket, 1)),
        "quotations: in an attribution": mean(marks.attribution),
        "quotations: reporting verb": either(terms.of_class("reporting")),
        "title: in the title": np.array(titled, bool),
        "form: name": mean(marks.capital & np.roll(marks.capital, 1)),
        "form: number": either(_numbers(terms)),
        "form: parted by punctuation": mean(marks.after_mark),
    }
