"""What a summary holds of the references, what it misses, and how it spends its words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.rouge import MarkedWord
from nmfcore.text import terms_of, word_tokens

COVERED, MISSED, ABSENT = FATES = ("covered", "missed", "absent")
_MARKS = ".,;:!?()[]\"'`“”‘’«»„"


@dataclass(frozen=True)
class ReferenceWord:
    text: str
    fate: str | None  # one of FATES; None for a stop word or a word past the cut
    counted: bool  # False past the cut


@dataclass(frozen=True)
class MissedWord:
    text: str
    hits: int  # how often the references use it
    sentences: tuple[int, ...]  # those that hold it


@dataclass(frozen=True, eq=False)
class Content:
    """The references' tokens by their fate. The share `covered` is ROUGE-1 recall."""

    shares: dict[str, float]
    references: tuple[tuple[ReferenceWord, ...], ...]
    missed: tuple[MissedWord, ...]  # content words that the summary lacks, the most used first


@dataclass(frozen=True)
class Shape:
    words: int
    overshoot: int  # words past a word budget
    position: float  # its sentences' mean place: 0 is the document's first, 1 its last
    redundancy: float  # the share of its terms that an earlier sentence of it has already


@remembered
def tokens_by_word(analysis: Analysis) -> tuple[list[tuple[str, ...]], ...]:
    """By sentence and by word, ROUGE's tokens."""
    language, sentences = analysis.document.language, analysis.document.sentences
    return tuple([word_tokens(word, language) for word in text.split()] for text in sentences)


def _counted(lines: Iterable[Iterable[MarkedWord]]) -> Counter[str]:
    return Counter(token for word in chain(*lines) if word.counted for token in word.tokens)


def _hits(analysis: Analysis, indices: Sequence[int]) -> Counter[str]:
    """ROUGE-1's hits by token, summed over the references."""
    held = _counted(analysis.scorer.mark_summary(analysis.summary_of(indices).sentences))
    return sum((Counter(tokens) & held for tokens in analysis.scorer.reference_tokens), Counter())


def _spelling(analysis: Analysis, word: MarkedWord) -> str | None:
    """A content word without the marks around it; None for any other."""
    has_term = terms_of(word.text, analysis.document.language)
    if not (word.counted and (has_term or any(map(str.isdigit, word.text)))):
        return None
    return word.text.strip(_MARKS)


@remembered
def _reference_words(analysis: Analysis) -> tuple[tuple[tuple[MarkedWord, str | None], ...], ...]:
    numbers = range(len(analysis.document.references))
    references = (chain(*analysis.scorer.mark_reference(number, ())) for number in numbers)
    return tuple(tuple((w, _spelling(analysis, w)) for w in words) for words in references)


@remembered
def _spellings(analysis: Analysis) -> dict[str, str]:
    """Each content token of the references, as they first spell it."""
    words = [(word, text) for word, text in chain(*_reference_words(analysis)) if text]
    words.sort(key=lambda pair: len(pair[0].tokens))  # "fire" is not named by "cease-fire"
    spellings: dict[str, str] = {}
    for word, text in words:
        spellings.setdefault(_main_token(word), text)
    return spellings


def _main_token(word: MarkedWord) -> str:
    return max(word.tokens, key=len, default="")


def words_gained(
    analysis: Analysis, start: Sequence[int], end: Sequence[int], sentence: int
) -> tuple[str, ...]:
    """A sentence's content words that the references reward more in `end` than in `start`."""
    gained, spellings = _hits(analysis, end) - _hits(analysis, start), _spellings(analysis)
    own = _counted(
        [
            analysis.scorer.mark_summary(analysis.summary_of(end).sentences)[
                sorted(end).index(sentence)
            ]
        ]
    )
    return tuple(spellings[t] for t, _ in gained.most_common() if t in own and t in spellings)


@remembered
def content(analysis: Analysis, indices: tuple[int, ...]) -> Content:
    """What became of the references' words in the summary with these sentences."""
    holders: dict[str, list[int]] = {}
    for index, words in enumerate(tokens_by_word(analysis)):
        for token in set(chain(*words)):
            holders.setdefault(token, []).append(index)
    wanted, hits = Counter(chain(*analysis.scorer.reference_tokens)), _hits(analysis, indices)
    missed = Counter({token: n for token, n in (wanted - hits).items() if token in holders})
    counts = (hits.total(), missed.total(), wanted.total() - hits.total() - missed.total())
    shares = {fate: n / max(wanted.total(), 1) for fate, n in zip(FATES, counts, strict=True)}
    marked = tuple(
        tuple(_fate(word, bool(text), hits, holders) for word, text in words)
        for words in _reference_words(analysis)
    )
    spellings = _spellings(analysis)
    lacking = (
        MissedWord(spellings[token], count, tuple(holders[token]))
        for token, count in missed.most_common()
        if token in spellings and token not in hits
    )
    return Content(shares, marked, tuple(lacking))


def _fate(word: MarkedWord, is_content: bool, hits: Counter[str], holders: dict) -> ReferenceWord:
    token = _main_token(word)
    fate = COVERED if token in hits else MISSED if token in holders else ABSENT
    return ReferenceWord(word.text, fate if is_content else None, word.counted)


def shape(analysis: Analysis, indices: Sequence[int]) -> Shape:
    """A summary's length, place and repetition. It needs no references."""
    words, budget = analysis.selector.words(indices), analysis.settings.budget.words
    uses = analysis.matrix.A[:, list(indices)].sum(axis=1)
    return Shape(
        words,
        max(0, words - budget) if budget else 0,
        float(np.mean(indices)) / max(len(analysis.document.sentences) - 1, 1) if indices else 0.0,
        float((uses.sum() - np.count_nonzero(uses)) / max(uses.sum(), 1)),
    )
