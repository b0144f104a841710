"""Which requests the server answers, and the cookie that it gives. All on loopback."""

import os
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from unittest.mock import Mock

import pytest
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from nmfcore.cli import main
from nmfcore.serving import served
from pages.kit import server
from tests import browsing
from tests.test_background import wait_until

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
# Streamlit's look-ups only leave a mark here, so that no test can reach the network.
MOCKED = """
import os, pathlib, sys
from streamlit import net_util
def look_up():
    pathlib.Path(os.environ["LOOKED_UP"]).touch()
net_util.get_external_ip = net_util.get_internal_ip = look_up
"""
# Leaves a mark when what a session holds is freed.
WATCHED = """
import weakref
from streamlit.runtime.app_session import AppSession
def watched(self, *arguments, begin=AppSession.__init__, **keywords):
    begin(self, *arguments, **keywords)
    self.session_state["held"] = held = set()
    weakref.finalize(held, pathlib.Path(os.environ["LOOKED_UP"]).with_name("freed").touch)
AppSession.__init__ = watched
"""
STREAMLIT = MOCKED + "from streamlit.web import cli; cli.main(prog_name='streamlit')"
NMFCORE = MOCKED + "from nmfcore.cli import main; main()"


def started(tmp_path, code, *arguments):
    port = browsing.free_port()
    command = [sys.executable, "-c", code, *(word.format(port=port) for word in arguments)]
    environment = os.environ | {
        "LOOKED_UP": str(tmp_path / "looked-up"),
        "NMFCORE_WORKSPACE": str(tmp_path / "kept"),
    }
    return browsing.server(command, port, cwd=browsing.ROOT, env=environment)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """`streamlit run app.py`."""
    folder = tmp_path_factory.mktemp("plain")
    flags = ("--server.port={port}", "--server.headless=true")
    with started(folder, STREAMLIT, "run", "app.py", *flags) as process:
        process.folder = folder
        yield process


def ask(process, path="/", **headers):
    with closing(HTTPConnection(process.url.removeprefix("http://"))) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


def connects(process, host, origin):
    return ask(process, "/_stcore/stream", Host=host, Origin=origin, **UPGRADE).status == 101


def cookie(response):
    return SimpleCookie("; ".join(response.headers.get_all("set-cookie", []))).get(server.COOKIE)


@pytest.mark.parametrize("host", ["localhost:9", "127.0.0.1", "[::1]:8501", "LOCALHOST.:80"])
def test_loopback_names_are_answered(plain, host):
    assert ask(plain, Host=host).status == 200
    assert connects(plain, host, f"http://{host}")


@pytest.mark.parametrize(
    "host",
    ["other.test", "localhost.other.test", "127.0.0.1.other.test", "a@localhost", "[::1", ""],
)
def test_other_names_are_refused(plain, host):
    for path in ("/", "/_stcore/health", "/media/x.zip"):
        response = ask(plain, path, Host=host)
        assert response.status == 403 and cookie(response) is None
    assert not connects(plain, host, f"http://{host}")


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:9", "null"])
def test_a_foreign_page_cannot_connect_and_causes_no_look_up(plain, origin):
    assert not connects(plain, plain.url.removeprefix("http://"), origin)
    assert not (plain.folder / "looked-up").exists()


def test_each_browser_gets_its_own_cookie_and_keeps_it(plain):
    response = ask(plain, "/study?source=abc")
    first = cookie(response)
    assert first["httponly"] and first["samesite"] == "Lax" and not first["secure"]
    assert "private" in response.headers["cache-control"]
    assert len(first.value) == 64 and cookie(ask(plain)).value != first.value
    assert cookie(ask(plain, Cookie=f"{server.COOKIE}={first.value}")).value == first.value
    assert len(cookie(ask(plain, Cookie=f"{server.COOKIE}=../short")).value) == 64
    assert cookie(ask(plain, **{"X-Forwarded-Proto": "https"}))["secure"]
    assert cookie(ask(plain, "/favicon.png")) is None
    assert not (plain.folder / "kept").exists()


def test_a_proxys_name_is_answered_once_it_is_allowed(tmp_path):
    flags = ("--port={port}", "--no-browser", "--allow-host=https://Class.test/nmf")
    with started(tmp_path, NMFCORE, "app", *flags, "--allow-host=lab.test:8443") as process:
        assert ask(process, Host="class.test").status == 200
        assert ask(process, Host="other.test").status == 403
        assert connects(process, "class.test", "https://class.test")
        assert connects(process, "lab.test", "https://lab.test:8443")
        assert connects(process, "127.0.0.1:8501", "https://class.test")  # the proxy's own Host
        assert not connects(process, "class.test", "https://class.test:9000")
    assert not (tmp_path / "looked-up").exists()


def test_a_closed_session_is_freed_on_an_idle_server(page, tmp_path):
    code = MOCKED + WATCHED + STREAMLIT
    flags = ("--server.port={port}", "--server.headless=true", "--server.disconnectedSessionTTL=1")
    with started(tmp_path, code, "run", "app.py", *flags) as process:
        browsing.visit(page, f"{process.url}/?models=2")
        assert not (tmp_path / "freed").exists()
        page.goto("about:blank")
        wait_until((tmp_path / "freed").exists)


@pytest.mark.parametrize(
    ("code", "arguments"),
    [
        (STREAMLIT, ["run", "app.py", "--server.address=0.0.0.0", "--server.headless=true"]),
        (NMFCORE, ["app", "--host=0.0.0.0", "--no-browser"]),
    ],
    ids=["streamlit", "nmfcore"],
)
def test_a_start_for_a_network_looks_up_no_address(tmp_path, code, arguments):
    only_greet = """
from streamlit.web import bootstrap
from streamlit.web.server.starlette.starlette_server import UvicornRunner
UvicornRunner.run = lambda self: bootstrap._print_url(False)
"""
    mark = tmp_path / "looked-up"
    printed = subprocess.check_output(
        [sys.executable, "-c", only_greet + code, *arguments],
        cwd=browsing.ROOT,
        env=os.environ | {"LOOKED_UP": str(mark)},
        text=True,
    )
    assert "URL: http://" in printed and not mark.exists()


def test_on_a_network_any_name_is_answered_until_some_are_given(monkeypatch):
    monkeypatch.setattr(server.config, "get_option", {"server.address": "0.0.0.0"}.get)
    monkeypatch.setattr(served, "hosts", ())
    assert server._accepts_host("teachers-laptop:8501") and server.is_shared()
    monkeypatch.setattr(served, "hosts", ("class.test",))
    assert not server._accepts_host("teachers-laptop:8501")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--allow-host=a b", "takes a name"),
        ("--keep-days=0", "must be from 1"),
        ("--disk-limit=-1", "at least 0"),
        (f"--workspace={browsing.ROOT / 'app.py'}", "is a file"),
        ("--reference=gold.txt", "give a PATH"),
    ],
)
def test_a_bad_option_is_refused_before_the_server_starts(capsys, option, message):
    assert main(["app", option]) == 1
    assert message in capsys.readouterr().err


def test_a_download_outlasts_the_sweeps_after_runs_but_not_the_timer(monkeypatch):
    files = MediaFileManager(MemoryMediaFileStorage("/media"))
    monkeypatch.setattr("streamlit.runtime.get_instance", lambda: Mock(media_file_mgr=files))
    monkeypatch.setattr(server, "DOWNLOAD_SWEEP_SECONDS", 0)
    chore = server._free_old_downloads()
    chore.send(None)  # each step runs it to its next sleep
    url = files.execute_deferred(files.add_deferred(lambda: b"a,b", "text/csv", "1"))
    name = url.removeprefix("/media/")
    for _ in range(3):
        files.remove_orphaned_files()
    chore.send(None)
    assert files.read_file(name).content == b"a,b"
    chore.send(None)
    assert files.read_file(name) is None
