"""Running a study, or the rest of one."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from nmfcore.document import Document
from nmfcore.studies.design import Design
from nmfcore.studies.store import Store, claimed
from nmfcore.studies.study import Study, open_study
from nmfcore.studies.workers import Outcome, Workers, in_processes, in_this_process, on_dask
from nmfcore.support.progress import Progress
from nmfcore.support.threads import TICK_SECONDS, core_count
from nmfcore.support.validation import InputError, check_count

QUEUED_A_WORKER = 3  # documents in flight, so that no worker waits and memory stays level


def run_study(
    corpus: Mapping[str, Document],
    out: str | PathLike[str],
    *,
    sizes: int | Iterable[int] | None = None,
    runs: int | None = None,
    quick: bool = False,
    scheduler: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Study:
    """Run the paper's design on a corpus with references, storing each document as it ends.

    Called again with the same arguments, it does only the documents that have no rows yet.
    `threads` is how many cores to use, `progress` counts documents, and `settings` are
    fields of `Settings`.
    """
    design = Design.of(sizes, runs, quick, **settings)
    threads = core_count() if threads is None else check_count("threads", threads, 1)

    def hire(documents: int) -> AbstractContextManager[Workers]:
        if scheduler:
            return on_dask(design, scheduler)
        if min(threads, documents) == 1:
            return in_this_process(design, threads)
        return in_processes(design, threads, documents)

    complete(by_id(corpus), Path(out), design, hire, progress or (lambda done, total: None))
    return open_study(out)


def complete(
    documents: Mapping[str, Document],
    path: Path,
    design: Design,
    hire: Callable[[int], AbstractContextManager[Workers]],
    progress: Progress,
) -> None:
    """Measure the documents that have no rows. `hire` gives workers for so many."""
    with claimed(path, design, documents.values()) as store:
        left = sorted(set(range(len(documents))) - set(store.finished()))
        progress(len(documents) - len(left), len(documents))
        if left:
            with hire(len(left)) as workers:
                _work(store, documents, left, workers, progress)


def by_id(corpus: Mapping[str, Document]) -> dict[str, Document]:
    """The documents of a corpus that can be studied."""
    if not isinstance(corpus, Mapping) or not all(isinstance(d, Document) for d in corpus.values()):
        raise InputError("a study takes a corpus, such as nmfcore.load returns")
    documents = {document.id: document for document in corpus.values()}
    if len(documents) < len(corpus):
        raise InputError("two documents have the same id")
    if not any(document.references for document in documents.values()):
        raise InputError("a study needs reference summaries, and no document has one")
    return documents


def _work(
    store: Store,
    documents: Mapping[str, Document],
    left: list[int],
    workers: Workers,
    progress: Progress,
) -> None:
    waiting, total = iter(left), len(documents)
    running: dict[Future[Outcome], int] = {}
    done = total - len(left)
    while done < total:
        for number in islice(waiting, max(0, QUEUED_A_WORKER * workers.count() - len(running))):
            running[workers.submit(documents[store.entries[number].id])] = number
        for future in wait(running, TICK_SECONDS, FIRST_COMPLETED).done:
            store.keep(running.pop(future), workers.outcome(future))
            done += 1
        progress(done, total)
