"""Fitting an ensemble in the background, while its finished models are already in use."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from nmfcore.analysis import Analysis

# Results are computed again only when the ensemble reaches one of these sizes, or is whole.
STEPS = (2, 5, 10, 20, 50, 100, 200, 500)
TURN_SECONDS = 2.0

# One fit already uses every core. So ensembles take turns, however many there are.
_TURNS = ThreadPoolExecutor(1, "nmfcore-growth")
_GROWING: set["Growth"] = set()


class _TurnOver(Exception):
    """Ends a fit. The models that it finished are kept."""


class Growth:
    """An ensemble that grows for as long as `is_wanted()` holds and nobody stops it."""

    def __init__(self, analysis: Analysis, is_wanted: Callable[[], bool] = lambda: True) -> None:
        _ = analysis.fitted_models  # so that the copy adds to the same list of models
        self._analysis = analysis.replaced(progress=self._check)
        self._is_wanted = is_wanted
        self._turn_began = (0.0, 0)
        self.size = analysis.size
        self.is_running = False
        self.is_stopped = False
        self.error: Exception | None = None

    @property
    def finished(self) -> int:
        """The number of finished models."""
        return self._analysis.fitted_models

    @property
    def usable(self) -> int:
        """How many models to draw from now: all that are finished, once no more are coming."""
        finished = self.finished
        if finished == self.size or self.is_stopped:
            return finished
        return max((step for step in STEPS if step <= finished), default=0)

    def start(self) -> None:
        """Begin, or go on after the finished models."""
        self.is_stopped = False
        self.error = None
        if not self.is_running and self.finished < self.size:
            self.is_running = True
            _GROWING.add(self)
            _TURNS.submit(self._take_turn)

    def stop(self) -> None:
        self.is_stopped = True

    def _may_go_on(self) -> bool:
        return not self.is_stopped and self._is_wanted()

    def _check(self, _done: int, _total: int) -> None:
        began, finished = self._turn_began
        has_had_turn = time.monotonic() - began > TURN_SECONDS and self.finished > finished
        if not self._may_go_on() or (has_had_turn and len(_GROWING) > 1):
            raise _TurnOver

    def _take_turn(self) -> None:
        self._turn_began = (time.monotonic(), self.finished)
        try:
            if self._may_go_on():
                _ = self._analysis.raw_fits
        except _TurnOver:
            pass
        except Exception as error:  # for whoever is watching to report
            self.error = error
            self.is_stopped = True
        if self._may_go_on() and self.finished < self.size:
            _TURNS.submit(self._take_turn)
        else:
            _GROWING.discard(self)
            self.is_running = False


def stop_all() -> None:
    """Stop every ensemble, so that the process can end."""
    for growth in list(_GROWING):
        growth.stop()
