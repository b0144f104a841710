"""`nmfcore summarize`."""

import argparse
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from nmfcore.cli.options import (
    add_input_options,
    add_setting_options,
    given_settings,
    load_corpus,
    note,
)
from nmfcore.settings import METRICS, Settings
from nmfcore.support.validation import InputError

if TYPE_CHECKING:
    from nmfcore.analysis import Summary
    from nmfcore.document import Document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from nmfcore.methods import METHODS

    add_input_options(parser)
    methods = f"{', '.join(METHODS)} (default: average)"
    parser.add_argument("--method", default="average", metavar="NAME", help=methods)
    parser.add_argument("--json", action="store_true", help="print one JSON object a document")
    add_setting_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from nmfcore.methods import method_named

    method = method_named(arguments.method).name
    settings = Settings().changed(**given_settings(arguments))
    corpus = load_corpus(arguments)
    show = _as_json if arguments.json else _as_text
    recalls, failures = [], 0
    for document in tqdm(corpus.values(), unit="document", delay=1, leave=False, disable=None):
        try:
            summary = _summarize(document, method, settings)
        except InputError as error:
            where = arguments.paths[0] if len(corpus) == 1 else document.id
            note(f"nmfcore: {where}: {error}")
            failures += 1
            continue
        tqdm.write(show(document, summary))
        if summary.rouge:
            recalls.append(summary.rouge.recalls.values())
    if len(recalls) > 1:
        means = (sum(column) / len(recalls) for column in zip(*recalls, strict=True))
        note(f"Mean of {len(recalls):,} documents: {_scores(means, settings)}")
    return 1 if failures else 0


def _summarize(document: "Document", method: str, settings: Settings) -> "Summary":
    from tqdm import tqdm

    from nmfcore.analysis import Analysis

    with tqdm(desc="Fitting", unit="model", delay=2, leave=False, disable=None) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return Analysis(document, settings, progress=advance).summary(method)


def _scores(recalls: Iterable[float], settings: Settings) -> str:
    pairs = zip(METRICS.values(), recalls, strict=True)
    scores = "  ".join(f"{label} {100 * recall:.2f}" for label, recall in pairs)
    return f"{scores}  (recall; {settings.signature})"


def _as_text(document: "Document", summary: "Summary") -> str:
    lines = [f"{document.id}  {document.title}".rstrip()]
    lines += [f"{index + 1:4}  {document.sentences[index]}" for index in summary.indices]
    if summary.rouge:
        lines.append(_scores(summary.rouge.recalls.values(), summary.settings))
    return "\n".join([*lines, ""])


def _as_json(document: "Document", summary: "Summary") -> str:
    return json.dumps(
        {
            "id": document.id,
            "method": summary.method,
            "indices": summary.indices,
            "summary": summary.sentences,
            "settings": summary.settings.as_dict(),
            "rouge": summary.rouge.recalls if summary.rouge else None,
        }
    )
