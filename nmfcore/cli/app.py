"""`nmfcore app`: the only command that imports Streamlit."""

import argparse
import re
from pathlib import Path

from nmfcore.cli.inputs import add_input_options, load_corpus
from nmfcore.cli.options import add_plugin_option, load_plugins
from nmfcore.limits import MEGABYTE
from nmfcore.serving import KEEP_DAYS, served
from nmfcore.support.validation import InputError, check_count
from nmfcore.workspace.storage import TOTAL_BYTES, Storage, default_root

MOST_KEEP_DAYS = 36_500
_HOST = re.compile(r"(?:https?://)?((?:[a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::[0-9]+)?)(?:/.*)?")
_EVERY_ADDRESS = ("0.0.0.0", "::", "")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser, nargs="*")
    add_plugin_option(parser)
    add = parser.add_argument
    add("--studies", type=Path, metavar="DIR", help="a stored study, or a folder of them, to offer")

    add = parser.add_argument_group("the server").add_argument
    add("--port", type=int, help="the port (default: 8501, or the next free one)")
    add("--host", default="127.0.0.1", help="the address to listen on (default: loopback only)")
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name that a proxy serves the app under, with its port if any; may be repeated",
    )
    add("--no-browser", action="store_true", help="don't open a browser")

    add = parser.add_argument_group("visitors' work").add_argument
    add("--workspace", type=Path, metavar="DIR", help="where it is kept (default: your user data)")
    add(
        "--disk-limit",
        type=int,
        default=TOTAL_BYTES // MEGABYTE,
        metavar="MB",
        help="the disk that all visitors may take together (default: %(default)s)",
    )
    add(
        "--keep-days",
        type=int,
        metavar="N",
        help=f"days to keep it after a visit (default: {KEEP_DAYS} if shared, else for good)",
    )


def app_script() -> Path:
    """app.py: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "_app" / "app.py"
    return packaged if packaged.exists() else package.parent / "app.py"


def _allowed_host(text: str) -> str:
    """A name as browsers send it. People also paste the whole address."""
    match = _HOST.fullmatch(text.strip().lower())
    if match is None:
        raise InputError(f"--allow-host takes a name such as nmf.example.edu, not {text!r}")
    return re.sub(r":(80|443)$", "", match[1]).rstrip(".")


def _storage(arguments: argparse.Namespace) -> Storage:
    root = (arguments.workspace or default_root()).expanduser().resolve()
    if root.exists() and not root.is_dir():
        raise InputError(f"{root} is a file, and --workspace needs a folder")
    storage = Storage(root, check_count("--disk-limit", arguments.disk_limit, 0) * MEGABYTE)
    if arguments.workspace:  # fail now, and not at a visitor's first upload
        try:
            with storage.scratch():
                pass
        except InputError as error:
            raise InputError(f"--workspace {root}: {error}") from error
    return storage


def _keep_days(days: int | None) -> int | None:
    if days is not None and not 1 <= days <= MOST_KEEP_DAYS:
        raise InputError(f"--keep-days must be from 1 to {MOST_KEEP_DAYS:,}, not {days}")
    return days


def _streamlit_flags(arguments: argparse.Namespace) -> list[str]:
    # With no address to print, Streamlit would ask a public service for the machine's.
    printed = "127.0.0.1" if arguments.host in _EVERY_ADDRESS else arguments.host
    flags = [f"--server.address={arguments.host}", f"--browser.serverAddress={printed}"]
    if arguments.port:
        flags.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        flags.append("--server.headless=true")
    return flags


def run(arguments: argparse.Namespace) -> None:
    if arguments.studies and not arguments.studies.is_dir():
        raise InputError(f"{arguments.studies}: there is no such folder")
    if not arguments.paths and (arguments.reference or arguments.system):
        raise InputError("references and systems need their documents: give a PATH too")
    served.hosts = tuple(map(_allowed_host, arguments.allow_host))
    served.keep_days = _keep_days(arguments.keep_days)
    served.storage = _storage(arguments)
    served.plugins = load_plugins(arguments)
    served.corpus = load_corpus(arguments) if arguments.paths else None
    if served.corpus:
        served.plugins.methods_with(served.corpus.systems)  # refuses a name that is taken
    served.studies = arguments.studies.resolve() if arguments.studies else None

    from streamlit.web import cli

    cli.main(["run", str(app_script()), *_streamlit_flags(arguments)], prog_name="streamlit")
