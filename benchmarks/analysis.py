"""A whole analysis against the plain way: 100 models, six combiners, the baseline, all ROUGE."""

import time
from statistics import median

from threadpoolctl import threadpool_limits

import nmfcore
from benchmarks.common import by_length, typical
from benchmarks.plain import plain_way
from nmfcore import Corpus, Document
from nmfcore.methods import COMBINERS
from nmfcore.text import word_tokens
from nmfcore.text.languages import stem_of

ROUNDS = 9


def _ours(document: Document) -> list[int]:
    for remembered in (stem_of, word_tokens):
        remembered.cache_clear()
    analysis = nmfcore.analyze(document)
    for method in (*COMBINERS, "nmf-tr", "best-base"):  # the last scores every base summary
        analysis.summary(method)
    return [fit.seed for fit in analysis.fits]


def _ratio(document: Document) -> tuple[float, float]:
    began = time.process_time()
    seeds = _ours(document)
    between = time.process_time()
    with threadpool_limits(1):
        plain_way(document, seeds)
    return (time.process_time() - between) / (between - began), between - began


def report(_path: str, corpus: Corpus) -> None:
    """Nothing is cached from one round to the next, not even a stem."""
    scored = Corpus(document for document in corpus.values() if document.references)
    shortest, *_, longest = by_length(scored)
    _ratio(shortest)  # loads the compiled code
    usual = typical(scored, ROUNDS)
    for name, documents in {
        f"the median document, {ROUNDS} times": usual[:1] * ROUNDS,
        f"the {len(usual)} documents nearest it": usual,
        "the longest document": [longest],
    }.items():
        ratio, seconds = map(median, zip(*map(_ratio, documents), strict=True))
        print(f"{ratio:.1f}× less CPU on {name} (ours: {seconds:.3f} s)")
