"""Ensembles that grow in the background."""

import threading
import time

import numpy as np
import pytest

import nmfcore
from nmfcore import growing
from nmfcore.analysis import ensemble
from nmfcore.growing import Growth


class Gate:
    """Stands in for the solver's pace: a model finishes only when the test allows one."""

    def __init__(self, fit_many):
        self.fit_many = fit_many
        self.allowed = threading.Semaphore(0)
        self.fitted = 0

    def allow(self, count):
        self.allowed.release(count)

    def __call__(self, A, topics, seeds, *, progress, keep, **options):
        for count, seed in zip(topics, seeds, strict=True):
            while not self.allowed.acquire(timeout=0.005):
                progress(0, len(seeds))
            self.fitted += 1
            keep(list(self.fit_many(A, count, [seed], **options)))
            progress(0, len(seeds))


@pytest.fixture
def gate(monkeypatch):
    slow = Gate(ensemble.fit_many)
    monkeypatch.setattr(ensemble, "fit_many", slow)
    yield slow
    growing.stop_all()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_the_finished_models_are_a_prefix_and_none_is_fitted_twice(samples, analysis, request):
    expected = analysis.scores
    gate = request.getfixturevalue("gate")
    grown = nmfcore.analyze(samples["harbor-storm"], models=20)
    growth = Growth(grown)
    growth.start()
    growth.start()
    gate.allow(7)
    wait_until(lambda: growth.finished == 7)
    assert growth.usable == 5
    np.testing.assert_array_equal(grown.first(5).scores, expected[:5])

    growth.stop()
    wait_until(lambda: not growth.is_running)
    assert growth.usable == 7

    growth.start()
    gate.allow(13)
    wait_until(lambda: not growth.is_running)
    assert growth.usable == gate.fitted == 20
    np.testing.assert_array_equal(grown.scores, expected)


def test_it_ends_when_nobody_wants_it(samples, gate):
    gone = threading.Event()
    growth = Growth(nmfcore.analyze(samples["harbor-storm"]), lambda: not gone.is_set())
    growth.start()
    gate.allow(2)
    wait_until(lambda: growth.finished == 2)
    gone.set()
    wait_until(lambda: not growth.is_running)
    assert growth.finished == 2 and not growth.is_stopped


def test_a_second_ensemble_does_not_wait_for_the_whole_of_the_first(samples, gate, monkeypatch):
    monkeypatch.setattr(growing, "TURN_SECONDS", 0)
    first, second = (Growth(nmfcore.analyze(samples["teaching"], seed=seed)) for seed in (1, 2))
    first.start()
    second.start()
    gate.allow(6)
    wait_until(lambda: first.finished + second.finished == 6)
    assert first.finished == second.finished == 3


def test_a_failure_stops_it_and_is_kept_for_the_page(samples, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(ensemble, "fit_many", exhausted)
    growth = Growth(nmfcore.analyze(samples["teaching"]))
    growth.start()
    wait_until(lambda: not growth.is_running)
    assert isinstance(growth.error, MemoryError) and growth.is_stopped
