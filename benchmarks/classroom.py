"""A class: 20 browser sessions on loopback open different documents and click for ten minutes."""

import random
import time
from itertools import cycle, islice
from typing import Any

import psutil

from nmfcore import Corpus, Document
from tests import browsing

VISITORS = 20
SECONDS = 600
CHECKS = 10
# Pages, tabs and things to select. The lesson has no links back, so a visitor would stay in it.
TARGETS = ('nav a:not([href*="/lesson"])', "[role=tab]", "[data-sentence], [data-model]")
CLICK = """(all, at) => all[Math.floor(at * all.length)]
    ?.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}))"""


def _click(page: Any, dice: random.Random) -> None:
    """Click without waiting for the answer, so that the sessions' runs overlap."""
    targets = page.locator(dice.choice(TARGETS))
    if not targets.count():
        targets = page.locator(TARGETS[0])
    targets.evaluate_all(CLICK, dice.uniform(0, 0.999))


def _is_own(page: Any, document: Document) -> bool:
    """Whether the session, back on the first page, still shows its own document's text."""
    browsing.go_to(page, "Document")
    browsing.open_tab(page, "Summary")
    browsing.finish(page)
    return document.sentences[0] in browsing.main_text(page)


def report(path: str, corpus: Corpus, seconds: int = SECONDS) -> None:
    dice = random.Random(0)
    documents = list(corpus.values())
    with browsing.app(path) as server, browsing.chromium() as browser:
        chosen = islice(cycle(dice.sample(documents, len(documents))), VISITORS)
        seats = [(browsing.new_page(browser), document) for document in chosen]
        for page, document in seats:
            browsing.visit(page, f"{server.url}/?doc={document.id}")
        process = psutil.Process(server.pid)
        memory = []
        clicks = errors = 0
        for _ in range(CHECKS):
            end = time.monotonic() + seconds / CHECKS
            while time.monotonic() < end:
                page = seats[clicks % VISITORS][0]
                errors += page.locator('[data-testid="stException"], .problem').count()
                _click(page, dice)
                clicks += 1
            memory.append(process.memory_info().rss / 1e6)
        own = sum(_is_own(page, document) for page, document in seats)
    print(f"{clicks} clicks, {errors} errors; {own} of {VISITORS} sessions kept their document")
    print("The server's memory over time, MB:", *(f"{size:.0f}" for size in memory))
