"""How long jobs report on themselves, and how callers stop them."""

from collections.abc import Callable

# Called with (done, total) on the caller's thread. Raising from it stops the job.
Progress = Callable[[int, int], None]
