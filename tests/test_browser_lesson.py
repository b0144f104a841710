"""A teacher gives the lesson of docs/lesson.md on a 1280 × 720 projector, with a clicker."""

import re
from itertools import cycle

from tests import browsing

SMALLEST_WORDS = 24
SMALLEST_LABELS = 18
# Every piece of text that shows: its size, whether it labels a chart, and whether it is on screen.
TEXTS = """main => {
    const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
        const { data, parentElement: parent } = walker.currentNode;
        if (!data.trim() || !parent.checkVisibility({ visibilityProperty: true })) continue;
        const box = parent.getBoundingClientRect();
        found.push({
            text: data,
            size: parseFloat(getComputedStyle(parent).fontSize),
            isLabel: parent.closest('svg, .panes, .factors .key') !== null,
            isOnScreen: box.top >= 0 && box.left >= 0
                && box.bottom <= innerHeight && box.right <= innerWidth,
        });
    }
    return found;
}"""


def plan():
    """Each slide of the plan's table: its step, and the words that it says the screen shows."""
    rows = (browsing.ROOT / "docs" / "lesson.md").read_text("utf-8").splitlines()
    cells = [row.split(" | ") for row in rows if re.match(r"\| [\d–]+ \| \d ", row)]
    return [(row[1], words) for row in cells for words in re.findall('"([^"]+)"', " ".join(row))]


def wait_for_slide(page):
    browsing.settle(page)
    page.wait_for_function(
        "!document.querySelector('.st-key-factor_player') || document.querySelector('.pane')"
    )


def check_sizes(page):
    main = page.get_by_test_id("stMain")
    texts = main.evaluate(TEXTS)
    assert len(texts) > 10
    for each in texts:
        assert each["size"] >= (SMALLEST_LABELS if each["isLabel"] else SMALLEST_WORDS), each
        assert each["isOnScreen"], each
    hidden = main.evaluate("main => main.scrollHeight - main.clientHeight")
    assert hidden == 0, browsing.address_of(page)
    assert browsing.overflow(page) == 0
    assert not page.get_by_test_id("stSidebar").is_visible()


def step_of(page):
    return page.locator("[aria-current=step]").inner_text()


def is_last(page):
    return page.locator(".Next[aria-disabled]").count() == 1


def test_the_plan_is_taught_with_a_clicker_and_every_slide_can_be_read(page, app_url):
    browsing.visit(page, f"{app_url}/lesson")
    slides = plan()
    keys = cycle(["PageDown", "ArrowRight", "ArrowDown"])
    for at, (step, words) in enumerate(slides):
        assert step_of(page) == step and words in browsing.main_text(page)
        assert all(later not in browsing.main_text(page) for _, later in slides[at + 1 :])
        check_sizes(page)
        assert is_last(page) == (at == len(slides) - 1)
        page.keyboard.press(next(keys))
        wait_for_slide(page)


def test_every_slide_of_a_news_story_can_be_read_too(page, app_url):
    browsing.visit(page, f"{app_url}/lesson?models=20&sentence=3")
    page.get_by_role("link", name="My text").click()
    browsing.finish(page)
    assert "A winter storm" in browsing.main_text(page)
    for _ in plan():
        check_sizes(page)
        page.keyboard.press("PageDown")
        wait_for_slide(page)
    assert is_last(page)


def test_the_slide_is_in_the_address_and_quick_presses_all_count(page, app_url):
    browsing.visit(page, f"{app_url}/lesson?lesson_view=4+New+seed")
    assert "Will every seed" in browsing.main_text(page)
    for key in (
        "PageDown",
        "PageDown",
        "PageDown",
        "PageDown",
        "PageUp",
        "ArrowLeft",
        "ArrowRight",
    ):
        page.keyboard.press(key)
    wait_for_slide(page)
    assert browsing.query(page) == {"lesson_view": "5 Ensemble", "lesson_slide": "2"}
    browsing.visit(page, browsing.address_of(page))
    assert "ties with the best model" in browsing.main_text(page)
    page.get_by_role("link", name="Next").click()
    browsing.settle(page)
    assert step_of(page) == "6 Scale"
    browsing.back(page)
    page.get_by_role("link", name="Back").click()
    browsing.settle(page)
    assert browsing.query(page) == {"lesson_view": "5 Ensemble"}
    page.get_by_role("link", name="Exit").click()
    page.get_by_test_id("stSidebar").wait_for()
    browsing.settle(page)
    page.keyboard.press("PageDown")
    assert browsing.query(page) == {}


def test_the_models_play_by_themselves_and_a_dragged_slider_keeps_no_keys(page, app_url):
    browsing.visit(page, f"{app_url}/lesson?lesson_view=6+Scale&lesson_slide=3")
    page.wait_for_function("document.querySelector('.factors input')?.valueAsNumber > 2")
    page.get_by_role("slider").click()
    page.keyboard.press("ArrowRight")
    browsing.settle(page)
    assert "100 models write 1 summary" in browsing.main_text(page)
