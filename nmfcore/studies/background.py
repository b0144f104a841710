"""Studies that run behind an app, at a low priority, a few at a time.

A visitor has one run at most, and a folder too. A run whose visitor has left goes on, but gives
its place to a visitor who is waiting for one.
"""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nmfcore.document import Document
from nmfcore.support.threads import TICK_SECONDS, Stopped, core_count
from nmfcore.support.validation import InputError

if TYPE_CHECKING:  # every page asks about runs, and few need pandas
    from nmfcore.studies.design import Design

PLACES = 2  # studies that run at once in this process; others wait
MOST_CORES = 4  # for each study
NICENESS = 10  # pages come first, and a busy machine still gets a study done
ABANDONED_AFTER_SECONDS = 120
CHECK_SECONDS = 1

_LOCK = threading.Lock()
_RUNS: dict[Path, "BackgroundStudy"] = {}  # those that run or wait, oldest first
_ERRORS: dict[Path, str] = {}  # why a folder's last run ended early


class BackgroundStudy:
    """One run, from `start` until it finishes, fails or is stopped."""

    def __init__(
        self,
        path: Path,
        visitor: Hashable,
        documents: Mapping[str, Document],
        design: "Design",
        check: Callable[[], None],
    ) -> None:
        self.path = path
        self.visitor = visitor
        self.total = len(documents)
        self.done = 0
        self.has_place = False
        self.last_seen = time.monotonic()
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self._run, name="nmfcore-study", daemon=True)
        self._documents = documents
        self._design = design
        self._check = check
        self._checked = time.monotonic()
        self._began: tuple[float, int] | None = None  # when, and with how many documents done

    @property
    def is_abandoned(self) -> bool:
        return time.monotonic() - self.last_seen > ABANDONED_AFTER_SECONDS

    @property
    def seconds_left(self) -> float | None:
        began = self._began
        if began is None or self.done <= began[1]:
            return None
        pace = (time.monotonic() - began[0]) / (self.done - began[1])
        return pace * (self.total - self.done)

    def _run(self) -> None:
        error = ""
        try:
            self._complete_in_turns()
        except InputError as refusal:
            error = str(refusal).replace(str(self.path), "the study's folder")
        except OSError as failure:
            error = f"the server could not store the results: {failure.strerror}"
        except Exception:
            logging.getLogger(__name__).exception("A study failed")
            error = "the server met an error, which is in its log"
        with _LOCK:
            del _RUNS[self.path]
            if error:
                _ERRORS[self.path] = error

    def _complete_in_turns(self) -> None:
        while not self.stopping.is_set():
            if not self._take_place():
                self.stopping.wait(TICK_SECONDS)
                continue
            self._check()
            with suppress(Stopped):
                self._complete()
                return
            self._began = None
            self.has_place = False

    def _take_place(self) -> bool:
        with _LOCK:
            waiting = [run for run in _RUNS.values() if not run.has_place]
            first = min(waiting, key=lambda run: run.is_abandoned)
            self.has_place = first is self and len(_RUNS) - len(waiting) < PLACES
            return self.has_place

    def _should_give_way(self) -> bool:
        with _LOCK:
            waiting = [run for run in _RUNS.values() if not run.has_place]
            is_full = len(_RUNS) - len(waiting) >= PLACES
        return is_full and self.is_abandoned and any(not run.is_abandoned for run in waiting)

    def _complete(self) -> None:
        from nmfcore.studies.running import complete
        from nmfcore.studies.workers import in_processes

        cores = min(core_count(), MOST_CORES)
        workers_for = partial(in_processes, self._design, cores, niceness=NICENESS)
        complete(self._documents, self.path, self._design, workers_for, self._advance)

    def _advance(self, done: int, total: int) -> None:
        now = time.monotonic()
        self._began = self._began or (now, done)
        self.done = done
        if done == total:
            return
        if self.stopping.is_set() or self._should_give_way():
            raise Stopped
        if now - self._checked > CHECK_SECONDS:
            self._checked = now
            self._check()


def start(
    path: Path,
    visitor: Hashable,
    corpus: Mapping[str, Document],
    design: "Design",
    check: Callable[[], None] = lambda: None,
) -> None:
    """Complete the study in `path`, unless that is under way. `check` may raise to end it."""
    from nmfcore.studies.running import by_id

    run = BackgroundStudy(path, visitor, by_id(corpus), design, check)
    with _LOCK:
        if path in _RUNS:
            return
        if any(other.visitor == visitor for other in _RUNS.values()):
            raise InputError("one of your studies is still running: wait for it, or stop it")
        _ERRORS.pop(path, None)
        _RUNS[path] = run
        run.thread.start()


def stop(folder: Path) -> None:
    """End the runs in this folder or below it, and wait for that. Finished documents stay."""
    with _LOCK:
        runs = [run for path, run in _RUNS.items() if path.is_relative_to(folder)]
    for run in runs:
        run.stopping.set()
    for run in runs:
        run.thread.join()


def run_in(path: Path) -> BackgroundStudy | None:
    return _RUNS.get(path)


def run_of(visitor: Hashable) -> BackgroundStudy | None:
    with _LOCK:
        return next((run for run in _RUNS.values() if run.visitor == visitor), None)


def error_in(path: Path) -> str:
    """Why the last run in this folder ended early. Empty if it finished or was stopped."""
    return _ERRORS.get(path, "")


def attend(visitor: Hashable) -> None:
    """Note that a visitor is still here."""
    if run := run_of(visitor):
        run.last_seen = time.monotonic()
