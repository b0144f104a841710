"""Work that can overlap with the browser loading the page."""

import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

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
async def warm_up(_app: object) -> AsyncIterator[None]:
    threading.Thread(target=_prepare, daemon=True).start()
    yield
