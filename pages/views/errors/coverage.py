"""The Errors page's view of `coverage`: its weights, its priors and its steps."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose import coverage
from nmfcore.figures import coverage as charts
from nmfcore.figures.style import WINDOW
from nmfcore.methods.coverage.model import shipped
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.support.wording import numbers
from pages.kit import cards, show

_PULLS = "The columns named after ingredients say how far each moves the log odds from the mean."


def _headline(analysis: Analysis) -> str:
    ours = analysis.summary("coverage")
    takes = f"Coverage takes sentence{'s' * (len(ours.indices) > 1)} {numbers(ours.indices)}"
    lead, metric = analysis.summary("lead"), analysis.settings.best_metric
    if ours.rouge and lead.rouge:
        scores = (100 * ours.rouge[metric].recall, 100 * lead.rouge[metric].recall)
        takes += f": {ROUGE_METRICS[metric]} {scores[0]:.2f}, against Lead's {scores[1]:.2f}"
    return f"{takes}. {coverage.nmf_verdict(analysis)}"


def _steps(analysis: Analysis) -> None:
    steps = coverage.greedy_steps(analysis)
    show.chart(charts.step_chart(analysis, show.window("Steps", len(steps), WINDOW, "step_window")))
    show.aside(
        "A word weighs its chance of being in an abstract, and a pair of words "
        f"{shipped().pair_weight:g} times its chance. Each step takes the sentence with the most "
        f"new weight for its length. {coverage.search_verdict(analysis)}"
    )
    show.table(steps)


def _priors(analysis: Analysis) -> None:
    total = len(analysis.document.sentences)
    show.chart(
        charts.prior_chart(analysis, show.window("Sentences", total, WINDOW, "prior_window"))
    )
    show.aside(
        "A prior is the share of a sentence's word pairs that an abstract is expected to use. "
        f"It raises the weights of the sentence's words and pairs. {_PULLS}"
    )
    show.table(coverage.sentence_priors(analysis))


def _weights(analysis: Analysis, pairs: bool) -> None:
    frame = coverage.term_weights(analysis, pairs)
    if frame.empty:
        show.aside("No sentence has two words, so there are no pairs.")
        return
    show.chart(charts.weight_chart(analysis, pairs))
    show.aside(f"The chance that an abstract uses each, judged without any reference. {_PULLS}")
    show.table(frame)


def _ablation(analysis: Analysis) -> None:
    show.figures(coverage.ablation(analysis))
    show.aside(
        "One document is weak evidence. Over the tuning corpora, the NMF consensus adds nothing "
        "to plain counts. To keep an ingredient off, choose it under “Coverage without” in the "
        "sidebar."
    )


def _summary(analysis: Analysis) -> None:
    cards.summaries(analysis, [analysis.summary("coverage"), analysis.summary("lead")])


_PARTS: dict[str, Callable[[Analysis], None]] = {
    "Steps": _steps,
    "Priors": _priors,
    "Word weights": partial(_weights, pairs=False),
    "Pair weights": partial(_weights, pairs=True),
    "Ingredients": _ablation,
    "Beside Lead": _summary,
}


def draw(analysis: Analysis) -> None:
    show.aside(_headline(analysis))
    part = st.radio(
        "Part of coverage",
        list(_PARTS),
        horizontal=True,
        label_visibility="collapsed",
        key="coverage_part",
        bind="query-params",
    )
    _PARTS[part](analysis)
