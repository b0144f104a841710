"""Where documents are measured: in this process, in one for each core, or on Dask's workers."""

import io
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from pyarrow import parquet

from nmfcore.document import Document
from nmfcore.studies.design import Design
from nmfcore.studies.rows import measure
from nmfcore.support.threads import Stop, Stopped, one_blas_thread
from nmfcore.support.validation import InputError

CONNECT_SECONDS = 10
Outcome = bytes | str  # a document's rows as Parquet, or why it has none


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Document], Future[Outcome]]
    count: Callable[[], int]  # how many documents can be measured at once, just now
    outcome: Callable[[Future[Outcome]], Outcome] = Future.result


def _task(
    document: Document, design: Design, threads: int, check: Callable[[], None] = lambda: None
) -> Outcome:
    try:
        with one_blas_thread():
            rows = measure(document, design, threads, lambda done, total: check())
        file = io.BytesIO()
        parquet.write_table(rows, file, compression="zstd", write_statistics=False)
        return file.getvalue()
    except InputError as error:
        return str(error)
    except Exception as error:  # one document must not end a run of hours
        return f"{type(error).__name__}: {error}"


@contextmanager
def in_this_process(design: Design, threads: int) -> Iterator[Workers]:
    """One document at a time, its base models on `threads` threads."""
    stop, pool = Stop(), ThreadPoolExecutor(1, "nmfcore-study")
    try:
        yield Workers(lambda d: pool.submit(_task, d, design, threads, stop.check), lambda: 1)
    finally:
        stop.flag[0] = 1
        pool.shutdown(cancel_futures=True)


@contextmanager
def in_processes(
    design: Design, cores: int, documents: int, niceness: int = 0
) -> Iterator[Workers]:
    """A document a process. The work between fits holds the GIL, so threads would queue for it."""
    from loky import ProcessPoolExecutor

    count = min(cores, documents)
    pool = ProcessPoolExecutor(count, initializer=_serve, initargs=(os.getpid(), niceness))
    try:
        yield Workers(lambda d: pool.submit(_task, d, design, cores // count), lambda: count)
    except BrokenExecutor as error:
        advice = "the same command resumes, and with fewer threads needs less memory"
        raise InputError(f"a worker process was killed; {advice}") from error
    finally:
        pool.shutdown(kill_workers=True)


def _serve(parent: int, niceness: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it even after `kill -9`."""

    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.nice(niceness)
        threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def on_dask(design: Design, address: str) -> Iterator[Workers]:
    """The rows come back over the network, so the workers need no shared disk."""
    try:
        from distributed import Client
        from distributed.comm import CommClosedError
    except ImportError:
        raise InputError("a scheduler needs Dask: install nmfcore with its dask extra") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from error
    try:
        yield Workers(
            lambda document: client.get_executor(pure=False).submit(_dask_task, document, design),
            lambda: max(1, sum(client.nthreads().values())),
            _dask_outcome,
        )
    except Exception as error:
        if isinstance(error, CommClosedError | CancelledError) or client.status != "running":
            raise InputError("the Dask scheduler was lost; the same command resumes") from error
        raise
    finally:
        client.close()


def _dask_task(document: Document, design: Design) -> Outcome:
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def check() -> None:
        if task.state == "cancelled":  # Dask cannot interrupt a task, only mark it
            raise Stopped

    return _task(document, design, 1, check)


def _dask_outcome(future: Future[Outcome]) -> Outcome:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        return "every worker that tried this document died, perhaps for lack of memory"
