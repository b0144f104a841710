"""Running jobs on threads, with progress and cancelling on the caller's."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import numpy as np

from nmfcore.support.progress import Progress, check_progress

T = TypeVar("T")
TICK_SECONDS = 0.1


class Stopped(Exception):
    """Ends a job whose caller has gone."""


class Stop:
    """A flag that both Python and compiled code can watch."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.int64)

    def set(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Stopped


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_batches(
    job: Callable[[range, Stop], list[T]],
    batches: Sequence[range],
    threads: int,
    progress: Progress | None,
    keep: Callable[[list[T]], None] | None = None,
) -> list[T]:
    """The jobs' results in order. Any exception here, Ctrl-C included, stops those running.

    Each call has threads of its own, so the operating system shares the cores between callers
    and nobody queues behind another's long fit. `keep` gets each batch's results, in order.
    """
    stop = Stop()
    done = 0
    total = sum(map(len, batches))
    report = check_progress(progress)
    report(0, total)
    pool = ThreadPoolExecutor(threads, "nmfcore-fit")
    try:
        futures = [pool.submit(job, batch, stop) for batch in batches]
        pending = set(futures)
        unkept = deque(futures)
        while pending:
            finished, pending = wait(pending, TICK_SECONDS, FIRST_EXCEPTION)
            done += sum(len(future.result()) for future in finished)
            while keep and unkept and unkept[0] not in pending:
                keep(unkept.popleft().result())
            report(done, total)
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)
    return [result for future in futures for result in future.result()]


class _BlasLimit:
    """BLAS's thread count belongs to the process: the first in sets it, the last out restores."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._limit: Any = None

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._limit = _blas_libraries().limit(limits=1)
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._limit.restore_original_limits()


@cache
def _blas_libraries() -> Any:
    # SciPy has a BLAS of its own, and only those that are loaded can be found.
    import scipy.linalg  # noqa: F401
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


one_blas_thread = _BlasLimit()


def blas_kernels() -> list[str]:
    """Each BLAS in use, with the processor that it chose its code for."""
    names = {
        f"{library['internal_api']} {library.get('architecture') or ''}".strip()
        for library in _blas_libraries().info()
    }
    return sorted(names)
