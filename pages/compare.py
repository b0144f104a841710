"""Is the ensemble better than the best base summary and NMF-TR?"""

import streamlit as st

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.ensemble.comparison import standing
from nmfcore.diagnose.ensemble.ranks import overlap
from nmfcore.figures import combiners
from nmfcore.methods import BASELINES, COMBINERS, METHODS
from nmfcore.metrics import ROUGE_METRICS
from pages.kit import cards, loading, session, show


def against(gap: float, other: str) -> str:
    if gap == 0:
        return f"level with {other}"
    return f"{100 * abs(gap):.2f} {'above' if gap > 0 else 'below'} {other}"


def verdict(analysis: Analysis, combiner: str) -> str:
    found, baseline = standing(analysis, combiner), standing(analysis, "nmf-tr").recall
    return (
        f"{METHODS[combiner].label} scores {100 * found.recall:.2f} "
        f"{ROUGE_METRICS[analysis.settings.best_metric]}: "
        f"{against(found.recall - baseline, 'NMF-TR')} "
        f"and {against(found.recall - found.base.max(), 'the best base summary')}. The best base "
        f"(model {analysis.best_model + 1}) is chosen with the references; chosen that way, the "
        f"best of {analysis.size} random summaries scores {100 * found.random.max():.2f}."
    )


def with_others(analysis: Analysis, usual: list[str]) -> list[Summary]:
    """The usual summaries, and those that the visitor adds."""
    offered = [name for name in (*BASELINES, *COMBINERS) if name != "nmf-tr"]
    added = st.pills(
        "Add a method",
        offered,
        selection_mode="multi",
        format_func=lambda name: METHODS[name].label,
        key="also",
        bind="query-params",
    )
    return [analysis.summary(name) for name in dict.fromkeys([*usual, *added])]


def side_by_side(analysis: Analysis, combiner: str) -> None:
    shown = with_others(analysis, [combiner, "best-base", "nmf-tr"])
    cards.summaries(analysis, shown)
    cards.references(analysis, shown[0])
    show.figures(tables.summary_table(analysis, [*shown, standing(analysis, combiner).best_random]))
    show.aside(f"Recall, and gain over NMF-TR. {analysis.settings.signature}")


def among_base(analysis: Analysis, combiner: str) -> None:
    found = standing(analysis, combiner)
    show.lead(
        f"Of the {analysis.size} base summaries, {METHODS[combiner].label} beats {found.beats}, "
        f"ties with {found.ties} and loses to {found.loses_to}."
    )
    show.chart(combiners.standing_chart(analysis, combiner))
    cards.summaries(analysis, [analysis.summary("best-base"), found.best_random])


def every_method(analysis: Analysis, combiner: str) -> None:
    measures = {"recall": "Recall", "precision": "Precision", "f": "F"}
    measure = st.radio("Measure", list(measures), format_func=measures.__getitem__, horizontal=True)
    shown = [*map(analysis.summary, METHODS), standing(analysis, combiner).best_random]
    show.figures(tables.summary_table(analysis, shown, measure))
    show.aside(f"Gains are over NMF-TR. {analysis.settings.signature}")


def without_references(analysis: Analysis, combiner: str) -> None:
    shared = overlap(analysis.indices(combiner), analysis.indices("nmf-tr"))
    show.lead(
        f"The summaries by {METHODS[combiner].label} and NMF-TR overlap by {shared:.0%}. "
        "With no reference, none can be called better: add one below."
    )
    shown = with_others(analysis, [combiner, "nmf-tr"])
    cards.summaries(analysis, shown)
    show.figures(tables.summary_table(analysis, shown))
    loading.add_references()


show.question("Is the ensemble better than the best base summary and NMF-TR?")
current, chosen = session.ensemble(), session.choice().combiner
if current.document.references:
    show.lead(verdict(current, chosen))
    VIEWS = {
        "Side by side": side_by_side,
        "Among the base summaries": among_base,
        "Every method": every_method,
    }
    show.views("compare_view", VIEWS, current, chosen)
else:
    without_references(current, chosen)
