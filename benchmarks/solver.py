"""The solver against a scikit-learn loop and nmf-rs, as ratios of times from one run."""

import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from statistics import median
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from benchmarks.common import spread
from nmfcore.document import Corpus
from nmfcore.factorize import fit_many, rounding_signature, topic_count
from nmfcore.matrix import term_matrix
from nmfcore.support.threads import core_count

T = TypeVar("T")
MODELS = 32  # in one call
TRIAL_MODELS = 2  # to find whether scikit-learn is faster on the dense or the sparse matrix
REPEATS = 5  # of the median document
SIZES = ((1, 19), (20, 39), (40, 79), (80, 5000))  # in sentences
RIVAL_SLACK = 1.001  # nmf-rs has reached our error once it is this close
RIVAL_ITERATIONS = (*range(2, 20, 2), *range(20, 60, 5), *range(60, 201, 20))


@dataclass(frozen=True)
class Timing:
    """CPU seconds for the same models of one document."""

    sentences: int
    ours: float
    theirs: float
    matches: int  # the models whose W and H agree to 1e-6

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def timed(job: Callable[[], T], clock: Callable[[], float] = time.process_time) -> tuple[T, float]:
    began = clock()
    result = job()
    return result, clock() - began


def sklearn_loop(A: Any, topics: int, models: int) -> list[tuple[np.ndarray, np.ndarray]]:
    estimators = [NMF(topics, init="random", random_state=seed) for seed in range(models)]
    return [(model.fit_transform(A), model.components_) for model in estimators]


def time_both(A: csr_array) -> Timing:
    """scikit-learn gets A dense or sparse, whichever it fits faster."""
    r = topic_count(A)
    form = min(A, A.toarray(), key=lambda X: timed(lambda: sklearn_loop(X, r, TRIAL_MODELS))[1])
    fits, ours = timed(lambda: fit_many(A, r, range(MODELS), threads=1))
    expected, theirs = timed(lambda: sklearn_loop(form, r, MODELS))
    matches = sum(
        max(np.abs(fit.W - W).max(), np.abs(fit.H - H).max()) <= 1e-6
        for fit, (W, H) in zip(fits, expected, strict=True)
    )
    return Timing(A.shape[1], ours, theirs, int(matches))


def print_timings(label: str, timings: Sequence[Timing]) -> None:
    fits = MODELS * len(timings)
    ours = sum(timing.ours for timing in timings)
    theirs = sum(timing.theirs for timing in timings)
    median_ratio = median(timing.ratio for timing in timings)
    matches = sum(timing.matches for timing in timings)
    print(
        f"{label:<28}{fits:>7}{matches:>12}{1000 * theirs / fits:>19.2f}"
        f"{theirs / ours:>8.1f}×{median_ratio:>8.1f}×"
    )


def against_sklearn(matrices: Sequence[csr_array], typical: csr_array) -> None:
    print(f"{f'CPU time, {MODELS} models a call':<28}{'fits':>7}{'match 1e-6':>12}", end="")
    print(f"{'sklearn, ms a fit':>19}{'summed':>9}{'median':>9}")
    timings = [time_both(A) for A in matrices]
    for least, most in SIZES:
        if group := [timing for timing in timings if least <= timing.sentences <= most]:
            print_timings(f"{least} to {most} sentences", group)
    print_timings(f"all {len(timings)} documents", timings)
    terms, sentences = typical.shape
    label = f"median: {terms} × {sentences}, r = {topic_count(typical)}"
    print_timings(label, [time_both(typical) for _ in range(REPEATS)])


def two_threads(A: csr_array) -> float:
    """Wall time on one thread over wall time on two: the median of seven pairs."""
    r = topic_count(A)

    def seconds(threads: int) -> float:
        return timed(lambda: fit_many(A, r, range(100), threads=threads), time.perf_counter)[1]

    return median(seconds(1) / seconds(2) for _ in range(7))


def rival_seconds(A: np.ndarray, topics: int, seed: int, error: float) -> float | None:
    """The time of nmf-rs's shortest run that reaches `error` from our start, if any does.

    The search for that run is free, and so is the start.
    """
    import nmf_rs

    random = np.random.RandomState(seed)
    scale = np.sqrt(A.mean() / topics)
    H0 = scale * np.abs(random.standard_normal((topics, A.shape[1])))
    W0 = scale * np.abs(random.standard_normal((A.shape[0], topics)))

    def shortest(method: str) -> float | None:
        for steps in RIVAL_ITERATIONS:
            began = time.process_time()
            fit = nmf_rs.nmf(A, topics, method, W0=W0, H0=H0, max_iter=steps)
            seconds = time.process_time() - began
            if np.linalg.norm(A - fit.W @ fit.H) <= error * RIVAL_SLACK:
                return seconds
        return None

    return min(filter(None, map(shortest, ("hals", "ehals"))), default=None)


def against_rival(label: str, matrices: Sequence[csr_array], models: int) -> None:
    pairs = []
    for A in matrices:
        r = topic_count(A)
        dense = A.toarray()
        fits, ours = timed(partial(fit_many, A, r, range(models), threads=1))
        pairs += [(ours / models, rival_seconds(dense, r, fit.seed, fit.error)) for fit in fits]
    reached = [(ours, theirs) for ours, theirs in pairs if theirs is not None]
    our_seconds = sum(ours for ours, _ in reached)
    ratio = sum(theirs for _, theirs in reached) / our_seconds if reached else np.nan
    print(
        f"nmf-rs at equal error, {label}: {ratio:.1f}× our CPU time, "
        f"on the {len(reached)} of {len(pairs)} fits where it gets there"
    )


def report(_path: str, corpus: Corpus) -> None:
    every = [term_matrix(doc.sentences, doc.language).A.astype(float) for doc in corpus.values()]
    every = sorted((A for A in every if A.nnz), key=lambda A: A.shape[0] * A.shape[1])
    typical = every[len(every) // 2]
    print("; ".join(f"{part}: {name}" for part, name in rounding_signature().items()))
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        time_both(typical)  # compiling and importing are not measured here
        against_sklearn(every, typical)
    if core_count() > 1:
        print(f"Two threads against one, median document: {two_threads(typical):.2f}×")
    if not find_spec("nmf_rs"):
        print("nmf-rs is not installed, so it is left out.")
        return
    import nmf_rs

    nmf_rs.set_num_threads(1)
    with threadpool_limits(1):
        against_rival("median document", [typical], 30)
        against_rival("documents of all sizes", spread(every, 10), 10)
