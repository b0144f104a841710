"""From the command to a drawn first page, and each other command, against bare equivalents."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.common import bare_server, typical
from nmfcore import Corpus
from tests import browsing

ROUNDS = 5


def _first_page(
    browser: Any, start: Callable[[], AbstractContextManager[Any]], ready: str
) -> float:
    page = browsing.new_page(browser)
    began = time.perf_counter()
    with start() as server:
        page.goto(server.url)
        page.wait_for_function("ready => document.querySelector(ready)", arg=ready)
        page.wait_for_function(browsing.IDLE)
        seconds = time.perf_counter() - began
    page.context.close()
    return seconds


def _start_up() -> None:
    with browsing.chromium() as browser, tempfile.TemporaryDirectory() as empty:
        cold = {**os.environ, "NUMBA_CACHE_DIR": empty}
        first_ever = _first_page(browser, lambda: browsing.app(env=cold), ".sentence")
        pairs = [
            (
                _first_page(browser, browsing.app, ".sentence"),
                _first_page(browser, bare_server, ".main-svg"),
            )
            for _ in range(ROUNDS)
        ]
    ours, bare = map(median, zip(*pairs, strict=True))
    print(f"First page: {ours / bare:.2f}× the bare app's {bare:.2f} s")
    print(f"First page ever, compiling: {first_ever / bare:.1f}×")


def _seconds(*words: str) -> float:
    def once() -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, *words], check=True, capture_output=True, cwd=browsing.ROOT)
        return time.perf_counter() - began

    return median(once() for _ in range(ROUNDS))


def _commands(corpus: Corpus) -> None:
    yardstick = _seconds("-c", "import sklearn.decomposition")
    print(f"Against importing scikit-learn's NMF, {yardstick:.2f} s:")
    print(f"  import nmfcore: {_seconds('-c', 'import nmfcore') / yardstick:.2f}×")
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "document.txt")
        document = typical(corpus, 1)[0]
        text.write_text("\n\n".join(document.sentences), "utf-8")
        for words in (["--help"], ["read", str(text)], ["summarize", str(text)]):
            print(f"  nmfcore {words[0]}: {_seconds('-m', 'nmfcore', *words) / yardstick:.2f}×")


def report(_path: str, corpus: Corpus) -> None:
    for package in ("nmfcore", "pages"):  # as an installed copy is
        compileall.compile_dir(browsing.ROOT / package, quiet=1)
    _start_up()
    _commands(corpus)
