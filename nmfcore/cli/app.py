"""`nmfcore app`: the only command that imports Streamlit."""

import argparse
from pathlib import Path

from nmfcore.cli.options import add_input_options, load_corpus
from nmfcore.support.validation import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser, nargs="*")
    add = parser.add_argument
    add("--studies", type=Path, metavar="DIR", help="a stored study, or a folder of them, to offer")
    add("--port", type=int, help="the port (default: 8501, or the next free one)")
    add("--host", default="127.0.0.1", help="the address to listen on (default: loopback only)")
    add("--no-browser", action="store_true", help="don't open a browser")


def app_script() -> Path:
    """app.py: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "_app" / "app.py"
    return packaged if packaged.exists() else package.parent / "app.py"


def run(arguments: argparse.Namespace) -> None:
    from nmfcore.serving import served

    if arguments.studies and not arguments.studies.is_dir():
        raise InputError(f"{arguments.studies}: there is no such folder")
    served.corpus = load_corpus(arguments) if arguments.paths else None
    served.studies = arguments.studies.resolve() if arguments.studies else None
    flags = [f"--server.address={arguments.host}"]
    flags += [f"--server.port={arguments.port}"] if arguments.port else []
    flags += ["--server.headless=true"] if arguments.no_browser else []

    from streamlit.web import cli

    cli.main(["run", str(app_script()), *flags], prog_name="streamlit")
