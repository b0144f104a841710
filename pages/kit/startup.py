"""Work that can overlap with the browser loading the page."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


def _prepare() -> None:
    import nmfcore
    from pages.kit.library import FIRST_SAMPLE, samples

    nmfcore.analyze(samples()[FIRST_SAMPLE], models=1).summary()


@asynccontextmanager
async def warm_up(_app: object) -> AsyncIterator[None]:
    threading.Thread(target=_prepare, daemon=True).start()
    yield
