"""Checks for any `Claim`. Scores come from rouge-score, never from nmfcore's scorer."""

import re
import unicodedata
from functools import lru_cache

import pytest
from nltk.stem.porter import PorterStemmer
from rouge_score import rouge_scorer, tokenize

from nmfcore.diagnose.claims import score_of

ROUGE = {"rouge1": "rouge1", "rouge2": "rouge2", "rougeL": "rougeLsum"}
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
QUOTED = re.compile(r"“[^”]*”")
# Numbers that are part of a name.
NAMES = re.compile(r"ROUGE-[12]|F1|DUC\d{4}")


class _Tokenizer:
    """rouge-score's own, but it stems each word once, and does not break one at an accent."""

    stem = staticmethod(lru_cache(maxsize=None)(PorterStemmer().stem))

    @lru_cache(maxsize=10_000)  # noqa: B019 (there is one instance)
    def tokenize(self, text):
        if text.isascii():
            return tokenize.tokenize(text, self)
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())
        return [self.stem(word) if len(word) > 3 else word for word in words]


tokens = _Tokenizer().tokenize
_SCORERS = {
    ours: rouge_scorer.RougeScorer([theirs], tokenizer=tokens.__self__)
    for ours, theirs in ROUGE.items()
}


def truncated(lines, limit):
    """The first `limit` words, a sentence a line."""
    kept = []
    left = limit or 10**9
    for words in map(str.split, lines):
        kept.append(" ".join(words[:left]))
        left = max(0, left - len(words))
    return "\n".join(filter(None, kept))


@lru_cache(maxsize=10_000)
def _counts(summary, reference, limit, metric):
    """Hits, the reference's size and the summary's size."""
    text = truncated(reference.split("\n"), limit)
    wanted, written = (max(len(tokens(t)) - (metric == "rouge2"), 0) for t in (text, summary))
    recall = _SCORERS[metric].score(text, summary)[ROUGE[metric]].recall
    return round(recall * wanted), wanted, written


def plain_rouge(sentences, references, limit, metric="rouge1", measure="recall"):
    """English ROUGE with the references pooled: summed hits over summed counts."""
    summary = truncated(sentences, limit)
    counts = [_counts(summary, reference, limit, metric) for reference in references]
    hits, wanted, written = map(sum, zip(*counts, strict=True))
    totals = {"recall": wanted, "precision": written, "f": (wanted + written) / 2}
    return hits / totals[measure] if hits else 0.0


def plain_quality(sentences, references, settings):
    """The leading metric's value for a summary's sentences."""
    metric = settings.metric
    if not metric.is_rouge:
        return metric.function(" ".join(sentences), list(references))
    return plain_rouge(sentences, references, settings.cut_at, metric.name, settings.measure)


def numbers_in(text):
    return {number.replace(",", "") for number in NUMBER.findall(text)}


def unsupported_numbers(claim, names=()):
    """The numbers of a claim's title and text that its evidence does not show.

    The evidence is its figures, and each summary's score, words and sentence numbers. Quoted
    words, the summaries' labels and other `names` are text, even if they hold digits.
    """
    shown = [*claim.figures, *claim.figures.values()]
    labels = set(names)
    for summary in claim.summaries:
        labels |= {summary.label, summary.settings.metric.label}
        shown += [str(summary.words), *(str(index + 1) for index in summary.indices)]
        if summary.quality is not None:
            shown.append(score_of(summary))
    text = NAMES.sub("", QUOTED.sub("", str(claim)))
    for label in sorted(labels, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(label)}(?!\w)", "", text)
    return numbers_in(text) - numbers_in(NAMES.sub("", " ".join(shown)))


def check_claim(claim, document, names=()):
    """Every number of the claim is in its evidence, and its summaries score as it says."""
    assert claim.kind and claim.text
    assert all(isinstance(value, str) for value in claim.figures.values()), claim.figures
    assert not unsupported_numbers(claim, names), (unsupported_numbers(claim, names), str(claim))
    assert not re.search(r"\b(nan|inf)\b", QUOTED.sub("", claim.text)), claim.text
    systems = {output.system for output in document.outputs}
    for summary in claim.summaries:
        if summary.method not in systems:
            assert summary.sentences == tuple(document.sentences[i] for i in summary.indices)
        if document.references:
            replayed = plain_quality(summary.sentences, document.references, summary.settings)
            assert summary.quality == pytest.approx(replayed, abs=1e-9), (summary, replayed)
