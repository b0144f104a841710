"""`nmfcore study CORPUS --sizes 30 --runs 1` against the plain way, on the same cores.

The command is timed whole, from start-up to report. The plain way is timed on a sample, and is
granted a perfect use of every core and no time for start-up, reading, tests or tables.
"""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

import nmfcore
from benchmarks.common import by_length, spread
from benchmarks.plain import plain_way
from nmfcore import Corpus
from nmfcore.support.threads import core_count

SIZE = 30
SAMPLE = 60  # documents for the plain way


def command_seconds(path: str) -> tuple[float, float]:
    """The command's wall time, and the CPU time of all its processes."""
    with TemporaryDirectory() as out:
        options = ["--out", out, "--sizes", str(SIZE), "--runs", "1"]
        began, before = time.perf_counter(), os.times()
        command = [sys.executable, "-m", "nmfcore", "study", path, *options]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])


def plain_seconds(corpus: Corpus, sample: int) -> float:
    """CPU time for the corpus, from the middle document of each of `sample` bands of length."""
    ordered = [document for document in by_length(corpus) if document.references]
    chosen = spread(ordered, sample)
    with threadpool_limits(1):
        began = time.process_time()
        for document in chosen:
            plain_way(document, range(SIZE))
        return (time.process_time() - began) * len(ordered) / len(chosen)


def report(path: str, corpus: Corpus) -> None:
    cores = core_count()
    nmfcore.analyze(by_length(corpus)[-1], models=1).summary()  # compile, if that is still to do
    wall, cpu = command_seconds(path)
    plain = plain_seconds(corpus, SAMPLE)
    print(f"nmfcore study: {wall:.1f} s wall, {cpu:.1f} s CPU, on {cores} cores")
    print(f"the plain way: {plain / cores:.1f} s wall, {plain:.1f} s CPU")
    print(f"ratio: {wall * cores / plain:.3f} wall, {cpu / plain:.3f} CPU")
