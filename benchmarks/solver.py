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
from nmfcore.factorize import fit_many, topic_count
from nmfcore.matrix import term_matrix
from nmfcore.support.threads import core_count

T = TypeVar("T")
MODELS = 10  # scikit-learn's, for each document; the median document gets a whole ensemble
ENSEMBLE = 100
SIZES = ((1, 19), (20, 39), (40, 79), (80, 5000))  # in sentences
RIVAL_SLACK = 1.001  # nmf-rs has reached our error once it is this close
RIVAL_ITERATIONS = (*range(2, 20, 2), *range(20, 60, 5), *range(60, 201, 20))


@dataclass(frozen=True)
class Race:
    """CPU seconds for the same models of one document."""

    sentences: int
    models: int
    ours: float
    in_ensemble: float  # their share of one call that fits a whole ensemble
    theirs: float
    matches: int


def timed(job: Callable[[], T], clock: Callable[[], float] = time.process_time) -> tuple[T, float]:
    began = clock()
    return job(), clock() - began


def sklearn_loop(A: Any, topics: int, models: int) -> list[tuple[np.ndarray, np.ndarray]]:
    estimators = [NMF(topics, init="random", random_state=seed) for seed in range(models)]
    return [(model.fit_transform(A), model.components_) for model in estimators]


def race(A: csr_array, models: int) -> Race:
    """scikit-learn gets A both dense and sparse, and its faster time counts."""
    r, dense = topic_count(A), A.toarray()
    fits, ours = timed(lambda: fit_many(A, r, range(models), threads=1))
    _, whole = timed(lambda: fit_many(A, r, range(ENSEMBLE), threads=1))
    expected, from_dense = timed(lambda: sklearn_loop(dense, r, models))
    _, from_sparse = timed(lambda: sklearn_loop(A, r, models))
    matches = sum(
        max(np.abs(fit.W - W).max(), np.abs(fit.H - H).max()) <= 1e-6
        for fit, (W, H) in zip(fits, expected, strict=True)
    )
    theirs = min(from_dense, from_sparse)
    return Race(A.shape[1], models, ours, whole * models / ENSEMBLE, theirs, int(matches))


def print_races(label: str, races: Sequence[Race]) -> None:
    models = sum(race.models for race in races)
    ours, theirs = sum(race.ours for race in races), sum(race.theirs for race in races)
    in_ensemble = sum(race.in_ensemble for race in races)
    matching = sum(race.matches for race in races) / models
    print(
        f"{label:<28}{models:>7}{1000 * theirs / models:>14.2f}"
        f"{theirs / ours:>13.1f}×{theirs / in_ensemble:>13.1f}×{matching:>11.1%}"
    )


def against_sklearn(matrices: Sequence[csr_array], typical: csr_array, models: int) -> None:
    print(f"{'CPU time a fit':<28}{'fits':>7}{'sklearn, ms':>14}", end="")
    print(f"{'same models':>14}{f'{ENSEMBLE} a call':>14}{'match 1e-6':>11}")
    races = [race(A, models) for A in matrices]
    for least, most in SIZES:
        if group := [race for race in races if least <= race.sentences <= most]:
            print_races(f"{least} to {most} sentences", group)
    print_races(f"all {len(races)} documents", races)
    m, n = typical.shape
    print_races(f"median: {m} × {n}, r = {topic_count(typical)}", [race(typical, ENSEMBLE)])


def two_threads(A: csr_array) -> float:
    """Wall time on one thread over wall time on two: the median of seven pairs."""
    r = topic_count(A)

    def seconds(threads: int) -> float:
        return timed(lambda: fit_many(A, r, range(ENSEMBLE), threads=threads), time.perf_counter)[1]

    return median(seconds(1) / seconds(2) for _ in range(7))


def rival_seconds(A: np.ndarray, topics: int, seed: int, error: float) -> float | None:
    """The time of nmf-rs's shortest run that reaches `error` from our start, if any does.

    The search for that run is free, and so is the start.
    """
    import nmf_rs

    random, scale = np.random.RandomState(seed), np.sqrt(A.mean() / topics)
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
        r, dense = topic_count(A), A.toarray()
        fits, ours = timed(partial(fit_many, A, r, range(models), threads=1))
        pairs += [(ours / models, rival_seconds(dense, r, fit.seed, fit.error)) for fit in fits]
    reached = [(ours, theirs) for ours, theirs in pairs if theirs is not None]
    ratio = (
        sum(theirs for _, theirs in reached) / sum(ours for ours, _ in reached)
        if reached
        else np.nan
    )
    print(
        f"nmf-rs at equal error, {label}: {ratio:.1f}× our CPU time, "
        f"on the {len(reached)} of {len(pairs)} fits where it gets there"
    )


def report(_path: str, corpus: Corpus) -> None:
    every = [term_matrix(doc.sentences, doc.language).A.astype(float) for doc in corpus.values()]
    every = sorted((A for A in every if A.nnz), key=lambda A: A.shape[0] * A.shape[1])
    typical = every[len(every) // 2]
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        race(typical, 2)  # compiling and importing are not measured here
        against_sklearn(every, typical, MODELS)
    if core_count() > 1:
        print(f"Two threads against one, median document: {two_threads(typical):.2f}×")
    if not find_spec("nmf_rs"):
        print("nmf-rs is not installed, so it is left out.")
        return
    import nmf_rs

    nmf_rs.set_num_threads(1)
    with threadpool_limits(1):
        against_rival("median document", [typical], 30)
        against_rival("documents of all sizes", spread(every, 10), MODELS)
