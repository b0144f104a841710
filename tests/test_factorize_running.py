"""Progress, cancelling, and sharing a process."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from nmfcore.factorize import fit_many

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


@pytest.fixture(params=["kernel", "fallback", "mu", "kl", "sparse"])
def options(request, monkeypatch):
    if request.param == "fallback":
        monkeypatch.setattr("nmfcore.factorize.fitting.usable_kernel", lambda: False)
    by_name = {"mu": {"solver": "mu"}, "kl": {"loss": "kl"}, "sparse": {"sparsity": 1e-3}}
    return by_name.get(request.param, {})


@pytest.mark.parametrize("threads", [1, 2])
def test_raising_from_progress_stops_fits_that_would_never_end(options, threads):
    fit_many(A, 8, [0], max_iter=1, **options)
    calls, running = [], set()

    def progress(done, total):
        calls.append(done)
        if len(calls) == 3:
            running.update(fitting_threads())
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit_many(A, 8, range(9), threads=threads, progress=progress, **options, **ENDLESS)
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
