"""The Errors page and the downloads, in Chromium."""

import json
import runpy

import pytest

import nmfcore
from nmfcore.diagnose.errors.chance import reruns
from nmfcore.diagnose.errors.verdict import diagnosis
from tests.browsing import ROOT, main_text, open_tab, pick, settle, visit


@pytest.fixture
def errors(page, app_url):
    visit(page, f"{app_url}/errors?models=20")
    return page


def tick(page, index):
    page.locator(f".st-key-what_if_{index} label").click()
    settle(page)


def test_rouge_follows_the_ticks(errors, analysis):
    def shows(indices):
        recall = analysis.summary_of(indices).rouge.rouge1.recall
        return f"Yours scores {100 * recall:.2f} ROUGE-1" in main_text(errors)

    start, best = analysis.indices("average"), analysis.indices("best-base")
    added = min(set(best) - set(start))
    open_tab(errors, "What if")
    assert shows(start)
    tick(errors, start[0])
    assert shows(start[1:]) and not shows(start)
    tick(errors, added)
    assert shows([*start[1:], added])
    open_tab(errors, "Diagnosis")
    open_tab(errors, "What if")
    assert shows([*start[1:], added])
    errors.get_by_role("button", name="Start from Best base").click()
    settle(errors)
    assert shows(best) and errors.locator(f".st-key-what_if_{added} input").is_checked()
    for index in best:
        tick(errors, index)
    assert "Yours scores 0.00" in main_text(errors)


def test_any_two_summaries_are_compared_and_the_link_keeps_them(errors, analysis):
    assert diagnosis(analysis).headline in main_text(errors)
    pick(errors, "Summary", "Lead")
    pick(errors, "Against", "A base model")
    visit(errors, errors.url)
    assert diagnosis(analysis, "lead", 0).headline in main_text(errors)


def test_reruns_are_one_click_away(errors, analysis):
    open_tab(errors, "Is it real?")
    errors.get_by_text("Also fit 4 more ensembles").click()
    settle(errors)
    assert f"and loses {sum(check.gap > 0 for check in reruns(analysis))}." in main_text(errors)


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_test_id("stDownloadButton").get_by_text(label, exact=True).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_downloads_match_the_view(page, app_url, samples, tmp_path, monkeypatch):
    analysis = nmfcore.analyze(samples["harbor-storm"], 5, seed=7)
    visit(page, f"{app_url}/?models=5&seed=7&combiner=Median&document_view=Download")
    page.get_by_text("JSON", exact=True).click()
    settle(page)
    saved = json.loads(download(page, "Sentences, scores and ranks", tmp_path).read_bytes())
    column = saved["columns"].index("Score in model 5")
    assert [row[column] for row in saved["rows"]] == analysis.scores[4].tolist()

    download(page, "Document", tmp_path)
    code = page.locator("pre.code").inner_text()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "again.py").write_text(code)
    assert runpy.run_path("again.py")["summary"] == analysis.summary("median")
    assert str(ROOT) not in main_text(page)

    report, requests = download(page, "Report", tmp_path), []
    page.context.set_offline(True)
    page.goto("about:blank")
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    page.locator(".plotly-graph-div").last.locator(".main-svg").first.wait_for()
    assert diagnosis(analysis, "median").headline in page.inner_text("body")
    assert requests == [report.as_uri()]
