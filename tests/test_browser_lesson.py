"""A teacher walks the lesson on a projector."""

from tests import browsing

# Each step, with something that only its answer says.
ANSWERS = {
    "1 Matrix": "“rain” is in 3 sentences",
    "2 Factors": "Iteration 1 of",
    "3 Scores": "Sentence 1 scores highest",
    "4 New seed": "100 seeds gave 3 different summaries",
    "5 Ensemble": "ties with the best random summary",
    "6 Scale": "was sentences 1 and 4 and is now sentences 1 and 2",
}


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    browsing.settle(page)


def slide(page, *keys):
    for key in keys:
        page.get_by_role("slider").press(key)
    browsing.settle(page)


def says(page, text):
    page.get_by_test_id("stMainBlockContainer").get_by_text(text).first.wait_for()


def fits_the_screen(page):
    box = page.get_by_role("tabpanel").filter(visible=True).bounding_box()
    return box["y"] + box["height"] <= page.viewport_size["height"]


def test_every_step_asks_before_it_answers(page, app_url):
    browsing.visit(page, f"{app_url}/lesson")
    for step, answer in ANSWERS.items():
        browsing.open_tab(page, step)
        says(page, "Predict:")
        assert answer not in browsing.main_text(page) and fits_the_screen(page), step
        click(page, "Reveal")
        says(page, answer)
        assert page.get_by_test_id("stPlotlyChart").count() and fits_the_screen(page), step
    slide(page, "ArrowLeft")
    says(page, "The summary stays sentences 1 and 4")
    page.get_by_text("Now fix the scale").click()
    says(page, "the same models write one summary")


def test_a_steps_link_opens_it_unrevealed(page, app_url):
    browsing.visit(page, f"{app_url}/lesson")
    browsing.open_tab(page, "2 Factors")
    click(page, "Reveal")
    browsing.visit(page, page.url)
    says(page, "Predict: Which sentences will share a topic")
    click(page, "Reveal")
    slide(page, "End")
    says(page, "has 4, 5, 6")
    click(page, "Hide")
    says(page, "Predict:")


def test_the_switch_brings_in_the_sidebars_document(page, app_url, samples):
    browsing.visit(page, f"{app_url}/lesson?doc=cup-final&models=10")
    says(page, samples["teaching"].sentences[0])
    page.get_by_text("Use the sidebar's document").click()
    says(page, samples["cup-final"].title)
    browsing.visit(page, page.url)
    says(page, samples["cup-final"].title)
