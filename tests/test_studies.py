"""What a study computes: its rows and tables, against `analyze`, the plain way and pandas."""

import csv
import io
import json
import re
import zipfile
from dataclasses import replace
from itertools import product
from unittest import mock

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy import stats

import nmfcore
from benchmarks.plain import plain_way
from nmfcore import Corpus, Document, InputError, methods
from nmfcore.cli import main
from nmfcore.diagnose.ensemble.comparison import standing
from nmfcore.export.page import Heading, html_page
from nmfcore.export.spreadsheet import to_csv
from nmfcore.export.study import study_archive, study_files, study_report
from nmfcore.figures import study as figures
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.studies import batches, findings, paper, rows, tables
from nmfcore.studies.design import Design
from nmfcore.studies.roster import variant
from tests.browsing import ROOT
from tests.claims import numbers_in, plain_rouge, unsupported_numbers

IDS = {"007": "harbor-storm", "NA": "rail-strike", "=1+1": "frog-fungus", "<b>x</b>": "cup-final"}


@pytest.fixture(scope="module")
def corpus(samples):
    return Corpus(replace(samples[sample], id=id) for id, sample in IDS.items())


@pytest.fixture(scope="module")
def study(corpus, tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    return nmfcore.run_study(corpus, out, quick=True, runs=2, threads=1, seed=3)


@pytest.fixture(scope="module")
def frame(study):
    return pd.read_parquet(study.path / "rows")


def indices(row):
    return tuple(map(int, row.summary.split()))


def test_the_default_design_is_the_papers_and_sizes_narrow_it():
    full, narrow = Design.of(), Design.of(sizes=[30, 4, 30], runs=1)
    assert (full.sizes, full.runs) == ((2, 4, 6, 8, 10, 20, 30, 40, 50, 100), 10)
    assert full.diversities == ("fixed", "drawn", "sweep") and full.constants
    assert (narrow.sizes, narrow.diversities, narrow.constants) == ((4, 30), ("fixed",), ())


def test_pandas_opens_every_row_with_the_ids_as_text(study, frame):
    assert set(frame["document"]) == set(IDS)
    pd.testing.assert_frame_equal(frame, study.rows())
    fixed = frame[frame["experiment"] == "fixed"]
    assert set(fixed.groupby(["document", "method", "size", "run"]).size()) == {1}
    assert set(fixed.groupby("method").size()) == {4 * 3 * 2}
    assert set(frame["method"]) >= set(methods.METHODS)


def test_a_fresh_analysis_gives_the_very_numbers_of_a_row(corpus, frame):
    with_summary = frame.dropna(subset="summary")
    sample = with_summary.groupby(["experiment", "method"]).sample(1, random_state=0)
    for row in sample.itertuples():
        method, changes = variant(row.method)
        if row.experiment in ("drawn", "sweep"):
            changes["diversity"] = row.experiment
        if row.experiment == "constant":
            changes["start"] = row.start
        analysis = nmfcore.analyze(corpus[row.document], row.size or 1, 3, run=row.run, **changes)
        summary = analysis.summary(method)
        assert (summary.indices, summary.words) == (indices(row), row.words)
        assert list(summary.rouge.values().values()) == [row.rouge1, row.rouge2, row.rougeL]
        whole = analysis.changed(cut=False).summary_of(summary.indices).rouge
        assert whole.rougeL.recall == row.rougeL_whole
        if row.experiment == "fixed":
            found = standing(analysis, method)
            assert (found.beats, found.ties, found.loses_to) == (row.beats, row.ties, row.loses_to)


def test_the_best_base_and_the_best_random_are_those_of_the_ensembles_own_size(corpus, frame):
    found = frame.query("document == 'NA' and experiment == 'fixed' and size == 10 and run == 1")
    found = found.set_index("method")
    analysis = nmfcore.analyze(corpus["NA"], 10, 3, run=1, cut=False, best_metric="rouge2")
    expected = standing(analysis)
    assert found["rouge2_whole"]["base-max"] == expected.base.max()
    assert found["rouge2_whole"]["base-mean"] == pytest.approx(expected.base.mean())
    assert found["rouge2_whole"]["distinct-random-max"] == expected.random.max()
    assert len(expected.random) == found["distinct"]["average"]
    draws = analysis.select(analysis.random_scores(10))
    assert found["rouge2_whole"]["random-max"] == analysis.quality(draws).max()
    assert found["distinct"]["average"] == len(set(analysis.base_summaries))


def test_the_plain_way_writes_and_scores_the_same_summaries(samples):
    document = samples["harbor-storm"]
    document = replace(document, references=document.references[:1])
    plain = plain_way(document, [fit.seed for fit in nmfcore.analyze(document, 6).raw_fits])
    ours = pd.DataFrame(rows.measure(document, Design.of(sizes=6, runs=1))[0]).set_index("method")
    for method, summary in plain.summaries.items():
        assert indices(ours.loc[method]) == summary, method
        assert ours.loc[method, list(ROUGE_METRICS)].tolist() == pytest.approx(
            plain.recalls[summary][0]
        )


def test_each_model_is_fitted_once_and_each_summary_scored_once(samples, monkeypatch):
    seeds, scored = [], []
    fit, tally = nmfcore.Analysis.fit, nmfcore.rouge.Scorer.tally

    def counting_fit(self, A, topics, these, **options):
        seeds.extend(these if options.get("start") == "random" else [])
        return fit(self, A, topics, these, **options)

    def counting_tally(self, summaries):
        scored.extend((self.limit, summary) for summary in summaries)
        return tally(self, summaries)

    monkeypatch.setattr(nmfcore.Analysis, "fit", counting_fit)
    monkeypatch.setattr(nmfcore.rouge.Scorer, "tally", counting_tally)
    monkeypatch.setattr(rows, "CACHE_BYTES", 1)  # as for a document whose models overflow it
    rows.measure(samples["harbor-storm"], Design.of(sizes=[2, 4, 8], runs=2))
    assert len(seeds) == 16
    assert len(scored) == len(set(scored)) > 0


def test_precision_and_f_are_those_of_rouge_score(corpus, frame):
    for row in frame.query("document == '007' and run == 0 and size == 0").itertuples():
        document = corpus[row.document]
        sentences = [document.sentences[index] for index in indices(row)]
        expected = [
            plain_rouge(sentences, document.references, 100, "rouge1", "f"),
            plain_rouge(sentences, document.references, None, "rougeL", "precision"),
        ]
        assert [row.rouge1_f, row.rougeL_precision_whole] == pytest.approx(expected)


@pytest.mark.parametrize(
    "cut, measure, against, column",
    [
        (True, "recall", "nmf-tr", "rouge2"),
        (False, "recall", "nmf-tr", "rouge2_whole"),
        (True, "f", "coverage", "rouge2_f"),
    ],
)
def test_the_tables_follow_from_the_rows_in_any_batches(
    study, frame, monkeypatch, cut, measure, against, column
):
    monkeypatch.setattr(batches, "BATCH_ROWS", 1)
    results = nmfcore.open_study(study.path).results(against, measure, cut)
    fixed = frame.query("experiment == 'fixed' and size == 30")
    ours, best = (fixed[fixed["method"] == m][column].to_numpy() for m in ("voting", "base-max"))
    baseline = frame[frame["method"] == against][column].to_numpy()
    gains = 100 * (ours - baseline).reshape(4, 2).mean(axis=1)

    def row(name):
        found = tables.table(results, name).frame
        return found.query("Method == 'Voting' and Metric == 'ROUGE-2'").iloc[-1]

    assert row("2-gain")["Size 30"] == pytest.approx(gains.mean())
    interval = stats.ttest_1samp(gains, 0).confidence_interval()
    assert row("7-tests")[["95% from", "95% to"]].tolist() == pytest.approx(interval)
    exact = stats.permutation_test((gains,), np.mean, permutation_type="samples")
    assert row("7-tests")["Permutation p"] == pytest.approx(exact.pvalue)
    resamples = np.array(list(product(gains, repeat=4))).mean(axis=1)
    doubled = (resamples >= 2 * gains.mean() - 1e-9).mean()
    assert row("7-tests")["Bootstrap p"] == pytest.approx(doubled, abs=0.002)
    counts = [(ours > best).sum() / 2, (ours == best).sum() / 2, (ours < best).sum() / 2]
    assert row("6-wins")[["Wins", "Ties", "Losses"]].tolist() == counts
    sweep = frame.query("experiment == 'sweep' and method == 'voting'")[column].to_numpy()
    assert row("5-sweep")["Gain"] == pytest.approx(100 * (sweep - baseline).mean())
    recalls = tables.table(results, "1-recall").frame.set_index("Method")
    assert recalls["ROUGE-2"][study.design.label(against)] == pytest.approx(100 * baseline.mean())
    fair = fixed[fixed["method"] == "distinct-random-max"][column].mean()
    assert recalls["ROUGE-2"]["Best random"] == pytest.approx(100 * fair)


def test_a_combiner_is_tested_against_another_of_its_own_size(study, frame):
    means = frame.query("experiment == 'fixed'").groupby(["method", "size"])["rouge1"].mean()
    found = study.results("median").systems("fixed").query("metric == 'rouge1'")
    gains = found[found["method"] == "voting"]["gain"]
    assert gains.tolist() == pytest.approx((100 * (means["voting"] - means["median"])).tolist())


def test_the_findings_give_the_rows_numbers_and_mark_what_is_supervised(study, frame):
    headline, best, *rest = claims = findings.overview(study.results(), "voting")
    main = frame.query("experiment in ('fixed', 'baseline') and size in (0, 30)")
    means = 100 * main.groupby("method")["rouge1"].mean()
    assert f"Voting of 30 models scores {means['voting']:.2f} ROUGE-1 recall" in headline.text
    assert f"{abs(means['voting'] - means['nmf-tr']):.2f}" in numbers_in(headline.figures["Gain"])
    assert f"Lead scores {means['lead']:.2f}" in headline.text
    assert best.text.endswith(f"as the models wrote scores {means['distinct-random-max']:.2f}.")
    assert rest[-1].text.startswith("Coverage is supervised")
    assert not any(map(unsupported_numbers, claims))
    for name in ("1-recall", "7-tests"):
        assert "Coverage (supervised)" in set(tables.table(study.results(), name).frame["Method"])
    assert "against Coverage (supervised)" in findings.overview(study.results("coverage"))[0].text


def test_a_study_shows_briefly_and_as_text_in_a_notebook(study):
    assert repr(study) == "<Study of 17 methods on 4 documents>"
    assert findings.overview(study.results())[0].text in study._repr_html_()
    assert "<table" in study._repr_html_()
    assert len(repr(study.results())) < 100 and len(repr(study.pair())) < 100


def test_the_papers_table_gives_the_totals_that_the_paper_prints(study):
    found = tables.table(study.results(), "3-paper")
    assert found.frame.iloc[-1, 2:-1].tolist() == [2, 6, 12, 12, 14, 13, 14, 15, 13, 14]
    assert found.frame["Gains"][:9].tolist() == [7, 9, 9, 8, 9, 8, 3, 8, 8]
    assert found.signature == paper.SOURCE


def test_figure_1_counts_sole_wins_ties_and_failures(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("nmfcore.studies.design.CONSTANTS", (0.1, 1.0, 1e200))
    study = nmfcore.run_study(corpus, tmp_path, quick=True, threads=1)
    scores = study.rows().query("experiment == 'constant'")["rougeL"].to_numpy().reshape(4, 3)
    first, second = scores[:, 0], scores[:, 1]
    counts = study.results().starts().query("experiment == 'constant'")
    assert counts["alone"].tolist() == [(first > second).sum(), (first < second).sum(), 0]
    assert counts["tied"].tolist() == [(first == second).sum()] * 2 + [0]
    assert counts["failed"].tolist() == [0, 0, 4]


def test_verdicts_need_enough_documents_and_can_call_a_loss(study, samples, tmp_path):
    assert "no verdict" in findings.verdicts(study.results(), "rouge1").text
    story = samples["harbor-storm"]
    story = replace(story, references=("\n".join(story.sentences[:8]),))  # so Lead is perfect
    copies = Corpus(replace(story, id=str(number)) for number in range(20))
    results = nmfcore.run_study(copies, tmp_path, sizes=2, runs=1, threads=1).results()
    found = results.tests().query("metric == 'rouge1'").set_index("method")
    assert found["verdict"]["lead"] == "better"
    assert "worse" in set(found["verdict"])
    assert ((found["verdict"] == "worse") == (found["gain"] < 0)).all()
    better, worse = findings.verdicts(results, "rouge1").text.split("Worse than NMF-TR")
    assert "Lead" in better and "Lead" not in worse


@pytest.mark.parametrize("settings", [{}, {"sentences": 2}])
def test_one_tiny_document_gives_every_file_and_no_gain(tmp_path, settings):
    corpus = Corpus([Document.from_text("Thunder", ["Thunder rolled."])])
    study = nmfcore.run_study(corpus, tmp_path, quick=True, **settings)
    files = dict(study_files(study))
    assert ("tables/2-gain-cut.md" in files) == (not settings)
    assert not re.search(r"\bnan\b", files["tables/7-tests-whole.md"])
    assert tables.table(study.results(), "2-gain").frame["Gains"].sum() == 0


def test_a_stored_study_opens_whole_after_the_method_table_has_changed(study):
    with mock.patch.dict(methods.METHODS):  # monkeypatch would put it back in another order
        del methods.METHODS["frequency"]
        found = tables.table(nmfcore.open_study(study.path).results(), "1-recall").frame
    assert "Frequency" in set(found["Method"])


def test_every_table_carries_its_signature_and_the_report_stays_text(study):
    files = dict(study_files(study))
    signature = "documents:4|sizes:2,10,30|runs:2|seed:3|words:100|cut:False"
    read = pd.read_csv(io.StringIO(files["tables/2-gain-whole.csv"]))
    assert set(read["Signature"]) == {signature} and read["Size 30"].dtype == float
    assert signature in files["tables/6-wins-whole.md"]
    latex = files["tables/7-tests-whole.tex"]
    assert "seed:3" in latex and r"95\% from" in latex and not re.search(r"[^\\]%", latex)
    body = study_report(study.results("best-base")).split("</head>")[1]  # lists every document
    assert "&lt;b&gt;x&lt;/b&gt;" in body and "<b>x</b>" not in body
    assert body.count("Plotly.newPlot") >= 12 and " src=" not in body


def test_the_download_unpacks_to_the_same_study(study, frame, tmp_path):
    zipfile.ZipFile(io.BytesIO(study_archive(study))).extractall(tmp_path)
    pd.testing.assert_frame_equal(nmfcore.open_study(tmp_path / "study").rows(), frame)


def test_no_cell_is_a_formula_and_numbers_stay_numbers():
    texts = ["=1+1", " +cmd", "-x", "@SUM(A1)", "a;=2", "plain"]
    written = to_csv(pd.DataFrame({"=head": texts, "gain": -1.5}))
    head, *cells = csv.reader(io.StringIO(written), quoting=csv.QUOTE_NONNUMERIC)
    assert head == ["'=head", "gain"]
    assert cells == [[f"'{text}", -1.5] for text in texts[:4]] + [["a;=2", -1.5], ["plain", -1.5]]


def test_a_page_escapes_every_kind_of_block():
    text = "</script><i>"
    blocks = [Heading(text), text, pd.DataFrame({text: [text]}), go.Figure(go.Bar(x=[text]))]
    assert text not in html_page(text, blocks)


def test_the_figures_are_valid_and_show_the_tables_numbers(study):
    results = study.results()
    average = results.systems("fixed").query("metric == 'rougeL' and method == 'average'")
    heat, lines, bars, starts, dots = (
        go.Figure(figure.to_dict())
        for figure in (
            figures.gain_heatmap(results, "rougeL"),
            figures.gain_by_size(results, "rougeL"),
            figures.wins_and_losses(results, "rougeL"),
            figures.winning_starts(results),
            figures.gain_by_method(study, "rougeL"),
        )
    )
    assert list(heat.data[1].text[:3]) == [f"{gain:+z.2f}" for gain in average["gain"]]
    assert heat.data[0].zmin == -heat.data[0].zmax
    assert list(lines.data[0].error_y.array) == list(average["margin"])
    assert np.sum([bar.x for bar in bars.data], axis=0).tolist() == [4] * 7
    assert list(starts.data[0].x) == list(results.starts()["alone"])
    gains = dict(zip(dots.layout.yaxis.ticktext, dots.data[0].x, strict=True))
    assert gains["Average"] == average["gain"].iloc[-1] and "NMF-TR" not in gains


def test_the_command_writes_tables_and_summarize_repeats_a_row(tmp_path, capsys):
    source = str(ROOT / "sample_docs")
    options = ["--sizes", "3, 5", "--runs", "2", "--words", "60", "--threads", "1"]
    assert main(["study", source, "--out", str(tmp_path), *options]) == 0
    assert "Over 11 documents, Average of 5 models" in capsys.readouterr().out
    assert (tmp_path / "report.html").exists() and (tmp_path / "tables/6-wins-cut.tex").exists()
    assert not list(tmp_path.glob("tables/[45]-*"))
    options = ["--method", "voting", "--models", "3", "--run", "1", "--words", "60", "--json"]
    main(["summarize", source, *options])
    printed = [json.loads(line)["rouge"]["rougeL"] for line in capsys.readouterr().out.splitlines()]
    found = pd.read_parquet(tmp_path / "rows").query("method == 'voting' & size == 3 & run == 1")
    assert printed == list(found["rougeL"])


@pytest.mark.parametrize(
    "options",
    [
        {"sizes": []},
        {"sizes": [0]},
        {"sizes": "30"},
        {"sizes": [1001]},
        {"runs": 0},
        {"threads": 0},
        {"models": 5},
        {"colour": 1},
        {"methods": []},
        {"methods": ["lead", "nobody"]},
        {"against": "nobody"},
        {"progress": True},
    ],
)
def test_a_bad_design_is_refused_before_anything_is_written(corpus, tmp_path, options):
    with pytest.raises(InputError):
        nmfcore.run_study(corpus, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_a_study_says_how_many_models_the_sparsity_emptied(samples, tmp_path):
    document = samples["harbor-storm"]

    def said(sparsity):
        options = {"methods": "average", "against": "lead", "sizes": 20, "runs": 1}
        out = tmp_path / str(sparsity)
        study = nmfcore.run_study({document.id: document}, out, sparsity=sparsity, **options)
        return [c.text for c in findings.overview(study.results()) if c.kind == "empty models"]

    fits = nmfcore.analyze(document, models=20, sparsity=0.01).fits
    empty = sum(not (fit.W @ fit.H).any() for fit in fits)
    assert 0 < empty < 20 and f" {5 * empty}% of the base models" in said(0.01)[0]
    assert said(0) == []
