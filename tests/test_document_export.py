import csv
import io
import json
import runpy

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import nmfcore
from nmfcore.diagnose.errors.verdict import diagnosis
from nmfcore.export import document as files
from nmfcore.export import document_script as script
from nmfcore.export.report import document_report
from nmfcore.methods import METHODS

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
    return pd.read_csv(io.BytesIO(files.table_file(analysis, frame)))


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


def test_stackings_h_is_labelled_by_base_topic(analysis):
    assert files.h_table(analysis, "stacking").columns[-1] == f"Model 20 topic {analysis.topics}"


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
    page = BeautifulSoup(document_report(marked), "html.parser")
    assert not page.select("img, b, i, u, [src], [href]")
    assert page.h1.text == "<b>Ledger</b>"
    assert set(MARKUP) <= {cell.text for cell in page.select("td")}
    assert "The <i>sign</i> read shut." in [paragraph.text for paragraph in page.select("p")]


def test_the_report_holds_the_diagnosis(analysis):
    page = BeautifulSoup(document_report(analysis, "Voting"), "html.parser")
    assert diagnosis(analysis, "voting").headline in [p.text for p in page.select("p")]
    assert len(page.select(".plotly-graph-div")) == 4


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


def test_a_file_name_holds_no_path(marked):
    assert script.document_file_name(marked.document) == "a-b-c-document.json"
