"""Prose to sentences, and sentences to words, terms and ROUGE's tokens."""

from nmfcore.text.languages import LANGUAGES, Language, find_language, is_stop_word
from nmfcore.text.sentences import split_sentences
from nmfcore.text.terms import rouge_tokens, terms_of, word_tokens
from nmfcore.text.words import words_of

__all__ = [
    "LANGUAGES",
    "Language",
    "find_language",
    "is_stop_word",
    "rouge_tokens",
    "split_sentences",
    "terms_of",
    "word_tokens",
    "words_of",
]
