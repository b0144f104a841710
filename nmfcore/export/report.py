"""One document's analysis as an HTML file that opens offline."""

from collections.abc import Callable, Iterator

import pandas as pd

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import Claim, score_of
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.ensemble.rank_claims import movement
from nmfcore.diagnose.errors import loss_tables
from nmfcore.diagnose.errors.ceiling import oracle
from nmfcore.diagnose.errors.contest import contest
from nmfcore.diagnose.errors.copying import copying
from nmfcore.diagnose.errors.shapley import gap_shares
from nmfcore.diagnose.errors.verdict import diagnosis
from nmfcore.export.document import method_table
from nmfcore.export.page import Block, Heading, Note, html_page
from nmfcore.figures import combiners, losses, ranks
from nmfcore.methods import Method, MethodLike
from nmfcore.support.validation import InputError
from nmfcore.support.wording import numbers

Section = Callable[[Analysis, Method], Iterator[Block]]


def document_report(analysis: Analysis, combiner: MethodLike = "average") -> str:
    """Write the summaries, the diagnosis against the best base summary, the ranks and the text.

    Parameters
    ----------
    analysis : Analysis
    combiner : str, callable or Method, default "average"
        The method that the report is about. Any method or outside system will do.

    Returns
    -------
    str
        An HTML page. A section that cannot be computed is replaced by the reason.
    """
    document = analysis.document
    method = analysis.method(combiner)
    _ = analysis.scores  # an ensemble that cannot be fitted leaves nothing to report
    scored: tuple[Section, ...] = (_diagnosis, _shares, _content) if document.references else ()
    blocks: list[Block] = [Note(f"{document.id} · {analysis.settings.signature}")]
    refusals = set()
    for section in (_summary, _methods, *scored, _ranks, _working, _sentences):
        try:
            blocks += list(section(analysis, method))
        except InputError as error:
            blocks += [] if str(error) in refusals else [Note(f"Left out: {error}.")]
            refusals.add(str(error))
    return html_page(document.title or document.id, blocks)


def _with_evidence(claim: Claim) -> Iterator[Block]:
    yield str(claim)
    rows = [
        {"Summary": each.label, "Sentences": numbers(each.indices), "Words": each.words}
        | ({"Score": score_of(each)} if each.quality is not None else {})
        for each in claim.summaries
    ]
    if rows:
        yield pd.DataFrame(rows)
    if claim.figures:
        yield Note(" · ".join(f"{name}: {text}" for name, text in claim.figures.items()))


def _summary(analysis: Analysis, method: Method) -> Iterator[Block]:
    summary = analysis.summary(method)
    yield Heading(f"The summary by {summary.label}")
    if method.kind == "system":
        yield from summary.sentences
        yield from _with_evidence(copying(analysis, method).claim)
    else:
        yield from (f"{at + 1}. {analysis.document.sentences[at]}" for at in summary.indices)


def _methods(analysis: Analysis, _: Method) -> Iterator[Block]:
    for number, reference in enumerate(analysis.document.references, 1):
        yield Heading(f"Reference {number}", 3)
        yield " ".join(reference.split())
    yield Heading("Every method")
    yield method_table(analysis).drop(columns="Text").round(2)


def _diagnosis(analysis: Analysis, method: Method) -> Iterator[Block]:
    found = diagnosis(analysis, method)
    yield Heading(f"{method.label} against the best base summary")
    for claim in (found.claim, *found.findings):
        yield from _with_evidence(claim)
    if found.verdict != "same":
        yield losses.check_chart(analysis, method)


def _shares(analysis: Analysis, method: Method) -> Iterator[Block]:
    pair = contest(analysis, method)
    if pair.are_extracts and pair.differing:
        yield Heading("The sentences that differ", 3)
        yield gap_shares(analysis, method).claim.text
        yield loss_tables.difference_table(analysis, method)
        yield Note(loss_tables.difference_caption(pair))


def _content(analysis: Analysis, method: Method) -> Iterator[Block]:
    shown = {summary.label: summary for summary in contest(analysis, method).summaries}
    yield Heading("Reference content", 3)
    try:
        best = oracle(analysis, method, "best-base")
        shown[best.label] = best.summary
        yield from _with_evidence(best.claim)
    except InputError as refusal:
        yield Note(f"No oracle: {refusal}.")
    yield losses.content_chart(analysis, shown)
    yield loss_tables.measure_table(analysis, list(shown.values()))


def _ranks(analysis: Analysis, _: Method) -> Iterator[Block]:
    yield Heading("Ranks")
    yield movement(analysis).text
    yield ranks.rank_spread_chart(analysis)


def _working(analysis: Analysis, method: Method) -> Iterator[Block]:
    if method.orders_by_value:
        yield Heading(f"How {method.label} orders the sentences")
        yield combiners.combiner_working(analysis, method)


def _sentences(analysis: Analysis, _: Method) -> Iterator[Block]:
    yield Heading("Sentences")
    yield tables.sentence_table(analysis).round(4)
