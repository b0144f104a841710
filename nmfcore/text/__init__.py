"""Prose to sentences, sentences to terms, terms to the matrix A."""

from nmfcore.text.languages import LANGUAGES, Language, find_language, is_stop_word
from nmfcore.text.sentences import split_sentences
from nmfcore.text.terms import TermMatrix, rouge_tokens, term_matrix, terms_of, word_tokens

__all__ = [
    "LANGUAGES",
    "Language",
    "TermMatrix",
    "find_language",
    "is_stop_word",
    "rouge_tokens",
    "split_sentences",
    "term_matrix",
    "terms_of",
    "word_tokens",
]
