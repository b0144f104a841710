"""On a slow connection, a visitor clicks on a page that the server has already left behind."""

import re
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browsing import TIMEOUT_MS, go_to, new_page, pick, query, settle, visit

RESCALED = """document.querySelector('[data-drawn*="rescale"]')
    && document.querySelector('[data-test-script-state="notRunning"]')"""


class SlowLine:
    """The page's connection, on which the server's answers can be held back."""

    def __init__(self, page):
        self.page = page
        self.held = None
        page.route_web_socket("**/_stcore/stream", self._connect)

    def _connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self._pass_on)

    def _pass_on(self, message):
        if self.held is None:
            self.socket.send(message)
        else:
            self.held.append(message)

    def _finished_runs(self):
        messages = map(ForwardMsg.FromString, self.held)
        ends = [each.script_finished for each in messages if each.HasField("script_finished")]
        return ends.count(ForwardMsg.FINISHED_SUCCESSFULLY)

    @contextmanager
    def unanswered(self):
        """The server finishes the run that this block asks for, but the page does not hear it."""
        self.held = self.held or []
        before = self._finished_runs()
        yield
        self.wait_until(lambda: self._finished_runs() > before, "the run did not end")

    def wait_until(self, condition, failure):
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, failure
            self.page.wait_for_timeout(50)  # messages arrive only while Playwright waits

    def release(self):
        while self.held:
            self.socket.send(self.held.pop(0))
        self.held = None

    def deliver(self):
        self.release()
        self.page.wait_for_function(RESCALED)


def rescale_behind(page, line, click):
    """Click, and turn on rescaling before the page shows what the click did."""
    with line.unanswered():
        click()
    with line.unanswered():
        page.get_by_text("Rescale topics", exact=True).click()
    line.deliver()
    settle(page)


def test_a_widget_that_is_not_yet_redrawn_does_not_undo_a_link(page, app_url):
    line = SlowLine(page)
    visit(page, f"{app_url}/?models=5&words=60")
    rescale_behind(page, line, page.get_by_role("link", name="Budget: 60").first.click)
    assert query(page) == {"models": "5", "rescale": "true"}
    assert page.get_by_role("spinbutton", name="Budget").input_value() == "100"


def test_the_widgets_of_a_tab_that_was_left_write_nothing(page, app_url):
    line = SlowLine(page)
    visit(page, f"{app_url}/?models=5&document_view=Matrix+and+downloads")
    leave = "nmfcore.update({document_view: null})"
    rescale_behind(page, line, lambda: page.evaluate(leave))
    assert query(page) == {"models": "5", "rescale": "true"}


def test_a_choice_in_a_widget_that_was_just_replaced_still_counts(page, app_url):
    line = SlowLine(page)
    visit(page, f"{app_url}/?models=5&words=60")
    with line.unanswered():
        page.get_by_role("link", name="Budget: 60").first.click()
    budget = page.get_by_role("spinbutton", name="Budget")
    budget.fill("70")
    rescale_behind(page, line, lambda: budget.press("Enter"))
    assert query(page) == {"models": "5", "words": "70", "rescale": "true"}


def visit_with_late_widgets(page, url):
    """The code of the widgets arrives only after a second run, which selects sentence 3."""
    held = []
    late = re.compile(r"/(NumberInput|Selectbox|Checkbox|TextArea|Multiselect)\.[\w-]+\.js")
    page.route(late, lambda route: held.append(route))
    page.goto(url, wait_until="commit")
    page.wait_for_function("window.nmfcore?.isDrawn()")
    page.evaluate("nmfcore.update({sentence: 3})")
    page.wait_for_function("nmfcore.isDrawn()")
    assert held
    while held:
        held.pop().continue_()
    page.unroute(late)
    settle(page)


def test_widgets_that_arrive_late_keep_the_settings_of_a_link(page, app_url):
    given = {"doc": "rail-strike", "models": "5", "topics": "3", "words": "60", "rescale": "true"}
    visit_with_late_widgets(page, f"{app_url}/?{urlencode(given)}")
    pick(page, "Combiner", "Median")
    assert query(page) == given | {"sentence": "3", "combiner": "median"}


def test_a_run_does_not_wipe_a_number_that_is_being_typed(page, app_url):
    line = SlowLine(page)
    visit(page, f"{app_url}/?models=5&topics=3")
    with line.unanswered():
        page.get_by_text("Rescale topics", exact=True).click()
    topics = page.get_by_role("spinbutton", name="Topics", exact=True)
    topics.fill("4")
    line.deliver()
    assert topics.input_value() == "4"


def test_other_visitors_clicks_do_not_cancel_a_download(browser, page, app_url):
    other = new_page(browser)
    visit(other, f"{app_url}/?models=5")
    line = SlowLine(page)
    visit(page, f"{app_url}/?models=5&document_view=Matrix+and+downloads")
    line.held = []
    with page.expect_download() as download:
        page.locator('[class*="st-key-download_"] button:visible').first.click()
        line.wait_until(lambda: any(b"/media/" in each for each in line.held), "no file was built")
        go_to(other, "Ranks")
        go_to(other, "Document")
        line.release()
    other.context.close()
    assert download.value.failure() is None and download.value.path().stat().st_size
