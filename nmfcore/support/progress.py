"""How long jobs report on themselves, and how callers stop them."""

from collections.abc import Callable

from nmfcore.support.validation import InputError

# Called with (done, total) on the caller's thread. Raising from it stops the job.
Progress = Callable[[int, int], None]


def check_progress(given: Progress | None) -> Progress:
    """The caller's function or, for None, one that does nothing."""
    if given is not None and not callable(given):
        raise InputError(f"progress must be a function of (done, total), not {given!r}")
    return given or (lambda done, total: None)
