"""A study from start to a document, in a real browser."""

import os
import time
import zipfile
from dataclasses import replace

import pandas as pd
from playwright.sync_api import expect

import nmfcore
from tests import browsing
from tests.browsing import go_to, main_text, open_tab, pick, settle, visit

expect.set_options(timeout=browsing.TIMEOUT_MS)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def click_first_row(page):
    box = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.click(box["x"] + 60, box["y"] + 52, delay=100)


def click_point(page, number, id):
    box = page.locator(".scatterlayer .point").nth(number).bounding_box()
    centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.move(*centre)
    page.locator(".hovertext", has_text=id).wait_for()
    # No second move: Plotly selects nothing when a press follows a move within its hover delay.
    page.mouse.down()
    page.wait_for_timeout(100)
    page.mouse.up()


def test_a_study_runs_privately_and_leads_to_its_documents(browser, page, tmp_path):
    private = tmp_path / "server"
    private.mkdir()
    settings = {"TMPDIR": str(private), "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with browsing.app(env=os.environ | settings) as server:
        visit(page, f"{server.url}/study?seed=5")
        click(page, "Run the study")
        click(page, "Cancel")
        click(page, "Go on")
        go_to(page, "Ranks")
        go_to(page, "Study")
        expect(page.get_by_text("Over 11 documents")).to_be_visible()

        other = browsing.new_page(browser)
        visit(other, f"{server.url}/study")
        assert "No study has been run" in main_text(other)
        other.context.close()

        open_tab(page, "Download")
        with page.expect_download() as download:
            click(page, "Everything")
        zipfile.ZipFile(download.value.path()).extractall(tmp_path)
        rows = pd.read_parquet(tmp_path / "study" / "rows")
        rows = rows.query("experiment in ('baseline', 'fixed') and size in (0, 10)")
        recalls = 100 * rows.pivot(index="document", columns="method", values="rouge1")
        worst = (recalls["average"] - recalls["lead"]).idxmin()

        open_tab(page, "Documents")
        pick(page, "Ensemble size", "10")
        click_first_row(page)
        expect(page.get_by_text(f"Average scores {recalls['average'][worst]:.2f}")).to_be_visible()
        settle(page)
        assert "models:10|seed:5|run:0" in main_text(page) and f"doc={worst}" in page.url

        assert list(private.glob("nmfcore-study-*"))
        page.goto("about:blank")
        deadline = time.monotonic() + 60
        while list(private.glob("nmfcore-study-*")):
            assert time.monotonic() < deadline, "the visitor's study was not deleted"
            time.sleep(0.1)


def test_a_stored_study_opens_only_the_very_document(page, samples, tmp_path):
    edited = replace(samples["rail-strike"], references=samples["frog-fungus"].references)
    corpus = nmfcore.Corpus([edited, samples["harbor-storm"]])
    study = nmfcore.run_study(corpus, tmp_path, sizes=4, runs=2, threads=1, words=60, rescale=True)
    row = study.rows().query("document == 'harbor-storm' and method == 'average' and run == 1")
    with browsing.app("--studies", tmp_path) as server:
        visit(page, f"{server.url}/study?study_view=Documents")
        pick(page, "Of run", "1")
        click_point(page, 0, "rail-strike")
        expect(page.get_by_text("has another text, title or references")).to_be_visible()
        settle(page)
        click_point(page, 1, "harbor-storm")
        expect(page.get_by_text(f"Average scores {100 * row['rouge1'].item():.2f}")).to_be_visible()
        settle(page)
        assert "run:1|diversity:fixed|words:60|cut:True|rescale:True" in main_text(page)
