"""Progress, cancelling, sharing a process, and starting up."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from nmfcore.factorize import fit_many, is_compiled

A = np.random.default_rng(0).random((60, 40))
ENDLESS = {"max_iter": 2**31 - 1, "tol": 0}


def fitting_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("nmfcore-fit")}


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_runs_from_none_to_all_on_the_callers_thread(threads):
    calls = []

    def progress(done, total):
        calls.append((done, total, threading.get_ident()))

    fit_many(A, 3, range(50), threads=threads, progress=progress)
    done, totals, callers = zip(*calls, strict=True)
    assert (done[0], done[-1]) == (0, 50) and list(done) == sorted(done)
    assert set(totals) == {50} and set(callers) == {threading.get_ident()}


@pytest.mark.parametrize("solver", ["cd", "mu"])
@pytest.mark.parametrize("threads", [1, 2])
def test_raising_from_progress_stops_fits_that_would_never_end(solver, threads):
    fit_many(A, 8, [0], solver=solver, max_iter=1)
    calls, running = [], set()

    def progress(done, total):
        calls.append(done)
        if len(calls) == 3:
            running.update(fitting_threads())
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit_many(A, 8, range(9), solver=solver, threads=threads, progress=progress, **ENDLESS)
    assert calls == [0, 0, 0] and len(running) >= threads
    for thread in running:
        thread.join(60)
        assert not thread.is_alive()


def test_a_small_job_finishes_while_an_endless_one_holds_every_core():
    small = []

    def progress(done, total):
        if len(small) == 3:
            raise TimeoutError
        small.extend(fit_many(A, 2, [0]))

    with pytest.raises(TimeoutError):
        fit_many(A, 8, range(64), progress=progress, **ENDLESS)
    assert len({fit.error for fit in small}) == 1


def test_many_callers_get_their_own_results_and_blas_is_restored():
    def errors(topics):
        start = ("random", "nndsvd")[topics % 2]
        return [fit.error for fit in fit_many(A, topics, range(4), start=start, max_iter=20)]

    alone = [errors(topics) for topics in range(1, 17)]
    blas = threadpool_info()
    with ThreadPoolExecutor(8) as callers:
        assert list(callers.map(errors, range(1, 17))) == alone
    assert threadpool_info() == blas


def run_python(code, **environment):
    command, root = [sys.executable, "-c", code], Path(__file__).parents[1]
    done = subprocess.run(command, cwd=root, env=os.environ | environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().split()


FIRST_FIT = """
import sys, numpy as np
from nmfcore.factorize import fit_many
from nmfcore.factorize import is_compiled
print("numba" in sys.modules, is_compiled())
A = np.random.default_rng(0).random((60, 40))
errors = [fit_many(A, 9, [0], start=start)[0].error for start in ("random", "nndsvd")]
print("sklearn" in sys.modules, is_compiled(), *errors)
"""


def test_a_later_process_finds_the_solver_compiled_and_needs_no_sklearn():
    fit_many(A, 1, [0], start="nndsvd")
    assert is_compiled()
    assert run_python(FIRST_FIT)[:4] == ["False", "True", "False", "True"]


def test_it_compiles_with_no_cache_folder_for_a_processor_with_no_wide_vectors():
    # The only locator left serves notebooks, so numba finds no folder, as on a read-only disk.
    nowhere = {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    printed = run_python(FIRST_FIT, NUMBA_CPU_NAME="generic", **nowhere)
    assert printed[:4] == ["False", "False", "False", "True"]
    errors = [fit_many(A, 9, [0], start=start)[0].error for start in ("random", "nndsvd")]
    assert list(map(float, printed[4:])) == pytest.approx(errors, abs=1e-9)
