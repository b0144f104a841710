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
_BLOCK_CELLS = 100_000  # drawn at a time, which stays in the processor's cache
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
    gain, half = float(gains.mean()), float(margin(gains.var(), len(gains)))
    p = float(permutation_ps(gains, samples, seed)[0])
    return PairedTest(gain, gain - half, gain + half, p)


def holm(ps: ArrayLike) -> np.ndarray:
    """The p-values of a family of tests after Holm's correction, in the order given."""
    given = np.asarray(ps, float)
    order = np.argsort(given, kind="stable")
    corrected = np.empty_like(given)
    corrected[order] = np.maximum.accumulate(given[order] * np.arange(len(given), 0, -1))
    return np.minimum(corrected, 1)


def margin(variance: Any, count: int) -> Any:
    """Half the width of Student's 95% interval for a mean; NaN for a single value.

    `variance` is the values' mean squared distance from their mean.
    """
    from scipy.special import stdtrit

    return stdtrit(count - 1, 0.975) * np.sqrt(variance / max(count - 1, 1))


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
    count, generator = len(gains), np.random.default_rng(seed)
    exact = 2**count <= check_count("samples", samples, 1)
    total = gains.sum(axis=0)
    needed = np.abs(total) - _slack(gains)
    reached = np.zeros(gains.shape[1], np.int64)
    for block in _blocks(2**count if exact else samples, count):
        if exact:
            swaps = np.array(block)[:, None] >> np.arange(count) & 1
        else:
            octets = generator.integers(256, size=(len(block), -(-count // 8)), dtype=np.uint8)
            swaps = np.unpackbits(octets, axis=1, count=count)
        reached += (np.abs(total - 2 * (swaps.astype(float) @ gains)) >= needed).sum(axis=0)
    return reached / 2**count if exact else (1 + reached) / (samples + 1)


def _blocks(samples: int, count: int) -> Iterator[range]:
    every, step = range(samples), max(1, _BLOCK_CELLS // count)
    return (every[start : start + step] for start in every[::step])


def _slack(gains: np.ndarray) -> np.ndarray:
    return _ROUNDING * np.abs(gains).sum(axis=0)


def _gains(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    ours, theirs = np.asarray(first, float), np.asarray(second, float)
    if ours.ndim != 1 or ours.shape != theirs.shape or not ours.size:
        raise InputError("a paired test needs one score of each system for each document")
    if not np.isfinite([ours, theirs]).all():
        raise InputError("a paired test needs finite scores")
    return (ours - theirs)[:, None]
