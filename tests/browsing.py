"""Start the app on loopback and drive it in Chromium. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, urlsplit
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
TIMEOUT_MS = 60_000


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server(command, port, **options):
    """Run a Streamlit server until the block ends. Yields its process, with its `url`."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    process.url = f"http://127.0.0.1:{port}"
    try:
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while not _answers(process.url):
            assert process.poll() is None and time.monotonic() < deadline, "the app did not start"
            time.sleep(0.02)
        yield process
    finally:
        process.kill()
        process.wait()


def _answers(url):
    with suppress(OSError), build_opener(ProxyHandler({})).open(f"{url}/_stcore/health"):
        return True
    return False


@contextmanager
def app(*arguments, port=None, env=None, **options):
    """`nmfcore app` with these arguments, and a workspace of its own unless they name one."""
    port = port or free_port()
    command = [sys.executable, "-m", "nmfcore", "app", *map(str, arguments)]
    command += ["--no-browser", f"--port={port}"]
    with TemporaryDirectory(ignore_cleanup_errors=True) as workspace:
        env = {**(env or os.environ), "NMFCORE_WORKSPACE": workspace}
        with server(command, port, cwd=ROOT, env=env, **options) as process:
            yield process


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


def _watch_runs(page):
    """Keep `page.runs`, the runs asked for so far, and `page.is_waiting` for the last to end."""
    from streamlit.proto.BackMsg_pb2 import BackMsg
    from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

    page.runs = 0
    page.is_waiting = False
    has_begun = False

    def sent(payload):
        nonlocal has_begun
        message = BackMsg.FromString(payload)
        if message.HasField("rerun_script") and not message.rerun_script.is_auto_rerun:
            page.runs += 1
            page.is_waiting = True
            has_begun = False

    def received(payload):
        nonlocal has_begun
        message = ForwardMsg.FromString(payload)
        has_begun = has_begun or message.HasField("new_session")
        is_end = message.HasField("script_finished")
        if has_begun and is_end and message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
            page.is_waiting = False

    def watch(socket):
        socket.on("framesent", sent)
        socket.on("framereceived", received)

    page.on("websocket", watch)


def new_page(browser, theme="light", height=720, width=1280):
    """A new visitor, by default on a classroom projector."""
    context = browser.new_context(viewport={"width": width, "height": height}, color_scheme=theme)
    context.set_default_timeout(TIMEOUT_MS)
    page = context.new_page()
    _watch_runs(page)
    return page


IDLE = """() => document.querySelector('[data-test-script-state="notRunning"]')
    && (window.nmfcore ? nmfcore.isDrawn() : document.querySelector('.bare'))
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')
    && !document.querySelector(':is(.chart, .factors)[aria-busy=true]')
    && [...document.querySelectorAll('[class*="st-key-chart_"]')]
        .every(chart => chart.querySelector('.saves'))
    && [...document.querySelectorAll('[class*="st-key-rows_"]')]
        .every(picture => picture.querySelector('.rows .row'))
    && [...document.querySelectorAll('[class*="st-key-factor_"]')]
        .every(picture => picture.querySelector('.pane'))
    && [...document.querySelectorAll('[data-testid="stPlotlyChart"]')]
        .every(chart => chart.querySelector('.main-svg'))"""


def settle(page):
    """Wait until the script has run and the charts are drawn, and fail on a traceback."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    quiet_looks = 0
    while quiet_looks < 3:
        assert time.monotonic() < deadline, "the page did not settle"
        page.wait_for_timeout(80)
        is_quiet = page.evaluate(IDLE) and not getattr(page, "is_waiting", False)
        quiet_looks = quiet_looks + 1 if is_quiet else 0
    assert not page.get_by_test_id("stException").all_inner_texts()


def finish(page):
    """Wait until the whole ensemble is fitted, and the page is drawn from it."""
    settle(page)
    page.locator(".st-key-growing").wait_for(state="detached", timeout=5 * TIMEOUT_MS)
    settle(page)


def visit(page, url):
    page.goto(url)
    settle(page)


def go_to(page, title):
    page.get_by_role("navigation").get_by_role("link", name=title, exact=True).click()
    page.wait_for_function("title => document.title.startsWith(title)", arg=title)
    settle(page)


def back(page):
    page.go_back()
    settle(page)


def address_of(page):
    """Asked of the page itself: Playwright's `page.url` hears of a change a moment later."""
    return page.evaluate("location.href")


def query(page):
    return dict(parse_qsl(urlsplit(address_of(page)).query))


def overflow(page):
    """By how many pixels the page scrolls sideways."""
    return page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth")


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    settle(page)


def pick(page, label, option):
    """Choose in a select box by typing."""
    exact = page.get_by_role("combobox", name=label, exact=True)
    box = (exact if exact.count() else page.get_by_role("combobox", name=label)).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def main_text(page):
    return page.get_by_test_id("stMainBlockContainer").inner_text()
