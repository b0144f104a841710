"""A long document's pages are drawn from the finished models, while the rest are fitted."""

import re

import psutil
import pytest

from tests import browsing
from tests.browsing import go_to, main_text, open_tab, settle

DRAWN = re.compile(r"drawn from (?:the first )?([\d,]+) of 1,000 models")
SLOW_COMBINER = """
import nmfcore

@nmfcore.combiner
def slow(analysis):
    fits = analysis.fit(analysis.matrix.A, analysis.topics, range(1000))
    return analysis.scores_of(fits).mean(axis=0)
"""


@pytest.fixture(scope="module")
def server(samples, tmp_path_factory):
    """Serves a text whose 1,000 models take minutes."""
    sentences = [sentence for document in samples.values() for sentence in document.sentences]
    file = tmp_path_factory.mktemp("long") / "long.txt"
    file.write_text("\n\n".join(sentences), "utf-8")
    plugin = file.with_name("slow.py")
    plugin.write_text(SLOW_COMBINER, "utf-8")
    with browsing.app(file, "--plugin", plugin) as process:
        yield process


def drawn(page):
    return int(DRAWN.search(main_text(page))[1])


def is_fitting(server):
    return psutil.Process(server.pid).cpu_percent(interval=0.5) > 10


def test_stop_holds_and_go_on_resumes_and_nothing_unfinished_is_exported(page, server):
    page.goto(f"{server.url}/?models=1000")
    page.locator(".the-summary").wait_for(timeout=3 * browsing.TIMEOUT_MS)
    page.get_by_role("button", name="Stop", exact=True).click()
    page.get_by_role("button", name="Go on").wait_for()
    open_tab(page, "Matrix and downloads")
    count = drawn(page)
    assert 2 <= count < 1000
    for name in ("Report", "Summaries"):
        assert page.get_by_role("button", name=name).is_disabled()

    go_to(page, "Ranks")
    assert "Stopped" in main_text(page) and drawn(page) == count
    assert not page.get_by_role("button", name="Start").count()
    assert page.get_by_role("button", name="as CSV").first.is_disabled()
    page.get_by_role("button", name="Go on").click()
    page.wait_for_function(
        "count => document.body.innerText.match(/(\\d+) so far/)?.[1] > count", arg=count
    )


def test_the_work_ends_when_its_visitor_has_gone(browser, server):
    page = browsing.new_page(browser)
    page.goto(f"{server.url}/?models=1000&seed=1")
    page.get_by_role("button", name="Stop", exact=True).wait_for()
    assert any(is_fitting(server) for _ in range(60))
    page.context.close()
    assert any(not is_fitting(server) and not is_fitting(server) for _ in range(20))


def test_cancel_stops_a_long_fit(page, server):
    page.goto(f"{server.url}/?models=1&combiner=slow")
    for _ in range(2):
        page.get_by_role("button", name="Cancel").click()
        page.get_by_role("button", name="Go on").wait_for()
        settle(page)
        assert "Cancelled" in main_text(page) and page.locator(".sentence").count()
        assert not page.get_by_role("progressbar").count()
        assert any(not is_fitting(server) for _ in range(20))
        page.get_by_role("button", name="Go on").click()
