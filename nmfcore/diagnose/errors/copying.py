"""What a text that is not an extract copied from the document, and what is new in it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.errors.contest import Side, contender
from nmfcore.diagnose.errors.reference_content import bare, is_content_word, token_holders
from nmfcore.diagnose.evidence import Evidence
from nmfcore.methods.systems import letters
from nmfcore.support.wording import quoted
from nmfcore.text import word_tokens, words_of

SHORTEST_COPY = 3  # words


@dataclass(frozen=True)
class Passage:
    """Some consecutive words of a summary.

    Attributes
    ----------
    text : str
        As the summary has it, with the space that follows it.
    kind : {"copied", "reused", "new"}
        A run of three words or more of one sentence, a shorter run, or a word not in the document.
    words : int
        Punctuation that stands alone is not counted.
    sentence : int or None
        Where a copied passage comes from.
    """

    text: str
    kind: str
    words: int
    sentence: int | None = None


@dataclass(frozen=True, repr=False)
class Copying:
    """Where a summary's words come from.

    Attributes
    ----------
    lines : tuple of tuple of Passage
        Each sentence of the summary, in passages.
    claim : Claim
        The counts, in words.
    """

    lines: tuple[tuple[Passage, ...], ...]
    claim: Claim

    def __repr__(self) -> str:
        return f"<Copying: {self.claim.text}>"


@dataclass(frozen=True, eq=False)
class _Source:
    """The document as bare letters and digits, so that case and tokenization do not matter."""

    letters: str  # a sentence a line
    word_edges: frozenset[int]
    sentence_starts: list[int]

    def longest_run(self, words: Sequence[str], near: int) -> tuple[int, int]:
        """How many of the first words stand together in a sentence, and where, nearest `near`."""
        runs = [(self._run(words, start), start) for start in self._places(words[0])]
        return max(runs, key=lambda run: (run[0], -abs(run[1] - near)), default=(0, near))

    def _places(self, word: str) -> Iterator[int]:
        place = -1
        while (place := self.letters.find(word, place + 1)) >= 0:
            if place in self.word_edges:
                yield place

    def _run(self, words: Sequence[str], position: int) -> int:
        longest = 0
        for count, word in enumerate(words, 1):
            if not self.letters.startswith(word, position):
                break
            position += len(word)
            if position in self.word_edges:
                longest = count
        return longest


@remembered
def _source(analysis: Analysis) -> _Source:
    pieces = []
    for sentence in analysis.document.sentences:
        words = (word for word in words_of(sentence) if letters(word))
        pieces += [letters(piece) for word in words for piece in re.split(r"[\W_]+", word)]
        pieces.append("\n")
    text = "".join(pieces)
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    return _Source(text, frozenset(accumulate(map(len, pieces), initial=0)), starts)


def _passages(source: _Source, line: str) -> Iterator[Passage]:
    """Greedily the longest runs, as in the extractive fragments of Grusky et al. (2018)."""
    keys = []
    starts = []
    end = 0
    for word in words_of(line):
        start = line.index(word, end)
        end = start + len(word)
        if key := letters(word):
            keys.append(key)
            starts.append(start)
    bounds = [0, *starts[1:], len(line)]
    at = place = 0
    while at < len(keys):
        found, place = source.longest_run(keys[at:], place)
        count = max(found, 1)
        text = line[bounds[at] : bounds[at + count]]
        if found >= SHORTEST_COPY:
            yield Passage(text, "copied", count, bisect_right(source.sentence_starts, place) - 1)
        else:
            yield Passage(text, "reused" if found else "new", count)
        at += count


@remembered
def _lines(analysis: Analysis, text: tuple[str, ...]) -> tuple[tuple[Passage, ...], ...]:
    return tuple(tuple(_passages(_source(analysis), line)) for line in text)


def copying(analysis: Analysis, side: Side) -> Copying:
    """Find what a summary copied from the document and from where, and what is new in it.

    Parameters
    ----------
    analysis : Analysis
    side : str, callable or int
        Usually the name of an outside system.

    Returns
    -------
    Copying
    """
    summary = contender(analysis, side).summary
    lines = _lines(analysis, summary.sentences)
    return Copying(lines, _claim(summary, list(chain(*lines))))


def _new_words(passages: Iterable[Passage]) -> list[str]:
    new = (word for each in passages if each.kind == "new" for word in words_of(each.text))
    return [bare(word) for word in new if letters(word)]


def _claim(summary: Summary, passages: Sequence[Passage]) -> Claim:
    words = Counter(passage.kind for passage in passages for _ in range(passage.words))
    if not words:
        return Claim("copying", f"{summary.label} wrote no words.", (summary,))
    sources = sorted({each.sentence for each in passages if each.sentence is not None})
    new = _new_words(passages)
    said = Evidence()
    text = f"{summary.label} copies {said.count('Copied words', words['copied'], 'word')} in runs "
    text += "of three or more"
    if sources:
        text += f", from {said.sentences('Copied from', sources)}"
    text += (
        f". It takes {said.count('Reused words', words['reused'])} from the document in shorter "
    )
    text += f"runs, and writes {said.count('New words', len(new), 'new word')}"
    return said.claim("copying", f"{text}: {quoted(new)}." if new else f"{text}.", [summary])


def unsupported_words(analysis: Analysis, summary: Summary) -> list[str]:
    """New content words of which neither the document nor a reference has any form."""
    if summary.is_extract:
        return []
    language = analysis.document.language
    known = {*token_holders(analysis), *chain(*analysis.scorer.reference_tokens)}
    new = dict.fromkeys(_new_words(chain(*_lines(analysis, summary.sentences))))
    content = (word for word in new if is_content_word(word, language))
    return [word for word in content if known.isdisjoint(word_tokens(word, language))]
