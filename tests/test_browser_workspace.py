"""A visitor's work in a real browser: reloads, restarts, double clicks and other visitors."""

import pytest
from playwright.sync_api import expect

from tests import browsing
from tests.browsing import go_to, main_text, open_tab, pick, query, settle, visit

expect.set_options(timeout=browsing.TIMEOUT_MS)

ADD = "Add your own"
STORY = (
    "The zeppelin left Friedrichshafen at dawn. Its crew counted forty passengers. "
    "A storm turned it back over the lake. Nobody was hurt."
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click(page, name):
    button(page, name).first.click()
    settle(page)


def double_click(page, name, delay=60):
    """Two presses on one spot, whatever is there by the second."""
    target = button(page, name).first
    target.scroll_into_view_if_needed()
    target.hover()
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(delay)
    settle(page)


def write(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)


def choose_file(page, label, path):
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label).first
    uploader.locator("input[type=file]").set_input_files(path)
    expect(uploader).to_contain_text(path.name)  # a click before it shows can drop the file
    settle(page)


def paste(page, url, text=STORY):
    visit(page, f"{url}/?models=4&document_view={ADD}")
    write(page, "Text", text)
    click(page, "Use this text")


def add_reference(page, text):
    write(page, "Type or paste a reference summary", text)
    click(page, "Add reference")


def test_work_is_there_after_a_reload_and_a_restart(page, tmp_path):
    port = browsing.free_port()
    with browsing.app("--workspace", tmp_path, port=port) as server:
        visit(page, f"{server.url}/?models=4&document_view={ADD}")
        assert not list(tmp_path.glob("visitor-*"))
        add_reference(page, "A gale of my own closed the harbor.")
        paste(page, server.url)
        assert "Loaded 1 document" in main_text(page)
        open_tab(page, ADD)
        write(page, "The system's name", "<b>mine</b>")
        write(page, "Paste its summary of this document", "A storm turned the zeppelin back.")
        click(page, "Add system")
        link = browsing.address_of(page)
        page.reload()
        settle(page)
        assert "<b>mine</b>: summaries of 1 of 1 document" in main_text(page)
        assert page.evaluate("document.cookie").count("nmfcore_visitor") == 0
    with browsing.app("--workspace", tmp_path) as server:  # on another port
        visit(page, link.replace(f"http://127.0.0.1:{port}", server.url))
        assert "<b>mine</b>: summaries of 1 of 1 document" in main_text(page)
        open_tab(page, "Summary")
        assert "Friedrichshafen" in main_text(page)
        visit(page, f"{server.url}/?models=4&document_view={ADD}")
        assert "A gale of my own" in main_text(page)


def test_visitors_see_nothing_of_each_other_until_one_hands_over_a_file(
    browser, page, app_url, tmp_path
):
    paste(page, app_url)
    link = browsing.address_of(page)
    other = browsing.new_page(browser)
    visit(other, link)
    assert "not in your workspace" in main_text(other) and "zeppelin" not in other.content()
    go_to(other, "Workspace")
    assert "Nothing is kept yet" in main_text(other)

    go_to(page, "Workspace")
    assert "kept until you delete it" in main_text(page)
    with page.expect_download() as download:
        button(page, "Download my workspace").or_(page.get_by_text("Download my")).first.click()
    download.value.save_as(tmp_path / "mine.zip")
    choose_file(other, "workspace.zip", tmp_path / "mine.zip")
    click(other, "Load this workspace")
    assert "Added 1 collection." in main_text(other)

    click(page, "Delete my workspace")
    click(page, "Yes, delete everything")
    assert "Nothing is kept yet" in main_text(page)
    visit(other, link)
    assert "Friedrichshafen" in main_text(other)
    other.context.close()


@pytest.mark.parametrize("delay", [10, 250])
def test_double_clicks_do_each_thing_once(page, app_url, delay):
    visit(page, f"{app_url}/?models=4&document_view={ADD}")
    write(page, "Text", STORY)
    double_click(page, "Use this text", delay)
    assert "source" in query(page) and "Friedrichshafen" in main_text(page)

    open_tab(page, ADD)
    add_reference(page, "The zeppelin turned back.")
    write(page, "Type or paste a reference summary", "A storm came.")
    double_click(page, "Add reference", delay)
    assert "Added 1 reference to 1 document." in main_text(page)
    add_reference(page, " a storm  came. ")
    assert "Nothing was added" in main_text(page) and "Reference 3" not in main_text(page)

    double_click(page, "Remove", delay)
    assert "Remove reference 1?" in main_text(page) and "Reference 2" in main_text(page)
    double_click(page, "Yes, remove it", delay)
    assert "The zeppelin turned back." not in main_text(page) and "A storm came." in main_text(page)
    go_to(page, "Workspace")
    assert button(page, "Remove").count() == 1


def test_drafts_outlast_a_change_of_tab_or_setting_and_a_failure(page, app_url, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text(f"left,right\n{STORY},{STORY[:42]}\n")
    visit(page, f"{app_url}/?models=4&document_view={ADD}")
    choose_file(page, "Documents", table)
    write(page, "Text", STORY)
    write(page, "The system's name", "Lead")
    write(page, "Paste its summary of this document", "A storm came.")
    click(page, "Add system")
    assert "already is a method or system named 'Lead'" in main_text(page)
    open_tab(page, "Summary")
    pick(page, "Combiner", "Voting")
    go_to(page, "Ranks")
    go_to(page, "Document")
    open_tab(page, ADD)
    expect(page.get_by_role("textbox", name="Text", exact=True)).to_have_value(STORY)
    expect(page.get_by_role("textbox", name="Paste its summary")).to_have_value("A storm came.")

    click(page, "Load")
    pick(page, "Column of documents", "left")
    click(page, "Load")
    assert "Loaded 1 document" in main_text(page) and query(page)["combiner"] == "voting"
