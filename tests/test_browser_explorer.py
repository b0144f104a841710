"""The app as people meet it, in Chromium."""

import shutil

import psutil
import pytest

from app import PAGES
from tests import browsing
from tests.browsing import ROOT, go_to, main_text, open_tab, pick, settle, visit

SAMPLES = ROOT / "sample_docs"


def upload(page, *files):
    open_tab(page, "Upload")
    page.locator("input[type=file]").first.set_input_files(files)
    settle(page)
    press(page, "Load")


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()
    settle(page)


def paste(page, text):
    open_tab(page, "Paste")
    page.get_by_role("textbox", name="Text", exact=True).fill(text)
    press(page, "Use this text")


def test_a_deep_link_on_a_cold_server_that_listens_on_loopback_only(page, analysis):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with browsing.app() as server:
        visit(page, f"{server.url}/compare?doc=harbor-storm&models=20&combiner=Voting&seed=4")
        recall = analysis.changed(seed=4).summary("voting").rouge.rouge1.recall
        assert f"Voting scores {100 * recall:.2f}" in main_text(page)
        assert {c.laddr.ip for c in psutil.Process(server.pid).net_connections()} == {"127.0.0.1"}
    assert all(url.startswith((server.url, "data:", "blob:")) for url in requests)


def test_settings_hold_on_every_page_and_live_in_the_url(page, app_url):
    visit(page, app_url)
    assert "100 models wrote" in main_text(page)
    pick(page, "Document", "rail-strike")
    pick(page, "Combiner", "Median")
    for title in PAGES[1:]:
        go_to(page, title)
        assert "doc=rail-strike" in page.url and "combiner=Median" in page.url
        assert page.locator(".lead").count() and not page.locator(".problem").count()
    go_to(page, "Combiners")
    assert "Median orders the sentences" in main_text(page)
    pick(page, "Combiner", "Stacking")
    assert "Stacking factorizes" in main_text(page)


def test_a_heatmap_shows_the_sentence_on_hover(page, app_url, analysis):
    visit(page, f"{app_url}/ranks?ranks_view=Heatmap")
    page.locator(".nsewdrag").hover(position={"x": 8, "y": 40}, force=True)
    best = analysis.changed(models=100).ranking("average").order[0]
    assert analysis.document.sentences[best][:30] in page.locator(".hovertext").text_content()


def test_an_upload_with_its_perdocs_survives_pages_and_a_bad_file_and_stays_private(
    page, browser, app_url, tmp_path
):
    visit(page, app_url)
    upload(page, SAMPLES / "docs" / "frog-fungus", SAMPLES / "perdocs")
    assert "Loaded 1 document, 2 references" in main_text(page)
    go_to(page, "Compare")
    assert "Reference 2" in main_text(page)
    link = page.url
    go_to(page, "Document")
    page.screenshot(path=tmp_path / "picture.png")
    upload(page, tmp_path / "picture.png")
    assert "picture.png" in page.locator(".problem").inner_text()
    assert "45 sentences" in main_text(page)

    stranger = browsing.new_page(browser)
    visit(stranger, link)
    assert "Upload 1" not in stranger.locator("body").inner_text()
    stranger.context.close()


def test_an_archive_loads_whole(page, app_url, samples, tmp_path):
    visit(page, app_url)
    upload(page, shutil.make_archive(tmp_path / "corpus", "gztar", SAMPLES))
    assert f"Loaded {samples.describe()}" in main_text(page)


def test_unclear_columns_are_asked_for(page, app_url, tmp_path):
    (tmp_path / "rows.csv").write_text("alpha,beta\nBees hum. Wasps sting.,Bees hum loudly.\n")
    visit(page, app_url)
    upload(page, tmp_path / "rows.csv")
    pick(page, "Column of documents", "alpha")
    press(page, "Load")
    assert "Wasps sting." in main_text(page)


def test_pasted_markup_stays_text_and_a_reference_can_follow(page, app_url):
    typed = "``Fares rose from $5 to $7,'' the *mayor* said of <b>trams</b> & :red[buses]."
    visit(page, app_url)
    paste(page, f"{typed}\n\nTrams stopped at noon.")
    assert typed in main_text(page)
    go_to(page, "Compare")
    assert typed in main_text(page) and "With no reference" in main_text(page)
    page.get_by_role("textbox", name="Type or paste a reference").fill("Trams stopped.")
    press(page, "Add references")
    assert "Average scores 100.00" in main_text(page) and typed in main_text(page)


@pytest.fixture
def long_text(samples, tmp_path):
    sentences = [sentence for document in samples.values() for sentence in document.sentences]
    (tmp_path / "long.txt").write_text("\n\n".join(sentences), "utf-8")
    return tmp_path / "long.txt"


def test_cancel_stops_a_long_fit(page, long_text):
    with browsing.app(long_text) as server:
        visit(page, f"{server.url}/ranks?models=1000")
        assert "will take about" in main_text(page)
        page.get_by_role("button", name="Start").click()
        press(page, "Cancel")
        assert "Cancelled" in main_text(page)
        assert not page.get_by_role("progressbar").count()


def test_rarer_settings_hold_from_a_link_and_from_the_closed_panel(page, app_url):
    visit(page, f"{app_url}/compare?stem=true")
    assert "stem:True" in main_text(page)
    visit(page, f"{app_url}/compare")
    for label in ("More settings", "Stem terms", "More settings"):
        page.get_by_text(label).click()
        settle(page)
    go_to(page, "Ranks")
    go_to(page, "Compare")
    assert "stem:True" in main_text(page) and "stem=true" in page.url
