"""Every page, view and sidebar control in Chromium, from click to paint, against a bare page."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

from app import PAGES
from benchmarks.common import bare_server, by_length, typical
from nmfcore import Corpus
from tests import browsing

ROUNDS = 3
PAGE_ROUNDS = 9  # a change of page varies most
# The lesson has the whole screen, so no link leads from it to the next page.
TITLES = [title for title in PAGES if title != "Lesson"]

# The clock runs from the last press to the frame after the last change to the main area.
# What is inside a table's canvas is for screen readers, is filled in late and is never painted.
STOPWATCH = """
for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, () => { window.pressed = window.painted = performance.now() }, true);
new MutationObserver(changes => {
    const visible = '[data-testid="stMain"] :not(canvas, canvas *)';
    if (changes.some(change => change.target.matches?.(visible)))
        requestAnimationFrame(() => setTimeout(() => { window.painted = performance.now() }));
}).observe(document, {
    subtree: true, childList: true, attributeFilter: ['data-stale', 'd', 'href'],
});
"""
QUIET = "() => performance.now() - window.painted > 400"

Timings = Iterator[tuple[str, float]]


def _timed(page: Any, act: Callable[[Any], None]) -> float:
    act(page)
    page.wait_for_function(QUIET, polling=100)
    return page.evaluate("window.painted - window.pressed") / 1000


def _picked(page: Any, label: str, option: str) -> float:
    return _timed(page, partial(browsing.pick, label=label, option=option))


def _visitor(browser: Any, url: str) -> Any:
    page = browsing.new_page(browser)
    page.add_init_script(STOPWATCH)
    browsing.visit(page, url)
    return page


def _pages(page: Any) -> Timings:
    for title in (*TITLES[1:], TITLES[0]):
        yield f"page: {title}", _timed(page, partial(browsing.go_to, title=title))


def _views(page: Any) -> Timings:
    for title in TITLES:
        browsing.go_to(page, title)
        names = page.get_by_role("tab").all_inner_texts()
        for name in (*names[1:], *names[:1]):
            yield f"view: {title} / {name}", _timed(page, partial(browsing.open_tab, name=name))


def _click(page: Any, element: Any) -> None:
    element.click()
    browsing.settle(page)


def _selections(page: Any) -> Timings:
    """A click on something that is not selected yet, of each kind that a page offers."""
    for title in TITLES:
        browsing.go_to(page, title)
        for kind in ("sentence", "model", "topic"):
            for _ in range(ROUNDS):
                free = page.locator(f"[data-{kind}]:not([data-selected]):visible")
                if free.count():
                    seconds = _timed(page, partial(_click, element=free.first))
                    yield f"select a {kind}, on {title}", seconds


def _set_number(page: Any, label: str, value: int) -> None:
    page.get_by_role("spinbutton", name=label, exact=True).fill(str(value))
    page.keyboard.press("Enter")
    browsing.settle(page)


def _toggle_rescale(page: Any) -> None:
    page.get_by_test_id("stSidebar").get_by_text("Rescale topics", exact=True).click()
    browsing.settle(page)


def _controls(page: Any) -> Timings:
    for title in ("Document", "Ranks", "Combiners", "Compare", "Errors"):
        browsing.go_to(page, title)
        for combiner in ("Median", "Voting", "Ranking", "Average"):
            yield f"combiner, on {title}", _picked(page, "Combiner", combiner)
    browsing.go_to(page, "Ranks")
    for label, values in (("Budget", (80, 100)), ("Models", (50, 100))):
        for value in values:
            seconds = _timed(page, partial(_set_number, label=label, value=value))
            yield f"{label.lower()}, on Ranks", seconds
    for _ in range(2):
        yield "rescale, on Ranks", _timed(page, _toggle_rescale)
    seconds = _timed(page, partial(_set_number, label="Models", value=200))
    yield "100 more models, on Ranks", seconds


def _tour(browser: Any, url: str, bare: Any) -> None:
    """Each click's time over the bare page's, which is taken again between the parts."""
    page = _visitor(browser, url)
    yardstick = []
    times = defaultdict(list)
    for part in (*[_pages] * PAGE_ROUNDS, *[_views] * ROUNDS, _selections, _controls):
        yardstick += [_picked(bare, "Power", power) for power in "231"]
        for name, seconds in part(page):
            times[name].append(seconds)
    page.context.close()
    print(f"The bare page takes {median(yardstick):.3f} s.")
    for name, taken in times.items():
        usual, first = (seconds / median(yardstick) for seconds in (median(taken), taken[0]))
        print(f"{name:44}{usual:6.2f}×, the first time{first:6.2f}×")


def _new_documents(browser: Any, url: str, bare: Any, corpus: Corpus) -> None:
    first, *others = typical(corpus, 11)
    for path, documents in (("", others[:5]), ("ranks", others[5:])):
        page = _visitor(browser, f"{url}/{path}?doc={first.id}")
        yardstick = median(_picked(bare, "Power", power) for power in "231231")
        seconds = [_picked(page, "Document", document.id) for document in documents]
        page.context.close()
        if seconds:
            ratio = median(seconds) / yardstick
            print(f"A new typical document, on {path.title() or 'Document'}: {ratio:.2f}×")


def _requests_while_playing(browser: Any, url: str) -> int:
    """All that the browser sends while it plays through every model once."""
    sent: list[Any] = []
    page = browsing.new_page(browser)
    page.on("request", sent.append)
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    browsing.visit(page, url)
    page.wait_for_function("window.Plotly")  # which every page fetches once, ahead of need
    sent.clear()
    page.get_by_role("button", name="Play").first.click()
    page.wait_for_function("document.querySelector('.factors input[type=range]').value >= 99")
    page.context.close()
    return len(sent)


def report(path: str, corpus: Corpus) -> None:
    usual = typical(corpus, 1)[0]
    with browsing.app(path) as ours, bare_server() as plain, browsing.chromium() as browser:
        bare = _visitor(browser, plain.url)
        for document in (usual, by_length(corpus)[-1]):
            print(f"{document.id}, {len(document.sentences)} sentences")
            _tour(browser, f"{ours.url}/?doc={document.id}", bare)
        _new_documents(browser, ours.url, bare, corpus)
        requests = _requests_while_playing(browser, f"{ours.url}/factors?doc={usual.id}")
        print(f"Requests to the server while the models play: {requests}")
