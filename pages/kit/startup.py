"""The server's start and end. Its first work overlaps with the browser loading the page."""

import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from pages.kit import server

FIRST_PAGE_SECONDS = 3


def _prepare() -> None:
    import nmfcore
    from pages.kit.library import FIRST_SAMPLE, samples

    nmfcore.analyze(samples()[FIRST_SAMPLE], models=1).summary()
    # The other pages' libraries, once the first page no longer needs the interpreter.
    time.sleep(FIRST_PAGE_SECONDS)
    for library in ("pandas", "scipy.optimize", "scipy.cluster.hierarchy"):
        import_module(library)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    threading.Thread(target=_prepare, daemon=True).start()
    async with server.housekeeping():
        yield
    from nmfcore import growing

    growing.stop_all()
