"""The scripts that run in the browser. This server sends them all, plotly.js included."""

import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route


@cache
def _scripts() -> dict[str, Path]:
    plotly = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
    return {path.name: path for path in (plotly, *Path(__file__).with_name("browser").glob("*.js"))}


@cache
def url(name: str) -> str:
    """A script's address from any page. It changes with the scripts, so browsers may keep them."""
    stamps = sorted(path.stat().st_mtime_ns for path in _scripts().values())
    return f"./scripts/{zlib.crc32(repr(stamps).encode()):x}/{name}"


def _send(request: Request) -> Response:
    path = _scripts().get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return FileResponse(path, media_type="text/javascript", headers=headers)


ROUTES = [Route("/{base:path}scripts/{version}/{name}", _send)]
