"""Where documents are measured: in this process, in one for each core, or on Dask's workers."""

import io
import json
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import cloudpickle
import pyarrow as pa
from pyarrow import parquet

from nmfcore.document import Document
from nmfcore.studies import checksums
from nmfcore.studies.columns import schema_of
from nmfcore.studies.design import Design
from nmfcore.studies.environment import this_environment
from nmfcore.studies.rows import Row, measure
from nmfcore.studies.store import CONTENTS, Faults
from nmfcore.studies.writing import Outcome
from nmfcore.support.functions import described
from nmfcore.support.threads import Stop, Stopped, one_blas_thread
from nmfcore.support.validation import InputError

CONNECT_SECONDS = 10
Batch = Sequence[Document]  # the documents of one task, and of one file of rows


def _result(future: Future[Outcome], _: Sequence[str]) -> Outcome:
    return future.result()


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Batch], Future[Outcome]]
    count: Callable[[], int]  # how many batches can be measured at once, just now
    outcome: Callable[[Future[Outcome], Sequence[str]], Outcome] = _result  # given the ids too


def _task(
    batch: Batch, design: Design, threads: int, check: Callable[[], None] = lambda: None
) -> Outcome:
    rows: list[Row] = []
    finished: dict[str, Faults] = {}
    failures: dict[str, str] = {}
    with one_blas_thread():
        for document in batch:
            check()
            try:
                document.id.encode()  # an id that Parquet cannot hold must not fail its batch
                found, faults = measure(document, design, threads, lambda done, total: check())
            except InputError as error:
                failures[document.id] = str(error)
            except Exception as error:  # one document must not end a run of hours
                failures[document.id] = described(error)
            else:
                rows += found
                finished[document.id] = faults
    environment = this_environment(design.uses_numerics)
    return Outcome(failures, tuple(finished), _parquet(rows, finished, design), environment)


def _parquet(rows: list[Row], finished: dict[str, Faults], design: Design) -> bytes:
    metadata = {CONTENTS: json.dumps(finished), b"checksum": checksums.BLANK}
    table = pa.Table.from_pylist(rows, schema_of(design).with_metadata(metadata))
    file = io.BytesIO()
    parquet.write_table(table, file, compression="zstd", write_statistics=False)
    return file.getvalue()


def _packed(design: Design) -> bytes:
    """With the users' functions, so that one from a notebook reaches another process."""
    try:
        return cloudpickle.dumps(design)
    except Exception as error:
        raise InputError(
            f"a method or metric cannot be sent to other processes ({described(error)}); "
            "run the study on one thread"
        ) from error


def _remote_task(
    batch: Batch, packed: bytes, threads: int, check: Callable[[], None] = lambda: None
) -> Outcome:
    try:
        design = cloudpickle.loads(packed)
    except Exception as error:
        raise InputError(
            f"a worker cannot load a method or metric ({described(error)}); "
            "install what it imports on every machine"
        ) from None
    return _task(batch, design, threads, check)


@contextmanager
def in_this_process(design: Design, threads: int) -> Iterator[Workers]:
    """One document at a time, its base models on `threads` threads."""
    stop = Stop()
    pool = ThreadPoolExecutor(1, "nmfcore-study")
    try:
        yield Workers(lambda b: pool.submit(_task, b, design, threads, stop.check), lambda: 1)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def in_processes(
    design: Design, cores: int, documents: int, niceness: int = 0
) -> Iterator[Workers]:
    """A document a process. The work between fits holds the GIL, so threads would queue for it."""
    from loky import ProcessPoolExecutor

    packed = _packed(design)
    count = min(cores, documents)
    pool = ProcessPoolExecutor(count, initializer=_serve, initargs=(os.getpid(), niceness))
    try:
        yield Workers(lambda b: pool.submit(_remote_task, b, packed, cores // count), lambda: count)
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
    packed = _packed(design)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from error
    try:
        yield Workers(
            lambda batch: client.get_executor(pure=False).submit(_dask_task, batch, packed),
            lambda: max(1, sum(client.nthreads().values())),
            _dask_outcome,
        )
    except Exception as error:
        if isinstance(error, CommClosedError | CancelledError) or client.status != "running":
            raise InputError("the Dask scheduler was lost; the same command resumes") from error
        raise
    finally:
        client.close()


def _dask_task(batch: Batch, packed: bytes) -> Outcome:
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def check() -> None:
        if task.state == "cancelled":  # Dask cannot interrupt a task, only mark it
            raise Stopped

    return _remote_task(batch, packed, 1, check)


def _dask_outcome(future: Future[Outcome], ids: Sequence[str]) -> Outcome:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        cause = "every worker that tried this document died, perhaps for lack of memory"
        return Outcome(dict.fromkeys(ids, cause))
