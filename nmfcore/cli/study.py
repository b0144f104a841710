"""`nmfcore study`."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from nmfcore.cli.inputs import add_input_options, load_corpus
from nmfcore.cli.options import (
    add_plugin_option,
    add_setting_options,
    given_settings,
    load_plugins,
    note,
)
from nmfcore.support.progress import Progress
from nmfcore.support.validation import InputError

if TYPE_CHECKING:
    from nmfcore.document import Corpus
    from nmfcore.studies import Study
    from nmfcore.studies.results import Results

LOG_SECONDS = 30  # between progress lines, where standard error is not a terminal
FAILURES_SHOWN = 20
_FOR_A_RUN = ("sizes", "runs", "quick", "methods", "causes", "system", "reference", "scheduler")


def _sizes(text: str) -> list[int]:
    try:
        return [int(size) for size in text.replace(",", " ").split()]
    except ValueError:
        raise argparse.ArgumentTypeError(f"give whole numbers, as in 10,30, not {text!r}") from None


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no PATH, it writes the tables and the report of the study in --out."
    add_input_options(parser, nargs="*")
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="a new folder, or one to resume")
    purpose = "the methods and systems to run; the report is about the first (default: all)"
    add("--methods", type=_names, action="extend", metavar="A,B,...", help=purpose)
    add("--against", metavar="NAME", help="what the others are tested against (default: nmf-tr)")
    add("--causes", action="store_true", help="also count why the first method wins and loses")
    add("--compare", type=Path, metavar="DIR", help="also set it against another study's results")
    add_plugin_option(parser)
    add("--quick", action="store_true", help="sizes 2, 10 and 30, and one repeat")
    add("--sizes", type=_sizes, metavar="N,N,...", help="only these; no Tables 4 and 5 or Figure 1")
    add("--runs", type=int, metavar="N", help="repeats to average over (default: 10)")
    add("--threads", type=int, metavar="N", help="cores to use (default: all)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers")
    add_setting_options(parser, ("models", "run", "diversity", "start", "ranking_k"))
    parser.allow_abbrev = False  # or --run would be taken for --runs


def run(arguments: argparse.Namespace) -> int:
    from nmfcore.studies import open_study

    other = open_study(arguments.compare) if arguments.compare else None
    results = _run_and_report(arguments) if arguments.paths else _report_stored(arguments)
    study = results.study
    if other:
        scoring = {"measure": results.settings.measure, "cut": results.settings.cut}
        pair = study.compare(other, **scoring)  # type: ignore[arg-type]
        print(*pair.claims(), f"({pair.signature})", sep="\n")
    return 1 if study.failures or study.faults else 0


def _run_and_report(arguments: argparse.Namespace) -> "Results":
    from nmfcore.studies import Study
    from nmfcore.studies.design import Design
    from nmfcore.studies.running import by_id, completed, usual_workers

    shape = {name: getattr(arguments, name) for name in ("sizes", "runs", "quick")}
    options = {"plugins": load_plugins(arguments), **shape, **given_settings(arguments)}
    Design.of(**options)  # refuse a bad option before a long read
    corpus = load_corpus(arguments)
    chosen = {"methods": arguments.methods, "against": arguments.against}
    design = Design.of(systems=corpus.systems, **chosen, **options)
    workers_for = usual_workers(design, arguments.scheduler, arguments.threads)
    try:
        with ExitStack() as lock:
            with _progress_bar("Scoring") as progress:
                running = completed(by_id(corpus), arguments.out, design, workers_for, progress)
                study = Study.of(lock.enter_context(running))
            _name_failures(study)
            if arguments.causes:
                _count_causes(study, corpus, arguments.threads)
            return _report(study.results())
    except (KeyboardInterrupt, OSError):
        if (arguments.out / "rows").is_dir():
            note(f"What is finished is kept in {arguments.out}; the same command resumes.")
        raise


def _report_stored(arguments: argparse.Namespace) -> "Results":
    from nmfcore.studies import open_study
    from nmfcore.studies.store import MANIFEST
    from nmfcore.studies.writing import locked

    if not (arguments.out / MANIFEST).is_file():
        raise InputError(f"give the corpus's PATH, for {arguments.out} holds no study to report on")
    settings = given_settings(arguments)
    scoring = {name: settings.pop(name, None) for name in ("measure", "cut")}
    if refused := [*settings, *(name for name in _FOR_A_RUN if getattr(arguments, name))]:
        raise InputError(f"give the corpus's PATH to run a study with {refused[0]}")
    with locked(arguments.out):
        study = open_study(arguments.out)
        _name_failures(study)
        return _report(study.results(arguments.against, **scoring))


@contextmanager
def _progress_bar(title: str) -> Iterator[Progress]:
    from tqdm import tqdm

    bars: list[tqdm] = []
    pace = {"mininterval": 0.2 if sys.stderr.isatty() else LOG_SECONDS, "miniters": 0}
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            if not bars:  # the time left must not count documents from an earlier run
                bar = tqdm(None, title, total, initial=done, unit="document", smoothing=0, **pace)
                bars.append(stack.enter_context(bar))
            bars[0].update(done - bars[0].n)

        yield advance


def _name_failures(study: "Study") -> None:
    for id, cause in list(study.failures.items())[:FAILURES_SHOWN]:
        note(f"nmfcore: left out {id}: {cause}")
    if len(study.failures) > FAILURES_SHOWN:
        note(f"nmfcore: {study.path / 'failures'} has all {len(study.failures):,} causes")
    for message in study.faults:
        note(f"nmfcore: {message}")


def _count_causes(study: "Study", corpus: "Corpus", threads: int | None) -> None:
    with _progress_bar("Finding causes") as progress:
        study.pair().diagnose(corpus, progress, threads=threads)


def _report(results: "Results") -> "Results":
    """Write the tables and print the findings. The caller holds the folder's lock."""
    from nmfcore.export.study import REPORT, study_files, write_files
    from nmfcore.studies import findings

    study = results.study
    with _progress_bar("Reporting") as progress:
        write_files(study, dict(study_files(results, progress=progress)))
    print(*findings.overview(results), sep="\n")
    pair = study.pair(
        None, results.against, measure=results.settings.measure, cut=results.settings.cut
    )
    if pair.first.method != results.against:
        print(*(c for c in pair.claims() if c.kind in ("slices", "slice", "causes")), sep="\n")
    print(f"({results.signature})")
    note(f"Stored {study.describe()}. Open {study.path / REPORT}; the tables are beside it.")
    return results
