"""A whole analysis against the plain way: 100 models, six combiners, the baseline, all ROUGE."""

import time
from statistics import median

from threadpoolctl import threadpool_limits

import nmfcore
from benchmarks.common import by_length, typical
from benchmarks.plain import plain_way
from nmfcore import Corpus, Document
from nmfcore.methods import COMBINERS


def _ours(document: Document) -> list[int]:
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
    """Each document is met for the first time, so nothing of it is cached."""
    scored = Corpus(document for document in corpus.values() if document.references)
    shortest, *_, longest = by_length(scored)
    _ratio(shortest)  # loads the compiled code
    usual = [_ratio(document) for document in typical(scored, 9)]
    for name, (ratio, seconds) in {
        "the median document": usual[0],
        f"the median of the {len(usual)} nearest it": map(median, zip(*usual, strict=True)),
        "the longest document": _ratio(longest),
    }.items():
        print(f"{ratio:.1f}× less CPU on {name} (ours: {seconds:.3f} s)")
