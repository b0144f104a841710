"""A class: 20 browser sessions on loopback open different documents and click for two minutes."""

import random
import time
from itertools import cycle, islice
from typing import Any

import psutil

from app import PAGES
from nmfcore import Corpus, Document
from tests import browsing

VISITORS = 20
SECONDS = 120
CHECKS = 6


def _click(page: Any, dice: random.Random) -> None:
    """Click without waiting for the answer, so that the sessions' runs overlap."""
    tabs = page.get_by_role("tab")
    targets = tabs if tabs.count() and dice.random() < 0.5 else page.get_by_test_id("stTopNavLink")
    targets.evaluate_all(
        "(all, at) => all[Math.floor(at * all.length)]?.click()", dice.uniform(0, 0.999)
    )


def _is_own(page: Any, document: Document) -> bool:
    """Whether the session, back on the first page, still shows its own document's text."""
    browsing.go_to(page, PAGES[0])
    browsing.open_tab(page, "Text")
    return document.sentences[0] in browsing.main_text(page)


def report(path: str, corpus: Corpus, seconds: int = SECONDS) -> None:
    dice, documents = random.Random(0), list(corpus.values())
    with browsing.app(path) as server, browsing.chromium() as browser:
        chosen = islice(cycle(dice.sample(documents, len(documents))), VISITORS)
        seats = [(browsing.new_page(browser), document) for document in chosen]
        for page, document in seats:
            browsing.visit(page, f"{server.url}/?doc={document.id}")
        process, memory, clicks, errors = psutil.Process(server.pid), [], 0, 0
        for _ in range(CHECKS):
            end = time.monotonic() + seconds / CHECKS
            while time.monotonic() < end:
                page = seats[clicks % VISITORS][0]
                errors += page.get_by_test_id("stException").count()
                _click(page, dice)
                clicks += 1
            memory.append(process.memory_info().rss / 1e6)
        own = sum(_is_own(page, document) for page, document in seats)
    print(f"{clicks} clicks, {errors} errors; {own} of {VISITORS} sessions kept their document")
    print("The server's memory over time, MB:", *(f"{size:.0f}" for size in memory))
