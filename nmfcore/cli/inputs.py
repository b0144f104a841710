"""The options that say what to read, shared by every command."""

import argparse
from typing import TYPE_CHECKING, Any

from nmfcore.cli.options import note
from nmfcore.support.validation import InputError

if TYPE_CHECKING:
    from nmfcore.document import Corpus


def add_input_options(parser: argparse.ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument("paths", nargs=nargs, metavar="PATH", help="a file, folder or archive")
    add = parser.add_argument_group("reading").add_argument
    many: dict[str, Any] = {"action": "append", "default": []}
    add("--reference", metavar="FILE", help="reference summaries; may be repeated", **many)
    add(
        "--system",
        metavar="NAME=PATH",
        type=_system,
        help="another summarizer's outputs; may be repeated",
        **many,
    )
    add("--lines", action="store_true", help="text files hold a document or reference on each line")
    add("--language", help="a name or ISO code (default: detected)")
    add("--text-column", metavar="NAME", help="a table's column of documents")
    add(
        "--reference-column", metavar="NAME", help="a column of references; may be repeated", **many
    )
    add("--id-column", metavar="NAME", help="a table's column of ids")


def _system(argument: str) -> tuple[str, str]:
    name, _, path = argument.partition("=")
    if not (name.strip() and path):
        raise argparse.ArgumentTypeError(f"{argument!r} is not NAME=PATH, such as bart=bart.txt")
    return name, path


def load_corpus(arguments: argparse.Namespace) -> "Corpus":
    """Read the input, and say on standard error what was found and what was skipped."""
    from nmfcore.reading import load

    systems = dict(arguments.system)
    if len(systems) < len(arguments.system):
        raise InputError("Two systems have the same name.")
    corpus = load(
        *arguments.paths,
        references=arguments.reference,
        systems=systems,
        lines=arguments.lines,
        language=arguments.language,
        text_column=arguments.text_column,
        reference_columns=arguments.reference_column or None,
        id_column=arguments.id_column,
    )
    if len(corpus) > 1:
        note(f"Read {corpus.describe()}.")
    for remark in corpus.notes:
        note(remark)
    return corpus
