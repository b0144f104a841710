"""The Errors page, the report and the script, in Chromium."""

import runpy

import pytest

import nmfcore
from nmfcore.diagnose.claims import score_of
from nmfcore.diagnose.errors.chance import reruns
from nmfcore.diagnose.errors.verdict import diagnosis
from tests import browsing
from tests.browsing import ROOT, back, main_text, open_tab, pick, query, settle, visit


@pytest.fixture
def errors(page, app_url):
    visit(page, f"{app_url}/errors?models=20")
    browsing.finish(page)
    return page


def box(page, index):
    return page.get_by_role("checkbox", name=f"Take sentence {index + 1}", exact=True)


def shows(page, analysis, indices):
    """Whether What if has just these sentences ticked, and their score."""
    boxes = page.locator(".tick-list input:checked")
    ticked = boxes.evaluate_all("all => all.map(box => box.value - 1)")
    score = f"Your sentences score {score_of(analysis.summary_of(indices))} "
    return ticked == sorted(indices) and score in main_text(page)


def test_each_claim_is_one_click_from_the_same_score_in_what_if(errors, analysis):
    claims = diagnosis(analysis).findings
    assert len(claims) == errors.locator(".finding").count() > 3
    for claim in claims:
        finding = errors.locator(f'.finding[data-kind="{claim.kind}"]')
        assert claim.text in finding.inner_text()
        finding.get_by_role("link", name="Try in What if").last.click()
        settle(errors)
        assert shows(errors, analysis, claim.summaries[-1].indices)
        assert errors.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0
        back(errors)
    assert query(errors) == {"models": "20"}


def test_ticks_survive_a_tab_a_setting_and_a_reload_and_back_undoes_one(errors, analysis):
    start = analysis.indices("average")
    added = min(set(analysis.indices("best-base")) - set(start))
    edited = [*start[1:], added]
    open_tab(errors, "What if")
    assert shows(errors, analysis, start)
    box(errors, start[0]).click()
    settle(errors)
    box(errors, added).press("Space")
    settle(errors)
    assert shows(errors, analysis, edited) and "sentence" not in query(errors)
    assert errors.evaluate("document.activeElement.value") == str(added + 1)
    back(errors)
    assert shows(errors, analysis, start[1:])
    errors.go_forward()
    settle(errors)
    open_tab(errors, "Diagnosis")
    pick(errors, "Combiner", "Voting")
    open_tab(errors, "What if")
    visit(errors, errors.url)
    assert shows(errors, analysis, edited)
    errors.get_by_role("link", name="Clear", exact=True).click()
    settle(errors)
    assert shows(errors, analysis, [])


def test_ticks_that_come_faster_than_the_answers_are_all_kept(errors, analysis):
    visit(errors, f"{errors.url}&errors_view=What+if&what_if_sentences=1")
    boxes = errors.locator(".tick-list input")
    boxes.evaluate_all("all => [4, 6, 0, 8, 6].map(at => all[at].click())")
    settle(errors)
    assert shows(errors, analysis, [4, 8]) and query(errors)["what_if_sentences"] == "5,9"


def test_a_sentence_of_a_claim_is_selected_and_explained(errors):
    line = errors.locator(".finding .line.own").first
    number = int(line.get_attribute("data-sentence")) + 1
    line.click()
    settle(errors)
    open_tab(errors, "Why that score")
    assert query(errors)["sentence"] == str(number)
    assert f" sentence {number}. It ranks it" in main_text(errors)


def test_any_two_summaries_are_compared_and_the_link_keeps_them(errors, analysis):
    assert diagnosis(analysis).headline in main_text(errors)
    pick(errors, "Summary", "Lead")
    pick(errors, "Against", "Model 12")
    visit(errors, errors.url)
    assert diagnosis(analysis, "lead", 11).headline in main_text(errors)
    back(errors)
    assert diagnosis(analysis, "lead").headline in main_text(errors)


def test_other_repeats_are_one_click_away(errors, analysis):
    errors.get_by_text("Also compare them in 4 more repeats").click()
    settle(errors)
    assert f"and loses {sum(check.gap > 0 for check in reruns(analysis))} " in main_text(errors)


def test_no_view_pushes_a_phones_page_sideways(browser, app_url):
    page = browsing.new_page(browser, width=390)
    for view in ("Diagnosis", "Reference content", "What if", "Why that score", "Coverage"):
        visit(page, f"{app_url}/errors?models=20&errors_view={view}")
        assert browsing.overflow(page) == 0, view
    page.context.close()


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label, exact=True).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_the_script_and_the_report_match_the_view(page, app_url, samples, tmp_path, monkeypatch):
    analysis = nmfcore.analyze(samples["harbor-storm"], 5, seed=7)
    visit(page, f"{app_url}/?models=5&seed=7&combiner=Median&document_view=Download")
    download(page, "Document", tmp_path)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "again.py").write_text(page.locator("pre.code").inner_text())
    assert runpy.run_path("again.py")["summary"] == analysis.summary("median")
    assert str(ROOT) not in main_text(page)

    report = download(page, "Report", tmp_path)
    requests = []
    page.context.set_offline(True)
    page.goto("about:blank")
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    page.locator(".plotly-graph-div").last.locator(".main-svg").first.wait_for()
    assert diagnosis(analysis, "median").headline in page.inner_text("body")
    assert requests == [report.as_uri()]
