"""How a study runs: the same rows however it is spread, stopped and resumed."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace

import pandas as pd
import psutil
import pytest

import nmfcore
from nmfcore import Corpus, Document, InputError
from nmfcore.cli import main
from nmfcore.studies import running, workers
from tests.browsing import ROOT, free_port

PLUGIN = ROOT / "examples" / "my_methods.py"


def _notebook():
    """A function that no other process can import."""
    names = {"__name__": "__main__"}
    exec("POWER = 3\ndef cubed(analysis): return (analysis.scores ** POWER).sum(axis=0)", names)
    return names["cubed"]


DESIGN = {"sizes": [2, 12], "runs": 3, "plugins": [PLUGIN, _notebook()]}
SMALL = {"sizes": 2, "runs": 1, "threads": 1}
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")


@pytest.fixture(scope="module")
def expected(samples, tmp_path_factory):
    return nmfcore.run_study(samples, tmp_path_factory.mktemp("one"), threads=1, **DESIGN).rows()


@pytest.fixture
def pair(samples):
    return Corpus([samples["teaching"], samples["library-budget"]])


def assert_same(study, expected):
    pd.testing.assert_frame_equal(study.rows(), expected, check_exact=True)


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_several_cores_give_the_same_rows_of_users_functions_too(samples, expected, tmp_path):
    assert {"borda", "rrf", "longest", "cubed", "average"} <= set(expected["method"])
    assert expected["brevity"].between(0, 1).all()
    assert_same(nmfcore.run_study(samples, tmp_path / "all", threads=2, **DESIGN), expected)
    one = Corpus([samples["harbor-storm"]])
    rows = expected.query("document == 'harbor-storm'").reset_index(drop=True)
    assert_same(nmfcore.run_study(one, tmp_path / "one", threads=3, **DESIGN), rows)


@posix_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_killed_run_leaves_no_process_and_resumes_to_the_same_rows(
    samples, expected, tmp_path, name
):
    options = ["--out", tmp_path, "--sizes", "2,12", "--runs", "3", "--threads", "2"]
    options += ["--plugin", PLUGIN]
    command = [sys.executable, "-m", "nmfcore", "study", ROOT / "sample_docs", *options]
    # Tests run as a background job ignore SIGINT, and the command would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, before)
    with process:
        wait_until(lambda: any(tmp_path.glob("rows/*.parquet")))
        children = psutil.Process(process.pid).children()
        process.send_signal(signal.Signals[name])
        assert "Traceback" not in process.communicate()[1]
    wait_until(lambda: all(map(has_ended, children)))
    finished, seen = len(nmfcore.open_study(tmp_path).finished), []
    assert 0 < finished < len(samples) and len(children) >= 2
    design = DESIGN | {"plugins": PLUGIN, "progress": lambda *now: seen.append(now)}
    study = nmfcore.run_study(samples, tmp_path, threads=1, **design)
    assert (seen[0], seen[-1]) == ((finished, 11), (11, 11))
    assert_same(study, expected.query("method != 'cubed'").reset_index(drop=True))


def test_a_full_disk_loses_nothing_stored(samples, expected, tmp_path, monkeypatch):
    def full_after_three(descriptor):
        if len(list(tmp_path.glob("rows/*.parquet"))) == 3:
            os.ftruncate(descriptor, 100)
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"No space.*parquet"):
        patch.setattr(os, "fsync", full_after_three)
        nmfcore.run_study(samples, tmp_path, threads=1, **DESIGN)
    assert pd.read_parquet(tmp_path / "rows")["document"].nunique() == 3
    assert nmfcore.open_study(tmp_path).describe() == "3 of 11 documents, 8 not yet run"
    assert_same(nmfcore.run_study(samples, tmp_path, threads=1, **DESIGN), expected)


@pytest.mark.parametrize("threads", [1, 2])
def test_raising_from_progress_stops_the_work(samples, tmp_path, threads):
    calls, before = [], set(psutil.Process().children())

    def cancel(done, total):
        calls.append(done)
        if len(calls) == 4:
            raise KeyError

    with pytest.raises(KeyError):  # left to run, one document alone would take hours
        nmfcore.run_study(samples, tmp_path, runs=10**5, threads=threads, progress=cancel)
    started = set(psutil.Process().children()) - before
    assert all(has_ended(p) or "resource_tracker" in " ".join(p.cmdline()) for p in started)


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_rows(samples, expected, tmp_path):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with ExitStack() as stack:
        cluster = stack.enter_context(distributed.LocalCluster(n_workers=0, **loopback))
        command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0", f"--local-directory={tmp_path}"]
        processes = [subprocess.Popen(command, cwd=ROOT) for _ in range(2)]
        for process in processes:
            stack.enter_context(process)
            stack.callback(process.kill)
        wait_until(lambda: len(cluster.scheduler.workers) == 2)

        def kill_one(done, total):
            busy = [bool(worker.processing) for worker in list(cluster.scheduler.workers.values())]
            if done >= 2 and busy == [True, True]:
                processes[0].kill()

        where = {"scheduler": cluster.scheduler_address, "progress": kill_one}
        study = nmfcore.run_study(samples, tmp_path / "study", **where, **DESIGN)
        assert processes[0].poll() is not None and len(cluster.scheduler.workers) == 1
    assert_same(study, expected)


def test_a_scheduler_that_does_not_answer_is_named(pair, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with pytest.raises(InputError, match="no Dask scheduler answers"):
        nmfcore.run_study(pair, tmp_path, scheduler=f"tcp://127.0.0.1:{free_port()}", **SMALL)


def test_a_folder_with_another_study_or_other_files_is_left_alone(pair, samples, tmp_path):
    nmfcore.run_study(pair, tmp_path / "study", **SMALL)
    before = contents(tmp_path)
    edited = [pair["teaching"].with_references("More."), pair["library-budget"]]
    for corpus, out, changes, cause in [
        (pair, "study", {"seed": 1}, "seed 0, not 1"),
        (pair, "study", {"runs": 2}, "runs 1, not 2"),
        (Corpus(edited), "study", {}, "other documents.*teaching"),
        (samples, "study", {}, "9 documents"),
        (pair, "", {}, "other files"),
        (pair, "study/study.json", {}, "is a file"),
    ]:
        with pytest.raises(InputError, match=cause):
            nmfcore.run_study(corpus, tmp_path / out, **SMALL | changes)
    assert contents(tmp_path) == before


def test_the_same_documents_in_another_order_resume(pair, tmp_path):
    rows = nmfcore.run_study(pair, tmp_path, **SMALL).rows()
    (tmp_path / "rows" / "0000000.parquet").unlink()
    assert_same(nmfcore.run_study(Corpus(list(pair.values())[::-1]), tmp_path, **SMALL), rows)


def test_two_runs_cannot_write_one_folder(pair, tmp_path):
    def start_another(done, total):
        nmfcore.run_study(pair, tmp_path, **SMALL)

    with pytest.raises(InputError, match="another run"):
        nmfcore.run_study(pair, tmp_path, progress=start_another, **SMALL)


def test_the_lock_is_held_until_the_last_table_is_written(pair, tmp_path, monkeypatch):
    study = nmfcore.run_study(pair, tmp_path, **SMALL)
    replace_file = os.replace
    written = []

    def while_another_writes(source, target):
        with pytest.raises(InputError, match="another run"):
            nmfcore.run_study(pair, tmp_path, **SMALL)
        written.append((source, target))
        replace_file(source, target)

    monkeypatch.setattr(type(tmp_path), "replace", while_another_writes)
    assert main(["study", "--out", str(tmp_path)]) == 0
    nmfcore.export.write_study(study)
    sources, targets = zip(*written, strict=True)
    assert targets.count(tmp_path / "report.html") == 2
    assert len(set(sources)) == len(sources)


def test_the_command_exits_1_with_the_failures_in_its_headline(tmp_path, capsys):
    lines = [{"id": "good", "text": "Bees hum. Bees make honey.", "summary": "Bees make honey."}]
    lines += [
        {"id": f"bad-{n}", "text": "So it was." + " So." * n, "summary": "So."} for n in range(9)
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    options = ["--out", str(tmp_path / "out"), "--sizes", "2", "--runs", "1", "--threads", "1"]
    assert main(["study", str(tmp_path / "in.jsonl"), *options]) == 1
    headline = "9 of 10 documents failed. Over 1 document, Average"
    assert capsys.readouterr().out.startswith(headline)
    assert headline in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_a_large_corpus_shares_files_and_resumes_inside_them(
    samples, expected, tmp_path, monkeypatch
):
    monkeypatch.setattr(running, "USUAL_FILES", 3)
    measure = workers.measure
    measured = []

    def flaky(document, *arguments):
        measured.append(document.id)
        if document.id in list(samples)[::4] and measured.count(document.id) == 1:
            raise MemoryError
        return measure(document, *arguments)

    monkeypatch.setattr(workers, "measure", flaky)
    assert len(nmfcore.run_study(samples, tmp_path, threads=1, **DESIGN).failures) == 3
    assert len(list(tmp_path.glob("rows/*"))) == 3
    rows = nmfcore.run_study(samples, tmp_path, threads=1, **DESIGN).rows()
    assert len(measured) == len(samples) + 3 and not list(tmp_path.glob("failures/*"))
    in_order = rows.sort_values("document", kind="stable", ignore_index=True)
    pd.testing.assert_frame_equal(in_order, expected, check_exact=True)


def test_failures_are_reported_the_rest_goes_on_and_a_rerun_tries_again(
    pair, tmp_path, monkeypatch
):
    empty = Document.from_text("So it was. They were there.", ["It was."], id="no terms")
    corpus = Corpus([empty, replace(pair["teaching"], id="bare", references=()), *pair.values()])
    measure = workers.measure

    def flaky(document, *arguments):
        if document.id == "teaching":
            raise MemoryError("too much")
        return measure(document, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(workers, "measure", flaky)
        failures = nmfcore.run_study(corpus, tmp_path, **SMALL).failures
    assert failures["teaching"] == "MemoryError: too much" and "reference" in failures["bare"]
    study = nmfcore.run_study(corpus, tmp_path, **SMALL)
    assert set(study.failures) == {"no terms", "bare"}
    assert set(study.rows()["document"]) == set(pair)


def test_a_corpus_without_references_is_refused(tmp_path):
    with pytest.raises(InputError, match="needs reference"):
        nmfcore.run_study(Corpus([Document.from_text("Rain fell.")]), tmp_path)


def test_damage_and_other_formats_are_named(pair, tmp_path):
    with pytest.raises(InputError, match="no study"):
        nmfcore.open_study(tmp_path)
    study = nmfcore.run_study(pair, tmp_path, **SMALL)
    (tmp_path / "rows" / "0000001.parquet").write_bytes(b"PAR1")
    with pytest.raises(InputError, match=r"0000001\.parquet is damaged"):
        study.rows()
    for text, cause in [(json.dumps({"format": 99}), "format 99"), ("[", "cannot be read")]:
        (tmp_path / "study.json").write_text(text)
        with pytest.raises(InputError, match=cause):
            nmfcore.open_study(tmp_path)
