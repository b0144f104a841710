"""`nmfcore study`."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from nmfcore.cli.inputs import add_input_options, load_corpus
from nmfcore.cli.options import (
    add_setting_options,
    given_settings,
    note,
)
from nmfcore.support.progress import Progress

if TYPE_CHECKING:
    from nmfcore.studies import Study

LOG_SECONDS = 30  # between progress lines, where standard error is not a terminal
FAILURES_SHOWN = 20


def _sizes(text: str) -> list[int]:
    try:
        return [int(size) for size in text.replace(",", " ").split()]
    except ValueError:
        raise argparse.ArgumentTypeError(f"give whole numbers, as in 10,30, not {text!r}") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="a new folder, or one to resume")
    add("--quick", action="store_true", help="sizes 2, 10 and 30, and one run")
    add("--sizes", type=_sizes, metavar="N,N,...", help="only these; no Tables 4 and 5 or Figure 1")
    add("--runs", type=int, metavar="N", help="runs to average over (default: 10)")
    add("--threads", type=int, metavar="N", help="cores to use (default: all)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers")
    add_setting_options(parser, ("models", "run", "diversity", "start", "ranking_k"))
    parser.allow_abbrev = False  # or --run would be taken for --runs


def run(arguments: argparse.Namespace) -> int:
    from nmfcore.studies import run_study
    from nmfcore.studies.design import Design

    design = {name: getattr(arguments, name) for name in ("sizes", "runs", "quick")}
    design |= given_settings(arguments)
    Design.of(**design)  # refuse a bad option before a long read
    corpus = load_corpus(arguments)
    where = {"scheduler": arguments.scheduler, "threads": arguments.threads}
    try:
        with _progress_bar() as progress:
            study = run_study(corpus, arguments.out, progress=progress, **where, **design)
        _report_failures(study)
        _report(study)
    except (KeyboardInterrupt, OSError):
        if (arguments.out / "rows").is_dir():
            note(f"What is finished is kept in {arguments.out}; the same command resumes.")
        raise
    return 0


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from tqdm import tqdm

    bars: list[tqdm] = []
    pace = {"mininterval": 0.2 if sys.stderr.isatty() else LOG_SECONDS, "miniters": 0}
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            if not bars:  # the time left must not count documents from an earlier run
                bar = tqdm(total=total, initial=done, unit="document", smoothing=0, **pace)
                bars.append(stack.enter_context(bar))
            bars[0].update(done - bars[0].n)

        yield advance


def _report_failures(study: "Study") -> None:
    for id, cause in list(study.failures.items())[:FAILURES_SHOWN]:
        note(f"nmfcore: left out {id}: {cause}")
    if len(study.failures) > FAILURES_SHOWN:
        note(f"nmfcore: {study.path / 'failures'} has all {len(study.failures):,} causes")


def _report(study: "Study") -> None:
    from nmfcore.export.study import REPORT, write_study
    from nmfcore.studies import findings
    from nmfcore.studies.results import Results

    write_study(study)
    design = study.design
    results = Results(study, design.settings.cut)
    method, metric = design.combiners[0], design.settings.best_metric
    print(findings.headline(results, method, metric))
    print(findings.against_best(results, method, metric, design.largest))
    print(findings.verdicts(results, metric))
    print(f"({results.signature})")
    note(f"Stored {study.describe()}. Open {study.path / REPORT}; the tables are beside it.")
