"""Time and peak memory as documents and ensembles grow, each case in a process of its own."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, cycle, islice
from multiprocessing import get_context

import nmfcore
from nmfcore import Corpus, Document, InputError
from nmfcore.methods import COMBINERS

CASES = ((30, 100), (300, 100), (3000, 100), (30, 1000), (300, 1000))


def _measure(document: Document, models: int) -> tuple[str, float, float]:
    nmfcore.analyze(Document.from_text("Load the solver.", ["And ROUGE."]), 1).summary()
    began = time.perf_counter()
    analysis = nmfcore.analyze(document, models)
    for method in (*COMBINERS, "nmf-tr"):
        analysis.summary(method)
    seconds = time.perf_counter() - began
    shape = f"{analysis.matrix.A.shape[0]} terms, r = {analysis.topics}"
    return shape, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def report(_path: str, corpus: Corpus) -> None:
    """The documents are the corpus's sentences end to end, repeated if there are too few."""
    sentences = list(chain.from_iterable(document.sentences for document in corpus.values()))
    first = None
    for length, models in CASES:
        document = Document("joined", "", tuple(islice(cycle(sentences), length)))
        label = f"{length:5} sentences, {models:4} models:"
        try:
            with ProcessPoolExecutor(1, get_context("forkserver")) as process:
                shape, seconds, peak = process.submit(_measure, document, models).result()
        except InputError as error:
            print(label, error)
            continue
        first = first or (seconds, peak)
        print(
            f"{label} {seconds:7.2f} s ({seconds / first[0]:.0f}×), "
            f"{peak:5.0f} MB ({peak / first[1]:.1f}×); {shape}"
        )
