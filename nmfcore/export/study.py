"""A study's tables and its HTML report, as files."""

import io
import shutil
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pandas as pd

from nmfcore.export.page import Block, Heading, Note, html_page
from nmfcore.export.spreadsheet import to_csv
from nmfcore.export.study_tables import FORMATS
from nmfcore.figures import study as figures
from nmfcore.figures import study_pair as pair_figures
from nmfcore.studies import Study, findings
from nmfcore.studies.pair import Pair
from nmfcore.studies.results import Results
from nmfcore.studies.store import stored_files
from nmfcore.studies.table import Table
from nmfcore.studies.tables import PAPERS_OWN, available, pair_tables, table
from nmfcore.studies.writing import locked
from nmfcore.support.files import write_whole
from nmfcore.support.progress import Progress, check_progress
from nmfcore.support.validation import InputError

REPORT = "report.html"
DOCUMENTS = "tables/documents.csv"
FORMAT_1_COPY = "format-1-copy"


class _Section:
    """The tables of one truncation, each made once for the files and for the report."""

    def __init__(self, results: Results, method: str | None) -> None:
        settings = results.settings
        self.results = results
        self.is_truncated = settings.cut_at is not None
        self.tables = {name: table(results, name) for name in available(results)}
        options = {"measure": settings.measure, "cut": settings.cut}
        self.pair = results.study.pair(method, results.against, **options)  # type: ignore[arg-type]
        self.has_pair = self.pair.first.method != results.against
        self.pair_tables = pair_tables(self.pair) if self.has_pair else []

    def named_tables(self) -> Iterator[Table]:
        ending = "cut" if self.is_truncated else "whole"
        for made in (*self.tables.values(), *self.pair_tables):
            yield made if made.name == PAPERS_OWN else replace(made, name=f"{made.name}-{ending}")

    def blocks(self) -> Iterator[Block]:
        results = self.results
        budget = results.settings.budget
        yield Heading(
            f"Summaries truncated at {budget}" if self.is_truncated else "Whole summaries"
        )
        yield from map(str, findings.overview(results, self.pair.first.method))
        pictures = {
            "2-gain": partial(figures.gain_heatmap, results),
            "2-intervals": partial(figures.gain_by_size, results),
            "6-wins": partial(figures.wins_and_losses, results),
            "7-tests": partial(figures.gain_by_method, results),
            "figure-1-starts": partial(figures.winning_starts, results),
            "8-slices": partial(pair_figures.gain_by_slice, self.pair),
            "8-causes": partial(pair_figures.cause_counts, self.pair),
            "8-losses": partial(pair_figures.document_scatter, self.pair),
        }
        for name, made in self.tables.items():
            if name != PAPERS_OWN:
                yield from _table_blocks(made, pictures[name]() if name in pictures else None)
        if self.has_pair:
            yield Heading(f"{self.pair.first.label} against {self.pair.second.label}", 3)
            yield from map(str, self.pair.claims())
        for made in self.pair_tables:
            yield from _table_blocks(made, pictures[made.name]())


def _table_blocks(made: Table, picture: Block | None = None) -> Iterator[Block]:
    yield Heading(made.title, 3)
    if picture is not None:
        yield picture
    if made.name != "2-intervals":  # its figure shows its many rows
        yield made.formatted()
    yield made.caption
    yield Note(made.signature)


def _sections(given: Study | Results, method: str | None, progress: Progress) -> list[_Section]:
    """The chosen truncation first. A sentence budget has none, and so only one section."""
    if not isinstance(given, Study | Results):
        raise InputError("give a study, from nmfcore.run_study or nmfcore.open_study")
    results = given.results() if isinstance(given, Study) else given
    settings = results.settings
    # The last document counts as done only when the tests and tables are.
    progress(0, results.count)
    results.study.totals(settings.measure, progress=lambda done, total: progress(done - 1, total))
    cuts = (settings.cut, not settings.cut) if settings.words else (settings.cut,)
    found = [_Section(replace(results, settings=settings.changed(cut=cut)), method) for cut in cuts]
    progress(results.count, results.count)
    return found


def study_files(
    study: Study | Results, method: str | None = None, progress: Progress | None = None
) -> Iterator[tuple[str, str]]:
    """The name and text of every table in every format, of the list, and of the report."""
    sections = _sections(study, method, check_progress(progress))
    named = {made.name: made for section in sections for made in section.named_tables()}
    for name, made in named.items():
        yield from ((f"tables/{name}.{kind}", render(made)) for kind, render in FORMATS.items())
    if sections[0].has_pair:
        yield DOCUMENTS, list_csv(sections[0].pair)
    yield REPORT, _report(sections)


def write_study(
    study: Study | Results, method: str | None = None, progress: Progress | None = None
) -> None:
    """Write a study's tables and its HTML report into its folder.

    Parameters
    ----------
    study : Study or Results
        `study.results(...)` chooses another rival, measure or truncation.
    method : str, optional
        The method whose slices and documents are shown. By default, the study's first.
    progress : callable, optional
        Called with (done, total) while the rows are read.

    Returns
    -------
    None
    """
    files = dict(study_files(study, method, progress))
    stored = study if isinstance(study, Study) else study.study
    with locked(stored.path):
        write_files(stored, files)


def write_files(study: Study, files: dict[str, str]) -> None:
    """Replace the tables and the report. The caller holds the folder's lock."""
    if study.format == 1:
        _keep_a_copy(study)
    for name, text in files.items():
        write_whole(study.path / name, text.encode(errors="replace"))
    for kind in FORMATS:  # those of another pair, which this one may not have
        for file in study.path.glob(f"tables/8-*.{kind}"):
            if f"tables/{file.name}" not in files:
                file.unlink()


def _keep_a_copy(study: Study) -> None:
    """What an earlier release wrote stays at hand. Its rows and manifest are never touched."""
    old = [*study.path.glob("tables/*.*"), *study.path.glob(REPORT)]
    if old and not (study.path / FORMAT_1_COPY).exists():
        unfinished = study.path / f".{FORMAT_1_COPY}"
        (unfinished / "tables").mkdir(parents=True, exist_ok=True)
        for file in old:
            shutil.copy2(file, unfinished / file.relative_to(study.path))
        unfinished.rename(study.path / FORMAT_1_COPY)


def list_csv(pair: Pair, documents: pd.DataFrame | None = None) -> str:
    """Export a pair's documents with their scores, causes, tags and notes.

    Parameters
    ----------
    pair : Pair
    documents : DataFrame, optional
        From `pair.documents(...)`. By default, all of them.

    Returns
    -------
    str
        CSV that a spreadsheet opens safely. Its last column records the pair and the settings.
    """
    frame = pair.documents() if documents is None else documents.copy()
    frame.insert(len(frame.columns), "Signature", pair.signature, allow_duplicates=True)
    return to_csv(frame)


def study_archive(study: Study) -> bytes:
    """A zip of the study with its tables and report. Unpacked, it opens as a stored study."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in stored_files(study.path):
            name = path.relative_to(study.path).as_posix()
            if name in study.contents or not name.startswith("rows/"):  # as in the tables
                archive.write(path, f"study/{name}")
        for name, text in study_files(study):
            archive.writestr(f"study/{name}", text.encode(errors="replace"))
    return file.getvalue()


def study_report(study: Study | Results, method: str | None = None) -> str:
    """One HTML page that needs no network."""
    return _report(_sections(study, method, check_progress(None)))


def _report(sections: list[_Section]) -> str:
    study = sections[0].results.study
    blocks: list[Block] = [f"The study holds {study.describe()}.", *study.faults]
    for section in sections:
        blocks += section.blocks()
    if papers := sections[0].tables.get(PAPERS_OWN):
        blocks += [Heading("The paper"), *_table_blocks(papers)]
    if study.failures:
        failures = pd.DataFrame(study.failures.items(), columns=["Document", "Cause"])
        blocks += [Heading("Documents that failed"), failures]
    if study.environment:
        versions = ", ".join(f"{name} {value}" for name, value in study.environment.items())
        blocks.append(Note(f"The rows were made with {versions}."))
    return html_page("A study of summarization methods", blocks)
