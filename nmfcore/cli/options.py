"""Options that several commands share."""

import argparse
import sys
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from nmfcore.settings import DIVERSITIES, METRICS, RANKING_KS, SOLVERS, TIE_ORDERS, Settings

if TYPE_CHECKING:
    from nmfcore.document import Corpus


def note(message: str) -> None:
    print(message, file=sys.stderr)


def add_input_options(parser: argparse.ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument("paths", nargs=nargs, metavar="PATH", help="a file, folder or archive")
    add = parser.add_argument_group("reading").add_argument
    many: dict[str, Any] = {"action": "append", "default": []}
    add("--reference", metavar="FILE", help="reference summaries; may be repeated", **many)
    add("--language", help="a name or ISO code (default: detected)")
    add("--text-column", metavar="NAME", help="a table's column of documents")
    add(
        "--reference-column", metavar="NAME", help="a column of references; may be repeated", **many
    )
    add("--id-column", metavar="NAME", help="a table's column of ids")


def load_corpus(arguments: argparse.Namespace) -> "Corpus":
    """Read the input, and say on standard error what was found and what was skipped."""
    from nmfcore.reading import load

    corpus = load(
        *arguments.paths,
        references=arguments.reference,
        language=arguments.language,
        text_column=arguments.text_column,
        reference_columns=arguments.reference_column or None,
        id_column=arguments.id_column,
    )
    if len(corpus) > 1:
        note(f"Read {corpus.describe()}.")
    for line in corpus.notes:
        note(line)
    return corpus


def _start(text: str) -> str | float:
    try:
        return float(text)
    except ValueError:
        return text


def _count(help: str) -> dict[str, Any]:
    return {"type": int, "metavar": "N", "help": help}


def _one_of(choices: Collection[str], help: str) -> dict[str, Any]:
    return {"metavar": "|".join(choices), "help": help}


def _switch(setting: str, value: bool, help: str) -> dict[str, Any]:
    return {"dest": setting, "action": "store_const", "const": value, "help": help}


_SETTINGS = {
    "--models": _count("base models in the ensemble (default: 100)"),
    "--seed": _count("the seed of every random choice (default: 0)"),
    "--run": _count("which rerun under that seed (default: 0)"),
    "--words": _count("the budget in words (default: 100)"),
    "--sentences": _count("the budget in sentences"),
    "--topics": _count("the topic count r (default: the paper's formula)"),
    "--diversity": _one_of(DIVERSITIES, "; ".join(DIVERSITIES.values())),
    "--rescale": _switch("rescale", True, "scale each row of H to unit length before scoring"),
    "--stem": _switch("stem", True, "stem the terms"),
    "--keep-stop-words": _switch("stop_words", False, "keep stop words as terms"),
    "--solver": _one_of(SOLVERS, "coordinate descent or multiplicative updates"),
    "--start": {"type": _start, "help": "the base models' start: random, nndsvd or a constant"},
    "--whole": _switch("cut", False, "score whole summaries, not cut at the word budget"),
    "--best-metric": _one_of(METRICS, "what picks the best base summary"),
    "--ranking-k": _one_of(RANKING_KS, "Ranking's k: the summary's length, or r"),
    "--ranking-ties": _one_of(TIE_ORDERS, "the order of Ranking's ties"),
    "--coverage-without": {
        "action": "append",
        "metavar": "INGREDIENT",
        "help": "switch off an ingredient of coverage; may be repeated",
    },
}


def add_setting_options(parser: argparse.ArgumentParser, without: Collection[str] = ()) -> None:
    group = parser.add_argument_group("settings")
    for flag, options in _SETTINGS.items():
        if flag not in without:
            group.add_argument(flag, **options)


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The settings that the command line names, as keywords."""
    names = {*Settings().as_dict(), "sentences"}
    return {k: v for k, v in vars(arguments).items() if k in names and v is not None}
