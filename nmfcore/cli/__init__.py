"""The `nmfcore` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from nmfcore import __version__
from nmfcore.support.validation import InputError

COMMANDS = {
    "app": "start the explorer in a browser",
    "read": "show the documents and references that files hold",
    "summarize": "summarize documents, and score them if they have references",
    "study": "compare methods over a corpus with references, as the paper does",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = _Parser(prog="nmfcore", description="See inside an NMF extractive summarizer.")
    parser.add_argument("--version", action="version", version=f"nmfcore {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose.capitalize() + ".")
        if name == chosen:  # the others' options would cost imports
            module = import_module(f"nmfcore.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(handler=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the locale's encoding may not hold the text
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    arguments = _parser(words[0]).parse_args(words)
    try:
        return arguments.handler(arguments) or 0
    except BrokenPipeError:  # as under `| head`; Python would complain again on flushing
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"nmfcore: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("nmfcore: out of memory; use fewer models, topics or threads", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("nmfcore: interrupted", file=sys.stderr)
        return 130
