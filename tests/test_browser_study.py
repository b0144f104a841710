"""Studies in a real browser: from an upload to an exported list, and through accidents."""

import io
import json
import os
import zipfile
from dataclasses import replace

import pandas as pd
from playwright.sync_api import expect

import nmfcore
from tests import browsing
from tests.browsing import back, go_to, main_text, open_tab, pick, query, settle, visit
from tests.test_background import wait_until
from tests.test_browser_latency import visit_with_late_widgets
from tests.test_browser_workspace import ADD, button, choose_file, click, double_click, write

STUDY_MS = 5 * browsing.TIMEOUT_MS  # its workers give way to everything else
# A method that waits until a file says that it may go on.
GATED = """
import pathlib, time, nmfcore

@nmfcore.baseline
def gated(analysis):
    while not pathlib.Path({gate!r}).exists():
        time.sleep(0.05)
    return [len(sentence) for sentence in analysis.document.sentences]
"""
KEEP_SOCKET = """WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); window.socket = this; }
}"""


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    settle(page)


def choose_methods(page, methods, against):
    for method in methods:
        pick(page, "Methods and systems", method)
        page.keyboard.press("Escape")
    pick(page, "Test them against", against)


def wait_for_results(page):
    expect(page.get_by_role("tab", name="Slices")).to_be_visible(timeout=STUDY_MS)
    settle(page)


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def listed(page):
    return page.locator(".listed").first.locator(".name a").all_inner_texts()


def click_mark(page, mark):
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(page)


def test_a_system_is_studied_walked_tagged_and_exported(page, app_url, samples, tmp_path):
    documents = list(samples.values())[:8]
    rows = [
        {"id": each.id, "text": each.sentences, "references": each.references, "desk": "ab"[n % 2]}
        for n, each in enumerate(documents)
    ]
    (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "last.txt").write_text("\n".join(" ".join(d.sentences[-3:]) for d in documents))
    visit(page, f"{app_url}/?models=4&document_view={ADD}")
    choose_file(page, "Documents", tmp_path / "news.jsonl")
    click(page, "Load")
    open_tab(page, ADD)
    choose_file(page, "Or upload its summaries", tmp_path / "last.txt")
    click(page, "Add system")
    assert "Added 8 summaries by last" in main_text(page)

    go_to(page, "Study")
    choose_methods(page, ["last"], "Lead")
    double_click(page, "Run the study")
    wait_for_results(page)
    open_tab(page, "Causes")
    click(page, "Count the verdicts and causes")
    expect(page.get_by_text("of 8 documents diagnosed")).to_be_visible()
    open_tab(page, "Slices")
    follow(page, "a")
    ids = listed(page)
    assert sorted(ids) == sorted(each.id for each in documents[::2])

    list_address = query(page)
    follow(page, ids[0])
    back(page)
    assert query(page) == list_address and listed(page) == ids
    follow(page, ids[0])
    follow(page, "Next")
    tags = page.get_by_role("combobox", name="Tags")
    tags.fill("=late start")
    tags.press("Enter")
    settle(page)
    page.keyboard.press("Escape")
    write(page, "Note", "It misses the lead.")
    follow(page, "Next")  # straight from the note
    assert query(page)["doc"] == ids[2] and "3 of 4" in main_text(page)
    expect(page.get_by_role("textbox", name="Note")).to_have_value("")
    follow(page, "Back to the list")
    assert listed(page) == ids and query(page)["study_list"] == list_address["study_list"]

    page.reload()
    settle(page)
    exported = pd.read_csv(io.BytesIO(downloaded(page, "Export this list"))).set_index("Document")
    assert list(exported.index) == ids
    assert exported["Note"].dropna().to_dict() == {ids[1]: "It misses the lead."}
    assert exported["Tags"][ids[1]] == "'=late start" and exported["Causes"].notna().any()
    lead = nmfcore.analyze(samples[ids[1]]).summary("lead").quality
    assert abs(exported["Other score"][ids[1]] - 100 * lead) < 0.01
    pick(page, "Show", "late start")
    assert listed(page) == [ids[1]]

    follow(page, ids[1])
    visit_with_late_widgets(page, browsing.address_of(page))
    for tag in ("x" * 200, "short"):
        tags.fill(tag)
        tags.press("Enter")
        settle(page)
        assert "This is not saved: a tag may have at most" in main_text(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Remove xxx").click()
    settle(page)
    page.reload()
    settle(page)
    expect(page.get_by_role("textbox", name="Note")).to_have_value("It misses the lead.")
    for tag in ("=late start", "short"):
        expect(page.get_by_role("button", name=f"Remove {tag}")).to_be_visible()
    go_to(page, "Workspace")
    assert main_text(page).count("Study of news.jsonl") == 1


def test_a_study_outlasts_a_lost_connection_a_restart_and_double_clicks(browser, page, tmp_path):
    gate = tmp_path / "gate"
    (tmp_path / "gated.py").write_text(GATED.format(gate=str(gate)))
    kept = tmp_path / "kept"
    options = {
        "port": browsing.free_port(),
        "env": os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"},
    }
    arguments = ("--workspace", kept, "--plugin", tmp_path / "gated.py")
    page.add_init_script(KEEP_SOCKET)
    with browsing.app(*arguments, **options) as server:
        visit(page, f"{server.url}/study")
        choose_methods(page, ["gated"], "Lead")
        click(page, "Run the study")
        wait_until(lambda: any(kept.glob("*/studies/*/study.json")))
        click(page, "Stop")
        double_click(page, "Go on")
        assert "The study is running" in main_text(page) and str(kept) not in main_text(page)
        click(page, "Stop")
        expect(button(page, "Go on")).to_be_visible()
        click(page, "Go on")
        link = browsing.address_of(page)
    # The open page connects to the new server, and then loses its connection in mid-study.
    with browsing.app(*arguments, **options) as server:
        expect(page.get_by_text("Stopped at")).to_be_visible()
        click(page, "Go on")
        page.context.set_offline(True)
        page.evaluate("socket.close()")
        gate.touch()
        [folder] = kept.glob("*/studies/*")
        wait_until(lambda: not nmfcore.open_study(folder).pending)
        assert "Over 11 documents" not in main_text(page)
        page.context.set_offline(False)
        wait_for_results(page)
        assert browsing.address_of(page) == link and "Over 11 documents" in main_text(page)

        other = browsing.new_page(browser)
        visit(other, link)
        assert "not in your workspace" in main_text(other) and "Over 11" not in main_text(other)
        other.context.close()

        follow(page, "New study")
        choose_methods(page, ["Random"], "Lead")
        click(page, "Run the study")
        wait_for_results(page)
        double_click(page, "Remove")
        assert len(list(kept.glob("*/studies/*"))) == 2
        double_click(page, "Yes, remove it")
        assert len(list(kept.glob("*/studies/*"))) == 1

        visit(page, f"{link}&study_view=Download")
        with zipfile.ZipFile(io.BytesIO(downloaded(page, "Everything"))) as archive:
            assert b"gated" in archive.read("study/study.json")


def test_a_row_of_a_stored_study_opens_with_its_numbers(page, samples, tmp_path):
    edited = replace(samples["rail-strike"], references=samples["frog-fungus"].references)
    corpus = nmfcore.Corpus([edited, samples["harbor-storm"]])
    design = {"sizes": [2, 4], "runs": 2, "methods": ["voting"], "words": 60, "rescale": True}
    rows = nmfcore.run_study(corpus, tmp_path, threads=1, **design).rows()
    row = rows.query("document == 'harbor-storm' and method == 'voting' and run == 1 and size == 2")
    with browsing.app("--studies", tmp_path) as server:
        visit(page, f"{server.url}/?models=4&document_view={ADD}")
        write(page, "Type or paste a reference summary", "A reference that was not studied.")
        click(page, "Add reference")
        visit(page, f"{server.url}/study?study_view=Documents&study_size=2")
        pick(page, "Repeat", "1")
        assert listed(page) == ["harbor-storm"] and "has another text" in main_text(page)
        follow(page, "harbor-storm")
        score = f"{100 * row['rouge1'].item():.2f}"
        assert f"In the list, Voting scores {score}" in main_text(page)
        assert "other settings" not in main_text(page)
        assert score in page.locator(".card", has_text="Voting").first.inner_text()

        back(page)
        open_tab(page, "Slices")
        click_mark(page, page.locator(".chart .point").first)
        assert query(page)["study_view"] == "Documents" and "study_list" in query(page)
