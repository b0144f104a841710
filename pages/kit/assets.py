"""The scripts that run in the browser. This server sends them all, plotly.js included."""

import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

# If the data changes during the import, two calls wait for it, and they go on in any order.
# So only the latest call may draw the picture, or take it away.
LOADER = """export default async function (component) {
  const turn = (component.parentElement.turn = {});
  const { render } = await import(new URL("%s", location.href));
  const isLatest = () => component.parentElement.turn === turn;
  const remove = isLatest() ? render(component) : null;
  return () => isLatest() && remove?.();
}"""


@cache
def _scripts() -> dict[str, Path]:
    plotly = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
    return {path.name: path for path in (plotly, *Path(__file__).with_name("browser").glob("*.js"))}


@cache
def url(name: str) -> str:
    """A script's address from any page. It changes with the scripts, so browsers may keep them."""
    stamps = sorted(path.stat().st_mtime_ns for path in _scripts().values())
    return f"./scripts/{zlib.crc32(repr(stamps).encode()):x}/{name}"


def mount(script: str, key: str, data: Any, **callbacks: Any) -> None:
    """Have the `render` function of a script in browser/ draw `data` here."""
    loader = LOADER % url(f"{script}.js")
    component = st.components.v2.component(f"nmfcore_{script}", js=loader, isolate_styles=False)
    component(key=key, data=data, **callbacks)


def _send(request: Request) -> Response:
    path = _scripts().get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return FileResponse(path, media_type="text/javascript", headers=headers)


ROUTES = [Route("/{base:path}scripts/{version}/{name}", _send)]
