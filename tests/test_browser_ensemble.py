"""Ranks, Combiners and Compare in a browser: selecting, sorting and downloading."""

import io

import numpy as np
import pandas as pd
import pytest

from tests.browsing import (
    back,
    go_to,
    main_text,
    new_page,
    open_tab,
    overflow,
    query,
    settle,
    visit,
)


def open_page(page, app_url, path, address=""):
    visit(page, f"{app_url}/{path}?doc=harbor-storm&models=20{address}")


def click(page, selector, **options):
    page.locator(selector).first.click(**options)
    settle(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def listed(page, picture):
    rows = page.locator(f".{picture} .row")
    return rows.evaluate_all("rows => rows.map(row => Number(row.dataset.sentence))")


def downloaded(page, name, format):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"{name} as {format}").click()
    settle(page)
    return download.value.path().read_bytes()


def test_ranks_sort_by_a_heading_and_back_undoes_it(page, app_url, analysis):
    open_page(page, app_url, "ranks")
    usual = listed(page, "lineup")
    assert usual == analysis.ranking("average").order.tolist()
    click(page, '.lineup [name="hits"]')
    hits = analysis.scorer.sentence_hits()[listed(page, "lineup")].tolist()
    assert query(page)["ranks_sort"] == "hits" and hits == sorted(hits, reverse=True)
    press(page, "Enter")  # the heading has kept the focus
    assert analysis.scorer.sentence_hits()[listed(page, "lineup")].tolist() == hits[::-1]
    back(page)
    back(page)
    assert listed(page, "lineup") == usual


def test_one_click_leads_from_a_sentence_to_the_model_that_ranked_it_best(page, app_url, analysis):
    open_page(page, app_url, "ranks")
    click(page, '.lineup .best[data-sentence="6"]')
    model = int(query(page)["model"]) - 1
    assert query(page)["sentence"] == "7"
    assert analysis.ranks[model, 6] == analysis.ranks[:, 6].min()
    assert f"Model {model + 1}" in page.locator(".model-card").inner_text()
    go_to(page, "Compare")
    assert page.locator(".columns [data-selected]").get_attribute("data-model") == str(model)
    assert page.locator(".matrix .row[data-selected]").get_attribute("data-sentence") == "6"


def test_the_keyboard_selects_a_row_and_the_other_tab_follows_it(page, app_url, analysis):
    open_page(page, app_url, "ranks")
    page.locator(".lineup .row").first.focus()
    press(page, "ArrowDown", "ArrowDown", "Enter")
    third = analysis.ranking("average").order[2] + 1
    assert query(page)["sentence"] == str(third)
    open_tab(page, "By model")
    assert f"Sentence {third} (" in main_text(page)


def test_a_long_document_opens_at_the_selected_sentence(page, app_url):
    visit(page, f"{app_url}/ranks?doc=orchard-water&models=5&ranks_sort=position&sentence=85")
    assert listed(page, "lineup") == list(range(80, 89))
    click(page, '.pager a:text("Previous")')
    assert listed(page, "lineup") == list(range(40, 80))
    click(page, '.pager a:text("Selected sentence")')
    assert 84 in listed(page, "lineup")


def test_a_combiners_heading_shows_its_working_and_a_mark_selects(page, app_url, analysis):
    open_page(page, app_url, "combiners")
    click(page, '.lines [name="voting"]')
    assert query(page)["combiner"] == "voting" and "How Voting chooses" in main_text(page)
    voting = analysis.ranking("voting")
    assert listed(page, "steps") == voting.order[:12].tolist()
    mark = page.locator('.lines i[title="Voting: rank 4, taken"]')
    mark.click()
    settle(page)
    assert query(page)["sentence"] == str(voting.order[3] + 1)
    assert page.locator(".steps .row[data-selected] .place").inner_text() == "4"


def test_a_filled_cell_selects_its_sentence_and_a_model_that_chose_it(page, app_url, analysis):
    open_page(page, app_url, "compare")
    columns = page.locator(".columns [data-model]")
    models = columns.evaluate_all("all => all.map(column => Number(column.dataset.model))")
    assert (np.diff(analysis.base_quality[models]) <= 0).all() and len(models) == 20
    sentence = listed(page, "matrix")[3]
    row = page.locator(".matrix .row").nth(3)
    row.scroll_into_view_if_needed()
    boxes = [column.bounding_box() for column in columns.all()]
    middles = [box["x"] + box["width"] / 2 for box in boxes]
    is_filled = """(path, middles) => middles.map(x => path.isPointInStroke(
        new DOMPoint(x, path.getBoundingClientRect().y).matrixTransform(
            path.getScreenCTM().inverse())))"""
    filled = row.locator(".held").evaluate(is_filled, middles)
    assert filled == [sentence in analysis.base_summaries[model] for model in models]
    at = filled.index(True)
    page.mouse.click(middles[at], row.bounding_box()["y"] + 15)
    settle(page)
    assert (query(page)["sentence"], query(page)["model"]) == (
        f"{sentence + 1}",
        f"{models[at] + 1}",
    )
    columns.first.focus()
    press(page, "ArrowRight", "Enter")
    assert query(page)["model"] == str(models[1] + 1)


@pytest.mark.parametrize(
    ("path", "name", "rows"),
    [
        ("ranks", "Sentence ranks", 28),
        ("combiners", "Ranks by combiner", 6 * 28),
        ("combiners", "Working", 28),
        ("compare", "Choices by model", 22),
    ],
)
def test_each_picture_downloads_with_its_data(page, app_url, path, name, rows):
    open_page(page, app_url, path)
    assert b"A winter storm" in downloaded(page, name, "SVG")
    assert downloaded(page, name, "PNG").startswith(b"\x89PNG")
    assert len(pd.read_csv(io.BytesIO(downloaded(page, name, "CSV")))) == rows


def test_the_pictures_fit_a_phone(browser, app_url):
    page = new_page(browser, "dark", height=800, width=390)
    sticks_out = "picture => picture.scrollWidth - picture.parentElement.clientWidth"
    for path, picture in (("ranks", "lineup"), ("combiners", "lines"), ("compare", "matrix")):
        open_page(page, app_url, path)
        assert overflow(page) == 0 and page.locator(f".{picture}").evaluate(sticks_out) <= 1
    page.context.close()
