"""Playing through the models, and selecting in W and H and on the Stability page."""

import numpy as np
import pytest

import nmfcore
from nmfcore.diagnose.topics.matching import match_topics
from tests import browsing

MODELS = 20
CELLS = """pane => {
    const canvas = document.querySelector(`.pane.${pane} .cells`);
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return [...data].filter((_, at) => at % 4 === 3).map(alpha => alpha / 255);
}"""
BARS = """() => [...document.querySelectorAll('.pane.H .bars i')]
    .map(bar => Number(bar.style.scale.split(' ').at(-1)))"""


def open_factors(page, app_url, query=""):
    browsing.visit(page, f"{app_url}/factors?models={MODELS}{query}")
    browsing.finish(page)
    page.locator(".pane.H").wait_for()


def wait_for_model(page, number):
    page.locator(".factors .facts b").get_by_text(f"Model {number}", exact=True).wait_for()


def slide_to(page, model):
    page.get_by_role("slider", name="Model showing").fill(str(model))
    wait_for_model(page, model + 1)


def marked_sentences(page):
    rows = page.locator(".pane.H .label.chosen")
    return tuple(rows.evaluate_all("rows => rows.map(row => Number(row.dataset.sentence))"))


def test_playing_and_sliding_ask_the_server_for_nothing(page, app_url):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.on("request", lambda request: sent.append(request.url))
    open_factors(page, app_url)
    page.wait_for_function("window.Plotly")  # the app fetches it ahead, for other pages
    address = browsing.address_of(page)
    assert sent
    sent.clear()
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("document.querySelector('.factors input').valueAsNumber > 5")
    page.get_by_role("button", name="Pause").click()
    slide_to(page, MODELS - 2)
    page.get_by_role("slider", name="Model showing").press("ArrowRight")
    wait_for_model(page, MODELS)
    assert sent == [] and browsing.address_of(page) == address


def test_each_frame_shows_that_models_summary_and_unmatched_topics(page, app_url, analysis):
    open_factors(page, app_url)
    for model in (6, 13):
        slide_to(page, model)
        pairs = match_topics(analysis, 0, model)
        unmatched = [str(pair.second.index + 1) for pair in pairs if not pair.twins]
        assert unmatched and page.locator(".W .topic.unmatched").all_inner_texts() == unmatched
        assert marked_sentences(page) == analysis.base_summaries[model]


def test_rescaling_stops_the_flicker_and_not_the_playing(page, app_url):
    def flicker():
        frames = []
        for model in range(6):
            slide_to(page, model)
            frames.append(page.evaluate(CELLS, "W"))
        lit = np.min(frames, axis=0) > 0.1
        return np.median(np.ptp(frames, axis=0)[lit])

    open_factors(page, app_url)
    before = flicker()
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Rescaled").click()
    page.get_by_role("button", name="Rescaled", pressed=True).wait_for()
    page.get_by_role("button", name="Pause").click()
    assert flicker() < before / 10
    assert page.evaluate(BARS) == pytest.approx(np.ones(23))
    assert browsing.query(page)["rescale"] == "true"
    browsing.back(page)
    page.get_by_role("button", name="As fitted", pressed=True).wait_for()


def test_a_cell_selects_its_sentence_topic_and_model_on_every_page(page, app_url, analysis):
    open_factors(page, app_url)
    slide_to(page, 6)
    pairs = match_topics(analysis, 0, 6)
    place = 4
    grid = page.locator(".H .grid")
    box = grid.bounding_box()
    x = (place + 0.5) * box["width"] / len(pairs)
    grid.click(position={"x": x, "y": 7.5 * box["height"] / len(analysis.document.sentences)})
    browsing.settle(page)
    topic = pairs[place].second
    selected = {"sentence": "8", "model": "7", "topic": str(topic.index + 1)}
    assert browsing.query(page).items() >= selected.items()
    assert topic.terms[0] in page.locator(".topic-card").inner_text()
    page.reload()
    wait_for_model(page, 7)
    assert page.locator(f".H .column:nth-of-type({place + 1}).selected").count() == 1
    browsing.go_to(page, "Stability")
    assert analysis.document.sentences[7] in page.locator(".sentence-card").inner_text()
    assert "Try it on model 7" in browsing.main_text(page)
    browsing.back(page)
    browsing.back(page)
    wait_for_model(page, 1)
    assert not browsing.query(page).keys() & selected.keys()


def test_the_keyboard_selects_too(page, app_url):
    open_factors(page, app_url)
    page.locator(".H .label").first.focus()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    browsing.settle(page)
    slide_to(page, 2)
    page.get_by_role("button", name="Select this model").press("Enter")
    browsing.settle(page)
    column = page.locator(".W .topic").nth(3)
    column.press("Enter")
    browsing.settle(page)
    expected = {"sentence": "2", "model": "3", "topic": column.inner_text()}
    assert browsing.query(page).items() >= expected.items()


def test_two_models_fit_a_phone_and_old_links_open_them(browser, app_url, analysis):
    page = browsing.new_page(browser, height=800, width=390)
    open_factors(page, app_url, "&factors_view=Two+models&model=Model+3&other=Model+9")
    assert page.locator(".factors .facts b").all_inner_texts() == ["Model 3", "Model 9"]
    either = {*analysis.base_summaries[2], *analysis.base_summaries[8]}
    assert set(marked_sentences(page)) == either
    assert browsing.overflow(page) == 0
    assert page.locator(".factors").evaluate("each => each.scrollWidth <= each.clientWidth")
    page.context.close()


def test_a_long_document_opens_at_the_selected_sentences_topic(page, app_url, samples):
    long = nmfcore.analyze(samples["orchard-water"], MODELS)
    last = max(topic.sentence for topic in nmfcore.diagnose.describe_topics(long))
    open_factors(page, app_url, f"&doc=orchard-water&sentence={last + 1}")
    page.locator(f".H .label[data-sentence='{last}'][data-selected]").wait_for()
    assert page.locator(".H .label[data-sentence='0']").count() == 0
    page.get_by_label("Find a term").fill("orchard")
    page.keyboard.press("Enter")
    assert page.locator(".W .label.sought").inner_text() == "orchards"


def test_the_picture_survives_new_data_while_its_script_is_loading(page, app_url):
    held = []
    page.route("**/factor_player.js", lambda route: held.append(route))
    page.goto(f"{app_url}/factors?models={MODELS}")
    page.get_by_text("The topics of model 1").wait_for()
    page.wait_for_function("window.nmfcore?.isDrawn()")
    page.evaluate("nmfcore.update({rescale: 'true'})")
    page.get_by_text("Rescaled, a typical").wait_for()
    page.wait_for_function("nmfcore.isDrawn()")
    held[0].continue_()
    page.get_by_role("button", name="Rescaled", pressed=True).wait_for()
    assert page.locator(".pane").count() == 2
