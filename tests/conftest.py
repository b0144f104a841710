import os
import tempfile

import pytest

import nmfcore
from tests import browsing

# No test, and no server that a test starts, writes to the real data directory.
_workspace = tempfile.TemporaryDirectory()
os.environ["NMFCORE_WORKSPACE"] = _workspace.name


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def samples():
    return nmfcore.load(browsing.ROOT / "sample_docs")


@pytest.fixture(scope="session")
def analysis(samples):
    """Twenty models of a typical sample with two references."""
    return nmfcore.analyze(samples["harbor-storm"], models=20)


@pytest.fixture(scope="module")
def browser():
    if not browsing.CHROMIUM:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium: install it, or name it in CHROMIUM")
    with browsing.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def app_url():
    with browsing.app() as process:
        yield process.url


@pytest.fixture
def page(browser):
    visitor = browsing.new_page(browser)
    yield visitor
    visitor.context.close()
