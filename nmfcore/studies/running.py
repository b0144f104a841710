"""Running a study, or the rest of one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from math import ceil
from os import PathLike
from pathlib import Path
from typing import Any

from nmfcore.document import Corpus, Document
from nmfcore.methods import MethodLike
from nmfcore.plugins import Plugin
from nmfcore.studies.design import Design
from nmfcore.studies.store import Store
from nmfcore.studies.study import Study
from nmfcore.studies.workers import Workers, in_processes, in_this_process, on_dask
from nmfcore.studies.writing import Outcome, Writer, claimed
from nmfcore.support.progress import Progress, check_progress
from nmfcore.support.threads import TICK_SECONDS, core_count
from nmfcore.support.validation import InputError, check_count
from nmfcore.support.wording import counted

QUEUED_A_WORKER = 3  # batches in flight, so that no worker waits and memory stays level
USUAL_FILES = 1_000  # a larger corpus has several documents in each file of rows
LARGEST_BATCH = 100

WorkersFor = Callable[[int], AbstractContextManager[Workers]]  # given the number of batches


def run_study(
    corpus: Mapping[str, Document],
    out: str | PathLike[str],
    *,
    methods: MethodLike | Iterable[MethodLike] | None = None,
    against: MethodLike | None = None,
    plugins: Plugin | Iterable[Plugin] = (),
    sizes: int | Iterable[int] | None = None,
    runs: int | None = None,
    quick: bool = False,
    scheduler: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Study:
    """Score methods and systems on a corpus with references, storing the rows as they come.

    Called again with the same arguments, it does only the documents that have no rows yet.

    Parameters
    ----------
    corpus : Corpus
        From `nmfcore.load`.
    out : path
        A new or empty folder, or that of the same study.
    methods : list of str or callable, optional
        Names of methods and systems, and functions. By default, the built-in methods, those of
        the plug-ins and the corpus's systems. With no combiner among them, no ensemble is fitted.
    against : str or callable, optional
        What the others are tested against. By default, NMF-TR. In a study with neither NMF-TR
        nor a combiner, it is Lead, or else the first method.
    plugins : paths or functions, optional
        More methods, and metrics that each get a column.
    sizes : int or list of int, optional
        The ensembles' sizes, with a fixed topic count only. By default, the paper's design.
    runs : int, optional
        The number of repeats. By default 10, or 1 if no method varies between repeats.
    quick : bool, default False
        Whether the defaults are the sizes 2, 10 and 30, and one repeat.
    scheduler : str, optional
        The address of a Dask scheduler whose workers do the work.
    threads : int, optional
        The number of cores to use. By default, all.
    progress : callable, optional
        Called with (documents done, documents in all). It can raise to stop the work.
    **settings
        As for `nmfcore.analyze`, but for models, run, diversity, start and ranking_k.

    Returns
    -------
    Study
        Look at its `failures` and `faults`: neither stops the other documents and methods.
    """
    documents = by_id(corpus)
    design = Design.of(
        sizes,
        runs,
        quick,
        methods=methods,
        against=against,
        plugins=plugins,
        systems=Corpus(documents.values()).systems,
        **settings,
    )
    workers_for = usual_workers(design, scheduler, threads)
    with completed(documents, Path(out), design, workers_for, progress) as store:
        return Study.of(store)


def usual_workers(design: Design, scheduler: str | None, threads: int | None) -> WorkersFor:
    if threads is None:
        # Scoring given summaries takes less time than starting the processes would.
        threads = core_count() if design.uses_numerics or design.own_metrics else 1
    return partial(_workers, design, scheduler, check_count("threads", threads, 1))


def _workers(
    design: Design, scheduler: str | None, threads: int, batches: int
) -> AbstractContextManager[Workers]:
    if scheduler:
        return on_dask(design, scheduler)
    if min(threads, batches) == 1:
        return in_this_process(design, threads)
    return in_processes(design, threads, batches)


@contextmanager
def completed(
    documents: Mapping[str, Document],
    path: Path,
    design: Design,
    workers_for: WorkersFor,
    progress: Progress | None,
) -> Iterator[Store]:
    """Measure the documents that have no rows, and then keep the folder locked."""
    design.require_functions(design.methods, design.own_metrics)
    report = check_progress(progress)
    with claimed(path, design, documents) as writer:
        batches = _batches_left(writer)
        report(len(documents) - sum(map(len, batches)), len(documents))
        if batches:
            with workers_for(len(batches)) as workers:
                _work(writer, documents, batches, workers, report)
        yield writer.store


def complete(
    documents: Mapping[str, Document],
    path: Path,
    design: Design,
    workers_for: WorkersFor,
    progress: Progress,
) -> None:
    with completed(documents, path, design, workers_for, progress):
        pass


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


def _batches_left(writer: Writer) -> list[list[str]]:
    """The ids of the documents to measure, in groups that each make one file."""
    store = writer.store
    finished = {place for contents in writer.contents.values() for place in contents}
    left = [entry.id for place, entry in enumerate(store.entries) if place not in finished]
    untried = len(left) - len(store.failures(finished))
    if store.format == 1:
        if untried:
            raise InputError(
                f"{store.path} holds a study of format 1 with {counted(untried, 'document')} not "
                "yet run. It records no versions, so new rows could differ from its own: it "
                "still opens as it is, but to finish it, choose another folder"
            )
        return []
    size = _batch_size(store)
    batches = [left[start : start + size] for start in range(0, len(left), size)]
    if not untried:  # a user's function may have failed for a passing reason
        faulty = (contents for contents in writer.contents.values() if any(contents.values()))
        batches += [[store.entries[place].id for place in contents] for contents in faulty]
    return batches


def _batch_size(store: Store) -> int:
    size = ceil(len(store.entries) / USUAL_FILES)
    if size > 1 and not store.design.has_ensemble:
        return LARGEST_BATCH
    return min(size, LARGEST_BATCH)


def _work(
    writer: Writer,
    documents: Mapping[str, Document],
    batches: list[list[str]],
    workers: Workers,
    progress: Progress,
) -> None:
    waiting = iter(batches)
    running: dict[Future[Outcome], list[str]] = {}
    done = len(documents) - sum(map(len, batches))
    while done < len(documents):
        for ids in islice(waiting, max(0, QUEUED_A_WORKER * workers.count() - len(running))):
            running[workers.submit([documents[id] for id in ids])] = ids
        for future in wait(running, TICK_SECONDS, FIRST_COMPLETED).done:
            ids = running.pop(future)
            writer.keep(ids, workers.outcome(future, ids))
            done += len(ids)
        progress(done, len(documents))
