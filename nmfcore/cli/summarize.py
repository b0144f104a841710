"""`nmfcore summarize`."""

import argparse
import json
from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from nmfcore.cli.inputs import add_input_options, load_corpus
from nmfcore.cli.options import (
    add_plugin_option,
    add_setting_options,
    given_settings,
    load_plugins,
    note,
)
from nmfcore.metrics import MEASURES, METRICS, Metric
from nmfcore.settings import Settings
from nmfcore.support.functions import FunctionError
from nmfcore.support.validation import InputError, check_choice
from nmfcore.support.wording import counted

if TYPE_CHECKING:
    from nmfcore.analysis import Analysis, Summary
    from nmfcore.document import Document

Values = dict[Metric, float]


@dataclass(frozen=True)
class _Result:
    document: "Document"
    summary: "Summary"
    values: Values
    faults: list[FunctionError]  # of the metrics that failed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from nmfcore.methods import METHODS

    add_input_options(parser)
    methods = f"{', '.join(METHODS)}, a plug-in's method or a system (default: average)"
    parser.add_argument("--method", default="average", metavar="NAME", help=methods)
    parser.add_argument("--json", action="store_true", help="print one JSON object a document")
    add_plugin_option(parser)
    add_setting_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from nmfcore.analysis import Analysis

    plugins = load_plugins(arguments)
    settings = plugins.settings(Settings(), **given_settings(arguments))
    corpus = load_corpus(arguments)
    method = check_choice("the method", arguments.method, plugins.methods_with(corpus.systems))
    show = _as_json if arguments.json else _as_text
    scored: list[Values] = []
    failures = _Failures()
    for document in tqdm(corpus.values(), unit="document", delay=1, leave=False, disable=None):
        where = arguments.paths[0] if len(corpus) == 1 else document.id
        try:
            result = _summarize(Analysis(document, settings, plugins=plugins), method)
        except InputError as error:
            failures.report(where, error)
            continue
        for fault in result.faults:
            failures.report(where, fault)
        tqdm.write(show(result))
        if result.values:
            scored.append(result.values)
    failures.report_repeats()
    if len(scored) > 1:
        note(f"Mean of {len(scored):,} documents: {_scores(_means(scored), settings)}")
    return 1 if failures.count else 0


class _Failures:
    """Says a user's function's fault once, however many documents meet it."""

    def __init__(self) -> None:
        self.count = 0
        self._by_function: Counter[str] = Counter()

    def report(self, where: str, error: InputError) -> None:
        self.count += 1
        if isinstance(error, FunctionError):
            self._by_function[error.name] += 1
            if self._by_function[error.name] > 1:
                return
        note(f"nmfcore: {where}: {error}")

    def report_repeats(self) -> None:
        for name, documents in self._by_function.items():
            if documents > 1:
                note(f"nmfcore: {name} failed on {counted(documents - 1, 'more document')} too")


def _summarize(analysis: "Analysis", method: str) -> _Result:
    from tqdm import tqdm

    with tqdm(desc="Fitting", unit="model", delay=2, leave=False, disable=None) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        analysis = analysis.replaced(progress=advance)
        summary = analysis.summary(method)
    if analysis.sparsity_note:
        note(f"nmfcore: {analysis.document.id}: {analysis.sparsity_note}")
    if summary.rouge is None:
        return _Result(analysis.document, summary, {}, [])
    rouge = summary.rouge.values(analysis.settings.measure)
    values = {METRICS[name]: value for name, value in rouge.items()}
    faults = []
    for metric in analysis.own_metrics:
        try:
            values[metric] = analysis.evaluate(summary, metric)
        except FunctionError as error:
            faults.append(error)
    return _Result(analysis.document, summary, values, faults)


def _means(scored: list[Values]) -> Values:
    """Of the metrics that every document has."""
    complete = (metric for metric in scored[0] if all(metric in values for values in scored))
    return {metric: fmean(values[metric] for values in scored) for metric in complete}


def _scores(values: Values, settings: Settings) -> str:
    shown = (f"{metric.label} {metric.scale * value:.2f}" for metric, value in values.items())
    return f"{'  '.join(shown)}  ({MEASURES[settings.measure]}; {settings.signature})"


def _as_text(result: _Result) -> str:
    summary = result.summary
    lines = [f"{result.document.id}  {result.document.title}".rstrip()]
    if summary.is_extract:
        lines += [f"{index + 1:4}  {result.document.sentences[index]}" for index in summary.indices]
    else:
        lines += [f"      {sentence}" for sentence in summary.sentences]
    if result.values:
        lines.append(_scores(result.values, summary.settings))
    return "\n".join([*lines, ""])


def _as_json(result: _Result) -> str:
    summary = result.summary
    record = {
        "id": result.document.id,
        "method": summary.method,
        "indices": summary.indices if summary.is_extract else None,
        "summary": summary.sentences,
        "settings": summary.settings.as_dict(),
        "rouge": summary.rouge.values(summary.settings.measure) if summary.rouge else None,
    }
    if own := {by.name: value for by, value in result.values.items() if not by.is_rouge}:
        record["metrics"] = own
    return json.dumps(record)
