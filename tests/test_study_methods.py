"""Users' methods and metrics, outside systems and the wider family, in a study."""

import json
import threading
from dataclasses import replace

import pandas as pd
import pytest

import nmfcore
from nmfcore import Corpus, InputError, Output
from nmfcore.cli import main
from nmfcore.export.study import study_files
from nmfcore.studies import findings, tables
from nmfcore.studies.design import Design, unvaried
from nmfcore.studies.resuming import difference
from tests.browsing import ROOT
from tests.claims import plain_rouge

PLUGIN = ROOT / "examples" / "my_methods.py"
SMALL = {"sizes": 4, "runs": 1, "threads": 1}
IDS = ("teaching", "library-budget", "harbor-storm")


@pytest.fixture(scope="module")
def corpus(samples):
    """`abstract` writes its own text; `first two` has no output for the last document."""
    documents = [samples[id].with_output("abstract", samples[id].title * 30) for id in IDS]
    extract = Output("first two", indices=(1, 0))
    return Corpus(
        [*(replace(d, outputs=(*d.outputs, extract)) for d in documents[:2]), documents[2]]
    )


def defined(source):
    names = {"__name__": "__main__", "nmfcore": nmfcore}
    exec(source, names)
    return names["mine"]


def test_systems_are_scored_as_given_on_shared_documents_and_nothing_is_fitted(
    corpus, tmp_path, monkeypatch
):
    monkeypatch.setattr(nmfcore.Analysis, "fit", None)
    study = nmfcore.run_study(corpus, tmp_path, methods=["Abstract", "first two", "lead"], words=20)
    assert (study.design.against, study.design.runs, study.failures) == ("lead", 1, {})
    rows = pd.read_parquet(tmp_path / "rows").set_index(["method", "document"])
    for id, document in corpus.items():
        text = document.outputs[0].sentences
        expected = [plain_rouge(text, document.references, n, "rougeL", "f") for n in (20, None)]
        found = rows.loc[("abstract", id), ["rougeL_f", "rougeL_f_whole"]]
        assert found.tolist() == pytest.approx(expected)
    assert rows.loc["first two"]["summary"].to_dict() == dict.fromkeys(IDS[:2], "0 1")
    gain = 100 * (rows.loc["abstract"]["rouge1"] - rows.loc["first two"]["rouge1"]).dropna().mean()
    results = study.results("first two")
    tested = tables.table(results, "7-tests").frame.iloc[0]
    assert (tested["Documents"], tested["Gain"]) == (2, pytest.approx(gain))
    headline, *rest = findings.overview(results)
    assert headline.text.startswith("Over 2 documents that both sides have, of 3, abstract")
    assert "first two has no output for 1 of 3 documents" in rest[-1].text
    assert tables.available(results) == ["1-recall", "7-tests"]


def test_a_changed_output_never_gets_the_stored_rows(corpus, tmp_path):
    nmfcore.run_study(corpus, tmp_path, methods="abstract")
    changed = Corpus(
        document.with_output("abstract", "Other words.") for document in corpus.values()
    )
    with pytest.raises(InputError, match="other documents or outputs"):
        nmfcore.run_study(changed, tmp_path, methods="abstract")


def test_sides_with_no_document_in_common_get_no_figures(corpus, tmp_path):
    apart = [corpus[IDS[0]].without_output("abstract"), corpus[IDS[2]]]
    study = nmfcore.run_study(Corpus(apart), tmp_path, methods=["abstract", "first two"])
    assert study.pair().count == 0 and study.pair().documents().empty
    assert "No document has a score" in dict(study_files(study))["report.html"]


@pytest.mark.parametrize(
    "methods, against",
    [
        (["coverage", "lead"], "lead"),
        (["coverage"], "lead"),
        (["coverage", "lsa"], "coverage"),
        (["lead", "voting"], "nmf-tr"),
    ],
)
def test_the_usual_rival_brings_no_fit_to_a_study_without_one(methods, against):
    assert Design.of(methods=methods).against == against


def test_a_users_method_and_leading_metric_give_what_an_analysis_gives(corpus, tmp_path):
    settings = {"plugins": PLUGIN, "best_metric": "brevity", "weighting": "tfidf", "score": "grs"}
    mine = defined("def mine(analysis): return analysis.scores.min(axis=0)")
    methods = [mine, "borda", "abstract"]
    nmfcore.run_study(corpus, tmp_path, methods=methods, against="lead", **SMALL, **settings)
    study = nmfcore.open_study(tmp_path)  # with no plug-in
    rows = study.rows().set_index(["document", "method"])
    for id, document in corpus.items():
        analysis = nmfcore.analyze(document, 4, **settings)
        for method in (*methods, "best-base"):
            summary = analysis.summary(method)
            assert rows["brevity"][id, summary.method] == summary.quality
            assert rows["rouge2"][id, summary.method] == summary.rouge.rouge2.recall
    mean = 100 * rows["brevity"][:, "mine"].mean()
    assert (
        f"Mine of 4 models scores {mean:.2f} Brevity" in findings.overview(study.results())[0].text
    )
    scores = tables.table(study.results(), "1-recall").frame.set_index("Method")
    assert scores["Brevity"]["Mine"] == pytest.approx(mean)
    with pytest.raises(InputError, match="mine is not loaded"):
        study.pair().diagnose(corpus)
    causes = nmfcore.open_study(tmp_path, [PLUGIN, mine]).pair(mine).diagnose(corpus)
    assert not {"verdict:changed", "verdict:failed"} & set(causes.index)


def test_a_design_survives_json_with_its_plug_ins():
    design = Design.of(plugins=PLUGIN, best_metric="brevity", systems=["bart"], against="bart")
    stored = json.loads(json.dumps(design.as_dict()))
    assert Design.from_dict(stored, PLUGIN) == design
    assert not difference(Design.from_dict(stored), design)
    assert Design.of(plugins=PLUGIN, **unvaried(design.settings)).settings == design.settings


@pytest.mark.parametrize(
    "edited",
    [
        "POWER = 3\ndef mine(analysis): return analysis.scores[0] ** POWER",
        "POWER = 2\ndef mine(analysis): return analysis.scores[1] ** POWER",
        "POWER = 2\n@nmfcore.combiner(lower_is_better=True)\n"
        "def mine(analysis): return analysis.scores[0] ** POWER",
    ],
)
def test_an_edited_function_never_gets_its_stored_results(corpus, tmp_path, edited):
    source = "POWER = 2\ndef mine(analysis): return analysis.scores[0] ** POWER"
    for same in (source, "# A comment changes nothing.\n" + source):
        study = nmfcore.run_study(corpus, tmp_path, methods=[defined(same)], **SMALL)
    with pytest.raises(InputError, match="another version of mine"):
        nmfcore.run_study(corpus, tmp_path, methods=[defined(edited)], **SMALL)
    with pytest.raises(InputError, match="another version of mine"):
        study.pair(defined(edited))


def test_a_failing_function_gets_one_message_and_a_rerun_tries_it_again(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(
        "import os, nmfcore\n"
        "@nmfcore.combiner\n"
        "def shaky(analysis):\n"
        "    return analysis.scores[0] + 1 / os.path.exists(__file__ + '.mended')\n"
        "@nmfcore.metric\n"
        "def odd(summary, references):\n"
        "    return 1 if os.path.exists(__file__ + '.mended') else None\n"
    )
    out = tmp_path / "out"
    command = ["study", str(ROOT / "sample_docs"), "--out", str(out), "--methods=shaky,average"]
    command += ["--sizes=2", "--runs=1", "--threads=1", f"--plugin={tmp_path / 'mine.py'}"]
    assert main(command) == 1
    printed = capsys.readouterr()
    assert printed.err.count("shaky (mine.py, line 4) raised ZeroDivisionError") == 1
    assert printed.err.count("odd (mine.py, line 5) returned None") == 1
    assert printed.out.startswith("Over 11 documents, Average of 2 models")
    rows = pd.read_parquet(out / "rows")
    assert "shaky" not in set(rows["method"]) and rows["odd"].isna().all()
    (tmp_path / "mine.py.mended").touch()
    assert main(command) == 0
    assert len(pd.read_parquet(out / "rows").query("method == 'shaky' and odd == 1")) == 11


def test_a_failing_leading_metric_leaves_rouge(corpus, tmp_path):
    metric = defined("def mine(summary, references): raise KeyError")
    study = nmfcore.run_study(corpus, tmp_path, methods="average", best_metric=metric, **SMALL)
    assert len(study.faults) == 1 and study.pair(metric="rouge1").count == 3
    assert "No document has a score in Mine" in dict(study_files(study))["report.html"]


def test_a_function_that_cannot_travel_is_named_before_any_work(corpus, tmp_path):
    lock = threading.Lock()

    def locking(analysis):
        with lock:
            return analysis.scores[0]

    with pytest.raises(InputError, match="cannot be sent to other processes"):
        nmfcore.run_study(corpus, tmp_path, methods=[locking], sizes=2, threads=2)


def test_a_name_that_the_rows_use_is_refused_or_set_apart(corpus, tmp_path):
    taken = Corpus(document.with_output("base-max", "Words.") for document in corpus.values())
    with pytest.raises(InputError, match="rows named 'base-max'"):
        nmfcore.run_study(taken, tmp_path / "a")
    words = nmfcore.metric(lambda summary, references: -1, name="words")
    rows = nmfcore.run_study(
        corpus, tmp_path / "b", methods="lead", plugins=words, threads=1
    ).rows()
    assert (rows["words"] > 0).all() and (rows["metric_words"] == -1).all()
