"""What stands between the network and the pages: who is answered, and as which visitor."""

import asyncio
import gc
import ipaddress
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import config, runtime

from nmfcore.serving import served
from nmfcore.studies import background
from nmfcore.workspace import is_token, new_token

COOKIE = "nmfcore_visitor"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each page load renews it
SESSION_SWEEP_SECONDS = 5
DOWNLOAD_SWEEP_SECONDS = 30
WORKSPACE_SWEEP_SECONDS = 3600
UNKNOWN_HOST = (
    "This server does not answer to that name. To serve it under a name, as behind a proxy, "
    "start it with: nmfcore app --allow-host NAME"
)


def _host_name(host: str) -> str:
    """The name in a Host header, without the port. Empty if it is malformed."""
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    if parts.netloc != host or "@" in host:
        return ""
    return (parts.hostname or "").rstrip(".")


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def _listens_on_loopback() -> bool:
    return is_loopback(config.get_option("server.address") or "")


def is_shared() -> bool:
    """Whether people on other machines are meant to reach this server."""
    return bool(served.hosts) or not _listens_on_loopback()


def _accepts_host(host: str) -> bool:
    """A web page can point its own name at 127.0.0.1, and then read what answers to that name."""
    name = _host_name(host)
    if is_loopback(name) or name in map(_host_name, served.hosts):
        return True
    # On a network, the machine's names are unknown until the operator gives them.
    return not served.hosts and not _listens_on_loopback()


def _accepts_origin(origin: str | None, host: str) -> bool:
    """A page on another port of this host is sent the cookie too, so it must not connect."""
    if origin is None:
        return True
    # A proxy may drop the port from the Host header, or put its own target there.
    return origin.partition("://")[2].lower() in (host.lower(), *served.hosts)


class KnownHosts:
    """Refuses requests and websockets that come under a foreign name or from a foreign page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._handler(scope)(scope, receive, send)

    def _handler(self, scope: Scope) -> ASGIApp:
        if scope["type"] == "lifespan":
            return self.app
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if scope["type"] == "http":
            return self.app if _accepts_host(host) else PlainTextResponse(UNKNOWN_HOST, 403)
        if not (_accepts_host(host) and _accepts_origin(headers.get("origin"), host)):
            return WebSocketClose()
        # Streamlit would check the origin again, by asking a public service for our address.
        del MutableHeaders(scope=scope)["origin"]
        return self.app


class VisitorCookie:
    """Gives each browser the secret that its workspace is known by, whenever it loads a page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            await self.app(scope, receive, send)
            return

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if _is_page(scope, headers):
                    headers.append("set-cookie", _cookie(HTTPConnection(scope)))
                    headers["cache-control"] = "private, no-store"  # a proxy must not share it
            await send(message)

        await self.app(scope, receive, send_with_cookie)


def _is_page(scope: Scope, response: Headers) -> bool:
    if response.get("content-type", "").startswith("text/html"):
        return True
    # "Not modified" has no content type.
    return Headers(scope=scope).get("accept", "").startswith("text/html")


def _cookie(request: HTTPConnection) -> str:
    # Browsers share cookies between a host's ports, so a token from another server is kept.
    token = request.cookies.get(COOKIE, "")
    value = token if is_token(token) else new_token()
    cookie = f"{COOKIE}={value}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
    scheme = request.headers.get("x-forwarded-proto", request.scope["scheme"])
    return f"{cookie}; Secure" if scheme == "https" else cookie


MIDDLEWARE = [Middleware(KnownHosts), Middleware(VisitorCookie)]


def _free_expired_sessions() -> None:
    """Streamlit frees a closed session only when another visitor comes or goes."""
    sessions: Any = runtime.get_instance()._session_mgr
    expired = sessions._session_storage._cache.expire()
    # Emptied, because Streamlit's main loop holds on to the last session that it served.
    for _, closed in expired:
        closed.session.shutdown()
        closed.session.session_state.clear()
    if expired:
        gc.collect()


async def _free_closed_sessions() -> None:
    while True:
        await asyncio.sleep(SESSION_SWEEP_SECONDS)
        _free_expired_sessions()


async def _free_old_downloads() -> None:
    """A built file is deleted by the second sweep, so the browser has one interval to fetch it."""
    files: Any = runtime.get_instance().media_file_mgr
    sweep = files.remove_orphaned_files
    # Streamlit would sweep after every run of every visitor.
    files.remove_orphaned_files = lambda: None
    while True:
        await asyncio.sleep(DOWNLOAD_SWEEP_SECONDS)
        sweep()


async def _delete_expired_workspaces() -> None:
    while True:
        await asyncio.to_thread(served.storage.delete_expired)
        await asyncio.sleep(WORKSPACE_SWEEP_SECONDS)


@asynccontextmanager
async def housekeeping() -> AsyncIterator[None]:
    """For the app's lifespan."""
    chores = [_free_closed_sessions(), _free_old_downloads(), _delete_expired_workspaces()]
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        background.stop(served.storage.root)  # or Ctrl-C would wait for their workers
