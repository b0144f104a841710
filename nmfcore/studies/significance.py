"""Paired tests over documents. Average each document over its runs first."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nmfcore.support.compiling import cached_kernel
from nmfcore.support.threads import core_count, one_blas_thread
from nmfcore.support.validation import InputError, check_count

SAMPLES = 1_000_000
PERMUTATIONS = 100_000  # in a study's tables
FEWEST_SAMPLES = 10_000
MIN_DOCUMENTS = 20  # for a verdict in words
LEVEL = 0.05
BETTER = "better"
WORSE = "worse"
UNCLEAR = "no clear difference"
TOO_FEW = "too few documents"
_BLOCK_CELLS = 100_000  # drawn at a time, which stays in the processor's cache
_LARGEST_BLOCK_CELLS = 4_000_000
_STREAMS = 16  # of random numbers: a fixed count, so that p does not depend on the cores
_ROUNDING = 1e-10  # sums this close, relative to the gains' total size, are equal


@dataclass(frozen=True)
class PairedTest:
    gain: float  # the mean of first − second
    low: float  # the ends of its 95% interval
    high: float
    p: float  # two-sided, by permutation


def paired_test(
    first: ArrayLike, second: ArrayLike, *, samples: int = SAMPLES, seed: int = 0
) -> PairedTest:
    """Compare two systems, each given as one score for each document."""
    gains = _gains(first, second)
    gain = float(gains.mean())
    half = float(margin(gains.var(), len(gains)))
    p = float(permutation_ps(gains, samples, seed)[0])
    return PairedTest(gain, gain - half, gain + half, p)


def holm(ps: ArrayLike) -> np.ndarray:
    """The p-values of a family of tests after Holm's correction, in the order given."""
    given = np.asarray(ps, float)
    order = np.argsort(given, kind="stable")
    corrected = np.empty_like(given)
    corrected[order] = np.maximum.accumulate(given[order] * np.arange(len(given), 0, -1))
    return np.minimum(corrected, 1)


def samples_for(documents: int) -> int:
    """A million up to 1,000 documents, falling with the square to 10,000 at 10,000 documents."""
    return max(FEWEST_SAMPLES, min(SAMPLES, 10**12 // max(documents, 1) ** 2))


def permutations_for(documents: int) -> int:
    return min(PERMUTATIONS, samples_for(documents))


def verdict(gain: float, is_significant: bool, documents: int) -> str:
    if documents < MIN_DOCUMENTS:
        return TOO_FEW
    if not is_significant:
        return UNCLEAR
    return BETTER if gain > 0 else WORSE


def margin(variance: Any, count: Any, intervals: int = 1) -> Any:
    """Half the width of Student's 95% interval for a mean; NaN for a single value.

    `variance` is the values' mean squared distance from their mean. So many `intervals` all hold
    together with 95% confidence, by Bonferroni's correction.
    """
    from scipy.special import stdtrit

    quantile = stdtrit(count - 1, 1 - LEVEL / 2 / intervals)
    return quantile * np.sqrt(variance / np.maximum(count - 1, 1))


def bootstrap_ps(gains: np.ndarray, samples: int, seed: int) -> np.ndarray:
    """The paper's one-sided test (Dror et al. 2018). A small p says that the gain is real.

    For each column of documents × systems, how often a resample gains twice as much.
    """
    check_count("samples", samples, 1)
    shares = [len(range(stream, samples, _STREAMS)) for stream in range(_STREAMS)]
    generators = np.random.default_rng(seed).spawn(_STREAMS)
    with one_blas_thread(), ThreadPoolExecutor(core_count()) as pool:
        reached = sum(pool.map(partial(_doublings, gains), shares, generators))
    return (1 + np.asarray(reached)) / (samples + 1)


def _doublings(gains: np.ndarray, samples: int, generator: np.random.Generator) -> np.ndarray:
    needed = 2 * gains.sum(axis=0) - _slack(gains)
    reached = np.zeros(gains.shape[1], np.int64)
    for block in _blocks(samples, len(gains)):
        times_drawn = np.zeros((len(block), len(gains)))
        noise = generator.bit_generator.random_raw(times_drawn.size // 2 + 1).view(np.uint32)
        _draw(noise, times_drawn)
        reached += (times_drawn @ gains >= needed).sum(axis=0)
    return reached


@cached_kernel
def _draw(noise: np.ndarray, times_drawn: np.ndarray) -> None:
    """Resample the documents once for each row. 32 random bits pick one document."""
    rows, count = times_drawn.shape
    for row in range(rows):
        for bits in noise[row * count : (row + 1) * count]:
            times_drawn[row, np.uint64(bits) * np.uint64(count) >> np.uint64(32)] += 1


def permutation_ps(gains: np.ndarray, samples: int, seed: int) -> np.ndarray:
    """For each column, how often swapping the systems at random gives as large a difference.

    Where there are no more than `samples` ways to swap, all are tried and p is exact.
    """
    count = len(gains)
    generator = np.random.default_rng(seed)
    exact = 2**count <= check_count("samples", samples, 1)
    total = gains.sum(axis=0)
    needed = np.abs(total) - _slack(gains)
    reached = np.zeros(gains.shape[1], np.int64)
    with one_blas_thread():  # more threads would spend their time waiting for each other
        for block in _blocks(2**count if exact else samples, count):
            if exact:
                swaps = np.array(block)[:, None] >> np.arange(count) & 1
            else:
                octets = generator.integers(256, size=(len(block), -(-count // 8)), dtype=np.uint8)
                swaps = np.unpackbits(octets, axis=1, count=count)
            reached += (np.abs(total - 2 * (swaps.astype(float) @ gains)) >= needed).sum(axis=0)
    return reached / 2**count if exact else (1 + reached) / (samples + 1)


def _blocks(samples: int, count: int) -> Iterator[range]:
    every = range(samples)
    # With few samples in a block, the time goes into reading the gains again and again.
    step = max(1, _BLOCK_CELLS // count, min(100, _LARGEST_BLOCK_CELLS // count))
    return (every[start : start + step] for start in every[::step])


def _slack(gains: np.ndarray) -> np.ndarray:
    return _ROUNDING * np.abs(gains).sum(axis=0)


def _gains(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    ours = np.asarray(first, float)
    theirs = np.asarray(second, float)
    if ours.ndim != 1 or ours.shape != theirs.shape or not ours.size:
        raise InputError("a paired test needs one score of each system for each document")
    if not np.isfinite([ours, theirs]).all():
        raise InputError("a paired test needs finite scores")
    return (ours - theirs)[:, None]
