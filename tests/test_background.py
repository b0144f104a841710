"""Studies behind the app: who gets a place, and what stopping leaves."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import nmfcore
from nmfcore import Corpus, InputError
from nmfcore.studies import background, running
from nmfcore.studies.design import Design
from nmfcore.workspace import Storage, Workspace
from tests.test_workspace import SHARED, STUDY, TOKEN

DESIGN = {"sizes": 2, "runs": 1}


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def endless(monkeypatch, tmp_path):
    """Runs that work until they are stopped. Gives the folders of those at work just now."""
    working = []

    def complete(documents, path, design, workers_for, progress):
        working.append(path.name)
        try:
            while True:
                progress(0, len(documents))
                time.sleep(0.005)
        finally:
            working.remove(path.name)

    monkeypatch.setattr(running, "complete", complete)
    yield working
    background.stop(tmp_path)


def start(path, visitor, **more):
    background.start(path, visitor, SHARED["Corpus"], Design.of(**DESIGN), **more)


def test_many_clicks_on_go_on_make_one_run_that_can_be_stopped(endless, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: start(tmp_path / "a", "ann"), range(8)))
    wait_until(lambda: endless)
    assert sum(thread.name == "nmfcore-study" for thread in threading.enumerate()) == 1
    with pytest.raises(InputError, match="still running"):
        start(tmp_path / "b", "ann")
    background.stop(tmp_path / "a")
    assert not endless and background.run_of("ann") is None
    assert background.error_in(tmp_path / "a") == ""


def test_an_abandoned_run_lends_its_place_and_goes_on_afterwards(endless, tmp_path):
    for name in "abc":
        start(tmp_path / name, name)
    wait_until(lambda: sorted(endless) == ["a", "b"])
    assert not background.run_of("c").has_place
    background.run_of("a").last_seen -= background.ABANDONED_AFTER_SECONDS + 1
    wait_until(lambda: sorted(endless) == ["b", "c"])
    background.stop(tmp_path / "b")
    wait_until(lambda: sorted(endless) == ["a", "c"])
    background.attend("a")
    assert not background.run_of("a").is_abandoned


def test_an_error_names_no_path_of_the_server(tmp_path):
    (tmp_path / "other.txt").touch()
    start(tmp_path, "ann")
    wait_until(lambda: background.run_of("ann") is None)
    assert "holds other files" in background.error_in(tmp_path)
    assert str(tmp_path) not in background.error_in(tmp_path)


def test_a_run_ends_when_the_workspace_is_full(endless, tmp_path, monkeypatch):
    monkeypatch.setattr(background, "CHECK_SECONDS", 0)
    workspace = Workspace(Storage(tmp_path, visitor_bytes=100_000), TOKEN, SHARED)
    workspace.add_study(STUDY, "Study", "Corpus", {})
    workspace.start_study(STUDY, Design.of(**DESIGN))
    wait_until(lambda: endless)
    (workspace.folder.path / "rows").write_bytes(bytes(100_000))
    wait_until(lambda: background.error_in(workspace.study_path(STUDY)))
    assert "of its 100 kB" in background.error_in(workspace.study_path(STUDY))


def test_deleting_a_workspace_stops_its_run(endless, tmp_path):
    workspace = Workspace(Storage(tmp_path), TOKEN, SHARED)
    workspace.add_study(STUDY, "Study", "Corpus", {})
    workspace.start_study(STUDY, Design.of(**DESIGN))
    wait_until(lambda: endless)
    workspace.delete()
    assert not endless and not workspace.folder.path.exists()


@pytest.mark.skipif(os.name != "posix", reason="reads the workers' priority")
def test_a_stopped_study_goes_on_with_the_documents_that_it_began_on(samples, tmp_path):
    corpus = Corpus([samples["rail-strike"], samples["frog-fungus"]])
    expected = nmfcore.run_study(corpus, tmp_path / "expected", threads=1, **DESIGN).rows()
    workspace = Workspace(Storage(tmp_path / "kept"), TOKEN)
    source = workspace.add_collection("Mine", corpus)
    workspace.add_study(STUDY, "Study", source, {})
    path = workspace.study_path(STUDY)
    workspace.start_study(STUDY, Design.of(**DESIGN))
    wait_until(lambda: any(child.nice() > os.nice(0) for child in psutil.Process().children()))
    background.stop(path)
    workspace.remove_collection(source)
    workspace.start_study(STUDY, Design.of(**DESIGN))
    wait_until(lambda: background.run_in(path) is None)
    assert nmfcore.open_study(path).rows().equals(expected)
