"""What the benchmarks share."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from nmfcore import Corpus, Document
from tests import browsing

T = TypeVar("T")


def by_length(corpus: Corpus) -> list[Document]:
    return sorted(corpus.values(), key=lambda document: (len(document.sentences), document.id))


def typical(corpus: Corpus, count: int) -> list[Document]:
    """The documents nearest the median length, the median one first."""
    ordered = by_length(corpus)
    places = sorted(range(len(ordered)), key=lambda place: abs(place - len(ordered) // 2))
    return [ordered[place] for place in places[:count]]


def spread(items: Sequence[T], count: int) -> list[T]:
    """The middle one of each of `count` equal parts."""
    count = min(count, len(items))
    return [items[int((part + 0.5) * len(items) / count)] for part in range(count)]


def bare_server() -> AbstractContextManager[Any]:
    """The bare page, under the project's own Streamlit configuration."""
    port, script = browsing.free_port(), Path(__file__).with_name("bare_app.py")
    command = [sys.executable, "-m", "streamlit", "run", script, "--server.headless=true"]
    return browsing.server([*command, f"--server.port={port}"], port, cwd=browsing.ROOT)
