"""A study's tables and its HTML report, as files."""

import io
import zipfile
from collections.abc import Iterator

import pandas as pd

from nmfcore.export.page import Block, Heading, Note, html_page
from nmfcore.export.study_tables import FORMATS, formatted
from nmfcore.figures import study as figures
from nmfcore.studies import Study, findings
from nmfcore.studies.orders import document_table
from nmfcore.studies.results import Results
from nmfcore.studies.store import MANIFEST, write_whole
from nmfcore.studies.tables import PAPERS_OWN, Table, available, table

REPORT = "report.html"
WORST_DOCUMENTS = 20


def _scorings(study: Study) -> list[Results]:
    """The study's own scoring first. Under a sentence budget nothing is cut, so there is one."""
    settings = study.design.settings
    cuts = (settings.cut, not settings.cut) if settings.budget.words else (settings.cut,)
    return [Results(study, cut) for cut in cuts]


def _is_cut(results: Results) -> bool:
    return results.cut and results.study.design.settings.budget.words is not None


def study_files(study: Study) -> Iterator[tuple[str, str]]:
    """The name and text of every table in every format, and of the report."""
    named = {}
    for results in _scorings(study):
        scoring = "cut" if _is_cut(results) else "whole"
        for name in available(results):
            named[name if name == PAPERS_OWN else f"{name}-{scoring}"] = table(results, name)
    for name, made in named.items():
        yield from ((f"tables/{name}.{kind}", render(made)) for kind, render in FORMATS.items())
    yield REPORT, study_report(study)


def write_study(study: Study) -> None:
    """Put `study_files` in the study's own folder."""
    for name, text in study_files(study):
        write_whole(study.path / name, text.encode(errors="replace"))


def study_archive(study: Study) -> bytes:
    """A zip of the study with its tables and report. Unpacked, it opens as a stored study."""
    stored = [study.path / MANIFEST, *map(study.store.rows_file, study.finished)]
    stored += sorted(study.path.glob("failures/*.txt"))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in stored:
            archive.write(path, f"study/{path.relative_to(study.path).as_posix()}")
        for name, text in study_files(study):
            archive.writestr(f"study/{name}", text.encode(errors="replace"))
    return file.getvalue()


def study_report(study: Study) -> str:
    """One HTML page that needs no network."""
    blocks: list[Block] = [f"The study holds {study.describe()}."]
    for results in _scorings(study):
        blocks += _section(results)
    blocks += [Heading("The paper"), *_table(table(results, PAPERS_OWN))]
    if study.failures:
        failures = pd.DataFrame(study.failures.items(), columns=["Document", "Cause"])
        blocks += [Heading("Documents that failed"), failures]
    return html_page("NMF ensembles for summarization: a study", blocks)


def _section(results: Results) -> Iterator[Block]:
    design = results.study.design
    method, metric, budget = (
        design.combiners[0],
        design.settings.best_metric,
        design.settings.budget,
    )
    yield Heading(f"Summaries cut at {budget}" if _is_cut(results) else "Whole summaries")
    yield findings.headline(results, method, metric)
    yield findings.against_best(results, method, metric, design.largest)
    yield findings.verdicts(results, metric)
    pictures = {
        "2-gain": lambda: figures.gain_heatmap(results, metric),
        "2-intervals": lambda: figures.gain_by_size(results, metric),
        "6-wins": lambda: figures.wins_and_losses(results, metric),
        "figure-1-starts": lambda: figures.winning_starts(results),
    }
    for name in (name for name in available(results) if name != PAPERS_OWN):
        heading, *body = _table(table(results, name))
        yield heading
        yield from [pictures[name]()] if name in pictures else []
        yield from body[1:] if name == "2-intervals" else body  # the figure shows its rows
    yield from _documents(results, method, metric)


def _table(made: Table) -> list[Block]:
    return [Heading(made.title, 3), formatted(made), made.caption, Note(made.signature)]


def _documents(results: Results, method: str, metric: str) -> list[Block]:
    size = results.study.design.largest
    documents = results.documents(method, metric, size, 0)
    worst = document_table(documents, method, "Largest loss against Lead").head(WORST_DOCUMENTS)
    return [
        Heading("The documents that lose most against Lead", 3),
        figures.document_scatter(documents, method, metric),
        worst.round(2),
        Note(f"{results.signature}|models:{size}|run:0|metric:{metric}"),
    ]
