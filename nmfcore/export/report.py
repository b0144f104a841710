"""One document's analysis as an HTML file that opens offline."""

from collections.abc import Iterator

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.errors import loss_tables
from nmfcore.diagnose.errors.ceiling import oracle
from nmfcore.diagnose.errors.contest import contest
from nmfcore.diagnose.errors.shapley import MOST_DIFFERING
from nmfcore.diagnose.errors.verdict import diagnosis
from nmfcore.export.document import method_summaries, summary_texts
from nmfcore.export.page import Block, Heading, Note, html_page
from nmfcore.figures import combiners, losses, ranks
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted


def document_report(analysis: Analysis, combiner: str = "average") -> str:
    """The summaries, the ranks, the diagnosis against the best base, and every sentence."""
    document, combiner = analysis.document, analysis.method(combiner).name
    blocks = [
        Note(f"{document.id} · {analysis.settings.signature}"),
        *_summaries(analysis, combiner),
        *(_errors(analysis, combiner) if document.references else ()),
        Heading("Ranks"),
        ranks.rank_spread_chart(analysis),
        Heading(f"How {analysis.method(combiner).label} orders the sentences"),
        combiners.combiner_working(analysis, combiner),
        Heading("Sentences"),
        tables.sentence_table(analysis).round(4),
    ]
    return html_page(document.title or document.id, blocks)


def _summaries(analysis: Analysis, combiner: str) -> Iterator[Block]:
    summary, different = analysis.summary(combiner), len(set(analysis.base_summaries))
    wrote = "the same summary" if different == 1 else f"{different} different summaries"
    yield f"{counted(analysis.size, 'model')} wrote {wrote}."
    yield Heading(f"The summary by {tables.summary_label(summary)}")
    yield from (f"{i + 1}. {analysis.document.sentences[i]}" for i in summary.indices)
    for number, reference in enumerate(analysis.document.references, 1):
        yield Heading(f"Reference {number}", 3)
        yield " ".join(reference.split())
    yield Heading("Every method")
    yield summary_texts(analysis, method_summaries(analysis)).drop(columns="Text").round(2)


def _errors(analysis: Analysis, combiner: str) -> Iterator[Block]:
    pair, found = contest(analysis, combiner), diagnosis(analysis, combiner)
    yield Heading(f"{pair.first.label} against the best base summary")
    yield from str(found).split("\n")
    if pair.differing:
        yield losses.check_chart(analysis, combiner)
    if 0 < len(pair.differing) <= MOST_DIFFERING:
        yield Heading("The sentences that differ, with their Shapley shares of the gap", 3)
        yield loss_tables.difference_table(analysis, combiner).round(2)
    yield Heading("Reference content", 3)
    shown = {side.label: side.indices for side in (pair.first, pair.second)}
    try:
        ceiling = oracle(analysis, combiner)
        shown[ceiling.label] = ceiling.summary.indices
    except InputError as refusal:
        yield Note(f"No oracle: {refusal}.")
    yield losses.content_chart(analysis, shown)
    yield loss_tables.shape_table(analysis, shown).round(2)
