"""Texts against the limits. One far past them is refused without the cost of splitting it all."""

from collections.abc import Sequence

from nmfcore.limits import MAX_CHARACTERS, MAX_SENTENCE_WORDS, MAX_SENTENCES
from nmfcore.support.validation import InputError
from nmfcore.text.detection import language_of
from nmfcore.text.sentences import split_sentences
from nmfcore.text.words import words_of

_PROBE_CHARACTERS = 100_000


def check_length(text: str, kind: str = "document") -> None:
    """Refuse a text that has too many characters, or whose opening is already past a limit."""
    check_characters(len(text), kind)
    found = 0
    for end in range(_PROBE_CHARACTERS, len(text), _PROBE_CHARACTERS):
        part = text[end - _PROBE_CHARACTERS : end]
        sentences = split_sentences(part, language_of(part))
        found += len(sentences)
        words = len(words_of(max(sentences, key=len, default="")))
        # Headings and a guessed language make these counts rough, hence the margins.
        if words > 2 * MAX_SENTENCE_WORDS:
            raise _long_sentence(f"A sentence of the {kind} has at least {words:,} words")
        if found > 1.5 * MAX_SENTENCES:
            raise InputError(
                f"The {kind} has {found:,} sentences in its first {end:,} characters; "
                f"the limit is {MAX_SENTENCES:,} sentences."
            )


def check_characters(count: int, kind: str) -> None:
    if count > MAX_CHARACTERS:
        raise InputError(
            f"The {kind} has {count:,} characters; "
            f"the limit is {MAX_SENTENCES:,} sentences and {MAX_CHARACTERS:,} characters."
        )


def check_sentences(sentences: Sequence[str], kind: str) -> None:
    if len(sentences) > MAX_SENTENCES:
        raise InputError(
            f"The {kind} has {len(sentences):,} sentences; the limit is {MAX_SENTENCES:,}."
        )
    if max(map(len, sentences), default=0) <= MAX_SENTENCE_WORDS:
        return
    check_characters(sum(map(len, sentences)), kind)
    for number, sentence in enumerate(sentences, 1):
        if (words := len(words_of(sentence))) > MAX_SENTENCE_WORDS:
            raise _long_sentence(f"Sentence {number:,} of the {kind} has {words:,} words")


def _long_sentence(finding: str) -> InputError:
    return InputError(f"{finding}; the limit is {MAX_SENTENCE_WORDS:,}. Are full stops missing?")
