"""What a summary holds of the references, what it misses, and how it spends its words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.rouge import MarkedWord
from nmfcore.text import terms_of, word_tokens, words_of

COVERED, MISSED, ABSENT = FATES = ("covered", "missed", "absent")
_MARKS = ".,;:!?()[]\"'`“”‘’«»„。、，！？：；「」『』（）"


@dataclass(frozen=True)
class ReferenceWord:
    text: str
    fate: str | None  # one of FATES; None for a stop word or a truncated word
    counted: bool  # False if it is truncated
    space: str  # what follows it


@dataclass(frozen=True)
class MissedWord:
    text: str
    hits: int  # how often the references use it
    sentences: tuple[int, ...]  # those that hold it


@dataclass(frozen=True, eq=False, repr=False)
class Content:
    """What became of the references' words in one summary.

    Attributes
    ----------
    shares : dict of str to float
        The shares of the references' tokens that are "covered" (ROUGE-1 recall), "missed" though
        the document has them, and "absent" from the document.
    references : tuple of tuple of ReferenceWord
        Each reference's words, with `.text` and `.fate`.
    missed : tuple of MissedWord
        The document's content words that the references use and the summary lacks, the most used
        first, with the `.sentences` that hold them.
    """

    shares: dict[str, float]
    references: tuple[tuple[ReferenceWord, ...], ...]
    missed: tuple[MissedWord, ...]

    def __repr__(self) -> str:
        shares = ", ".join(f"{share:.0%} {fate}" for fate, share in self.shares.items())
        return f"<Content: {shares}>"


@dataclass(frozen=True)
class Shape:
    """How a choice of sentences spends its words.

    Attributes
    ----------
    words : int
    overshoot : int
        The words past a word budget.
    position : float
        Its sentences' mean place: 0 is the document's first, and 1 its last.
    redundancy : float
        The share of its terms that an earlier sentence of it has already.
    """

    words: int
    overshoot: int
    position: float
    redundancy: float


@remembered
def tokens_by_word(analysis: Analysis) -> tuple[list[tuple[str, ...]], ...]:
    """By sentence and by word, ROUGE's tokens."""
    language = analysis.document.language
    lines = map(words_of, analysis.document.sentences)
    return tuple([word_tokens(word, language) for word in line] for line in lines)


@remembered
def token_holders(analysis: Analysis) -> dict[str, list[int]]:
    """For each of the document's tokens, the sentences that hold it."""
    holders: dict[str, list[int]] = {}
    for index, words in enumerate(tokens_by_word(analysis)):
        for token in set(chain(*words)):
            holders.setdefault(token, []).append(index)
    return holders


def bare(word: str) -> str:
    return word.strip(_MARKS)


def is_content_word(word: str, language: str) -> bool:
    return bool(terms_of(word, language)) or any(map(str.isdigit, word))


def _counted(words: Iterable[MarkedWord]) -> Counter[str]:
    return Counter(token for word in words if word.counted for token in word.tokens)


def _hits(analysis: Analysis, text: Sequence[str]) -> Counter[str]:
    """ROUGE-1's hits by token, summed over the references."""
    held = _counted(chain(*analysis.scorer.mark_summary(text)))
    return sum((Counter(tokens) & held for tokens in analysis.scorer.reference_tokens), Counter())


@remembered
def _reference_words(analysis: Analysis) -> tuple[tuple[MarkedWord, ...], ...]:
    references = []
    for number in range(len(analysis.document.references)):
        lines = filter(None, analysis.scorer.mark_reference(number, ()))
        references.append(
            tuple(chain(*([*most, replace(last, space=" ")] for *most, last in lines)))
        )
    return tuple(references)


def _main_token(analysis: Analysis, word: MarkedWord) -> str | None:
    """The token by which a content word that ROUGE reads is judged."""
    if word.counted and is_content_word(word.text, analysis.document.language):
        return max(word.tokens, key=len, default=None)
    return None


@remembered
def _spellings(analysis: Analysis) -> dict[str, str]:
    """Each content token of the references, as they first spell it."""
    spellings: dict[str, str] = {}
    # Single words first, so that "fire" is not named by "cease-fire".
    for word in sorted(chain(*_reference_words(analysis)), key=lambda word: len(word.tokens)):
        if token := _main_token(analysis, word):
            spellings.setdefault(token, bare(word.text))
    return spellings


def words_gained(analysis: Analysis, start: Summary, end: Summary, added: int) -> tuple[str, ...]:
    """An added sentence's content words that the references reward more in `end`."""
    gained = _hits(analysis, end.sentences) - _hits(analysis, start.sentences)
    own = _counted(analysis.scorer.mark_summary(end.sentences)[end.indices.index(added)])
    return _spelt(analysis, (token for token, _ in gained.most_common() if token in own))


def words_only_in(analysis: Analysis, own: Summary, other: Summary) -> tuple[str, ...]:
    """The references' content words that one summary matches and the other does not."""
    others = _hits(analysis, other.sentences)
    tokens = _hits(analysis, own.sentences).most_common()
    return _spelt(analysis, (token for token, _ in tokens if token not in others))


def _spelt(analysis: Analysis, tokens: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(_spellings(analysis).get, tokens)))


def content(analysis: Analysis, indices: Summary | Iterable[int]) -> Content:
    """Sort the references' words into those that a summary covers, misses and could not have.

    Parameters
    ----------
    analysis : Analysis
    indices : iterable of int or Summary
        Sentences, from 0, or any summary of the document, such as an outside system's.

    Returns
    -------
    Content
    """
    summary = indices if isinstance(indices, Summary) else analysis.summary_of(indices)
    return _content(analysis, summary.sentences)


@remembered
def _content(analysis: Analysis, text: tuple[str, ...]) -> Content:
    holders = token_holders(analysis)
    wanted = Counter(chain(*analysis.scorer.reference_tokens))
    hits = _hits(analysis, text)
    missed = Counter({token: uses for token, uses in (wanted - hits).items() if token in holders})
    counts = (hits.total(), missed.total(), wanted.total() - hits.total() - missed.total())
    shares = {fate: n / max(wanted.total(), 1) for fate, n in zip(FATES, counts, strict=True)}

    def judged(word: MarkedWord) -> ReferenceWord:
        fate = None
        if token := _main_token(analysis, word):
            fate = COVERED if token in hits else MISSED if token in holders else ABSENT
        return ReferenceWord(word.text, fate, word.counted, word.space)

    spellings = _spellings(analysis)
    lacking = (
        MissedWord(spellings[token], uses, tuple(holders[token]))
        for token, uses in missed.most_common()
        if token in spellings and token not in hits
    )
    references = tuple(tuple(map(judged, words)) for words in _reference_words(analysis))
    return Content(shares, references, tuple(lacking))


def shape(analysis: Analysis, indices: Iterable[int]) -> Shape:
    """Measure the length, place and repetition of some sentences. It needs no references.

    Parameters
    ----------
    analysis : Analysis
    indices : iterable of int
        Sentences, from 0.

    Returns
    -------
    Shape
    """
    chosen = list(indices)
    if not chosen:
        return Shape(0, 0, 0.0, 0.0)
    words = analysis.selector.words(chosen)
    budget = analysis.settings.budget.words
    uses = analysis.matrix.boolean[:, chosen].sum(axis=1)
    return Shape(
        words,
        max(0, words - budget) if budget else 0,
        float(np.mean(chosen)) / max(len(analysis.document.sentences) - 1, 1),
        float((uses.sum() - np.count_nonzero(uses)) / max(uses.sum(), 1)),
    )
