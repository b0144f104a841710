import csv
import io
import json
import runpy
import shutil

import numpy as np
import pandas as pd
import pytest
from lxml import html

import nmfcore
from nmfcore.diagnose.errors.verdict import diagnosis
from nmfcore.export import document as files
from nmfcore.export import document_script as script
from nmfcore.export.report import document_report
from nmfcore.methods import METHODS
from tests.browsing import ROOT

PLUGIN = ROOT / "examples" / "my_methods.py"
MARKUP = (
    "=HYPERLINK(B2) was typed in the café's ledger.",
    'The sign read </script><img src=x> & "shut", at $4 *each*.',
    "@ledger; -2+3 was the café's answer.",
    "+Null and nan appear in the ledger too.",
)


@pytest.fixture(scope="module")
def marked():
    references = ("The <i>sign</i> read shut.", "A ledger <u>appears</u> too.")
    document = nmfcore.Document("../a'b\"\n=c", "<b>Ledger</b>", MARKUP, references)
    return nmfcore.analyze(document, 3, sentences=2)


def as_csv(analysis, frame):
    table = pd.read_csv(io.BytesIO(files.table_file(analysis, frame)))
    recorded = f"document:{analysis.document.id}|{analysis.settings.signature}"
    assert set(table.pop("Settings")) == {recorded}
    return table


def texts(page, path):
    return [element.text_content() for element in page.xpath(path)]


def test_the_sentence_table_holds_every_models_scores_and_ranks(analysis):
    table = as_csv(analysis, files.sentence_scores(analysis))
    assert np.allclose(table.filter(like="Score in model").T, analysis.scores, rtol=1e-12, atol=0)
    assert np.array_equal(table["Rank in model 20"], analysis.ranks[19])
    assert tuple(table["Text"]) == analysis.document.sentences


@pytest.mark.parametrize("model", [3, "baseline"])
def test_w_and_h_come_back_and_give_the_models_error(analysis, model):
    W = as_csv(analysis, files.w_table(analysis, model)).set_index("Term")
    H = as_csv(analysis, files.h_table(analysis, model)).set_index("Topic")
    error = np.linalg.norm(analysis.matrix.A.toarray() - W.to_numpy() @ H.to_numpy())
    assert error == pytest.approx((analysis.fits[3] if model == 3 else analysis.baseline).error)
    assert (tuple(W.index), H.columns[0], H.index[0]) == (analysis.matrix.terms, "Sentence 1", 1)


def test_stackings_h_has_a_row_for_each_base_topic(analysis):
    table = as_csv(analysis, files.h_table(analysis, "stacking")).set_index(["Model", "Base topic"])
    assert table.index[-1] == (20, analysis.topics) and len(table.columns) == analysis.topics
    assert np.allclose(table.T, analysis.stacked.H)


def test_the_summaries_are_every_methods_and_every_models(analysis):
    saved = json.loads(files.table_file(analysis, files.summary_texts(analysis), "JSON"))
    rows = {row[0]: dict(zip(saved["columns"], row, strict=True)) for row in saved["rows"]}
    median = nmfcore.analyze(analysis.document, **saved["settings"]).summary("median")
    assert len(rows) == len(METHODS) + 20
    assert rows["Median"]["Text"] == median.text
    assert (
        rows["Model 2"]["ROUGE-2"]
        == 100 * analysis.scorer.tally(analysis.base_summaries).recall[1, 1]
    )


def test_no_cell_is_a_formula_and_json_keeps_the_text(marked):
    for table in (files.sentence_scores(marked), files.summary_texts(marked)):
        cells = list(
            csv.DictReader(io.StringIO(files.table_file(marked, table).decode("utf-8-sig")))
        )
        assert not any(cell.startswith(tuple("=+-@")) for row in cells for cell in row.values())
        assert [row["Text"].removeprefix("'") for row in cells] == table["Text"].tolist()
        saved = json.loads(files.table_file(marked, table, "json"))
        assert saved["rows"] == table.to_numpy().tolist()


def test_markup_stays_text_in_the_report(marked):
    document = marked.document.with_output("<b>sys</b>", "A <img src=y> was seen.")
    for method in ("average", "<b>sys</b>"):
        page = html.fromstring(document_report(marked.replaced(document=document), method))
        assert not page.xpath("//img | //b | //i | //u | //*[@src or @href]")
        assert texts(page, "//h1") == ["<b>Ledger</b>"]
        assert {*MARKUP, "<b>sys</b>"} <= set(texts(page, "//td"))
        assert "The <i>sign</i> read shut." in texts(page, "//p")


def test_the_report_holds_the_diagnosis(analysis):
    page = html.fromstring(document_report(analysis, "Voting"))
    assert set(str(diagnosis(analysis, "voting")).split("\n")) <= set(texts(page, "//p"))
    assert len(page.find_class("plotly-graph-div")) == 4
    assert any(cell.startswith("Supervised: trained on") for cell in texts(page, "//td"))


def broken(analysis):
    return 1 / 0


def test_tables_and_the_report_hold_plugins_and_systems_and_survive_one_that_fails(analysis):
    document = analysis.document.with_output("mine", "Gales shut the harbor for good.")
    opened = nmfcore.analyze(document, 3, measure="f", plugins=[PLUGIN, broken])
    saved = json.loads(
        files.table_file(opened, files.summary_texts(opened), "json"), parse_constant=int
    )
    rows = {row[0]: dict(zip(saved["columns"], row, strict=True)) for row in saved["rows"]}
    assert rows["Borda"]["ROUGE-2 F"] == 100 * opened.summary("borda").rouge.rouge2.f
    assert (rows["mine"]["Brevity"], rows["mine"]["Words"]) == (100, 6)
    assert rows["Broken"]["Text"] is None and "ZeroDivisionError" in rows["Broken"]["Note"]
    page = html.fromstring(document_report(opened, broken))
    assert sum("ZeroDivisionError" in text for text in texts(page, "//p")) == 1
    assert "Rank fusion" in texts(page, "//td")


@pytest.mark.parametrize("references", [(), ("Owls.",)])
def test_one_sentence_can_be_exported(references):
    analysis = nmfcore.analyze(nmfcore.Document.from_text("Owls hunt.", references), 1)
    assert set(files.summary_texts(analysis)["Text"]) == {"Owls hunt."}
    assert "<p>1. Owls hunt.</p>" in document_report(analysis)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"models": 7, "seed": 3, "run": 2, "words": 40, "cut": False, "diversity": "drawn"},
        {"sentences": 2, "topics": 3, "rescale": True, "stem": True, "solver": "mu", "start": 0.5},
        {"models": 2, "weighting": "tfidf", "loss": "kl", "score": "grs", "measure": "f"},
        {"best_metric": "rouge-score", "coverage_without": ["nmf"]},
    ],
)
def test_the_script_runs_and_gives_the_same_summary(
    analysis, marked, settings, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    for shown in (analysis.changed(**settings), marked.changed(**settings)):
        document = shown.document
        (tmp_path / script.document_file_name(document)).write_bytes(script.document_file(document))
        (tmp_path / "again.py").write_text(script.reproduction(document, shown.settings, "voting"))
        again = runpy.run_path("again.py")
        assert (again["document"], again["summary"]) == (document, shown.summary("voting"))
        assert shown.summary("voting").text in capsys.readouterr().out


@pytest.mark.parametrize(
    ("method", "metric"), [("borda", "rouge1"), ("best-base", "brevity"), ("it's mine", "rouge1")]
)
def test_the_script_finds_plugins_and_systems(analysis, method, metric, tmp_path, monkeypatch):
    document = analysis.document.with_output("it's mine", "Gales shut the harbor.")
    shown = nmfcore.analyze(document, 3, plugins=PLUGIN, best_metric=metric)
    code = script.reproduction(document, shown.settings, method, shown.plugins)
    assert str(ROOT) not in code and ("my_methods.py" in code) == (method != "it's mine")
    monkeypatch.chdir(tmp_path)
    shutil.copy(PLUGIN, tmp_path)
    (tmp_path / script.document_file_name(document)).write_bytes(script.document_file(document))
    (tmp_path / "again.py").write_text(code)
    assert runpy.run_path("again.py")["summary"] == shown.summary(method)


def test_the_script_asks_for_a_function_that_is_in_no_plugin_file(analysis):
    code = script.reproduction(analysis.document, analysis.settings, broken)
    assert "# First define your function broken." in code and "analysis.summary(broken)" in code


def test_a_file_name_holds_no_path(marked):
    assert script.document_file_name(marked.document) == "a-b-c-document.json"
