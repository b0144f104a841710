"""The explorer as people meet it, in Chromium: one selection, plug-ins and other scripts."""

import psutil
import pytest

from app import PAGES
from nmfcore.diagnose.topics.description import describe_topics
from tests import browsing
from tests.browsing import ROOT, go_to, main_text, open_tab, pick, query, settle, visit

EXPLORER = PAGES[: PAGES.index("Errors") + 1]
ARTICLES = {
    "chinese": (
        "图书馆",
        "市图书馆下个月将延长开放时间。图书馆馆长说，晚上来看书的学生越来越多。"
        "新的阅览室有两百个座位，周末也开放。市政府为图书馆增加了预算。"
        "一些居民担心夜间的噪音和停车问题。馆长表示，图书馆会在半年后听取居民的意见。",
    ),
    "japanese": (
        "商店街",
        "駅前の商店街で、来月から朝市が始まる。商店街の会長は、若い客を増やしたいと話した。"
        "朝市には地元の農家が野菜や果物を並べる。市は商店街に補助金を出す予定だ。"
        "近くの住民は早朝の騒音を心配している。会長は、半年後に住民の意見を聞くと約束した。",
    ),
}


def each_view(page, titles=EXPLORER):
    for title in titles:
        go_to(page, title)
        yield title
        for name in page.get_by_role("tab").all_inner_texts()[1:]:
            open_tab(page, name)
            yield f"{title} / {name}"


def card(page, kind):
    return page.locator(f".{kind}-card").first.inner_text()


def test_a_released_link_on_a_cold_server_that_listens_on_loopback_only(page, samples, analysis):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with browsing.app() as server:
        visit(page, f"{server.url}/compare?doc=rail-strike&combiner=Voting&models=30&seed=4")
        expected = analysis.replaced(document=samples["rail-strike"]).changed(models=30, seed=4)
        assert f"{100 * expected.summary('voting').quality:.2f}" in main_text(page)
        assert not page.locator(".problem").count()
        page.wait_for_function("window.Plotly")
        assert {c.laddr.ip for c in psutil.Process(server.pid).net_connections()} == {"127.0.0.1"}
    assert all(url.startswith((server.url, "data:", "blob:")) for url in requests)


def test_a_clicked_sentence_model_and_topic_show_on_the_other_pages(page, app_url, analysis):
    visit(page, f"{app_url}/compare?models=20")
    page.locator(".columns [data-model='6']").first.click()
    go_to(page, "Factors")
    page.locator("[data-topic]:visible").nth(2).click()
    go_to(page, "Ranks")
    page.locator(".row[data-sentence='3'] .words").click()
    settle(page)
    chosen = query(page)
    assert (chosen["sentence"], chosen["model"]) == ("4", "7")
    topic = next(t for t in describe_topics(analysis, 6) if t.index + 1 == int(chosen["topic"]))

    go_to(page, "Document")
    assert analysis.document.sentences[3] in card(page, "sentence")
    assert f"{100 * analysis.base_quality[6]:.2f}" in card(page, "model")
    assert all(term in card(page, "topic") for term in topic.terms)
    for title in ("Factors", "Ranks", "Combiners", "Compare", "Errors"):
        go_to(page, title)
        assert page.locator("[data-sentence='3'][data-selected], .outline").count(), title
    assert query(page) == chosen


def test_the_keyboard_selects_in_a_list_in_the_panel_and_in_a_chart(page, app_url):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        settle(page)
        return query(page).get("sentence")

    visit(page, f"{app_url}/?models=5")
    page.locator(".sentences [tabindex='0']").focus()
    assert press("ArrowDown", "ArrowDown", "Enter") == "3"
    assert press("ArrowDown", "Space") == "4"
    page.get_by_role("button", name="Next sentence").focus()
    assert [press("Enter"), press("Enter")] == ["5", "6"]
    open_tab(page, "Matrix and downloads")
    page.get_by_role("group", name="The matrix A").focus()
    assert press("ArrowDown", "ArrowDown", "ArrowUp") == "7"


def test_a_hasty_click_on_a_heatmap_selects_its_row(page, app_url):
    visit(page, f"{app_url}/?models=5&document_view=Matrix+and+downloads")
    for sentence in (2, 5, 3):
        label = page.locator(".ytick text").nth(sentence - 1).bounding_box()
        page.mouse.click(label["x"] + label["width"] + 90, label["y"] + label["height"] / 2)
        assert query(page)["sentence"] == str(sentence)
    settle(page)
    assert card(page, "sentence").startswith("Sentence 3")


def test_a_plugins_methods_and_metric_are_on_every_page(page, analysis):
    with browsing.app("--plugin", ROOT / "examples" / "my_methods.py") as server:
        visit(page, f"{server.url}/?models=20&best_metric=Brevity")
        pick(page, "Combiner", "Borda")
        borda = analysis.indices(lambda analysis: -analysis.ranks.sum(axis=0))
        numbers = page.locator(".the-summary .number").all_inner_texts()
        assert numbers == [str(index + 1) for index in borda]
        seen = {}
        for view in each_view(page):
            assert not page.locator(".problem").count(), view
            seen[view] = main_text(page)
    for title in ("Document", "Combiners", "Compare", "Errors"):
        assert "Borda" in seen[title], title
    assert "Brevity" in seen["Document"] and "Brevity" in seen["Compare"]
    assert any("Longest" in text and "Rank fusion" in text for text in seen.values())


@pytest.mark.parametrize("language", ARTICLES)
def test_an_unspaced_script_goes_through_every_page_on_a_phone(browser, app_url, language):
    term, text = ARTICLES[language]
    page = browsing.new_page(browser, width=390, height=800)
    visit(page, f"{app_url}/?models=6&document_view=Add+your+own")
    page.get_by_role("textbox", name="Text", exact=True).fill(text)
    page.get_by_role("textbox", name="A reference summary, if").fill(text)
    page.get_by_role("button", name="Use this text").click()
    page.locator(".the-summary").wait_for()
    settle(page)
    assert page.locator(".tile b").first.inner_text() == "100.00"
    visit(page, f"{browsing.address_of(page)}&words=20&topics=2&topic=1")
    terms = page.locator(".topic-card .chip").all_inner_texts()
    assert terms and all(each in text and len(each) <= 4 for each in terms)
    for view in each_view(page):
        assert not page.locator(".problem").count(), view
        assert browsing.overflow(page) == 0, view
    go_to(page, "Factors")
    assert term[:2] in main_text(page)
    page.context.close()


def test_pasted_markup_stays_text(page, app_url):
    typed = "``Fares rose from $5 to $7,'' the *mayor* said of <b>trams</b> & :red[buses]."
    visit(page, f"{app_url}/?models=5&document_view=Add+your+own")
    page.get_by_role("textbox", name="Text", exact=True).fill(f"{typed}\n\nTrams stopped at noon.")
    page.get_by_role("button", name="Use this text").click()
    page.locator(".the-summary").wait_for()
    assert typed in main_text(page)
    open_tab(page, "Matrix and downloads")
    assert "$5 to $7" in page.locator(".ytick text").first.text_content()
    go_to(page, "Compare")
    assert typed in main_text(page)


def test_an_upload_with_its_perdocs_outlives_a_bad_file(page, app_url, tmp_path):
    def upload(*files):
        open_tab(page, "Add your own")
        page.locator("input[type=file]").first.set_input_files(files)
        page.get_by_text(files[-1].name[:7]).first.wait_for()
        settle(page)
        page.get_by_role("button", name="Load", exact=True).click()
        settle(page)

    visit(page, f"{app_url}/?models=5")
    upload(ROOT / "sample_docs" / "perdocs", ROOT / "sample_docs" / "docs" / "frog-fungus")
    assert "Loaded 1 document, 2 references" in main_text(page)
    page.screenshot(path=tmp_path / "picture.png")
    upload(tmp_path / "picture.png")
    assert "picture.png" in page.locator(".problem").inner_text()
    open_tab(page, "Summary")
    assert "45 sentences" in main_text(page) and "Reference 2" in main_text(page)
