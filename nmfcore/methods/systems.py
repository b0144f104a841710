"""An outside system as a method: finding its summary's sentences in the document."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate

import numpy as np

from nmfcore.document import Document, Output
from nmfcore.methods.evidence import Evidence
from nmfcore.methods.method import Method, colour_for
from nmfcore.support.validation import InputError

# A sentence counts as taken when the text holds this share of its letters. Less than all, because
# datasets differ in datelines and credits, such as "(CNN)".
TAKEN_SHARE = 0.8

Span = tuple[int, int]

# Penn Treebank's brackets, and all but letters and digits: tokenizers change only these.
_NOT_LETTERS = re.compile(r"-[lr][rsc]b-|[\W_]")
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())


@dataclass(frozen=True)
class Sources:
    """A system's summary of a document, and where it came from."""

    text: tuple[str, ...]  # as given, a sentence each
    origins: tuple[tuple[int, ...], ...]  # for each: the sentences that hold it word for word
    indices: tuple[int, ...]  # the document's sentences that it took, in document order
    is_extract: bool  # whether it is those sentences and no more


@lru_cache(maxsize=256)
def method_for(system: str) -> Method:
    taken = partial(_taken, system)
    colour = colour_for(system)
    return Method(system, system, "system", taken, colour, "taken or not", uses_numerics=False)


def _taken(system: str, analysis: Evidence) -> np.ndarray:
    return analysis.selector.counts([analysis.sources(system).indices])


def output_of(document: Document, system: str) -> Output:
    for output in document.outputs:
        if output.system == system:
            return output
    raise InputError(f"{system} has no summary of {document.id}")


def text_of(document: Document, system: str) -> tuple[str, ...]:
    """A system's summary, a sentence each, without the work of finding it in the document."""
    output = output_of(document, system)
    if output.indices is None:
        return output.sentences
    return tuple(document.sentences[index] for index in sorted(set(output.indices)))


def find_sources(document: Document, system: str) -> Sources:
    """Match a system's text to the document's sentences, up to letter case and tokenization."""
    text = text_of(document, system)
    if (given := output_of(document, system).indices) is not None:
        indices = tuple(sorted(set(given)))
        return Sources(text, tuple((index,) for index in indices), indices, True)
    sentences = [letters(sentence) for sentence in document.sentences]
    bounds = [0, *accumulate(map(len, sentences))]
    lines = [letters(line) for line in text]
    found = [_spans(line, sentences, bounds) for line in lines]
    overlaps = [_overlaps(spans, np.array(bounds)) for spans in found]
    copied = sum(overlaps, np.zeros(len(sentences)))
    taken = (copied > 0) & (copied >= TAKEN_SHARE * np.diff(bounds))
    all_found = all(spans or not line for line, spans in zip(lines, found, strict=True))
    is_extract = all_found and taken.any() and np.array_equal(taken, copied > 0)
    origins = tuple(tuple(np.flatnonzero(overlap).tolist()) for overlap in overlaps)
    return Sources(text, origins, tuple(np.flatnonzero(taken).tolist()), bool(is_extract))


def letters(text: str) -> str:
    """What is left of a text whatever its case, accents and tokenization."""
    folded = unicodedata.normalize("NFKD", text).casefold()
    if folded.isascii() and "b-" not in folded:  # the same, ten times as fast
        return folded.encode().translate(None, _ASCII_SIGNS).decode()
    return _NOT_LETTERS.sub("", folded)


def _spans(line: str, sentences: list[str], bounds: list[int]) -> list[Span]:
    """Where a line stands in the document's letters: as whole sentences, or else as one run."""
    if spans := _as_whole_sentences(line, sentences, bounds):
        return spans
    start = "".join(sentences).find(line) if line else -1
    return [(start, start + len(line))] if start >= 0 else []


def _as_whole_sentences(line: str, sentences: list[str], bounds: list[int]) -> list[Span]:
    spans = []
    while line:
        openings = [at for at, each in enumerate(sentences) if each and line.startswith(each)]
        if not openings:
            return []
        longest = max(openings, key=lambda at: len(sentences[at]))
        spans.append((bounds[longest], bounds[longest + 1]))
        line = line[len(sentences[longest]) :]
    return spans


def _overlaps(spans: list[Span], bounds: np.ndarray) -> np.ndarray:
    """For each sentence, how many of its letters the spans hold."""
    covered = (np.diff(bounds.clip(start, end)) for start, end in spans)
    return sum(covered, np.zeros(len(bounds) - 1))
