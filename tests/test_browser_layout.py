"""What must fit the screen, in Chromium."""

import pytest

from tests import browsing
from tests.browsing import go_to, visit

VIEWS = (
    "?document_view=Matrix+and+downloads",
    "factors?factors_view=Two+models",
    "factors?factors_view=A+against+WH",
    "combiners?combiners_view=As+the+ensemble+grows",
    "stability?stability_view=Measures",
    "errors?errors_view=Reference+content",
)
CUT_OFF = """() => [
    ...[...document.querySelectorAll('.scrolls')]
        .filter(box => box.scrollWidth > box.clientWidth + 1),
    ...[...document.querySelectorAll('.stage text')].filter(text =>
        text.getBoundingClientRect().right > text.closest('.stage').getBoundingClientRect().right),
].map(element => element.textContent.slice(0, 40))"""


@pytest.mark.parametrize("width", [390, 1024])
def test_wide_charts_and_tables_of_text_fit_without_scrolling(browser, app_url, width):
    page = browsing.new_page(browser, width=width, height=3000)
    for view in VIEWS:
        visit(page, f"{app_url}/{view}&doc=rail-strike&models=6")
        assert not page.locator(".problem").count(), view
        assert page.evaluate(CUT_OFF) == [], view
    page.context.close()


def test_a_heatmaps_title_stands_below_its_cells(browser, app_url):
    page = browsing.new_page(browser, width=390, height=3000)
    visit(page, f"{app_url}/stability?stability_view=Measures&models=6")
    cells = page.locator(".hm image").bounding_box()
    title = page.locator(".xtitle", has_text="The same sentences").bounding_box()
    # A line of text has a few empty pixels above its letters.
    assert title["y"] + 5 >= cells["y"] + cells["height"]
    page.context.close()


def test_a_page_without_a_sidebar_keeps_no_room_for_the_last_pages(page, app_url):
    visit(page, f"{app_url}/?models=2")
    go_to(page, "Workspace")
    assert page.get_by_test_id("stMain").bounding_box()["x"] == 0
    go_to(page, "Ranks")
    assert page.get_by_test_id("stSidebar").is_visible()
