"""A study that runs behind an app, in a private temporary folder and at the lowest priority."""

import threading
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from tempfile import TemporaryDirectory

from nmfcore.document import Document
from nmfcore.studies.design import Design
from nmfcore.studies.running import by_id, complete
from nmfcore.studies.workers import Workers, in_processes
from nmfcore.support.threads import TICK_SECONDS, Stop, Stopped, core_count
from nmfcore.support.validation import InputError

MOST_CORES = 4  # for each study
NICENESS = 19
_PLACES = threading.Semaphore(2)  # studies that run at once in this process; others wait


class BackgroundStudy:
    def __init__(self, corpus: Mapping[str, Document], design: Design) -> None:
        self._documents, self._design = by_id(corpus), design
        self._folder = TemporaryDirectory(prefix="nmfcore-study-", ignore_cleanup_errors=True)
        self.path = Path(self._folder.name)
        self.done, self.total = 0, len(self._documents)
        self.start()

    def start(self) -> None:
        """Go on from where it stopped."""
        self.error = ""
        self._began: tuple[float, int] | None = None  # when, and with how many documents done
        self._stop = Stop()
        self._thread = threading.Thread(target=self._run, name="nmfcore-study", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def queued(self) -> bool:
        return self._began is None

    @property
    def seconds_left(self) -> float | None:
        if self._began is None or self.done <= self._began[1]:
            return None
        pace = (time.monotonic() - self._began[0]) / (self.done - self._began[1])
        return pace * (self.total - self.done)

    def cancel(self) -> None:
        """Stop the work. The finished documents stay."""
        self._stop.flag[0] = 1
        self._thread.join()

    def discard(self) -> None:
        self.cancel()
        self._folder.cleanup()

    def _run(self) -> None:
        while not _PLACES.acquire(timeout=TICK_SECONDS):
            if self._stop.flag[0]:
                return
        try:
            complete(self._documents, self.path, self._design, self._hire, self._advance)
        except Stopped:
            pass
        except InputError as error:
            self.error = str(error)
        except OSError as error:
            self.error = f"the server could not store the results: {error.strerror}"
        finally:
            _PLACES.release()

    def _hire(self, documents: int) -> AbstractContextManager[Workers]:
        return in_processes(self._design, min(core_count(), MOST_CORES), documents, NICENESS)

    def _advance(self, done: int, total: int) -> None:
        self._began = self._began or (time.monotonic(), done)
        self.done = done
        self._stop.check()
