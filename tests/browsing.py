"""Start the app on loopback and drive it in Chromium. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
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


def app(*arguments, **options):
    """`nmfcore app` with these arguments."""
    port = free_port()
    command = [sys.executable, "-m", "nmfcore", "app", *map(str, arguments)]
    return server([*command, "--no-browser", f"--port={port}"], port, cwd=ROOT, **options)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


def new_page(browser, theme="light", height=720):
    """A new visitor, on a classroom projector."""
    context = browser.new_context(viewport={"width": 1280, "height": height}, color_scheme=theme)
    context.set_default_timeout(TIMEOUT_MS)
    return context.new_page()


IDLE = """() => document.querySelector('[data-test-script-state="notRunning"]')
    && document.querySelector('.question')
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')
    && [...document.querySelectorAll('[data-testid="stPlotlyChart"]')]
        .every(chart => chart.querySelector('.main-svg'))"""


def settle(page):
    """Wait until the script has run and the charts are drawn, and fail on a traceback."""
    for _ in range(2):
        page.wait_for_timeout(250)
        page.wait_for_function(IDLE)
    assert not page.get_by_test_id("stException").all_inner_texts()


def visit(page, url):
    page.goto(url)
    settle(page)


def go_to(page, title):
    page.get_by_test_id("stTopNavLink").filter(has_text=title, visible=True).first.click()
    page.wait_for_function("title => document.title.startsWith(title)", arg=title)
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    settle(page)


def pick(page, label, option):
    """Choose in a select box by typing."""
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def main_text(page):
    return page.get_by_test_id("stMainBlockContainer").inner_text()
