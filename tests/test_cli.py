import json
import os
import subprocess
import sys

import pytest

from nmfcore.cli import main
from tests.browsing import ROOT

SAMPLES = ROOT / "sample_docs"


@pytest.fixture
def run(capsys):
    def run(*words):
        code = main(list(map(str, words)))
        return code, *capsys.readouterr()

    return run


def test_read_prints_one_object_a_document(run, samples):
    code, out, err = run("read", SAMPLES, "--json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert code == 0 and samples.describe() in err
    assert {r["id"]: tuple(r["sentences"]) for r in rows} == {
        id: document.sentences for id, document in samples.items()
    }


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_is_utf8_whatever_the_locale(tmp_path, encoding):
    sentence = "The ferry from Łódź reached the café at noon."
    (tmp_path / "trip.txt").write_text(sentence, "utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-m", "nmfcore", "read", tmp_path / "trip.txt"],
        cwd=ROOT,
        env={**os.environ, "PYTHONIOENCODING": encoding},
    )
    assert sentence in printed.decode("utf-8")


def test_summarize_gives_what_python_gives(run, analysis):
    options = ["--method", "Voting", "--models", 7, "--seed", 3, "--run", 2, "--sentences", 3]
    _, out, _ = run("summarize", SAMPLES, *options, "--rescale", "--json")
    row = next(r for r in map(json.loads, out.splitlines()) if r["id"] == analysis.document.id)
    expected = analysis.changed(models=7, seed=3, run=2, sentences=3, rescale=True).summary(
        "voting"
    )
    assert (row["method"], tuple(row["indices"])) == ("voting", expected.indices)
    assert tuple(row["summary"]) == expected.sentences
    assert row["rouge"] == expected.rouge.values()
    assert row["settings"]["seed"] == 3


def test_people_see_numbers_from_one_and_percentages(run, tmp_path):
    (tmp_path / "story.txt").write_text("Bees make honey. Wasps make trouble.")
    (tmp_path / "gist.txt").write_text("Bees make wax too.")
    options = ["--reference", tmp_path / "gist.txt", "--method", "lead", "--sentences", 1]
    _, out, _ = run("summarize", tmp_path / "story.txt", *options)
    assert "1  Bees make honey." in out and "ROUGE-1 50.00" in out


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, [], "story.txt"),
        ("", [], "story.txt"),
        ("So it was.", [], "no terms"),
        ("Bees make honey.", ["--method", "best-base"], "references"),
        ("Bees make honey.", ["--method", "magic"], "average, median"),
        ("Bees make honey.", ["--models", "1001"], "1,000"),
    ],
)
def test_bad_input_is_one_line(run, tmp_path, text, options, cause):
    if text is not None:
        (tmp_path / "story.txt").write_text(text)
    code, out, err = run("summarize", tmp_path / "story.txt", *options)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert cause in err.lower()


def test_one_bad_document_does_not_stop_the_rest(run, tmp_path):
    rows = [{"id": "hollow", "text": "So it was."}, {"id": "sound", "text": "Bees make honey."}]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    code, out, err = run("summarize", tmp_path / "rows.jsonl", "--json")
    assert (code, json.loads(out)["id"]) == (1, "sound") and "hollow" in err


def test_import_and_help_load_no_heavy_library():
    script = (
        "import sys, nmfcore.cli\n"
        "try: nmfcore.cli.main(['--help'])\n"
        "finally: print({'numpy', 'numba', 'nltk', 'pandas', 'streamlit'} & {*sys.modules})"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert "summarize" in printed and printed.endswith("set()\n")
